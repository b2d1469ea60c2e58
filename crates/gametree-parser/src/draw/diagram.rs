//! The content of a drawing, whatever it is written as: the labels and status of each node.

use std::fmt;

use super::DrawError;
use crate::name::{Quoted, probability, tuple};
use crate::{Bound, Cutoff, NodeId, Player, Score, Step, Trace, Value};

/// Longer names are cut short.
const MAX_NAME_CHARS: usize = 48;

/// A blank drawing leaves room for no more changes to a bound than this.
const MAX_UPDATES: usize = 7;

pub(super) const INK: &str = "#1f2933";
pub(super) const FADED: &str = "#616e7c";
pub(super) const BEST: &str = "#0b7a3e";
pub(super) const CUT: &str = "#c62828";

/// A picture of a tree, from [`Trace::drawing`] or [`Trace::blank_drawing`].
#[derive(Debug)]
pub struct Drawing {
    /// In pre-order.
    pub(super) figures: Vec<Figure>,
    pub(super) caption: String,
    /// What the marks mean: a line of its own, and then the words for best play and for pruning.
    pub(super) key: Vec<(&'static str, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Max,
    Min,
    Chance,
    /// Counted from 1.
    Player(usize),
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Max => Player::Max.fmt(f),
            Self::Min => Player::Min.fmt(f),
            Self::Chance => f.write_str("CHANCE"),
            Self::Player(player) => write!(f, "PLAYER {player}"),
        }
    }
}

/// One node of the tree, as it is drawn.
#[derive(Debug)]
pub(super) struct Figure {
    pub(super) name: String,
    pub(super) depth: usize,
    pub(super) shape: Shape,
    /// Of the edge above it, under a chance node.
    pub(super) probability: Option<String>,
    pub(super) children: Vec<usize>,
    pub(super) status: Status,
    /// The value of a leaf.
    pub(super) value: Option<String>,
    /// The lines beside an inner node that was visited: alpha, beta, its value and its cut-off.
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Best,
    Visited,
    Pruned,
}

/// A line whose last part stands out.
#[derive(Debug)]
pub(super) struct Note {
    pub(super) lead: String,
    pub(super) last: String,
    pub(super) color: &'static str,
}

impl Trace<'_> {
    /// The most nodes that a drawing may have.
    pub const MAX_DRAWN_NODES: usize = 5000;

    /// A picture of the question: the tree, with room for the working and none of it filled in.
    ///
    /// # Errors
    /// As [`drawing`](Self::drawing).
    pub fn blank_drawing(&self) -> Result<Drawing, DrawError> {
        let mut figures = figures(self)?;
        let prunes = self.prunes();
        for figure in &mut figures {
            // A bound has the value that it is entered with, and may change after each child.
            let room = |lead: &str| match lead {
                "" => String::new(),
                "v " => "____".repeat(self.tree.players().unwrap_or(1)),
                _ => "___".repeat(1 + figure.children.len().min(MAX_UPDATES)),
            };
            figure.status = Status::Visited;
            let has_window = prunes && figure.shape != Shape::Chance;
            let leads: &[_] = if has_window { &["α ", "β ", "", "v "] } else { &["", "", "v "] };
            figure.notes.extend(leads.iter().map(|lead| note(lead, room(lead), FADED)));
        }
        let sign = cut_sign(self);
        let cutting = sign.map_or(String::new(), |sign| format!(", cutting when α {sign} β"));
        let caption = format!("Search from left to right with {}{cutting}.", self.algorithm());
        Ok(Drawing { figures, caption, key: Vec::new() })
    }

    /// A picture of the worked solution, with each node's alpha and beta as they changed, the pruned
    /// nodes crossed out and the best line marked.
    ///
    /// # Errors
    /// If the tree has more than [`MAX_DRAWN_NODES`](Self::MAX_DRAWN_NODES) nodes.
    pub fn drawing(&self) -> Result<Drawing, DrawError> {
        let Self { tree, rules } = *self;
        let mut figures = figures(self)?;
        let sign = cut_sign(self);
        self.for_each(|node, _, step| figures[node.index()].record(step, sign));

        let run = tree.run(rules);
        for node in run.line().iter().chain([&tree.root()]) {
            figures[node.index()].status = Status::Best;
        }
        let best_move = run.line().first().map(|&node| {
            format!(", best move {}{}", figures[node.index()].name, tree.which_child(node))
        });
        let value =
            if tree.players().is_some() { payoffs(run.payoffs()) } else { number(run.value()) };
        let visited = run.visited().len();
        let nodes = figures.len();
        let mut key = vec![("v: the value returned.", FADED), ("Thick line: best play.", BEST)];
        let method = match sign {
            Some(sign) => {
                key[0].0 =
                    "α and β: on entry → after each change. v: the value returned, or a bound.";
                key.push(("Crossed out: pruned.", CUT));
                format!("Visited {visited} of {nodes} nodes, cutting when α {sign} β")
            }
            None => format!("Visited all {nodes} nodes, with {}", self.algorithm()),
        };
        let caption = format!("Value {value}{}. {method}.", best_move.unwrap_or_default());
        Ok(Drawing { figures, caption, key })
    }
}

