//! Crowds by the tick and by a whole plan.

use std::collections::{HashMap, HashSet, VecDeque};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{
    Cell, Crowd, CrowdPlanner, Edge, Error, Flaw, Grid, Limits, Moves, Outcome, Plan, StopReason,
    Unit,
};

use crate::plain::cells;

fn map(rows: &str) -> Grid {
    Grid::from_text(&rows.replace('/', "\n")).unwrap()
}

fn scattered(width: i32, height: i32, random: &mut ChaCha8Rng) -> Grid {
    Grid::from_fn(width, height, |_, _| random.random_bool(0.78)).unwrap().with_moves(Moves::Four)
}

/// Up to so many different starts and different goals, all in the map's largest part.
pub(crate) fn journeys(grid: &Grid, count: usize, random: &mut ChaCha8Rng) -> Vec<(Cell, Cell)> {
    let part = |from| Vec::from_iter(cells(grid).filter(|&it| grid.is_reachable(from, it)));
    let seeds = cells(grid).step_by(1 + (grid.width() * grid.height()) as usize / 30);
    let mut starts = seeds.map(part).max_by_key(Vec::len).unwrap();
    let mut goals = starts.clone();
    starts.shuffle(random);
    goals.shuffle(random);
    starts.into_iter().zip(goals).take(count).collect()
}

fn is_legal(before: &[Cell], after: &[Cell]) -> bool {
    let moves: HashMap<_, _> = before.iter().zip(after).filter(|(a, b)| a != b).collect();
    let is_step = |(a, b): (&&Cell, &&Cell)| {
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 && moves.get(b) != Some(a)
    };
    HashSet::<&Cell>::from_iter(after).len() == after.len() && moves.iter().all(is_step)
}

/// Breadth-first search over the places of all units.
fn has_plan(grid: &Grid, units: &[(Cell, Cell)]) -> bool {
    let (starts, goals): (Vec<_>, Vec<_>) = units.iter().copied().unzip();
    let mut seen = HashSet::from([starts.clone()]);
    let mut queue = VecDeque::from([starts]);
    while let Some(places) = queue.pop_front() {
        let mut joint = vec![Vec::new()];
        for &place in &places {
            let options = Vec::from_iter(grid.neighbours(place).map(|it| it.0).chain([place]));
            joint = joint
                .iter()
                .flat_map(|first| options.iter().map(move |&it| [first, &[it][..]].concat()))
                .collect();
        }
        queue.extend(joint.into_iter().filter(|next| {
            !seen.contains(next) && is_legal(&places, next) && seen.insert(next.clone())
        }));
    }
    seen.contains(&goals)
}

#[track_caller]
fn check(grid: &Grid, units: &[(Cell, Cell)], plan: &Plan) {
    assert_eq!(plan.check(grid, units), Ok(()));
    let places = |tick| Vec::from_iter(plan.places(tick));
    assert!((0..plan.makespan()).all(|tick| is_legal(&places(tick), &places(tick + 1))));
}

/// Ticks until each unit has arrived and left, and gives the ticks.
pub(crate) fn ticks_to_empty(grid: &Grid, units: &[(Cell, Cell)], most: usize) -> Option<usize> {
    let mut crowd = Crowd::new(grid).unwrap();
    for &(start, goal) in units {
        crowd.add(grid, start, goal).unwrap();
    }
    (0..most).find(|_| {
        crowd.tick(grid).unwrap();
        for unit in Vec::from_iter(crowd.arrived()) {
            crowd.remove(unit);
        }
        crowd.places().count() == 0
    })
}

#[test]
fn on_tiny_maps_there_is_a_plan_just_when_a_joint_search_finds_one() {
    let mut outcomes = [0, 0];
    for seed in 0..300 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let grid = scattered(4, 2 + seed as i32 % 2, random);
        let units = journeys(&grid, 2 + seed as usize % 5 / 2, random);
        let expected = has_plan(&grid, &units);
        match CrowdPlanner::new(&grid, &units).unwrap().solve(Limits::none()).outcome {
            Outcome::Solved(plan) if expected => check(&grid, &units, &plan),
            outcome => assert!(!expected && outcome == Outcome::Unsolvable, "seed {seed}"),
        }
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes[0] > 20 && outcomes[1] > 20, "{outcomes:?}");
}

