//! What happened where in the main game, a span of turns at a time.

use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexMap;
use pacman_engine::{Frame, Map, Replay, Square};

use crate::draw::document::WIDTH;
use crate::draw::table::Table;
use crate::figures::board;
use crate::measures::chooser;
use crate::words::{count, list, quoted};

/// The ninths of a map, in reading order.
const REGIONS: [&str; 9] = [
    "north-west",
    "north",
    "north-east",
    "west",
    "centre",
    "east",
    "south-west",
    "south",
    "south-east",
];

pub(super) fn table(replay: &Replay, last_point: usize) -> Table {
    let mut table = Table::new(WIDTH).words("Turns", 1.3).words("What happened", 10.0);
    for turns in board::spans(replay.frames().len(), last_point) {
        table.row([format!("{}–{}", turns.start + 1, turns.end), sentences(replay, turns)]);
    }
    table
}

fn sentences(replay: &Replay, turns: Range<usize>) -> String {
    let map = replay.game().map();
    let design = replay.record().agent_design.as_ref();
    let from = replay.states().nth(turns.start).map_or(map.pacman(), |state| state.pacman());
    let frames = &replay.frames()[turns];
    let to = frames.last().map_or(from, |frame| frame.state.pacman());
    let regions = commonest(frames.iter().map(|frame| region(map, frame.state.pacman())));
    let mut text = format!(
        "From {} to {}, {} in the {}, he found {}.",
        place(map, from),
        place(map, to),
        if regions.1 { "mostly" } else { "most often" },
        list(regions.0.into_iter().map(str::to_owned)),
        count(frames.iter().filter(|frame| frame.events.new_square).count(), "new square"),
    );
    if frames.iter().all(|frame| frame.state.pacman() == from) {
        text = format!("He stayed at {}, in the {}.", place(map, from), region(map, from));
    }
    let (choosers, most) = commonest(frames.iter().map(|frame| chooser(design, &frame.turn.why)));
    if most && choosers.iter().all(|id| !id.is_empty()) {
        text += &format!(" Most moves were chosen by {}.", list(choosers.into_iter().map(quoted)));
    }
    for Frame { events, state, .. } in frames {
        let all = [
            (events.pill, "took the pill"),
            (events.meal(), "ate the ghost"),
            (events.capture(), "was caught"),
        ];
        let deeds = list(all.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        if !deeds.is_empty() {
            text +=
                &format!(" On turn {} he {deeds} at {}.", state.turn(), place(map, state.pacman()));
        }
    }
    text
}

fn place(map: &Map, square: Square) -> String {
    let (x, y) = map.coordinates(square);
    format!("({x},\u{a0}{y})")
}

fn region(map: &Map, square: Square) -> &'static str {
    let (x, y) = map.coordinates(square);
    // The middle of the square decides, so that a map of one row is all in the middle third.
    let third = |at: usize, side: usize| 3 * (2 * at - 1) / (2 * (side - 2));
    REGIONS[3 * third(y, map.height()) + third(x, map.width())]
}

/// The commonest items, as many as make up over half of all but at most three, and whether they do.
fn commonest<T: Hash + Eq>(items: impl ExactSizeIterator<Item = T>) -> (Vec<T>, bool) {
    let all = items.len();
    let mut counts = IndexMap::<T, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.sort_by_key(|_, &count| Reverse(count));
    let mut taken = Vec::new();
    let mut sum = 0;
    for (item, count) in counts.into_iter().take(3) {
        if 2 * sum <= all {
            taken.push(item);
            sum += count;
        }
    }
    (taken, 2 * sum > all)
}
