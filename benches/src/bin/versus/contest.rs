//! Two solvers of the same cases.

use std::time::Instant;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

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

type Preparation = Box<dyn Fn() -> Result<Solver>>;

pub(crate) struct Contest {
    /// What the cases are.
    pub(crate) input: String,
    /// The published answers. Without any, the first run's answers stand in for them.
    expected: Option<Vec<f64>>,
    /// How many of the first cases the peer solves, if not all.
    peer_cases: Option<usize>,
    solvers: [Solver; 2],
    /// Makes the solver that replaces a side's, by work that is timed apart.
    preparations: [Option<Preparation>; 2],
    /// Each side's answers, if the sides need not agree.
    pub(crate) own_answers: Option<[Vec<f64>; 2]>,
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
        Self {
            input: input.into(),
            expected,
            peer_cases: None,
            solvers,
            preparations: [None, None],
            own_answers: None,
        }
    }

    /// For sides that must both be prepared, and whose answers are judged afterwards.
    pub(crate) fn approximate(input: &str) -> Self {
        let unprepared = |(): &()| Err("it is not prepared".into());
        Self {
            own_answers: Some(Default::default()),
            ..Self::new(input, (), None, unprepared, unprepared)
        }
    }

    /// For a peer that would take hours to solve every case.
    pub(crate) fn peer_solves_first(self, cases: usize) -> Self {
        Self { peer_cases: Some(cases), ..self }
    }

    /// For a method that builds tables once, to answer any number of cases.
    pub(crate) fn prepared_by(
        mut self,
        side: Side,
        prepare: impl Fn() -> Result<Solver> + 'static,
    ) -> Self {
        self.preparations[side as usize] = Some(Box::new(prepare));
        self
    }

    /// Does a side's preparation, if it has one, and gives the seconds of ours.
    pub(crate) fn prepare(&mut self, side: Side) -> Result<Option<f64>> {
        let Some(prepare) = &self.preparations[side as usize] else { return Ok(None) };
        let start = Instant::now();
        self.solvers[side as usize] = prepare()?;
        Ok(matches!(side, Side::Ours).then(|| start.elapsed().as_secs_f64()))
    }

    /// Runs one side once, and gives its time in seconds and its answers.
    pub(crate) fn run(&self, side: Side) -> Result<(f64, Vec<f64>)> {
        let start = Instant::now();
        let answers = self.solvers[side as usize]()?;
        Ok((start.elapsed().as_secs_f64(), answers))
    }

    /// Our answers must be checked before the peer's.
    pub(crate) fn check(&mut self, side: Side, answers: &[f64]) -> Result<()> {
        if let Some(own) = &mut self.own_answers {
            own[side as usize] = answers.to_vec();
            return Ok(());
        }
        let expected = self.expected.get_or_insert_with(|| answers.to_vec());
        let cases =
            self.peer_cases.filter(|_| matches!(side, Side::Peer)).unwrap_or(expected.len());
        if answers.len() != cases {
            return Err(format!("{side:?} answered {} of {cases}", answers.len()).into());
        }
        let agree = |a: f64, b: f64| (a - b).abs() <= (TOLERANCE * b.abs()).min(0.1);
        match (0..cases).find(|&case| !agree(answers[case], expected[case])) {
            Some(case) => {
                let answer = answers[case];
                let right = expected[case];
                Err(format!("case {}: {side:?} answered {answer}, not {right}", case + 1).into())
            }
            None => Ok(()),
        }
    }
}