#[test]
fn a_plan_is_resumed_and_improved_and_one_thread_is_deterministic() {
    for (seed, threads) in (0..6).zip([1, 3].into_iter().cycle()) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let grid = scattered(20, 20, random).with_origin((-9, 4)).unwrap();
        let shift = |(x, y): Cell| (x - 9, y + 4);
        let units = journeys(&grid.clone().with_origin((0, 0)).unwrap(), 50, random);
        let units =
            Vec::from_iter(units.into_iter().map(|(start, goal)| (shift(start), shift(goal))));
        let planner = || CrowdPlanner::new(&grid, &units).unwrap().threads(threads);
        let whole = planner().first_plan(Limits::none()).solution().unwrap();
        let improved = [(); 2].map(|()| {
            let mut planner = planner();
            let mut slices = std::iter::repeat_with(|| planner.first_plan(Limits::none().nodes(7)));
            assert_eq!(slices.find_map(|it| it.solution()).as_ref(), Some(&whole));
            let plans =
                [(); 3].map(|()| planner.solve(Limits::none().nodes(30_000)).solution().unwrap());
            plans.iter().for_each(|plan| check(&grid, &units, plan));
            let costs = plans.each_ref().map(Plan::cost);
            assert!(
                whole.cost() > costs[0]
                    && costs.is_sorted_by(|a, b| a >= b)
                    && costs[2] >= planner.lower_bound()
            );
            plans
        });
        assert!(threads > 1 || improved[0] == improved[1]);
    }
}

#[test]
fn a_planner_stops_at_a_limit_and_goes_on() {
    let grid = map("...../##.##");
    let mut planner = CrowdPlanner::new(&grid, &[((0, 0), (4, 0)), ((4, 0), (0, 0))]).unwrap();
    for (limits, reason) in [
        (Limits::none().memory(10), StopReason::Memory),
        (Limits::none().time(std::time::Duration::ZERO), StopReason::Time),
        (Limits::none().nodes(1), StopReason::Nodes),
    ] {
        assert!(
            matches!(planner.solve(limits).outcome, Outcome::Stopped(it) if it.reason == reason)
        );
    }
    let plan = planner.solve(Limits::none()).solution().unwrap();
    assert_eq!(plan.to_svg(&grid).unwrap().matches("<animateTransform").count(), 2);
    assert_eq!(
        CrowdPlanner::new(&grid, &[]).unwrap().solve(Limits::none()).solution(),
        Some(Plan::new(Vec::new()))
    );
}

#[test]
fn no_tick_collides_or_swaps_whatever_changes_between_ticks() {
    for seed in 0..60 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut grid = scattered(11, 8, random);
        let mut crowd = Crowd::new(&grid).unwrap();
        for _ in 0..150 {
            let [place, goal, site] =
                [(); 3].map(|()| (random.random_range(0..11), random.random_range(0..8)));
            let is_free = grid.is_open(place) && crowd.places().all(|it| it.1 != place);
            assert_eq!(
                crowd.add(&grid, place, random.random_bool(0.8).then_some(goal)).is_ok(),
                is_free
            );
            grid.set(site, random.random_bool(0.8)).unwrap();
            let some = crowd.places().nth(random.random_range(0..60));
            match some {
                Some((unit, at)) if random.random_bool(0.3) => {
                    assert_eq!(crowd.remove(unit), Some(at));
                }
                Some((unit, _)) => crowd.set_goal(unit, goal).unwrap(),
                None => {}
            }
            let before = Vec::from_iter(crowd.places().map(|it| it.1));
            crowd.tick(&grid).unwrap();
            let after = Vec::from_iter(crowd.places().map(|it| it.1));
            assert!(is_legal(&before, &after), "seed {seed}");
            assert!(before.iter().zip(after).all(|(&from, to)| from == to || grid.is_open(to)));
        }
    }
}

#[test]
fn ticking_units_all_arrive_on_cluttered_maps() {
    for seed in 0..40 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let grid = scattered(24, 24, random);
        assert!(
            ticks_to_empty(&grid, &journeys(&grid, 120, random), 1000).is_some(),
            "seed {seed}"
        );
    }
}

#[test]
fn ticking_units_arrive_after_edits_unless_they_are_cut_off() {
    for seed in 0..60 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut grid = scattered(24, 24, random);
        let mut crowd = Crowd::new(&grid).unwrap();
        let add = |(start, goal)| (crowd.add(&grid, start, goal).unwrap(), goal);
        let goals: HashMap<_, _> = journeys(&grid, 12, random).into_iter().map(add).collect();
        for tick in 0..400 {
            for _ in (0..5).filter(|_| tick < 12) {
                grid.set(
                    (random.random_range(0..24), random.random_range(0..24)),
                    random.random_bool(0.6),
                )
                .unwrap();
            }
            crowd.tick(&grid).unwrap();
            Vec::from_iter(crowd.arrived()).into_iter().for_each(|unit| _ = crowd.remove(unit));
        }
        assert!(
            crowd.places().all(|(unit, place)| !grid.is_reachable(place, goals[&unit])),
            "seed {seed}"
        );
    }
}

