//! Removes the slack from a solution, much as action elimination does (Nakhost and Müller, 2010).
//! A SAT solver moves pieces that need not move, and moves them further than they need go.
//!
//! Invariant: the slides stay a solution, and neither their number nor their distance grows. A
//! slide is cut short only by cells that no other piece enters before this piece moves again.

use std::num::NonZeroI8;

use crate::solver::board::{Board, LANES, Piece};
use crate::solver::lanes::Slide;
use crate::solver::shared::Shared;

/// Trims a solution and offers it. It returns the number of slides that were left.
pub(super) fn offer_trimmed(shared: &Shared<'_>, slides: &[Slide]) -> usize {
    let mut slides = slides.to_vec();
    while trim(shared.board, &mut slides) {}
    shared.offer(&slides);
    slides.len()
}

/// A piece's slide between two positions.
#[derive(Clone, Copy)]
struct Journey {
    piece: usize,
    from: u8,
    to: u8,
}

/// Shortens each slide as far as it can, last first, and says whether any was shortened.
fn trim(board: &Board, slides: &mut Vec<Slide>) -> bool {
    let mut positions: Vec<_> = board.pieces.iter().map(|piece| piece.start).collect();
    let journey = |slide: &Slide| {
        let piece = usize::from(slide.piece);
        let from = positions[piece];
        positions[piece] = from.wrapping_add_signed(slide.by.get());
        Journey { piece, from, to: positions[piece] }
    };
    let mut journeys: Vec<_> = slides.iter().map(journey).collect();
    for index in (0..journeys.len()).rev() {
        let Journey { piece, from, mut to } = journeys[index];
        let later = &journeys[index + 1..];
        let next = later.iter().position(|journey| journey.piece == piece);
        if next.is_none() && piece == board.target {
            continue;
        }
        let Piece { lane, length, .. } = board.pieces[piece];
        let needed = swept(board, &later[..next.unwrap_or(later.len())])[usize::from(lane)];
        let is_needed = |cell: u8| needed >> cell & 1 == 1;
        while to > from && !is_needed(to - 1) {
            to -= 1;
        }
        while to < from && !is_needed(to + length) {
            to += 1;
        }
        journeys[index].to = to;
        next.inspect(|next| journeys[index + 1 + next].from = to);
    }
    let slide = |&Journey { piece, from, to }: &Journey| {
        Some(Slide { piece: piece as u8, by: NonZeroI8::new(to as i8 - from as i8)? })
    };
    let trimmed: Vec<_> = journeys.iter().filter_map(slide).collect();
    std::mem::replace(slides, trimmed) != *slides
}

/// For each lane, a bit for each cell that some journey sweeps.
fn swept(board: &Board, journeys: &[Journey]) -> [u32; LANES] {
    let mut swept = [0; LANES];
    for &Journey { piece, from, to } in journeys.iter().filter(|journey| journey.from != journey.to)
    {
        let piece = &board.pieces[piece];
        for cell in from.min(to)..from.max(to) + piece.length {
            swept[usize::from(piece.lane)] |= 1 << cell;
            swept[piece.crossing(cell.into())] |= 1 << piece.across();
        }
    }
    swept
}
