//! What is measured in each game.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;
use std::ops::Add;
use std::sync::Arc;

use indexmap::IndexMap;
use pacman_engine::{Design, End, Replay};

/// Moves, and the points scored on their turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) moves: usize,
    pub(crate) points: u64,
}

/// By the id of a node, or by a reason that names none.
pub(crate) type Tallies = IndexMap<String, Tally>;

/// Which nodes of the design chose the moves, in one game or several.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    /// By what chose the move: see [`chooser`].
    pub(crate) chose: Tallies,
    /// By the nodes that a reason names before the last.
    pub(crate) above: Tallies,
    /// How often one chooser followed another.
    pub(crate) changes: BTreeMap<(String, String), usize>,
    /// The changes for which a reason named no transition into the new state, as its detail.
    pub(crate) unlabelled: BTreeSet<(String, String)>,
}

/// The id of the node that chose a move or, if there is none, the reason without its detail.
pub(crate) fn chooser<'a>(design: Option<&'a Design>, why: &'a str) -> &'a str {
    let undeclared = || why.split_once(": ").map_or(why, |(reason, _)| reason).trim();
    design.and_then(|design| design.node_for(why)).map_or_else(undeclared, |node| &node.id)
}

impl Usage {
    fn new(design: Option<&Design>, replay: &Replay) -> Self {
        let mut usage = Self::default();
        let mut previous = None;
        for (before, frame) in zip(replay.states(), replay.frames()) {
            let tally = Tally { moves: 1, points: (frame.state.score() - before.score()).into() };
            let chooser = chooser(design, &frame.turn.why);
            add(&mut usage.chose, chooser, tally);
            let named = design.iter().flat_map(|design| design.nodes_for(&frame.turn.why));
            let mut above: Vec<_> =
                named.map(|node| &node.id).filter(|id| *id != chooser).collect();
            // A recursive task may appear twice in one reason, but counts once for the move.
            above.sort();
            above.dedup();
            above.into_iter().for_each(|id| add(&mut usage.above, id, tally));
            if let Some(from) = previous.replace(chooser).filter(|&from| from != chooser) {
                *usage.changes.entry((from.to_owned(), chooser.to_owned())).or_default() += 1;
                let detail = frame.turn.why.split_once(": ").map(|(_, detail)| detail);
                let mut edges = design.iter().flat_map(|design| design.links());
                if !edges.any(|(_, to, label)| to == chooser && Some(label) == detail) {
                    usage.unlabelled.insert((from.to_owned(), chooser.to_owned()));
                }
            }
        }
        usage
    }

    pub(crate) fn total<'a>(games: impl Iterator<Item = &'a Measures>) -> Self {
        let mut total = Self::default();
        for Measures { usage, .. } in games {
            usage.chose.iter().for_each(|(id, &tally)| add(&mut total.chose, id, tally));
            usage.above.iter().for_each(|(id, &tally)| add(&mut total.above, id, tally));
            total.unlabelled.extend(usage.unlabelled.iter().cloned());
            for (change, times) in &usage.changes {
                *total.changes.entry(change.clone()).or_default() += times;
            }
        }
        total
    }

    pub(crate) fn names(&self, id: &str) -> bool {
        self.chose.contains_key(id) || self.above.contains_key(id)
    }

    pub(crate) fn moves(&self) -> usize {
        self.chose.values().map(|tally| tally.moves).sum()
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { moves: self.moves + other.moves, points: self.points + other.points }
    }
}

fn add(tallies: &mut Tallies, id: &str, tally: Tally) {
    let sum = tallies.entry(id.to_owned()).or_default();
    *sum = *sum + tally;
}

#[derive(Clone, Debug)]
pub(crate) struct Measures {
    pub(crate) score: u32,
    pub(crate) turns: usize,
    pub(crate) caught: bool,
    pub(crate) squares: usize,
    /// The turns on which he took the pill, ate the ghost, and last found a new square.
    pub(crate) pill: Option<usize>,
    pub(crate) meal: Option<usize>,
    pub(crate) last_new_square: usize,
    /// The turns on which he asked to move into a wall.
    pub(crate) blocked: usize,
    /// What chose the last move.
    pub(crate) last_chooser: String,
    pub(crate) usage: Usage,
}

impl Measures {
    pub(crate) fn new(replay: &Replay) -> Self {
        let record = replay.record();
        let design = record.agent_design.as_ref();
        let last_chooser = record.turns.last().map_or("", |turn| chooser(design, &turn.why));
        let mut events = replay.frames().iter().map(|frame| frame.events);
        Self {
            score: record.score,
            turns: record.turns.len(),
            caught: record.end == End::Caught,
            squares: replay.last().visited().len(),
            pill: replay.pill_turn().map(usize::from),
            meal: replay.meal_turn().map(usize::from),
            last_new_square: events.rposition(|it| it.new_square).map_or(0, |at| at + 1),
            blocked: record.turns.iter().filter(|turn| turn.blocked.is_some()).count(),
            last_chooser: last_chooser.to_owned(),
            usage: Usage::new(design, replay),
        }
    }

    /// Moves on to visited squares before the last new one. Later moves are not counted, since a
    /// Pac-Man who has been everywhere can make no others.
    pub(crate) fn repeats(&self) -> usize {
        self.last_new_square + 1 - self.squares
    }

    pub(crate) fn last_point(&self) -> usize {
        self.last_new_square.max(self.meal.unwrap_or(0))
    }
}

/// The games of one agent against one ghost, one for each seed.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) ghost: String,
    pub(crate) upper_bound: u32,
    pub(crate) games: Vec<Arc<Measures>>,
}

impl Series {
    pub(crate) fn games(&self) -> impl Iterator<Item = &Measures> {
        self.games.iter().map(|game| &**game)
    }

    pub(crate) fn captures(&self) -> usize {
        self.count(|game| game.caught)
    }

    pub(crate) fn meals(&self) -> usize {
        self.count(|game| game.meal.is_some())
    }

    pub(crate) fn mean(&self) -> f64 {
        mean(self.games.iter().map(|game| game.score.into()))
    }

    pub(crate) fn share_of_bound(&self) -> f64 {
        if self.upper_bound == 0 { 1.0 } else { self.mean() / f64::from(self.upper_bound) }
    }

    /// The lowest score and the highest.
    pub(crate) fn range(&self) -> (u32, u32) {
        let scores = || self.games.iter().map(|game| game.score);
        (scores().min().unwrap_or(0), scores().max().unwrap_or(0))
    }

    pub(crate) fn count(&self, test: impl Fn(&Measures) -> bool) -> usize {
        self.games.iter().filter(|game| test(game)).count()
    }
}

/// All the games of one agent, by ghost.
#[derive(Clone, Debug)]
pub(crate) struct Results {
    pub(crate) agent: String,
    pub(crate) series: Vec<Series>,
}

impl Results {
    pub(crate) fn games(&self) -> impl Iterator<Item = &Measures> {
        self.series.iter().flat_map(Series::games)
    }

    pub(crate) fn mean(&self) -> f64 {
        mean(self.series.iter().map(Series::mean))
    }

    pub(crate) fn mean_bound(&self) -> f64 {
        mean(self.series.iter().map(|series| series.upper_bound.into()))
    }
}

/// The share of repeats among the moves up to each game's last new square, if there are any.
pub(crate) fn repeat_share<'a>(games: impl Iterator<Item = &'a Measures>) -> Option<f64> {
    let (repeats, moves) =
        games.fold((0, 0), |sum, it| (sum.0 + it.repeats(), sum.1 + it.last_new_square));
    (moves > 0).then(|| share(repeats, moves))
}

pub(crate) fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}
