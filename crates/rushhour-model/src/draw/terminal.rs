//! The board as text.

use std::fmt;

use super::{Drawing, Paint};
use crate::{Axis, Cell, Puzzle};

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.title.is_empty() {
            writeln!(f, "{}", self.title)?;
        }
        for frame in self.frames() {
            if frame.number > 0 {
                writeln!(f, "\n{frame}")?;
            }
            write_board(f, &frame.board, self.colour)?;
        }
        Ok(())
    }
}

/// The frame has a gap at the outlet, and the target's label stands beyond it.
fn write_board(f: &mut fmt::Formatter<'_>, board: &Puzzle, colour: bool) -> fmt::Result {
    let (size, outlet) = (board.size(), board.outlet());
    let width = board.labels().iter().map(|label| label.chars().count()).max().unwrap_or(1);
    let exit = (board.cars()[board.target()].axis(), &board.labels()[board.target()]);
    let edge = "-".repeat(width + 2);

    writeln!(f, "+{}+", edge.repeat(size))?;
    for y in 0..size {
        f.write_str("|")?;
        for x in 0..size {
            let cell = Cell::new(x, y);
            let car = board.car_at(cell);
            let empty = if board.walls().contains(&cell) { "#" } else { "." };
            let text = car.map_or(empty, |car| &board.labels()[car]);
            match car.filter(|_| colour) {
                Some(car) => {
                    let ink = if car == board.target() { 231 } else { 16 };
                    let paint = Paint::of(board, car).ansi;
                    write!(f, "\x1b[38;5;{ink};48;5;{paint}m {text:width$} \x1b[0m")?;
                }
                None => write!(f, " {text:width$} ")?,
            }
        }
        match exit {
            (Axis::Horizontal, label) if y == outlet.y => writeln!(f, "> {label}")?,
            _ => writeln!(f, "|")?,
        }
    }
    match exit {
        (Axis::Horizontal, _) => writeln!(f, "+{}+", edge.repeat(size)),
        (Axis::Vertical, label) => {
            let (left, right) = (edge.repeat(outlet.x), edge.repeat(size - 1 - outlet.x));
            writeln!(f, "+{left} {:width$} {right}+", "v")?;
            writeln!(f, "{:indent$}{label}", "", indent = left.len() + 2)
        }
    }
}
