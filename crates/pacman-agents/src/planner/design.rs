//! The planner's [`Design`], which reports draw, and the reason that it gives for each move.

use pacman_engine::{Design, NodeKind, Technique};

use super::belief::Model;

/// Why the planner makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Probe,
    Explore,
    Travel,
    Ambush,
    Hunt,
    /// Holds the points that Pac-Man gains by letting himself be caught.
    Sacrifice(u32),
    Gamble,
    LastStand,
    HoldOut,
}

impl Reason {
    /// The id and the description of its node.
    fn node(self) -> (&'static str, &'static str) {
        match self {
            Self::Probe => ("probe", "Use the pill to draw a move that shows which ghost this is."),
            Self::Explore => ("explore", "Step on a new square."),
            Self::Travel => ("travel", "Cross old ground, to reach new squares or turn the ghost."),
            Self::Ambush => ("ambush", "Go for the pill, now that the ghost can be eaten."),
            Self::Hunt => ("hunt", "Use the power to eat the ghost."),
            Self::Sacrifice(_) => (
                "sacrifice",
                "Give up safety at the end, for points that no safe route found wins.",
            ),
            Self::Gamble => (
                "gamble",
                "Offer a capture that a chaser would miss, to win the squares that are left.",
            ),
            Self::LastStand => {
                ("last stand", "The ghost can force a capture, so score as much as possible first.")
            }
            Self::HoldOut => ("hold out", "With nothing to gain, stay alive as long as possible."),
        }
    }

    pub(super) fn why(self, model: Model) -> String {
        let (id, _) = self.node();
        match self {
            Self::Sacrifice(points) => {
                format!("{id}: lets himself be caught by {model}, to score {points} more")
            }
            Self::Gamble => format!("{id}: {model} will catch him, but it may be only a chaser"),
            _ => format!("{id}: against {model}"),
        }
    }
}

pub(super) fn design() -> Design {
    use Reason::{Ambush, Explore, Gamble, HoldOut, Hunt, LastStand, Probe, Sacrifice, Travel};
    let summary = "The planner works out which ghost it faces from the moves that it has seen. If it \
        can predict the ghost, it plans the whole game by beam search, and ranks each route by the \
        points in hand and the points that are still to be had. If not, it plans a short way \
        ahead, and keeps a margin of safety against any move that the ghost could make.";
    let stages = [
        ("identify", "Keep the kinds of ghost that fit every move seen; take the most dangerous."),
        ("outlook", "For every position, find how long he lasts and which squares stay open."),
        ("plan game", "Beam search to the last turn, in several styles; keep the best route."),
        ("shield", "Allow only moves that leave a margin in the survival table."),
        ("plan ahead", "Beam search a short way ahead, again whenever the ghost gets in the way."),
        ("follow", "Play the next move of the route."),
    ];
    let edges = [
        ("identify", "outlook", "a kind fits"),
        ("identify", "shield", "none fits"),
        ("outlook", "plan game", ""),
        ("shield", "plan ahead", ""),
        ("plan game", "follow", ""),
        ("plan ahead", "follow", ""),
    ];
    let reasons = [Probe, Explore, Travel, Ambush, Hunt, Sacrifice(0), Gamble, LastStand, HoldOut];
    let reasons = reasons.map(Reason::node);
    let stages = stages.map(|(id, description)| (id, NodeKind::Stage, description));
    let actions = reasons.map(|(id, description)| (id, NodeKind::Action, description));
    let edges = edges.into_iter().chain(reasons.map(|(id, _)| ("follow", id, "")));
    Design::new(Technique::Stages, summary, stages.into_iter().chain(actions), edges)
}
