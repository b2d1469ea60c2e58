//! Strengths and weaknesses: each is a test of the games, stated with its figure.
//!
//! A shortfall is a weakness only if the games show that it could be avoided, because some rival did
//! better in the same games. Otherwise the map or the ghost may be to blame, and it is an observation.

use indexmap::{IndexMap, IndexSet};

use super::Report;
use crate::draw::document::{Document, WIDTH};
use crate::draw::palette::{BLUE, MUTED, RED, WHITE};
use crate::draw::scene::{Path, Pen, Scene};
use crate::draw::text::BODY;
use crate::measures::{Measures, Results, Series, mean, repeat_share, share};
use crate::words::{count, list, name, ordinal, percent, quoted};

/// The share of a bound from which a result is a strength.
const GOOD: f64 = 0.9;
/// The share from which turns without points, repeated squares or a spread of scores is a weakness.
const NOTABLE: f64 = 0.1;

/// The share by which a rival must do better for that to count.
const CLEARLY: f64 = 0.03;

const NO_RIVAL: &str =
    "No rival did clearly better, so these games do not show that it can be avoided.";

type Test = fn(&Measures) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Strength,
    Weakness,
    Observation,
}

struct Finding {
    verdict: Verdict,
    headline: &'static str,
    evidence: String,
}

fn strength(headline: &'static str, evidence: String) -> Finding {
    Finding { verdict: Verdict::Strength, headline, evidence }
}

fn weakness(headline: &'static str, evidence: String) -> Finding {
    Finding { verdict: Verdict::Weakness, headline, evidence }
}

fn observation(headline: &'static str, evidence: String) -> Finding {
    Finding { verdict: Verdict::Observation, headline, evidence }
}

pub(super) fn write(report: &Report, document: &mut Document) {
    let tests = [rank, bound, survival, pill, coverage, repeats, spread, walls, design];
    let findings: Vec<_> = tests.into_iter().flat_map(|test| test(report)).collect();
    let headings = [
        ("Strengths", Verdict::Strength),
        ("Weaknesses", Verdict::Weakness),
        ("Other observations", Verdict::Observation),
    ];
    for (heading, verdict) in headings {
        let found: Vec<_> = findings.iter().filter(|it| it.verdict == verdict).collect();
        if !found.is_empty() || verdict != Verdict::Observation {
            document.heading(heading);
        }
        if found.is_empty() && verdict != Verdict::Observation {
            document.paragraph("These games show none.");
        }
        found.into_iter().for_each(|finding| document.scene(item(finding), 6.0));
    }
}

fn item(finding: &Finding) -> Scene {
    const INDENT: f32 = 17.0;
    let mut badge = Scene::new(INDENT, 14.0);
    badge.fill(Path::circle((5.5, 7.0), 5.5), [BLUE, RED, MUTED][finding.verdict as usize]);
    if finding.verdict != Verdict::Observation {
        badge.stroke(Path::line([(2.8, 7.0), (8.2, 7.0)]), Pen::new(WHITE, 1.3));
    }
    if finding.verdict != Verdict::Weakness {
        badge.stroke(Path::line([(5.5, 4.3), (5.5, 9.7)]), Pen::new(WHITE, 1.3));
    }
    let words = [(finding.headline, BODY.bold()), (&finding.evidence, BODY)];
    let words = words.map(|(text, style)| {
        Scene::lines(&style.wrap(text, WIDTH - INDENT), style, WIDTH - INDENT)
    });
    Scene::row([badge, Scene::column(words, 0.0)], 0.0)
}

/// The ghosts whose series pass a test, grouped by what `figure` says of them.
fn ghosts(
    report: &Report,
    test: impl Fn(&Series) -> bool,
    figure: impl Fn(&Series) -> String,
) -> Option<String> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for series in report.own().series.iter().filter(|series| test(series)) {
        groups.entry(figure(series)).or_default().push(name(&series.ghost));
    }
    let joint = if groups.values().any(|ghosts| ghosts.len() > 1) { "; " } else { ", " };
    let group = |(figure, ghosts): (_, Vec<_>)| {
        let each = if ghosts.len() > 1 { "each " } else { "" };
        format!("{} ({each}{figure})", list(ghosts))
    };
    (!groups.is_empty()).then(|| Vec::from_iter(groups.into_iter().map(group)).join(joint))
}

fn games_where(series: &Series, test: Test) -> String {
    format!("in {} of {}", series.count(test), count(series.games.len(), "game"))
}

