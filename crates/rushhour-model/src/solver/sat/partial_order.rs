//! Solutions as partially ordered plans, after the causal encodings of Kautz, McAllester and Selman
//! (1996). There is no clock, so moves that have nothing to do with each other are never ordered.
//!
//! Each piece has a list of slides, and *rests* before, between and after them. A slide that enters
//! a cell where another piece rests must come before that piece arrives or after it leaves. The
//! list ends in an *open* slide, which is counted but not described: once it is made, the piece is
//! in nobody's way, though it must still be able to get where it is needed ([`FirstVisits`]).
//! [`PartialOrder::extend`] describes the open slide and opens the next.
//!
//! Invariant: if the puzzle can be solved, some shortest solution satisfies every clause, however
//! far each list has been extended. So a lower bound on the formula's cost holds for the puzzle,
//! and a model that makes no open slide is a solution.
//!
//! That shortest solution is the one with the fewest slides whose distances, in order, are least.
//! Each of its slides but the last is *justified*: during the rest that follows, another piece
//! enters the last cell that the slide vacated. Otherwise the slide could stop a cell sooner.
//! Requiring this keeps a piece from shuffling to and fro just to reach its open slide.

use batsat::Lit;
use hashbrown::HashMap;

use super::crossings::Crossings;
use super::first_visits::FirstVisits;
use super::formula::Formula;
use super::position::{Contact, Position, contacts, positions};
use super::precedence::Event;
use super::slide::OptionalSlide;
use crate::Metric;
use crate::solver::board::Board;
use crate::solver::lanes::Slide;

/// A piece, and an index into its slides. Rest `k` is the one before slide `k`.
type SlideId = (usize, usize);

struct Timeline {
    /// The slides that are described.
    slides: Vec<OptionalSlide>,
    /// For each of those and for the open slide: whether it is made, and its event.
    is_made: Vec<Lit>,
    events: Vec<Event>,
    /// The position before each of them.
    rests: Vec<Position>,
    /// The slides of other pieces that the open slide, or a later one, may justify.
    claims: Vec<Claim>,
    /// For each of its first visits, whether that falls to the open slide or a later one.
    late_visits: Vec<Lit>,
    /// Its costs, if steps are counted.
    crossings: Option<Crossings>,
}

/// If `holds`, then `slide` is justified by a certain slide of another piece or by a later one.
#[derive(Clone, Copy)]
struct Claim {
    slide: SlideId,
    /// The other piece, as the piece of `slide` sees it.
    contact: Contact,
    holds: Lit,
}

pub(super) struct PartialOrder<'a> {
    pub(super) formula: Formula<'a>,
    board: &'a Board,
    contacts: Vec<Vec<(usize, Contact)>>,
    timelines: Vec<Timeline>,
    first_visits: FirstVisits,
    slide_of_event: HashMap<Event, SlideId>,
    orderings: HashMap<(SlideId, SlideId), Lit>,
}

impl<'a> PartialOrder<'a> {
    /// A formula in which every piece has only its open slide.
    pub(super) fn new(board: &'a Board, mut formula: Formula<'a>) -> Self {
        let contacts = contacts(board);
        let first_visits = FirstVisits::new(&mut formula, board, &contacts);
        let timeline = |(index, piece)| Timeline {
            slides: Vec::new(),
            is_made: vec![formula.variable()],
            events: vec![formula.event(None)],
            rests: vec![Position::start(&formula, piece)],
            claims: Vec::new(),
            late_visits: first_visits.of(index).iter().map(|visit| visit.happens).collect(),
            crossings: (board.metric == Metric::Steps)
                .then(|| Crossings::new(&formula, piece, |at| first_visits.reaches(index, at))),
        };
        let timelines = board.pieces.iter().enumerate().map(timeline).collect();
        let (slide_of_event, orderings) = Default::default();
        let mut plan =
            Self { formula, board, contacts, timelines, first_visits, slide_of_event, orderings };
        (0..board.pieces.len()).for_each(|piece| plan.leave_visits_to_open_slide(piece));
        plan.require_goal();
        plan
    }

    /// Whether a piece makes its open slide.
    pub(super) fn open_slide(&self, piece: usize) -> Lit {
        self.timelines[piece].is_made[self.described(piece)]
    }

    /// The literals that each cost one, which a piece got with its open slide.
    pub(super) fn newest_costs(&self, piece: usize) -> Vec<Lit> {
        match &self.timelines[piece].crossings {
            Some(crossings) => crossings.newest_costs().collect(),
            None => vec![self.open_slide(piece)],
        }
    }

    /// Whether a piece ever reaches a position other than its start.
    pub(super) fn reaches(&self, piece: usize, position: i32) -> Option<Lit> {
        self.first_visits.reaches(piece, position)
    }