#[test]
fn an_idle_unit_makes_way_and_a_unit_waits_for_a_door() {
    let mut grid = map(".....#./##.####");
    let mut crowd = Crowd::new(&grid).unwrap();
    let walker = crowd.add(&grid, (0, 0), (6, 0)).unwrap();
    let idler = crowd.add(&grid, (3, 0), None).unwrap();
    crowd.tick(&grid).unwrap();
    assert_eq!([crowd.place(walker), crowd.place(idler)], [Some((0, 0)), Some((3, 0))]);
    grid.set((5, 0), true).unwrap();
    grid.set((0, 0), false).unwrap();
    (0..30).for_each(|_| crowd.tick(&grid).unwrap());
    assert!(crowd.arrived().eq([walker]));
}

#[test]
fn what_a_crowd_cannot_do_is_refused() {
    let mut grid = map("..#./..#.");
    let fault = |units: &[(Cell, Cell)]| CrowdPlanner::new(&grid, units).err();
    assert_eq!(fault(&[((0, 0), (1, 0)), ((0, 0), (1, 1))]), Some(Error::Taken((0, 0))));
    assert_eq!(fault(&[((0, 0), (1, 0)), ((0, 1), (1, 0))]), Some(Error::Taken((1, 0))));
    assert_eq!(fault(&[((2, 0), (1, 0))]), Some(Error::Wall((2, 0))));
    assert_eq!(fault(&[((0, 0), (3, 0))]), Some(Error::Unreachable((0, 0), (3, 0))));

    let mut crowd = Crowd::new(&grid).unwrap();
    assert_eq!(crowd.add(&grid, (0, 0), (9, 9)), Err(Error::Outside((9, 9))));
    let unit = crowd.add(&grid, (0, 0), None).unwrap();
    assert_eq!(crowd.add(&grid, (0, 0), None), Err(Error::Taken((0, 0))));
    crowd.remove(unit);
    assert_eq!(crowd.set_goal(unit, None), Err(Error::NoSuchMember));
    assert_eq!(crowd.tick(&map("..")), Err(Error::OtherMap));

    let wide = grid.add_unit(Unit::new().size(2)).unwrap();
    let mut refused =
        vec![grid.for_unit(wide).unwrap().clone(), grid.clone().with_moves(Moves::Hex)];
    grid.set_edge((0, 0), (1, 0), Edge::Wall).unwrap();
    assert!(matches!(crowd.tick(&grid), Err(Error::NotForCrowds(_))));
    refused.push(grid);
    for grid in &refused {
        assert!(matches!(Crowd::new(grid), Err(Error::NotForCrowds(_))));
        assert!(matches!(CrowdPlanner::new(grid, &[]), Err(Error::NotForCrowds(_))));
    }
}

#[test]
fn each_flaw_of_a_plan_is_named() {
    let grid = map(".../.#.");
    let units = [((0, 0), (1, 0)), ((1, 0), (0, 0))];
    for (first, second, flaw) in [
        (vec![], vec![(1, 0), (0, 0)], Flaw::Ends { unit: 0 }),
        (vec![(0, 0), (1, 0)], vec![(1, 0), (0, 0)], Flaw::Swap { tick: 1, units: [0, 1] }),
        (
            vec![(0, 0), (0, 0), (1, 0)],
            vec![(1, 0), (0, 0)],
            Flaw::Collision { tick: 1, units: [0, 1] },
        ),
        (vec![(0, 0), (1, 0)], vec![(1, 0), (1, 1), (0, 0)], Flaw::Wall { tick: 1, unit: 1 }),
        (vec![(0, 0), (1, 0)], vec![(1, 0), (2, 0), (0, 0)], Flaw::Jump { tick: 2, unit: 1 }),
    ] {
        assert_eq!(Plan::new(vec![first, second]).check(&grid, &units), Err(flaw));
    }
    assert_eq!(
        Plan::new(Vec::new()).check(&grid, &units),
        Err(Flaw::Count { expected: 2, found: 0 })
    );
}