/// A shortfall against some ghosts, as up to two findings. It is a weakness against those where a
/// rival `did_better`, and an observation against the rest.
fn shortfall(
    report: &Report,
    headline: &'static str,
    has_it: impl Fn(&Series) -> bool,
    did_better: impl Fn(&Series, &Series) -> bool,
    figure: impl Fn(&Series) -> String,
    sentence: impl Fn(String) -> String,
) -> Vec<Finding> {
    let betters = |own: &Series| -> Vec<&str> {
        let is_better = |rival: &&Results| {
            rival.series.iter().any(|theirs| theirs.ghost == own.ghost && did_better(theirs, own))
        };
        report.rivals().iter().filter(is_better).map(|rival| rival.agent.as_str()).collect()
    };
    let avoidable =
        ghosts(report, |it| has_it(it) && !betters(it).is_empty(), &figure).map(|ghosts| {
            let series = report.own().series.iter().filter(|it| has_it(it));
            let rivals: IndexSet<_> = series.flat_map(betters).collect();
            let rivals = list(rivals.into_iter().map(name));
            weakness(
                headline,
                format!("{} Against one or more of them, {rivals} did better.", sentence(ghosts)),
            )
        });
    let other = ghosts(report, |it| has_it(it) && betters(it).is_empty(), &figure)
        .map(|ghosts| observation(headline, format!("{} {NO_RIVAL}", sentence(ghosts))));
    avoidable.into_iter().chain(other).collect()
}

fn rank(report: &Report) -> Vec<Finding> {
    let own = report.own().mean();
    let best = report.rivals().iter().max_by(|a, b| a.mean().total_cmp(&b.mean()));
    let finding = |best: &Results| {
        let rivals = mean(report.rivals().iter().map(Results::mean));
        let evidence = format!(
            "Its mean score of {own:.0} ranks {} of {}. Its rivals average {rivals:.0}, and the best \
             of them, {}, scores {:.0}.",
            ordinal(report.rank()),
            report.results.len(),
            best.agent,
            best.mean(),
        );
        match own >= rivals {
            true => strength("Holds its own against its rivals", evidence),
            false => weakness("Scores less than its rivals", evidence),
        }
    };
    best.map(finding).into_iter().collect()
}

fn bound(report: &Report) -> Vec<Finding> {
    let figure = |it: &Series| percent(it.share_of_bound());
    let good = percent(GOOD);
    let near = ghosts(report, |it| it.share_of_bound() >= GOOD, figure).map(|ghosts| {
        strength(
            "Close to the best possible score",
            format!("It averages at least {good} of the upper bound against {ghosts}."),
        )
    });
    let far = shortfall(
        report,
        "Short of the upper bound",
        |it| it.share_of_bound() < GOOD,
        |theirs, own| theirs.share_of_bound() > own.share_of_bound() + CLEARLY,
        figure,
        |ghosts| format!("It averages under {good} of the upper bound against {ghosts}."),
    );
    near.into_iter().chain(far).collect()
}

fn survival(report: &Report) -> Vec<Finding> {
    let caught: Test = |game| game.caught;
    let safe: Vec<_> = report.own().series.iter().filter(|it| it.count(caught) == 0).collect();
    let safe = (!safe.is_empty()).then(|| {
        let games = count(safe.iter().map(|series| series.games.len()).sum(), "game");
        let ghosts = list(safe.iter().map(|series| name(&series.ghost)));
        strength("Stays alive", format!("It was never caught in {games} against {ghosts}."))
    });
    let figure = |series: &Series| {
        let turn = mean(series.games.iter().filter(|it| it.caught).map(|it| it.turns as f64));
        format!("{}, on average on turn {turn:.0}", games_where(series, caught))
    };
    let mut last_moves = IndexMap::<_, usize>::new();
    for game in report.own().games().filter(|it| it.caught && !it.last_chooser.is_empty()) {
        *last_moves.entry(&game.last_chooser).or_default() += 1;
    }
    let last_moves =
        last_moves.iter().map(|(id, &games)| format!("{} in {}", quoted(id), count(games, "game")));
    let blame = match list(last_moves) {
        none if none.is_empty() => none,
        some => format!(" Over all captures, its last move was chosen by {some}."),
    };
    let lost = shortfall(
        report,
        "Gets caught",
        |it| it.count(caught) > 0,
        // Being caught costs no points, so a rival that lives but scores less has not done better.
        |theirs, own| theirs.count(caught) < own.count(caught) && theirs.mean() >= own.mean(),
        figure,
        |ghosts| format!("It was caught by {ghosts}.{blame}"),
    );
    safe.into_iter().chain(lost).collect()
}

fn pill(report: &Report) -> Vec<Finding> {
    if report.record().map.pill().is_none() {
        return Vec::new();
    }
    let wasted: Test = |game| game.pill.is_some() && game.meal.is_none();
    let unused: Test = |game| game.pill.is_none();
    let ate: Test = |game| game.meal.is_some();
    let points = count(report.record().rules.ghost_points.into(), "point");
    let fed = ghosts(report, |it| 2 * it.count(ate) > it.games.len(), |it| games_where(it, ate));
    let fed = fed.map(|ghosts| {
        let evidence = format!("It won the {points} for eating the ghost against {ghosts}.");
        strength("Turns the pill into points", evidence)
    });
    let fault = |test, headline, what| {
        shortfall(
            report,
            headline,
            |it| it.count(test) > 0,
            |theirs, own| theirs.count(ate) > own.count(ate) && theirs.mean() > own.mean(),
            |it| games_where(it, test),
            |ghosts| format!("It {what} against {ghosts}."),
        )
    };
    let wasted = fault(wasted, "Wastes the pill", "took the pill but did not eat the ghost");
    let unused = fault(unused, "Leaves the pill unused", "never took the pill");
    fed.into_iter().chain(wasted).chain(unused).collect()
}

