//! Builds, solves, checks, stores, draws and generates puzzles.

use std::error::Error;

use rushhour_model::draw::Drawing;
use rushhour_model::{
    Batch, BatchItem, Car, Format, Generator, Metric, Puzzle, Reader, Solution, Solver,
};

fn main() -> Result<(), Box<dyn Error>> {
    let cars = [Car::horizontal(2, 0, 1), Car::vertical(2, 3, 0)];
    let puzzle = Puzzle::builder(4).cars(cars).target(0).build()?;
    let moves = Solver::new().solve(&puzzle).solution().ok_or("no solution")?;
    assert_eq!(moves.len(), 2);
    assert!(Drawing::new(&puzzle).moves(&moves)?.svg().contains("<svg"));

    let right: Solution = "2\nB D 2\nA R 2".parse()?;
    assert_eq!(right.verify(&puzzle, Metric::Slides)?, Some(moves));
    let wrong: Solution = "1\nA R 2".parse()?;
    let flaw = wrong.verify(&puzzle, Metric::Slides).unwrap_err();
    assert!(flaw.to_string().contains("car B is in the way"));

    assert_eq!(serde_json::from_str::<Puzzle>(&serde_json::to_string(&puzzle)?)?, puzzle);

    let made = Generator::new(6).min_moves(8).seed(1).generate()?;
    let grid = made.puzzle.convert(Format::Grid, "mine")?.text;
    let mut out = Vec::new();
    let records = Reader::new().records(std::io::Cursor::new(grid));
    Batch::new().jobs(2).run(records, BatchItem::to_string, &mut out)?;
    assert!(String::from_utf8(out)?.starts_with(&format!("{} ", made.cost)));
    Ok(())
}
