//! One state unpacked into a grid, so that the advanced heuristic and the stubborn sets can look up
//! what stands in a piece's way.
//!
//! Invariant: the grid shows the key last [loaded](Layout::load). Loading is incremental, and
//! redraws only the pieces that moved.

use super::board::{Board, COLUMNS, Key, LANES, Piece};

/// No piece has this index, as there are at most 255.
const EMPTY: u8 = u8::MAX;

/// A piece and one of its two directions. Forward is right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading(u16);

impl Heading {
    pub(super) const COUNT: usize = 512;

    #[inline]
    pub(super) fn new(piece: usize, forward: bool) -> Self {
        Self(2 * piece as u16 + u16::from(forward))
    }

    #[inline]
    pub(super) fn piece(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub(super) fn is_forward(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub(super) fn reverse(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// A piece moving at least `distance` cells in one direction from where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advance {
    pub(super) heading: Heading,
    pub(super) distance: u8,
}

/// What must happen before a piece can enter a cell.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    /// A crossing piece must go back, or forward.
    Crossing([Advance; 2]),
    /// The next piece in the lane must go the same way.
    Ahead(Advance),
}

impl Obstacle {
    /// Any one of these clears the cell.
    #[inline]
    pub(super) fn clearances(&self) -> &[Advance] {
        match self {
            Self::Crossing(either) => either,
            Self::Ahead(only) => std::slice::from_ref(only),
        }
    }
}

pub(super) struct Layout<const W: usize> {
    key: Key<W>,
    positions: [u8; 256],
    /// The piece on each cell of each lane.
    cells: [[u8; COLUMNS]; LANES],
    /// The next piece in the lane, for each heading. Pieces never pass each other, so it never
    /// changes.
    ahead: [u8; Heading::COUNT],
    first_of_lane: [u8; LANES],
    /// The piece that each bit of a key belongs to.
    piece_of_bit: [[u8; 64]; W],
    /// A copy of the board's pieces, padded so that indexing needs no bounds check.
    pieces: [Piece; 256],
}

impl<const W: usize> Layout<W> {
    pub(super) fn new(board: &Board) -> Self {
        let mut layout = Self {
            key: board.start(),
            positions: [0; 256],
            cells: [[EMPTY; COLUMNS]; LANES],
            piece_of_bit: [[0; 64]; W],
            ahead: [EMPTY; Heading::COUNT],
            first_of_lane: [EMPTY; LANES],
            pieces: [board.pieces[0]; 256],
        };
        for (index, piece) in board.pieces.iter().enumerate() {
            let bits = usize::from(piece.shift)
                ..usize::from(piece.shift) + piece.mask.count_ones() as usize;
            layout.piece_of_bit[usize::from(piece.word)][bits].fill(index as u8);
            layout.pieces[index] = *piece;
            layout.positions[index] = piece.start;
            layout.paint(piece, piece.start, index as u8);
            let others = board.pieces.iter().enumerate();
            let ahead =
                others.filter(|(_, other)| other.lane == piece.lane && other.start > piece.start);
            if let Some((next, _)) = ahead.min_by_key(|(_, other)| other.start) {
                layout.ahead[Heading::new(index, true).index()] = next as u8;
                layout.ahead[Heading::new(next, false).index()] = index as u8;
            }
        }
        for (index, piece) in board.pieces.iter().enumerate() {
            if layout.ahead(Heading::new(index, false)).is_none() {
                layout.first_of_lane[usize::from(piece.lane)] = index as u8;
            }
        }
        layout
    }

    /// Lays out another state. Only the pieces that differ are touched, and two successors of one
    /// state differ in at most two.
    #[inline]
    pub(super) fn load(&mut self, key: &Key<W>) {
        let old = std::mem::replace(&mut self.key, *key);
        self.for_each_change(&old, |layout, index, piece| {
            layout.paint(piece, layout.positions[usize::from(index)], EMPTY);
        });
        self.for_each_change(&old, |layout, index, piece| {
            let position = piece.position(key) as u8;
            layout.positions[usize::from(index)] = position;
            layout.paint(piece, position, index);
        });
    }

    #[inline]
    fn for_each_change(&mut self, old: &Key<W>, mut apply: impl FnMut(&mut Self, u8, &Piece)) {
        for (word, old) in old.iter().enumerate() {
            let mut changed = old ^ self.key[word];
            while changed != 0 {
                let index = self.piece_of_bit[word][changed.trailing_zeros() as usize];
                let piece = self.pieces[usize::from(index)];
                changed &= !(u64::from(piece.mask) << piece.shift);
                apply(self, index, &piece);
            }
        }
    }

    #[inline]
    fn paint(&mut self, piece: &Piece, position: u8, with: u8) {
        for along in usize::from(position)..usize::from(position + piece.length) {
            self.cells[usize::from(piece.lane) % LANES][along % COLUMNS] = with;
            self.cells[piece.crossing(along) % LANES][piece.across()] = with;
        }
    }

    #[inline]
    pub(super) fn piece(&self, index: usize) -> &Piece {
        &self.pieces[index % 256]
    }

    #[inline]
    pub(super) fn position(&self, piece: usize) -> u8 {
        self.positions[piece % 256]
    }

    #[inline]
    pub(super) fn piece_at(&self, lane: usize, along: u8) -> Option<usize> {
        let piece = self.cells[lane % LANES][usize::from(along) % COLUMNS];
        (piece != EMPTY).then_some(piece.into())
    }

    #[inline]
    pub(super) fn ahead(&self, heading: Heading) -> Option<usize> {
        let piece = self.ahead[heading.index()];
        (piece != EMPTY).then_some(piece.into())
    }

    /// The distance from a piece to the end of its range.
    #[inline]
    pub(super) fn room(&self, heading: Heading) -> u8 {
        let piece = self.piece(heading.piece());
        let position = self.position(heading.piece());
        if heading.is_forward() { piece.last - position } else { position - piece.first }
    }

    /// The cell of its lane that a piece enters with its `step`th step.
    #[inline]
    pub(super) fn entered(&self, heading: Heading, step: u8) -> u8 {
        let piece = self.piece(heading.piece());
        let position = self.position(heading.piece());
        if heading.is_forward() { position + piece.length - 1 + step } else { position - step }
    }

    /// The advance that takes the target to the outlet.
    #[inline]
    pub(super) fn to_outlet(&self, board: &Board) -> Advance {
        let distance = self.position(board.target).abs_diff(board.goal as u8);
        Advance { heading: Heading::new(board.target, board.exits_forward), distance }
    }

    /// The advance that takes a whole piece beyond a cell of its lane. It must not be so already.
    #[inline]
    pub(super) fn past(&self, heading: Heading, cell: u8) -> Advance {
        let piece = self.piece(heading.piece());
        let position = self.position(heading.piece());
        let distance =
            if heading.is_forward() { cell + 1 - position } else { position + piece.length - cell };
        Advance { heading, distance }
    }

    /// The advance that brings the front of a piece onto a cell ahead of it.
    #[inline]
    pub(super) fn onto(&self, heading: Heading, cell: u8) -> Advance {
        Advance { heading, distance: self.entered(heading, 0).abs_diff(cell) }
    }

    /// The nearest piece of a lane on each side of an empty cell, heading toward that cell.
    #[inline]
    pub(super) fn facing(&self, lane: usize, cell: u8) -> impl Iterator<Item = Heading> {
        let mut behind = None;
        let mut beyond =
            Some(self.first_of_lane[lane % LANES]).filter(|&piece| piece != EMPTY).map(usize::from);
        while let Some(piece) = beyond.filter(|&piece| self.position(piece) < cell) {
            behind = Some(piece);
            beyond = self.ahead(Heading::new(piece, true));
        }
        behind
            .map(|piece| Heading::new(piece, true))
            .into_iter()
            .chain(beyond.map(|piece| Heading::new(piece, false)))
    }

    /// What stands in the way of a piece's `step`th step. Beyond the next piece in the lane, it is
    /// always that piece, which has to clear the cell before this one can.
    #[inline]
    pub(super) fn obstacle(&self, heading: Heading, step: u8) -> Option<Obstacle> {
        let piece = self.piece(heading.piece());
        let cell = self.entered(heading, step);
        if let Some(next) = self.ahead(heading) {
            let tail = self.entered(Heading::new(next, !heading.is_forward()), 0);
            if cell == tail || (cell > tail) == heading.is_forward() {
                return Some(Obstacle::Ahead(
                    self.past(Heading::new(next, heading.is_forward()), cell),
                ));
            }
        }
        let other = self.piece_at(piece.lane.into(), cell)?;
        let clear = |forward| self.past(Heading::new(other, forward), piece.across() as u8);
        Some(Obstacle::Crossing([clear(false), clear(true)]))
    }
}
