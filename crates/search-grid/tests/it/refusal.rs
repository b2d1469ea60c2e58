//! Every call, in a process that has less memory than the call needs.

use std::process::Command;
use std::{env, thread};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{
    Cell, Error, Grid, Limits, Method, Moves, Outcome, Path, Replanner, Report, StopReason,
};

use crate::plain::cells;

const SIDE: i32 = 100;
const FROM: Cell = (0, 0);
const TO: Cell = (SIDE - 1, SIDE - 1);

/// Runs the calling test again, alone in a process whose address space is capped.
fn under_a_cap(test: fn()) {
    const MARK: &str = "SEARCH_GRID_IS_CAPPED";
    if env::var_os(MARK).is_some() {
        // The main thread's stack would need memory to grow.
        return thread::spawn(test).join().unwrap();
    }
    let child = Command::new("sh")
        .args(["-c", r#"ulimit -v 400000 && exec "$0" --exact "$1" --test-threads 1"#])
        .arg(env::current_exe().unwrap())
        .arg(thread::current().name().unwrap_or_default())
        .env(MARK, "")
        .output()
        .unwrap();
    let passed = String::from_utf8_lossy(&child.stdout).contains("1 passed");
    assert!(child.status.success() && passed, "{child:?}");
}

/// Does `work` while all of the memory but `room` bytes is taken.
fn with_room<T>(room: usize, work: impl FnOnce() -> T) -> T {
    let mut ballast = Vec::with_capacity(1 << 16);
    let spared = std::hint::black_box(Vec::<u8>::with_capacity(room));
    // An allocator keeps a list of free blocks for each small size.
    for size in (11..30).rev().map(|bits| 1 << bits).chain((1..=128).rev().map(|it| 8 * it)) {
        let mut block = Vec::<u8>::new();
        while block.try_reserve_exact(size).is_ok() {
            ballast.push(std::mem::take(&mut block));
        }
    }
    drop(spared);
    let result = work();
    drop(std::hint::black_box(ballast));
    result
}

/// Gives `call` more and more room until it succeeds. Whether or not it does, it must leave its
/// subject fit for the next call.
fn sweep<S, T: PartialEq>(subject: impl Fn() -> S, call: impl Fn(&mut S) -> Result<T, Error>) {
    let expected = Ok(call(&mut subject()).unwrap());
    let mut room = 0;
    loop {
        let mut subject = subject();
        let result = with_room(room, || call(&mut subject));
        assert!(call(&mut subject) == expected, "after a call with {room} bytes");
        if result == expected {
            return assert!(room > 0, "nothing was refused");
        }
        assert_eq!(result.err(), Some(Error::Stopped(StopReason::Memory)));
        room += 64 + room / 8;
    }
}

/// A cluttered map with terrain, whose last edit has outdated its components.
fn map() -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let tile = |x, y| match x % (SIDE - 1) == 0 || y == SIDE / 2 || random.random_bool(0.8) {
        true => 1 + u8::from(x / 9 % 3 == 1),
        false => 0,
    };
    let mut grid = Grid::from_fn(SIDE, SIDE, tile).unwrap();
    grid.set((0, 5), false).unwrap();
    grid
}

/// The path of a report, whose bound must be true if it has none.
fn path_of(report: Report<Path, f64>, cost: f64) -> Result<Option<Path>, Error> {
    if let Outcome::Stopped(stopped) = &report.outcome {
        assert!(stopped.lower_bound <= cost + 1e-5);
        return Err(Error::Stopped(stopped.reason));
    }
    Ok(report.solution())
}

#[test]
fn making_a_map() {
    under_a_cap(|| {
        let grid = map();
        let row = |y| (0..SIDE).map(|x| if grid.is_open((x, y)) { '.' } else { '#' }).collect();
        let text = (0..SIDE).map(row).collect::<Vec<String>>().join("\n");
        let file = format!("height {SIDE}\nwidth {SIDE}\nmap\n{}", text.replace('#', "@"));
        sweep(|| (), |()| Grid::from_fn(SIDE, SIDE, |x, y| grid.is_open((x, y))));
        sweep(|| (), |()| Grid::from_rows(text.lines().map(str::chars), |it| it == '.'));
        sweep(|| (), |()| Grid::from_text(&text));
        sweep(|| (), |()| Grid::from_moving_ai(&file));
    });
}

#[test]
fn editing_a_map() {
    under_a_cap(|| {
        sweep(map, |grid| {
            (0..SIDE).try_for_each(|x| grid.set((x, 7), x % 9 == 0))?;
            grid.path(FROM, TO)
        });
    });
}

#[test]
fn calls_that_cannot_fail_need_no_memory() {
    under_a_cap(|| {
        let expected = map().with_moves(Moves::Four);
        let grid = map();
        let grid = with_room(0, || grid.with_moves(Moves::Four));
        let agrees = |cell| grid.is_reachable(FROM, cell) == expected.is_reachable(FROM, cell);
        assert!(with_room(0, || cells(&grid).all(agrees)));
        assert_eq!(grid.path(FROM, TO), expected.path(FROM, TO));
    });
}

#[test]
fn finding_a_path() {
    under_a_cap(|| {
        for method in [
            Method::Auto,
            Method::AStar,
            Method::JumpPoints,
            Method::AnyAngle,
            Method::FewestTurns,
            Method::Approximate,
        ] {
            let cost =
                map().query(FROM, TO).method(method).run().unwrap().solution().unwrap().cost();
            sweep(map, |grid| path_of(grid.query(FROM, TO).method(method).run()?, cost));
        }
        sweep(map, |grid| grid.path(FROM, (0, 1)));
        sweep(map, |grid| grid.nearest_reachable(FROM, (-5, 200)));
        sweep(map, |grid| grid.query(FROM, TO).to_svg());
    });
}

#[test]
fn a_search_in_old_buffers_may_have_no_room_for_its_path() {
    under_a_cap(|| {
        let cost = map().path(FROM, TO).unwrap().unwrap().cost();
        let used = || Some(map()).filter(|grid| grid.path(FROM, TO).is_ok()).unwrap();
        sweep(used, |grid| path_of(grid.query(FROM, TO).run()?, cost));
    });
}

#[test]
fn making_a_field() {
    under_a_cap(|| {
        sweep(map, |grid| Ok(grid.field([TO])?.distance(FROM)));
        sweep(map, |grid| Ok(grid.field_within([TO], 30.0, Limits::none())?.cells().count()));
    });
}

#[test]
fn preparing() {
    under_a_cap(|| {
        sweep(map, |grid| grid.prepare()?.path(FROM, TO));
        let prepared = map().prepare().unwrap();
        sweep(|| prepared.clone(), |prepared| prepared.path(FROM, TO));
    });
}

#[test]
fn replanning() {
    under_a_cap(|| {
        let outdated = || {
            let mut grid = map();
            let mut replanner = Replanner::new(TO);
            let path = replanner.path(&grid, (0, SIDE / 2)).unwrap().unwrap();
            grid.set(path.cells()[9], false).unwrap();
            (grid, replanner)
        };
        // A new search may choose another of the cheapest paths.
        let rounded = |path: Path| (path.cost() * 1e4).round();
        sweep(outdated, |(grid, replanner)| Ok(replanner.path(grid, FROM)?.map(rounded)));
    });
}