    /// How many of a piece's slides are described.
    pub(super) fn described(&self, piece: usize) -> usize {
        self.timelines[piece].slides.len()
    }

    /// Describes a piece's open slide and opens another.
    pub(super) fn extend(&mut self, piece: usize) {
        let index = self.described(piece);
        let was_open = self.open_slide(piece);
        let formula = &mut self.formula;
        let timeline = &mut self.timelines[piece];
        let from = timeline.rests[index].clone();
        let slide = OptionalSlide::new(formula, &self.board.pieces[piece], from, was_open);
        let open = formula.variable();
        formula.add([!open, was_open]);
        if let Some(crossings) = &mut timeline.crossings {
            crossings.add_slide(formula, &slide.from, &slide.to);
        }
        timeline.is_made.push(open);
        timeline.events.push(formula.event(Some(timeline.events[index])));
        timeline.rests.push(slide.to.clone());
        timeline.slides.push(slide);
        self.slide_of_event.insert(timeline.events[index], (piece, index));

        self.link_visits((piece, index));
        self.leave_visits_to_open_slide(piece);
        for (other, contact) in self.contacts[piece].clone() {
            for rest in 0..=self.described(other) {
                self.avoid((piece, index), (other, rest), contact);
            }
            for slide in 0..self.described(other) {
                self.avoid((other, slide), (piece, index + 1), contact.reverse());
            }
        }
        for claim in std::mem::take(&mut self.timelines[piece].claims) {
            self.settle(claim, (piece, index));
        }
        self.justify((piece, index));
        if piece == self.board.target {
            self.require_goal();
        }
    }

    /// The described slides of the formula's model, in an order in which they can be made.
    pub(super) fn solution(&self) -> Vec<Slide> {
        let order = self.formula.events_in_order().into_iter();
        let slide = |event| {
            let &(piece, index) = self.slide_of_event.get(&event)?;
            self.timelines[piece].slides[index].value(&self.formula, piece)
        };
        order.filter_map(slide).collect()
    }

    /// The target makes its open slide exactly if its last rest is not at the goal.
    fn require_goal(&mut self) {
        let target = self.board.target;
        let goal = self.board.goal as i32;
        let [low, high] = self.timelines[target].rests[self.described(target)].exactly(goal);
        let open = self.open_slide(target);
        self.formula.add([open, low]);
        self.formula.add([open, high]);
        self.formula.add([!open, !low, !high]);
    }

    /// Ties a slide to the first visits: those that it makes, and those that it waits for.
    fn link_visits(&mut self, (piece, index): SlideId) {
        let Self { formula, board, first_visits, .. } = self;
        let Timeline { slides, events, late_visits, .. } = &mut self.timelines[piece];
        let slide = &slides[index];
        for (visit, late) in first_visits.of(piece).iter().zip(late_visits) {
            let reached = visit.is_reached_at(&slide.to);
            let later = formula.variable();
            let is_before_next = formula.precedes(visit.event, events[index + 1]);
            formula.add([!reached, visit.happens]);
            formula.add([!reached, is_before_next]);
            formula.add([!*late, reached, later]);
            formula.add([!later, *late]);
            formula.add([!later, !reached]);
            *late = later;
        }
        for &(other, contact) in &self.contacts[piece] {
            for cell in contact.cells(&board.pieces[piece]) {
                let entry = (slide.enters(cell), events[index], cell);
                first_visits.require_vacated(formula, board, entry, (other, contact));
            }
        }
    }

    /// A first visit that no described slide makes needs the open slide, and comes after it.
    fn leave_visits_to_open_slide(&mut self, piece: usize) {
        let open = self.open_slide(piece);
        let timeline = &self.timelines[piece];
        let event = timeline.events[timeline.slides.len()];
        for (visit, &late) in self.first_visits.of(piece).iter().zip(&timeline.late_visits) {
            let follows = self.formula.precedes(event, visit.event);
            self.formula.add([!late, open]);
            self.formula.add([!late, follows]);
        }
        if let Some(crossings) = &timeline.crossings {
            let visits = self.first_visits.of(piece).iter().zip(&timeline.late_visits);
            let mut destinations =
                Vec::from_iter(visits.map(|(visit, &late)| (late, visit.position)));
            destinations
                .extend((piece == self.board.target).then_some((open, self.board.goal as i32)));
            let rest = &timeline.rests[timeline.slides.len()];
            crossings.add_open_slide(
                &mut self.formula,
                &self.board.pieces[piece],
                (open, rest),
                &destinations,
            );
        }
    }

