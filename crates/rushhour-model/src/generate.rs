//! Generates puzzles by stochastic hill climbing with random restarts. It changes a board at
//! random, and scores each board by the length of its shortest solution.
//!
//! Invariant: the current board is solvable, and its length is proven by the solver.
//!
//! Unlike plain hill climbing, it accepts equal boards and sometimes easier ones, and it puts new
//! cars in the path of the current solution.

use std::hash::BuildHasher;

use hashbrown::HashSet;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::budget::Instant;
use search::{Limits, StopReason};

use crate::{Axis, Car, Cell, Metric, Move, Puzzle, Solver};

/// The grid format can label this many cars whichever is the target.
const MAX_CARS: usize = 59;
/// In the first climbs, a board is skipped if its cells times the solver's nodes exceed this.
const FIRST_BUDGET: usize = 100_000;
/// The number of climbs after which the generator gives up.
const RESTARTS: usize = 200;

/// Makes puzzles that take at least a given number of moves. It never makes one twice. A seed
/// gives the same ones on every machine, within one release.
///
/// The target is `A`, and lies along the middle row. Other cars are 2 or 3 cells long.
///
/// ```
/// use rushhour_model::{Generator, Solver};
///
/// let made = Generator { min_moves: 10, walls: 1, seed: 7, ..Generator::default() }.generate()?;
/// assert!(made.cost >= 10);
/// assert_eq!(Solver::new().solve(&made.puzzle).solution().unwrap().len(), made.cost as usize);
/// # Ok::<(), rushhour_model::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Generator {
    /// The cells along a side: 6 by default.
    pub size: usize,
    /// The least length of a shortest solution: 1 by default.
    pub min_moves: u32,
    /// The greatest length of a shortest solution.
    pub max_moves: u32,
    /// How many walls each board has.
    pub walls: usize,
    /// How moves are counted.
    pub metric: Metric,
    /// It chooses the sequence of puzzles.
    pub seed: u64,
    /// When to stop looking for each puzzle. They decide whether one is found, and never which.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            size: 6,
            min_moves: 1,
            max_moves: u32::MAX,
            walls: 0,
            metric: Metric::default(),
            seed: 0,
            limits: Limits::none(),
        }
    }
}

/// A puzzle from a [`Generator`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The length of its shortest solution, in the generator's metric.
    pub cost: u32,
}

/// Why a [`Generator`] has no puzzle. `hardest` is the most moves of any that it found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum GenerateError {
    #[error("expected a board size from 3 to {max}, found {0}", max = Puzzle::MAX_SIZE)]
    Size(usize),
    #[error("a board of that size has room for at most {room} walls")]
    TooManyWalls { room: usize },
    #[error("there may be no such puzzle left, and the most moves found was {hardest}")]
    NoneLeft { hardest: u32 },
    #[error("the search {reason}, and the most moves found was {hardest}")]
    Stopped { reason: StopReason, hardest: u32 },
    #[error("no puzzle takes at least {min} moves and at most {max}")]
    EmptyRange { min: u32, max: u32 },
}

impl Generator {
    /// The first of its [`puzzles`](Self::puzzles).
    ///
    /// # Errors
    /// If the request is impossible, or no puzzle is found with a fixed effort or within the limits.
    pub fn generate(&self) -> Result<Generated, GenerateError> {
        Climber::new(self).next()
    }

    /// One puzzle after another, without end. Each may fail as [`generate`](Self::generate) does.
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let mut climber = Climber::new(self);
        std::iter::repeat_with(move || climber.next())
    }
}

struct Climber<'a> {
    wanted: &'a Generator,
    random: ChaCha8Rng,
    /// A hash of each puzzle made so far. A collision would only pass over a new one.
    made: HashSet<u64>,
}

impl<'a> Climber<'a> {
    fn new(wanted: &'a Generator) -> Self {
        Self { wanted, random: ChaCha8Rng::seed_from_u64(wanted.seed), made: HashSet::new() }
    }

