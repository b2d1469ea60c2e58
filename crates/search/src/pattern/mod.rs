//! Pattern databases (Culberson and Schaeffer, 1998), and additive ones (Korf and Felner, 2002).
//!
//! Uniform-cost search back from the goals of a simpler problem stores each of its states' distances,
//! with a bucket for each distance (Dial, 1969). Every entry up to the distance being expanded is
//! final, and no other is below that distance. So, unlike the textbook's, a database that is only
//! partly built is still an admissible heuristic.

mod file;

use std::fmt;

pub use self::file::PatternFileError;
use crate::error::{Halt, fail};
use crate::run::{Pace, Run, guessed_footprint};
use crate::{Context, Error, Estimate, Exploration, Heuristic, Limits, Problem};

/// The entry of a pattern that has not been reached. Greater distances are stored as one less.
const UNREACHED: u8 = u8::MAX;
/// The entries that are made between two looks at the clock.
const FILL: usize = 1 << 22;

/// A simpler version of a problem, small enough to solve from every state. Its states are called
/// patterns. For the 15-puzzle, a pattern might be where six of the tiles are.
///
/// Every step of the problem must be a step between the patterns of its two states, of no greater
/// cost, unless it leaves the pattern as it is. The pattern of every goal must be a goal. The
/// distance from a pattern then never overestimates the distance from a state.
pub trait Abstraction {
    /// A state of the full problem.
    type State;
    /// What is kept of a state.
    type Pattern;

    /// Tells this abstraction from any other whose file might be loaded in its place, such as
    /// `"15-puzzle, tiles 1 2 3"`.
    fn name(&self) -> String;

    /// The pattern of a state.
    fn pattern(&self, state: &Self::State) -> Self::Pattern;

    /// How many indices there are. The database takes a byte for each.
    fn pattern_count(&self) -> usize;

    /// A number below [`pattern_count`](Self::pattern_count) that no other pattern has.
    fn index(&self, pattern: &Self::Pattern) -> usize;

    /// Calls `emit` with each pattern that is a goal.
    fn goals(&self, emit: impl FnMut(Self::Pattern));

    /// Calls `emit` with each pattern from which one step leads to `pattern`, and the step's cost.
    ///
    /// For databases that are to be added up with [`Sum`](crate::Sum), charge each step of the
    /// problem in only one of them, and give it a cost of 0 in the others.
    fn predecessors(&self, pattern: &Self::Pattern, emit: impl FnMut(Self::Pattern, u8));
}

/// The distance to a goal from every pattern of an [`Abstraction`], in a byte each.
///
/// A reference to it is a heuristic, so searches and threads can share one. Distances above 254 are
/// stored as 254, and a pattern from which no goal can be reached is a dead end.
///
/// ```
/// use search::{Abstraction, IdaStar, PatternDatabase, Sum};
///
/// /// One dial of a lock whose dials turn only forwards. The lock opens at all zeros.
/// struct Dial(usize);
///
/// impl Abstraction for Dial {
///     type State = [usize; 3];
///     type Pattern = usize;
///
///     fn name(&self) -> String { format!("dial {}", self.0) }
///     fn pattern(&self, lock: &[usize; 3]) -> usize { lock[self.0] }
///     fn pattern_count(&self) -> usize { 10 }
///     fn index(&self, &digit: &usize) -> usize { digit }
///     fn goals(&self, mut emit: impl FnMut(usize)) { emit(0) }
///     fn predecessors(&self, digit: &usize, mut emit: impl FnMut(usize, u8)) {
///         emit((digit + 9) % 10, 1);
///     }
/// }
///
/// let turns = |&[a, b, c]: &[usize; 3]| [[(a + 1) % 10, b, c], [a, (b + 1) % 10, c], [a, b, (c + 1) % 10]];
/// let lock = search::from_states(turns, |&lock| lock == [0; 3]);
/// let dials = [0, 1, 2].map(|dial| PatternDatabase::build(Dial(dial)).unwrap());
/// let report = IdaStar::new(Sum(dials.each_ref())).solve(&lock, [1, 5, 8])?;
/// assert_eq!(report.stats.expanded, 16);
/// assert_eq!(report.into_solution()?.cost, 16);
/// # Ok::<(), search::NoPath>(())
/// ```
pub struct PatternDatabase<A: Abstraction> {
    abstraction: A,
    table: Table<A::Pattern>,
    run: Run,
}

struct Table<Pattern> {
    entries: Vec<u8>,
    /// The distance whose patterns are being expanded, or `UNREACHED` when all have been.
    distance: u8,
    /// The patterns that have yet to be expanded, by the distance at which they were queued.
    buckets: Vec<Vec<Pattern>>,
    has_goals: bool,
}

