//! The enumeration, beside one that tries every board.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::ControlFlow;

use rushhour_model::{
    Axis, Car, Cell, Census, EnumerateError, Enumerated, Enumeration, Puzzle, Solver, Study,
};

fn run(enumeration: Enumeration) -> (Census, Vec<Enumerated>) {
    let mut puzzles = Vec::new();
    let census = enumeration.run(|found| {
        puzzles.extend(found.puzzles);
        ControlFlow::Continue(())
    });
    (census.unwrap(), puzzles)
}

fn of_size(size: usize) -> Enumeration {
    Enumeration { size, ..Enumeration::default() }
}

/// The target comes first, and the other cars in reading order.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Board {
    cars: Vec<Car>,
    walls: Vec<Cell>,
}

const SIZE: usize = 4;

impl Board {
    fn new(mut cars: Vec<Car>, walls: Vec<Cell>) -> Self {
        cars[1..].sort_by_key(|car| (car.origin().y, car.origin().x));
        Self { cars, walls }
    }

    fn is_free(&self, cell: Cell) -> bool {
        let is_taken = self.walls.contains(&cell) || self.cars.iter().any(|car| car.covers(cell));
        cell.x < SIZE && cell.y < SIZE && !is_taken
    }

    fn slides(&self) -> Vec<Self> {
        let mut boards = Vec::new();
        for (index, &car) in self.cars.iter().enumerate() {
            let fits =
                |at: &usize| car.at(*at).cells().all(|it| car.covers(it) || self.is_free(it));
            let back = (0..car.position()).rev().take_while(fits);
            for at in back.chain((car.position() + 1..).take_while(fits)) {
                let mut cars = self.cars.clone();
                cars[index] = car.at(at);
                boards.push(Self::new(cars, self.walls.clone()));
            }
        }
        boards
    }

    /// Every way to fill the cells from this one on.
    fn fill(self, index: usize, walls: usize, all: &mut Vec<Self>) {
        let cell = Cell::new(index % SIZE, index / SIZE);
        if cell.y == SIZE {
            return all.extend((self.walls.len() == walls).then_some(self));
        }
        if self.walls.len() < walls && self.is_free(cell) {
            let more = [&self.walls[..], &[cell]].concat();
            Self::new(self.cars.clone(), more).fill(index + 1, walls, all);
        }
        for (axis, length) in
            [Axis::Horizontal, Axis::Vertical].map(|it| [(it, 2), (it, 3)]).concat()
        {
            let car = Car::new(axis, length, cell.x, cell.y);
            let in_lane =
                self.cars.iter().filter(|it| (it.axis(), it.lane()) == (axis, car.lane()));
            let has_room = in_lane.map(|it| it.length()).sum::<usize>() + length < SIZE;
            if has_room && car.cells().all(|it| self.is_free(it)) {
                let more = [&self.cars[..], &[car]].concat();
                Self::new(more, self.walls.clone()).fill(index + 1, walls, all);
            }
        }
        self.fill(index + 1, walls, all);
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle::rectangle(SIZE, SIZE)
            .cars(self.cars.clone())
            .walls(self.walls.clone())
            .build()
            .unwrap()
    }
}

