//! A puzzle as it was read, before it is checked.

use crate::text::{Fault, printable};
use crate::{Car, Cell, Puzzle};

pub(super) struct Draft<'a> {
    pub(super) size: usize,
    pub(super) cars: Vec<DraftCar<'a>>,
    pub(super) walls: Vec<Cell>,
    /// The target by the format's own rule. Its fault matters only if the user names no other.
    pub(super) target: Result<usize, Fault<'a>>,
    /// The text to point at when no single car is at fault.
    pub(super) source: &'a str,
}

pub(super) struct DraftCar<'a> {
    pub(super) label: String,
    pub(super) car: Car,
    pub(super) source: &'a str,
}

impl<'a> Draft<'a> {
    pub(super) fn check(self, target: Option<&str>) -> Result<Puzzle, Fault<'a>> {
        let target = match target {
            Some(label) => self.cars.iter().position(|car| car.label == label).ok_or_else(|| {
                let label = printable(label.chars());
                Fault::new(self.source, format_args!("there is no car {label} to be the target"))
            }),
            None => self.target,
        };
        let sources: Vec<_> = self.cars.iter().map(|car| car.source).collect();
        let mut builder = Puzzle::builder(self.size).walls(self.walls);
        for DraftCar { label, car, .. } in self.cars {
            builder = builder.labelled_car(label, car);
        }
        // A misplaced car is reported before a missing target, which it may be the cause of.
        let puzzle = builder.target(*target.as_ref().unwrap_or(&0)).build();
        match (puzzle, target) {
            (Ok(puzzle), Ok(_)) => Ok(puzzle),
            (Err(error), _) if !sources.is_empty() => {
                Err(Fault::new(error.car().map_or(self.source, |car| sources[car]), error))
            }
            (Ok(_), Err(fault)) => Err(fault),
            (Err(_), _) => Err(Fault::new(self.source, "expected at least one car, found none")),
        }
    }
}