    fn next(&mut self) -> Result<Generated, GenerateError> {
        let Generator { size, walls, min_moves, max_moves, .. } = *self.wanted;
        if !(3..=Puzzle::MAX_SIZE).contains(&size) {
            return Err(GenerateError::Size(size));
        }
        let room = size * (size - 1);
        if walls > room {
            return Err(GenerateError::TooManyWalls { room });
        }
        if min_moves > max_moves {
            return Err(GenerateError::EmptyRange { min: min_moves, max: max_moves });
        }

        let mut evaluator = Evaluator::new(self.wanted.metric, self.wanted.limits.clone());
        // Short climbs with a low node limit find an easy puzzle soonest. A hard puzzle needs
        // longer climbs and more nodes, so both grow.
        for climb in 0..RESTARTS {
            let cells = size * size;
            let growth = 1 + climb / 8;
            evaluator.set_node_limit((FIRST_BUDGET / cells).max(300) * growth);
            if let Some(found) = self.climb(4 * cells * growth, &mut evaluator)? {
                return Ok(found);
            }
        }
        Err(GenerateError::NoneLeft { hardest: evaluator.hardest })
    }

    /// One climb from an empty board. It fails after `max_stalled` changes in a row that do not
    /// beat its hardest board.
    fn climb(
        &mut self,
        max_stalled: usize,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Generated>, GenerateError> {
        let Generator { min_moves, max_moves, metric, .. } = *self.wanted;
        let mut current = None::<Solved>;
        let mut most_moves = 0;
        let mut stalled = 0;
        while stalled < max_stalled {
            stalled += 1;
            let puzzle = match &current {
                Some(current) => self.mutated(current),
                None => self.bare_board(),
            };
            let Some(puzzle) = puzzle else { continue };
            let Some(solution) = evaluator.solve(&puzzle)? else { continue };
            let moves = metric.cost(&solution);
            if moves > max_moves {
                continue;
            }
            if moves >= min_moves && self.made.insert(self.made.hasher().hash_one(&puzzle)) {
                return Ok(Some(Generated { puzzle, cost: moves }));
            }
            if moves > most_moves {
                most_moves = moves;
                stalled = 0;
            }
            // A board that is k moves easier is accepted with probability 1/12ᵏ, which lets the
            // climb leave a local maximum.
            let before = current.as_ref().map_or(0, |current| metric.cost(&current.solution));
            if (moves..before).all(|_| self.below(12) == 0) {
                current = Some(Solved { puzzle, solution });
            }
        }
        Ok(None)
    }

    fn bare_board(&mut self) -> Option<Puzzle> {
        let target = Car::horizontal(2, 0, (self.wanted.size - 1) / 2);
        self.board(vec![target], Vec::new())
    }

    /// A neighbouring board: it makes a few legal moves, may remove a car or a wall, and may add a
    /// car.
    fn mutated(&mut self, current: &Solved) -> Option<Puzzle> {
        let mut puzzle = current.puzzle.clone();
        for _ in 0..self.below(4) {
            let moves = puzzle.legal_moves();
            if !moves.is_empty() {
                puzzle.apply(moves[self.below(moves.len())]).ok()?;
            }
        }
        let mut cars = puzzle.cars().to_vec();
        let mut walls = puzzle.walls().to_vec();
        if cars.len() > 1 && self.below(10) < 8 {
            cars.remove(1 + self.below(cars.len() - 1));
        } else if !walls.is_empty() && self.below(4) == 0 {
            walls.remove(self.below(walls.len()));
        }
        if cars.len() < MAX_CARS && self.below(10) < 6 {
            cars.extend(self.new_car(&cars, &walls, &current.swept()));
        }
        self.board(cars, walls)
    }

    /// A car on free cells and in the way of the solution, if a few tries find one. It avoids the
    /// target's lane, where a car either changes nothing or makes the puzzle unsolvable.
    fn new_car(&mut self, cars: &[Car], walls: &[Cell], swept: &[Cell]) -> Option<Car> {
        let size = self.wanted.size;
        let target = cars[0];
        (0..size * size).find_map(|_| {
            let axis = [Axis::Horizontal, Axis::Vertical][self.below(2)];
            let length = [2, 2, 2, 3][self.below(4)];
            let Cell { x, y } = *swept.get(self.below(swept.len()))?;
            let car = Car::new(axis, length, x, y);
            let car = car.at(car.position().saturating_sub(self.below(length)).min(size - length));
            let shares_lane = (axis, car.lane()) == (target.axis(), target.lane());
            (!shares_lane && car.cells().all(|cell| is_free(cell, cars, walls))).then_some(car)
        })
    }

    /// Adds walls, outside the target's lane, until there are as many as were asked for.
    fn board(&mut self, mut cars: Vec<Car>, mut walls: Vec<Cell>) -> Option<Puzzle> {
        let size = self.wanted.size;
        if walls.len() < self.wanted.walls {
            let cells = (0..size * size).map(|at| Cell::new(at % size, at / size));
            let fits = |&cell: &Cell| cell.y != cars[0].lane() && is_free(cell, &cars, &walls);
            let mut free: Vec<_> = cells.filter(fits).collect();
            while walls.len() < self.wanted.walls {
                let pick = (!free.is_empty()).then(|| self.below(free.len()))?;
                walls.push(free.swap_remove(pick));
            }
        }
        cars[1..].sort_by_key(|car| (car.origin().y, car.origin().x));
        Puzzle::rectangle(size, size).cars(cars).walls(walls).build().ok()
    }

    /// A random number below `bound`. It is scaled here, because `rand` may change how it samples a
    /// range.
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.random.random::<u32>()) * bound as u64) >> 32) as usize
    }
}