/// It is `None` in a search that does not prune.
fn cut_sign(trace: &Trace<'_>) -> Option<char> {
    trace.prunes().then_some(if trace.rules.cutoff == Cutoff::Strict { '>' } else { '≥' })
}

/// Every node, as it is before the search.
fn figures(&Trace { tree, rules }: &Trace<'_>) -> Result<Vec<Figure>, DrawError> {
    if tree.nodes().len() > Trace::MAX_DRAWN_NODES {
        return Err(DrawError::TooLarge { nodes: tree.nodes().len() });
    }
    let side = |player| if player == Player::Max { Shape::Max } else { Shape::Min };
    let figure = |(node, depth): (NodeId, usize)| Figure {
        name: label(tree.name(node)),
        depth,
        shape: match tree.turn(node) {
            None => side(tree.side(rules, (depth % 2) as u8)),
            Some(turn) if turn.is_chance => Shape::Chance,
            Some(turn) if tree.players().is_some() => Shape::Player(usize::from(turn.player) + 1),
            Some(turn) => side(tree.side(rules, turn.player)),
        },
        probability: None,
        children: tree.children(node).map(|child| child.index()).collect(),
        status: Status::Pruned,
        value: tree.value(node).map(|value| match tree.players() {
            Some(_) => payoffs(&Vec::from_iter(tree.payoffs(node))),
            None => number(value),
        }),
        notes: Vec::new(),
    };
    let mut figures: Vec<_> = tree.nodes().zip(tree.depths()).map(figure).collect();
    let chance_nodes = tree.nodes().filter(|&node| tree.is_chance(node));
    for (child, chance) in chance_nodes.flat_map(|node| tree.chances(node)) {
        figures[child.index()].probability = Some(probability(chance));
    }
    Ok(figures)
}

fn note(lead: &str, last: String, color: &'static str) -> Note {
    Note { lead: lead.into(), last, color }
}

impl Figure {
    /// `cut_sign` is `None` in a search that does not prune.
    fn record(&mut self, step: Step, cut_sign: Option<char>) {
        self.status = Status::Visited;
        match (step, cut_sign) {
            _ if self.value.is_some() => {}
            (Step::Enter { alpha, beta, .. }, Some(_)) => {
                self.notes = vec![note("α ", number(alpha), INK), note("β ", number(beta), INK)];
            }
            (Step::Update { alpha, beta, .. }, _) => {
                for (note, new) in self.notes.iter_mut().zip([alpha, beta]) {
                    if let Some(new) = new {
                        note.lead += &format!("{} → ", note.last);
                        note.last = number(new);
                    }
                }
            }
            (Step::Cut { alpha, beta, pruned }, Some(sign)) if !pruned.is_empty() => {
                let cut = format!("cut {} {sign} {}", number(alpha), number(beta));
                self.notes.push(note("", cut, CUT));
            }
            (Step::Return { value, bound }, _) => {
                let sign = match bound {
                    Bound::Exact => '=',
                    Bound::AtLeast => '≥',
                    Bound::AtMost => '≤',
                };
                let returned = note("v ", format!("{sign} {}", number(value)), INK);
                self.notes.insert(self.notes.len().min(2), returned);
            }
            (Step::Payoffs { payoffs: values, .. }, _) => {
                self.notes.push(note("v ", format!("= {}", payoffs(&values)), INK));
            }
            _ => {}
        }
    }

    /// Whether the edge to `child` is crossed out, as the top of a pruned subtree is.
    pub(super) fn cuts(&self, child: &Self) -> bool {
        child.status == Status::Pruned && self.status != Status::Pruned
    }

    /// The colour of its text.
    pub(super) fn ink(&self) -> &'static str {
        if self.status == Status::Pruned { FADED } else { INK }
    }

    /// The colour of its outline, and of the edge above it.
    pub(super) fn stroke(&self) -> &'static str {
        match self.status {
            Status::Best => BEST,
            Status::Visited => INK,
            Status::Pruned => FADED,
        }
    }

    pub(super) fn fill(&self) -> &'static str {
        match self.shape {
            _ if self.status == Status::Pruned || self.value.is_some() => "#ffffff",
            Shape::Max => "#dbeafe",
            Shape::Min => "#fdecc8",
            Shape::Chance => "#e4e7eb",
            Shape::Player(player) => ["#ede4fb", "#dbeafe", "#fdecc8", "#d7f3e3"][player % 4],
        }
    }
}

fn payoffs(values: &[Value]) -> String {
    tuple(values.iter().copied().map(number))
}

fn number(value: Value) -> String {
    if value == Value::MAX {
        "+∞".into()
    } else if value == Value::MIN {
        "−∞".into()
    } else {
        value.to_string()
    }
}

/// A name with nothing invisible in it. It is quoted only if something had to be spelled out.
fn label(name: &str) -> String {
    let mut short: String = name.chars().take(MAX_NAME_CHARS).collect();
    if short.len() < name.len() {
        short.push('…');
    }
    let quoted = Quoted(&short).to_string();
    let as_it_is = quoted.len() == short.len() + 2;
    if as_it_is && !short.is_empty() && short.trim() == short { short } else { quoted }
}
