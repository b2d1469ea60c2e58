//! The board as SVG.

use std::fmt::Display;

use svg::Document;
use svg::node::element::{Group, Path, Rectangle, Text, Title};

use super::{Drawing, Paint};
use crate::{Axis, Car, Cell, Direction, Move, Puzzle};

pub(super) const CELL: usize = 40;
/// Room round the cells, for the rim, the coordinates and the arrow at the exit.
const MARGIN: usize = 26;
const RIM: usize = 6;
const CAPTION: usize = 28;
/// The least width of a picture that says what is wrong with a solution.
const FAULT_WIDTH: usize = 480;
const MAX_FRAMES: usize = 200;
const INK: &str = "#1f2733";
const FLOOR: &str = "#f4f5f7";
const WALL: &str = "#566173";

/// Every frame, in rows, and any flaw below them.
pub(super) fn sheet(drawing: &Drawing<'_>) -> Document {
    let moves = drawing.moves.len();
    let shown = drawing.frames().filter(|frame| frame.number < MAX_FRAMES || frame.number == moves);
    let frames: Vec<_> = shown.collect();
    let columns = if frames.len() <= 4 { frames.len() } else { (2 * frames.len()).isqrt() };
    let (width, board_height) = extent_with_margin(drawing.puzzle);
    let height = board_height + if moves > 0 { CAPTION } else { 0 };
    let frames_width = width * columns;
    let frames_height = height * frames.len().div_ceil(columns);
    let (across, down) = match drawing.flaw {
        Some(_) => (frames_width.max(FAULT_WIDTH), frames_height + CAPTION),
        None => (frames_width, frames_height),
    };

    let paper = rectangle(0, 0, across, down).set("fill", "#fff");
    let mut sheet =
        document(drawing, across, down).set("width", across).set("height", down).add(paper);
    for (index, frame) in frames.iter().enumerate() {
        let x = (across - frames_width) / 2 + index % columns * width;
        let y = index / columns * height;
        let mut group = Group::new().set("transform", format!("translate({x} {y})"));
        if moves > 0 {
            group = group.add(caption(frame, width, board_height).set("fill", INK));
        }
        let stuck = drawing.stuck_car().filter(|_| frame.number == moves);
        sheet = sheet.add(group.add(board(&frame.board, frame.last, stuck)));
    }
    if let Some(flaw) = drawing.flaw {
        let fault = caption(format_args!("Fault: {flaw}"), across, frames_height);
        sheet = sheet.add(fault.set("fill", Paint::TARGET.fill));
    }
    sheet
}

/// The start alone, sized by the page round it.
pub(super) fn start(drawing: &Drawing<'_>) -> Document {
    let (width, height) = extent_with_margin(drawing.puzzle);
    document(drawing, width, height).add(board(drawing.puzzle, None, None))
}

fn extent_with_margin(puzzle: &Puzzle) -> (usize, usize) {
    (puzzle.width() * CELL + 2 * MARGIN, puzzle.height() * CELL + 2 * MARGIN)
}

fn document(drawing: &Drawing<'_>, width: usize, height: usize) -> Document {
    let Drawing { puzzle, title, .. } = drawing;
    let about = format!("{title} Rush Hour: {}", describe(puzzle));
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("role", "img")
        .set("font-family", "system-ui, 'DejaVu Sans', sans-serif")
        .set("text-anchor", "middle")
        .add(Title::new(about.trim_start()))
}

/// The board's shape, its target and its exit, in words.
pub(super) fn describe(puzzle: &Puzzle) -> String {
    let shape = match (puzzle.width(), puzzle.height()) {
        (width, height) if width == height => format!("{width}x{height} board"),
        (width, height) => format!("{width} columns by {height} rows"),
    };
    format!("{shape}, target {}, exit {}", puzzle.label(puzzle.target()), puzzle.exit().side())
}

/// A line of text under something of this size.
fn caption(text: impl Display, width: usize, height: usize) -> Text {
    fitted(&text.to_string(), width, 16).set("x", width / 2).set("y", height + CAPTION / 2)
}

/// Text that is small enough for `room`.
fn fitted(text: &str, room: usize, largest: usize) -> Text {
    let size = (room as f32 * 1.3 / text.chars().count() as f32).min(largest as f32);
    Text::new(text).set("font-size", format!("{size:.1}"))
}