/// The current board of a climb, with a shortest solution.
struct Solved {
    puzzle: Puzzle,
    solution: Vec<Move>,
}

impl Solved {
    /// The cells that the solution's moves drive into.
    fn swept(&self) -> Vec<Cell> {
        let mut cars = self.puzzle.cars().to_vec();
        let mut cells = Vec::new();
        for mv in &self.solution {
            let car = &mut cars[mv.car()];
            for _ in 0..mv.distance() {
                let is_forward = mv.direction().is_forward();
                *car = car.at(if is_forward { car.position() + 1 } else { car.position() - 1 });
                cells.push(car.lane_cell(if is_forward { car.end() - 1 } else { car.position() }));
            }
        }
        cells
    }
}

fn is_free(cell: Cell, cars: &[Car], walls: &[Cell]) -> bool {
    !walls.contains(&cell) && !cars.iter().any(|car| car.covers(cell))
}

/// Solves the boards that are tried for one puzzle, and holds them all to the caller's limits.
struct Evaluator {
    solver: Solver,
    metric: Metric,
    limits: Limits,
    start: Option<Instant>,
    expanded: u64,
    hardest: u32,
}

impl Evaluator {
    fn new(metric: Metric, limits: Limits) -> Self {
        let start = limits.max_time().map(|_| Instant::now());
        Self { solver: Solver::new(), metric, limits, start, expanded: 0, hardest: 0 }
    }

    /// Sets the nodes that one board may take.
    fn set_node_limit(&mut self, nodes: usize) {
        self.solver = Solver::new().metric(self.metric).limits(Limits::none().nodes(nodes as u64));
    }

    /// A shortest solution, if there is one and it is found quickly.
    fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Vec<Move>>, GenerateError> {
        let report = self.solver.solve(puzzle);
        self.expanded += report.stats.expanded;
        if let Some(reason) = self.stop_reason(report.stats.memory) {
            return Err(GenerateError::Stopped { reason, hardest: self.hardest });
        }
        let solution = report.solution();
        self.hardest = self.hardest.max(self.metric.cost(solution.as_deref().unwrap_or_default()));
        Ok(solution)
    }

    fn stop_reason(&self, memory: usize) -> Option<StopReason> {
        let limits = &self.limits;
        [
            (limits.is_cancelled(), StopReason::Cancelled),
            (self.start.map(|start| start.elapsed()) > limits.max_time(), StopReason::Time),
            (limits.max_nodes().is_some_and(|most| self.expanded > most), StopReason::Nodes),
            (limits.max_memory().is_some_and(|most| memory > most), StopReason::Memory),
        ]
        .into_iter()
        .find_map(|(is_reached, reason)| is_reached.then_some(reason))
    }
}
