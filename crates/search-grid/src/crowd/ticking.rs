//! A crowd in a game, which moves a tick at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::NOBODY;
use super::pibt::{Pibt, Situation};
use super::slope::Slope;
use crate::grid::{Index, Layout};
use crate::{Cell, Error, Grid};

/// Names a unit of a [`Crowd`]. No later unit gets the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member(u64);

/// Units that all take a step on each tick, and never share a cell or swap cells.
///
/// A step goes to one of the four neighbours, and takes one tick on any ground. Between ticks, units may come
/// and go, goals may change, and the map may be edited.
///
/// ```
/// use search_grid::{Crowd, Grid};
///
/// let grid = Grid::from_text(".....\n##.##")?;
/// let mut crowd = Crowd::new(&grid)?;
/// let ada = crowd.add(&grid, (0, 0), (4, 0))?;
/// let bob = crowd.add(&grid, (4, 0), (0, 0))?;
/// while crowd.arrived().count() < 2 {
///     crowd.tick(&grid)?;
/// }
/// assert_eq!([crowd.place(ada), crowd.place(bob)], [Some((4, 0)), Some((0, 0))]);
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    layout: Layout,
    units: BTreeMap<Member, Walker>,
    added: u64,
    taken: HashSet<Index>,
    /// One for each goal, in order of those.
    slopes: Vec<Slope>,
    pibt: Pibt,
}

#[derive(Clone, Copy, Debug)]
struct Walker {
    place: Index,
    goal: Option<Index>,
    /// The ticks since it was last on its goal. Whoever has waited longest goes first.
    waited: u64,
}

impl Crowd {
    /// A crowd with no units yet.
    ///
    /// # Errors
    ///
    /// If the map is for wide units, or has hexagons, squeezing, thin walls, one-way steps or links.
    pub fn new(grid: &Grid) -> Result<Self, Error> {
        grid.check_for_crowds()?;
        Ok(Self {
            layout: grid.layout,
            units: BTreeMap::new(),
            added: 0,
            taken: HashSet::new(),
            slopes: Vec::new(),
            pibt: Pibt::new(grid),
        })
    }

    /// Adds a unit, with a goal or with `None`. See [`Crowd::set_goal`].
    ///
    /// # Errors
    ///
    /// If the place is a wall or is taken, or if either cell is off the map.
    pub fn add(
        &mut self,
        grid: &Grid,
        place: Cell,
        goal: impl Into<Option<Cell>>,
    ) -> Result<Member, Error> {
        self.check(grid)?;
        let walker =
            Walker { place: grid.locate(place)?, goal: self.index_of(goal.into())?, waited: 0 };
        if !self.taken.insert(walker.place) {
            return Err(Error::Taken(place));
        }
        self.added += 1;
        self.units.insert(Member(self.added), walker);
        Ok(Member(self.added))
    }

    /// Takes a unit out, and gives its place if it was there.
    pub fn remove(&mut self, unit: Member) -> Option<Cell> {
        let Walker { place, .. } = self.units.remove(&unit)?;
        self.taken.remove(&place);
        Some(self.layout.cell(place))
    }

    /// A unit on its goal makes way for others, and then goes back. With `None` it is idle: it makes way, and
    /// stays where that leaves it. It is idle too while its goal is a wall or cannot be reached.
    ///
    /// Units may share a goal. They push one another off it, so take each out, or send it on, as it arrives.
    ///
    /// # Errors
    ///
    /// If the goal is off the map, or the unit is not in the crowd.
    pub fn set_goal(&mut self, unit: Member, goal: impl Into<Option<Cell>>) -> Result<(), Error> {
        let goal = self.index_of(goal.into())?;
        self.units.get_mut(&unit).ok_or(Error::NoSuchMember)?.goal = goal;
        Ok(())
    }

    /// Where a unit is, if it is in the crowd.
    pub fn place(&self, unit: Member) -> Option<Cell> {
        self.units.get(&unit).map(|it| self.layout.cell(it.place))
    }

    /// Each unit and its place, oldest first.
    pub fn places(&self) -> impl Iterator<Item = (Member, Cell)> {
        self.units.iter().map(|(&unit, it)| (unit, self.layout.cell(it.place)))
    }

