//! Random behaviour trees against the textbook's form, in which every node is an object that holds
//! its own state, and is reset when it ends or is interrupted.

use decisions::behavior_tree::BehaviorTree;
use decisions::behavior_tree::Status::{self, Failure, Running, Success};
use decisions::{Action, Condition, Decide, Event, Memory};

use crate::Dice;

/// The world is the status of each leaf, by its number.
type Tree = BehaviorTree<Vec<Status>, usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Condition,
    Action,
    Timed,
    Composite(Status, bool),
    Parallel,
    Invert,
    Loop(Status),
    Timeout,
    Limit,
    Cooldown,
}

#[derive(Debug)]
struct Node {
    kind: Kind,
    id: usize,
    /// The ticks, times or successes that the kind takes.
    number: u32,
    children: Vec<Node>,
    status: Option<Status>,
    count: u32,
    /// A limit's ticks spent, or the first tick after a cooldown.
    kept: u32,
}

#[derive(Default)]
struct Log {
    tick: u32,
    halted: Vec<usize>,
}

fn random(dice: &mut Dice, depth: u32, ids: &mut usize) -> (Node, Tree) {
    let id = *ids;
    let number = dice.below(4);
    *ids += 1;
    let choice = dice.below(if depth == 0 { 3 } else { 14 });
    let most = [0, 0, 0, 3, 3, 3, 3, 3].get(choice as usize);
    let count = most.map_or(1, |&most| most - dice.below(2).min(most));
    let (children, mut trees): (Vec<_>, Vec<_>) =
        (0..count).map(|_| random(dice, depth - 1, ids)).unzip();
    let action = Action::new("", "", id);
    let (kind, tree) = match choice {
        0 => (Kind::Condition, Condition::new("", "", move |it: &Vec<_>| it[id] == Success).into()),
        1 => (Kind::Action, Tree::action(action, move |it| it[id])),
        2 => (Kind::Timed, Tree::timed(action, number)),
        3 => (Kind::Composite(Failure, false), Tree::selector("", "", trees)),
        4 => (Kind::Composite(Failure, true), Tree::selector_with_memory("", "", trees)),
        5 => (Kind::Composite(Success, false), Tree::sequence("", "", trees)),
        6 => (Kind::Composite(Success, true), Tree::sequence_with_memory("", "", trees)),
        7 => (Kind::Parallel, Tree::parallel("", "", number as usize, trees)),
        8 => (Kind::Invert, Tree::invert("", trees.remove(0))),
        9 => (Kind::Loop(Success), Tree::repeat("", number, trees.remove(0))),
        10 => (Kind::Loop(Failure), Tree::retry("", number, trees.remove(0))),
        11 => (Kind::Timeout, Tree::timeout("", number, trees.remove(0))),
        12 => (Kind::Limit, Tree::limit("", number, trees.remove(0))),
        _ => (Kind::Cooldown, Tree::cooldown("", number, trees.remove(0))),
    };
    (Node { kind, id, number, children, status: None, count: 0, kept: 0 }, tree)
}

impl Node {
    fn is_running_action(&self) -> bool {
        self.children.is_empty() && self.status == Some(Running)
    }

    /// An action that began on this very tick was never given to the game, so it is not halted.
    fn reset(&mut self, log: &mut Log) {
        if self.is_running_action() && self.kept < log.tick {
            log.halted.push(self.id);
        }
        self.status = None;
        self.count = 0;
        self.children.iter_mut().for_each(|child| child.reset(log));
    }

    fn tick(&mut self, world: &[Status], log: &mut Log) -> Status {
        if self.children.is_empty() && self.status != Some(Running) {
            self.kept = log.tick;
        }
        let status = self.run(world, log);
        if status != Running {
            self.status = None;
            self.reset(log);
        }
        self.status = Some(status);
        status
    }

    fn run(&mut self, world: &[Status], log: &mut Log) -> Status {
        let Self { children, count, kept, number, .. } = self;
        match self.kind {
            Kind::Condition if world[self.id] == Success => Success,
            Kind::Condition => Failure,
            Kind::Action => world[self.id],
            Kind::Timed => {
                *count += 1;
                if count > number { Success } else { Running }
            }
            Kind::Composite(go_on, with_memory) => {
                for at in if with_memory { *count as usize } else { 0 }..children.len() {
                    let status = children[at].tick(world, log);
                    if status != go_on {
                        *count = at as u32;
                        children[at + 1..].iter_mut().for_each(|child| child.reset(log));
                        return status;
                    }
                }
                go_on
            }
            Kind::Parallel => {
                let goes_on = |child: &&mut Node| child.status.is_none_or(|it| it == Running);
                for child in children.iter_mut().filter(goes_on) {
                    child.tick(world, log);
                }
                let count =
                    |status| children.iter().filter(|it| it.status == Some(status)).count() as u32;
                match (count(Success), count(Running)) {
                    (done, _) if done >= *number => Success,
                    (done, running) if done + running < *number => Failure,
                    _ => Running,
                }
            }
            Kind::Invert => match children[0].tick(world, log) {
                Success => Failure,
                Failure => Success,
                Running => Running,
            },
            Kind::Loop(go_on) => loop {
                if count == number {
                    break go_on;
                }
                let was_running = children[0].status == Some(Running);
                let status = children[0].tick(world, log);
                if status != go_on {
                    break status;
                }
                *count += 1;
                if !was_running && count < number {
                    break Running;
                }
            },
            Kind::Timeout | Kind::Limit => {
                let spent = if self.kind == Kind::Limit { kept } else { count };
                let status = children[0].tick(world, log);
                *spent += u32::from(status == Running);
                if status == Running && spent > number { Failure } else { status }
            }
            Kind::Cooldown if log.tick < *kept => Failure,
            Kind::Cooldown => {
                let status = children[0].tick(world, log);
                *kept = if status == Success { log.tick + *number + 1 } else { *kept };
                status
            }
        }
    }

    fn running(&self, tick: u32, events: &mut Vec<Event<usize>>) {
        if self.is_running_action() {
            let event = if self.kept == tick { Event::Start } else { Event::Continue };
            events.push(event(self.id));
        }
        self.children.iter().for_each(|child| child.running(tick, events));
    }
}

#[test]
fn every_tree_gives_the_events_of_the_textbook_form() {
    let mut halts = 0;
    for seed in 0..3000 {
        let mut dice = Dice::new(seed);
        let mut ids = 0;
        let (mut naive, tree) = random(&mut dice, 4, &mut ids);
        let mut memory = Memory::new();
        for tick in 1..20 {
            let status = |_| [Running, Running, Success, Failure][dice.below(4) as usize];
            let world = (0..ids).map(status).collect::<Vec<_>>();
            let mut log = Log { tick, ..Log::default() };
            let succeeded = naive.tick(&world, &mut log) == Success;
            log.halted.sort_unstable();
            let mut expected: Vec<_> = log.halted.iter().map(|&id| Event::Halt(id)).collect();
            naive.running(tick, &mut expected);

            let decision = tree.decide(&mut memory, &world);
            let found: Vec<_> = decision.events().map(|event| format!("{event:?}")).collect();
            let expected: Vec<_> = expected.iter().map(|event| format!("{event:?}")).collect();
            assert_eq!(found, expected, "seed {seed}, tick {tick}");
            assert_eq!(decision.succeeded(), succeeded, "seed {seed}, tick {tick}");
            halts += log.halted.len();
        }
    }
    assert!(halts > 1000, "{halts}");
}
