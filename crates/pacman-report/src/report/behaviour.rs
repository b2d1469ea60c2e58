//! The part of the report that compares the design with play: which nodes chose the moves, and what
//! they scored.

use std::cmp::Reverse;

use hashbrown::HashSet;
use indexmap::IndexMap;
use pacman_engine::{Design, Node, Technique};

use super::Report;
use crate::draw::document::{Document, WIDTH};
use crate::draw::palette::RED;
use crate::draw::table::Table;
use crate::figures::chart;
use crate::measures::{Tallies, Tally, chooser, share};
use crate::words::{count, kind_name, list, name, percent, quoted};

const MOST_ROWS: usize = 20;
const MOST_LANES: usize = 12;

/// How much of the agent's design is named by the reasons that it gave in all its games.
pub(super) struct DesignCoverage<'a> {
    /// The number of states, actions and goals in the design.
    pub(super) parts: usize,
    pub(super) never_ran: Vec<&'a Node>,
    /// The moves whose reason names no part.
    pub(super) unexplained: usize,
}

impl Report {
    /// The agent's design, if it is a state machine.
    fn machine(&self) -> Option<&Design> {
        self.design().filter(|design| design.technique == Technique::StateMachine)
    }

    /// The changes of state seen in play that a state machine's design does not account for.
    ///
    /// A machine may take several transitions in a turn. That accounts for a change only if the move's
    /// reason names the last of them, since otherwise nearly any change could be explained away.
    pub(super) fn missing_transitions(&self) -> Vec<(&str, &str, usize)> {
        let Some(machine) = self.machine() else { return Vec::new() };
        let is_missing = |change @ (from, to): &(String, String)| {
            let is_chain = !self.usage.unlabelled.contains(change) && leads_to(machine, from, to);
            let is_declared = machine.links().any(|(start, end, _)| start == from && end == to);
            machine.get(from).and(machine.get(to)).is_some() && !is_declared && !is_chain
        };
        let missing = self.usage.changes.iter().filter(|(change, _)| is_missing(change));
        missing.map(|((from, to), &times)| (&**from, &**to, times)).collect()
    }

    /// There is none unless some reason names a part of the design.
    pub(super) fn design_coverage(&self) -> Option<DesignCoverage<'_>> {
        let design = self.design()?;
        let undeclared = self.usage.chose.iter().filter(|(id, _)| design.get(id).is_none());
        let unexplained = undeclared.map(|(_, tally)| tally.moves).sum();
        let parts = || design.nodes.iter().filter(|node| node.kind.takes_charge());
        let never_ran = parts().filter(|node| !self.usage.names(&node.id)).collect();
        let covered = DesignCoverage { parts: parts().count(), never_ran, unexplained };
        (unexplained < self.usage.moves()).then_some(covered)
    }
}

pub(super) fn write(report: &Report, document: &mut Document) {
    let main = &report.main_game().usage;
    let all = &report.usage;
    document.paragraph(&verdict(report));
    if all.chose.keys().any(|reason| !reason.is_empty()) {
        document.table(
            &tallies(report, &main.chose, &all.chose),
            "What chose the moves, in the main game and in all the agent's games. Points go to \
             whatever chose the move of their turn; the first square belongs to none.",
        );
        timeline(report, document);
    }
    if !all.above.is_empty() {
        document.table(
            &tallies(report, &main.above, &all.above),
            "The branches, goals and tasks that the moves were made under. A move may be under several.",
        );
    }
    if let Some(machine) = report.machine() {
        transitions(report, machine, document);
    }
    ghost(report, document);
}

