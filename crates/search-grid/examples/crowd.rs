//! `crowd MAP SCEN SECONDS` plans for the agents of a Moving AI scenario file, on every core. It prints a line
//! for each tick, with `x,y` for each agent. With 0 seconds, it prints the first plan, however long that takes.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use search_grid::{Cell, CrowdPlanner, Grid, Limits, Outcome};

/// The rest of the time is for printing.
const SHARE_TO_PLAN: f64 = 0.9;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let [map, scenario, seconds] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: crowd MAP SCEN SECONDS".into());
    };
    let read = |path: &String| fs::read_to_string(path).map_err(|error| format!("{path}: {error}"));
    let time = Duration::try_from_secs_f64(seconds.parse::<f64>()? * SHARE_TO_PLAN)?;
    let grid = Grid::from_moving_ai(&read(map)?)?;
    let units = agents(&read(scenario)?)?;

    let mut planner =
        CrowdPlanner::new(&grid, &units)?.threads(thread::available_parallelism()?.get());
    let report = match time {
        Duration::ZERO => planner.first_plan(Limits::none()),
        _ => planner.solve(Limits::none().time(time.saturating_sub(start.elapsed()))),
    };
    let plan = match report.outcome {
        Outcome::Solved(plan) => plan,
        Outcome::Unsolvable => return Err("there is no plan".into()),
        Outcome::Stopped(_) => return Err("no plan was found in that time".into()),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    for tick in 0..=plan.makespan() {
        for (unit, (x, y)) in plan.places(tick).enumerate() {
            write!(out, "{}{x},{y}", if unit == 0 { "" } else { " " })?;
        }
        writeln!(out)?;
    }
    out.flush()?;
    Ok(writeln!(
        io::stderr(),
        "The plan costs {}, and none costs less than {}.",
        plan.cost(),
        planner.lower_bound()
    )?)
}

fn agents(scenario: &str) -> Result<Vec<(Cell, Cell)>, Box<dyn Error>> {
    let agent = |line: &str| {
        let [.., x, y, to_x, to_y, _] = Vec::from_iter(line.split_whitespace())[..] else {
            return Err(format!("expected a start, a goal and a cost in `{line}`").into());
        };
        Ok(((x.parse()?, y.parse()?), (to_x.parse()?, to_y.parse()?)))
    };
    scenario
        .lines()
        .filter(|it| !it.trim().is_empty() && !it.contains("version"))
        .map(agent)
        .collect()
}
