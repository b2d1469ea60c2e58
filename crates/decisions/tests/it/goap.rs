use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use decisions::goap::{Goal, Goap, Operator};
use decisions::{Action, Cancel, Decide, DesignError, Limits, Memory, StopReason};

use crate::{Dice, act, taken, whys};

const FACTS: [&str; 3] = ["a", "b", "c"];
/// Goals are compared up to this cost, since facts have no bounds.
const BUDGET: u64 = 12;

type Ranges = Vec<(usize, i32, i32)>;

#[derive(Debug)]
struct Recipe {
    needs: Ranges,
    /// A fact, whether it is set and not added to, and the number.
    effects: Vec<(usize, bool, i32)>,
    cost: u32,
}

fn meet(facts: [i32; 3], ranges: &Ranges) -> bool {
    ranges.iter().all(|&(fact, least, most)| (least..=most).contains(&facts[fact]))
}

impl Recipe {
    fn apply(&self, mut facts: [i32; 3]) -> Option<[i32; 3]> {
        meet(facts, &self.needs).then(|| {
            for &(fact, sets, number) in &self.effects {
                facts[fact] = if sets { number } else { facts[fact] + number };
            }
            facts
        })
    }
}

fn dijkstra(start: [i32; 3], wants: &Ranges, recipes: &[Recipe]) -> Option<u64> {
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    let mut closed = HashSet::new();
    while let Some(Reverse((cost, facts))) = open.pop().filter(|it| it.0.0 <= BUDGET) {
        if meet(facts, wants) {
            return Some(cost);
        }
        if closed.insert(facts) {
            let next = |it: &Recipe| Some(Reverse((cost + u64::from(it.cost), it.apply(facts)?)));
            open.extend(recipes.iter().filter_map(next));
        }
    }
    None
}

fn ranges(dice: &mut Dice, count: u32) -> Ranges {
    let mut range = |_| {
        let fact = dice.below(3) as usize;
        let end = dice.below(7) as i32 - 2;
        let (least, most) =
            [(end, i32::MAX), (i32::MIN, end), (end, end + 1)][dice.below(3) as usize];
        (fact, least, most)
    };
    (0..count).map(&mut range).collect()
}

#[test]
fn a_plan_works_and_costs_what_dijkstra_finds() {
    let mut long_plans = 0;
    for seed in 0..4000 {
        let mut dice = Dice::new(seed);
        let start = [0; 3].map(|_| dice.below(3) as i32 - 1);
        let count = 1 + dice.below(3);
        let wants = ranges(&mut dice, count);
        let mut recipe = |_| {
            let needs = dice.below(3);
            let effects = 1 + dice.below(2);
            let effect = |_| (dice.below(3) as usize, dice.below(3) == 0, dice.below(6) as i32 - 2);
            let effects = (0..effects).map(effect).collect();
            Recipe { needs: ranges(&mut dice, needs), effects, cost: 1 + dice.below(4) }
        };
        let recipes: Vec<_> = (0..6).map(&mut recipe).collect();

        let goal = Goal::new("goal", "").budget(|()| BUDGET);
        let goal = wants.iter().fold(goal, |it, &(fact, a, b)| it.wants(FACTS[fact], a..=b));
        let mut goap = Goap::new().goal(goal).limits(Limits::none());
        for (fact, value) in FACTS.into_iter().zip(start) {
            goap = goap.fact(fact, move |()| value);
        }
        for (index, &Recipe { ref needs, ref effects, cost }) in recipes.iter().enumerate() {
            let operator = Operator::new(Action::new("step", "", index)).cost(move |()| cost);
            let operator =
                needs.iter().fold(operator, |it, &(fact, a, b)| it.needs(FACTS[fact], a..=b));
            goap = goap.operator(effects.iter().fold(operator, |it, &(fact, sets, number)| {
                if sets { it.sets(FACTS[fact], number) } else { it.adds(FACTS[fact], number) }
            }));
        }

        let plan = goap.plan(&()).unwrap();
        let cheapest = dijkstra(start, &wants, &recipes).filter(|&cost| cost > 0);
        assert_eq!(plan.as_ref().map(|plan| plan.cost), cheapest, "seed {seed}");
        if let Some(plan) = plan {
            let end = plan.actions.iter().try_fold(start, |facts, &it| recipes[it].apply(facts));
            assert!(meet(end.unwrap(), &wants), "seed {seed}");
            long_plans += usize::from(plan.actions.len() > 2);
        }
    }
    assert!(long_plans > 150, "{long_plans}");
}

