//! A game as an animated GIF.

use std::borrow::Cow;
use std::iter::zip;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use pacman_engine::{End, Map, Move, Replay, State};

use crate::draw::palette::{BLUE, GREEN, GREY, INK, ORANGE, WHITE};

/// A longer game shows every second turn, or every third, and so on.
const MOST_FRAMES: usize = 1000;
/// In hundredths of a second.
const DELAY: u16 = 6;
const LAST_DELAY: u16 = 300;
const STATUS_HEIGHT: usize = 20;
/// Room for the longest status line.
const LEAST_WIDTH: usize = 230;

/// An index into the palette.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    Paper,
    Wall,
    Visited,
    Pacman,
    Ghost,
    Pill,
    Dark,
    /// Leaves the pixel as the last frame had it.
    Unchanged,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Pacman(Move),
    Ghost { edible: bool },
    Pill,
    Capture,
}

/// What one square looks like.
type Tile = (Ink, Option<Piece>);

/// The game as an animation that loops, with the turn and the score under the map.
///
/// It has a frame for each turn; a game of over 1000 turns is sampled evenly.
pub fn gif(replay: &Replay) -> Vec<u8> {
    encode(replay).expect("frames fit the screen, and memory takes any write")
}

fn encode(replay: &Replay) -> Result<Vec<u8>, EncodingError> {
    let map = replay.game().map();
    let cell = (448 / map.width().max(map.height())).clamp(9, 32);
    let width = (cell * map.width()).max(LEAST_WIDTH);
    let board = cell * map.height();
    let height = board + STATUS_HEIGHT;
    let left = (width - cell * map.width()) / 2;
    let palette = [WHITE, GREY, ORANGE.tint(0.25), ORANGE, BLUE, GREEN, INK, WHITE].map(|it| it.0);
    let mut encoder =
        Encoder::new(Vec::new(), width as u16, height as u16, palette.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;

    let turns = replay.frames().len();
    let stride = turns.div_ceil(MOST_FRAMES).max(1);
    let steps = [Move::E].into_iter().chain(replay.frames().iter().map(|frame| frame.turn.pacman));
    let moments = zip(replay.states(), steps).enumerate();
    let mut shown = vec![None; map.width() * map.height()];
    for (turn, (state, step)) in moments.filter(|(turn, _)| turn % stride == 0 || *turn == turns) {
        let mut pixels =
            vec![if turn == 0 { Ink::Paper } else { Ink::Unchanged } as u8; width * height];
        let mut top = board;
        for (at, shown) in shown.iter_mut().enumerate() {
            let (x, y) = (at % map.width(), at / map.width());
            let tile = tile(map, state, step, x, y);
            if shown.replace(tile) != Some(tile) {
                top = top.min(y * cell);
                paint(&mut pixels[y * cell * width + left + x * cell..], width, cell, tile);
            }
        }
        write_status(&mut pixels[board * width..], width, state);
        encoder.write_frame(&Frame {
            delay: if turn == turns { LAST_DELAY } else { DELAY },
            dispose: DisposalMethod::Keep,
            transparent: Some(Ink::Unchanged as u8),
            top: top as u16,
            width: width as u16,
            height: (height - top) as u16,
            buffer: Cow::Borrowed(&pixels[top * width..]),
            ..Frame::default()
        })?;
    }
    encoder.into_inner()
}

fn tile(map: &Map, state: &State, step: Move, x: usize, y: usize) -> Tile {
    let Some(square) = map.square_at(x, y) else { return (Ink::Wall, None) };
    let piece = if square == state.pacman() {
        Some(if state.end() == Some(End::Caught) { Piece::Capture } else { Piece::Pacman(step) })
    } else if square == state.ghost() {
        Some(Piece::Ghost { edible: state.power() > 0 })
    } else {
        (state.has_pill() && map.pill() == Some(square)).then_some(Piece::Pill)
    };
    (if state.visited().contains(square) { Ink::Visited } else { Ink::Paper }, piece)
}

/// Paints a tile at the start of `pixels`, whose rows are `width` apart.
fn paint(pixels: &mut [u8], width: usize, cell: usize, (ground, piece): Tile) {
    let centred = |at: usize| (2 * at + 1) as f32 / cell as f32 - 1.0;
    for (x, y) in (0..cell * cell).map(|at| (at % cell, at / cell)) {
        let ink = piece.and_then(|piece| piece.ink_at(centred(x), centred(y)));
        pixels[y * width + x] = ink.unwrap_or(ground) as u8;
    }
}

impl Piece {
    /// `x` and `y` run from -1 to 1 across the square.
    fn ink_at(self, x: f32, y: f32) -> Option<Ink> {
        let radius = (x * x + y * y).sqrt();
        match self {
            Self::Pacman(step) => {
                let (dx, dy) = (step.offset().0 as f32, step.offset().1 as f32);
                let in_mouth = x * dx + y * dy > 1.5 * (x * dy - y * dx).abs();
                let ink = if radius > 0.84 { Ink::Dark } else { Ink::Pacman };
                (radius <= 1.0 && !in_mouth).then_some(ink)
            }
            Self::Ghost { edible } => {
                let in_hem = y > 0.7 && (0.2..0.6).contains(&x.abs());
                let in_body = x.abs() < 0.9 && (y > 0.0 || radius < 0.95) && !in_hem;
                let in_eye = (x.abs() - 0.36).abs() < 0.18 && (y + 0.15).abs() < 0.22;
                let body = if edible { Ink::Pill } else { Ink::Ghost };
                in_body.then_some(if in_eye { Ink::Paper } else { body })
            }
            Self::Pill => (x.abs() + y.abs() < 0.9).then_some(Ink::Pill),
            Self::Capture => {
                let in_cross = (x.abs() - y.abs()).abs() < 0.16 && radius < 0.7;
                (radius <= 1.0).then_some(if in_cross { Ink::Paper } else { Ink::Dark })
            }
        }
    }
}

fn write_status(pixels: &mut [u8], width: usize, state: &State) {
    pixels.fill(Ink::Paper as u8);
    let text = format!("TURN {:<5} SCORE {}", state.turn(), state.score());
    for (at, dots) in text.chars().map(dots).enumerate() {
        for (x, y) in (0..60).map(|pixel| (pixel % 6, pixel / 6)) {
            if dots >> (14 - (y / 2 * 3 + x / 2)) & 1 == 1 {
                pixels[(5 + y) * width + 6 + 8 * at + x] = Ink::Dark as u8;
            }
        }
    }
}

/// A character as five rows of three dots: one octal digit for each row, from the top.
fn dots(c: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    match c {
        'T' => 0o72222,
        'U' => 0o55557,
        'R' => 0o65655,
        'N' => 0o75555,
        'S' => 0o34216,
        'C' => 0o34443,
        'O' => 0o25552,
        'E' => 0o74647,
        _ => c.to_digit(10).map_or(0, |digit| DIGITS[digit as usize]),
    }
}
