//! A lower bound on the cost from a cell to the nearest goal.
//!
//! The usual one assumes the map's cheapest ground all the way, so one tile of road weakens it everywhere.
//! But a path crosses a cell only once. So it also costs at least as much as on dearer ground, less all that
//! the cheaper cells of the whole map could save. That bound is not consistent, which the frontier allows.

use crate::length::{Cost, Metric};
use crate::{Cell, Grid};

/// More cells than this are taken together, as the rectangle round them.
const MOST_APART: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    cheapest: Metric,
    /// That of the dearer ground, and what the cheaper cells could save.
    dearer: Option<(Metric, Cost)>,
    goals: Places,
    /// Where links begin, and the least that it costs to take one and go on to a goal.
    links: Option<(Places, Cost)>,
}

impl Estimate {
    /// A consistent estimate.
    pub(crate) fn new(grid: &Grid, goals: impl ExactSizeIterator<Item = Cell>) -> Self {
        let cheapest = Metric::new(grid.moves(), grid.census.cheapest());
        let goals = Places::new(goals);
        let all = grid.links.all().iter();
        let onward =
            all.clone().map(|it| it.cost + goals.distance(&cheapest, grid.layout.cell(it.far)));
        let links =
            onward.min().map(|least| (Places::new(all.map(|it| grid.layout.cell(it.near))), least));
        Self { cheapest, dearer: None, goals, links }
    }

    /// Adds the dearer ground that gives the best bound for this start.
    pub(crate) fn sharpen(&mut self, grid: &Grid, start: Cell) {
        let distance = self.goals.distance(&Metric::new(grid.moves(), 1), start);
        let usual = grid.census.usual_ground(distance);
        self.dearer = usual.map(|(cost, savings)| (Metric::new(grid.moves(), cost), savings));
    }

    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Cost {
        let walk = self.walk(|metric| self.goals.distance(metric, cell));
        let links = self.links.as_ref().filter(|&&(_, onward)| onward < walk);
        links.map_or(walk, |(entrances, onward)| {
            walk.min(entrances.distance(&self.cheapest, cell) + onward)
        })
    }

    /// The same, quicker, for one goal on a map with no links.
    #[inline(always)]
    pub(crate) fn between(&self, cell: Cell, goal: Cell) -> Cost {
        self.walk(|metric| metric.between(cell, goal))
    }

    #[inline(always)]
    fn walk(&self, cost: impl Fn(&Metric) -> Cost) -> Cost {
        let least = cost(&self.cheapest);
        self.dearer
            .as_ref()
            .map_or(least, |(metric, savings)| least.max(cost(metric).saturating_sub(*savings)))
    }
}

/// Rectangles, by their first and last cells, that hold some cells.
#[derive(Clone, Copy, Debug)]
struct Places {
    corners: [[Cell; 2]; MOST_APART],
    len: usize,
}

impl Places {
    fn new(cells: impl ExactSizeIterator<Item = Cell>) -> Self {
        let len = if cells.len() > MOST_APART { 1 } else { cells.len() };
        let mut corners = [[(i32::MAX, i32::MAX), (i32::MIN, i32::MIN)]; MOST_APART];
        for (place, (x, y)) in cells.enumerate() {
            let [first, last] = &mut corners[place.min(len - 1)];
            *first = (first.0.min(x), first.1.min(y));
            *last = (last.0.max(x), last.1.max(y));
        }
        Self { corners, len }
    }

    #[inline]
    fn distance(&self, metric: &Metric, (x, y): Cell) -> Cost {
        let nearest =
            |&[first, last]: &[Cell; 2]| (x.max(first.0).min(last.0), y.max(first.1).min(last.1));
        self.corners[..self.len]
            .iter()
            .map(|it| metric.between((x, y), nearest(it)))
            .min()
            .unwrap_or(0)
    }
}
