//! A position as text, for people to look at.

use std::fmt;

use crate::{Cell, Direction, Puzzle};

/// A framed board with its coordinates. The frame has an arrow at the exit, and the target's label
/// stands beyond it. The coordinates are above and on the left, unless the exit is there.
pub(crate) struct Diagram<'a> {
    pub(crate) board: &'a Puzzle,
    /// Decorates the text of one cell of the car with this index.
    pub(crate) paint: fn(&Puzzle, usize, String) -> String,
}

impl<'a> Diagram<'a> {
    pub(crate) fn plain(board: &'a Puzzle) -> Self {
        Self { board, paint: |_, _, text| text }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Direction::{Down, Left, Right, Up};
        let board = self.board;
        let exit = board.exit();
        let outlet = board.outlet();
        let target = &board.labels()[board.target()];
        let digits = |count: usize| (count - 1).to_string().len();
        let labels = board.labels().iter().map(|label| label.chars().count());
        let width = labels.fold(digits(board.width()), usize::max);
        let margin = if exit == Left { target.chars().count() } else { digits(board.height()) };

        let across = |[start, end]: [&str; 2], cell: &dyn Fn(usize) -> String| {
            let cells: String = (0..board.width()).map(cell).collect();
            format!("{:margin$} {start}{cells}{end}", "")
        };
        let padded = |text: &str| format!(" {text:width$} ");
        let edge = |side, arrow| {
            let is_gap = |x| exit == side && x == outlet.x;
            across(["+"; 2], &|x| if is_gap(x) { padded(arrow) } else { "-".repeat(width + 2) })
        };
        let numbers = across([" "; 2], &|x| padded(&x.to_string()));
        let beyond = across([" "; 2], &|x| padded(if x == outlet.x { target } else { "" }));

        let mut lines =
            vec![if exit == Up { beyond.clone() } else { numbers.clone() }, edge(Up, "^")];
        for y in 0..board.height() {
            let cell = |x| {
                let cell = Cell::new(x, y);
                let text = padded(symbol(board, cell));
                match board.car_at(cell) {
                    Some(car) => (self.paint)(board, car, text),
                    None => text,
                }
            };
            let cells: String = (0..board.width()).map(cell).collect();
            lines.push(match (exit, y == outlet.y) {
                (Left, true) => format!("{target} <{cells}| {y}"),
                (Left, false) => format!("{:margin$} |{cells}| {y}", ""),
                (Right, true) => format!("{y:margin$} |{cells}> {target}"),
                _ => format!("{y:margin$} |{cells}|"),
            });
        }
        lines.push(edge(Down, "v"));
        match exit {
            Up => lines.push(numbers),
            Down => lines.push(beyond),
            Left | Right => {}
        }
        let fuel = |car| Some(format!("{} {}", board.label(car), board.fuel(car)?));
        let fuel = Vec::from_iter((0..board.cars().len()).filter_map(fuel));
        lines.extend(board.has_fuel_limits().then(|| format!("fuel: {}", fuel.join(", "))));
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}

/// The rows with slashes between them, and commas between the cells if a label is long.
pub(crate) fn one_line(board: &Puzzle) -> String {
    let gap = if board.labels().iter().all(|label| label.chars().count() == 1) { "" } else { "," };
    let row = |y| (0..board.width()).map(|x| symbol(board, Cell::new(x, y))).collect::<Vec<_>>();
    (0..board.height()).map(|y| row(y).join(gap)).collect::<Vec<_>>().join("/")
}

fn symbol(board: &Puzzle, cell: Cell) -> &str {
    let empty = if board.walls().contains(&cell) { "#" } else { "." };
    board.car_at(cell).map_or(empty, |car| &board.labels()[car])
}
