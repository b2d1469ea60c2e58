//! A validated board.

use std::collections::BTreeMap;

use text_support::is_unprintable;

#[cfg(feature = "serde")]
use crate::serde_puzzle::Plain;
use crate::text::is_separator;
use crate::{Axis, Car, Cell, Direction};

/// A rectangular board with cars, walls and one target car. Nothing overlaps or sticks out.
///
/// It is solved when the target covers the outlet, the last cell of its lane before the exit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Plain", try_from = "Plain"))]
pub struct Puzzle {
    width: usize,
    height: usize,
    exit: Direction,
    cars: Vec<Car>,
    labels: Vec<String>,
    walls: Vec<Cell>,
    target: usize,
    /// The cells that each limited car may still go.
    fuel: BTreeMap<usize, u32>,
}

impl Puzzle {
    /// The most cells along a side of the board.
    pub const MAX_SIZE: usize = 32;
    /// The most cars on a board.
    pub const MAX_CARS: usize = 255;
    /// The most characters in a label.
    pub const MAX_LABEL: usize = 64;

    /// A square puzzle with no walls, whose cars are labelled A to Z, then AA, AB and so on.
    /// `target` is an index into `cars`.
    ///
    /// # Errors
    /// As [`PuzzleBuilder::build`].
    pub fn new(
        size: usize,
        cars: impl IntoIterator<Item = Car>,
        target: usize,
    ) -> Result<Self, InvalidPuzzle> {
        Self::rectangle(size, size).cars(cars).target(target).build()
    }

    /// Starts a puzzle of `width` columns and `height` rows, which may have walls and labels of its own.
    ///
    /// ```
    /// use rushhour_model::{Car, Cell, Direction, Puzzle};
    ///
    /// let target = Car::vertical(2, 1, 3);
    /// let puzzle = Puzzle::rectangle(4, 5).cars([target]).exit(Direction::Up).build()?;
    /// assert_eq!(puzzle.outlet(), Cell::new(1, 0));
    /// # Ok::<(), rushhour_model::InvalidPuzzle>(())
    /// ```
    pub fn rectangle(width: usize, height: usize) -> PuzzleBuilder {
        let puzzle = Self {
            width,
            height,
            exit: Direction::Right,
            cars: Vec::new(),
            labels: Vec::new(),
            walls: Vec::new(),
            target: 0,
            fuel: BTreeMap::new(),
        };
        PuzzleBuilder { puzzle, exit: None }
    }

    /// The number of cells along a side, or along the longer side if the board is not square.
    pub(crate) fn size(&self) -> usize {
        self.width.max(self.height)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The side that the exit is on, which is the way that the target must go.
    pub fn exit(&self) -> Direction {
        self.exit
    }

    /// The cars. A [`Move`](crate::Move) names one by its index here.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The cars' labels, in the order of [`cars`](Self::cars).
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The cells that no car may enter, row by row.
    pub fn walls(&self) -> &[Cell] {
        &self.walls
    }

    /// The index of the car that must reach the outlet.
    pub fn target(&self) -> usize {
        self.target
    }

    /// How many more cells the car at this index may go, if it has a limit.
    pub fn fuel(&self, car: usize) -> Option<u32> {
        self.fuel.get(&car).copied()
    }

    /// Whether any car has a limit on its [fuel](Self::fuel).
    pub fn has_fuel_limits(&self) -> bool {
        !self.fuel.is_empty()
    }

    pub(crate) fn set_fuel(&mut self, car: usize, cells: Option<u32>) {
        match cells {
            Some(cells) => self.fuel.insert(car, cells),
            None => self.fuel.remove(&car),
        };
    }

    /// The last cell of the target's lane before the exit.
    pub fn outlet(&self) -> Cell {
        let last = self.lane_length(self.exit.axis()) - 1;
        self.cars[self.target].lane_cell(if self.exit.is_forward() { last } else { 0 })
    }

    /// The index of the car that stands on `cell`.
    pub fn car_at(&self, cell: Cell) -> Option<usize> {
        self.cars.iter().position(|car| car.covers(cell))
    }

    /// The number of cells in a lane along `axis`.
    pub(crate) fn lane_length(&self, axis: Axis) -> usize {
        match axis {
            Axis::Horizontal => self.width,
            Axis::Vertical => self.height,
        }
    }

    /// The same puzzle with each old label changed to its new one. The result has none twice.
    #[cfg(feature = "grade")]
    pub(crate) fn relabelled(&self, changes: &[(String, String)]) -> Self {
        let new =
            |label| changes.iter().find(|(old, _)| old == label).map_or(label, |(_, new)| new);
        Self { labels: self.labels.iter().map(new).cloned().collect(), ..self.clone() }
    }

    /// Puts a car elsewhere in its lane. The caller has seen that there is room.
    pub(crate) fn place(&mut self, car: usize, position: usize) {
        self.cars[car] = self.cars[car].at(position);
    }
}

/// The label of the car at `index` where the input gives none: A to Z, then AA, AB and so on.
pub(crate) fn default_label(index: usize) -> String {
    let mut label = (index / 26).checked_sub(1).map(default_label).unwrap_or_default();
    label.push(char::from(b'A' + (index % 26) as u8));
    label
}

/// A [`Puzzle`] that is not yet checked. See [`Puzzle::rectangle`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder {
    puzzle: Puzzle,
    exit: Option<Direction>,
}

