//! Steps between cells that need not be neighbours.

use std::ops::{Range, RangeInclusive};

use search::StopReason;

use super::{Grid, Index, Travel};
use crate::length::{Cost, UNIT};
use crate::{Cell, Error, fallible};

/// Each link is listed by its entrance, and again by its exit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Links([Vec<Link>; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// The end that its list is in order of.
    pub(crate) near: Index,
    pub(crate) far: Index,
    pub(crate) cost: Cost,
}

impl Links {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.all().is_empty()
    }

    /// With each entrance as `near`.
    #[inline]
    pub(crate) fn all(&self) -> &[Link] {
        &self.0[Travel::Forward as usize]
    }

    /// Those that leave these cells, or that come to them.
    #[inline]
    pub(crate) fn at(&self, cells: Range<Index>, travel: Travel) -> &[Link] {
        let list = &self.0[travel as usize];
        let rest = &list[list.partition_point(|it| it.near < cells.start)..];
        &rest[..rest.iter().take_while(|it| it.near < cells.end).count()]
    }

    pub(super) fn try_clone(&self) -> Result<Self, StopReason> {
        Ok(Self([fallible::copy(&self.0[0])?, fallible::copy(&self.0[1])?]))
    }

    fn set(&mut self, from: Index, to: Index, cost: Option<Cost>) {
        for (list, (near, far)) in self.0.iter_mut().zip([(from, to), (to, from)]) {
            let place = list.binary_search_by_key(&(near, far), |it| (it.near, it.far));
            let old = place.map_or_else(|at| at..at, |at| at..at + 1);
            list.splice(old, cost.map(|cost| Link { near, far, cost }));
        }
    }
}

impl Grid {
    /// The most links that a map can have.
    pub const MAX_LINKS: usize = 100_000;
    /// What a link may cost.
    pub const LINK_COSTS: RangeInclusive<f64> = 0.1..=10_000.0;

    /// Adds a step from one cell to any other, such as stairs, a portal or a wrapped edge, or changes its
    /// cost. It leads one way, so link back too. It is closed while either end is a wall.
    ///
    /// ```
    /// let mut grid = search_grid::Grid::from_text("..#..")?;
    /// grid.link((1, 0), (3, 0), 1.0)?;
    /// assert_eq!(grid.path((0, 0), (4, 0))?.map(|path| path.cost()), Some(3.0));
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is off the map, if the cost is not among [`Grid::LINK_COSTS`], if the map has
    /// [`Grid::MAX_LINKS`], or if memory runs out.
    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
        let ends = [self.index_of(from)?, self.index_of(to)?];
        if !Self::LINK_COSTS.contains(&cost) {
            return Err(Error::LinkCost);
        }
        if self.links.all().len() == Self::MAX_LINKS {
            return Err(Error::TooManyLinks);
        }
        self.with_each_layer(|layer| {
            Ok(layer.links.0.iter_mut().try_for_each(|list| fallible::reserve(list, 1))?)
        })?;
        self.set_link(ends, Some((cost * UNIT as f64).round() as Cost))
    }

    /// Takes away the link from one cell to another, if there is one.
    ///
    /// # Errors
    ///
    /// If a cell is off the map.
    pub fn unlink(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.set_link([self.index_of(from)?, self.index_of(to)?], None)
    }

    fn set_link(&mut self, [from, to]: [Index; 2], cost: Option<Cost>) -> Result<(), Error> {
        self.with_each_layer(|layer| {
            layer.links.set(from, to, cost.filter(|_| from != to));
            layer.journal.record(from);
            layer.journal.record(to);
            layer.components.forget_joins();
            Ok(())
        })
    }

    /// The far end and the cost of each link from a cell, or to it, that can be taken now.
    #[inline]
    pub(crate) fn open_links(
        &self,
        index: Index,
        travel: Travel,
    ) -> impl Iterator<Item = (Index, Cost)> {
        let links =
            if self.links.is_empty() { &[] } else { self.links.at(index..index + 1, travel) };
        links.iter().filter(|it| self.is_usable(it)).map(|it| (it.far, it.cost))
    }

    pub(crate) fn is_usable(&self, link: &Link) -> bool {
        self.tile_cost(link.near) != 0 && self.tile_cost(link.far) != 0
    }

    pub(crate) fn link_cost(&self, from: Cell, to: Cell) -> Option<Cost> {
        let exit = self.layout.index(to);
        let mut links = self.open_links(self.layout.index(from), Travel::Forward);
        links.find(|&(end, _)| end == exit).map(|(_, cost)| cost)
    }
}
