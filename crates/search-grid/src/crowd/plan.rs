//! Where every unit is at every tick.

use hashbrown::HashMap;

use crate::{Cell, Error, Grid, picture};

/// A path for each unit, with its cell at each tick from 0. After its path ends, a unit stays where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    paths: Vec<Vec<Cell>>,
}

/// What is wrong with a [`Plan`]. Units count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Flaw {
    #[error("the plan has {found} paths for {expected} units")]
    Count { expected: usize, found: usize },
    #[error("unit {unit} does not go from its start to its goal")]
    Ends { unit: usize },
    #[error("at tick {tick}, unit {unit} is in a wall or off the map")]
    Wall { tick: usize, unit: usize },
    #[error("at tick {tick}, unit {unit} has taken no legal step to one of its four neighbours")]
    Jump { tick: usize, unit: usize },
    #[error("at tick {tick}, units {} and {} share a cell", .units[0], .units[1])]
    Collision { tick: usize, units: [usize; 2] },
    #[error("at tick {tick}, units {} and {} have swapped cells", .units[0], .units[1])]
    Swap { tick: usize, units: [usize; 2] },
}

impl Plan {
    /// A plan from anywhere, to [check](Plan::check) or to draw. Waits at the end of a path are dropped.
    pub fn new(mut paths: Vec<Vec<Cell>>) -> Self {
        for path in &mut paths {
            let waits = path.windows(2).rev().take_while(|pair| pair[0] == pair[1]).count();
            path.truncate(path.len() - waits);
        }
        Self { paths }
    }

    /// The path of each unit.
    pub fn paths(&self) -> &[Vec<Cell>] {
        &self.paths
    }

    /// Where each unit is at a tick.
    pub fn places(&self, tick: usize) -> impl Iterator<Item = Cell> {
        self.paths.iter().filter_map(move |path| path.get(tick).or(path.last()).copied())
    }

    /// The tick from which each unit stays on its goal, summed.
    pub fn cost(&self) -> u64 {
        self.paths.iter().map(|path| path.len().saturating_sub(1) as u64).sum()
    }

    /// The tick at which the last unit arrives.
    pub fn makespan(&self) -> usize {
        self.paths.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(1)
    }

    /// Checks that it takes each unit from its start to its goal by legal steps, with no collision or swap.
    ///
    /// # Errors
    ///
    /// With its earliest flaw.
    pub fn check(&self, grid: &Grid, units: &[(Cell, Cell)]) -> Result<(), Flaw> {
        if self.paths.len() != units.len() {
            return Err(Flaw::Count { expected: units.len(), found: self.paths.len() });
        }
        let goes = |(path, (start, goal)): (&Vec<Cell>, &(Cell, Cell))| {
            path.first() == Some(start) && path.last() == Some(goal)
        };
        if let Some(unit) = self.paths.iter().zip(units).position(|it| !goes(it)) {
            return Err(Flaw::Ends { unit });
        }
        let mut before = Vec::from_iter(self.places(0));
        let mut occupants = HashMap::new();
        for tick in 0..=self.makespan() {
            let now = Vec::from_iter(self.places(tick));
            occupants.clear();
            for (unit, (&from, &to)) in before.iter().zip(&now).enumerate() {
                if !grid.is_open(to) {
                    return Err(Flaw::Wall { tick, unit });
                }
                let is_straight = from.0.abs_diff(to.0) + from.1.abs_diff(to.1) == 1;
                if from != to && !(is_straight && grid.neighbours(from).any(|it| it.0 == to)) {
                    return Err(Flaw::Jump { tick, unit });
                }
                if let Some(&other) = occupants.get(&from).filter(|&&it: &&usize| before[it] == to)
                {
                    return Err(Flaw::Swap { tick, units: [other, unit] });
                }
                if let Some(other) = occupants.insert(to, unit) {
                    return Err(Flaw::Collision { tick, units: [other, unit] });
                }
            }
            before = now;
        }
        Ok(())
    }

    /// An SVG document that plays the plan again and again, with a dot for each unit and a ring for its goal.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn to_svg(&self, grid: &Grid) -> Result<String, Error> {
        Ok(picture::plan(grid, self)?)
    }
}
