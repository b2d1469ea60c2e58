//! Breadth-first search from the goals of every cluster of a [`Space`] at once.
//!
//! A layer is a set of seats, as bits of words. One mask holds all of a position's vertical slides, and
//! its twin's all the horizontal ones, so the work grows with the positions and not with the slides.

use super::lanes::{Arrangement, bits};
use super::space::{Space, Word};

/// A solvable cluster, and the first of its positions that are farthest from a goal.
#[derive(Clone, Copy)]
pub(super) struct Hardest {
    pub(super) moves: u8,
    pub(super) position: u32,
}

#[derive(Default)]
pub(super) struct Distances {
    /// For each word, the seats that have no distance yet.
    unseen: Vec<u64>,
    layers: [Layer; 2],
    /// For each position, one more than its distance, or 0 if it has none.
    levels: Vec<u8>,
    /// For each cluster's root, the greatest level and its first position.
    farthest: Vec<(u8, u32)>,
}

/// The seats that a layer may have, by word, and a list of the words that have any.
#[derive(Default)]
struct Layer {
    seats: Vec<u64>,
    words: Vec<u32>,
}

/// A layer that is being filled.
struct Filling<'a> {
    seats: &'a mut [u64],
    words: &'a mut [u32],
    len: usize,
}

impl Layer {
    fn fill(&mut self) -> Filling<'_> {
        Filling { seats: &mut self.seats, words: &mut self.words, len: 0 }
    }
}

impl Filling<'_> {
    #[inline]
    fn add(&mut self, word: u32, seats: u64) {
        let known = &mut self.seats[word as usize];
        // A branch here could not be predicted.
        self.words[self.len] = word;
        self.len += usize::from((*known == 0) & (seats != 0));
        *known |= seats;
    }

    #[inline]
    fn add_links(&mut self, space: &Space, index: u32, word: &Word, seats: u64) {
        for link in word.links.clone() {
            self.add(index.wrapping_add_signed(space.shapes.links[link as usize].into()), seats);
        }
    }
}

impl Distances {
    /// Whether a position is a goal depends only on its rows.
    pub(super) fn measure(&mut self, space: &Space, is_goal: impl Fn(Arrangement) -> bool) {
        self.unseen.clear();
        self.unseen.extend(space.words.iter().map(|word| u64::MAX >> (u64::BITS - word.len)));
        self.levels.clear();
        self.levels.resize(space.positions(), 0);
        for layer in &mut self.layers {
            layer.seats.resize(layer.seats.len().max(space.words.len()), 0);
            layer.words.resize(layer.seats.len() + 1, 0);
        }
        let mut goals = self.layers[0].fill();
        for product in space.products.iter().filter(|it| is_goal(it.rows)) {
            product.words.clone().for_each(|word| goals.add(word, u64::MAX));
        }
        let mut len = goals.len;
        for level in 1..=u8::MAX {
            len = self.expand(space, len, level);
            if len == 0 {
                break;
            }
            self.layers.swap(0, 1);
        }
        self.farthest.clear();
        self.farthest.resize(space.roots.len(), (0, 0));
        for (position, (&level, &cluster)) in self.levels.iter().zip(&space.clusters).enumerate() {
            let farthest = &mut self.farthest[cluster as usize];
            if level > farthest.0 {
                *farthest = (level, position as u32);
            }
        }
    }

    /// Takes the first layer, which has `len` words, and gives how many the second has.
    fn expand(&mut self, space: &Space, len: usize, level: u8) -> usize {
        let [layer, next] = &mut self.layers;
        let mut next = next.fill();
        let (unseen, levels) = (&mut self.unseen[..], &mut self.levels[..]);
        let (words, twins, shapes) = (&space.words[..], &space.twins[..], &space.shapes.seats[..]);
        for &index in &layer.words[..len] {
            let word = &words[index as usize];
            let reached = std::mem::take(&mut layer.seats[index as usize]) & unseen[index as usize];
            unseen[index as usize] &= !reached;
            let mut near = 0;
            for bit in bits(reached) {
                let seat = word.first as usize + bit;
                let twin = twins[seat];
                let twin_word = &words[twin.word() as usize];
                let twin_near = shapes[(twin_word.shape + twin.bit()) as usize].neighbours;
                let twin_unseen = &mut unseen[twin.word() as usize];
                near |= shapes[word.shape as usize + bit].neighbours;
                *twin_unseen &= !(1 << twin.bit());
                next.add(twin.word(), twin_near & *twin_unseen);
                next.add_links(space, twin.word(), twin_word, 1 << twin.bit());
                levels[seat.min((twin_word.first + twin.bit()) as usize)] = level;
            }
            next.add(index, near & unseen[index as usize]);
            next.add_links(space, index, word, reached);
        }
        next.len
    }

    /// One for each solvable cluster.
    pub(super) fn hardest(&self) -> impl Iterator<Item = Hardest> {
        let hardest = |&(level, position): &(u8, u32)| {
            Some(Hardest { moves: level.checked_sub(1)?, position })
        };
        self.farthest.iter().filter_map(hardest)
    }

    /// The positions of a shortest solution, from its start.
    pub(super) fn solution(&self, space: &Space, start: u32) -> impl Iterator<Item = u32> {
        let level = |position: u32| self.levels[position as usize];
        std::iter::successors(Some(start), move |&position| {
            let in_rows = space.twins[position as usize];
            let seats = [space.twins[space.seat(in_rows)], in_rows];
            let mut near = seats.into_iter().flat_map(|it| space.neighbours(it));
            near.find(|&it| level(it) + 1 == level(position))
        })
    }
}
