//! Seeded definitions in all six techniques, over one kind of world. Two seeds give definitions that
//! share many names, as two versions of one game do.

use std::time::Duration;

use decisions::behavior_tree::{BehaviorTree as Tree, Status};
use decisions::decision_tree::DecisionTree;
use decisions::fsm::StateMachine;
use decisions::goap::{Goal, Goap, Operator};
use decisions::gob::{Activity, Goals};
use decisions::htn::{Method, Primitive, TaskNetwork};
use decisions::{Condition, Decide, Span};

use crate::{Dice, act};

pub(crate) type World = [i32; 4];
pub(crate) type Definition = Box<dyn Decide<World, Action = &'static str>>;

pub(crate) const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
pub(crate) const TECHNIQUES: [fn(&mut Dice) -> Definition; 6] = [
    |dice| Box::new(decision_tree(dice, 3)),
    |dice| Box::new(machine(dice)),
    |dice| Box::new(behavior_tree(dice, 3)),
    |dice| Box::new(goals(dice)),
    |dice| Box::new(goap(dice)),
    |dice| Box::new(network(dice)),
];

/// On most ticks nothing changes, so that searches end and timers run out.
pub(crate) fn drift(world: &mut World, dice: &mut Dice) {
    if dice.below(3) == 0 {
        world[dice.below(4) as usize] = dice.below(4) as i32;
    }
}

fn name(dice: &mut Dice) -> &'static str {
    NAMES[dice.below(5) as usize]
}

fn guard(dice: &mut Dice) -> impl Fn(&World) -> bool + use<> {
    let (at, least) = (dice.below(4) as usize, 1 + dice.below(3) as i32);
    move |world| world[at] >= least
}

fn span(dice: &mut Dice) -> Span {
    match dice.below(8) {
        ticks @ 0..4 => ticks.into(),
        tenths => Duration::from_millis(u64::from(tenths) * 100).into(),
    }
}

fn decision_tree(dice: &mut Dice, depth: u32) -> DecisionTree<World, &'static str> {
    if depth == 0 {
        return act(name(dice)).into();
    }
    let question = Condition::new(name(dice), "", guard(dice));
    DecisionTree::ask(question, decision_tree(dice, depth - 1), decision_tree(dice, depth - 1))
}

fn machine(dice: &mut Dice) -> StateMachine<World, &'static str> {
    let mut states = NAMES.to_vec();
    states.swap_remove(dice.below(5) as usize);
    let mut machine = states.iter().fold(StateMachine::new(), |it, &state| it.state(act(state)));
    machine =
        machine.group("inner", "", [states[1], states[0]]).group("outer", "", ["inner", states[2]]);
    states.extend(["inner", "outer"]);
    for _ in 0..10 {
        let [from, to] = [(); 2].map(|()| states[dice.below(6) as usize]);
        machine = match dice.below(2) {
            0 => machine.timeout(from, to, span(dice)),
            _ => machine.transition(from, to, "", guard(dice)),
        };
    }
    machine
}

fn behavior_tree(dice: &mut Dice, depth: u32) -> Tree<World, &'static str> {
    let choice = if depth == 0 { dice.below(4) } else { 4 + dice.below(11) };
    let children = |dice: &mut Dice| [(); 3].map(|()| behavior_tree(dice, depth - 1));
    let child = |dice: &mut Dice| behavior_tree(dice, depth - 1);
    match choice {
        0 => Condition::new("", "", guard(dice)).into(),
        1 => Tree::timed(act(name(dice)), span(dice)),
        2 | 3 => {
            let at = dice.below(4) as usize;
            let statuses = [Status::Running, Status::Running, Status::Success, Status::Failure];
            Tree::action(act(name(dice)), move |world: &World| statuses[world[at] as usize])
        }
        4 => Tree::selector("", "", children(dice)),
        5 => Tree::selector_with_memory("", "", children(dice)),
        6 => Tree::sequence("", "", children(dice)),
        7 => Tree::sequence_with_memory("", "", children(dice)),
        8 => Tree::parallel("", "", 2, children(dice)),
        9 => Tree::random_selector("", "", children(dice)),
        10 => Tree::weighted_selector("", "", (0..3).zip(children(dice))),
        11 => Tree::repeat("", 3, child(dice)),
        12 => Tree::timeout("", span(dice), child(dice)),
        13 => Tree::limit("", 20, child(dice)),
        _ => Tree::cooldown("", span(dice), child(dice)),
    }
}

fn goals(dice: &mut Dice) -> Goals<World, &'static str> {
    let need = |at: usize| move |world: &World| f64::from(world[at]);
    let goals = (0..4).fold(Goals::new(), |it, at| it.goal(NAMES[at], "", need(at)));
    (0..4).fold(goals, |goals, at| {
        let activity = Activity::new(act(name(dice))).changes(NAMES[at], |_| -1.0);
        goals.activity(activity.commitment(dice.below(5).into()))
    })
}

/// Its costs and its heuristic depend on a part of the world that is no fact.
fn goap(dice: &mut Dice) -> Goap<World, &'static str> {
    let far = Goal::new("far", "").when(guard(dice)).wants("c", 6..).wants("b", 2..);
    let far = far.heuristic(|world: &World, facts| u64::from(facts.get("c") < world[3]));
    let goap = Goap::new().goal(far).goal(Goal::new("near", "").wants("a", 3..));
    let goap = (0..3).fold(goap, |it, at| it.fact(NAMES[at], move |world: &World| world[at]));
    let goap = (0..5).fold(goap, |goap, number| {
        let mut step =
            Operator::new(act(name(dice))).adds(NAMES[number % 3], 1 + dice.below(2) as i32);
        if number % 3 > 0 {
            step = step.needs(NAMES[number % 3 - 1], 2..).adds(NAMES[number % 3 - 1], -2);
        }
        if dice.below(4) == 0 {
            step = step.extra_cost(["a"], |world: &World, [a]| (a + world[3]).unsigned_abs() % 3);
        }
        goap.operator(step)
    });
    let goap = goap.nodes_per_tick([4, 15, 1000][dice.below(3) as usize]);
    let goap = goap.limits(decisions::Limits::none().nodes(20 + u64::from(dice.below(60))));
    if dice.below(2) == 0 { goap.keep_plans() } else { goap }
}

fn network(dice: &mut Dice) -> TaskNetwork<World, World, &'static str> {
    let mut method = |id| Method::new(id, "", [name(dice), name(dice)]).when(guard(dice));
    let network = TaskNetwork::new(World::clone).task("live", "", ["x", "y", "z"].map(&mut method));
    NAMES.iter().fold(network, |it, &name| it.primitive(Primitive::new(act(name))))
}
