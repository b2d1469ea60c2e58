//! Routes through a maze, and a game of Nim.

use std::error::Error;

use search::game::{self, Game, Keyed, Player};
use search::{AStar, Dense, Indexed, Limits, Outcome, Problem, StopReason};

const MAZE: [&[u8; 5]; 3] = [b".#...", b".#.#.", b"...#."];
const GOAL: (usize, usize) = (4, 2);

struct Maze;

impl Problem for Maze {
    type State = (usize, usize);
    type Action = char;
    type Cost = u32;

    fn successors(&self, &(x, y): &Self::State, mut emit: impl FnMut(char, Self::State, u32)) {
        for (name, dx, dy) in [('N', 0, -1), ('E', 1, 0), ('S', 0, 1), ('W', -1, 0)] {
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if MAZE.get(y).and_then(|row| row.get(x)) == Some(&b'.') {
                emit(name, (x, y), 1);
            }
        }
    }

    fn is_goal(&self, &at: &Self::State) -> bool {
        at == GOAL
    }
}

impl Indexed for Maze {
    fn state_count(&self) -> usize {
        15
    }

    fn index(&self, &(x, y): &Self::State) -> usize {
        y * 5 + x
    }
}

fn manhattan(&(x, y): &(usize, usize)) -> u32 {
    (x.abs_diff(GOAL.0) + y.abs_diff(GOAL.1)) as u32
}

/// Take one to three stones. Whoever takes the last wins.
struct Nim;

impl Game for Nim {
    type State = (u8, Player);
    type Move = u8;
    type Score = i8;

    fn to_move(&self, &(_, player): &Self::State) -> Player {
        player
    }

    fn moves(&self, &(stones, _): &Self::State, emit: impl FnMut(u8)) {
        (1..=stones.min(3)).for_each(emit);
    }

    fn play(&self, &(stones, player): &Self::State, taken: &u8) -> Self::State {
        (stones - taken, player.opponent())
    }

    fn outcome(&self, &(stones, player): &Self::State) -> Option<i8> {
        (stones == 0).then_some(if player == Player::Max { -1 } else { 1 })
    }
}

impl Keyed for Nim {
    type Key = Self::State;

    fn key(&self, state: &Self::State) -> Self::Key {
        *state
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let route = search::bfs(&Maze, (0, 0))?.solution().ok_or("no route")?;
    assert_eq!(String::from_iter(route.actions), "SSEENNEESS");
    assert!(search::check_heuristic(&Maze, (0, 0), manhattan)?.inadmissible.is_empty());

    let mut search = AStar::new(manhattan).storage(Dense).limits(Limits::none().nodes(3));
    let mut report = search.solve(&Maze, (0, 0))?;
    while let Outcome::Stopped(stopped) = &report.outcome {
        assert_eq!(stopped.reason, StopReason::Nodes);
        report = search.resume(&Maze)?;
    }
    assert_eq!(report.solution().ok_or("no route")?.cost, 10);

    let proof = game::solve(&Nim, (22, Player::Max))?.solution().ok_or("no proof")?;
    assert_eq!((proof.value(), proof.best_move), (Some(1), Some(2)));
    Ok(())
}