impl PuzzleBuilder {
    /// Adds cars, each labelled by its index: A to Z, then AA, AB and so on.
    pub fn cars(self, cars: impl IntoIterator<Item = Car>) -> Self {
        cars.into_iter().fold(self, |builder, car| {
            let label = default_label(builder.puzzle.cars.len());
            builder.labelled_car(label, car)
        })
    }

    /// Adds a car with a label of its own.
    pub fn labelled_car(mut self, label: impl Into<String>, car: Car) -> Self {
        self.puzzle.cars.push(car);
        self.puzzle.labels.push(label.into());
        self
    }

    /// Adds walls.
    pub fn walls(mut self, walls: impl IntoIterator<Item = Cell>) -> Self {
        self.puzzle.walls.extend(walls);
        self
    }

    /// Makes the car at this index the target, in place of the first.
    pub fn target(mut self, car: usize) -> Self {
        self.puzzle.target = car;
        self
    }

    /// Puts the exit on this side. Without this it is on the right, or below a vertical target.
    pub fn exit(self, side: Direction) -> Self {
        Self { exit: Some(side), ..self }
    }

    /// Checks the puzzle.
    ///
    /// # Errors
    /// If it is over a limit, has no target, has a bad or repeated label, if anything overlaps or
    /// sticks out, or if the target cannot slide toward the exit.
    pub fn build(self) -> Result<Puzzle, InvalidPuzzle> {
        let mut puzzle = self.puzzle;
        for side in [puzzle.width, puzzle.height] {
            if !(1..=Puzzle::MAX_SIZE).contains(&side) {
                return Err(InvalidPuzzle::Size(side));
            }
        }
        if puzzle.cars.len() > Puzzle::MAX_CARS {
            return Err(InvalidPuzzle::TooManyCars);
        }
        if puzzle.target >= puzzle.cars.len() {
            return Err(InvalidPuzzle::NoTarget);
        }
        puzzle.walls.sort_unstable_by_key(|wall| (wall.y, wall.x));
        puzzle.walls.dedup();
        check_labels(&puzzle.labels)?;
        check_places(&puzzle)?;
        let axis = puzzle.cars[puzzle.target].axis();
        puzzle.exit = self.exit.unwrap_or(Direction::along(axis, true));
        if puzzle.exit.axis() != axis {
            return Err(InvalidPuzzle::ExitAcrossLane { axis, exit: puzzle.exit });
        }
        Ok(puzzle)
    }
}

