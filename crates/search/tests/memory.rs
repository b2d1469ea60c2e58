//! The memory limit, as an allocator sees it. The allocator counts the whole process, so this is
//! a program of its own with one test.

use peak_alloc::PeakAlloc;
use search::{
    AStar, Bidirectional, BreadthFirst, Dense, DepthFirst, Duplicates, Error, HeuristicCheck,
    IdaStar, Indexed, Limits, Outcome, Problem, Report, Reversible, Stats, StopReason, Zero,
};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// For what is not a search's own buffer: its start, and the test harness.
const SLACK: usize = 2_000;

/// More numbers than fit in the limit, in a ring with short cuts. Steps cost up to `dearest`.
struct Ring {
    size: u64,
    dearest: u64,
}

impl Problem for Ring {
    type State = u64;
    type Action = ();
    type Cost = u64;

    fn successors(&self, &n: &u64, mut emit: impl FnMut((), u64, u64)) {
        for next in [n + 1, n * 2] {
            emit((), next % self.size, next % (self.dearest + 1));
        }
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

impl Indexed for Ring {
    fn state_count(&self) -> usize {
        self.size as usize
    }

    fn index(&self, &n: &u64) -> usize {
        n as usize
    }
}

/// Two endless trees that never meet.
struct Forest;

impl Problem for Forest {
    type State = i64;
    type Action = ();
    type Cost = u64;

    fn successors(&self, n: &i64, mut emit: impl FnMut((), i64, u64)) {
        [n * 2, n * 2 + 1].into_iter().for_each(|n| emit((), n, 1));
    }

    fn is_goal(&self, &n: &i64) -> bool {
        n == -1
    }
}

impl Reversible for Forest {
    fn goals(&self, mut emit: impl FnMut(i64)) {
        emit(-1);
    }

    fn predecessors(&self, n: &i64, emit: impl FnMut(i64)) {
        [n * 2, n * 2 - 1].into_iter().for_each(emit);
    }
}

fn stop<T, B>(result: Result<Report<T, B>, Error>) -> (Option<StopReason>, Stats) {
    let Report { outcome, stats, .. } = result.unwrap();
    (if let Outcome::Stopped(stopped) = outcome { Some(stopped.reason) } else { None }, stats)
}

#[test]
fn every_search_stays_within_its_limit_and_uses_a_fair_part_of_it() {
    for bytes in [100_000, 1_500_000, 16_000_000] {
        let limits = || Limits::none().memory(bytes);
        let rings = [0, 3, 100_000].map(|dearest| Ring { size: bytes as u64 / 10 + 1, dearest });
        let [free, cheap, dear] = &rings;
        let astar = || AStar::new(Zero).limits(limits());
        let wide = search::from_fn(|_: &u64| (0..bytes as u64).map(|n| ((), n, 1)), |_| false);
        let endless = search::from_fn(|&n: &u64| [((), n + 1, 0)], |_| false);
        let searches: [(&str, &dyn Fn() -> _); 10] = [
            ("bfs", &|| stop(BreadthFirst::new().limits(limits()).solve(cheap, 0))),
            ("dfs", &|| stop(DepthFirst::new().limits(limits()).solve(free, 0))),
            ("bidirectional", &|| stop(Bidirectional::new().limits(limits()).solve(&Forest, 1))),
            ("buckets", &|| stop(astar().solve(cheap, 0))),
            ("radix", &|| stop(astar().solve(dear, 0))),
            ("dense", &|| stop(astar().storage(Dense).solve(cheap, 0))),
            ("late", &|| stop(astar().duplicates(Duplicates::WhenExpanded).solve(cheap, 0))),
            ("wide", &|| stop(AStar::new(Zero).limits(limits()).solve(&wide, 0))),
            ("ida", &|| stop(IdaStar::new(Zero).limits(limits()).solve(&endless, 0))),
            ("check", &|| {
                let findings = HeuristicCheck::new(Zero).limits(limits()).run(cheap, [0]).unwrap();
                (findings.stopped, findings.stats)
            }),
        ];
        for (name, search) in searches {
            ALLOCATOR.reset_peak_usage();
            let before = ALLOCATOR.current_usage();
            let (reason, stats) = search();
            let peak = ALLOCATOR.peak_usage() - before;
            assert_eq!(reason, Some(StopReason::Memory), "{name} in {bytes}");
            assert!(stats.memory <= bytes && peak > bytes / 3, "{name}: {peak} of {bytes}");
            assert!(peak <= stats.memory + SLACK, "{name}: {peak}, but it counted {stats:?}");
        }
    }
}
