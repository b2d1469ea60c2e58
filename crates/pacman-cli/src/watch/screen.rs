//! One moment of a game, as what to send to the terminal.

use std::io;

use cli_support::printable;
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color, Colored, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{Clear, ClearType};
use pacman_engine::{End, Map, Record, Replay, State};
use unicode_width::UnicodeWidthChar;

use super::playback::{KEYS, Playback};

/// The columns and rows of the text under the map.
const TEXT: (usize, usize) = (50, 6);
const WHY_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// A square is two characters.
    Large,
    /// A square is half a character, and is told only by its colour.
    Small,
}

impl Scale {
    /// The larger scale that fits, or else a message that says what is needed.
    pub(super) fn for_window(map: &Map, (columns, rows): (u16, u16)) -> Result<Self, String> {
        let least = if Colored::ansi_color_disabled_memoized() { Self::Large } else { Self::Small };
        let needs = |scale: Self| {
            let (width, height) = scale.size(map);
            (width.max(TEXT.0), height + TEXT.1)
        };
        let fits =
            |&scale: &Self| needs(scale).0 <= columns.into() && needs(scale).1 <= rows.into();
        [Self::Large, least].into_iter().find(fits).ok_or_else(|| {
            let (width, height) = needs(least);
            format!("the window is too small: it is {columns}x{rows}, and this map needs {width}x{height}")
        })
    }

    fn size(self, map: &Map) -> (usize, usize) {
        match self {
            Self::Large => (2 * map.width(), map.height()),
            Self::Small => (map.width(), map.height().div_ceil(2)),
        }
    }
}

/// A square's colour, and its two characters at the large scale.
fn look(map: &Map, state: &State, x: usize, y: usize) -> (Color, &'static str) {
    let (color, text) = match map.square_at(x, y) {
        None if y == map.height() => (16, "  "),
        None => (19, "██"),
        Some(it) if it == state.pacman() && state.end() == Some(End::Caught) => (196, "XX"),
        Some(it) if it == state.pacman() => (226, "()"),
        Some(it) if it == state.ghost() && state.power() > 0 => (51, "gg"),
        Some(it) if it == state.ghost() => (201, "GG"),
        Some(it) if state.has_pill() && map.pill() == Some(it) => (231, "<>"),
        Some(it) if state.visited().contains(it) => (16, "  "),
        Some(_) => (242, "· "),
    };
    (Color::AnsiValue(color), text)
}

pub(super) fn draw(
    replay: &Replay,
    playback: &Playback,
    window: (u16, u16),
) -> io::Result<Vec<u8>> {
    let record = replay.record();
    let map = &record.map;
    let width = usize::from(window.0);
    let mut out = Vec::new();
    let state = replay.states().nth(playback.turn).unwrap_or(replay.last());
    let (rows, lines) = match Scale::for_window(map, window) {
        Ok(scale) => {
            draw_map(&mut out, map, state, scale, width)?;
            (scale.size(map).1, status(record, state, playback, width))
        }
        Err(message) => (0, fold(&format!("{message}; q quits"), width, window.1.into())),
    };
    for (at, line) in lines.iter().enumerate() {
        queue!(out, MoveTo(0, (rows + at) as u16), Print(line), Clear(ClearType::UntilNewLine))?;
    }
    if rows + lines.len() < window.1.into() {
        queue!(out, MoveTo(0, (rows + lines.len()) as u16), Clear(ClearType::FromCursorDown))?;
    }
    Ok(out)
}

fn draw_map(
    out: &mut Vec<u8>,
    map: &Map,
    state: &State,
    scale: Scale,
    width: usize,
) -> io::Result<()> {
    let black = Color::AnsiValue(16);
    for row in 0..scale.size(map).1 {
        queue!(out, MoveTo(0, row as u16))?;
        let mut current = None;
        for x in 0..map.width() {
            let look = |y| look(map, state, x, y);
            let (colors, text) = match (scale, look(row)) {
                (Scale::Small, _) => (Colors::new(look(2 * row).0, look(2 * row + 1).0), "▀"),
                (Scale::Large, (color, text @ ("()" | "GG" | "gg" | "XX"))) => {
                    (Colors::new(black, color), text)
                }
                (Scale::Large, (color, text)) => (Colors::new(color, black), text),
            };
            if current.replace(colors) != Some(colors) {
                queue!(out, SetColors(colors))?;
            }
            queue!(out, Print(text))?;
        }
        queue!(out, ResetColor)?;
        // At the window's edge this would rub out the last square.
        if scale.size(map).0 < width {
            queue!(out, Clear(ClearType::UntilNewLine))?;
        }
    }
    Ok(())
}

fn status(record: &Record, state: &State, playback: &Playback, width: usize) -> Vec<String> {
    let pace = match state.end() {
        Some(End::Caught) => "caught".to_owned(),
        Some(_) => "game over".to_owned(),
        None if playback.paused => "paused".to_owned(),
        None => format!("{} turns/s", playback.speed()),
    };
    let power =
        if state.power() > 0 { format!("  power {}", state.power()) } else { String::new() };
    let turn = playback.turn;
    let turns = record.turns.len();
    let score = state.score();
    let why = turn.checked_sub(1).map_or(String::new(), |at| {
        format!("move {}  why {}", record.turns[at].pacman, record.turns[at].why)
    });
    let mut why = fold(&why, width, WHY_ROWS);
    why.resize(WHY_ROWS, String::new());
    let players = fold(&format!("{} against {}", record.agent, record.ghost), width, 1);
    let progress = fold(&format!("turn {turn}/{turns}  score {score}{power}  {pace}"), width, 1);
    [players, progress, why, fold(KEYS, width, 1)].concat()
}

/// Cuts text into at most so many rows. An ellipsis stands for the rest.
fn fold(text: &str, width: usize, most: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    let mut used = 0;
    for c in printable(text).chars() {
        let needs = c.width().unwrap_or(0);
        if used + needs >= width {
            if rows.len() + 1 >= most {
                row.push('…');
                break;
            }
            rows.push(std::mem::take(&mut row));
            used = 0;
        }
        row.push(c);
        used += needs;
    }
    rows.push(row);
    rows
}
