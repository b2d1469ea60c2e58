//! One *task* of an enumeration: given the walls and the rows' cars, every choice of the columns' cars.
//!
//! A board and its mirror image have the same clusters, and differ only in the end at which the target
//! leaves. So only one of the two is laid out, and it is measured for both.

use std::cmp::Ordering;

use search::Cancel;

use super::distances::{Distances, Hardest};
use super::lanes::{Arrangement, Cells, Content, EMPTY, bits, lane_of, placing_in};
use super::minimal::{Candidate, Checker, Pieces};
use super::space::{Lanes, Space};
use super::{Census, Enumerated, target_row};
use crate::{Axis, Car, Cell, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Task {
    /// With a byte for each row.
    pub(super) walls: Cells,
    /// The index of each row's content.
    pub(super) rows: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) census: Census,
    pub(super) puzzles: Vec<Enumerated>,
}

/// What one thread keeps from task to task.
pub(super) struct Worker<'a> {
    contents: &'a [Content],
    /// The fewest moves of a puzzle to list, if any are wanted.
    min_moves: Option<u32>,
    cancel: &'a Cancel,
    space: Space,
    distances: Distances,
    checker: Checker,
    cars: Vec<Car>,
}

/// All that follows from a task, before the columns are chosen.
struct Rows<'a> {
    contents: &'a [usize],
    /// As the rows see them, and as the columns do.
    walls: [Cells; 2],
    is_symmetric: bool,
    /// In order, each with the cells that it covers.
    arrangements: Vec<(Arrangement, Cells)>,
    /// For each column and content, a bit for each arrangement that leaves room for it.
    leaves_room: Vec<Vec<Vec<u64>>>,
}

fn cells(walls: Cells) -> impl Iterator<Item = Cell> {
    bits(walls).map(|bit| Cell::new(bit % 8, bit / 8))
}

impl<'a> Worker<'a> {
    pub(super) fn new(contents: &'a [Content], min_moves: Option<u32>, cancel: &'a Cancel) -> Self {
        let (space, distances, checker, cars) = Default::default();
        Self { contents, min_moves, cancel, space, distances, checker, cars }
    }

    pub(super) fn run(&mut self, task: &Task) -> Findings {
        let mut findings = Findings::default();
        let order = task.cmp(&self.mirrored(task));
        if order != Ordering::Greater {
            let rows = self.rows(task, order == Ordering::Equal);
            let all = vec![u64::MAX; rows.arrangements.len().div_ceil(64)];
            self.choose_column(&rows, &mut Vec::new(), &all, &mut findings);
        }
        findings
    }

    fn mirrored(&self, Task { walls, rows }: &Task) -> Task {
        let reversed = |&index: &usize| {
            let lengths = || self.contents[index].lengths.iter().rev();
            self.contents.iter().position(|it| it.lengths.iter().eq(lengths())).unwrap_or(index)
        };
        let walls = cells(*walls).map(|Cell { x, y }| 1 << (8 * y + rows.len() - 1 - x)).sum();
        Task { walls, rows: rows.iter().map(reversed).collect() }
    }

