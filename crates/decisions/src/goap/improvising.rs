//! Some plan in a hurry, to offer at a limit.
//!
//! It does the counted steps as they become possible. When none is, a short breadth-first search finds
//! other steps that make one possible, such as a meal or a walk.

use std::iter;

use indexmap::IndexMap;

use super::domain::Domain;
use super::facts::meet;
use super::ordering::Runs;

/// The most states that one attempt looks at, and that one detour does.
const MOST_STATES: usize = 4000;
const DETOUR: usize = 60;

/// The counts are released in equal `batches`, since to gather everything first may fill a pack.
pub(super) fn improvise(
    domain: &Domain,
    start: &[i32],
    counts: &[u32],
    batches: u32,
) -> Option<Runs> {
    let mut done = vec![0; counts.len()];
    let mut facts = start.to_vec();
    let mut plan = Vec::new();
    let mut allowance = 0..MOST_STATES;
    let mut batch = 1;
    while !meet(&facts, &domain.wants) {
        // A rule that only sets facts may be wasted if it is done early, so it waits until it is needed.
        let is_due = |rule: usize| {
            domain.rules[rule].adds()
                && done[rule] * u64::from(batches) < u64::from(counts[rule]) * batch
        };
        let Some(rules) = detour(domain, &facts, is_due, allowance.by_ref().take(DETOUR)) else {
            batch = Some(batch + 1).filter(|&next| next <= batches.into())?;
            continue;
        };
        for rule in rules {
            domain.rules[rule].apply(&mut facts);
            done[rule] += 1;
            plan.push((rule, 1));
        }
    }
    Some(plan)
}

/// The fewest rules that end in one that is due, or in the goal.
fn detour(
    domain: &Domain,
    from: &[i32],
    is_due: impl Fn(usize) -> bool,
    allowance: impl Iterator,
) -> Option<Vec<usize>> {
    // Each state, with the state before it and the rule that led from there.
    let mut reached =
        IndexMap::<_, _, hashbrown::DefaultHashBuilder>::from_iter([(from.to_vec(), None)]);
    for (at, _) in iter::zip(0.., allowance) {
        let facts = reached.get_index(at)?.0.clone();
        let possible =
            (0..domain.rules.len()).filter(|&rule| meet(&facts, &domain.rules[rule].needs));
        let counted = possible.clone().find(|&rule| is_due(rule));
        if counted.is_some() || meet(&facts, &domain.wants) {
            let steps = iter::successors(reached[at], |step: &(usize, usize)| reached[step.0]);
            let mut rules = Vec::from_iter(counted.into_iter().chain(steps.map(|step| step.1)));
            rules.reverse();
            return Some(rules);
        }
        for rule in possible {
            let mut after = facts.clone();
            domain.rules[rule].apply(&mut after);
            reached.entry(after).or_insert(Some((at, rule)));
        }
    }
    None
}
