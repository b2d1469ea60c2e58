use decisions::htn::{Method, Primitive, TaskNetwork};
use decisions::{Decide, DesignError, Memory};

use crate::{act, events, taken, whys};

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
fn it_goes_back_into_a_finished_task_when_a_later_step_fails() {
    assert_eq!(traveller().plan(&15), Ok(Some(vec!["taxi", "lunch"])));
    assert_eq!(traveller().plan(&12), Ok(Some(vec!["walk", "lunch"])));
    assert_eq!(traveller().plan(&4), Ok(None));
}

#[test]
fn it_takes_a_better_plan_on_replanning_and_halts_the_old_step() {
    let slow = "day > out > travel > slow > walk: then lunch";
    let fast = "day > out > travel > fast > taxi: then lunch";
    assert_eq!(whys(&traveller(), &[5, 15, 5]), [slow, fast, slow]);
    assert_eq!(events(&traveller(), &[5, 15])[1], "Halt(walk) Start(taxi)");
    let edges = ["day-->out", "out-1->travel", "travel-->fast", "fast-->taxi"];
    assert_eq!(taken(&traveller(), &[15]), edges);
}

#[test]
fn it_may_recurse_and_gives_up_on_endless_recursion() {
    let methods = [
        Method::new("done", "", []).when(|&n: &i32| n == 0),
        Method::new("again", "", ["step", "count down"]),
    ];
    let network = TaskNetwork::new(|&n: &i32| n)
        .task("count down", "", methods)
        .primitive(Primitive::new(act("step")).effect(|n| *n -= 1));
    assert_eq!(network.plan(&3), Ok(Some(vec!["step"; 3])));
    assert!(network.decide(&mut Memory::new(), &0).succeeded());
    assert_eq!(whys(&network, &[-1]), ["nothing applies: gave up on count down"]);
    assert!(network.plan(&20_000).is_err());
    assert_eq!(network.max_tasks(40_001).plan(&20_000).unwrap().unwrap().len(), 20_000);
}

#[test]
fn a_step_that_names_nothing_is_refused() {
    let typo = traveller().task("night", "", [Method::new("in", "", ["sleeep"])]);
    assert_eq!(typo.design().check(), Err(DesignError::Undefined("sleeep".into())));
    assert_eq!(typo.plan(&20).unwrap_err().fault, typo.design().check().err());
}
