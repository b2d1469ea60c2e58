//! Bit-parallel move generation for small boards: a few operations on one 128-bit word give the
//! moves of all pieces at once.
//!
//! A *slot* is one piece at one position. Each slot has one bit, in order of piece and then
//! position, and is blocked if another piece covers one of its cells. A piece can move to the
//! unblocked slots that join its own in an unbroken run.
//!
//! Invariant: it generates the same moves, in the same order, as
//! [`InOrder`](super::lanes::InOrder).

use std::num::NonZeroI8;

use search::Problem;

use super::board::{Board, Key, Piece};
use super::lanes::Slide;
use crate::Metric;

type Bits = u128;
const SLOTS: usize = Bits::BITS as usize;
/// The longest run that [`SlotProblem::reach`] follows.
const MAX_POSITIONS: u8 = 8;

#[derive(Clone, Copy, Default)]
struct Slot {
    bit: Bits,
    /// The slots of other pieces that share a cell with this one.
    clashes: Bits,
    /// The union of `clashes` over this and all earlier slots of its piece.
    clashes_before: Bits,
    /// The same over this and all later slots.
    clashes_after: Bits,
}

/// What it takes to read a piece's slot from a key.
#[derive(Clone, Copy, Default)]
struct Field {
    piece: u8,
    shift: u8,
    mask: u8,
    first_slot: u8,
}

impl Field {
    #[inline]
    fn slot(self, [key]: Key<1>) -> usize {
        usize::from(self.first_slot + ((key >> self.shift) as u8 & self.mask)) % SLOTS
    }
}

/// The bits of a key that one [`Group`] covers at most.
const GROUP_BITS: u32 = 6;

/// The fields of a few pieces that lie side by side in a key, and so can be looked up together.
struct Group {
    shift: u8,
    /// The bits of the fields, once they are shifted down.
    mask: u8,
    /// For each value of those bits, the slots that the pieces take and those that clash with them.
    table: [(Bits, Bits); 1 << GROUP_BITS],
}

impl Group {
    /// Adds the field that lies just above those of the group.
    fn add(&mut self, field: Field, slots: &[Slot; SLOTS]) {
        let bits = self.mask.count_ones();
        let size = usize::from(self.mask) + 1;
        // The entries for the value 0 are the old ones, so they are replaced last.
        for value in (0..=usize::from(field.mask)).rev() {
            let slot = &slots[(usize::from(field.first_slot) + value) % SLOTS];
            for lower in 0..size {
                let (taken, blocked) = self.table[lower];
                self.table[value * size + lower] = (taken | slot.bit, blocked | slot.clashes);
            }
        }
        self.mask |= field.mask << bits;
    }

    #[inline]
    fn taken_and_blocked(&self, [key]: Key<1>) -> (Bits, Bits) {
        self.table[usize::from((key >> self.shift) as u8 & self.mask) % self.table.len()]
    }
}

/// The problem on a small board. Its move pruning is valid only for breadth-first search.
pub(super) struct SlotProblem {
    metric: Metric,
    fields: Vec<Field>,
    groups: Vec<Group>,
    /// For each piece, its slots and those of all earlier pieces.
    owned: Vec<(Bits, Bits)>,
    slots: [Slot; SLOTS],
    field_of_slot: [Field; SLOTS],
    /// The slots that can be entered from the one before, and from the one after.
    from_before: Bits,
    from_after: Bits,
    target: Field,
    goal: usize,
}

impl SlotProblem {
    /// `None` if the board is too large for a word.
    pub(super) fn new(board: &Board) -> Option<Self> {
        let positions = |piece: &Piece| piece.last - piece.first + 1;
        let count: usize = board.pieces.iter().map(|piece| usize::from(positions(piece))).sum();
        let fits = board.pieces.iter().all(|piece| positions(piece) <= MAX_POSITIONS);
        if !fits || count >= SLOTS || board.words() > 1 {
            return None;
        }
        let mut problem = Self {
            metric: board.metric,
            fields: Vec::with_capacity(board.pieces.len()),
            groups: Vec::with_capacity(board.pieces.len()),
            owned: Vec::with_capacity(board.pieces.len()),
            slots: [Slot::default(); SLOTS],
            field_of_slot: [Field::default(); SLOTS],
            from_before: 0,
            from_after: 0,
            target: Field::default(),
            goal: 0,
        };
        let mut next = 0;
        for (index, piece) in board.pieces.iter().enumerate() {
            let field = Field {
                piece: index as u8,
                shift: piece.shift,
                mask: piece.mask,
                first_slot: next,
            };
            let earlier: Bits = (1 << next) - 1;
            next += positions(piece);
            let own = ((1 << next) - 1) ^ earlier;
            problem.fields.push(field);
            problem.owned.push((own, earlier));
            problem.field_of_slot[field.first_slot.into()..next.into()].fill(field);
            problem.from_before |= own & own << 1;
            problem.from_after |= own & own >> 1;
        }
        problem.target = problem.fields[board.target];
        problem.goal = (usize::from(problem.target.first_slot) + board.goal)
            .wrapping_sub(board.pieces[board.target].first.into());
        problem.find_clashes(board);
        problem.group_fields();
        Some(problem)
    }

