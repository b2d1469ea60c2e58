//! Three plain programs of closures, as a newcomer would write them. Each is written once, in a macro
//! that is given the module to call, so a port differs from its original in the `use` line alone.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::contest::{Contest, Result};

type Square = (i32, i32);

macro_rules! programs {
    ($name:ident: $($library:ident)::+) => {
        mod $name {
            use $($library)::+::{astar, bfs, dijkstra};

            use super::Square;

            /// The fewest moves of a knight on an endless board.
            pub(super) fn knight(goal: Square) -> usize {
                let jumps = |&(x, y): &Square| {
                    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
                        .map(|(dx, dy)| (x + dx, y + dy))
                };
                bfs(&(0, 0), jumps, |&square| square == goal).expect("no path").len() - 1
            }

            /// The fewest flips that sort a stack of pancakes, by the gap heuristic.
            pub(super) fn pancakes(start: Vec<u8>) -> usize {
                let flips = |stack: &Vec<u8>| {
                    let flip = |top| {
                        let mut next = stack.clone();
                        next[..top].reverse();
                        (next, 1)
                    };
                    (2..=stack.len()).map(flip).collect::<Vec<_>>()
                };
                let gaps = |stack: &Vec<u8>| stack.windows(2).filter(|two| two[0].abs_diff(two[1]) > 1).count();
                astar(&start, flips, gaps, |stack| stack.is_sorted()).expect("no path").1
            }

            /// The cheapest way through a maze, where a step costs 1 and a quarter turn 1000.
            pub(super) fn maze(open: &[Vec<bool>], goal: Square) -> u32 {
                let moves = |&((x, y), (dx, dy)): &(Square, Square)| {
                    let mut next = vec![(((x, y), (dy, -dx)), 1000), (((x, y), (-dy, dx)), 1000)];
                    if open[(y + dy) as usize][(x + dx) as usize] {
                        next.push((((x + dx, y + dy), (dx, dy)), 1));
                    }
                    next
                };
                dijkstra(&((1, 1), (1, 0)), moves, |&(at, _)| at == goal).expect("no path").1
            }
        }
    };
}

programs!(ours: search::find);
programs!(peer: pathfinding::prelude);

fn each<T: Clone>(cases: &[T], solve: impl Fn(T) -> usize) -> Result<Vec<f64>> {
    Ok(cases.iter().map(|case| solve(case.clone()) as f64).collect())
}

pub(crate) fn knight() -> Result<Contest> {
    let goals = Vec::from_iter((1..=10).map(|far| (far * 40, far * -25)));
    let input = "10 squares, up to 400 away";
    Ok(Contest::new(input, goals, None, |it| each(it, ours::knight), |it| each(it, peer::knight)))
}

pub(crate) fn pancakes() -> Result<Contest> {
    let stack = |seed| {
        let mut stack = Vec::from_iter(0..20);
        stack.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        stack
    };
    let input = "40 seeded stacks of 20";
    let stacks = Vec::from_iter((0..40).map(stack));
    let ours = |stacks: &Vec<_>| each(stacks, ours::pancakes);
    Ok(Contest::new(input, stacks, None, ours, |it| each(it, peer::pancakes)))
}

pub(crate) fn dijkstra() -> Result<Contest> {
    const SIDE: i32 = 501;
    const GOAL: Square = (SIDE - 2, SIDE - 2);
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    // Rooms lie at odd coordinates, and four in five of the walls between them have a door.
    let mut is_open = |x: i32, y: i32| {
        let is_inside = x.min(y) > 0 && x.max(y) < SIDE - 1;
        is_inside && (x % 2 + y % 2 == 2 || (x % 2 + y % 2 == 1 && random.random_ratio(4, 5)))
    };
    let open = Vec::from_iter((0..SIDE).map(|y| Vec::from_iter((0..SIDE).map(|x| is_open(x, y)))));
    Ok(Contest::new(
        "a seeded maze of 501 by 501",
        open,
        None,
        |open| Ok(vec![ours::maze(open, GOAL).into()]),
        |open| Ok(vec![peer::maze(open, GOAL).into()]),
    ))
}
