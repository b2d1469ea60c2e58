//! Counting alone, against Dijkstra. Through the planner, A* would answer most small cases first.

use search::{AStar, Zero};

use super::Counting;
use crate::dice::Dice;
use crate::goap::domain::{Domain, Rule};
use crate::goap::facts::{Effect, Range, Requirement, meet};

const FACTS: usize = 4;
/// Plans are compared up to this cost, since facts have no bounds.
const CUTOFF: u64 = 13;

fn below(dice: &mut Dice, limit: u32) -> i32 {
    (dice.roll() % limit) as i32
}

fn requirement(dice: &mut Dice, scale: i32) -> Requirement {
    let end = (below(dice, 6) - 1) * scale;
    let range = match below(dice, 6) {
        0 => Range::new(&(..=end)),
        1 => Range::new(&(end..=end + scale)),
        _ => Range::new(&(end..)),
    };
    Requirement(below(dice, FACTS as u32) as usize, range)
}

fn rule(dice: &mut Dice, part: usize, scale: i32) -> Rule {
    let mut needs = Vec::from_iter((0..below(dice, 2)).map(|_| requirement(dice, scale)));
    let mut effects = Vec::new();
    for fact in 0..FACTS {
        let amount = (1 + below(dice, 3)) * scale + below(dice, 2) * (scale / 7);
        match below(dice, 14) {
            0..=3 => effects.push((fact, Effect::Add(amount))),
            4 | 5 => {
                needs.push(Requirement(fact, Range::new(&(amount..))));
                effects.push((fact, Effect::Add(-amount)));
            }
            6 => effects.push((fact, Effect::Add(-amount))),
            7 => effects.push((fact, Effect::Set(amount - scale))),
            _ => {}
        }
    }
    Rule { part, needs, effects, reads: Vec::new() }
}

#[test]
fn the_bound_is_never_too_high_and_mostly_proves_the_cheapest_plan() {
    let (mut solvable, mut proven) = (0, 0);
    for seed in 0..3000 {
        let dice = &mut Dice(seed);
        let scale = [1, 1, 1, 10_000_000][seed as usize % 4];
        let start = [(); FACTS].map(|()| below(dice, 2) * scale);
        let wants = [(); 2].map(|()| requirement(dice, scale));
        let rules = Vec::from_iter((0..7).map(|part| rule(dice, part, scale)));
        let costs = [(); 7].map(|()| 1 + below(dice, 3) as u32);
        let after = |mut facts: [i32; FACTS], rule: &Rule| {
            meet(&facts, &rule.needs).then(|| rule.apply(&mut facts)).map(|()| facts)
        };
        let steps = |&facts: &[i32; FACTS]| {
            rules.iter().filter_map(move |it| Some((after(facts, it)?, u64::from(costs[it.part]))))
        };
        let problem = search::from_pairs(steps, |facts| meet(facts, &wants));
        let report = AStar::new(Zero).cutoff(CUTOFF).solve(&problem, start).unwrap();
        let Some(cheapest) = report.solution().map(|it| it.cost) else { continue };

        let domain = Domain::new(&rules, &wants, FACTS);
        let own_costs = Vec::from_iter(domain.rules.iter().map(|rule| costs[rule.part]));
        let mut counting = Counting::new(&domain, &start, &own_costs);
        let mut best = u64::MAX;
        for _ in 0..100 {
            if let Some(runs) = counting.step(&domain, best, best < u64::MAX) {
                let mut plan = runs.iter().flat_map(|&(rule, times)| (0..times).map(move |_| rule));
                let cost = plan.clone().map(|rule| u64::from(own_costs[rule])).sum();
                let end = plan.try_fold(start, |facts, rule| after(facts, &domain.rules[rule]));
                assert!(end.is_some_and(|facts| meet(&facts, &wants)), "seed {seed}");
                best = best.min(cost);
            }
            assert!(best == cheapest || counting.lower_bound() <= cheapest, "seed {seed}");
        }
        solvable += 1;
        proven += u32::from(counting.lower_bound() >= best);
    }
    assert!(solvable > 1500 && proven * 10 > solvable * 9, "{proven} of {solvable}");
}