    /// The units that are on their goals.
    pub fn arrived(&self) -> impl Iterator<Item = Member> {
        self.units.iter().filter(|(_, it)| it.goal == Some(it.place)).map(|(&unit, _)| unit)
    }

    /// Lets every unit take a step or wait. One that has been walled up steps out as soon as it can.
    ///
    /// # Errors
    ///
    /// If this map is not one for crowds, or has another size or origin than the crowd's. No unit moves then.
    pub fn tick(&mut self, grid: &Grid) -> Result<(), Error> {
        self.check(grid)?;
        let mut goals = Vec::new();
        for Walker { place, goal, waited } in self.units.values_mut() {
            let [from, to] = [*place, goal.unwrap_or(*place)].map(|it| grid.layout.cell(it));
            let can_go = goal.is_some() && grid.is_open(from) && grid.leads_to(from, to)?;
            *waited = if (can_go && from != to) || !grid.is_open(from) { *waited + 1 } else { 0 };
            goals.push(goal.filter(|_| can_go));
        }
        let slope_of = self.slopes_for(grid, &goals);
        let places = Vec::from_iter(self.units.values().map(|it| it.place));
        self.follow_edits(grid, &places, &slope_of);
        let waits = Vec::from_iter(self.units.values().map(|it| it.waited));
        let mut order = Vec::from_iter(0..places.len() as u32);
        order.sort_by_key(|&it| Reverse(waits[it as usize]));

        let situation =
            Situation { grid, places: &places, slopes: &mut self.slopes, slope_of: &slope_of };
        let next = self.pibt.step(situation, &order, &[]).unwrap_or(places);
        self.units.values_mut().zip(&next).for_each(|(unit, &place)| unit.place = place);
        self.taken.clear();
        self.taken.extend(next);
        Ok(())
    }

    /// Keeps just the slopes of these goals, and gives the number of each one's.
    fn slopes_for(&mut self, grid: &Grid, goals: &[Option<Index>]) -> Vec<u32> {
        let mut wanted = Vec::from_iter(goals.iter().flatten().copied());
        wanted.sort_unstable();
        wanted.dedup();
        self.slopes.retain(|it| wanted.binary_search(&it.goal).is_ok());
        // The sort is stable, so a slope that is kept comes before a new one.
        self.slopes.extend(wanted.iter().map(|&goal| Slope::new(grid, goal)));
        self.slopes.sort_by_key(|it| it.goal);
        self.slopes.dedup_by_key(|it| it.goal);
        let number = |goal: &Option<Index>| wanted.binary_search(&(*goal)?).ok();
        goals.iter().map(|goal| number(goal).map_or(NOBODY, |it| it as u32)).collect()
    }

    /// One wall can outdate every slope, and to make them all again would stall a game. So a slope is made
    /// again when a unit comes to a dead end on it, and otherwise only the oldest is, one on each tick.
    fn follow_edits(&mut self, grid: &Grid, places: &[Index], slope_of: &[u32]) {
        let is_outdated = |slope: &&mut Slope| slope.version != grid.journal.version();
        self.slopes.iter_mut().filter(is_outdated).for_each(Slope::freeze);
        for (&place, &number) in places.iter().zip(slope_of) {
            let outdated = self.slopes.get_mut(number as usize).filter(is_outdated);
            if let Some(slope) = outdated.filter(|it| !it.leads_on(grid, place)) {
                *slope = Slope::new(grid, slope.goal);
            }
        }
        if let Some(oldest) = self.slopes.iter_mut().filter(is_outdated).min_by_key(|it| it.version)
        {
            *oldest = Slope::new(grid, oldest.goal);
        }
    }

    fn check(&self, grid: &Grid) -> Result<(), Error> {
        if grid.layout == self.layout { grid.check_for_crowds() } else { Err(Error::OtherMap) }
    }

    fn index_of(&self, goal: Option<Cell>) -> Result<Option<Index>, Error> {
        match goal {
            Some(cell) if !self.layout.contains(cell) => Err(Error::Outside(cell)),
            _ => Ok(goal.map(|cell| self.layout.index(cell))),
        }
    }
}
