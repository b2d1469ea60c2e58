//! Many units that never share a cell or swap cells.
//!
//! [`pibt`] takes one step for all of them, guided by each goal's [`slope`]. A [`Crowd`] is that and no
//! more. A [`CrowdPlanner`] searches over such steps with [`lacam`], and improves the plan with [`lns`].

mod dice;
mod lacam;
mod lns;
mod pibt;
mod plan;
mod planner;
mod sipp;
mod slope;
mod ticking;
mod timetable;

pub use plan::{Flaw, Plan};
pub use planner::CrowdPlanner;
pub use ticking::{Crowd, Member};

use crate::grid::Index;
use crate::moves::directions;
use crate::{Error, Grid, Moves};

/// In place of a unit's number.
const NOBODY: u32 = u32::MAX;

impl Grid {
    fn check_for_crowds(&self) -> Result<(), Error> {
        let unsupported = match self.moves() {
            _ if self.unit_size > 1 => "units wider than a cell",
            Moves::Hex => "hexagons",
            Moves::EightSqueezing => "squeezing between walls",
            _ if !self.is_plain() => "thin walls, one-way steps or links",
            _ => return Ok(()),
        };
        Err(Error::NotForCrowds(unsupported))
    }

    /// The open cells that share a side with a cell.
    #[inline]
    fn sides(&self, index: Index) -> impl Iterator<Item = Index> + use<> {
        let layout = self.layout;
        directions(self.shape(index) as u8 & 0b1111).map(move |it| layout.advance(index, it, 1))
    }
}
