//! A simple, unoptimised implementation of the rules. The solver's fast move generators are tested
//! against it.

use crate::{Axis, Direction, Move, Puzzle};

impl Puzzle {
    /// Whether the target covers the outlet.
    pub fn is_solved(&self) -> bool {
        self.cars()[self.target()].covers(self.outlet())
    }

    /// Every legal move, ordered by car and then by destination.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (index, car) in self.cars().iter().enumerate() {
            let is_free = |&along: &usize| {
                let cell = car.lane_cell(along);
                self.car_at(cell).is_none() && !self.walls().contains(&cell)
            };
            let from = car.position();
            let range = self.fuel(index).map_or(usize::MAX, |cells| cells as usize);
            let behind = (0..from).rev().take(range).take_while(is_free).count();
            let ahead = car.end()..self.lane_length(car.axis());
            let ahead = ahead.take(range).take_while(is_free).count();
            let destinations = (from - behind..=from + ahead).filter(|&to| to != from);
            moves.extend(destinations.map(|to| Move::between(index, car.axis(), from, to)));
        }
        moves
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is not legal. The puzzle is then as it was.
    pub fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mut car = *self.cars().get(mv.car()).ok_or(IllegalMove::UnknownCar)?;
        let direction = mv.direction();
        if direction.axis() != car.axis() {
            return Err(IllegalMove::AcrossLane { axis: car.axis(), direction });
        }
        if mv.distance() == 0 {
            return Err(IllegalMove::NoDistance);
        }
        for _ in 0..mv.distance() {
            let (entered, position) = match direction.is_forward() {
                true if car.end() < self.lane_length(car.axis()) => (car.end(), car.position() + 1),
                false if car.position() > 0 => (car.position() - 1, car.position() - 1),
                _ => return Err(IllegalMove::OffBoard),
            };
            let cell = car.lane_cell(entered);
            if self.walls().contains(&cell) {
                return Err(IllegalMove::HitsWall);
            }
            if let Some(other) = self.car_at(cell) {
                return Err(IllegalMove::HitsCar { label: self.labels()[other].clone() });
            }
            car = car.at(position);
        }
        if let Some(left) = self.fuel(mv.car()) {
            let rest =
                left.checked_sub(mv.distance() as u32).ok_or(IllegalMove::NoFuel { left })?;
            self.set_fuel(mv.car(), Some(rest));
        }
        self.place(mv.car(), car.position());
        Ok(())
    }
}

/// Why a move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum IllegalMove {
    #[error("the puzzle has no such car")]
    UnknownCar,
    #[error("the car is {axis}, so it cannot go {direction}")]
    AcrossLane { axis: Axis, direction: Direction },
    #[error("a move must go at least one cell")]
    NoDistance,
    #[error("the car would leave the board")]
    OffBoard,
    #[error("a wall is in the way")]
    HitsWall,
    #[error("car {label} is in the way")]
    HitsCar { label: String },
    #[error("the car has too little fuel: {left} left")]
    NoFuel { left: u32 },
}