fn verdict(report: &Report) -> String {
    let moves = count(report.usage.moves(), "move");
    let Some(covered) = report.design_coverage() else {
        return format!(
            "None of the agent's {moves} gives a reason that names a part of a design, so its \
             behaviour cannot be held against one."
        );
    };
    let named = match covered.unexplained {
        0 => format!(
            "In all its games the agent made {moves}, and each names the part of the design that chose it."
        ),
        unexplained => format!(
            "In all its games the agent made {moves}, of which {unexplained} name no part of the design."
        ),
    };
    let ids = |nodes: &[&Node]| list(nodes.iter().map(|node| quoted(&node.id)));
    let never = match &covered.never_ran[..] {
        [] => "Every state, action and goal was in charge at some time.".to_owned(),
        nodes => format!("Never in charge, in any game: {}.", ids(nodes)),
    };
    let nodes = report.record().agent_design.iter().flat_map(|design| &design.nodes);
    let elsewhere =
        |it: &&Node| report.usage.names(&it.id) && !report.main_game().usage.names(&it.id);
    match &nodes.filter(|it| it.kind.takes_charge()).filter(elsewhere).collect::<Vec<_>>()[..] {
        [] => format!("{named} {never}"),
        nodes => format!(
            "{named} {never} In charge in other games, but not in the main one: {}.",
            ids(nodes)
        ),
    }
}

fn label(reason: &str) -> &str {
    if reason.is_empty() { "(no reason)" } else { reason }
}

/// The ids, busiest first.
fn by_moves(tallies: &Tallies) -> Vec<&str> {
    let mut ids: Vec<_> = tallies.keys().map(String::as_str).collect();
    ids.sort_by_key(|&id| Reverse(tallies[id].moves));
    ids
}

fn tallies(report: &Report, main: &Tallies, all: &Tallies) -> Table {
    let mut table = Table::new(WIDTH)
        .words("\nPart", 3.1)
        .words("\nKind", 2.2)
        .numbers("Main game:\nmoves", 2.3)
        .numbers("\nshare", 1.4)
        .numbers("\npoints", 1.6)
        .numbers("All games:\nmoves", 2.3)
        .numbers("\nshare", 1.4)
        .numbers("points\na move", 1.6);
    let mut row = |part: String, kind: &str, ids: &[&str]| {
        let sum = |of: &Tallies| {
            ids.iter().filter_map(|&id| of.get(id)).fold(Tally::default(), |sum, &it| sum + it)
        };
        let main = sum(main);
        let all = sum(all);
        table.row([
            part,
            kind.to_owned(),
            main.moves.to_string(),
            percent(share(main.moves, report.main_game().turns)),
            main.points.to_string(),
            all.moves.to_string(),
            percent(share(all.moves, report.usage.moves())),
            format!("{:.2}", all.points as f64 / all.moves as f64),
        ]);
    };
    let ids = by_moves(all);
    for &id in ids.iter().take(MOST_ROWS) {
        let node = report.design().and_then(|design| design.get(id));
        row(name(label(id)), node.map_or("undeclared", |node| kind_name(node.kind)), &[id]);
    }
    if ids.len() > MOST_ROWS {
        row(format!("({} more)", ids.len() - MOST_ROWS), "", &ids[MOST_ROWS..]);
    }
    table
}

fn timeline(report: &Report, document: &mut Document) {
    const OTHERS: &str = "(all others)";
    let mut lanes: Vec<_> =
        by_moves(&report.main_game().usage.chose).into_iter().map(label).collect();
    if lanes.len() > MOST_LANES {
        lanes.splice(MOST_LANES - 1.., [OTHERS]);
    }
    let turns = report.record().turns.iter();
    let choosers = turns.map(|turn| label(chooser(report.design(), &turn.why)));
    let in_charge: Vec<_> =
        choosers.map(|it| if lanes.contains(&it) { it } else { OTHERS }).collect();
    let timeline = chart::timeline(&lanes, &in_charge, WIDTH);
    document.figure(timeline, "What chose each move of the main game.");
}

