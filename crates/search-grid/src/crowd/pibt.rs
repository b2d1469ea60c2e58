//! One step for every unit, by priority inheritance with backtracking (Okumura and others, 2022).
//!
//! In order of priority, each unit takes its best free cell, and a unit that stands there must then move on
//! or refuse. Two units that meet in a corridor back out to a junction together (Okumura, 2023). Of equally
//! good cells, a unit takes the one that is least in its neighbours' way (Okumura and Nagai, 2025).

use super::NOBODY;
use super::dice::Dice;
use super::slope::Slope;
use crate::Grid;
use crate::grid::Index;

/// No longer a row of units is pushed, so that the stack cannot overflow.
const LONGEST_PUSH: u32 = 500;
/// Units could back out for one another for ever, so in the last few steps of each period nobody does.
const PERIOD: u32 = 64;
const STUBBORN_STEPS: u32 = 6;
/// In place of a cell.
const UNDECIDED: Index = Index::MAX;

#[derive(Clone, Debug)]
pub(super) struct Pibt {
    /// For each cell, who is on it, and who will be.
    cells: Vec<[u32; 2]>,
    pub(super) dice: Dice,
    steps: u32,
}

/// Where the units are, and where they want to go.
pub(super) struct Situation<'a> {
    pub(super) grid: &'a Grid,
    pub(super) places: &'a [Index],
    pub(super) slopes: &'a mut [Slope],
    /// The slope of each unit, or a greater number if it is idle.
    pub(super) slope_of: &'a [u32],
}

impl Pibt {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { cells: vec![[NOBODY; 2]; grid.layout.len()], dice: Dice::default(), steps: 0 }
    }

    pub(super) fn memory(grid: &Grid) -> usize {
        grid.layout.len() * size_of::<[u32; 2]>()
    }

    /// The next place of each unit. The first units of `order` go to the `forced` cells, and only that can
    /// make it fail.
    pub(super) fn step(
        &mut self,
        situation: Situation<'_>,
        order: &[u32],
        forced: &[Index],
    ) -> Option<Vec<Index>> {
        let places = situation.places;
        for (unit, &place) in (0..).zip(places) {
            self.cells[place as usize][0] = unit;
        }
        self.steps = (self.steps + 1) % PERIOD;
        let mut step = Step {
            backs_out: self.steps < PERIOD - STUBBORN_STEPS,
            situation,
            cells: &mut self.cells,
            dice: &mut self.dice,
            next: vec![UNDECIDED; places.len()],
        };
        let is_sound = order.iter().zip(forced).all(|(&unit, &cell)| step.claim(unit, cell))
            && order.iter().all(|&unit| step.is_decided(unit) || step.decide(unit, 0));
        let next = step.next;
        for &cell in places.iter().chain(&next).filter(|&&it| it != UNDECIDED) {
            self.cells[cell as usize] = [NOBODY; 2];
        }
        is_sound.then_some(next)
    }
}

struct Step<'a, 'b> {
    situation: Situation<'b>,
    cells: &'a mut [[u32; 2]],
    dice: &'a mut Dice,
    backs_out: bool,
    next: Vec<Index>,
}

impl Step<'_, '_> {
    /// If the unit can go nowhere it stays, even though that cell is claimed, and this is false.
    fn decide(&mut self, unit: u32, pushers: u32) -> bool {
        let here = self.place(unit);
        let (mut choices, count) = self.choices(unit);
        let choices = &mut choices[..count];
        let partner = self.partner_to_swap_with(unit, choices[0].1);
        if partner.is_some() {
            choices.reverse();
        }
        for (rank, &(_, cell)) in choices.iter().enumerate() {
            let pushed = self.occupant(cell).filter(|&it| it != unit && !self.is_decided(it));
            if (pushed.is_some() && pushers == LONGEST_PUSH) || !self.claim(unit, cell) {
                continue;
            }
            if pushed.is_none_or(|it| self.decide(it, pushers + 1)) {
                if let Some(partner) = partner.filter(|&it| rank == 0 && !self.is_decided(it)) {
                    self.claim(partner, here);
                }
                return true;
            }
        }
        self.next[unit as usize] = here;
        self.cells[here as usize][1] = unit;
        false
    }

    /// Gives a unit a cell, unless that is taken or the step would be a swap.
    fn claim(&mut self, unit: u32, cell: Index) -> bool {
        let is_swap = self
            .occupant(cell)
            .is_some_and(|it| it != unit && self.next[it as usize] == self.place(unit));
        let is_free = self.cells[cell as usize][1] == NOBODY && !is_swap;
        if is_free {
            self.cells[cell as usize][1] = unit;
            self.next[unit as usize] = cell;
        }
        is_free
    }

