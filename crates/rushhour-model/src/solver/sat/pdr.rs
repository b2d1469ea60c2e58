//! Property-directed reachability, or IC3 (Bradley, 2011; Eén, Mishchenko and Brayton, 2011), over
//! one [round](super::round). It proves that there is no solution without listing the states.
//!
//! A *cube* is a set of states, given by bounds on the positions of some pieces. The engine learns
//! *lemmas*: cubes that cannot be reached within some number of rounds, the lemma's *level*.
//!
//! Invariant: no lemma holds the start, and no round leads into a lemma of level `k` from a state
//! outside all lemmas of level `k - 1` and above. So if some level has no lemma, those above it can
//! never be reached. One of them holds every solved state, and so there is no solution.
//!
//! That conclusion is reported only after [`Check`] has confirmed it. Unlike in the papers, a
//! predecessor is widened to a cube by the rules of the puzzle, and not by simulation.

use batsat::Lit;

use super::formula::Formula;
use super::invariant::{Bound, Check, Cube};
use super::position::{Contact, Position, contacts, positions};
use super::round::round;
use super::slide::OptionalSlide;
use crate::solver::engine::{Engine, Spent, Step, Work};
use crate::solver::shared::{Shared, UNSOLVABLE};

/// The formula is rebuilt after this many queries, each of which leaves a dead variable in it.
const QUERIES_PER_FORMULA: usize = 2000;

/// What the engine does next.
enum Phase<'a> {
    /// Shows that each cube cannot be reached within its level, last first.
    Block(Vec<(Cube, usize)>),
    /// Moves the lemmas of this level up, from this index on, where they hold there too.
    Propagate {
        level: usize,
        index: usize,
    },
    /// The lemmas from this level up can never be reached.
    Proven {
        level: usize,
    },
    Check(Box<Check<'a>>),
    Done {
        lower_bound: u32,
    },
}

/// The answer to whether one round can lead into a cube.
enum Entry {
    From(Cube),
    /// No, and nor can it lead into this wider cube.
    Blocked(Cube),
}

/// Lemmas that cover the goal, and the fences that it takes to keep every state out of them.
pub(super) struct Refutation {
    pub(super) fences: Vec<Bound>,
    pub(super) lemmas: Vec<Cube>,
}

pub(in crate::solver) struct Pdr<'a> {
    shared: &'a Shared<'a>,
    memory: Option<usize>,
    contacts: Vec<Vec<(usize, Contact)>>,
    /// Bounds that no piece may meet, and for each a literal that is assumed to say so.
    fences: Vec<Bound>,
    gates: Vec<Lit>,
    formula: Formula<'a>,
    round: Vec<OptionalSlide>,
    queries: usize,
    /// The lemmas of each level. Level 0 is the start alone, and has none.
    lemmas: Vec<Vec<Cube>>,
    /// For each level, a literal that switches on its lemmas and those of all levels above.
    switches: Vec<Lit>,
    phase: Phase<'a>,
    /// What the formulas before this one cost.
    earlier: Spent,
}

impl<'a> Pdr<'a> {
    pub(in crate::solver) fn new(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        // The check has a formula too.
        let memory = memory.map(|memory| memory / 2);
        let mut pdr = Self {
            shared,
            memory,
            phase: Phase::Block(vec![(Cube::solved(shared.board), 1)]),
            contacts: contacts(shared.board),
            fences: Vec::new(),
            gates: Vec::new(),
            formula: Formula::new(shared, memory),
            round: Vec::new(),
            queries: 0,
            lemmas: vec![Vec::new(); 2],
            switches: Vec::new(),
            earlier: Spent::default(),
        };
        pdr.encode();
        pdr
    }

    /// Starts afresh, and gives a proof that there is no solution in which no piece meets a fence's
    /// bound, if it finds one within the budget. The proof is not yet checked.
    pub(super) fn refute(&mut self, fences: &[Bound], budget: Work) -> Option<Refutation> {
        let deadline = self.spent().work + budget;
        self.switches.iter().chain(&self.gates).for_each(|&old| self.formula.add([!old]));
        self.fences = fences.into();
        self.lemmas = vec![Vec::new(); 2];
        self.phase = Phase::Block(vec![(Cube::solved(self.shared.board), 1)]);
        self.encode_levels();
        let level = loop {
            match self.phase {
                Phase::Proven { level } => break level,
                Phase::Done { .. } => return None,
                _ if self.spent().work > deadline => return None,
                _ => self.advance(),
            }
        };
        let lemmas = self.lemmas[level..].concat();
        let mut is_blamed = vec![false; self.fences.len()];
        for lemma in &lemmas {
            self.entry(lemma, level + 1)?;
            let gates = is_blamed.iter_mut().zip(&self.gates);
            gates.for_each(|(is_blamed, &gate)| *is_blamed |= self.formula.is_in_core(gate));
        }
        let fences = self.fences.iter().zip(is_blamed).filter(|it| it.1).map(|it| *it.0).collect();
        Some(Refutation { fences, lemmas })
    }

