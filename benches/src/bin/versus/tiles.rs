//! The workloads on sliding tiles.

use std::hash::{Hash, Hasher};

use benches::tile_patterns::Databases;
use benches::tiles::{self, Board, Slide, Tiles};
use pathfinding::prelude::{astar, bfs_reach, idastar};
use search::{AStar, BreadthFirst, Duplicates, IdaStar, ParallelIdaStar, SearchResult};

use crate::contest::{Contest, Result};

/// Korf's puzzles that the Manhattan distance solves quickly.
const EASY: [u8; 7] = [2, 5, 6, 12, 42, 55, 79];

struct Puzzles {
    tiles: Tiles,
    boards: Vec<Board>,
}

type Solver = fn(&Puzzles) -> Result<Vec<f64>>;

impl Puzzles {
    fn solve_each(&self, mut solve: impl FnMut(Board) -> SearchResult<Tiles>) -> Result<Vec<f64>> {
        self.boards.iter().map(|&board| Ok(solve(board)?.into_solution()?.cost.into())).collect()
    }
}

/// A board and the move that made it, so that the peer too can leave out the move that undoes it.
#[derive(Clone, Copy)]
struct Moved(Board, Option<Slide>);

impl PartialEq for Moved {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Moved {}

impl Hash for Moved {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

#[inline]
fn onward<'a>(
    tiles: &'a Tiles,
    &Moved(board, last): &Moved,
) -> impl Iterator<Item = Moved> + use<'a> {
    tiles.slides(board, last).map(|(slide, next)| Moved(next, Some(slide)))
}

/// A contest on the first `count` of Korf's puzzles, with the easy ones first, or on seeded ones.
fn korf(count: usize, ours: Solver, peer: Solver) -> Result<Contest> {
    let tiles = Tiles::new(4);
    let Some(text) = benches::public_data("search/public/korf100.txt") else {
        let moves = |seed| if seed < EASY.len() { 70 } else { 200 };
        let boards = (0..count).map(|seed| tiles.scrambled(moves(seed), seed as u64)).collect();
        let input = format!("{count} seeded 15-puzzles");
        return Ok(Contest::new(&input, Puzzles { tiles, boards }, None, ours, peer));
    };
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect();
    let lines: Vec<Vec<u8>> = text.lines().filter_map(numbers).collect();
    let mut boards = Vec::new();
    let mut lengths = Vec::new();
    for id in EASY.into_iter().chain((1..=100).filter(|id| !EASY.contains(id))).take(count) {
        let line = lines.iter().find(|line| line.len() == 18 && line[0] == id);
        let line = line.ok_or(format!("korf100.txt has no line `{id}, 16 tiles, length`"))?;
        boards.push(tiles::board(line[1..17].iter().copied()));
        lengths.push(line[17].into());
    }
    let input = format!("{count} of Korf's puzzles");
    Ok(Contest::new(&input, Puzzles { tiles, boards }, Some(lengths), ours, peer))
}

/// `bfs_reach` keeps no parents, so it is the peer's quickest way through every state. It gains no
/// time from [`Moved`], and would lose memory.
pub(crate) fn bfs() -> Result<Contest> {
    /// Half of 9!.
    const BOARDS: f64 = 181_440.0;
    Ok(Contest::new(
        "the whole 8-puzzle",
        Tiles::new(3),
        Some(vec![BOARDS]),
        |tiles| Ok(vec![BreadthFirst::new().explore(tiles, [tiles.goal()])?.stats.stored as f64]),
        |tiles| {
            let slides = |&board: &Board| tiles.slides(board, None).map(|(_, next)| next);
            Ok(vec![bfs_reach(tiles.goal(), slides).count() as f64])
        },
    ))
}

pub(crate) fn astar_manhattan() -> Result<Contest> {
    fn ours(puzzles @ Puzzles { tiles, .. }: &Puzzles) -> Result<Vec<f64>> {
        let search = AStar::new(|&board: &_| tiles.manhattan(board));
        let mut search = search.duplicates(Duplicates::WhenExpanded);
        puzzles.solve_each(|board| search.solve(tiles, board))
    }
    fn peer(Puzzles { tiles, boards }: &Puzzles) -> Result<Vec<f64>> {
        let solve = |&start| {
            let found = astar(
                &Moved(start, None),
                |at| onward(tiles, at).map(|next| (next, 1)),
                |at| tiles.manhattan(at.0),
                |at| at.0 == tiles.goal(),
            );
            Ok(found.ok_or("unsolved")?.1.into())
        };
        boards.iter().map(solve).collect()
    }
    korf(EASY.len(), ours, peer)
}

fn ida_star_alone(puzzles @ Puzzles { tiles, .. }: &Puzzles) -> Result<Vec<f64>> {
    let mut search = IdaStar::new(|&board: &_| tiles.manhattan(board));
    puzzles.solve_each(|board| search.solve(tiles, board))
}

fn peer_ida_star(Puzzles { tiles, boards }: &Puzzles) -> Result<Vec<f64>> {
    let solve = |&start| {
        let found = idastar(
            &Moved(start, None),
            |at| onward(tiles, at).map(|next| (next, 1)),
            |at| tiles.manhattan(at.0),
            |at| at.0 == tiles.goal(),
        );
        Ok(found.ok_or("unsolved")?.1.into())
    };
    boards.iter().take(EASY.len()).map(solve).collect()
}

pub(crate) fn ida_star_manhattan() -> Result<Contest> {
    korf(EASY.len(), ida_star_alone, peer_ida_star)
}

/// We build pattern databases and solve all 100 on one thread. The peer solves only the easy seven.
pub(crate) fn korf100() -> Result<Contest> {
    fn ours(puzzles: &Puzzles) -> Result<Vec<f64>> {
        let databases = Databases::build()?;
        let mut search = IdaStar::new(databases.heuristic());
        puzzles.solve_each(|board| search.solve(&puzzles.tiles, board))
    }
    Ok(korf(100, ours, peer_ida_star)?.peer_solves_first(EASY.len()))
}

/// Two threads, with our own one thread as the peer.
pub(crate) fn ida_star_threads() -> Result<Contest> {
    fn on_two(puzzles @ Puzzles { tiles, .. }: &Puzzles) -> Result<Vec<f64>> {
        let mut search = ParallelIdaStar::new(|&board: &_| tiles.manhattan(board), 2);
        puzzles.solve_each(|board| search.solve(tiles, board))
    }
    let tiles = Tiles::new(4);
    let boards = (0..100).map(|seed| tiles.scrambled(60, seed)).collect();
    let input = "100 seeded 15-puzzles; the peer is our one thread";
    Ok(Contest::new(input, Puzzles { tiles, boards }, None, on_two, ida_star_alone))
}
