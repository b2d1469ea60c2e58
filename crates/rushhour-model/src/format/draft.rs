//! A puzzle as it was read, before it is checked.

use text_support::printable;

use super::target::Labelled;
use crate::text::Fault;
use crate::{Axis, Car, Cell, Direction, Puzzle};

pub(super) struct Draft<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cars: Vec<DraftCar<'a>>,
    pub(super) walls: Vec<Cell>,
    /// The target by the format's own rule. Its fault matters only if the user names no other.
    pub(super) target: Result<usize, Fault<'a>>,
    /// Why another car may be meant. This too matters only if the user names none.
    pub(super) doubt: Option<Fault<'a>>,
    /// Without one, the exit is on the right or at the bottom of the target's lane.
    pub(super) exit: Option<Exit<'a>>,
    /// The text to point at when no single car is at fault.
    pub(super) source: &'a str,
}

pub(super) struct DraftCar<'a> {
    pub(super) label: String,
    pub(super) car: Car,
    pub(super) fuel: Option<u32>,
    pub(super) source: &'a str,
}

impl<'a> DraftCar<'a> {
    pub(super) fn new(label: String, car: Car, source: &'a str) -> Self {
        Self { label, car, fuel: None, source }
    }
}

pub(super) struct Exit<'a> {
    pub(super) side: Direction,
    pub(super) lane: usize,
    pub(super) source: &'a str,
}

impl<'a> Draft<'a> {
    /// A draft with no walls, whose first car is the target.
    pub(super) fn new(
        source: &'a str,
        [width, height]: [usize; 2],
        cars: Vec<DraftCar<'a>>,
    ) -> Self {
        let walls = Vec::new();
        Self { width, height, cars, walls, target: Ok(0), doubt: None, exit: None, source }
    }

    pub(super) fn labelled(&self, label: &str) -> Option<usize> {
        self.cars.iter().position(|car| car.label == label)
    }

    pub(super) fn labelled_cars(&self) -> Vec<Labelled<'_>> {
        self.cars.iter().map(|car| (car.label.as_str(), car.car)).collect()
    }

    pub(super) fn check(mut self, target: Option<&str>) -> Result<Puzzle, Fault<'a>> {
        if let Some(label) = target {
            self.doubt = None;
            self.target = self.labelled(label).ok_or_else(|| {
                let label = printable(label);
                Fault::new(self.source, format_args!("there is no car {label} to be the target"))
            });
        }
        if self.cars.is_empty() {
            return Err(Fault::new(self.source, "expected at least one car, found none"));
        }
        let mut builder = Puzzle::rectangle(self.width, self.height).walls(self.walls);
        if let (Some(exit), &Ok(target)) = (&self.exit, &self.target) {
            builder = builder.exit(exit.side_for(&self.cars[target])?);
        }
        for DraftCar { label, car, .. } in &self.cars {
            builder = builder.labelled_car(label, *car);
        }
        // A misplaced car is reported before a missing target, which it may be the cause of.
        let built = builder.target(*self.target.as_ref().unwrap_or(&0)).build();
        let mut puzzle = built.map_err(|error| {
            Fault::new(error.car().map_or(self.source, |car| self.cars[car].source), error)
        })?;
        self.target?;
        self.cars.iter().enumerate().for_each(|(index, car)| puzzle.set_fuel(index, car.fuel));
        self.doubt.map_or(Ok(puzzle), Err)
    }
}

impl<'a> Exit<'a> {
    fn side_for(&self, target: &DraftCar<'_>) -> Result<Direction, Fault<'a>> {
        let DraftCar { label, car, .. } = target;
        if (self.side.axis(), self.lane) == (car.axis(), car.lane()) {
            return Ok(self.side);
        }
        let lane = |axis, lane| match axis {
            Axis::Horizontal => format!("row {lane}"),
            Axis::Vertical => format!("column {lane}"),
        };
        let own = lane(car.axis(), car.lane());
        let other = lane(self.side.axis(), self.lane);
        let message = format!(
            "the exit is outside the target's lane: car {label} slides along {own}, and the exit \
             is at the end of {other}, counting from 0"
        );
        Err(Fault::new(self.source, message))
    }
}
