//! Every position of one set of cars, and its cluster.
//!
//! While the rows' cars stand still, each column's cars move by themselves, so the positions form a
//! *product* of small graphs. The same holds the other way round. Every position therefore has two
//! *seats*: one in a product of columns, and its *twin* in a product of rows.
//!
//! Invariant: the seats of a product are in order of their arrangements. Products of columns are added
//! in order of their rows, so a position's twin is the next free seat of its product of rows, and no
//! position is ever hashed or searched for.

use std::ops::Range;

use super::lanes::{
    ARRANGEMENTS, Arrangement, Cells, Content, Fit, MAX_SIZE, bits, lane_of, placing_in,
};
use super::shapes::Shapes;

/// The cars of each lane of one direction, and the walls as those lanes see them.
#[derive(Clone, Copy)]
pub(super) struct Lanes<'a> {
    /// A smaller board has empty lanes at the end.
    pub(super) contents: [&'a Content; MAX_SIZE],
    pub(super) walls: Cells,
}

impl Lanes<'_> {
    /// The cells that the cars cover, as the crossing lanes see them.
    pub(super) fn crossing(&self, arrangement: Arrangement) -> Cells {
        let cells = |(lane, content): (usize, &&Content)| {
            content.crossing[placing_in(arrangement, lane)] << lane
        };
        self.contents.iter().enumerate().map(cells).sum()
    }
}

/// A seat, as its word and its bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Address(u32);

impl Address {
    fn new(word: u32, bit: u32) -> Self {
        Self(word * u64::BITS + bit)
    }

    pub(super) fn word(self) -> u32 {
        self.0 / u64::BITS
    }

    pub(super) fn bit(self) -> u32 {
        self.0 % u64::BITS
    }
}

/// Up to 64 seats of one product. Its first lanes tell the bits of a word apart, and any that do not
/// fit there tell its words apart.
pub(super) struct Word {
    pub(super) first: u32,
    pub(super) len: u32,
    first_component: u32,
    /// Where the seats of its bits begin in [`Shapes`], and its own links there to other words.
    pub(super) shape: u32,
    pub(super) links: Range<u32>,
}

/// A product of columns.
pub(super) struct Product {
    pub(super) rows: Arrangement,
    pub(super) words: Range<u32>,
}

/// The lanes of a product that have a choice, and the placings of the others.
struct Factors<'a> {
    fits: [&'a Fit; MAX_SIZE],
    lanes: [usize; MAX_SIZE],
    len: usize,
    /// How many of them fit in a word.
    inner: usize,
    /// A byte for the graph of each.
    key: u64,
    fixed: Arrangement,
}

impl<'a> Factors<'a> {
    #[inline]
    fn new(lanes: &Lanes<'a>, covered: Cells) -> Self {
        let fits = [&Fit::NONE; MAX_SIZE];
        let mut factors = Self { fits, lanes: [0; MAX_SIZE], len: 0, inner: 0, key: 0, fixed: 0 };
        let mut size = 1;
        for (lane, content) in lanes.contents.iter().enumerate() {
            let fit = &content.fits[lane_of(covered | lanes.walls, lane)];
            factors.fits[factors.len] = fit;
            factors.lanes[factors.len] = lane;
            factors.key |= u64::from(fit.graph) << (8 * factors.len);
            factors.len += usize::from(fit.count > 1);
            size *= u32::from(fit.count);
            factors.inner += usize::from((fit.count > 1) & (size <= u64::BITS));
            factors.fixed |= u32::from(fit.placings[0]) << (3 * lane);
        }
        factors
    }

    /// It goes through the unused factors too, which add nothing, as that needs no branch.
    #[inline]
    fn arrangement(&self, choices: u32) -> Arrangement {
        let change = |at: usize| {
            u32::from(self.fits[at].changes[placing_in(choices, at)]) << (3 * self.lanes[at])
        };
        self.fixed + (0..MAX_SIZE).map(change).sum::<u32>()
    }
}

/// A position is numbered as its seat among the columns is. Those seats come first.
#[derive(Default)]
pub(super) struct Space {
    pub(super) shapes: Shapes,
    pub(super) words: Vec<Word>,
    pub(super) twins: Vec<Address>,
    pub(super) products: Vec<Product>,
    /// For each position, the arrangement of its columns, and its component or in the end its root.
    columns: Vec<Arrangement>,
    pub(super) clusters: Vec<u32>,
    /// A disjoint-set forest of the products' components, in which no parent is above its child.
    pub(super) roots: Vec<u32>,
    /// For each arrangement of the columns, the next free seat of its product of rows. It is the first
    /// seat of all, which is among the columns, if it has no product yet.
    free_seats: Vec<Address>,
    seats: u32,
}

