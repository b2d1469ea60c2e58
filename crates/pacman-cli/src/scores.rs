//! A tournament's results as a table, CSV or JSON.

use std::io::{self, Write};

use cli_support::{Stdout, printable};
use pacman_agents::Matchup;
use pacman_report::Leaderboard;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::text::cell;

#[derive(Serialize)]
struct Row {
    agent: String,
    ghost: String,
    map: String,
    games: usize,
    mean: f64,
    deviation: f64,
    min: Option<u32>,
    max: Option<u32>,
    captures: usize,
    upper_bound: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<u32>>,
}

impl Row {
    fn new(matchup: &Matchup, name: fn(&str) -> String) -> Self {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        Self {
            agent: name(&matchup.agent),
            ghost: name(&matchup.ghost),
            map: name(&matchup.map),
            games: matchup.games.len(),
            mean: rounded(matchup.mean()),
            deviation: rounded(matchup.deviation()),
            min: matchup.scores().min(),
            max: matchup.scores().max(),
            captures: matchup.captures(),
            upper_bound: matchup.upper_bound,
            scores: None,
        }
    }
}

pub(crate) fn write_json(out: &mut Stdout, matchups: &[Matchup]) -> io::Result<()> {
    let row =
        |it: &Matchup| Row { scores: Some(it.scores().collect()), ..Row::new(it, str::to_owned) };
    serde_json::to_writer(&mut *out, &matchups.iter().map(row).collect::<Vec<_>>())?;
    writeln!(out)
}

pub(crate) fn write_csv(out: &mut Stdout, matchups: &[Matchup]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    matchups.iter().try_for_each(|matchup| csv.serialize(Row::new(matchup, cell)))?;
    csv.flush()
}

/// A block for each ghost, with a row for each agent and a column for each map.
pub(crate) fn write_table(out: &mut Stdout, matchups: &[Matchup]) -> io::Result<()> {
    let (agents, maps) = (distinct(matchups, |it| &it.agent), distinct(matchups, |it| &it.map));
    let mut rows = Vec::new();
    for ghost in distinct(matchups, |it| &it.ghost) {
        let row = |title: String, agent: &str, show: fn(&Matchup) -> String| {
            let on = |map| {
                matchups.iter().find(|it| (&*it.agent, &*it.ghost, &*it.map) == (agent, ghost, map))
            };
            [title].into_iter().chain(maps.iter().filter_map(|&map| on(map)).map(show)).collect()
        };
        rows.push(row(format!("against {}", printable(ghost)), agents[0], |it| printable(&it.map)));
        rows.extend(
            agents.iter().map(|agent| row(format!("  {}", printable(agent)), agent, score)),
        );
        rows.push(row("  upper bound".into(), agents[0], |it| it.upper_bound.to_string()));
        rows.push(Vec::new());
    }
    write_columns(out, &rows)?;
    let games = matchups.first().map_or(0, |matchup| matchup.games.len());
    writeln!(out, "Games in each cell: {games}. Mean score, ±standard deviation, (times caught).")
}

/// A row for each ranked agent, and then a line for each forfeit.
pub(crate) fn write_leaderboard(out: &mut Stdout, leaderboard: &Leaderboard) -> io::Result<()> {
    let (mut table, mut forfeits) = (Vec::new(), Vec::new());
    for row in leaderboard.rows() {
        let mut row: Vec<_> = row.iter().map(|cell| printable(cell)).collect();
        let reason = row.pop().unwrap_or_default();
        if row[0].is_empty() {
            forfeits.push(format!("{} forfeits: {reason}", row[1]));
        } else {
            table.push(row);
        }
    }
    if table.len() > 1 {
        write_columns(out, &table)?;
        writeln!(out, "\n{}{}", leaderboard.legend(), if forfeits.is_empty() { "" } else { "\n" })?;
    }
    forfeits.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn distinct(matchups: &[Matchup], name: fn(&Matchup) -> &String) -> Vec<&str> {
    let mut names = Vec::new();
    for name in matchups.iter().map(|matchup| name(matchup).as_str()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The spread and the captures are left out where there are none.
fn score(matchup: &Matchup) -> String {
    let mut text = format!("{:.0}", matchup.mean());
    if matchup.deviation() > 0.0 {
        text += &format!(" ±{:.0}", matchup.deviation());
    }
    if matchup.captures() > 0 {
        text += &format!(" ({})", matchup.captures());
    }
    text
}

fn write_columns(out: &mut Stdout, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    for row in rows {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(text, width)| text.clone() + &" ".repeat(width - text.width() + 3));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}
