//! Proving a puzzle unsolvable by finding a few cars that are stuck among themselves.
//!
//! A search of the whole board would have to try every position of every other car as well. Taking
//! cars away only makes a puzzle easier, so this solves it with the target alone, puts back the
//! first car that the solution runs into, and repeats.

use search::AStar;

use super::board::{Board, Piece};
use super::campaign::{Campaign, Ending, Kind, Round};
use super::heuristics::Advanced;
use super::layout::Layout;
use super::traffic::{Slide, Traffic};

/// Any solution of an easier puzzle will do, and a high weight finds one soonest.
const WEIGHT: f64 = 3.0;

pub(super) fn look<const W: usize>(
    board: &Board,
    allowance: u64,
    campaign: &mut Campaign<'_>,
) -> Ending {
    let end = campaign.stats.generated.saturating_add(allowance);
    let layout = Layout::<W>::new(board);
    let mut suspects = Board { pieces: vec![board.pieces[board.target]], target: 0, ..*board };
    while campaign.stats.generated < end {
        let round = Round { kind: Kind::Easier, allowance: end - campaign.stats.generated };
        let search = AStar::new(Advanced::<W>::new(&suspects)).weight(WEIGHT);
        match campaign.best_first(round, search, &Traffic { board: &suspects }, suspects.start()) {
            Ending::Eased(slides) => match first_hit(&layout, &suspects.pieces, &slides) {
                Some(piece) => suspects.pieces.push(piece),
                None => break,
            },
            ending => return ending,
        }
    }
    Ending::Unsettled
}

/// The first piece, other than the suspects, that their slides would run into.
fn first_hit<const W: usize>(
    start: &Layout<W>,
    suspects: &[Piece],
    slides: &[Slide],
) -> Option<Piece> {
    let mut positions: Vec<_> = suspects.iter().map(|piece| piece.start).collect();
    slides.iter().find_map(|slide| {
        let (mover, position) =
            (suspects[usize::from(slide.piece)], &mut positions[usize::from(slide.piece)]);
        let from = std::mem::replace(position, position.wrapping_add_signed(slide.by.get()));
        let swept = from.min(*position)..from.max(*position) + mover.length;
        let hit = swept
            .filter_map(|cell| start.piece_at(mover.lane.into(), cell))
            .map(|piece| *start.piece(piece));
        let mut others =
            hit.filter(|other| suspects.iter().all(|suspect| suspect.car != other.car));
        if slide.by.is_positive() { others.next() } else { others.next_back() }
    })
}
