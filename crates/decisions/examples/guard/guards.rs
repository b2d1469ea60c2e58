//! The same guard, six times.

use decisions::behavior_tree::{BehaviorTree as Tree, Status};
use decisions::decision_tree::DecisionTree;
use decisions::fsm::StateMachine;
use decisions::goap::{Goal, Goap, Operator};
use decisions::gob::{Activity, Goals};
use decisions::htn::{Method, Primitive, TaskNetwork};
use decisions::{Action, Condition, Decide};

use crate::night::Deed::{self, FetchSword, Fight, Patrol, Sleep};
use crate::night::Night;

type Guard = Box<dyn Decide<Night, Action = Deed>>;

pub(crate) fn all() -> [(&'static str, Guard); 6] {
    [
        ("decision-tree", Box::new(decision_tree())),
        ("fsm", Box::new(state_machine())),
        ("behavior-tree", Box::new(behavior_tree())),
        ("gob", Box::new(goals())),
        ("goap", Box::new(goap())),
        ("htn", Box::new(task_network())),
    ]
}

fn action(deed: Deed) -> Action<Deed> {
    let (id, description) = match deed {
        Patrol => ("patrol", "Walk the wall."),
        FetchSword => ("fetch sword", "Run to the armoury."),
        Fight => ("fight", "Strike the thief."),
        Sleep => ("sleep", "Doze in the tower."),
    };
    Action::new(id, description, deed)
}

fn thief() -> Condition<Night> {
    Condition::new("thief?", "Is there a thief?", Night::has_thief)
}

fn armed() -> Condition<Night> {
    Condition::new("armed?", "Has he a sword?", |night: &Night| night.armed)
}

fn tired() -> Condition<Night> {
    Condition::new("tired?", "Can he hardly stand?", Night::is_tired)
}

/// It remembers nothing, so he wakes as soon as he is no longer tired.
fn decision_tree() -> DecisionTree<Night, Deed> {
    DecisionTree::ask(
        thief(),
        DecisionTree::ask(armed(), action(Fight), action(FetchSword)),
        DecisionTree::ask(tired(), action(Sleep), action(Patrol)),
    )
}

/// Its state is its memory, so he sleeps until he is rested.
fn state_machine() -> StateMachine<Night, Deed> {
    let states = [Patrol, FetchSword, Fight, Sleep].map(action).into_iter();
    states
        .fold(StateMachine::new(), StateMachine::state)
        .transition("patrol", "fetch sword", "thief", Night::has_thief)
        .transition("patrol", "sleep", "tired", Night::is_tired)
        .transition("fetch sword", "fight", "armed", |night| night.armed)
        .transition("fight", "patrol", "thief gone", |night| !night.has_thief())
        .transition("sleep", "fetch sword", "thief", Night::has_thief)
        .transition("sleep", "patrol", "rested", |night| night.fatigue == 0)
}

/// The sequence with memory does not ask again whether he is tired, but a thief still wakes him.
fn behavior_tree() -> Tree<Night, Deed> {
    let sleep = Tree::action(action(Sleep), |night: &Night| match night.fatigue {
        0 => Status::Failure,
        _ => Status::Running,
    });
    let arm = Tree::selector("arm", "Have a sword.", [armed().into(), action(FetchSword).into()]);
    let branches = [
        Tree::sequence("defend", "See the thief off.", [thief().into(), arm, action(Fight).into()]),
        Tree::sequence_with_memory("rest", "Sleep when tired.", [tired().into(), sleep]),
        action(Patrol).into(),
    ];
    Tree::selector("guard", "Do the most pressing thing.", branches)
}

/// No order is written down. He sleeps when fatigue comes to outweigh duty.
fn goals() -> Goals<Night, Deed> {
    let activity = |deed| Activity::<Night, _>::new(action(deed));
    Goals::new()
        .goal("safety", "Have no thief about.", |it: &Night| if it.has_thief() { 9.0 } else { 0.0 })
        .goal("duty", "Be seen on the wall.", |_| 6.0)
        .goal("rest", "Do not get tired.", |night| night.fatigue.into())
        .activity(activity(Patrol).changes("duty", |_| -6.0))
        .activity(activity(FetchSword).when(|night| !night.armed).changes("safety", |_| -5.0))
        .activity(activity(Fight).when(|night| night.armed).changes("safety", |_| -9.0))
        .activity(activity(Sleep).changes("rest", |_| -5.0))
}

/// Nothing says to fetch the sword first. The planner finds that out from what fighting needs.
fn goap() -> Goap<Night, Deed> {
    let operator = |deed| Operator::new(action(deed));
    Goap::new()
        .fact("thief", |night: &Night| night.thief)
        .fact("armed", |night| night.armed)
        .fact("fatigue", |night| night.fatigue)
        .goal(Goal::new("be safe", "Have no thief about.").wants("thief", ..=0))
        .goal(Goal::new("be awake", "Do not be tired.").wants("fatigue", ..7))
        .goal(Goal::new("keep watch", "Make a round of the wall.").wants("rounds", 1..))
        .operator(operator(Patrol).adds("rounds", 1))
        .operator(operator(FetchSword).sets("armed", 1))
        .operator(operator(Fight).needs("armed", 1..).adds("thief", -1))
        .operator(operator(Sleep).adds("fatigue", -5))
}

/// He imagines the whole fight, blow by blow, before he begins it.
fn task_network() -> TaskNetwork<Night, Night, Deed> {
    let primitive = |deed| Primitive::new(action(deed));
    let guard = [
        Method::new("defend", "There is a thief.", ["drive off"]).when(Night::has_thief),
        Method::new("rest", "He is tired.", ["sleep", "patrol"]).when(Night::is_tired),
        Method::new("keep watch", "All is quiet.", ["patrol"]),
    ];
    let drive_off = [
        Method::new("gone", "The thief has fled.", []).when(|night: &Night| !night.has_thief()),
        Method::new("strike", "Strike, and go on.", ["fight", "drive off"]),
        Method::new("arm first", "Get a sword, and go on.", ["fetch sword", "drive off"]),
    ];
    TaskNetwork::new(Night::clone)
        .task("guard", "Guard the castle.", guard)
        .task("drive off", "Be rid of the thief.", drive_off)
        .primitive(primitive(Patrol))
        .primitive(primitive(Sleep))
        .primitive(primitive(FetchSword).effect(|night: &mut Night| night.armed = true))
        .primitive(primitive(Fight).when(|night| night.armed).effect(|night| night.thief -= 1))
}
