//! The graph of slides in a product of lanes. Few shapes occur, and each is worked out once.

use std::ops::Range;

use hashbrown::HashMap;

use super::lanes::{Fit, bits};

/// A product's positions are its *seats*, counted with the first lane's choice as the lowest digit.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// Where its entries begin in the tables of [`Shapes`].
    pub(super) first: u32,
    pub(super) len: u32,
    pub(super) components: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    /// A bit for each of the first 64 seats that is one slide away.
    pub(super) neighbours: u64,
    /// For each lane of the shape, which of its placings, in three bits.
    pub(super) choices: u32,
    /// The connected part of the product that it is in.
    pub(super) component: u32,
}

#[derive(Default)]
pub(super) struct Shapes {
    known: HashMap<u64, Shape>,
    pub(super) seats: Vec<Seat>,
    /// For each seat, its part of `links`.
    pub(super) links_of: Vec<Range<u32>>,
    /// How far off each seat is that is one slide away.
    pub(super) links: Vec<i16>,
}

impl Shapes {
    /// `key` must be different for lists of lanes with different graphs.
    #[inline]
    pub(super) fn get(&mut self, key: u64, lanes: &[&Fit]) -> Shape {
        self.known.get(&key).copied().unwrap_or_else(|| self.add(key, lanes))
    }

    #[cold]
    fn add(&mut self, key: u64, lanes: &[&Fit]) -> Shape {
        let shape = Shape {
            first: self.seats.len() as u32,
            len: lanes.iter().map(|it| u32::from(it.count)).product(),
            components: lanes.iter().map(|it| u32::from(it.components)).product(),
        };
        for at in 0..shape.len as usize {
            let start = self.links.len() as u32;
            self.links.extend(slides(lanes, at).map(|to| to as i16 - at as i16));
            self.links_of.push(start..self.links.len() as u32);
            self.seats.push(seat(lanes, at));
        }
        self.known.insert(key, shape);
        shape
    }
}

/// Each lane with its choice at an index, and what one more in that choice adds to the index.
fn digits<'a>(lanes: &'a [&Fit], index: usize) -> impl Iterator<Item = (&'a Fit, usize, usize)> {
    lanes.iter().scan(1, move |next_stride, &fit| {
        let stride = *next_stride;
        *next_stride *= usize::from(fit.count);
        Some((fit, index / stride % usize::from(fit.count), stride))
    })
}

fn slides(lanes: &[&Fit], from: usize) -> impl Iterator<Item = usize> {
    digits(lanes, from).flat_map(move |(fit, choice, stride)| {
        bits(fit.neighbours[choice].into())
            .map(move |other| from - choice * stride + other * stride)
    })
}

fn seat(lanes: &[&Fit], index: usize) -> Seat {
    let neighbours = slides(lanes, index).filter_map(|to| 1_u64.checked_shl(to as u32)).sum();
    let mut seat = Seat { neighbours, ..Seat::default() };
    for (lane, (fit, choice, _)) in digits(lanes, index).enumerate() {
        seat.choices |= (choice as u32) << (3 * lane);
        seat.component =
            seat.component * u32::from(fit.components) + u32::from(fit.component[choice]);
    }
    seat
}
