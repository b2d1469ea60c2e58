//! The speed baseline for Rush Hour: a competent, ordinary breadth-first search.
//!
//! Boards go up to 9x9. It finds the count only, not the moves.

const BITS: usize = 3;
const MAX_SIZE: usize = 9;

/// Each car's position along its lane, `BITS` apiece, the target first.
type State = u128;
/// Occupied cells: a bit mask for each row (`[0]`) and each column (`[1]`).
type Lanes = [[u16; MAX_SIZE]; 2];

struct Car {
    axis: usize,
    lane: usize,
    length: usize,
}

fn occupy(lanes: &mut Lanes, axis: usize, lane: usize, along: usize) {
    lanes[axis][lane] |= 1 << along;
    lanes[1 - axis][along] |= 1 << lane;
}

/// States in the order found, and an open-addressing index over them.
struct Seen {
    states: Vec<State>,
    slots: Vec<u32>,
}

impl Seen {
    fn slot_of(&self, state: State) -> usize {
        let folded = state as u64 ^ ((state >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let shift = 64 - self.slots.len().trailing_zeros();
        let mut slot = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize;
        while self.slots[slot] != 0 && self.states[self.slots[slot] as usize - 1] != state {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    fn insert(&mut self, state: State) {
        let slot = self.slot_of(state);
        if self.slots[slot] != 0 {
            return;
        }
        self.states.push(state);
        self.slots[slot] = self.states.len() as u32;
        if self.states.len() * 2 > self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            for index in 0..self.states.len() {
                let slot = self.slot_of(self.states[index]);
                self.slots[slot] = index as u32 + 1;
            }
        }
    }
}

/// The fewest moves for a grid, or -1. `A` is the target, `x` a wall and `o` empty.
pub fn fewest_moves(grid: &[u8]) -> i32 {
    let size = grid.len().isqrt();
    let mut cars = Vec::new();
    let mut start = 0;
    let mut walls = Lanes::default();
    for cell in (0..grid.len()).filter(|&cell| grid[cell] == b'x') {
        occupy(&mut walls, 0, cell / size, cell % size);
    }
    for label in b'A'..=b'Z' {
        let Some(first) = grid.iter().position(|&c| c == label) else { continue };
        let (x, y) = (first % size, first / size);
        let (axis, lane, at) = if grid[first + 1] == label { (0, y, x) } else { (1, x, y) };
        start |= (at as State) << (BITS * cars.len());
        cars.push(Car { axis, lane, length: grid.iter().filter(|&&c| c == label).count() });
    }
    let position = |state: State, car: usize| (state >> (BITS * car)) as usize & ((1 << BITS) - 1);
    if position(start, 0) + cars[0].length == size {
        return 0;
    }

    let mut seen = Seen { states: Vec::new(), slots: vec![0; 1 << 14] };
    seen.insert(start);
    let mut next = 0;
    let mut depth = 0;
    while next < seen.states.len() {
        depth += 1;
        let layer = next..seen.states.len();
        next = layer.end;
        for index in layer {
            let state = seen.states[index];
            let mut lanes = walls;
            for (i, car) in cars.iter().enumerate() {
                let at = position(state, i);
                (at..at + car.length).for_each(|cell| occupy(&mut lanes, car.axis, car.lane, cell));
            }
            for (i, car) in cars.iter().enumerate() {
                let at = position(state, i);
                let unit = (1 as State) << (BITS * i);
                let free = |cell: &usize| lanes[car.axis][car.lane] >> cell & 1 == 0;
                let back = (0..at).rev().take_while(free).count();
                let ahead = (at + car.length..size).take_while(free).count();
                if i == 0 && at + car.length + ahead == size {
                    return depth;
                }
                (1..=back).for_each(|cells| seen.insert(state - unit * cells as State));
                (1..=ahead).for_each(|cells| seen.insert(state + unit * cells as State));
            }
        }
    }
    -1
}
