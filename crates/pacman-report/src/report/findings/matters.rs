//! The test of each matter.

use indexmap::IndexMap;

use super::by_ghost::Matter;
use super::{Finding, Report, Verdict};
use crate::measures::{Measures, Results, Series, mean, repeat_share, share};
use crate::words::{count, list, ordinal, percent, quoted};

/// The share of a bound from which a result is a strength.
const GOOD: f64 = 0.9;
/// The share from which turns without points, repeated squares or a spread of scores is a fault.
const NOTABLE: f64 = 0.1;
/// The share by which a rival must do better for that to count.
const CLEARLY: f64 = 0.03;

pub(super) const ALL: [fn(&Report) -> Option<Finding>; 9] =
    [rank, bound, survival, pill, coverage, repeats, luck, walls, design];

fn rank(report: &Report) -> Option<Finding> {
    let own = report.own().mean();
    let rivals = report.rivals();
    let best = rivals.iter().max_by(|a, b| a.mean().total_cmp(&b.mean()))?;
    let are_two_thirds = |some: usize| 3 * some >= 2 * rivals.len();
    let leads = are_two_thirds(rivals.iter().filter(|rival| rival.mean() < own).count());
    let trails = are_two_thirds(rivals.iter().filter(|rival| rival.mean() > own).count());
    let ahead =
        |own: &Series| report.rivals_against(own).filter(|it| it.1.mean() > own.mean()).count();
    // One lucky series can carry the mean, so the places against most ghosts must agree with it.
    let is_high = |it: &Series| 2 * ahead(it) < rivals.len();
    let is_far_behind = best.mean() > own + CLEARLY * report.own().mean_bound();
    let verdict = if leads && report.against_most(|it| is_high(it) && report.plays_in_earnest(it)) {
        Verdict::Strength
    } else if trails && is_far_behind && report.against_most(|it| !is_high(it)) {
        Verdict::Weakness
    } else {
        Verdict::Observation
    };
    let evidence = format!(
        "Its mean score is {own:.0}. Its rivals average {:.0}, and the best of them, {}, scores \
         {:.0}. It comes {}.",
        mean(rivals.iter().map(Results::mean)),
        best.agent,
        best.mean(),
        report.by_ghost(|it| ordinal(1 + ahead(it))),
    );
    let headline = format!("Ranks {} by mean score over all ghosts", report.rank());
    Some(Finding { verdict, headline, evidence })
}

/// Judged in whole per cent, as the reader sees it.
fn is_good(share: f64) -> bool {
    (share * 100.0).round() / 100.0 >= GOOD
}

fn bound(report: &Report) -> Option<Finding> {
    let is_near = |it: &Series| is_good(it.share_of_bound());
    let did_better =
        |theirs: &Series, own: &Series| theirs.share_of_bound() > own.share_of_bound() + CLEARLY;
    let is_outdone = |own: &Series| {
        let betters = report.rivals_against(own).filter(|it| did_better(it.1, own));
        2 * betters.count() > report.rivals().len()
    };
    let shares = report.by_ghost(|it| percent(it.share_of_bound()));
    Matter::new(report, format!("As a share of the upper bound, its mean score is {shares}."))
        .merit("Close to the best possible score against", |it| is_near(it) && !is_outdone(it))
        .fault("Short of the upper bound against", |it| !is_near(it), did_better)
        .finding_on_balance()
}

fn survival(report: &Report) -> Option<Finding> {
    let figures = report.by_ghost(|it| games(it.captures(), it));
    Matter::new(report, format!("It was caught in {figures}.{}", last_moves(report)))
        .merit("Stays alive against", |it| it.captures() == 0 && ghost_can_arrive(report))
        .fault(
            "Gets caught by",
            |it| it.captures() > 0,
            |theirs, own| theirs.captures() < own.captures() && theirs.mean() >= own.mean(),
        )
        .finding()
}

fn games(some: usize, of: &Series) -> String {
    format!("{some} of {}", count(of.games.len(), "game"))
}

fn ghost_can_arrive(report: &Report) -> bool {
    let game = report.replay.game();
    let turns = report.record().rules.turns;
    let moves = game.distances().between(game.map().ghost(), game.map().pacman());
    moves.is_some_and(|moves| moves <= turns)
}

