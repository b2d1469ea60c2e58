//! The title, the results in brief, and the set-up.

use super::Report;
use crate::draw::document::{Document, WIDTH};
use crate::draw::palette::{MUTED, NAVY, PANEL};
use crate::draw::scene::{Path, Scene};
use crate::draw::table::Table;
use crate::draw::text::{Align, BODY, SMALL};
use crate::figures::board;
use crate::measures::share;
use crate::words::{count, name, percent, plural, quoted, technique};

pub(super) fn title(report: &Report, document: &mut Document) {
    let record = report.record();
    document.text(report.options.title(), BODY.size(22.0).bold().color(NAVY), 0.0);
    if let Some(author) = report.options.author() {
        document.text(author, BODY.size(12.0), 4.0);
    }
    let map = report.map_name().map_or(String::new(), |map| format!(" on the map {}", quoted(map)));
    let agent = quoted(&record.agent);
    let ghost = quoted(&record.ghost);
    let subtitle = format!("The agent {agent} against the ghost {ghost}{map}");
    document.text(&subtitle, BODY.size(11.0).color(MUTED), 4.0);
}

pub(super) fn summary(report: &Report, document: &mut Document) {
    let record = report.record();
    let game = report.main_game();
    let bound = report.main_series().upper_bound;
    let meal = match (game.meal, game.pill, record.map.pill()) {
        (Some(turn), ..) => tile(&format!("Turn {turn}"), "the ghost is eaten"),
        (_, Some(_), _) => tile("No meal", "though the pill is taken"),
        (.., Some(_)) => tile("No meal", "the pill is not taken"),
        _ => tile("No meal", "the map has no pill"),
    };
    let points = plural(game.score as usize, "point");
    let fate = if game.caught { "then caught" } else { "not caught" };
    let tiles = [
        tile(&game.score.to_string(), &format!("{points}, of at most {bound}")),
        tile(&percent(share(game.squares, record.map.square_count())), "of the squares visited"),
        tile(&game.turns.to_string(), &format!("{}, {fate}", plural(game.turns, "turn"))),
        meal,
    ];
    document.scene(Scene::row(tiles, 8.0), 12.0);

    let own = report.own();
    let place = match report.rivals().len() {
        0 => String::new(),
        _ => format!(", which ranks {} agents", report.rank()),
    };
    document.paragraph(&format!(
        "Those are the results of the main game, which parts 3 and 4 follow move by move. In all, \
         the agent was tested in {} against {} ghosts. Its mean score was {:.0}{place}, \
         and it was caught in {} of those games. Every numbered figure and table is computed from the records \
         of the games played.",
        count(own.games().count(), "game"),
        own.series.len(),
        own.mean(),
        match own.games().filter(|game| game.caught).count() {
            0 => "none".to_owned(),
            captures => captures.to_string(),
        },
    ));
}

fn tile(figure: &str, label: &str) -> Scene {
    let width = (WIDTH - 3.0 * 8.0) / 4.0;
    let mut tile = Scene::new(width, 56.0);
    tile.fill(Path::rounded((0.0, 0.0), width, 56.0, 4.0), PANEL);
    tile.text((width / 2.0, 20.0), figure, BODY.size(19.0).bold().color(NAVY).align(Align::Centre));
    tile.text((width / 2.0, 42.0), label, SMALL.size(8.0).color(MUTED).align(Align::Centre));
    tile
}

pub(super) fn set_up(report: &Report, document: &mut Document) {
    const MAP_SIDE: f32 = 215.0;
    let record = report.record();
    let map = &record.map;
    let rules = record.rules;
    document.paragraph(&format!(
        "Pac-Man scores {} for each square that he stands on for the first time, and {} for eating \
         the ghost. On each turn he moves one square in any of eight directions, or stays, and then \
         the ghost does the same. The pill gives him power for the rest of its turn and {} more. If \
         the two meet while he has power, he eats the ghost, which goes back to its start{}, and the \
         power ends. If they meet at any other time he is caught, which ends the game but costs no \
         points.",
        count(rules.square_points.into(), "point"),
        rules.ghost_points,
        rules.power_turns,
        if rules.spare_on_start { " (or to his, if he ate it there)" } else { "" },
    ));

    let method = record.agent_design.as_ref().map(|design| technique(design.technique).0);
    let walled_off = match map.square_count() - report.reachable_squares() {
        0 => String::new(),
        squares => format!(", {squares} walled off"),
    };
    let rows = [
        ("Agent", name(&record.agent)),
        ("Technique", method.unwrap_or("not declared").to_owned()),
        ("Ghost", name(&record.ghost)),
        ("Agent told the ghost", if record.know_ghost { "yes" } else { "no" }.to_owned()),
        ("Map", report.map_name().map_or("as shown".to_owned(), name)),
        ("Size inside the wall", format!("{} × {}", map.width() - 2, map.height() - 2)),
        ("Floor squares", format!("{}{walled_off}", map.square_count())),
        ("Turn limit", rules.turns.to_string()),
        ("Cutting corners", if rules.cut_corners { "allowed" } else { "forbidden" }.to_owned()),
        ("Seed", record.seed.to_string()),
        ("Upper bound on score", report.main_series().upper_bound.to_string()),
    ];
    let mut table = Table::new(WIDTH - MAP_SIDE - 16.0).words("", 2.0).words("", 3.0);
    rows.into_iter().for_each(|(what, value)| table.row([what.to_owned(), value]));
    document.figure(
        Scene::row([board::start(map, MAP_SIDE), table.body()], 16.0),
        "The map at the start, and the settings of the main game. No agent can beat the upper \
         bound against this ghost, though it may be that none can reach it.",
    );
    for (sentence, command) in &report.options.commands {
        document.paragraph(sentence);
        document.code(command);
    }
}
