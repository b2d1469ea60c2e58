//! The agent beside its rivals, across ghosts and seeds.

use super::Report;
use crate::draw::document::{Document, WIDTH};
use crate::draw::palette::{ORANGE, PANEL};
use crate::draw::table::Table;
use crate::figures::chart::{self, Bar};
use crate::measures::{Results, Series, repeat_share};
use crate::words::{count, name, percent};

pub(super) fn write(report: &Report, document: &mut Document) {
    let own = report.own();
    let seeds = report.main_series().games.len();
    let mut ranked = Vec::from_iter(report.results.iter().enumerate());
    ranked.sort_by(|a, b| b.1.mean().total_cmp(&a.1.mean()));
    let bound = own.mean_bound();

    document.paragraph(&format!(
        "The agent and {} each played {} ghosts on the same map under the same rules, with {} \
         starting at {}. Where neither player uses chance, every seed gives the same game, which \
         counts once for each seed.",
        count(report.rivals().len(), "rival"),
        own.series.len(),
        count(seeds, "seed"),
        report.record().seed,
    ));
    document.keep_with_next();
    let bars = ranked.iter().map(|&(at, it)| Bar {
        name: &it.agent,
        value: it.mean(),
        stands_out: at == 0,
    });
    document.figure(
        chart::bars(&Vec::from_iter(bars), bound, WIDTH),
        &format!("The mean score over all ghosts and seeds. A full bar is the mean upper bound, {bound:.0}."),
    );

    let table = Table::new(WIDTH).words("Agent", 1.9);
    let table = own.series.iter().fold(table, |table, it| table.numbers(&it.ghost, 1.0));
    let mut table = table.numbers("Mean", 0.9).numbers("Caught", 1.15);
    for &(at, results) in &ranked {
        let cell = |series: &Series| {
            let caught = if series.captures() > 0 { "† " } else { "" };
            format!("{caught}{:.0}", series.mean())
        };
        let captures = results.games().filter(|game| game.caught).count();
        let mut row = vec![name(&results.agent)];
        row.extend(results.series.iter().map(cell));
        row.push(format!("{:.0}", results.mean()));
        row.push(format!("{captures} of {}", results.games().count()));
        table.row(row);
        if at == 0 {
            table.highlight(ORANGE.tint(0.18));
        }
    }
    let bounds = own.series.iter().map(|series| series.upper_bound.to_string());
    table.row(["upper bound".to_owned()].into_iter().chain(bounds).chain([format!("{bound:.0}")]));
    table.highlight(PANEL);
    let caption = "The mean score against each ghost. † Caught in at least one of those games.";
    document.table(&table, caption);
    document.table(
        &by_ghost(own),
        "The agent's own games. Repeats are moves on to visited squares, as a share of those up \
         to a game's last new square.",
    );
}

fn by_ghost(own: &Results) -> Table {
    let titles = ["Lowest", "Mean", "Highest", "Of bound", "Caught", "Ate ghost", "Repeats"];
    let table = Table::new(WIDTH).words("Ghost", 1.4);
    let mut table = titles.into_iter().fold(table, |table, title| table.numbers(title, 1.0));
    for series in &own.series {
        let (lowest, highest) = series.range();
        let games = series.games.len();
        table.row([
            name(&series.ghost),
            lowest.to_string(),
            format!("{:.0}", series.mean()),
            highest.to_string(),
            percent(series.share_of_bound()),
            format!("{} of {games}", series.captures()),
            format!("{} of {games}", series.meals()),
            repeat_share(series.games()).map_or("–".to_owned(), percent),
        ]);
    }
    table
}
