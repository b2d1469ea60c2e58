use std::sync::Arc;

use super::*;

/// The headlines under each of the three headings.
fn headlines(report: &Report) -> [Vec<String>; 3] {
    let (pages, _) = report.pages();
    let texts = pages.scenes.iter().flat_map(Scene::texts);
    let mut found = <[Vec<String>; 3]>::default();
    let mut under = 0;
    for (_, text, style) in texts.skip_while(|it| it.1 != "Strengths") {
        match ["Strengths", "Weaknesses", "Other observations"].iter().position(|it| *it == text) {
            Some(heading) => under = heading,
            None if style == style.bold() => found[under].push(text.to_owned()),
            None => {}
        }
    }
    found
}

#[test]
fn a_shortfall_is_a_weakness_only_if_a_rival_did_better() {
    let caught = "Gets caught by every ghost".to_owned();
    let idle = silent(&[Move::Stay]);
    let [_, weaknesses, _] = headlines(&report_on(&idle, &game("classic", 200)));
    assert!(weaknesses.iter().any(|it| it.starts_with("Gets caught by")), "{weaknesses:?}");
    // Nobody escapes from a corridor, and nobody reaches a pill that is walled off.
    let study = study(&game("P.G#o", 60), AgentKind::Planner, AgentKind::ALL);
    let [_, weaknesses, observations] = headlines(&study.run().unwrap());
    assert!(weaknesses.is_empty() && observations.contains(&caught), "{observations:?}");
}

#[test]
fn each_matter_has_one_finding_that_names_its_ghosts() {
    let matters: [&[&str]; 8] = [
        &["Ranks"],
        &["best possible", "upper bound"],
        &["alive", "caught"],
        &["pill"],
        &["ground"],
        &["moves"],
        &["luck"],
        &["design"],
    ];
    let game = game("classic", 300);
    for agent in [AgentKind::Fsm, AgentKind::DecisionTree, AgentKind::Gob] {
        let mut study = study(&game, agent, &[AgentKind::Htn, AgentKind::BehaviorTree]);
        study.options.shield = false;
        study.report.seeds = 2;
        let report = study.run().unwrap();
        let all = headlines(&report).concat();
        for words in matters {
            let said = all.iter().filter(|it| words.iter().any(|word| it.contains(word)));
            assert!(said.count() <= 1, "{words:?} in {all:?}");
        }
        let survival = all.iter().find(|it| it.contains("caught") || it.contains("alive")).unwrap();
        for series in &report.own().series {
            let is_named = survival.contains(&series.ghost) || survival.contains("every ghost");
            let was_caught = series.captures() > 0;
            assert_eq!(is_named, was_caught == survival.contains("caught"), "{survival}");
        }
    }
}

#[test]
fn an_agent_that_never_moves_has_no_strengths() {
    let design = machine(&["wait"], &[]);
    let idle = Scripted(Some(design), vec![(Move::Stay, "wait".to_owned())]);
    // On the last two maps it scores all that can be scored.
    for (map, turns) in [("classic", 8), ("P....#G", 20), ("P#G", 20), (YARD, 0)] {
        let [strengths, ..] = headlines(&report_on(&idle, &game(map, turns)));
        assert_eq!(strengths, [""; 0], "{map}");
    }
    let [_, weaknesses, _] = headlines(&report_on(&idle, &game("classic", 8)));
    assert!(weaknesses.contains(&"Stays on its first square against every ghost".to_owned()));
}

#[test]
fn a_tie_is_called_one() {
    let report = report_on(&silent(&[Move::E]), &game("P...#G", 3));
    assert_says(&proofread(&report), "joint 1st of 2 agents");
    let [strengths, _, observations] = headlines(&report);
    assert_eq!(observations, ["Ranks joint 1st of 2 by mean score over all ghosts"]);
    // The ghost is walled off, so staying alive is not among them.
    let near = "Close to the best possible score against every ghost";
    assert_eq!(strengths, [near, "Covers the ground against every ghost"]);
}

/// A report in which the agent and one rival scored so against the ghosts, whose bounds are 1000.
fn with_scores(scores: [[u32; 5]; 2]) -> Report {
    let mut report = report_on(&silent(&[Move::E]), &game("P...#G", 3));
    for (results, scores) in report.results.iter_mut().zip(scores) {
        for (series, score) in results.series.iter_mut().zip(scores) {
            series.upper_bound = 1000;
            Arc::make_mut(&mut series.games[0]).score = score;
        }
    }
    report
}

#[test]
fn one_ghost_does_not_outweigh_the_others() {
    let [strengths, weaknesses, _] = headlines(&with_scores([[700, 990, 990, 990, 896], [900; 5]]));
    // A share that is shown as 90% is not called less.
    let near =
        "Close to the best possible score against the greedy, chaser, perfect and wary ghosts";
    assert!(weaknesses.is_empty() && strengths.join(" ").contains(near), "{strengths:?}");

    let [.., observations] = headlines(&with_scores([[990, 490, 490, 490, 490], [500; 5]]));
    assert_eq!(observations[0], "Ranks 1st of 2 by mean score over all ghosts");
}

#[test]
fn a_ghost_that_cannot_be_eaten_wastes_no_pill() {
    let all = headlines(&report_on(&silent(&[Move::E]), &game("Po..#G", 3))).concat();
    assert!(all.iter().all(|it| !it.contains("pill")), "{all:?}");
}