    fn advance(&mut self) {
        if self.queries > QUERIES_PER_FORMULA {
            self.encode();
        }
        let next = match std::mem::replace(&mut self.phase, Phase::Done { lower_bound: 0 }) {
            Phase::Block(obligations) => self.block(obligations),
            Phase::Propagate { level, index } => self.propagate(level, index),
            Phase::Proven { level } => {
                let formula = Formula::new(self.shared, self.memory);
                let check = Check::new(self.shared.board, formula, self.lemmas[level..].concat());
                Some(Phase::Check(Box::new(check)))
            }
            Phase::Check(check) => Some(self.check(check)),
            done @ Phase::Done { .. } => Some(done),
        };
        self.phase = next.unwrap_or(Phase::Done { lower_bound: 0 });
    }

    /// Builds the formula afresh: a state in which no pieces overlap, a round, and the lemmas.
    fn encode(&mut self) {
        self.earlier = self.earlier.then(self.formula.spent());
        self.formula = Formula::new(self.shared, self.memory);
        self.queries = 0;
        let formula = &mut self.formula;
        let board = self.shared.board;
        let state: Vec<_> =
            board.pieces.iter().map(|piece| Position::unknown(formula, piece)).collect();
        for ((piece, position), contacts) in board.pieces.iter().zip(&state).zip(&self.contacts) {
            for &(other, contact) in contacts {
                if let Contact::Crossing { own, .. } = contact {
                    let [near, far] = contact.clear(&state[other], own);
                    formula.add([position.short_of(own), position.beyond(own), near, far]);
                } else if contact == Contact::Ahead {
                    for at in positions(piece) {
                        let front = at + i32::from(piece.length) - 1;
                        formula.add([!position.at_least(at), state[other].beyond(front)]);
                    }
                }
            }
        }
        self.round = round(formula, board, &self.contacts, state);
        self.encode_levels();
    }

    /// Adds the start, the fences and the lemmas, each behind its own literal.
    fn encode_levels(&mut self) {
        let formula = &mut self.formula;
        let at_start = formula.variable();
        for (piece, slide) in self.shared.board.pieces.iter().zip(&self.round) {
            for bound in slide.from.exactly(piece.start.into()) {
                formula.add([!at_start, bound]);
            }
        }
        self.gates = self.fences.iter().map(|_| formula.reluctant_variable()).collect();
        for (fence, &gate) in self.fences.iter().zip(&self.gates) {
            let OptionalSlide { from, to, .. } = &self.round[fence.piece];
            [from, to].into_iter().for_each(|it| formula.add([!gate, !literal(fence, it)]));
        }
        self.switches = vec![at_start];
        for level in 1..self.lemmas.len() {
            self.add_switch();
            for lemma in self.lemmas[level].clone() {
                self.exclude(&lemma, self.switches[level]);
            }
        }
    }

    fn add_switch(&mut self) {
        let switch = self.formula.reluctant_variable();
        self.formula.add([!self.switches[self.switches.len() - 1], switch]);
        self.switches.push(switch);
    }

    /// While `switch` holds, the round starts outside `cube`.
    fn exclude(&mut self, cube: &Cube, switch: Lit) {
        let outside = cube.0.iter().map(|bound| !literal(bound, &self.round[bound.piece].from));
        self.formula.add(outside.chain([!switch]));
    }

    /// Whether a round leads into `cube` from outside it and outside the lemmas of `level - 1` and
    /// above. The cube must not hold the start. It gives `None` if the solver was stopped.
    fn entry(&mut self, cube: &Cube, level: usize) -> Option<Entry> {
        self.queries += 1;
        let query = self.formula.reluctant_variable();
        self.exclude(cube, query);
        let after = |bound: &Bound| literal(bound, &self.round[bound.piece].to);
        let mut assumptions = vec![self.switches[level - 1], query];
        assumptions.extend(cube.0.iter().map(after).chain(self.gates.iter().copied()));
        let entry = if self.formula.solve(&assumptions, u64::MAX)? {
            Entry::From(self.predecessor(cube))
        } else {
            let board = self.shared.board;
            let is_blamed = |bound: &&Bound| self.formula.is_in_core(after(bound));
            let mut core = Cube(cube.0.iter().filter(is_blamed).copied().collect());
            if core.holds_start(board) {
                core.0.extend(cube.0.iter().find(|bound| !bound.holds_start(board)));
            }
            Entry::Blocked(core)
        };
        self.formula.add([!query]);
        Some(entry)
    }

