//! The techniques under the paths of release 0.1.0. `decisions` has the tests of their engines.

use std::cell::Cell;

use pacman_agents::behavior_tree::{BehaviorTree as Tree, Status};
use pacman_agents::decision_tree::DecisionTree;
use pacman_agents::fsm::StateMachine;
use pacman_agents::goap::{Goal, Goap, Operator};
use pacman_agents::gob::{Activity, Goals};
use pacman_agents::htn::{Method, Primitive, TaskNetwork};
use pacman_agents::{Action, Condition, Decider};
use pacman_engine::DesignError;

fn act(id: &'static str) -> Action<&'static str> {
    Action::new(id, "", id)
}

fn over(limit: i32) -> Condition<i32> {
    Condition::new(format!("over {limit}?"), "", move |&n| n > limit)
}

fn whys(decider: &mut impl Decider<i32>, worlds: &[i32]) -> Vec<String> {
    worlds.iter().map(|n| decider.choose(n).map_or("-".into(), |choice| choice.why)).collect()
}

fn edges(decider: &impl Decider<i32>) -> Vec<String> {
    let edges = decider.design().edges.into_iter();
    edges.map(|edge| format!("{}-{}->{}", edge.from, edge.label, edge.to)).collect()
}

#[test]
fn a_decision_tree_names_its_path_and_draws_a_repeated_leaf_once() {
    let inner = DecisionTree::ask(over(9), act("rest"), act("work"));
    let mut tree = DecisionTree::ask(over(0), inner, act("rest"));
    assert_eq!(whys(&mut tree, &[0, 5]), ["over 0? > rest", "over 0? > over 9? > work"]);
    assert_eq!(
        edges(&tree),
        ["over 0?-yes->over 9?", "over 0?-no->rest", "over 9?-yes->rest", "over 9?-no->work"]
    );
    assert_eq!(tree.design().check(), Ok(()));
}

#[test]
fn a_machine_passes_through_states_in_one_turn_and_never_spins() {
    let mut machine =
        ["a", "b", "c"].map(act).into_iter().fold(StateMachine::new(), |m, s| m.state(s));
    for (from, to) in [("a", "b"), ("b", "c"), ("c", "a")] {
        machine = machine.transition(from, to, "go", |&n: &i32| n > 0);
    }
    assert_eq!(whys(&mut machine, &[0, 1, 0, 1]), ["a", "c: go", "c", "b: go"]);
    assert_eq!(edges(&machine), ["a-go->b", "b-go->c", "c-go->a"]);
    machine.reset();
    assert_eq!(whys(&mut machine, &[0]), ["a"]);
}

#[test]
fn a_machine_takes_its_first_transition_and_times_out() {
    let mut machine = StateMachine::new()
        .state(act("wait"))
        .state(act("run"))
        .state(act("quit"))
        .transition("wait", "nowhere", "typo", |_| true)
        .transition("wait", "run", "alarm", |&n: &i32| n > 0)
        .timeout("wait", "quit", 2);
    assert_eq!(whys(&mut machine, &[0, 0, 0]), ["wait", "wait", "quit: after 2 turns"]);
    machine.reset();
    assert_eq!(whys(&mut machine, &[0, 0, 1])[2], "run: alarm");
    assert_eq!(machine.design().check(), Err(DesignError::UnknownNode("nowhere".into())));
}

#[test]
fn a_higher_branch_interrupts_a_running_one_at_once() {
    let alarm = Tree::sequence("alarm", "", [over(5).into(), act("run").into()]);
    let walk =
        Tree::action(act("walk"), |&n| if n < 3 { Status::Running } else { Status::Success });
    let errand = Tree::sequence("errand", "", [walk, act("shop").into()]);
    let mut tree = Tree::selector("root", "", [alarm, errand]);
    assert_eq!(
        whys(&mut tree, &[0, 9, 0, 3]),
        [
            "root > errand > walk",
            "root > alarm > run",
            "root > errand > walk",
            "root > errand > shop"
        ]
    );
    assert_eq!(edges(&tree)[..3], ["root-->alarm", "alarm-->over 5?", "alarm-->run"]);
}

#[test]
fn decorators_invert_and_limit() {
    let steps = [Tree::invert("not", over(0)), Tree::limit("twice", 2, act("knock"))];
    let mut tree = Tree::sequence("s", "", steps);
    let knock = "s > twice > knock";
    assert_eq!(whys(&mut tree, &[0, 1, 0, 0]), [knock, "-", knock, "-"]);
    tree.reset();
    assert_eq!(whys(&mut tree, &[0]), [knock]);
}

#[test]
fn goals_are_weighed_together_and_side_effects_count() {
    let mut goals = Goals::new()
        .goal("eat", "", |_: &i32| 4.0)
        .goal("rest", "", |&fatigue| fatigue.into())
        .activity(Activity::new(act("feast")).changes("eat", |_| -9.0).changes("rest", |_| 1.0))
        .activity(Activity::new(act("snack")).changes("eat", |_| -2.0))
        .activity(Activity::new(act("sleep")).when(|&n| n > 5).changes("rest", |_| -9.0));
    assert_eq!(
        whys(&mut goals, &[0, 3, 5, 6]),
        [
            "eat > feast: discontent 16.0 to 1.0",
            "eat > snack: discontent 25.0 to 13.0",
            "eat > snack: discontent 41.0 to 29.0",
            "rest > sleep: discontent 52.0 to 16.0",
        ]
    );
    assert_eq!(edges(&goals), ["eat-->feast", "rest-->feast", "eat-->snack", "rest-->sleep"]);
}

#[test]
fn goap_repeats_an_action_and_changes_plan_with_the_costs() {
    let mut goap = Goap::new()
        .goal(Goal::new("warm", "").wants("fire", 1..))
        .operator(Operator::new(act("light")).needs("logs", 3..).sets("fire", 1))
        .operator(Operator::new(act("chop")).adds("logs", 1).cost(|_| 2))
        .operator(Operator::new(act("buy")).adds("logs", 3).cost(|&price: &i32| price as u32));
    assert_eq!(
        whys(&mut goap, &[7, 5]),
        ["warm > chop: cost 7, then chop x2, then light", "warm > buy: cost 6, then light"]
    );
    assert_eq!(edges(&goap), ["warm-fire->light", "light-logs->chop", "light-logs->buy"]);
}

#[test]
fn goap_passes_over_goals_that_are_met_irrelevant_too_dear_or_endless() {
    let mut goap = Goap::new()
        .fact("here", |&n: &i32| n)
        .goal(Goal::new("met", "").wants("here", ..9))
        .goal(Goal::new("irrelevant", "").when(|_| false).wants("far", 1..))
        .goal(Goal::new("dear", "").budget(|&n| n as u64).wants("far", 2..))
        .goal(Goal::new("odd", "").wants("even", 1..=1))
        .goal(Goal::new("last", "").wants("far", 1..))
        .operator(Operator::new(act("walk")).adds("far", 1))
        .operator(Operator::new(act("skip")).adds("even", 2));
    assert_eq!(whys(&mut goap, &[1, 2]), ["last > walk: cost 1", "dear > walk: cost 2, then walk"]);
}

#[test]
fn goap_finds_a_plan_of_46_steps() {
    let (mut goap, mut build) = (Goap::new(), Operator::new(act("build")).sets("hut", 1));
    for thing in ["reed", "clay", "pole"] {
        goap = goap.operator(Operator::new(act(thing)).adds(thing, 1));
        build = build.needs(thing, 15..);
    }
    let plan = goap.operator(build).goal(Goal::new("shelter", "").wants("hut", 1..)).plan(&());
    assert_eq!(plan.map(|plan| (plan.cost, plan.actions.len())), Some((46, 46)));
}

#[test]
fn a_closure_need_not_be_sync() {
    let asked = Cell::new(0);
    let second_time = Condition::new("again?", "", move |_| asked.replace(1) == 1);
    let mut tree = DecisionTree::ask(second_time, act("yes"), act("no"));
    assert_eq!(whys(&mut tree, &[0, 0]), ["again? > no", "again? > yes"]);
}

fn traveller() -> TaskNetwork<i32, i32, &'static str> {
    let spend = |id, price| {
        Primitive::new(act(id)).when(move |&cash| cash >= price).effect(move |cash| *cash -= price)
    };
    TaskNetwork::new(|&cash| cash)
        .task("day", "", [Method::new("out", "", ["travel", "lunch"])])
        .task("travel", "", [Method::new("fast", "", ["taxi"]), Method::new("slow", "", ["walk"])])
        .primitive(spend("taxi", 10))
        .primitive(spend("walk", 0))
        .primitive(spend("lunch", 5))
}