impl Space {
    /// Lays out the positions, and joins them into clusters. `arrangements` are those of the rows that
    /// leave room for the columns' cars, in order, each with the cells that it covers.
    pub(super) fn fill(
        &mut self,
        [rows, columns]: &[Lanes<'_>; 2],
        arrangements: impl Iterator<Item = (Arrangement, Cells)>,
    ) {
        self.clear();
        arrangements
            .for_each(|(rows, covered)| self.add_columns(rows, &Factors::new(columns, covered)));
        self.twins.resize(2 * self.positions(), Address::default());
        for position in 0..self.positions() {
            let arrangement = self.columns[position];
            let mut twin = self.free_seats[arrangement as usize];
            if twin.0 == 0 {
                twin = Address::new(self.words.len() as u32, 0);
                self.add_product(&Factors::new(rows, columns.crossing(arrangement)));
            }
            let word = &self.words[twin.word() as usize];
            let step = if twin.bit() + 1 == word.len { u64::BITS - twin.bit() } else { 1 };
            self.free_seats[arrangement as usize] = Address(twin.0 + step);
            let own = std::mem::replace(&mut self.twins[position], twin);
            self.twins[(word.first + twin.bit()) as usize] = own;
            let seat = &self.shapes.seats[(word.shape + twin.bit()) as usize];
            join(&mut self.roots, self.clusters[position], word.first_component + seat.component);
        }
        for at in 0..self.roots.len() {
            self.roots[at] = self.roots[self.roots[at] as usize];
        }
        self.clusters.iter_mut().for_each(|component| *component = self.roots[*component as usize]);
    }

    fn clear(&mut self) {
        self.free_seats.resize(ARRANGEMENTS, Address::default());
        self.columns.drain(..).for_each(|it| self.free_seats[it as usize] = Address::default());
        self.words.clear();
        self.twins.clear();
        self.products.clear();
        self.clusters.clear();
        self.roots.clear();
        self.seats = 0;
    }

    /// Until its twin is known, each seat holds its own address.
    fn add_columns(&mut self, rows: Arrangement, factors: &Factors<'_>) {
        let first = self.words.len() as u32;
        let outer = self.add_product(factors);
        self.products.push(Product { rows, words: first..self.words.len() as u32 });
        for (index, outer) in (first..self.words.len() as u32).zip(&self.shapes.seats[outer..]) {
            let word = &self.words[index as usize];
            let seats = &self.shapes.seats[word.shape as usize..][..word.len as usize];
            let outer = outer.choices << (3 * factors.inner);
            self.columns.extend(seats.iter().map(|seat| factors.arrangement(outer | seat.choices)));
            self.clusters.extend(seats.iter().map(|seat| word.first_component + seat.component));
            self.twins.extend((0..word.len).map(|bit| Address::new(index, bit)));
        }
    }

    /// It gives the first seat of the shape of its words.
    #[inline(always)]
    fn add_product(&mut self, factors: &Factors<'_>) -> usize {
        let (inner, outer) = factors.fits[..factors.len].split_at(factors.inner);
        let split = 8 * factors.inner;
        let inner = self.shapes.get(factors.key & ((1 << split) - 1), inner);
        let outer = self.shapes.get(factors.key >> split, outer);
        let base = self.roots.len() as u32;
        (0..inner.components * outer.components).for_each(|at| self.roots.push(base + at));
        for at in outer.first as usize..(outer.first + outer.len) as usize {
            self.words.push(Word {
                first: self.seats,
                len: inner.len,
                first_component: base + self.shapes.seats[at].component * inner.components,
                shape: inner.first,
                links: self.shapes.links_of[at].clone(),
            });
            self.seats += inner.len;
        }
        outer.first as usize
    }

    pub(super) fn positions(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn cluster_count(&self) -> usize {
        self.roots.iter().zip(0..).filter(|&(&root, at)| root == at).count()
    }

    pub(super) fn cluster_size(&self, position: u32) -> usize {
        self.clusters.iter().filter(|&&it| it == self.clusters[position as usize]).count()
    }

    /// Those of the rows and of the columns.
    pub(super) fn arrangements(&self, position: u32) -> [Arrangement; 2] {
        let word = self.twins[self.seat(self.twins[position as usize])].word();
        let product = &self.products[self.products.partition_point(|it| it.words.end <= word)];
        [product.rows, self.columns[position as usize]]
    }

    pub(super) fn seat(&self, address: Address) -> usize {
        (self.words[address.word() as usize].first + address.bit()) as usize
    }

    /// The positions that are one slide away within a seat's product.
    pub(super) fn neighbours(&self, seat: Address) -> impl Iterator<Item = u32> {
        let word = &self.words[seat.word() as usize];
        let in_word = bits(self.shapes.seats[(word.shape + seat.bit()) as usize].neighbours);
        let linked = word.links.clone().map(move |link| {
            Address::new(
                seat.word().wrapping_add_signed(self.shapes.links[link as usize].into()),
                seat.bit(),
            )
        });
        let near = in_word.map(move |bit| Address::new(seat.word(), bit as u32)).chain(linked);
        near.map(|it| self.seat(it).min(self.seat(self.twins[self.seat(it)])) as u32)
    }
}

/// Rem's union with splicing (see Patwary, Blair and Manne, 2010).
#[inline]
fn join(forest: &mut [u32], mut one: u32, mut other: u32) {
    loop {
        let parents = [forest[one as usize], forest[other as usize]];
        if parents[0] == parents[1] {
            return;
        }
        let (higher, lower) = if parents[0] > parents[1] { (one, other) } else { (other, one) };
        forest[higher as usize] = parents[0].min(parents[1]);
        (one, other) = (parents[0].max(parents[1]), lower);
    }
}