fn distances(starts: impl Iterator<Item = Board>) -> HashMap<Board, usize> {
    let mut distances = HashMap::from_iter(starts.map(|board| (board, 0)));
    let mut queue = VecDeque::from_iter(distances.keys().cloned());
    while let Some(board) = queue.pop_front() {
        for next in board.slides() {
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&board] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

fn moves(puzzle: &Puzzle) -> usize {
    Solver::new().jobs(1).solve(puzzle).solution().unwrap().len()
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    let (cars, walls) = (puzzle.cars(), puzzle.walls());
    let without = |piece: usize| {
        let own_cars = (0..).zip(cars).filter(|it| it.0 != piece).map(|it| *it.1);
        let own_walls = (cars.len()..).zip(walls).filter(|it| it.0 != piece).map(|it| *it.1);
        let board = Puzzle::rectangle(puzzle.width(), puzzle.height());
        board.cars(own_cars).walls(own_walls).build().unwrap()
    };
    let whole = moves(puzzle);
    whole > 0 && (1..cars.len() + walls.len()).all(|piece| moves(&without(piece)) < whole)
}

#[test]
fn it_agrees_with_trying_every_board() {
    for walls in 0..=2 {
        let (census, listed) = run(Enumeration { walls, ..of_size(SIZE) });
        let board = |it: &Puzzle| Board::new(it.cars().into(), it.walls().into());
        let mut listed =
            HashMap::<_, _>::from_iter(listed.iter().map(|it| (board(&it.puzzle), it)));
        let mut boards = Vec::new();
        for x in 0..SIZE - 1 {
            Board::new(vec![Car::horizontal(2, x, 1)], Vec::new()).fill(0, walls, &mut boards);
        }
        let goals = boards.iter().filter(|it| it.cars[0].position() == SIZE - 2);
        let to_goal = distances(goals.cloned());
        let (mut seen, mut clusters, mut by_moves) =
            (HashMap::new(), 0, vec![0; census.by_moves.len()]);
        for first in &boards {
            if seen.contains_key(first) {
                continue;
            }
            let cluster = distances([first.clone()].into_iter());
            clusters += 1;
            if let Some(&most) = cluster.keys().filter_map(|it| to_goal.get(it)).max() {
                by_moves[most] += 1;
                // Any of the farthest positions may stand for the cluster.
                let farthest = || cluster.keys().filter(|&it| to_goal[it] == most);
                match farthest().find_map(|it| listed.remove(it)) {
                    Some(it) => {
                        assert_eq!(
                            (it.moves as usize, it.cluster_size as usize),
                            (most, cluster.len())
                        );
                        assert!(is_minimal(&it.puzzle));
                    }
                    None => assert!(farthest().any(|it| !is_minimal(&it.puzzle()))),
                }
            }
            seen.extend(cluster);
        }
        assert_eq!((census.positions as usize, census.clusters), (boards.len(), clusters));
        assert_eq!((census.by_moves, listed.len()), (by_moves, 0));
    }
}

/// Fogleman's program gives the same counts.
#[test]
fn the_census_of_5x5_is_the_known_one() {
    let (census, _) = run(Enumeration { min_moves: None, ..of_size(5) });
    assert_eq!((census.positions, census.clusters), (6_795_364, 130_299));
    let by_moves = [
        28886, 8146, 6793, 7336, 4445, 2658, 1695, 1114, 520, 246, 111, 50, 14, 38, 22, 16, 12, 0,
        2, 0, 2,
    ];
    assert_eq!(census.by_moves, by_moves);
}

#[test]
fn the_solver_confirms_a_sample_of_larger_puzzles() {
    for (size, walls, parts) in [(5, 1, 50), (6, 0, 1500), (6, 2, 200_000)] {
        let (_, listed) = run(Enumeration { walls, part: (6, parts), ..of_size(size) });
        assert!(listed.len() > 10);
        for it in listed.iter().step_by(listed.len() / 10) {
            let analysis = Study::new(&it.puzzle).analyse().unwrap();
            assert_eq!((analysis.states, analysis.cost), (it.cluster_size, Some(it.moves)));
            assert_eq!(analysis.hardest.unwrap().cost, it.moves);
            assert!(is_minimal(&it.puzzle));
        }
    }
}

#[test]
fn shares_and_threads_change_nothing() {
    let whole = Enumeration { jobs: Some(1), ..of_size(4) };
    let share = |part| run(Enumeration { part: (part, 7), jobs: Some(3), ..whole.clone() }).1;
    let puzzles = run(whole.clone()).1;
    assert_eq!(Vec::from_iter((1..=7).flat_map(share)), puzzles);
    let hard = run(Enumeration { min_moves: Some(4), ..whole.clone() }).1;
    assert!(hard.iter().eq(puzzles.iter().filter(|it| it.moves >= 4)));
    assert!(BTreeSet::from_iter(hard.iter().map(|it| it.moves)).len() > 1);
}

#[test]
fn what_cannot_finish_is_refused_and_a_run_can_be_stopped() {
    let error = |enumeration: Enumeration| enumeration.run(|_| ControlFlow::Break(())).unwrap_err();
    assert_eq!([2, 7].map(|size| error(of_size(size))), [2, 7].map(EnumerateError::Size));
    let walled = Enumeration { walls: usize::MAX, ..of_size(6) };
    assert_eq!(error(walled), EnumerateError::TooManyWalls { most: 4 });
    for (part, parts) in [(0, 3), (4, 3), (0, 0)] {
        let share = Enumeration { part: (part, parts), ..of_size(4) };
        assert_eq!(error(share), EnumerateError::Part(part, parts));
    }
    assert_eq!(error(of_size(5)), EnumerateError::Stopped);
    let cancelled = of_size(6);
    cancelled.cancel.cancel();
    assert_eq!(cancelled.run(|_| ControlFlow::Continue(())), Err(EnumerateError::Stopped));
}
