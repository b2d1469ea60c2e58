//! A puzzle's serialised form. Reading it back checks it like any other puzzle.

use serde::{Deserialize, Serialize};

use crate::{Axis, Car, Cell, Direction, InvalidPuzzle, Puzzle};

#[derive(Serialize, Deserialize)]
pub(crate) struct Plain {
    size: usize,
    target: usize,
    cars: Vec<PlainCar>,
    #[serde(default)]
    walls: Vec<Cell>,
    // A square board may go by its `size` alone.
    #[serde(default)]
    width: Option<usize>,
    #[serde(default)]
    height: Option<usize>,
    #[serde(default)]
    exit: Option<Direction>,
}

#[derive(Serialize, Deserialize)]
struct PlainCar {
    label: String,
    axis: Axis,
    length: usize,
    x: usize,
    y: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fuel: Option<u32>,
}

impl From<Puzzle> for Plain {
    fn from(puzzle: Puzzle) -> Self {
        let cars = puzzle.cars().iter().enumerate().map(|(index, car)| {
            let Cell { x, y } = car.origin();
            let label = puzzle.label(index).into();
            let fuel = puzzle.fuel(index);
            PlainCar { label, axis: car.axis(), length: car.length(), x, y, fuel }
        });
        let size = puzzle.size();
        let target = puzzle.target();
        let walls = puzzle.walls().to_vec();
        let width = Some(puzzle.width());
        let height = Some(puzzle.height());
        Self { size, target, cars: cars.collect(), walls, width, height, exit: Some(puzzle.exit()) }
    }
}

impl TryFrom<Plain> for Puzzle {
    type Error = InvalidPuzzle;

    fn try_from(plain: Plain) -> Result<Self, InvalidPuzzle> {
        let sides = plain.width.zip(plain.height).filter(|(width, height)| width != height);
        let (width, height) = sides.unwrap_or((plain.size, plain.size));
        let mut builder = Self::rectangle(width, height).target(plain.target).walls(plain.walls);
        if let Some(side) = plain.exit {
            builder = builder.exit(side);
        }
        for &PlainCar { ref label, axis, length, x, y, .. } in &plain.cars {
            builder = builder.labelled_car(label, Car::new(axis, length, x, y));
        }
        let mut puzzle = builder.build()?;
        plain.cars.iter().enumerate().for_each(|(index, car)| puzzle.set_fuel(index, car.fuel));
        Ok(puzzle)
    }
}
