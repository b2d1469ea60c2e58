//! Seeded maps with every feature at once, and a naive model of them that shares no code with the crate.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{Cell, Edge, Grid, Moves, Path, Unit, UnitKind};

use crate::plain::{ALL_MOVES, assert_close};

const SIDES: [Cell; 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];

pub(crate) struct Model {
    pub(crate) map: Grid,
    pub(crate) kind: UnitKind,
    pub(crate) random: ChaCha8Rng,
    pub(crate) size: i32,
    /// What the unit finds in place of some tiles.
    own_costs: HashMap<u8, u8>,
    tiles: HashMap<Cell, u8>,
    closed: HashSet<(Cell, Cell)>,
    links: BTreeMap<(Cell, Cell), f64>,
    /// Whether edits may make edges, and links.
    features: [bool; 2],
}

impl Model {
    pub(crate) fn all(count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(Self::new)
    }

    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let [long, short] =
            [[3, 17, 18, 40, 70], [3, 4, 9, 16, 34]].map(|it| *it.choose(&mut random).unwrap());
        let (width, height) = if random.random() { (long, short) } else { (short, long) };
        let origin = *[(0, 0), (-7, -70), (Grid::MAX_ORIGIN, -Grid::MAX_ORIGIN)]
            .choose(&mut random)
            .unwrap();
        let moves = *ALL_MOVES.get(seed as usize % 5).unwrap_or(&Moves::Hex);
        let size = *[1, 1, 1, 2, 3].choose(&mut random).unwrap();
        let walls = [0.0, 0.05, 0.3].choose(&mut random).unwrap() / f64::from(size * size);
        let ground: &[u8] = [&[2][..], &[2, 2, 2, 3], &[1, 2, 255]].choose(&mut random).unwrap();
        let mut tiles = HashMap::new();
        let map = Grid::from_fn(width, height, |x, y| {
            let tile =
                if random.random_bool(walls) { 0 } else { *ground.choose(&mut random).unwrap() };
            *tiles.entry((origin.0 + x, origin.1 + y)).or_insert(tile)
        });
        let own_costs: HashMap<_, _> =
            [(3, 0), (0, 9), (2, 1)].into_iter().filter(|_| random.random_bool(0.2)).collect();
        let unit = own_costs
            .iter()
            .fold(Unit::new().size(size), |unit, (&ground, &own)| unit.cost(ground, own));
        let mut map = map.unwrap();
        let kind = map.add_unit(unit.clone()).unwrap();
        let map = map.with_moves(moves).with_origin(origin).unwrap();
        let features = [random.random(), random.random()];
        let (closed, links) = Default::default();
        let mut model = Self { map, kind, random, size, own_costs, tiles, closed, links, features };
        (0..seed % 7 * 3).for_each(|_| model.edit());
        // A unit may be added before or after the edits.
        if seed % 2 == 0 {
            model.kind = model.map.add_unit(unit).unwrap();
        }
        model
    }

    /// The map as the unit finds it.
    pub(crate) fn grid(&self) -> &Grid {
        self.map.for_unit(self.kind).unwrap()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (left, top) = self.map.origin();
        let width = self.map.width();
        (top..top + self.map.height()).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
    }

    pub(crate) fn any_cell(&mut self) -> Cell {
        let (left, top) = self.map.origin();
        (
            left + self.random.random_range(0..self.map.width()),
            top + self.random.random_range(0..self.map.height()),
        )
    }

    /// A place that may be a wall, from which the unit lies on the map.
    pub(crate) fn any_place(&mut self) -> Cell {
        let (x, y) = self.any_cell();
        let (left, top) = self.map.origin();
        (left.max(x - self.size + 1), top.max(y - self.size + 1))
    }

    pub(crate) fn open_cell(&mut self) -> Option<Cell> {
        let cells = Vec::from_iter((0..9).map(|_| self.any_cell()));
        cells.into_iter().find(|&it| self.cost(it).is_some())
    }

    /// Paints a line of tiles or of edges, or changes a link.
    pub(crate) fn edit(&mut self) {
        let [first, other] = [(); 2].map(|()| self.any_cell());
        let sides = &SIDES[..if self.map.moves() == Moves::Hex { 6 } else { 4 }];
        let [along, across] = [(); 2].map(|()| *sides.choose(&mut self.random).unwrap());
        let len = *[1, 1, 6, 40].choose(&mut self.random).unwrap();
        let line = (0..len).map(|it| (first.0 + it * along.0, first.1 + it * along.1));
        let line = Vec::from_iter(line.filter(|it| self.tiles.contains_key(it)));
        match self.random.random_range(0..4) {
            0 | 1 if self.features[0] => {
                let edge =
                    *[Edge::Open, Edge::Wall, Edge::OneWay].choose(&mut self.random).unwrap();
                for (a, b) in line.into_iter().map(|it| (it, (it.0 + across.0, it.1 + across.1))) {
                    assert_eq!(self.map.set_edge(a, b, edge).is_ok(), self.tiles.contains_key(&b));
                    self.closed.retain(|&it| it != (a, b) && it != (b, a));
                    let is_on_map = self.tiles.contains_key(&b);
                    self.closed.extend((is_on_map && edge == Edge::Wall).then_some((a, b)));
                    self.closed.extend((is_on_map && edge != Edge::Open).then_some((b, a)));
                }
            }
            2 if self.features[1] && len == 6 => {
                let (from, to) = self.links.pop_first().map_or((first, other), |it| it.0);
                self.map.unlink(from, to).unwrap();
            }
            2 if self.features[1] && first != other => {
                let cost = *[0.5, 2.0, 30.0].choose(&mut self.random).unwrap();
                self.map.link(first, other, cost).unwrap();
                self.links.insert((first, other), cost);
            }
            _ => {
                let tile = *[0, 0, 1, 2, 3].choose(&mut self.random).unwrap();
                for cell in line {
                    self.map.set(cell, tile).unwrap();
                    self.tiles.insert(cell, tile);
                }
            }
        }
    }

    pub(crate) fn body(&self, (x, y): Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        let size = self.size;
        (0..size * size).map(move |it| (x + it % size, y + it / size))
    }

    /// What a place costs the unit, if it fits there.
    pub(crate) fn cost(&self, place: Cell) -> Option<f64> {
        let body = self.body(place);
        let is_wall = |a, b| self.closed.contains(&(a, b)) && self.closed.contains(&(b, a));
        if self.size > 1 && body.clone().any(|a| body.clone().any(|b| is_wall(a, b))) {
            return None;
        }
        let own = |cell| {
            self.tiles
                .get(&cell)
                .map(|it| *self.own_costs.get(it).unwrap_or(it))
                .filter(|&it| it > 0)
        };
        body.map(own).collect::<Option<Vec<_>>>()?.into_iter().max().map(f64::from)
    }

    /// The cost of a step to a neighbour, if it is legal. It may start in a wall.
    pub(crate) fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        let is_free =
            |a, b| self.body(a).zip(self.body(b)).all(|step| !self.closed.contains(&step));
        let moves = self.map.moves();
        let change = (to.0 - from.0, to.1 - from.1);
        let corners = [(from.0, to.1), (to.0, from.1)].into_iter().filter(|&corner| {
            is_free(from, corner)
                && is_free(corner, to)
                && (moves == Moves::EightSqueezing || self.cost(corner).is_some())
        });
        let length = match moves {
            _ if SIDES[..if moves == Moves::Hex { 6 } else { 4 }].contains(&change) => {
                is_free(from, to).then_some(1.0)
            }
            Moves::Four | Moves::Hex => None,
            _ if (change.0.abs(), change.1.abs()) != (1, 1) => None,
            Moves::Eight => (corners.count() == 2).then_some(2f64.sqrt()),
            _ => (corners.count() > 0).then_some(2f64.sqrt()),
        }?;
        let end = self.cost(to)?;
        Some(length * (self.cost(from).unwrap_or(end) + end) / 2.0)
    }

    pub(crate) fn link(&self, from: Cell, to: Cell) -> Option<f64> {
        self.cost(from).and(self.cost(to)).and(self.links.get(&(from, to)).copied())
    }

    /// Each cell that one step or link leads to, with its cost, and its heading unless it is a link.
    pub(crate) fn onward(&self, cell: Cell) -> Vec<(Cell, f64, Option<Cell>)> {
        let headings = (0..9).map(|it| (it % 3 - 1, it / 3 - 1));
        let step = |(dx, dy): Cell| {
            let next = (cell.0 + dx, cell.1 + dy);
            Some((next, self.step(cell, next)?, Some((dx, dy))))
        };
        let exits = self.links.keys().filter(|it| it.0 == cell);
        let links = exits.filter_map(|&(_, exit)| Some((exit, self.link(cell, exit)?, None)));
        headings.filter_map(step).chain(links).collect()
    }

    pub(crate) fn dijkstra(&self, from: Cell) -> HashMap<Cell, f64> {
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        let mut distances = HashMap::new();
        while let Some(Reverse((bits, cell))) = queue.pop() {
            if distances.contains_key(&cell) {
                continue;
            }
            let distance = f64::from_bits(bits);
            distances.insert(cell, distance);
            queue.extend(
                self.onward(cell)
                    .into_iter()
                    .map(|it| Reverse(((distance + it.1).to_bits(), it.0))),
            );
        }
        distances
    }

    /// Checks that a path of steps starts here, is legal, and costs what it says.
    #[track_caller]
    pub(crate) fn check(&self, from: Cell, path: &Path) {
        let cells = path.cells();
        assert!(path.iter().eq(cells.iter().copied()));
        assert_eq!((cells[0], cells[cells.len() - 1]), (from, path.end()));
        let mut links = path.links().peekable();
        let cost = |pair: &[Cell]| match links.next_if_eq(&(pair[0], pair[1])) {
            Some((entrance, exit)) => self.link(entrance, exit),
            None => self.step(pair[0], pair[1]),
        };
        assert_close(cells.windows(2).map(cost).sum(), Some(path.cost()));
        assert_close(self.grid().cost_of(path), Some(path.cost()));
    }
}