impl<A: Abstraction> PatternDatabase<A> {
    /// Builds the whole database. To limit or watch that, use [`new`](Self::new) and
    /// [`resume`](Self::resume).
    ///
    /// # Errors
    /// If an index is out of range, or the system runs out of memory.
    pub fn build(abstraction: A) -> Result<Self, Error> {
        let mut database = Self::new(abstraction);
        let stopped = database.resume(Limits::none())?.stopped;
        stopped.map_or(Ok(database), |_| Err(Error::OutOfMemory))
    }

    /// A database that is still to be built, and so estimates 0 for every state.
    pub fn new(abstraction: A) -> Self {
        let table =
            Table { entries: Vec::new(), distance: 0, buckets: Vec::new(), has_goals: false };
        let mut run = Run::new(Limits::none());
        run.restart(&mut ());
        Self { abstraction, table, run }
    }

    /// Builds on until the database is whole or a limit is reached. Each pattern counts as a node.
    ///
    /// A database that was stopped can be used: it gives lower estimates for the farthest states.
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn resume(&mut self, limits: Limits) -> Result<Exploration, Error> {
        let Self { abstraction, table, run } = self;
        run.limits = limits;
        let stopped = run.drive(Pace::Resume, || false, |run| table.advance(abstraction, run))?;
        Ok(Exploration { stopped, stats: run.stats() })
    }

    /// The abstraction that it was made of.
    pub fn abstraction(&self) -> &A {
        &self.abstraction
    }

    /// The distance from a state's pattern to a goal, or `None` if no goal can be reached.
    #[inline]
    pub fn distance(&self, state: &A::State) -> Option<u8> {
        let index = self.abstraction.index(&self.abstraction.pattern(state));
        let distance = self.table.entries.get(index).map_or(0, |&it| it.min(self.table.distance));
        (distance != UNREACHED).then_some(distance)
    }
}

impl<Pattern> Table<Pattern> {
    fn advance<A>(&mut self, abstraction: &A, run: &mut Run) -> Result<(), Halt>
    where
        A: Abstraction<Pattern = Pattern>,
    {
        if self.distance == UNREACHED {
            return Ok(());
        }
        self.allocate(abstraction.pattern_count(), run)?;
        let mut result = Ok(());
        if !self.has_goals {
            abstraction.goals(|goal| self.reach(abstraction, goal, 0, run, &mut result));
            result?;
            self.has_goals = true;
        }
        while self.distance != UNREACHED {
            let distance = self.distance;
            let bucket = usize::from(self.distance);
            while !self.buckets[bucket].is_empty() {
                run.check(false)?;
                let Some(pattern) = self.buckets[bucket].pop() else { break };
                // It is queued again if a cheaper step is found, and then this entry is stale.
                if self.entries.get(abstraction.index(&pattern)) == Some(&distance) {
                    run.stats.expanded += 1;
                    abstraction.predecessors(&pattern, |before, step| {
                        run.stats.generated += 1;
                        let distance = distance.saturating_add(step).min(UNREACHED - 1);
                        self.reach(abstraction, before, distance, run, &mut result);
                    });
                    // `reach` leaves room for this.
                    result.inspect_err(|_| self.buckets[bucket].push(pattern))?;
                }
                run.meter.release_owned(guessed_footprint::<Pattern>());
            }
            run.meter.free(&mut self.buckets[bucket]);
            self.distance += 1;
        }
        Ok(())
    }

    fn allocate(&mut self, count: usize, run: &mut Run) -> Result<(), Halt> {
        run.meter.lengthen(&mut self.buckets, usize::from(UNREACHED), Vec::new)?;
        run.meter.grow_to(&mut self.entries, count)?;
        while self.entries.len() < count {
            self.entries.resize(count.min(self.entries.len() + FILL), UNREACHED);
            run.poll()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn reach<A: Abstraction<Pattern = Pattern>>(
        &mut self,
        abstraction: &A,
        pattern: Pattern,
        distance: u8,
        run: &mut Run,
        result: &mut Result<(), Halt>,
    ) {
        let Some(entry) = self.entries.get_mut(abstraction.index(&pattern)) else {
            return fail(result, Error::IndexOutOfRange);
        };
        if distance < *entry {
            let bucket = &mut self.buckets[usize::from(distance)];
            let owned = guessed_footprint::<Pattern>();
            let room = run.meter.reserve(bucket, 2).and_then(|()| run.meter.claim_owned(owned));
            if let Err(reason) = room {
                return fail(result, reason);
            }
            run.stats.stored += u64::from(*entry == UNREACHED);
            *entry = distance;
            bucket.push(pattern);
        }
    }
}

impl<P, A> Heuristic<P> for &PatternDatabase<A>
where
    P: Problem<Cost: From<u8>>,
    A: Abstraction<State = P::State>,
{
    #[inline]
    fn estimate(&mut self, _: &P, state: &P::State, _: &Context<'_, P>) -> Estimate<P::Cost> {
        self.distance(state)
            .map_or(Estimate::DeadEnd, |distance| Estimate::AtLeast(distance.into()))
    }
}

impl<A: Abstraction> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("name", &self.abstraction.name())
            .finish_non_exhaustive()
    }
}