    fn rows<'t>(&self, task: &'t Task, is_symmetric: bool) -> Rows<'t> {
        let contents = &task.rows;
        let walls = [task.walls, cells(task.walls).map(|Cell { x, y }| 1 << (8 * x + y)).sum()];
        let mut arrangements = vec![(0, 0)];
        for (y, content) in contents.iter().map(|&index| &self.contents[index]).enumerate() {
            let fit = &content.fits[lane_of(walls[0], y)];
            let with = |&placing: &u8| {
                let own = content.crossing[usize::from(placing)] << y;
                let add = move |&(rest, cells)| (rest | u32::from(placing) << (3 * y), cells | own);
                arrangements.iter().map(add)
            };
            arrangements = fit.placings[..fit.count.into()].iter().flat_map(with).collect();
        }
        let leaves_room = |x: usize, content: &Content| {
            let fits =
                |&(_, cells): &(_, Cells)| content.fits[lane_of(cells | walls[1], x)].count > 0;
            let word =
                |chunk: &[_]| chunk.iter().rfold(0, |word, it| word << 1 | u64::from(fits(it)));
            arrangements.chunks(64).map(word).collect()
        };
        let of_column = |x| self.contents.iter().map(|content| leaves_room(x, content)).collect();
        let leaves_room = (0..contents.len()).map(of_column).collect();
        Rows { contents, walls, is_symmetric, arrangements, leaves_room }
    }

    /// `possible` has a bit for each arrangement of the rows that leaves room for the columns so far.
    fn choose_column(
        &mut self,
        rows: &Rows<'_>,
        columns: &mut Vec<usize>,
        possible: &[u64],
        findings: &mut Findings,
    ) {
        let Some(choices) = rows.leaves_room.get(columns.len()) else {
            return self.visit(rows, columns, possible, findings);
        };
        let mut narrowed = possible.to_vec();
        for (content, leaves_room) in choices.iter().enumerate() {
            narrowed
                .iter_mut()
                .zip(possible.iter().zip(leaves_room))
                .for_each(|(it, (a, b))| *it = a & b);
            if narrowed.iter().any(|&word| word != 0) && !self.cancel.is_cancelled() {
                columns.push(content);
                self.choose_column(rows, columns, &narrowed, findings);
                columns.pop();
            }
        }
    }

    fn lanes(&self, indices: &[usize], walls: Cells) -> Lanes<'a> {
        let content = |lane| &self.contents[indices.get(lane).copied().unwrap_or(EMPTY)];
        Lanes { contents: std::array::from_fn(content), walls }
    }

    fn visit(
        &mut self,
        rows: &Rows<'_>,
        columns: &[usize],
        possible: &[u64],
        findings: &mut Findings,
    ) {
        let sides: &[bool] = match columns.iter().cmp(columns.iter().rev()) {
            Ordering::Greater if rows.is_symmetric => return,
            Ordering::Equal if rows.is_symmetric => &[false],
            _ => &[false, true],
        };
        let size = columns.len();
        let lanes = [self.lanes(rows.contents, rows.walls[0]), self.lanes(columns, rows.walls[1])];
        let chosen = rows.arrangements.chunks(64).zip(possible);
        self.space.fill(&lanes, chosen.flat_map(|(chunk, &word)| bits(word).map(|bit| chunk[bit])));
        let clusters = self.space.cluster_count();
        for &is_mirrored in sides {
            let goal = if is_mirrored { 0 } else { size - 2 };
            self.distances.measure(&self.space, |rows| placing_in(rows, target_row(size)) == goal);
            findings.census.positions += self.space.positions() as u64;
            findings.census.clusters += clusters as u64;
            for hardest in self.distances.hardest() {
                findings.census.count(hardest.moves.into(), 1);
                if self.min_moves.is_some_and(|least| u32::from(hardest.moves) >= least.max(1)) {
                    let board = Board {
                        size,
                        lanes: &lanes,
                        is_mirrored,
                        space: &self.space,
                        distances: &self.distances,
                    };
                    findings.puzzles.extend(board.minimal(
                        hardest,
                        &mut self.cars,
                        &mut self.checker,
                    ));
                }
            }
        }
    }
}

/// A space that has been measured, the right way round.
struct Board<'a> {
    size: usize,
    lanes: &'a [Lanes<'a>; 2],
    is_mirrored: bool,
    space: &'a Space,
    distances: &'a Distances,
}

impl Board<'_> {
    /// The target comes first.
    fn cars(&self, arrangements: [Arrangement; 2]) -> impl Iterator<Item = Car> {
        let size = self.size;
        let rows =
            (target_row(size)..size).chain(0..target_row(size)).map(|y| (Axis::Horizontal, y));
        rows.chain((0..size).map(|x| (Axis::Vertical, x))).flat_map(move |(axis, lane)| {
            let side = usize::from(axis == Axis::Vertical);
            let content = self.lanes[side].contents[lane];
            let positions = &content.positions[placing_in(arrangements[side], lane)];
            content.lengths.iter().zip(positions).map(move |(&length, &at)| match axis {
                Axis::Horizontal => Car::horizontal(length, self.left(at, length), lane),
                Axis::Vertical => Car::vertical(length, self.left(lane, 1), at),
            })
        })
    }

    /// The leftmost column of something that is so wide.
    fn left(&self, x: usize, width: usize) -> usize {
        if self.is_mirrored { self.size - width - x } else { x }
    }

    /// The puzzle of a cluster, if it is minimal.
    fn minimal(
        &self,
        hardest: Hardest,
        cars: &mut Vec<Car>,
        checker: &mut Checker,
    ) -> Option<Enumerated> {
        let mut solution = self
            .distances
            .solution(self.space, hardest.position)
            .map(|it| self.space.arrangements(it));
        cars.clear();
        cars.extend(self.cars(solution.next()?));
        let moved = solution.fold(0, |moved: Pieces, later| {
            let differs =
                self.cars(later).zip(&*cars).enumerate().filter(|(_, (now, then))| now != *then);
            differs.fold(moved, |moved, (car, _)| moved | 1 << car)
        });
        let wall = |Cell { x, y }| Cell::new(self.left(x, 1), y);
        let walls = Vec::from_iter(cells(self.lanes[0].walls).map(wall));
        let size = self.size;
        if !checker
            .is_minimal(&Candidate { size, cars, walls: &walls, moves: hardest.moves }, moved)
        {
            return None;
        }
        cars[1..].sort_by_key(|car| (car.origin().y, car.origin().x));
        Some(Enumerated {
            puzzle: Puzzle::rectangle(size, size)
                .cars(cars.iter().copied())
                .walls(walls)
                .build()
                .ok()?,
            moves: hardest.moves.into(),
            cluster_size: self.space.cluster_size(hardest.position) as u64,
        })
    }
}