    fn find_clashes(&mut self, board: &Board) {
        let cells = |piece: &Piece, position: u8| {
            let (along, across) =
                if piece.is_vertical() { (board.size, 1) } else { (1, board.size) };
            let lane_start = piece.across() * across;
            (position..position + piece.length).map(move |at| lane_start + usize::from(at) * along)
        };
        let mut covering: Vec<Bits> = vec![0; board.size * board.size];
        for (piece, field) in board.pieces.iter().zip(&self.fields) {
            for (position, slot) in (piece.first..=piece.last).zip(field.first_slot..) {
                cells(piece, position).for_each(|cell| covering[cell] |= 1 << slot);
            }
        }
        for ((piece, field), (own, _)) in board.pieces.iter().zip(&self.fields).zip(&self.owned) {
            let slots = &mut self.slots[field.first_slot.into()..]
                [..=usize::from(piece.last - piece.first)];
            let mut before = 0;
            let mut after = 0;
            for (offset, slot) in (0..).zip(slots.iter_mut()) {
                slot.bit = 1 << (field.first_slot + offset);
                slot.clashes = cells(piece, piece.first + offset)
                    .fold(0, |all, cell| all | covering[cell])
                    & !own;
                before |= slot.clashes;
                slot.clashes_before = before;
            }
            for slot in slots.iter_mut().rev() {
                after |= slot.clashes;
                slot.clashes_after = after;
            }
        }
    }

    fn group_fields(&mut self) {
        for &field in &self.fields {
            let has_room =
                |group: &Group| group.mask.count_ones() + field.mask.count_ones() <= GROUP_BITS;
            if !self.groups.last().is_some_and(has_room) {
                let table = [(0, 0); 1 << GROUP_BITS];
                self.groups.push(Group { shift: field.shift, mask: 0, table });
            }
            self.groups.last_mut().into_iter().for_each(|group| group.add(field, &self.slots));
        }
    }

    /// The slots that are taken, and those that clash with one.
    #[inline]
    fn taken_and_blocked(&self, key: Key<1>) -> (Bits, Bits) {
        let parts = self.groups.iter().map(|group| group.taken_and_blocked(key));
        parts.fold((0, 0), |(taken, blocked), part| (taken | part.0, blocked | part.1))
    }

    /// The slots that one move reaches.
    #[inline]
    fn reach(&self, taken: Bits, blocked: Bits) -> Bits {
        let up = self.from_before & !blocked;
        let mut down = self.from_after & !blocked;
        let first_up = up & taken << 1;
        let mut downward = down & taken >> 1;
        if self.metric == Metric::Steps {
            return first_up | downward;
        }
        // Upward, an addition's carry runs through each run of free slots. Downward, a parallel
        // prefix fill does the same with shifts of 1, 2 and 4.
        for stride in [1, 2, 4] {
            downward |= down & downward >> stride;
            down &= down >> stride;
        }
        downward | up & !(up + first_up)
    }

    #[inline]
    fn emit_all(&self, key: Key<1>, mut moves: Bits, mut emit: impl FnMut(Slide, Key<1>, u32)) {
        while moves != 0 {
            let slot = moves.trailing_zeros() as usize % SLOTS;
            moves &= moves - 1;
            let field = self.field_of_slot[slot];
            if let Some(by) = NonZeroI8::new(slot as i8 - field.slot(key) as i8) {
                let next = key[0].wrapping_add_signed(i64::from(by.get()) << field.shift);
                emit(Slide { piece: field.piece, by }, [next], 1);
            }
        }
    }
}

impl Problem for SlotProblem {
    type State = Key<1>;
    type Action = Slide;
    type Cost = u32;

    fn successors(&self, &key: &Key<1>, emit: impl FnMut(Slide, Key<1>, u32)) {
        let (taken, blocked) = self.taken_and_blocked(key);
        self.emit_all(key, self.reach(taken, blocked), emit);
    }

    #[inline]
    fn successors_after(&self, &key: &Key<1>, last: &Slide, emit: impl FnMut(Slide, Key<1>, u32)) {
        let (taken, blocked) = self.taken_and_blocked(key);
        let (own, earlier) = self.owned[usize::from(last.piece)];
        let now = self.fields[usize::from(last.piece)].slot(key);
        let before = now.wrapping_add_signed(-isize::from(last.by.get())) % SLOTS;
        let trail =
            self.slots[now.min(before)].clashes_after & self.slots[now.max(before)].clashes_before;
        let could_go_first = self.reach(taken, blocked | trail) & earlier;
        let pointless = if self.metric == Metric::Steps { self.slots[before].bit } else { own };
        self.emit_all(key, self.reach(taken, blocked) & !(could_go_first | pointless), emit);
    }

    #[inline]
    fn is_goal(&self, &key: &Key<1>) -> bool {
        self.target.slot(key) == self.goal
    }
}