    /// The cells that a unit could take, each after its rank, best first, and how many there are.
    fn choices(&mut self, unit: u32) -> ([(u32, Index); 5], usize) {
        const STAYING: u32 = 1 << 16;
        let grid = self.situation.grid;
        let here = self.place(unit);
        let mut choices = [(STAYING, here); 5];
        let mut count = 1;
        let mut luck = self.dice.roll();
        for cell in grid.sides(here) {
            let is_nearer = grid.tile_cost(here) == 0 || self.descends(unit, here, cell);
            let mut hindered = 0;
            for side in grid.sides(here).filter(|&it| it != cell) {
                let follower = self.occupant(side);
                hindered += u32::from(follower.is_some_and(|it| self.descends(it, here, cell)));
            }
            let rank =
                if is_nearer { 0 } else { 2 * STAYING } + (hindered << 8) + u32::from(luck as u8);
            luck >>= 8;
            choices[count] = (rank, cell);
            count += 1;
        }
        choices[..count].sort_unstable();
        (choices, count)
    }

    /// The unit that this one must lead back to a junction, since they cannot pass where it is going.
    fn partner_to_swap_with(&mut self, unit: u32, best: Index) -> Option<u32> {
        let here = self.place(unit);
        if !self.backs_out || best == here || self.situation.grid.tile_cost(here) == 0 {
            return None;
        }
        let ahead = self.occupant(best).filter(|&it| !self.is_decided(it));
        let partner = ahead.filter(|&it| self.must_swap(unit, it, here, best)).or_else(|| {
            self.situation.grid.sides(here).filter(|&it| it != best).find_map(|side| {
                self.occupant(side).filter(|&behind| self.must_swap(behind, unit, here, best))
            })
        })?;
        self.has_junction(best, here).then_some(partner)
    }

    /// Whether `pusher` would drive `pushed` down a corridor, and leave it there wanting to come back.
    fn must_swap(&mut self, pusher: u32, pushed: u32, mut behind: Index, mut ahead: Index) -> bool {
        while self.descends(pusher, behind, ahead) {
            match self.ways_on(behind, ahead) {
                [Some(only), None] => (behind, ahead) = (ahead, only),
                [None, _] => break,
                _ => return false,
            }
        }
        let is_stuck = self.goal(pusher) == Some(behind) || self.descends(pusher, behind, ahead);
        is_stuck && (self.goal(pushed).is_none() || self.descends(pushed, ahead, behind))
    }

    /// Whether the corridor that is entered by this step comes to a place where two units can pass.
    fn has_junction(&self, first: Index, second: Index) -> bool {
        let (mut behind, mut ahead) = (first, second);
        while ahead != first {
            match self.ways_on(behind, ahead) {
                [Some(only), None] => (behind, ahead) = (ahead, only),
                [way, _] => return way.is_some(),
            }
        }
        false
    }

    /// Up to two cells that a step could go on to. A dead end that is somebody's home is none.
    fn ways_on(&self, behind: Index, ahead: Index) -> [Option<Index>; 2] {
        let grid = self.situation.grid;
        let is_home = |cell| {
            grid.sides(cell).count() == 1
                && self.occupant(cell).is_some_and(|it| self.goal(it) == Some(cell))
        };
        let mut ways = grid.sides(ahead).filter(|&it| it != behind && !is_home(it));
        [ways.next(), ways.next()]
    }

    #[inline]
    fn descends(&mut self, unit: u32, from: Index, to: Index) -> bool {
        let Situation { grid, slopes, slope_of, .. } = &mut self.situation;
        let Some(slope) = slopes.get_mut(slope_of[unit as usize] as usize) else { return false };
        slope.covers(grid, from) && slope.descends(from, to)
    }

    fn goal(&self, unit: u32) -> Option<Index> {
        self.situation.slopes.get(self.situation.slope_of[unit as usize] as usize).map(|it| it.goal)
    }

    fn place(&self, unit: u32) -> Index {
        self.situation.places[unit as usize]
    }

    fn occupant(&self, cell: Index) -> Option<u32> {
        Some(self.cells[cell as usize][0]).filter(|&it| it != NOBODY)
    }

    fn is_decided(&self, unit: u32) -> bool {
        self.next[unit as usize] != UNDECIDED
    }
}
