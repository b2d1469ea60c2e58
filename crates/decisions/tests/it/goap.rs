use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::atomic::{AtomicU32, Ordering};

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
    /// A fact whose value, if it is odd, adds 2 to the cost.
    toll: Option<usize>,
}

fn meet(facts: [i32; 3], ranges: &Ranges) -> bool {
    ranges.iter().all(|&(fact, least, most)| (least..=most).contains(&facts[fact]))
}

fn toll(value: i32) -> u32 {
    2 * (value.unsigned_abs() % 2)
}

impl Recipe {
    fn cost(&self, facts: [i32; 3]) -> u64 {
        (self.cost + self.toll.map_or(0, |fact| toll(facts[fact]))).into()
    }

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
            let next = |it: &Recipe| Some(Reverse((cost + it.cost(facts), it.apply(facts)?)));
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
            let toll = (dice.below(8) == 0).then(|| dice.below(3) as usize);
            Recipe { needs: ranges(&mut dice, needs), effects, cost: 1 + dice.below(4), toll }
        };
        let recipes: Vec<_> = (0..6).map(&mut recipe).collect();

        let goal = Goal::new("goal", "").budget(|()| BUDGET);
        let goal = wants.iter().fold(goal, |it, &(fact, a, b)| it.wants(FACTS[fact], a..=b));
        let mut goap = Goap::new().goal(goal).limits(Limits::none());
        for (fact, value) in FACTS.into_iter().zip(start) {
            goap = goap.fact(fact, move |()| value);
        }
        for (index, &Recipe { ref needs, ref effects, cost, toll: tolled }) in
            recipes.iter().enumerate()
        {
            let operator = Operator::new(Action::new("step", "", index)).cost(move |()| cost);
            let operator = tolled
                .into_iter()
                .fold(operator, |it, fact| it.extra_cost([FACTS[fact]], |(), [value]| toll(value)));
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
    let palace = builder(Goal::new("palace", "").wants("gold", 1..));
    assert_eq!(palace.fact("gold", |_| 0).plan(&0), Ok(None));

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = goap.limits(Limits::none().cancel(cancel)).plan(&0);
    assert_eq!(cancelled.unwrap_err().reason, StopReason::Cancelled);
}

#[test]
fn a_heuristic_of_your_own_proves_what_the_planner_alone_cannot() {
    // The planner's own estimates know nothing of an extra cost.
    let plan = |goal| {
        let other_way = Operator::new(act("buy")).sets("hut", 1);
        let other_way = other_way.cost(|_| 0).extra_cost(["reed", "clay", "pole"], |_, _| 99);
        builder(goal)
            .operator(other_way)
            .limits(Limits::none().nodes(500))
            .plan(&0)
            .unwrap()
            .unwrap()
    };
    assert!(plan(Goal::new("shelter", "")).is_unproven);
    let guided = Goal::new("shelter", "").heuristic(|_, facts| {
        let lacking = ["reed", "clay", "pole"].map(|thing| (15 - facts.get(thing)).max(0));
        (lacking.iter().sum::<i32>() + 1 - facts.get("hut")) as u64
    });
    let plan = plan(guided);
    assert_eq!((plan.cost, plan.is_unproven), (46, false));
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

#[test]
fn a_misspelled_fact_is_refused_wherever_it_is() {
    let fault = |[sensed, made, needed, guessed]: [&'static str; 4]| {
        let goal = Goal::new("warm", "").wants("fire", 1..);
        let goap = Goap::new()
            .fact(sensed, |&n: &i32| n)
            .goal(goal.heuristic(move |_, facts| u64::from(facts.get(guessed) < 3)))
            .operator(Operator::new(act("chop")).adds(made, 1))
            .operator(
                Operator::new(act("light")).needs(needed, 3..).adds(needed, -3).sets("fire", 1),
            );
        let fault = goap.plan(&0).err().and_then(|it| it.fault);
        assert_eq!(goap.decide(&mut Memory::new(), &0).fault(), fault.as_ref());
        fault
    };
    let alike = |a: &str, b: &str| Some(DesignError::Alike(a.into(), b.into()));
    assert_eq!(fault(["logs"; 4]), None);
    assert_eq!(fault(["Logs", "logs", "logs", "logs"]), alike("Logs", "logs"));
    assert_eq!(fault(["logs", "lgs", "logs", "logs"]), alike("logs", "lgs"));
    assert_eq!(fault(["lgos", "logs", "logs", "logs"]), alike("logs", "lgos"));
    assert_eq!(fault(["logs", "dogs", "logs", "logs"]), None);
    assert_eq!(fault(["logs", "log", "logs", "logs"]), alike("logs", "log"));
    assert_eq!(
        fault(["logs", "logs", "lgos", "logs"]),
        Some(DesignError::Undefined("lgos".into()))
    );
    assert_eq!(
        fault(["logs", "logs", "logs", "lgos"]),
        Some(DesignError::Undefined("lgos".into()))
    );
}

/// The world is the logs in hand, and the price of three.
fn camper(goal: Goal<(i32, u32)>) -> Goap<(i32, u32), &'static str> {
    Goap::new()
        .fact("logs", |world: &(i32, u32)| world.0)
        .goal(goal.wants("fire", 1..))
        .operator(Operator::new(act("light")).needs("logs", 3..).sets("fire", 1))
        .operator(Operator::new(act("buy")).adds("logs", 3).cost(|world: &(i32, u32)| world.1))
        .operator(Operator::new(act("chop")).adds("logs", 1).cost(|_| 2))
}

#[test]
fn nothing_is_searched_while_things_go_as_planned() {
    static ESTIMATES: AtomicU32 = AtomicU32::new(0);
    let goal = Goal::new("warm", "").heuristic(|_, _| {
        ESTIMATES.fetch_add(1, Ordering::Relaxed);
        0
    });
    let (goap, mut memory) = (camper(goal), Memory::new());
    let mut searches = |world| {
        assert!(!goap.decide(&mut memory, &world).is_unproven());
        ESTIMATES.swap(0, Ordering::Relaxed) > 0
    };
    let worlds = [(0, 9), (0, 9), (1, 9), (2, 9), (0, 9), (1, 8)];
    assert_eq!(worlds.map(&mut searches), [true, false, false, false, true, true]);
}

#[test]
fn a_plan_gives_way_only_to_a_cheaper_one_and_a_kept_plan_only_when_it_breaks() {
    let firsts = |goap: Goap<_, _>| {
        let mut memory = Memory::new();
        [(0, 7), (0, 6), (0, 5), (-1, 1)]
            .map(|world| *goap.decide(&mut memory, &world).action().unwrap())
    };
    assert_eq!(firsts(camper(Goal::new("warm", ""))), ["chop", "chop", "buy", "buy"]);
    assert_eq!(firsts(camper(Goal::new("warm", "")).keep_plans()), ["chop", "chop", "chop", "buy"]);
}

#[test]
fn a_cost_may_depend_on_where_the_plan_has_led() {
    let mut goal = Goal::new("round", "");
    let mut goap = Goap::new().fact("at", |&at: &i32| at);
    for (place, x) in [("far", 9), ("west", -2), ("near", 1)] {
        goal = goal.wants(place, 1..);
        let visit = Operator::new(act(place)).sets(place, 1).sets("at", x);
        goap = goap.operator(visit.extra_cost(["at"], move |_, [at]| at.abs_diff(x)));
    }
    let plan = goap.goal(goal).plan(&0).unwrap().unwrap();
    assert_eq!((plan.actions, plan.cost), (vec!["west", "near", "far"], 16));
}