fn transitions(report: &Report, machine: &Design, document: &mut Document) {
    let is_state = |id: &str| machine.get(id).is_some();
    let change = |from: &str, to: &str| format!("{} to {}", quoted(from), quoted(to));
    let changes =
        report.usage.changes.iter().filter(|((from, to), _)| is_state(from) && is_state(to));
    let mut changes = Vec::from_iter(changes);
    changes.sort_by_key(|&(_, times)| Reverse(times));
    let mut table = Table::new(WIDTH)
        .words("From", 3.0)
        .words("To", 3.0)
        .words("In the design", 6.0)
        .numbers("Times", 1.5);
    let missing = report.missing_transitions();
    let mut chains = Vec::new();
    for (at, ((from, to), times)) in changes.into_iter().enumerate() {
        let edges = machine.links().filter(|&(start, end, _)| start == from && end == to);
        let labels: Vec<_> =
            edges.map(|(.., label)| if label.is_empty() { "yes" } else { label }).collect();
        let is_missing = missing.contains(&(from, to, *times));
        if labels.is_empty() && !is_missing {
            chains.push(change(from, to));
        }
        if at < MOST_ROWS {
            let declared = match labels[..] {
                [] if is_missing => "missing".to_owned(),
                [] => "by way of other states".to_owned(),
                _ => labels.join("; "),
            };
            table.row([name(from), name(to), declared, times.to_string()]);
            if is_missing {
                table.highlight(RED.tint(0.15));
            }
        }
    }
    if table.is_empty() {
        return;
    }
    document.table(
        &table,
        "The commonest changes of state from one move to the next, in all the agent's games.",
    );
    let unseen = machine.links().filter(|&(from, to, _)| {
        from != to && !report.usage.changes.contains_key(&(from.to_owned(), to.to_owned()))
    });
    let unseen = list(unseen.map(|(from, to, _)| change(from, to)));
    let undeclared = report.usage.chose.keys().filter(|id| !id.is_empty() && !is_state(id));
    let undeclared = list(undeclared.map(|id| quoted(id)));
    let mut lacking = if !missing.is_empty() {
        let changes = list(missing.iter().map(|(from, to, _)| change(from, to)));
        format!("Seen in play, but missing from the design: {changes}.")
    } else if undeclared.is_empty() {
        "The design accounts for every change of state.".to_owned()
    } else {
        "The design has each change between its own states.".to_owned()
    };
    if !undeclared.is_empty() {
        lacking += &format!(" Seen in play, but no state of the design: {undeclared}.");
    }
    if !chains.is_empty() {
        lacking += &format!(" Made by several transitions in one turn: {}.", list(chains));
    }
    document.paragraph(&match unseen.as_str() {
        "" => format!("{lacking} Every transition was seen."),
        _ => format!("{lacking} In the design, but never seen between two moves: {unseen}."),
    });
}

/// Whether a machine that takes several transitions in a turn could make this change.
fn leads_to(machine: &Design, from: &str, to: &str) -> bool {
    let mut seen = HashSet::<_>::from_iter([from]);
    let mut open = vec![from];
    while let Some(state) = open.pop() {
        let next = machine.links().filter(|&(start, ..)| start == state);
        open.extend(next.map(|(_, end, _)| end).filter(|&state| seen.insert(state)));
    }
    seen.contains(to)
}

fn ghost(report: &Report, document: &mut Document) {
    let design = report.record().ghost_design.as_ref();
    let nodes = design.iter().flat_map(|design| &design.nodes).filter(|it| it.kind.takes_charge());
    let mut moves: IndexMap<_, _> = nodes.map(|node| (node.id.as_str(), 0)).collect();
    for turn in report.record().turns.iter().filter(|turn| !turn.ghost_why.is_empty()) {
        *moves.entry(chooser(design, &turn.ghost_why)).or_insert(0) += 1;
    }
    moves.sort_by_key(|_, &moves| Reverse(moves));
    if moves.values().any(|&moves| moves > 0) {
        let chosen = |(id, moves)| format!("{} ({})", quoted(id), count(moves, "move"));
        let moves = list(moves.into_iter().map(chosen));
        document.paragraph(&format!("In the main game the ghost's moves were chosen by {moves}."));
    }
}