    /// Keeps a slide out of the cells that another piece covers during one of its rests.
    fn avoid(&mut self, slide: SlideId, (other, rest): SlideId, contact: Contact) {
        for cell in contact.cells(&self.board.pieces[slide.0]) {
            let enters = self.timelines[slide.0].slides[slide.1].enters(cell);
            let [near, far] = contact.clear(&self.timelines[other].rests[rest], cell);
            if [!enters, near, far].contains(&self.formula.constant(true)) {
                continue;
            }
            let has_left = self.before((other, rest), slide);
            let is_yet_to_come = rest.checked_sub(1).map(|last| self.before(slide, (other, last)));
            self.formula.add([!enters, near, far, has_left].into_iter().chain(is_yet_to_come));
        }
    }

    /// A literal which says that `earlier` is made, and that `later` is made after it or never.
    fn before(&mut self, earlier: SlideId, later: SlideId) -> Lit {
        if let Some(&literal) = self.orderings.get(&(earlier, later)) {
            return literal;
        }
        let event = |(piece, index): SlideId| self.timelines[piece].events[index];
        let literal = self.formula.precedes(event(earlier), event(later));
        self.orderings.insert((earlier, later), literal);
        self.formula.add([!literal, self.timelines[earlier.0].is_made[earlier.1]]);
        // The check for cycles implies the rest, but clauses propagate sooner.
        let known = |earlier, later| self.orderings.get(&(earlier, later)).copied();
        let next = |(piece, index): SlideId| (piece, index + 1);
        let previous = |(piece, index): SlideId| (piece, index.wrapping_sub(1));
        let weaker = [known(previous(earlier), later), known(earlier, next(later))];
        let stronger = [known(next(earlier), later), known(earlier, previous(later))];
        let opposite = known(later, earlier);
        for implied in weaker.into_iter().flatten().chain(opposite.map(|opposite| !opposite)) {
            self.formula.add([!literal, implied]);
        }
        stronger.into_iter().flatten().for_each(|cause| self.formula.add([!cause, literal]));
        literal
    }

    /// A slide that is made brings the target to the goal, or makes way for some other piece.
    fn justify(&mut self, (piece, index): SlideId) {
        let mut reasons = vec![!self.timelines[piece].is_made[index]];
        if piece == self.board.target {
            reasons.push(!self.open_slide(piece));
        }
        for (other, contact) in self.contacts[piece].clone() {
            let OptionalSlide { is_made, is_forward, ref to, .. } =
                self.timelines[piece].slides[index];
            let holds = self.formula.reluctant_variable();
            self.formula.add([!holds, is_made]);
            match contact {
                Contact::Ahead => self.formula.add([!holds, !is_forward]),
                Contact::Behind => self.formula.add([!holds, is_forward]),
                Contact::Crossing { own, other: cell } => {
                    let visits = self.first_visits.of(other).iter();
                    for visit in visits.filter(|visit| visit.cell == cell) {
                        self.formula.add([!holds, visit.happens]);
                    }
                    let past = own + 1;
                    let short = own - i32::from(self.board.pieces[piece].length);
                    self.formula.add([!holds, to.at_least(short)]);
                    self.formula.add([!holds, to.at_most(past)]);
                    self.formula.add([!holds, !is_forward, to.at_least(past)]);
                    self.formula.add([!holds, is_forward, to.at_most(short)]);
                }
            }
            reasons.push(holds);
            self.claim(Claim { slide: (piece, index), contact, holds }, (other, 0));
        }
        self.formula.add(reasons);
    }

    /// States that a claim is met by the slide `by`, or by a later slide of the same piece.
    fn claim(&mut self, claim: Claim, by: SlideId) {
        let is_in_time = self.before(by, (claim.slide.0, claim.slide.1 + 1));
        self.formula.add([!claim.holds, is_in_time]);
        if by.1 < self.described(by.0) {
            self.settle(claim, by);
        } else {
            self.timelines[by.0].claims.push(claim);
        }
    }

    /// Splits a claim: either the described slide `by` meets it, or a later one does.
    fn settle(&mut self, claim: Claim, by: SlideId) {
        let Claim { slide: (piece, index), contact, holds } = claim;
        let now = self.formula.reluctant_variable();
        let later = self.formula.reluctant_variable();
        let follows = self.before(claim.slide, by);
        self.formula.add([!holds, now, later]);
        self.formula.add([!now, holds]);
        self.formula.add([!later, holds]);
        self.formula.add([!now, follows]);
        let witness = &self.timelines[by.0].slides[by.1];
        let rest = &self.timelines[piece].rests[index + 1];
        let piece = &self.board.pieces[piece];
        if let Contact::Crossing { other, .. } = contact {
            self.formula.add([!now, witness.enters(other)]);
        } else {
            self.formula.add([!now, witness.is_made]);
            let vacated = if contact == Contact::Ahead { piece.length.into() } else { -1 };
            for at in positions(piece) {
                let [low, high] = rest.exactly(at);
                self.formula.add([!now, !low, !high, witness.enters(at + vacated)]);
            }
        }
        self.claim(Claim { holds: later, ..claim }, (by.0, by.1 + 1));
    }
}
