//! A tournament's results as a table, CSV or JSON.

use std::io::{self, Write};

use cli_support::{Column, Stdout, Table, cell, printable, widest};
use pacman_agents::Matchup;
use pacman_report::Leaderboard;
use serde::Serialize;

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
    scores: Vec<u32>,
}

impl Row {
    fn new(matchup: &Matchup) -> Self {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        Self {
            agent: matchup.agent.clone(),
            ghost: matchup.ghost.clone(),
            map: matchup.map.clone(),
            games: matchup.games.len(),
            mean: rounded(matchup.mean()),
            deviation: rounded(matchup.deviation()),
            min: matchup.scores().min(),
            max: matchup.scores().max(),
            captures: matchup.captures(),
            upper_bound: matchup.upper_bound,
            scores: matchup.scores().collect(),
        }
    }
}

pub(crate) fn write_json(out: &mut Stdout, matchups: &[Matchup]) -> io::Result<()> {
    out.json(&Vec::from_iter(matchups.iter().map(Row::new)))
}

pub(crate) fn write_csv(out: &mut Stdout, matchups: &[Matchup]) -> io::Result<()> {
    writeln!(out, "agent,ghost,map,games,mean,deviation,min,max,captures,upper_bound")?;
    for row in matchups.iter().map(Row::new) {
        let cells = [
            row.agent,
            row.ghost,
            row.map,
            row.games.to_string(),
            format!("{:?}", row.mean),
            format!("{:?}", row.deviation),
            cell(row.min),
            cell(row.max),
            row.captures.to_string(),
            row.upper_bound.to_string(),
        ];
        Table::Csv.write(&cells, out)?;
    }
    Ok(())
}

/// A block for each ghost, with a row for each agent and a column for each map.
pub(crate) fn write_table(out: &mut Stdout, matchups: &[Matchup]) -> io::Result<()> {
    let agents = distinct(matchups, |it| &it.agent);
    let maps = distinct(matchups, |it| &it.map);
    let mut rows = Vec::new();
    for ghost in distinct(matchups, |it| &it.ghost) {
        let row = |title: String, agent: &str, show: fn(&Matchup) -> String| {
            let on = |map| {
                matchups.iter().find(|it| (&*it.agent, &*it.ghost, &*it.map) == (agent, ghost, map))
            };
            [title].into_iter().chain(maps.iter().filter_map(|&map| on(map)).map(show)).collect()
        };
        rows.push(row(format!("against {ghost}"), agents[0], |it| it.map.clone()));
        rows.extend(agents.iter().map(|agent| row(format!("  {agent}"), agent, score)));
        rows.push(row("  upper bound".into(), agents[0], |it| it.upper_bound.to_string()));
        rows.push(Vec::new());
    }
    write_columns(out, &rows)?;
    let games = matchups.first().map_or(0, |matchup| matchup.games.len());
    writeln!(out, "Games in each cell: {games}. Mean score, ±standard deviation, (times caught).")
}

/// A row for each ranked agent, and then a line for each forfeit.
pub(crate) fn write_leaderboard(out: &mut Stdout, leaderboard: &Leaderboard) -> io::Result<()> {
    let ranking = leaderboard.ranking();
    let mut forfeits = leaderboard.forfeits().peekable();
    if ranking.len() > 1 {
        write_columns(out, &ranking)?;
        let gap = if forfeits.peek().is_some() { "\n" } else { "" };
        writeln!(out, "\n{}{gap}", leaderboard.legend())?;
    }
    forfeits.try_for_each(|name| writeln!(out, "{} forfeits", printable(name)))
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
    let columns =
        (0..rows.first().map_or(0, Vec::len)).map(|at| Column::Left(widest(rows, at) + 3));
    let table = Table::Text(columns.collect());
    rows.iter().try_for_each(|row| table.write(row, out))
}