/// When the agent was caught, and what had chosen its last move.
fn last_moves(report: &Report) -> String {
    let lost = || report.own().games().filter(|game| game.caught);
    if lost().next().is_none() {
        return String::new();
    }
    let mut choosers = IndexMap::<_, usize>::new();
    for game in lost().filter(|game| !game.last_chooser.is_empty()) {
        *choosers.entry(&game.last_chooser).or_default() += 1;
    }
    let chooser = |(id, games): (&String, _)| format!("{} in {}", quoted(id), count(games, "game"));
    let blame = match list(choosers.into_iter().map(chooser)) {
        none if none.is_empty() => none,
        some => format!(", and the last move was chosen by {some}"),
    };
    let turn = mean(lost().map(|game| game.turns as f64));
    format!(
        " On average the capture came on turn {turn:.0}{blame}. A capture costs no points, so a \
         rival that lives but scores less has not done better."
    )
}

fn pill(report: &Report) -> Option<Finding> {
    let points = report.record().rules.ghost_points;
    if report.record().map.pill().is_none() || points == 0 {
        return None;
    }
    let hungry = || report.own().games().filter(|game| game.meal.is_none());
    let wasted = hungry().filter(|game| game.pill.is_some()).count();
    let unused = hungry().count() - wasted;
    let (headline, cause) = match (wasted, unused) {
        (0, 0) => ("", String::new()),
        (0, _) => ("Leaves the pill unused against", " In the rest it never took the pill.".into()),
        (_, 0) => ("Wastes the pill against", " In the rest it took the pill in vain.".into()),
        _ => (
            "Wastes or leaves the pill against",
            format!(" Of the rest, it took the pill in vain in {wasted}, and left it in {unused}."),
        ),
    };
    let points = count(points.into(), "point");
    let figures = report.by_ghost(|it| games(it.meals(), it));
    let excuse = match &report.series_where(|it| !meal_is_on_offer(report, it))[..] {
        [] => String::new(),
        series => format!(" Against {} no agent won them.", report.ghosts(series.iter().copied())),
    };
    let evidence = format!("It won the {points} for eating the ghost in {figures}.{cause}{excuse}");
    Matter::new(report, evidence)
        .merit("Turns the pill into points against", |it| it.meals() == it.games.len())
        .fault(
            headline,
            |it| it.meals() < it.games.len() && meal_is_on_offer(report, it),
            |theirs, own| theirs.meals() > own.meals() && theirs.mean() > own.mean(),
        )
        .finding()
}

/// Whether some agent ate this ghost, or the upper bound counts on that.
fn meal_is_on_offer(report: &Report, own: &Series) -> bool {
    let without_meal = report.most_squares() * usize::from(report.record().rules.square_points);
    let mut all = report.rivals_against(own).map(|it| it.1).chain([own]);
    own.upper_bound as usize > without_meal || all.any(|it| it.meals() > 0)
}

fn coverage(report: &Report) -> Option<Finding> {
    let evidence = format!(
        "Of the {} that the walls and the turn limit allow, it visited on average {}.{}",
        count(report.most_squares(), "square"),
        report.by_ghost(|it| percent(report.coverage(it))),
        stall(report),
    );
    let headline = match report.own().games().all(|game| game.squares == 1) {
        true => "Stays on its first square against",
        false => "Leaves ground uncovered against",
    };
    Matter::new(report, evidence)
        .merit("Covers the ground against", |it| is_good(report.coverage(it)))
        .fault(
            headline,
            |it| !is_good(report.coverage(it)),
            |theirs, own| report.coverage(theirs) > report.coverage(own) + CLEARLY,
        )
        .finding_on_balance()
}

/// A sentence, if the main game ends with many turns that win nothing.
fn stall(report: &Report) -> String {
    let game = report.main_game();
    let idle = game.turns - game.last_point();
    let left = report.reachable_squares() - game.squares;
    if left == 0 || share(idle, report.record().rules.turns.into()) < NOTABLE {
        return String::new();
    }
    let idle = count(idle, "turn");
    let left = count(left, "square");
    format!(" It scored nothing in the last {idle} of the main game, with {left} still to visit.")
}

