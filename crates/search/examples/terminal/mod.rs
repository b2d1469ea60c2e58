//! Asking a person for a move, for the examples that can be played.

use std::io::{self, Write};

/// Offers the moves by name until one is typed. At the end of the input there is none.
pub(crate) fn ask<M>(mut moves: Vec<M>, name: impl Fn(&M) -> String) -> io::Result<Option<M>> {
    let names: Vec<_> = moves.iter().map(name).collect();
    loop {
        write!(io::stdout(), "Your move ({}): ", names.join(", "))?;
        io::stdout().flush()?;
        let Some(line) = io::stdin().lines().next().transpose()? else {
            writeln!(io::stdout())?;
            return Ok(None);
        };
        // Case counts where it must: in chess, `bxc3` and `Bxc3` are two moves.
        let exact = names.iter().position(|name| name == line.trim());
        let alike = names.iter().position(|name| name.eq_ignore_ascii_case(line.trim()));
        if let Some(index) = exact.or(alike) {
            return Ok(Some(moves.swap_remove(index)));
        }
    }
}