#[test]
fn a_network_goes_back_into_a_finished_task_when_a_later_step_fails() {
    assert_eq!(traveller().plan(&15), Some(vec!["taxi", "lunch"]));
    assert_eq!(traveller().plan(&12), Some(vec!["walk", "lunch"]));
    assert_eq!(traveller().plan(&4), None);
    assert_eq!(edges(&traveller())[..3], ["day-->out", "out-1->travel", "out-2->lunch"]);
}

#[test]
fn a_network_takes_a_better_plan_as_soon_as_there_is_one() {
    let slow = "day > out > travel > slow > walk: then lunch";
    let fast = "day > out > travel > fast > taxi: then lunch";
    assert_eq!(whys(&mut traveller(), &[5, 15, 5]), [slow, fast, slow]);
}

#[test]
fn a_network_may_recurse_and_endless_recursion_is_no_plan() {
    let methods = [
        Method::new("done", "", []).when(|&n: &i32| n == 0),
        Method::new("again", "", ["step", "count down"]),
    ];
    let network = TaskNetwork::new(|&n: &i32| n)
        .task("count down", "", methods)
        .primitive(Primitive::new(act("step")).effect(|n| *n -= 1));
    assert_eq!(network.plan(&3), Some(vec!["step"; 3]));
    assert_eq!(network.plan(&-1), None);
}
