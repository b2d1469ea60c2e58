//! `search` beside the crates that it competes with. docs/benchmarks.md gives the method.
//!
//! To add a workload, write a function that sets up a [`Contest`] and add a line to
//! [`WORKLOADS`].

mod astar_grid;
mod connect4;
mod contest;
mod crowds;
mod many_paths;
mod maps;
mod othello;
mod ports;
mod process;
mod terrain;
mod tiles;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use serde_json::{Map, Value, json};

use crate::contest::{Contest, Result, Side};

/// A name, and the function that sets its contest up.
type Workload = (&'static str, fn() -> Result<Contest>);

const WORKLOADS: &[Workload] = &[
    ("bfs", tiles::bfs),
    ("astar-tiles", tiles::astar_manhattan),
    ("idastar-tiles", tiles::ida_star_manhattan),
    ("astar-grid", astar_grid::hashed),
    ("astar-grid-indexed", astar_grid::indexed),
    ("connect4", connect4::contest),
    ("othello-depth", othello::depth),
    ("othello-depth-threads", othello::depth_threads),
    ("port-knight", ports::knight),
    ("port-pancakes", ports::pancakes),
    ("port-dijkstra", ports::dijkstra),
    ("k-shortest", many_paths::k_shortest),
    ("all-shortest", many_paths::all_shortest),
    ("within", many_paths::within),
    ("korf100", tiles::korf100),
    ("idastar-threads", tiles::ida_star_threads),
];

/// The workloads that are measured by a score or a cost, and not by time.
const MATCH: &str = "othello-match";
const CROWDS: &str = "crowds";

/// The name, the maps and the set-up function of a workload that has a row `WORKLOAD/MAP` for each map.
type MapWorkload = (&'static str, fn() -> Vec<String>, fn(&str) -> Result<Contest>);

const MAP_WORKLOADS: &[MapWorkload] = &[
    ("maps", maps::names, maps::easy),
    ("maps-prepared", maps::names, maps::prepared),
    ("terrain", terrain::names, terrain::queries),
    ("terrain-edits", terrain::names, terrain::edits),
];

type Row = (String, Box<dyn Fn() -> Result<Contest>>);

fn rows() -> Vec<Row> {
    let mut rows: Vec<Row> =
        WORKLOADS.iter().map(|&(name, set_up)| (name.into(), Box::new(set_up) as _)).collect();
    for &(workload, maps, set_up) in MAP_WORKLOADS {
        for map in maps() {
            rows.push((format!("{workload}/{map}"), Box::new(move || set_up(&map))));
        }
    }
    rows
}

/// Every workload and every row. `clap` wants names that last.
fn choices() -> PossibleValuesParser {
    let rows = rows().into_iter().map(|(name, _)| &*name.leak());
    PossibleValuesParser::new(
        rows.chain(MAP_WORKLOADS.iter().map(|&(name, ..)| name)).chain([MATCH, CROWDS]),
    )
}

/// Times `search` and its peers on the same problems, and checks every answer.
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo run --release -p benches --bin versus -- bfs astar-grid")]
struct Arguments {
    /// The workloads or rows to run [default: all]
    #[arg(value_parser = choices())]
    workloads: Vec<String>,
    /// Print the ratios as JSON
    #[arg(long)]
    json: bool,
    /// Run each side at least this many times, and keep its best time
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only this side, once, and print its seconds, its peak bytes and its answers
    #[arg(long, value_name = "SIDE")]
    alone: Option<Side>,
}

fn main() -> ExitCode {
    let Err(error) = run(&Arguments::parse()) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { workloads, json, rounds, alone } = arguments;
    let mut out = io::stdout();
    let mut ratios = Map::new();
    if !json && alone.is_none() {
        let titles = ["ours ms", "peer ms", "time ratio", "ours MB", "peer MB", "memory ratio"];
        writeln!(out, "{}", row("workload", titles.map(String::from), "input"))?;
    }
    for (name, set_up) in &rows() {
        let is_chosen = |it: &String| it == name || name.starts_with(&format!("{it}/"));
        if !workloads.is_empty() && !workloads.iter().any(is_chosen) {
            continue;
        }
        let named = |error| format!("{name}: {error}");
        let mut contest = set_up().map_err(named)?;
        if let Some(side) = *alone {
            process::run_alone(&mut contest, side).map_err(named)?;
            continue;
        }
        let figures = process::measure(name, &mut contest, *rounds).map_err(named)?;
        let times = figures.seconds.map(|seconds| seconds * 1e3);
        let peaks = figures.bytes.map(|peaks| peaks.map(|bytes| bytes / 1e6));
        let more = match (name.strip_prefix("terrain/"), &contest.own_answers) {
            (Some(map), Some(answers)) => terrain_figures(map, answers, *rounds)?,
            _ => Vec::new(),
        };
        if *json {
            let mut both = json!({"time_ratio": ratio(times), "memory_ratio": peaks.map(ratio)});
            if let Some(seconds) = figures.preparation {
                both["preparation_seconds"] = seconds.into();
            }
            for (key, figure) in more {
                both[key] = figure.into();
            }
            ratios.insert(name.into(), both);
        } else {
            let cells = [Some(times), peaks].into_iter().flat_map(cells);
            let note = figures.preparation.map(|it| format!(", prepared in {:.0} ms", it * 1e3));
            let more = more
                .iter()
                .map(|(key, figure)| format!(", {key} {}", (figure * 1e4).round() / 1e4));
            let input = String::from_iter([contest.input].into_iter().chain(note).chain(more));
            writeln!(out, "{}", row(name, cells, &input))?;
        }
    }
    let is_asked =
        |name| alone.is_none() && (workloads.is_empty() || workloads.iter().any(|it| it == name));
    if is_asked(CROWDS) {
        for (map, figures) in crowds::measure()? {
            let name = format!("{CROWDS}/{map}");
            if !json {
                writeln!(out, "{name:<28}  {figures}")?;
            }
            ratios.insert(name, figures);
        }
    }
    if is_asked(MATCH) {
        let (figures, line) = play_match()?;
        ratios.insert(MATCH.into(), figures);
        if !json {
            writeln!(out, "{MATCH:<28}  {line}")?;
        }
    }
    if *json {
        writeln!(out, "{}", serde_json::to_string_pretty(&ratios)?)?;
    }
    Ok(())
}

fn terrain_figures(
    map: &str,
    answers: &[Vec<f64>; 2],
    rounds: u32,
) -> Result<Vec<(&'static str, f64)>> {
    let edits =
        process::measure(&format!("terrain-edits/{map}"), &mut terrain::edits(map)?, rounds)?;
    let [ours, peer] = terrain::excess(map, answers)?;
    let frames = terrain::frames(map)? as f64;
    Ok(vec![
        ("edit_ratio", ratio(edits.seconds)),
        ("excess", ours),
        ("peer_excess", peer),
        ("frames", frames),
    ])
}

/// The figures of the match, as JSON and as a line of text.
fn play_match() -> Result<(Value, String)> {
    let (result, overruns) = othello::play_match()?;
    let [usual, most] = [overruns.len() - 1 - overruns.len() / 1000, overruns.len() - 1]
        .map(|index| overruns[index].as_secs_f64() * 1e3);
    let figures = json!({
        "score": result.score(), "interval": result.interval(),
        "wins": result.wins, "draws": result.draws, "losses": result.losses,
        "overrun_ms": most, "overrun_ms_999_in_1000": usual,
    });
    let overrun = format!("overran by at most {most:.2} ms, and 999 in 1,000 by {usual:.2} ms");
    Ok((figures, format!("{}: {result}; our moves {overrun}", othello::MATCH)))
}

fn ratio([ours, peer]: [f64; 2]) -> f64 {
    peer / ours
}

fn cells(figures: Option<[f64; 2]>) -> [String; 3] {
    match figures {
        Some(both @ [ours, peer]) => [
            format!("{ours:.1}"),
            format!("{peer:.1}"),
            format!("{:.*}", if ratio(both) < 0.5 { 3 } else { 2 }, ratio(both)),
        ],
        None => ["-"; 3].map(String::from),
    }
}

fn row(name: &str, cells: impl IntoIterator<Item = String>, input: &str) -> String {
    let cells: String = cells.into_iter().map(|cell| format!("{cell:>13}")).collect();
    format!("{name:<28}{cells}  {input}")
}