fn coverage(report: &Report) -> Vec<Finding> {
    let (game, reachable) = (report.main_game(), report.reachable_squares());
    let most = reachable.min(usize::from(report.record().rules.turns) + 1);
    let covered = share(game.squares, most);
    let evidence = format!(
        "In the main game it visited {} of the {} that the walls and the turn limit allow ({}).",
        game.squares,
        count(most, "square"),
        percent(covered),
    );
    let rivals =
        report.rivals().iter().map(|it| (it.series[report.main_ghost].games[0].squares, it));
    let best = rivals.max_by_key(|it| it.0).filter(|it| share(it.0, most) > covered + CLEARLY);
    let shortfall = |headline, evidence| match best {
        Some((squares, rival)) => weakness(
            headline,
            format!("{evidence} In the same game, {} visited {squares}.", rival.agent),
        ),
        None => observation(headline, format!("{evidence} {NO_RIVAL}")),
    };
    let mut findings = vec![match covered >= GOOD {
        true => strength("Covers the map", evidence),
        false => shortfall("Leaves ground uncovered", evidence),
    }];
    let idle = game.turns - game.last_point();
    if share(idle, report.record().rules.turns.into()) >= NOTABLE && game.squares < reachable {
        let (idle, left) = (count(idle, "turn"), count(reachable - game.squares, "square"));
        let evidence = format!(
            "It scored nothing in the last {idle} of the main game, with {left} still to visit."
        );
        findings.push(shortfall("Stalls", evidence));
    }
    findings
}

fn repeats(report: &Report) -> Vec<Finding> {
    let (ours, theirs) =
        (|| report.own().games(), || report.rivals().iter().flat_map(Results::games));
    let Some((own, rivals)) = repeat_share(ours()).zip(repeat_share(theirs())) else {
        return Vec::new();
    };
    let evidence = format!(
        "Up to each game's last new square, {} of its moves were on to visited squares. For its \
         rivals the figure is {}.",
        percent(own),
        percent(rivals),
    );
    // An agent that is caught early repeats few squares, and that is no merit.
    let squares = |game: &Measures| game.squares as f64;
    let goes_as_far = mean(ours().map(squares)) >= GOOD * mean(theirs().map(squares));
    if own < GOOD * rivals && goes_as_far {
        vec![strength("Wastes fewer moves than its rivals", evidence)]
    } else if GOOD * own > rivals && own >= NOTABLE {
        vec![weakness("Wastes moves on visited squares", evidence)]
    } else {
        Vec::new()
    }
}

fn spread(report: &Report) -> Vec<Finding> {
    let is_wide =
        |it: &Series| f64::from(it.range().1 - it.range().0) > NOTABLE * f64::from(it.upper_bound);
    shortfall(
        report,
        "Depends on luck",
        is_wide,
        |theirs, own| !is_wide(theirs) && theirs.mean() >= own.mean(),
        |it| format!("from {} to {}", it.range().0, it.range().1),
        |ghosts| format!("Its score varies with the seed against {ghosts}."),
    )
}

fn walls(report: &Report) -> Vec<Finding> {
    let blocked: usize = report.own().games().map(|game| game.blocked).sum();
    let moves = count(report.usage.moves(), "move");
    let evidence =
        format!("In {blocked} of its {moves} it asked to go into a wall, and lost the turn.");
    (blocked > 0).then(|| weakness("Walks into walls", evidence)).into_iter().collect()
}

fn design(report: &Report) -> Vec<Finding> {
    let Some(covered) = report.design_coverage() else { return Vec::new() };
    let (moves, mut findings) = (count(report.usage.moves(), "move"), Vec::new());
    if !covered.never_ran.is_empty() {
        let ids = list(covered.never_ran.iter().map(|node| quoted(&node.id)));
        let (never, parts) = (covered.never_ran.len(), covered.parts);
        let evidence = format!(
            "{never} of its {parts} states, actions and goals never ran in {moves}: {ids}."
        );
        findings.push(observation("Part of the design is untested", evidence));
    }
    if covered.unexplained > 0 {
        let evidence =
            format!("{} of its {moves} name no part of the design.", covered.unexplained);
        findings.push(weakness("Acts outside its design", evidence));
    }
    let missing = report.missing_transitions().into_iter();
    let missing = list(missing.map(|(from, to, times)| {
        format!("from {} to {} ({})", quoted(from), quoted(to), count(times, "time"))
    }));
    if !missing.is_empty() {
        let evidence = format!("It went {missing}, but its design has no such transition.");
        findings.push(weakness("Makes transitions that its design lacks", evidence));
    }
    if findings.is_empty() {
        let evidence = format!(
            "Each of its {moves} names a part of the design, and each state, action and goal ({} in all) ran.",
            covered.parts
        );
        findings.push(strength("Uses its whole design", evidence));
    }
    findings
}