/// `last` is the move that led here, and `stuck` is a car whose next move is not legal.
fn board(puzzle: &Puzzle, last: Option<Move>, stuck: Option<usize>) -> Group {
    let across = puzzle.width() * CELL;
    let down = puzzle.height() * CELL;
    let rim = rectangle(MARGIN - RIM, MARGIN - RIM, across + 2 * RIM, down + 2 * RIM);
    let between = |cells| (1..cells).map(|line| MARGIN + line * CELL);
    let columns = between(puzzle.width()).map(|x| format!("M{x} {MARGIN}v{down}"));
    let rows = between(puzzle.height()).map(|y| format!("M{MARGIN} {y}h{across}"));
    let mut group = Group::new()
        .add(rim.set("rx", RIM).set("fill", WALL))
        .add(rectangle(MARGIN, MARGIN, across, down).set("fill", FLOOR))
        .add(Path::new().set("d", columns.chain(rows).collect::<String>()).set("stroke", "#dcdfe5"))
        .add(exit(puzzle))
        .add(coordinates(puzzle));
    for &wall in puzzle.walls() {
        let (x, y) = corner(wall);
        group = group.add(rectangle(x, y, CELL, CELL).set("fill", WALL));
    }
    if let Some(mv) = last {
        group = group.add(trail(puzzle, mv));
    }
    for index in 0..puzzle.cars().len() {
        group = group.add(car(puzzle, index, last.map(Move::car) == Some(index)));
    }
    match stuck.and_then(|index| puzzle.cars().get(index)) {
        Some(&car) => group.add(fault_mark(car)),
        None => group,
    }
}

/// A gap in the rim, and an arrow.
fn exit(puzzle: &Puzzle) -> Group {
    let (x, y) = corner(puzzle.outlet());
    let half = CELL / 2;
    let turn = match puzzle.exit() {
        Direction::Right => 0,
        Direction::Down => 90,
        Direction::Left => 180,
        Direction::Up => 270,
    };
    let arrow = format!("M{} {}l13 10l-13 10z", CELL + 5, half - 10);
    Group::new()
        .set("transform", format!("translate({x} {y}) rotate({turn} {half} {half})"))
        .add(rectangle(CELL - 1, 0, RIM + 2, CELL).set("fill", FLOOR))
        .add(Path::new().set("d", arrow).set("fill", Paint::TARGET.fill))
}

/// The numbers of the columns and rows. They are above and on the left, unless the exit is there.
fn coordinates(puzzle: &Puzzle) -> Group {
    let (width, height) = extent_with_margin(puzzle);
    let near = (MARGIN - RIM) / 2;
    let x = if puzzle.exit() == Direction::Left { width - near } else { near };
    let y = if puzzle.exit() == Direction::Up { height - near } else { near };
    let middle = |line| MARGIN + line * CELL + CELL / 2;
    let columns = (0..puzzle.width()).map(|column| (column, middle(column), y));
    let rows = (0..puzzle.height()).map(|row| (row, x, middle(row)));
    let group = Group::new().set("class", "coordinates").set("font-size", 11).set("fill", WALL);
    columns.chain(rows).fold(group, |group, (number, x, y)| {
        group.add(Text::new(number.to_string()).set("x", x).set("y", y + 4))
    })
}

/// A broken outline, which shows on a car of any colour.
fn fault_mark(car: Car) -> Rectangle {
    let outline = body(car).set("fill", "none").set("stroke", "#000");
    outline.set("class", "stuck").set("stroke-width", 5).set("stroke-dasharray", "7 5")
}

/// A tint over the cells that the moved car has swept.
fn trail(puzzle: &Puzzle, mv: Move) -> Rectangle {
    let car = puzzle.cars()[mv.car()];
    let behind = if mv.direction().is_forward() { mv.distance() } else { 0 };
    let Cell { x, y } = car.at(car.position() - behind).origin();
    body(Car::new(car.axis(), car.length() + mv.distance(), x, y))
        .set("fill", Paint::of(puzzle, mv.car()).fill)
        .set("fill-opacity", "0.3")
        .set("stroke", INK)
        .set("stroke-dasharray", "3 3")
}

fn car(puzzle: &Puzzle, index: usize, has_moved: bool) -> Group {
    let car = puzzle.cars()[index];
    let (x, y) = corner(car.origin());
    let (width, height) = extent(car);
    let mut body = body(car).set("fill", Paint::of(puzzle, index).fill);
    if has_moved {
        body = body.set("stroke", INK).set("stroke-width", "2.5");
    }
    let label = fitted(&puzzle.labels()[index], width - 10, 17)
        .set("x", x + width / 2)
        .set("y", y + height / 2)
        .set("dy", "0.35em")
        .set("font-weight", 600)
        .set("fill", if index == puzzle.target() { "#fff" } else { INK });
    Group::new().set("class", "car").add(body).add(label)
}

fn body(car: Car) -> Rectangle {
    let (x, y) = corner(car.origin());
    let (width, height) = extent(car);
    rectangle(x + 3, y + 3, width - 6, height - 6).set("rx", 7)
}

fn corner(cell: Cell) -> (usize, usize) {
    (MARGIN + cell.x * CELL, MARGIN + cell.y * CELL)
}

fn extent(car: Car) -> (usize, usize) {
    match car.axis() {
        Axis::Horizontal => (car.length() * CELL, CELL),
        Axis::Vertical => (CELL, car.length() * CELL),
    }
}

fn rectangle(x: usize, y: usize, width: usize, height: usize) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}
