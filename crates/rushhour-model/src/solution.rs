//! Solutions as text: writing them, reading them, and replaying them on a puzzle.

use std::fmt;
use std::ops::Range;

use nom::Offset;
use text_support::{Place, shortened};

use crate::table::for_each_row;
use crate::text::{
    Fault, SOLUTION_COLUMNS as COLUMNS, Start, content, fields, integer, is_integer, is_name, lines,
};
use crate::{Direction, IllegalMove, Metric, Move, ParseError, Puzzle};

/// The CSV form has no count, so this line under its header stands for `-1`.
pub(crate) const NO_SOLUTION: &str = "# no solution";

impl Puzzle {
    /// A move in the course format, with this puzzle's label for the car: `C U 1`.
    pub fn spell(&self, mv: Move) -> impl fmt::Display + '_ {
        Spelled(self.label(mv.car()), mv)
    }

    /// Moves in the CSV form: `car,move` rows, with right and down positive.
    pub(crate) fn spell_csv(&self, moves: &[Move]) -> String {
        let row = |mv: &Move| {
            let sign = if mv.direction().is_forward() { "" } else { "-" };
            format!("{},{sign}{}\n", self.label(mv.car()), mv.distance())
        };
        std::iter::once(COLUMNS.join(",") + "\n").chain(moves.iter().map(row)).collect()
    }

    /// The move of the car with this label, legal or not.
    ///
    /// # Errors
    /// If no car has the label.
    pub fn move_of(
        &self,
        label: &str,
        direction: Direction,
        distance: usize,
    ) -> Result<Move, IllegalMove> {
        Ok(Move::new(self.labelled(label).ok_or(IllegalMove::UnknownCar)?, direction, distance))
    }

    pub(crate) fn label(&self, car: usize) -> &str {
        self.labels().get(car).map_or("?", String::as_str)
    }

    /// The car with this label or, failing that, the only one with it in another letter case.
    fn labelled(&self, label: &str) -> Option<usize> {
        let labels = self.labels();
        labels.iter().position(|own| own == label).or_else(|| {
            let mut alike =
                (0..labels.len()).filter(|&car| labels[car].eq_ignore_ascii_case(label));
            alike.next().filter(|_| alike.next().is_none())
        })
    }
}

struct Spelled<'a>(&'a str, Move);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.0, self.1.direction().letter(), self.1.distance())
    }
}

/// Someone's answer to a puzzle, read from text and not yet trusted.
pub(crate) struct Solution<'a> {
    text: &'a str,
    /// The course form's first number.
    count: Option<(i64, Range<usize>)>,
    moves: Vec<ParsedMove>,
    /// The labels of all the moves, end to end.
    labels: String,
}

struct ParsedMove {
    label: Range<usize>,
    /// `None` where the sign of the distance gives the direction.
    direction: Option<Direction>,
    distance: i64,
    span: Range<usize>,
}

impl<'a> Solution<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Self, ParseError> {
        parse(text).map_err(|fault| fault.locate(text, Start::default()))
    }

    /// Whether it is `-1`, which only a search can check.
    pub(crate) fn claims_none(&self) -> bool {
        matches!(self.count, Some((-1, _))) && self.moves.is_empty()
    }

    /// Makes the moves and adds each to `legal`, up to the first flaw.
    pub(crate) fn replay(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        legal: &mut Vec<Move>,
    ) -> Option<Flaw> {
        let flaw = |kind, span: &Range<usize>| {
            Some(Flaw { kind, place: Place::new(self.text, span.clone()) })
        };
        let mut board = puzzle.clone();
        for written in &self.moves {
            let label = &self.labels[written.label.clone()];
            match written.play(label, &mut board) {
                Ok(mv) => legal.push(mv),
                Err((attempt, reason)) => {
                    let text = match attempt {
                        Some(mv) => board.spell(mv).to_string(),
                        None => format!("car {}", shortened(label, Puzzle::MAX_LABEL)),
                    };
                    let car = attempt.map(Move::car);
                    let number = legal.len() + 1;
                    return flaw(FlawKind::Illegal { number, text, car, reason }, &written.span);
                }
            }
        }
        let actual = metric.cost(legal);
        match &self.count {
            &Some((claimed, ref span)) if claimed != i64::from(actual) => {
                flaw(FlawKind::WrongCount { claimed, actual, metric }, span)
            }
            _ if board.is_solved() => None,
            _ => {
                let label = puzzle.label(puzzle.target()).to_owned();
                flaw(FlawKind::Unsolved { label }, self.moves.last().map_or(&(0..0), |it| &it.span))
            }
        }
    }

    /// A line may hold several moves, as those of a batch do.
    fn push_line(
        &mut self,
        mut fields: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Fault<'a>> {
        let text = self.text;
        while let Some(word) = fields.next() {
            let way = fields.clone().next().unwrap_or(&word[word.len()..]);
            let Ok(direction) = way.parse() else {
                let what = "a move such as C-1, or a car, then L, R, U or D, as in C U 1";
                let expected = || Fault::expected(what, &text[span(text, word, way)]);
                let (label, distance) = signed(word).ok_or_else(expected)?;
                self.push(span(text, word, word), label, None, distance)?;
                continue;
            };
            let far = fields.nth(1).unwrap_or(&way[way.len()..]);
            let distance = integer(far).filter(|&distance| distance >= 0);
            let distance = distance.ok_or_else(|| Fault::expected("a distance in cells", far))?;
            self.push(span(text, word, far), word, Some(direction), distance)?;
        }
        Ok(())
    }

    /// Adds the move that is written at `span`, if there is memory for it.
    fn push<'l>(
        &mut self,
        span: Range<usize>,
        label: &'l str,
        direction: Option<Direction>,
        distance: i64,
    ) -> Result<(), Fault<'l>> {
        if self.moves.try_reserve(1).and(self.labels.try_reserve(label.len())).is_err() {
            return Err(Fault::new(label, "there is not enough memory for so many moves"));
        }
        let start = self.labels.len();
        self.labels.push_str(label);
        self.moves.push(ParsedMove { label: start..self.labels.len(), direction, distance, span });
        Ok(())
    }
}