fn repeats(report: &Report) -> Option<Finding> {
    let shares = |own: &Series| {
        let theirs = report.rivals_against(own).flat_map(|it| it.1.games());
        repeat_share(own.games()).zip(repeat_share(theirs))
    };
    // An agent that is caught early repeats few squares, and that is no merit.
    let goes_as_far = |own: &Series| {
        let theirs = mean(report.rivals_against(own).map(|it| report.coverage(it.1)));
        report.coverage(own) >= GOOD * theirs
    };
    let figure = |own: &Series| match shares(own) {
        Some((ours, theirs)) => format!("{} ({})", percent(ours), percent(theirs)),
        None => "not measured".to_owned(),
    };
    let evidence = format!(
        "Up to a game's last new square, the share of its moves that were on to visited squares, \
         with its rivals' in brackets, is {}.",
        report.by_ghost(figure),
    );
    Matter::new(report, evidence)
        .merit("Wastes fewer moves than its rivals against", |it| {
            goes_as_far(it) && shares(it).is_some_and(|(ours, theirs)| ours < GOOD * theirs)
        })
        .mistake("Wastes more moves than its rivals against", |it| {
            shares(it).is_some_and(|(ours, theirs)| ours >= NOTABLE && theirs < GOOD * ours)
        })
        .finding_on_balance()
}

fn luck(report: &Report) -> Option<Finding> {
    let is_wide =
        |it: &Series| f64::from(it.range().1 - it.range().0) > NOTABLE * f64::from(it.upper_bound);
    let figure = |it: &Series| match it.range() {
        (lowest, highest) if lowest == highest => format!("always {lowest}"),
        (lowest, highest) => format!("from {lowest} to {highest}"),
    };
    Matter::new(report, format!("Over the seeds it scores {}.", report.by_ghost(figure)))
        .fault("Depends on luck against", is_wide, |theirs, own| {
            !is_wide(theirs) && theirs.mean() >= own.mean()
        })
        .finding()
}

fn walls(report: &Report) -> Option<Finding> {
    let blocked: usize = report.own().games().map(|game| game.blocked).sum();
    let moves = count(report.usage.moves(), "move");
    let evidence =
        format!("In {blocked} of its {moves} it asked to go into a wall, and lost the turn.");
    Matter::new(report, evidence)
        .mistake("Walks into walls against", |it| it.count(|game| game.blocked > 0) > 0)
        .finding()
}

fn design(report: &Report) -> Option<Finding> {
    let design = report.design()?;
    let covered = report.design_coverage()?;
    let moves = count(report.usage.moves(), "move");
    let missing = report.missing_transitions();
    let mut sentences = vec![match covered.unexplained {
        0 => format!("Each of its {moves} names a part of the design."),
        some => format!("{some} of its {moves} name no part of the design."),
    }];
    if !missing.is_empty() {
        let changes = list(missing.iter().map(|&(from, to, times)| {
            format!("from {} to {} ({})", quoted(from), quoted(to), count(times, "time"))
        }));
        sentences.push(format!("It went {changes}, but its design has no such transition."));
    }
    let never = covered.never_ran.len();
    let parts = covered.parts;
    sentences.push(match list(covered.never_ran.iter().map(|node| quoted(&node.id))) {
        _ if never == 0 => format!("Each state, action and goal ({parts} in all) ran."),
        ids => format!("{never} of its {parts} states, actions and goals never ran: {ids}."),
    });
    let evidence = sentences.join(" ");

    let departs = |Measures { usage, .. }: &Measures| {
        let made = |from: &str, to: &str| usage.changes.contains_key(&(from.into(), to.into()));
        usage.chose.keys().any(|id| design.get(id).is_none())
            || missing.iter().any(|&(from, to, _)| made(from, to))
    };
    let departure = Matter::new(report, evidence.clone())
        .mistake("Departs from its design against", |it| it.count(departs) > 0);
    let (verdict, headline) = match departure.finding() {
        Some(finding) => return Some(finding),
        None if never > 0 => (Verdict::Observation, "Part of the design is untested"),
        // A design of one part cannot help using it.
        None if parts < 2 || !report.against_most(|it| report.plays_in_earnest(it)) => return None,
        None => (Verdict::Strength, "Uses its whole design, over all its games"),
    };
    Some(Finding { verdict, headline: headline.to_owned(), evidence })
}
