//! Two solvers of the same cases, timed in turn.

use std::time::{Duration, Instant};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A short workload is repeated for this long, however few rounds were asked for.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// Published route lengths have six digits.
const TOLERANCE: f64 = 1e-5;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Side {
    Ours,
    Peer,
}

/// Solves every case, and gives a number for each: a cost, a count or a score. It allocates its
/// own buffers and tables, so that they count towards its time and memory alone.
type Solver = Box<dyn Fn() -> Result<Vec<f64>>>;

pub(crate) struct Contest {
    /// What the cases are.
    pub(crate) input: String,
    /// The published answers. Without any, the first run's answers stand in for them.
    expected: Option<Vec<f64>>,
    solvers: [Solver; 2],
}

impl Contest {
    /// Both solvers are lent the same `cases`.
    pub(crate) fn new<T: 'static>(
        input: &str,
        cases: T,
        expected: Option<Vec<f64>>,
        ours: fn(&T) -> Result<Vec<f64>>,
        peer: fn(&T) -> Result<Vec<f64>>,
    ) -> Self {
        let cases = std::rc::Rc::new(cases);
        let solvers = [ours, peer].map(|solve| {
            let cases = cases.clone();
            Box::new(move || solve(std::hint::black_box(&cases))) as Solver
        });
        Self { input: input.into(), expected, solvers }
    }

    /// Times one side once, and checks its answers.
    pub(crate) fn run(&mut self, side: Side) -> Result<Duration> {
        let start = Instant::now();
        let answers = self.solvers[side as usize]()?;
        let time = start.elapsed();
        let expected = self.expected.get_or_insert_with(|| answers.clone());
        if answers.len() != expected.len() {
            return Err(format!("{side:?} answered {} of {}", answers.len(), expected.len()).into());
        }
        let agree = |a: f64, b: f64| (a - b).abs() <= (TOLERANCE * b.abs()).min(0.1);
        match (0..answers.len()).find(|&case| !agree(answers[case], expected[case])) {
            Some(case) => {
                let (answer, right) = (answers[case], expected[case]);
                Err(format!("case {}: {side:?} answered {answer}, not {right}", case + 1).into())
            }
            None => Ok(time),
        }
    }

    /// Our best time and the peer's. The sides take turns at going first.
    pub(crate) fn best_times(&mut self, rounds: u32) -> Result<[Duration; 2]> {
        let (mut best, mut order) = ([Duration::MAX; 2], [Side::Ours, Side::Peer]);
        let start = Instant::now();
        for _ in (0..).take_while(|&round| round < rounds || start.elapsed() < LEAST_TIME) {
            for side in order {
                best[side as usize] = best[side as usize].min(self.run(side)?);
            }
            order.reverse();
        }
        Ok(best)
    }
}