    /// The states that can reach `cube` as the model's does. Each piece that is outside its bound
    /// slides just as far as the bound, and each piece that could obstruct it stays on its side.
    fn predecessor(&self, cube: &Cube) -> Cube {
        let pieces = &self.shared.board.pieces;
        let position = |piece: usize| self.round[piece].from.value(&self.formula);
        let mut wider = Cube::default();
        for &bound in &cube.0 {
            let length = i32::from(pieces[bound.piece].length);
            let from = position(bound.piece);
            if bound.admits(from) {
                wider.restrict(bound);
                continue;
            }
            wider.restrict(Bound { at: from, ..bound });
            let entered =
                if bound.is_lower { from + length..bound.at + length } else { bound.at..from };
            for &(piece, contact) in &self.contacts[bound.piece] {
                let cell = match contact {
                    Contact::Crossing { own, other } if entered.contains(&own) => other,
                    Contact::Ahead if bound.is_lower => entered.end - 1,
                    Contact::Behind if !bound.is_lower => entered.start,
                    _ => continue,
                };
                let is_lower = position(piece) > cell;
                let at = if is_lower { cell + 1 } else { cell - i32::from(pieces[piece].length) };
                wider.restrict(Bound { piece, at, is_lower });
            }
        }
        wider
    }

    /// Widens a blocked cube by dropping each bound that it does not need, and learns it.
    fn learn(&mut self, mut cube: Cube, level: usize) -> Option<()> {
        for dropped in cube.0.clone() {
            let wider = Cube(cube.0.iter().copied().filter(|&bound| bound != dropped).collect());
            if wider.0.len() == cube.0.len() || wider.holds_start(self.shared.board) {
                continue;
            }
            if let Entry::Blocked(core) = self.entry(&wider, level)? {
                cube = core;
            }
        }
        self.add_lemma(cube, level);
        Some(())
    }

    fn add_lemma(&mut self, cube: Cube, level: usize) {
        self.exclude(&cube, self.switches[level]);
        for lemmas in &mut self.lemmas[..=level] {
            lemmas.retain(|old| !cube.contains(old));
        }
        self.lemmas[level].push(cube);
    }

    fn block(&mut self, mut obligations: Vec<(Cube, usize)>) -> Option<Phase<'a>> {
        let Some((cube, level)) = obligations.last() else {
            self.lemmas.push(Vec::new());
            self.add_switch();
            return Some(Phase::Propagate { level: 1, index: 0 });
        };
        if cube.holds_start(self.shared.board) {
            // There is a solution, which the other engines are better at finding.
            return Some(Phase::Done { lower_bound: 0 });
        }
        if self.lemmas[*level..].iter().flatten().any(|lemma| lemma.contains(cube)) {
            obligations.pop();
        } else {
            match self.entry(cube, *level)? {
                Entry::From(predecessor) => obligations.push((predecessor, level - 1)),
                Entry::Blocked(core) => self.learn(core, *level)?,
            }
        }
        Some(Phase::Block(obligations))
    }

    fn propagate(&mut self, level: usize, index: usize) -> Option<Phase<'a>> {
        let board = self.shared.board;
        if level == self.lemmas.len() - 1 {
            return Some(Phase::Block(vec![(Cube::solved(board), level)]));
        }
        if self.lemmas[level].is_empty() {
            return Some(Phase::Proven { level });
        }
        let Some(lemma) = self.lemmas[level].get(index).cloned() else {
            return Some(Phase::Propagate { level: level + 1, index: 0 });
        };
        Some(match self.entry(&lemma, level + 1)? {
            Entry::From(_) => Phase::Propagate { level, index: index + 1 },
            Entry::Blocked(core) => {
                self.add_lemma(core, level + 1);
                Phase::Propagate { level, index }
            }
        })
    }

    fn check(&mut self, mut check: Box<Check<'a>>) -> Phase<'a> {
        let verdict = check.step();
        if verdict.is_none() && !check.formula.is_full() {
            return Phase::Check(check);
        }
        debug_assert_ne!(verdict, Some(false), "a false invariant for {:?}", self.shared.board);
        self.earlier = self.earlier.then(check.formula.spent());
        Phase::Done { lower_bound: if verdict == Some(true) { UNSOLVABLE } else { 0 } }
    }
}

fn literal(bound: &Bound, position: &Position) -> Lit {
    if bound.is_lower { position.at_least(bound.at) } else { position.at_most(bound.at) }
}

impl Engine for Pdr<'_> {
    fn step(&mut self) -> Step {
        if self.shared.progress().best.is_some() {
            return Step::RETIRE;
        }
        self.advance();
        match self.phase {
            Phase::Done { lower_bound } => Step { lower_bound, retires: true },
            _ => Step::default(),
        }
    }

    fn spent(&self) -> Spent {
        let spent = self.earlier.then(self.formula.spent());
        match &self.phase {
            Phase::Check(check) => spent.then(check.formula.spent()),
            _ => spent,
        }
    }
}