impl ParsedMove {
    /// Makes the move, or gives why it cannot be made, with the move if its car exists.
    fn play(&self, label: &str, board: &mut Puzzle) -> Result<Move, (Option<Move>, IllegalMove)> {
        let car = board.labelled(label).ok_or((None, IllegalMove::UnknownCar))?;
        let signed = Direction::along(board.cars()[car].axis(), self.distance >= 0);
        let distance = usize::try_from(self.distance.unsigned_abs()).unwrap_or(usize::MAX);
        let mv = Move::new(car, self.direction.unwrap_or(signed), distance);
        board.apply(mv).map(|()| mv).map_err(|reason| (Some(mv), reason))
    }
}

fn parse(text: &str) -> Result<Solution<'_>, Fault<'_>> {
    let is_header =
        |line| COLUMNS.iter().all(|name| fields(line).any(|title| is_name(title, name)));
    let mut lines = lines(text);
    // What stands above the count or the header is a title, unless it could be a move.
    let is_title = |line| !is_header(line) && !looks_like_data(line);
    let opening = lines.find(|line| !is_title(line));

    let mut solution = Solution { text, count: None, moves: Vec::new(), labels: String::new() };
    let Some(opening) = opening else {
        // Signed moves need no count. Above a count, a word such as `Jam-1` is a title.
        let is_move = |line: &&str| words(line).next().and_then(signed).is_some();
        for line in self::lines(text).skip_while(|line| !is_move(line)) {
            solution.push_line(words(line))?;
        }
        let first = self::lines(text).next().unwrap_or(&text[..0]);
        return if solution.moves.is_empty() { Err(no_opening(first)) } else { Ok(solution) };
    };
    if is_header(opening) {
        for_each_row(text, opening, COLUMNS, |[label, far], line| {
            let expected = || Fault::expected("a distance such as 2 or -1", far);
            let distance = integer(content(far)).ok_or_else(expected)?;
            solution.push(span(text, line, line), label, None, distance)
        })?;
        let claim = text.find(NO_SOLUTION).filter(|_| solution.moves.is_empty());
        solution.count = claim.map(|at| (-1, at..at + NO_SOLUTION.len()));
        return Ok(solution);
    }

    let count = fields(opening).next().unwrap_or(opening);
    let claimed = integer(count).ok_or_else(|| no_opening(opening))?;
    solution.count = Some((claimed, span(text, count, count)));
    for line in std::iter::once(&opening[count.len()..]).chain(lines) {
        solution.push_line(fields(line))?;
    }
    Ok(solution)
}

fn no_opening(line: &str) -> Fault<'_> {
    Fault::expected("the number of moves, -1, the header car,move, or moves such as C-1", line)
}

/// The bytes of `text` from the start of one of its slices to the end of another.
fn span(text: &str, from: &str, to: &str) -> Range<usize> {
    text.offset(from)..text.offset(to) + to.len()
}

/// The words of a line of signed moves, without a heading such as `Solution:` or a list's brackets.
fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let list = line.rsplit(": ").next().unwrap_or(line);
    fields(list).map(|word| word.trim_matches(['[', ']', '\''])).filter(|word| !word.is_empty())
}

/// The car and the distance of a word such as `C-1`, where right and down are positive.
fn signed(word: &str) -> Option<(&str, i64)> {
    let (label, distance) = word.split_at(word.rfind(['+', '-', '−', '–']).filter(|&at| at > 0)?);
    Some((label, integer(distance)?))
}

fn looks_like_data(line: &str) -> bool {
    let mut fields = fields(line);
    let is_direction = |field: &str| field.parse::<Direction>().is_ok();
    fields.next().is_some_and(is_integer) || fields.next().is_some_and(is_direction)
}

/// What is wrong with a solution, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The part of the solution's text that is at fault.
    pub place: Place,
}

/// The kinds of [`Flaw`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum FlawKind {
    #[error("move {number} ({text}) is not legal: {reason}")]
    Illegal { number: usize, text: String, car: Option<usize>, reason: IllegalMove },
    #[error("the count is {claimed}, but the number of {metric} listed is {actual}")]
    WrongCount { claimed: i64, actual: u32, metric: Metric },
    #[error("the target, car {label}, does not end on the outlet")]
    Unsolved { label: String },
}
