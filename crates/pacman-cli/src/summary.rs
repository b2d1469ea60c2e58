//! One game as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use cli_support::printable;
use pacman_engine::{End, Move, Record, Replay};

/// An outside agent may give a new reason every turn.
const MOST_REASONS: usize = 10;

pub(crate) fn write_summary(out: &mut impl Write, replay: &Replay) -> io::Result<()> {
    write_path(out, replay)?;
    let record = replay.record();
    let game = replay.game();
    let last = replay.last();
    let agent = printable(&record.agent);
    let ghost = printable(&record.ghost);
    let told = if record.know_ghost { " (known)" } else { "" };

    writeln!(out, "\ngame     {agent} against {ghost}{told}, seed {}", record.seed)?;
    writeln!(out, "score    {} (upper bound {})", record.score, replay.upper_bound())?;
    writeln!(out, "squares  {} of {}", last.visited().len(), game.map().square_count())?;
    match (replay.pill_turn(), replay.meal_turn()) {
        (Some(pill), Some(meal)) => {
            writeln!(out, "pill     taken on turn {pill}, ghost eaten on turn {meal}")?;
        }
        (Some(pill), None) => writeln!(out, "pill     taken on turn {pill}, ghost not eaten")?,
        (None, _) if last.has_pill() => writeln!(out, "pill     not taken")?,
        (None, _) => {}
    }
    writeln!(out, "end      {} turn {}", record.end.phrase(), last.turn())?;
    if let Some(failure) = &record.failure {
        writeln!(out, "failure  {}", printable(failure))?;
    }
    write_reasons(out, record)
}

fn write_path(out: &mut impl Write, replay: &Replay) -> io::Result<()> {
    let map = replay.game().map();
    let last = replay.last();
    let mut marks = vec![' '; map.square_count()];
    for (before, frame) in replay.states().zip(replay.frames()) {
        let mark = &mut marks[before.pacman().index()];
        if *mark == ' ' {
            *mark = arrow(frame.turn.pacman);
        }
    }
    let pill = map.pill().filter(|_| last.has_pill()).map(|pill| (pill, 'o'));
    let pacman = if last.end() == Some(End::Caught) { 'X' } else { 'P' };
    let pieces = [(map.pacman(), 'S'), (last.ghost(), 'G'), (last.pacman(), pacman)];
    for (square, mark) in pill.into_iter().chain(pieces) {
        marks[square.index()] = mark;
    }
    for y in 0..map.height() {
        for x in 0..map.width() {
            match map.square_at(x, y) {
                Some(square) => write!(out, "{} ", marks[square.index()])?,
                None => write!(out, "##")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "S start, → how he first left a square, P Pac-Man, G ghost, X capture, o pill")
}

fn arrow(step: Move) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖', ' '][step as usize]
}

/// How many moves each node of the design chose.
fn write_reasons(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let mut counts = BTreeMap::new();
    for why in record.turns.iter().map(|turn| turn.why.as_str()).filter(|why| !why.is_empty()) {
        let node = record.agent_design.as_ref().and_then(|design| design.node_for(why));
        *counts.entry(node.map_or(why, |node| &node.id)).or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, moves)| Reverse(moves));
    let shown = counts.iter().take(MOST_REASONS);
    let shown: Vec<_> = shown.map(|(why, moves)| format!("{} {moves}", printable(why))).collect();
    let more = if counts.len() > MOST_REASONS { ", ..." } else { "" };
    if shown.is_empty() { Ok(()) } else { writeln!(out, "why      {}{more}", shown.join(", ")) }
}