/// A label stays one field in a solution, and stays text in a terminal and a spreadsheet.
fn is_label(label: &str) -> bool {
    (1..=Puzzle::MAX_LABEL).contains(&label.chars().count())
        && !label.contains(|c| is_separator(c) || is_unprintable(c) || c == '#')
        && !label.starts_with(['=', '+', '-', '@'])
}

fn check_labels(labels: &[String]) -> Result<(), InvalidPuzzle> {
    for (car, label) in labels.iter().enumerate() {
        if !is_label(label) {
            return Err(InvalidPuzzle::BadLabel { car });
        }
        if labels[..car].contains(label) {
            return Err(InvalidPuzzle::DuplicateLabel { car, label: label.clone() });
        }
    }
    Ok(())
}

fn check_places(puzzle: &Puzzle) -> Result<(), InvalidPuzzle> {
    let Puzzle { width, height, .. } = *puzzle;
    let mut taken = [[false; Puzzle::MAX_SIZE]; Puzzle::MAX_SIZE];
    for &wall in &puzzle.walls {
        if wall.x >= width || wall.y >= height {
            return Err(InvalidPuzzle::WallOffBoard(wall));
        }
        taken[wall.y][wall.x] = true;
    }
    for (car, placed) in puzzle.cars.iter().enumerate() {
        let label = || puzzle.labels[car].clone();
        if placed.length() == 0 {
            return Err(InvalidPuzzle::ZeroLength { car, label: label() });
        }
        let last = placed.lane_cell(placed.end() - 1);
        if last.x >= width || last.y >= height {
            return Err(InvalidPuzzle::OffBoard { car, label: label(), width, height });
        }
        for cell in placed.cells() {
            if std::mem::replace(&mut taken[cell.y][cell.x], true) {
                let other = puzzle.car_at(cell).filter(|&other| other < car);
                return Err(match other.map(|other| puzzle.labels[other].clone()) {
                    Some(other) => InvalidPuzzle::Overlap { car, label: label(), other },
                    None => InvalidPuzzle::OnWall { car, label: label() },
                });
            }
        }
    }
    Ok(())
}

/// Why some cars and walls are not a [`Puzzle`]. `car` is an index, and `label` is that car's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum InvalidPuzzle {
    #[error("expected a board size from 1 to {max}, found {0}", max = Puzzle::MAX_SIZE)]
    Size(usize),
    #[error("there are more than {} cars, which is the limit", Puzzle::MAX_CARS)]
    TooManyCars,
    #[error("there is no target car")]
    NoTarget,
    #[error(
        "expected a label of 1 to {} characters, with no space, comma, semicolon, quote or #, \
         that does not start with =, +, - or @",
        Puzzle::MAX_LABEL
    )]
    BadLabel { car: usize },
    #[error("two cars have the label {label}")]
    DuplicateLabel { car: usize, label: String },
    #[error("car {label} has length 0; expected 1 or more")]
    ZeroLength { car: usize, label: String },
    #[error("car {label} does not fit on the board of {width} columns and {height} rows")]
    OffBoard { car: usize, label: String, width: usize, height: usize },
    #[error("car {label} overlaps car {other}")]
    Overlap { car: usize, label: String, other: String },
    #[error("car {label} stands on a wall")]
    OnWall { car: usize, label: String },
    #[error("the wall at {0} is off the board")]
    WallOffBoard(Cell),
    #[error("the target is {axis}, so it cannot reach an exit {}", exit.side())]
    ExitAcrossLane { axis: Axis, exit: Direction },
}

impl InvalidPuzzle {
    /// The index of the car at fault, if one is.
    pub(crate) fn car(&self) -> Option<usize> {
        match *self {
            Self::BadLabel { car }
            | Self::DuplicateLabel { car, .. }
            | Self::ZeroLength { car, .. }
            | Self::OffBoard { car, .. }
            | Self::Overlap { car, .. }
            | Self::OnWall { car, .. } => Some(car),
            Self::TooManyCars => Some(Puzzle::MAX_CARS),
            Self::Size(_)
            | Self::NoTarget
            | Self::WallOffBoard(_)
            | Self::ExitAcrossLane { .. } => None,
        }
    }
}
