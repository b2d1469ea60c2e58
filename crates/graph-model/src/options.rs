//! Which searches to run, and by whose conventions.

use indexmap::IndexSet;
use search::textbook::{Algorithm, GoalTest, Preset, Repeats, Textbook, Ties, Variant};

/// The algorithms and their conventions. Whatever is not set comes from the preset.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "The search"))]
pub struct Options {
    /// The algorithms [default: all, or the one that a CS 188 test names]
    #[cfg_attr(
        feature = "clap",
        arg(
            long = "algorithm",
            value_name = "NAME,...",
            value_delimiter = ',',
            ignore_case = true
        )
    )]
    pub algorithms: Vec<Algorithm>,
    /// For depth-limited search, the most edges that a path may have
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub depth: Option<u32>,
    /// Whose conventions to begin from [default: russell-norvig, or cs188 for its tests]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub preset: Option<Preset>,
    /// Tree search, tree search that checks its own path, or graph search
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub search: Option<Variant>,
    /// When a node is tested for being a goal
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHEN"))]
    pub goal_test: Option<GoalTest>,
    /// Which of several equal nodes goes first
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE"))]
    pub ties: Option<Ties>,
    /// In graph search, what happens when a state is in the frontier already
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE"))]
    pub repeats: Option<Repeats>,
    /// In graph search, whether a better path makes a state be expanded again
    #[cfg_attr(feature = "clap", arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new()))]
    pub reopen: Option<bool>,
}

/// Why a question cannot be solved, made or set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("depth-limited search needs a depth")]
    NoDepth,
    #[error("a question has from {least} to {most} nodes")]
    Nodes { least: usize, most: usize },
    #[error("a sheet has from 1 to {0} questions")]
    Count(usize),
    #[error(
        "no graph of this size was found on which these searches end and differ; allow more nodes, or fewer algorithms"
    )]
    NoQuestion,
    #[error(
        "in question {question}, {algorithm} search does not end within the {most} nodes that a sheet has room for"
    )]
    TooLong { question: usize, algorithm: Algorithm, most: usize },
    #[error("the graph of question {0} would be too small to read on a page")]
    Illegible(usize),
    #[error(transparent)]
    TooLarge(#[from] crate::TooLarge),
    #[error(transparent)]
    Search(#[from] search::Error),
}

impl Options {
    /// Each search that they ask for. `tested` is the algorithm of a CS 188 test, and `usual` those
    /// to run if nothing names any.
    pub(crate) fn searches(
        &self,
        tested: Option<Algorithm>,
        usual: &[Algorithm],
    ) -> Result<Vec<Textbook>, Error> {
        let can_run =
            |&algorithm: &Algorithm| algorithm != Algorithm::DepthLimited || self.depth.is_some();
        let algorithms: Vec<_> = match (&self.algorithms[..], tested) {
            ([], Some(tested)) => vec![tested],
            ([], None) => usual.iter().copied().filter(can_run).collect(),
            (named, _) if named.iter().all(can_run) => named.into(),
            _ => return Err(Error::NoDepth),
        };
        let preset = self.preset.or(tested.map(|_| Preset::Cs188)).unwrap_or_default();
        let distinct = IndexSet::<_>::from_iter(algorithms);
        Ok(distinct.into_iter().map(|algorithm| self.search(algorithm, preset)).collect())
    }

    fn search(&self, algorithm: Algorithm, preset: Preset) -> Textbook {
        let mut search = Textbook::new(algorithm, preset);
        let own = &mut search.conventions;
        own.search = self.search.unwrap_or(own.search);
        own.goal_test = self.goal_test.unwrap_or(own.goal_test);
        own.ties = self.ties.unwrap_or(own.ties);
        own.repeats = self.repeats.unwrap_or(own.repeats);
        own.reopen = self.reopen.unwrap_or(own.reopen);
        search.depth_limit = self.depth.unwrap_or(0);
        search
    }
}
