//! Pig, a game with a die, against expectiminimax. First the arena measures the opponent.
//!
//! On your turn, roll as often as you dare and then hold, to bank what you rolled. A 1 ends the turn
//! with nothing. The first to bank 30 wins. Play it with `cargo run --release --example pig`.

mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use search::game::{Arena, Deepening, Game, Keyed, Player, Strategy};

const GOAL: u8 = 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Table {
    /// Max's points, and Min's.
    banked: [u8; 2],
    /// What has been rolled in this turn.
    at_stake: u8,
    player: Player,
    /// The roll is a position of its own, in which chance is to move.
    is_rolling: bool,
}

impl Table {
    const START: Self =
        Self { banked: [0; 2], at_stake: 0, player: Player::Max, is_rolling: false };

    fn held(mut self) -> Self {
        self.banked[usize::from(self.player == Player::Min)] += self.at_stake;
        Self { at_stake: 0, player: self.player.opponent(), is_rolling: false, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Roll,
    Hold,
    Face(u8),
}

struct Pig;

impl Game for Pig {
    type State = Table;
    type Move = Move;
    // Chance nodes take averages, so the score is a float.
    type Score = f64;

    fn to_move(&self, table: &Table) -> Player {
        table.player
    }

    // The six faces are equally likely, so there is no need to write `probability`.
    fn is_chance(&self, table: &Table) -> bool {
        table.is_rolling
    }

    fn moves(&self, table: &Table, emit: impl FnMut(Move)) {
        if table.is_rolling {
            (1..=6).map(Move::Face).for_each(emit);
        } else {
            let choices = if table.at_stake > 0 { 2 } else { 1 };
            [Move::Roll, Move::Hold].into_iter().take(choices).for_each(emit);
        }
    }

    fn play(&self, &table: &Table, mv: &Move) -> Table {
        match *mv {
            Move::Roll => Table { is_rolling: true, ..table },
            Move::Hold => table.held(),
            Move::Face(1) => Table { at_stake: 0, ..table }.held(),
            Move::Face(face) => {
                Table { at_stake: table.at_stake + face, is_rolling: false, ..table }
            }
        }
    }

    // A player who has enough to win needs no choice about holding.
    fn outcome(&self, table: &Table) -> Option<f64> {
        let [max, min] = table.held().banked;
        (max.max(min) >= GOAL).then_some(if max > min { 1.0 } else { -1.0 })
    }

    // With bounds on every score and estimate, the search can skip some faces of the die.
    fn score_bounds(&self, _: &Table) -> (f64, f64) {
        (-1.0, 1.0)
    }
}

impl Keyed for Pig {
    type Key = Table;

    fn key(&self, &table: &Table) -> Table {
        table
    }
}

fn estimate(table: &Table) -> f64 {
    let [max, min] = table.held().banked.map(f64::from);
    (max - min) / f64::from(GOAL)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = io::stdout();
    let mut engine = Deepening::new(estimate).depth(12).keep_table(true);

    let mut timid = |table: &Table| if table.at_stake < 6 { Move::Roll } else { Move::Hold };
    let result = Arena::new(0.0).pairs(100).play(&Pig, Table::START, &mut engine, &mut timid)?;
    writeln!(out, "Against a player who holds at 6, your opponent {result}.\n")?;

    let mut table = Table::START;
    while Pig.outcome(&table).is_none() {
        let who = if table.player == Player::Max { "You" } else { "I" };
        let mv = if table.is_rolling {
            let face = (RandomState::new().hash_one(()) % 6) as u8 + 1;
            writeln!(out, "{who} roll a {face}.")?;
            Move::Face(face)
        } else if table.player == Player::Max {
            let Table { banked: [yours, mine], at_stake, .. } = table;
            writeln!(out, "You have {yours}, and {at_stake} at stake. I have {mine}.")?;
            let mut moves = Vec::new();
            Pig.moves(&table, |mv| moves.push(mv));
            let Some(mv) = terminal::ask(moves, |mv| format!("{mv:?}").to_lowercase())? else {
                return Ok(());
            };
            mv
        } else {
            engine.choose(&Pig, &table)?.ok_or("there was no move")?
        };
        if mv == Move::Hold {
            writeln!(out, "{who} hold.")?;
        }
        table = Pig.play(&table, &mv);
    }
    Ok(writeln!(out, "{} win.", if table.player == Player::Max { "You" } else { "I" })?)
}
