//! The questions with more than one path for an answer, on seeded maps with terrain. Both sides get
//! the same closures.

use pathfinding::prelude::{astar_bag, dijkstra_reach, yen};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{AStar, Zero};

use crate::contest::{Contest, Result};

type Square = (u16, u16);

/// A square map, and the cost of entering each of its squares.
struct Terrain {
    side: u16,
    costs: Vec<u32>,
}

impl Terrain {
    fn seeded(side: u16, mut cost: impl FnMut(&mut ChaCha8Rng) -> u32) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        Self { side, costs: (0..u32::from(side).pow(2)).map(|_| cost(random)).collect() }
    }

    #[inline]
    fn steps(&self, &(x, y): &Square) -> impl Iterator<Item = (Square, u32)> + use<'_> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let cost =
            |(x, y): Square| self.costs[usize::from(y) * usize::from(self.side) + usize::from(x)];
        around.into_iter().filter(|&(x, y)| x.max(y) < self.side).map(move |to| (to, cost(to)))
    }

    fn far_corner(&self) -> Square {
        (self.side - 1, self.side - 1)
    }

    /// Every step costs at least 1.
    fn estimate(&self, &(x, y): &Square) -> u32 {
        u32::from(2 * (self.side - 1) - x - y)
    }
}

/// The peer takes no heuristic, so neither side has one. It can miss a path after two that cost the
/// same, so the costs are spread widely enough to have no ties.
pub(crate) fn k_shortest() -> Result<Contest> {
    const PATHS: usize = 50;
    fn ours(map: &Terrain) -> Result<Vec<f64>> {
        let problem = search::from_pairs(|at| map.steps(at), |&at| at == map.far_corner());
        search::k_shortest(&problem, (0, 0), |_| 0)
            .take(PATHS)
            .map(|path| Ok(path?.cost.into()))
            .collect()
    }
    fn peer(map: &Terrain) -> Result<Vec<f64>> {
        let paths = yen(&(0, 0), |at| map.steps(at), |&at| at == map.far_corner(), PATHS);
        Ok(paths.into_iter().map(|(_, cost)| cost.into()).collect())
    }
    let map = Terrain::seeded(64, |random| random.random_range(1..1_000_000));
    Ok(Contest::new("50 paths across a seeded map of 64 by 64", map, None, ours, peer))
}

/// The answer is the number of paths and a sum over their middle squares, so each must be made.
pub(crate) fn all_shortest() -> Result<Contest> {
    fn digest(paths: impl Iterator<Item = Vec<Square>>) -> Vec<f64> {
        let middles = paths.map(|path| f64::from(std::hint::black_box(&path)[path.len() / 2].0));
        middles.fold([0.0; 2], |[count, sum], middle| [count + 1.0, sum + middle]).into()
    }
    fn ours(map: &Terrain) -> Result<Vec<f64>> {
        let problem = search::from_pairs(|at| map.steps(at), |&at| at == map.far_corner());
        let paths =
            search::all_shortest(&problem, (0, 0), |at| map.estimate(at))?.into_solution()?;
        Ok(digest(paths.iter().map(|path| path.states)))
    }
    fn peer(map: &Terrain) -> Result<Vec<f64>> {
        let is_goal = |&at: &Square| at == map.far_corner();
        let found = astar_bag(&(0, 0), |at| map.steps(at), |at| map.estimate(at), is_goal);
        Ok(digest(found.ok_or("unsolved")?.0))
    }
    let map = Terrain::seeded(15, |random| if random.random_ratio(1, 10) { 2 } else { 1 });
    Ok(Contest::new("every path across a seeded map of 15 by 15", map, None, ours, peer))
}

/// The answer for each centre is the sum of the costs within range.
pub(crate) fn within() -> Result<Contest> {
    fn ranges(map: &Terrain) -> impl Iterator<Item = (Square, u32)> {
        (0..4000).map(|n: u16| ((n * 13 % map.side, n * 7 % map.side), u32::from(10 + n % 50)))
    }
    fn ours(map: &Terrain) -> Result<Vec<f64>> {
        let problem = search::from_pairs(|at| map.steps(at), |_| false);
        let mut search = AStar::new(Zero);
        let range = |(centre, radius)| {
            search.explore_within(&problem, [centre], radius)?;
            Ok(search.reached(&problem).map(|(_, cost)| cost).sum::<u32>().into())
        };
        ranges(map).map(range).collect()
    }
    fn peer(map: &Terrain) -> Result<Vec<f64>> {
        let range = |(centre, radius)| {
            let costs = dijkstra_reach(&centre, |at| map.steps(at)).map(|item| item.total_cost);
            costs.take_while(|&cost| cost <= radius).sum::<u32>().into()
        };
        Ok(ranges(map).map(range).collect())
    }
    let map = Terrain::seeded(256, |random| random.random_range(1..=5));
    Ok(Contest::new("4000 ranges of 10 to 59 on a seeded map", map, None, ours, peer))
}