/// Fifteen each of three things, one at a time, and then one step to build.
fn builder(goal: Goal<i32>) -> Goap<i32, &'static str> {
    let mut goap = Goap::new();
    let mut build = Operator::new(act("build")).sets("hut", 1);
    for thing in ["reed", "clay", "pole"] {
        goap = goap.operator(Operator::new(act(thing)).adds(thing, 1));
        build = build.needs(thing, 15..);
    }
    goap.operator(build).goal(goal.wants("hut", 1..))
}

#[test]
fn a_long_plan_of_independent_parts_needs_no_wide_search() {
    let goap = builder(Goal::new("shelter", "")).limits(Limits::none().nodes(100));
    assert_eq!(goap.plan(&0).unwrap().unwrap().cost, 46);
}

#[test]
fn giving_up_is_not_having_no_plan() {
    let goap = builder(Goal::new("shelter", "")).limits(Limits::none().nodes(5));
    let gave_up = goap.plan(&0).unwrap_err();
    assert_eq!((gave_up.goal.as_str(), gave_up.reason), ("shelter", StopReason::Nodes));

    let goap = goap.goal(Goal::new("potter", "").wants("clay", 1..));
    assert_eq!(whys(&goap, &[0]), ["potter > clay: cost 1, gave up on shelter"]);
    assert_eq!(goap.decide(&mut Memory::new(), &0).gave_up(), [gave_up]);

    assert_eq!(builder(Goal::new("shelter", "").budget(|_| 45)).plan(&0), Ok(None));
    assert_eq!(builder(Goal::new("palace", "").wants("gold", 1..)).plan(&0), Ok(None));

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = goap.limits(Limits::none().cancel(cancel)).plan(&0);
    assert_eq!(cancelled.unwrap_err().reason, StopReason::Cancelled);
}

#[test]
fn a_heuristic_of_your_own_finds_what_the_planner_alone_gives_up_on() {
    // With two ways to build, neither one's needs are landmarks.
    let plan = |goal| {
        let other_way = Operator::new(act("buy")).sets("hut", 1).cost(|_| 99);
        builder(goal).operator(other_way).limits(Limits::none().nodes(500)).plan(&0)
    };
    assert!(plan(Goal::new("shelter", "")).is_err());
    let guided = Goal::new("shelter", "").heuristic(|_, facts| {
        let lacking = ["reed", "clay", "pole"].map(|thing| (15 - facts.get(thing)).max(0));
        (lacking.iter().sum::<i32>() + 1 - facts.get("hut")) as u64
    });
    assert_eq!(plan(guided).unwrap().unwrap().cost, 46);
}

#[test]
fn it_repeats_an_action_and_changes_plan_with_the_costs() {
    let goap = Goap::new()
        .goal(Goal::new("warm", "").wants("fire", 1..))
        .operator(Operator::new(act("light")).needs("logs", 3..).sets("fire", 1))
        .operator(Operator::new(act("chop")).adds("logs", 1).cost(|_| 2))
        .operator(Operator::new(act("buy")).adds("logs", 3).cost(|&price: &i32| price as u32));
    let expected =
        ["warm > chop: cost 7, then chop x2, then light", "warm > buy: cost 6, then light"];
    assert_eq!(whys(&goap, &[7, 5]), expected);
    assert_eq!(taken(&goap, &[5]), ["warm-fire->light", "light-logs->buy"]);
    let typo = goap.goal(Goal::new("dry", "").wants("fier", 1..));
    assert_eq!(typo.design().check(), Err(DesignError::Undefined("fier".into())));
}
