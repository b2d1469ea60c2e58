//! The main game: its paths, and its charts.

use super::{Report, account};
use crate::draw::document::{Document, WIDTH};
use crate::figures::{board, chart};
use crate::measures::{mean, share};
use crate::words::{count, percent};

/// A ghost this near can reach a square that Pac-Man can.
const CLOSE: u32 = 2;

pub(super) fn paths(report: &Report, document: &mut Document) {
    let replay = &report.replay;
    let game = report.main_game();
    let map = &report.record().map;
    let pill = match (game.pill, game.meal) {
        (Some(pill), Some(meal)) => {
            format!(" He took the pill on turn {pill}, and ate the ghost on turn {meal}.")
        }
        (Some(pill), None) => {
            format!(" He took the pill on turn {pill}, but did not eat the ghost.")
        }
        (None, _) if map.pill().is_some() => " He never took the pill.".to_owned(),
        (None, _) => String::new(),
    };
    let last_reason = match report.record().turns.last() {
        Some(turn) if game.caught && !turn.why.is_empty() => {
            format!(" The reason for his last move was “{}”.", turn.why)
        }
        _ => String::new(),
    };
    document.paragraph(&format!(
        "In the main game Pac-Man visited {} of the {} squares, and missed {}.{pill} \
         He was {} turn {}.{last_reason}",
        game.squares,
        map.square_count(),
        map.square_count() - game.squares,
        report.record().end.phrase(),
        game.turns,
    ));
    document.keep_with_next();
    document.figure(
        board::paths(replay, WIDTH),
        "The whole of each path. An arrow shows which way a step was first taken, and a dot is a \
         square that Pac-Man never visited.",
    );
    if game.turns > 0 {
        document.table(
            &account::table(replay, game.last_point()),
            "What happened where. A square is (column, row), from (0, 0) at the top left of the \
             outer wall, and north is up.",
        );
    }
    document.figure(
        board::heat(replay, WIDTH),
        "How many turns each player spent on each square. Pac-Man scores only for the first visit, \
         so his dark squares are moves that won nothing.",
    );
    if game.turns > 1 {
        document.figure(
            board::slices(replay, game.last_point(), WIDTH),
            "The game in slices of time, with the points scored in each. A ring marks where each \
             player began the slice, and its symbol where it ended.",
        );
    }
}

pub(super) fn charts(report: &Report, document: &mut Document) {
    let replay = &report.replay;
    let game = report.main_game();
    let bound = report.main_series().upper_bound;
    let half =
        replay.states().position(|state| state.score() >= game.score.div_ceil(2)).unwrap_or(0);
    let pace = match game.last_point() {
        0 => "He scored nothing after his first square.".to_owned(),
        last => format!(
            "He had half of that by turn {half}, and scored for the last time on turn {last}."
        ),
    };
    document.paragraph(&format!(
        "Pac-Man scored {}, which is {} of the upper bound of {bound}. {pace}",
        count(game.score as usize, "point"),
        percent(share(game.score as usize, bound as usize)),
    ));
    document.keep_with_next();
    document.figure(
        chart::score(replay, bound, WIDTH),
        "The score after each turn. Where the line is flat he finds no new square. The symbols \
         are those of the paths.",
    );

    let table = replay.game().distances();
    let distances = replay.states().map(|it| table.between(it.pacman(), it.ghost()).map(u32::from));
    let Some(distances) = distances.collect::<Option<Vec<_>>>() else {
        return document
            .paragraph("Walls part the ghost from Pac-Man, so there is no distance to chart.");
    };
    let close = distances[1..].iter().filter(|&&distance| distance <= CLOSE).count();
    document.paragraph(&format!(
        "The ghost was {:.1} moves away on average, and within {CLOSE} moves at the end of {} ({}).",
        mean(distances.iter().copied().map(f64::from)),
        count(close, "turn"),
        percent(share(close, game.turns)),
    ));
    document.keep_with_next();
    document.figure(
        chart::distance(replay, &distances, WIDTH),
        "The length of the shortest path between the two after each turn.",
    );
}
