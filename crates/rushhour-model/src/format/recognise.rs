//! Telling the formats apart, from as few lines as will do.

use super::{Format, csv, grid};
use crate::Puzzle;
use crate::text::{axis, fields, is_integer};

/// A format, with the two ways of writing a grid told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Course,
    Jams,
    Csv,
    GridLines,
    GridRows,
    Unknown,
}

/// What a line's content looks like, whatever the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Number,
    CourseCar,
    JamsCar,
    JamsEnd,
    CsvHeader,
    CsvCar,
    Other,
}

impl Kind {
    pub(super) fn of(line: &str) -> Self {
        let words: Vec<_> = fields(line).collect();
        let numbers = words.iter().filter(|word| is_integer(word)).count();
        let is_axis = |word| axis(word).is_ok();
        match words[..] {
            [] => Self::Blank,
            ["."] => Self::JamsEnd,
            [_] if numbers == 1 => Self::Number,
            [first, _, _, ..] if numbers == words.len() - 1 && is_axis(first) => Self::CourseCar,
            [_, _, third, ..] if numbers == words.len() - 1 && is_axis(third) => Self::JamsCar,
            [_, second, _, _, _] if numbers >= 3 && is_axis(second) => Self::CsvCar,
            _ if csv::is_header(line) => Self::CsvHeader,
            _ => Self::Other,
        }
    }
}

/// Whether a word is meant as a grid, or a row of one, although it may be a faulty one.
pub(super) fn looks_like_cells(word: &str) -> bool {
    let pairs = || word.chars().zip(word.chars().skip(1));
    pairs().any(|(a, b)| a == b && (a.is_uppercase() || a == '.')) || word.contains("ooo")
}

/// Is shown the first lines of the input one by one, until it is sure.
#[derive(Debug, Default)]
pub(super) struct Recogniser {
    /// The user has said that this is a grid, which leaves lines or rows.
    is_grid: bool,
    /// The width of the latest line that could be a row, and how many such came running.
    run: (usize, usize),
    /// The target's label in the latest line that could be a whole grid and could be a row.
    lone_target: Option<String>,
    rows: usize,
    seen_cells: bool,
    seen_number: bool,
}

impl Recogniser {
    /// The layout, if `format` settles it, and otherwise a recogniser to find it.
    pub(super) fn start(format: Option<Format>) -> Result<Layout, Self> {
        match format {
            Some(Format::Course) => Ok(Layout::Course),
            Some(Format::Jams) => Ok(Layout::Jams),
            Some(Format::Csv) => Ok(Layout::Csv),
            Some(Format::Grid) | None => Err(Self { is_grid: format.is_some(), ..Self::default() }),
        }
    }

    pub(super) fn see(&mut self, line: &str) -> Option<Layout> {
        let is_captioned_grid = || grid::parse_line(line).is_ok_and(|draft| draft.target.is_ok());
        match Kind::of(line) {
            Kind::Blank => None,
            _ if self.is_grid => self.see_grid(line),
            Kind::CourseCar => Some(Layout::Course),
            Kind::JamsCar => Some(Layout::Jams),
            Kind::CsvHeader | Kind::CsvCar if !is_captioned_grid() => Some(Layout::Csv),
            Kind::Number => {
                self.seen_number = true;
                // Digits are labels too, and no size has three.
                if line.len() > 2 { self.see_grid(line) } else { None }
            }
            Kind::CsvHeader | Kind::CsvCar | Kind::JamsEnd | Kind::Other => self.see_grid(line),
        }
    }

    /// A row of a 4x4, 9x9, 16x16 or 25x25 grid may also be a whole smaller grid. But two rows
    /// never hold the same car lying along them, so two lines with the same target are two grids.
    fn see_grid(&mut self, line: &str) -> Option<Layout> {
        let word = grid::longest_word(line);
        let length = word.chars().count();
        let has_cells =
            looks_like_cells(word) || looks_like_cells(&fields(line).collect::<String>());
        self.seen_cells |= has_cells;
        let width = grid::row_width(line);
        let is_square = length.isqrt().pow(2) == length && word.chars().all(grid::is_cell);
        if is_square && length > Puzzle::MAX_SIZE {
            return Some(Layout::GridLines);
        }
        if let Ok(draft) = grid::parse_line(line) {
            let target = draft.target.ok().map(|target| draft.cars[target].label.clone());
            if target.is_some() && (width.is_none() || target == self.lone_target) {
                return Some(Layout::GridLines);
            }
            self.seen_cells |= target.is_some();
            self.lone_target = target.or(self.lone_target.take());
        }
        let width = width?;
        self.rows += usize::from(has_cells);
        self.run = (width, if self.run.0 == width { self.run.1 + 1 } else { 1 });
        let is_whole = self.run.1 == width && (2..=Puzzle::MAX_SIZE).contains(&width);
        (is_whole && self.seen_cells).then_some(Layout::GridRows)
    }

    /// The layout whose message will best explain input that never became clear.
    pub(super) fn guess(&self) -> Layout {
        let (width, run) = self.run;
        if self.rows > 1 && (width <= Puzzle::MAX_SIZE || width == run) {
            Layout::GridRows
        } else if self.seen_cells || self.is_grid {
            Layout::GridLines
        } else if self.seen_number {
            Layout::Course
        } else {
            Layout::Unknown
        }
    }
}
