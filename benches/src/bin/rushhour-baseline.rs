//! Reads a Rush Hour grid from each line of standard input, and prints the baseline's count.

use std::io::{self, BufRead, Write};

fn main() -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        if let Some(grid) = line?.split_whitespace().find(|word| word.len() >= 16) {
            writeln!(
                io::stdout(),
                "{}",
                benches::rushhour_baseline::fewest_moves(grid.as_bytes())
            )?;
        }
    }
    Ok(())
}
