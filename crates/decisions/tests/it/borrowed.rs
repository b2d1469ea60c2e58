//! Worlds that are made of references.

use std::sync::LazyLock;
use std::thread;

use decisions::behavior_tree::BehaviorTreeFor;
use decisions::decision_tree::DecisionTreeFor;
use decisions::fsm::StateMachineFor;
use decisions::goap::{GoalFor, GoapFor, OperatorFor};
use decisions::gob::{ActivityFor, GoalsFor};
use decisions::htn::{Method, Primitive, TaskNetworkFor};
use decisions::{ConditionFor, Decide, Memory, World};

use crate::act;

struct Sight<'a>(&'a [u8]);

impl World for Sight<'_> {
    type View<'a> = Sight<'a>;
}

type Seen = Sight<'static>;
type Definition = Box<dyn for<'a> Decide<Sight<'a>, Action = &'static str> + Send + Sync>;

fn sees(sight: &Sight<'_>) -> bool {
    !sight.0.is_empty()
}

static ALL: LazyLock<[Definition; 6]> = LazyLock::new(|| {
    let condition = || ConditionFor::<Seen>::new("sees?", "", |it| !it.0.is_empty());
    let machine = StateMachineFor::<Seen, _>::new().state(act("idle")).state(act("run"));
    let run = ActivityFor::<Seen, _>::new(act("run")).when(|it| it.0.len() == 1);
    let goap =
        GoapFor::<Seen, _>::new().fact("wolf", sees).goal(GoalFor::new("", "").wants("wolf", ..1));
    let network = TaskNetworkFor::<Seen, _, _>::new(sees).task(
        "",
        "",
        [Method::new("", "", ["run"]).when(|&it| it)],
    );
    [
        Box::new(DecisionTreeFor::ask(condition(), act("run"), act("idle"))),
        Box::new(machine.transition("idle", "run", "", sees)),
        Box::new(BehaviorTreeFor::sequence("", "", [condition().into(), act("run").into()])),
        Box::new(GoalsFor::new().activity(run)),
        Box::new(goap.operator(OperatorFor::new(act("run")).sets("wolf", 0))),
        Box::new(network.primitive(Primitive::new(act("run")))),
    ]
});

#[test]
fn a_stored_definition_sees_what_each_thread_lends_it() {
    let runs = |wolves: Vec<u8>| {
        ALL.each_ref()
            .map(|it| it.decide(&mut Memory::new(), &Sight(&wolves)).action() == Some(&"run"))
    };
    let threads = [vec![], vec![7]].map(|wolves| thread::spawn(move || runs(wolves)));
    assert_eq!(threads.map(|it| it.join().unwrap()), [[false; 6], [true; 6]]);
}
