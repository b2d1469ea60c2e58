//! A puzzle's serialised form. Reading it back checks it like any other puzzle.

use serde::{Deserialize, Serialize};

use crate::{Axis, Car, Cell, InvalidPuzzle, Puzzle};

#[derive(Serialize, Deserialize)]
pub(crate) struct Plain {
    size: usize,
    target: usize,
    cars: Vec<PlainCar>,
    #[serde(default)]
    walls: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
struct PlainCar {
    label: String,
    axis: Axis,
    length: usize,
    x: usize,
    y: usize,
}

impl From<Puzzle> for Plain {
    fn from(puzzle: Puzzle) -> Self {
        let cars = puzzle.cars().iter().zip(puzzle.labels()).map(|(car, label)| {
            let Cell { x, y } = car.origin();
            PlainCar { label: label.clone(), axis: car.axis(), length: car.length(), x, y }
        });
        let (size, target, walls) = (puzzle.size(), puzzle.target(), puzzle.walls().to_vec());
        Self { size, target, cars: cars.collect(), walls }
    }
}

impl TryFrom<Plain> for Puzzle {
    type Error = InvalidPuzzle;

    fn try_from(plain: Plain) -> Result<Self, InvalidPuzzle> {
        let mut builder = Self::builder(plain.size).target(plain.target).walls(plain.walls);
        for PlainCar { label, axis, length, x, y } in plain.cars {
            builder = builder.labelled_car(label, Car::new(axis, length, x, y));
        }
        builder.build()
    }
}
