//! The board as SVG.

use svg::Document;
use svg::node::element::{Group, Path, Rectangle, Text, Title};

use super::{Drawing, Frame, Paint};
use crate::{Axis, Car, Cell, Move, Puzzle};

pub(super) const CELL: usize = 40;
/// Room round the cells, for the rim and the arrow at the outlet.
const MARGIN: usize = 22;
const RIM: usize = 6;
const CAPTION: usize = 22;
const MAX_FRAMES: usize = 200;
const INK: &str = "#1f2733";
const FLOOR: &str = "#f4f5f7";

/// Every frame, in rows.
pub(super) fn sheet(drawing: &Drawing<'_>) -> Document {
    let moves = drawing.moves.len();
    let shown = drawing.frames().filter(|frame| frame.number < MAX_FRAMES || frame.number == moves);
    let frames: Vec<_> = shown.collect();
    let columns = if frames.len() <= 4 { frames.len() } else { (2 * frames.len()).isqrt() };
    let width = side(drawing.puzzle);
    let height = width + if moves > 0 { CAPTION } else { 0 };
    let (across, down) = (width * columns, height * frames.len().div_ceil(columns));

    let paper = rectangle(0, 0, across, down).set("fill", "#fff");
    let mut sheet =
        document(drawing, across, down).set("width", across).set("height", down).add(paper);
    for (index, frame) in frames.iter().enumerate() {
        let (x, y) = (index % columns * width, index / columns * height);
        let mut group = Group::new().set("transform", format!("translate({x} {y})"));
        if moves > 0 {
            group = group.add(caption(frame, width));
        }
        sheet = sheet.add(group.add(board(&frame.board, frame.last)));
    }
    sheet
}

/// The start alone, sized by the page round it.
pub(super) fn start(drawing: &Drawing<'_>) -> Document {
    let side = side(drawing.puzzle);
    document(drawing, side, side).add(board(drawing.puzzle, None))
}

fn side(puzzle: &Puzzle) -> usize {
    puzzle.size() * CELL + 2 * MARGIN
}

fn document(drawing: &Drawing<'_>, width: usize, height: usize) -> Document {
    let Drawing { puzzle, title, .. } = drawing;
    let (size, target) = (puzzle.size(), &puzzle.labels()[puzzle.target()]);
    let about =
        format!("{title} {size}x{size} Rush Hour board. Car {target} must reach the arrow.");
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("role", "img")
        .set("font-family", "system-ui, 'DejaVu Sans', sans-serif")
        .set("text-anchor", "middle")
        .add(Title::new(about.trim_start()))
}

fn caption(frame: &Frame, width: usize) -> Text {
    fitted(&frame.to_string(), width, 16).set("x", width / 2).set("y", width + 4).set("fill", INK)
}

/// Text that is small enough for `room`.
fn fitted(text: &str, room: usize, largest: usize) -> Text {
    let size = (room as f32 * 1.3 / text.chars().count() as f32).min(largest as f32);
    Text::new(text).set("font-size", format!("{size:.1}"))
}

fn board(puzzle: &Puzzle, last: Option<Move>) -> Group {
    let span = puzzle.size() * CELL;
    let rim = rectangle(MARGIN - RIM, MARGIN - RIM, span + 2 * RIM, span + 2 * RIM);
    let lines = (1..puzzle.size()).map(|line| MARGIN + line * CELL);
    let lines: String =
        lines.map(|at| format!("M{at} {MARGIN}v{span}M{MARGIN} {at}h{span}")).collect();
    let mut group = Group::new()
        .add(rim.set("rx", RIM).set("fill", "#566173"))
        .add(rectangle(MARGIN, MARGIN, span, span).set("fill", FLOOR))
        .add(Path::new().set("d", lines).set("stroke", "#dcdfe5"))
        .add(outlet(puzzle));
    for &wall in puzzle.walls() {
        let (x, y) = corner(wall);
        group = group.add(rectangle(x, y, CELL, CELL).set("fill", "#566173"));
    }
    if let Some(mv) = last {
        group = group.add(trail(puzzle, mv));
    }
    let moved = last.map(Move::car);
    (0..puzzle.cars().len()).fold(group, |group, at| group.add(car(puzzle, at, moved == Some(at))))
}

/// A gap in the rim, and an arrow.
fn outlet(puzzle: &Puzzle) -> Group {
    let (x, y) = corner(puzzle.outlet());
    let (half, axis) = (CELL / 2, puzzle.cars()[puzzle.target()].axis());
    let turn = if axis == Axis::Vertical { 90 } else { 0 };
    let arrow = format!("M{} {}l13 10l-13 10z", CELL + 5, half - 10);
    Group::new()
        .set("transform", format!("translate({x} {y}) rotate({turn} {half} {half})"))
        .add(rectangle(CELL - 1, 0, RIM + 2, CELL).set("fill", FLOOR))
        .add(Path::new().set("d", arrow).set("fill", Paint::TARGET.fill))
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
    let ((x, y), (width, height)) = (corner(car.origin()), extent(car));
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
    let ((x, y), (width, height)) = (corner(car.origin()), extent(car));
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
