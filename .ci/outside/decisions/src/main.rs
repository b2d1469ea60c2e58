//! Miners on two threads who share one behaviour tree, and a planner that gives up.

use std::error::Error;
use std::thread;

use decisions::behavior_tree::{BehaviorTree as Tree, Status};
use decisions::goap::{Goal, Goap, Operator};
use decisions::{Action, Condition, Decide, Limits, Memory};

#[derive(Default)]
struct Miner {
    gold: u32,
    banked: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let laden = Condition::new("laden?", "", |miner: &Miner| miner.gold >= 3);
    let bank = Tree::action(Action::new("bank", "", false), |miner: &Miner| match miner.gold {
        0 => Status::Failure,
        _ => Status::Running,
    });
    let trip = Tree::sequence_with_memory("trip", "", [laden.into(), bank]);
    let tree = Tree::selector("miner", "", [trip, Action::new("dig", "", true).into()]);
    tree.design().check()?;
    let shift = |ticks| {
        let mut miner = Miner::default();
        let mut memory = Memory::new();
        for _ in 0..ticks {
            match tree.decide(&mut memory, &miner).action() {
                Some(true) => miner.gold += 1,
                _ => (miner.gold, miner.banked) = (miner.gold - 1, miner.banked + 1),
            }
        }
        assert!(tree.explain(&memory).dot().contains("penwidth"));
        miner.banked
    };
    let banked = thread::scope(|scope| {
        let shifts = [5, 12].map(|ticks| scope.spawn(move || shift(ticks)));
        shifts.map(|shift| shift.join().ok())
    });
    assert_eq!(banked, [Some(2), Some(6)]);

    let saver = Goap::new()
        .goal(Goal::new("retire", "").wants("gold", 50..))
        .operator(Operator::new(Action::new("dig", "", ())).adds("gold", 1));
    assert_eq!(saver.plan(&())?.map(|plan| plan.cost), Some(50));
    assert!(saver.limits(Limits::none().nodes(9)).plan(&()).is_err());
    Ok(())
}
