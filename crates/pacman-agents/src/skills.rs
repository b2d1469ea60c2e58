//! The low-level behaviours that a decision technique chooses between. Each picks one safe move
//! greedily.

use std::cmp::Reverse;

use pacman_engine::{GhostKind, Move, Square};

use crate::Senses;
use crate::senses::Exit;
use crate::suspects::play_turn;

/// The detour, in moves, that is worth making to leave the pill for later.
const PILL_DETOUR: u32 = 4;

/// A way to pick one of the [safe moves](crate::Pilot::shield). A technique decides which to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skill {
    /// Head for the nearest new square.
    Explore,
    /// Take the move that leaves him longest to live, over new squares where possible.
    Flee,
    /// Head for the ghost.
    Chase,
    /// Head for the pill, and take it.
    TakePill,
    /// Head for the pill, and wait beside it.
    Lurk,
    /// Go where he has been least since he last scored.
    Roam,
    /// Run from a ghost on open ground, through the gaps that its habits leave.
    ///
    /// If the ghost has moved as only `chaser` or `greedy` would, he counts on that, and may take a
    /// move that the shield does not allow. Otherwise this is [`Flee`](Self::Flee).
    Outrun,
}

impl Skill {
    /// The move that this skill makes now.
    pub fn step(self, senses: &Senses) -> Move {
        let pill = senses.pill();
        let takes_pill = |exit: &Exit| Some(exit.to) == pill;
        match self {
            Self::Explore => best(senses, |exit| exploration_key(senses, exit)),
            Self::Flee => best(senses, |exit| {
                let room = senses.distance(senses.state().ghost(), exit.to).min(3);
                (Reverse(exit.margin), exploration_key(senses, exit), Reverse(room))
            }),
            Self::Chase => best(senses, |exit| {
                (senses.distance(senses.state().ghost(), exit.to), !senses.is_new(exit.to))
            }),
            Self::TakePill => best(senses, |exit| travel_key(senses, exit, pill)),
            Self::Lurk if senses.pill_distance() == 1 => best(senses, |exit| {
                let away = pill.map(|pill| senses.distance(pill, exit.to));
                (takes_pill(exit), away, !senses.is_new(exit.to))
            }),
            Self::Lurk => Self::TakePill.step(senses),
            Self::Roam => {
                best(senses, |exit| (!senses.is_new(exit.to), senses.recent_visits(exit.to)))
            }
            Self::Outrun => outrun(senses).unwrap_or_else(|| Self::Flee.step(senses)),
        }
    }

    /// This skill under a name of your choice, for a technique of [`decisions`].
    pub fn action(self, id: impl Into<String>) -> decisions::Action<Self> {
        decisions::Action::new(id, self.description(), self)
    }

    fn description(self) -> &'static str {
        match self {
            Self::Explore => "Head for the nearest new square, and leave the pill for later.",
            Self::Flee => {
                "Take the move that leaves the longest to live, over new squares if possible."
            }
            Self::Chase => "Take the shortest way to the ghost.",
            Self::TakePill => "Head for the pill and take it.",
            Self::Lurk => "Keep beside the pill without taking it.",
            Self::Roam => {
                "Break out of a loop: go to the square least visited since the last point."
            }
            Self::Outrun => "Run where this ghost's habits leave a way out, over new squares.",
        }
    }
}

/// The move that leaves him longest to live against a ghost that is known not to be perfect.
fn outrun(senses: &Senses) -> Option<Move> {
    let game = senses.game();
    let position = senses.state().position();
    let imperfect = |kind: &&GhostKind| matches!(kind, GhostKind::Chaser | GhostKind::Greedy);
    let kind = *senses.suspects().kinds().first().filter(imperfect)?;
    let outlook = game.outlook(kind)?;
    let life = |exit: &Exit| {
        let prospect = outlook.prospect(play_turn(game, position, exit.to, Some(kind)).0);
        prospect.map_or(0, |it| it.moves_left.unwrap_or(u16::MAX).min(senses.turns_left()))
    };
    let key = |exit: &&Exit| (Reverse(life(exit)), exploration_key(senses, exit));
    senses.exits().min_by_key(key).map(|exit| exit.step)
}

/// The first safe move with the least key.
fn best<K: Ord>(senses: &Senses, key: impl Fn(&Exit) -> K) -> Move {
    senses.safe_exits().min_by_key(|exit| key(exit)).map_or(Move::Stay, |exit| exit.step)
}

/// Prefers a new square, and of those the one with the fewest new neighbours, so that none is left
/// isolated. This is Warnsdorff's rule for the knight's tour.
fn exploration_key(senses: &Senses, exit: &Exit) -> impl Ord + use<> {
    if senses.is_new(exit.to) && Some(exit.to) != senses.pill() {
        let onward = senses.game().exits(exit.to).iter().filter(|(_, to)| senses.is_new(*to));
        (false, onward.count() as u32)
    } else {
        (true, travel_key(senses, exit, senses.frontier()).0)
    }
}

/// Prefers the move nearest to `target`. Recently visited squares cost more, so that a ghost in the
/// way cannot keep him in a loop.
fn travel_key(senses: &Senses, exit: &Exit, target: Option<Square>) -> (u32, bool) {
    let distance = target.map_or(0, |target| senses.distance(target, exit.to));
    let wastes_pill = Some(exit.to) == senses.pill() && target != senses.pill();
    let detour = if wastes_pill { PILL_DETOUR } else { 0 };
    let cost = u32::from(distance) + u32::from(senses.recent_visits(exit.to)) + detour;
    (cost, !senses.is_new(exit.to))
}
