//! The map, and what happened on it.

use std::collections::BTreeSet;
use std::iter::zip;
use std::ops::Range;

use pacman_engine::{End, Map, Replay, Square, State};

use super::marks::{Mark, legend};
use crate::draw::palette::{BLUE, COOL_RAMP, Color, GREY, MUTED, ORANGE, WARM_RAMP, WHITE};
use crate::draw::scene::{Path, Pen, Point, Scene};
use crate::draw::text::{Align, LABEL, SMALL, Style};

const GAP: f32 = 12.0;
/// A path has an arrowhead on every so many of its steps.
const STEPS_PER_ARROW: usize = 6;
const SLICES: usize = 6;
/// The fewest visits of each shade of a heat map.
const SHADES: [(usize, &str); 5] = [(1, "1"), (2, "2"), (3, "3–4"), (5, "5–9"), (10, "10+")];

struct Board<'a> {
    map: &'a Map,
    cell: f32,
    scene: Scene,
}

impl<'a> Board<'a> {
    /// The walls, within a square of this side.
    fn new(map: &'a Map, side: f32) -> Self {
        let cell = (side / map.width().max(map.height()) as f32).min(22.0);
        let mut scene = Scene::new(cell * map.width() as f32, cell * map.height() as f32);
        let mut walls = Vec::new();
        for y in 0..map.height() {
            let is_wall = |x: &usize| map.square_at(*x, y).is_none();
            let columns: Vec<_> = (0..map.width()).filter(is_wall).collect();
            walls.extend(columns.chunk_by(|a, b| a + 1 == *b).map(|run| {
                let corner = (run[0] as f32 * cell, y as f32 * cell);
                Path::rectangle(corner, run.len() as f32 * cell, cell)
            }));
        }
        scene.fill(walls.into_iter().collect(), GREY);
        Self { map, cell, scene }
    }

    fn centre(&self, square: Square) -> Point {
        let (x, y) = self.map.coordinates(square);
        ((x as f32 + 0.5) * self.cell, (y as f32 + 0.5) * self.cell)
    }

    fn shade(&mut self, squares: impl Iterator<Item = Square>, color: Color) {
        let tile = |square| {
            let (x, y) = self.centre(square);
            Path::rectangle((x - self.cell / 2.0, y - self.cell / 2.0), self.cell, self.cell)
        };
        self.scene.fill(squares.map(tile).collect(), color);
    }

    /// Outlines the walls, which would otherwise look like shaded squares in greyscale print.
    fn outline(&mut self) {
        let map = self.map;
        let cell = self.cell;
        let sides = |(x, y): (usize, usize)| {
            [
                ((x - 1, y), [(x, y), (x, y + 1)]),
                ((x + 1, y), [(x + 1, y), (x + 1, y + 1)]),
                ((x, y - 1), [(x, y), (x + 1, y)]),
                ((x, y + 1), [(x, y + 1), (x + 1, y + 1)]),
            ]
        };
        let sides = map.squares().flat_map(|square| sides(map.coordinates(square)));
        let edges = sides.filter(|&((x, y), _)| map.square_at(x, y).is_none());
        let scaled = |(x, y): (usize, usize)| (x as f32 * cell, y as f32 * cell);
        let lines = edges.map(|(_, ends)| Path::line(ends.map(scaled)));
        self.scene.stroke(lines.collect(), Pen::new(MUTED, 0.35));
    }

    fn mark(&mut self, square: Square, mark: Mark) {
        let at = self.centre(square);
        let radius = match mark {
            Mark::Missed => self.cell / 2.0,
            _ => (self.cell * 0.45).max(4.2),
        };
        mark.draw(&mut self.scene, at, radius);
    }

    /// Draws each step once, however often it was taken, and gives the steps drawn.
    fn trail(
        &mut self,
        steps: impl Iterator<Item = (Square, Square)>,
        color: Color,
        width: f32,
    ) -> Vec<[Point; 2]> {
        let mut drawn = BTreeSet::new();
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for (from, to) in steps.filter(|&(a, b)| a != b && drawn.insert((a.min(b), a.max(b)))) {
            let (from, to) = (self.centre(from), self.centre(to));
            match lines.last_mut().filter(|line| line.last() == Some(&from)) {
                Some(line) => line.push(to),
                None => lines.push(vec![from, to]),
            }
        }
        let pen = Pen::new(color, (self.cell * width).min(width * 12.0));
        self.scene.stroke(lines.iter().cloned().map(Path::line).collect(), pen);
        lines.iter().flat_map(|line| line.windows(2).map(|step| [step[0], step[1]])).collect()
    }

    fn arrows(&mut self, steps: &[[Point; 2]], color: Color) {
        let size = (self.cell * 0.36).clamp(1.7, 4.5);
        let head = |&[(x0, y0), (x1, y1)]: &[Point; 2]| {
            let scale = size / (x1 - x0).hypot(y1 - y0);
            let (dx, dy) = ((x1 - x0) * scale, (y1 - y0) * scale);
            let corners = [(1.0, 0.0), (-0.8, 0.8), (-0.8, -0.8)];
            let x = (x0 + x1) / 2.0;
            let y = (y0 + y1) / 2.0;
            let corner = |(along, across): Point| {
                (x + along * dx - across * dy, y + along * dy + across * dx)
            };
            Path::polygon(corners.map(corner))
        };
        let marked = steps.iter().skip(1.min(steps.len() / 2)).step_by(STEPS_PER_ARROW);
        self.scene.fill(marked.map(head).collect(), color);
    }

    /// Draws the turns of a game: for Pac-Man, for the ghost, or for both.
    fn play(&mut self, replay: &Replay, turns: Range<usize>, pacman: bool, ghost: bool) {
        let states: Vec<_> = replay.states().skip(turns.start).take(turns.len() + 1).collect();
        let first = states[0];
        let last = states[turns.len()];
        let frames = &replay.frames()[turns];
        let mut pieces = Vec::new();
        let mut arrows = None;
        if pacman {
            let steps = states.windows(2).map(|pair| (pair[0].pacman(), pair[1].pacman()));
            arrows = Some((self.trail(steps, ORANGE, if ghost { 0.5 } else { 0.3 }), WARM_RAMP[4]));
            pieces.push((first.pacman(), last.pacman(), ORANGE, Mark::Pacman));
        }
        if ghost {
            // An eaten ghost jumps to its start, and the jump is no part of its path.
            let steps = zip(&states, frames).map(|(before, frame)| match frame.events {
                events if events.after_pacman.meal => {
                    (replay.game().respawn(frame.state.pacman()), frame.state.ghost())
                }
                events if events.after_ghost.meal => (before.ghost(), frame.state.pacman()),
                _ => (before.ghost(), frame.state.ghost()),
            });
            let drawn = self.trail(steps, BLUE, if pacman { 0.15 } else { 0.3 });
            arrows.get_or_insert((drawn, COOL_RAMP[4]));
            pieces.insert(0, (first.ghost(), last.ghost(), BLUE, Mark::Ghost));
        }
        arrows.into_iter().for_each(|(steps, color)| self.arrows(&steps, color));
        for &(start, _, color, _) in &pieces {
            self.mark(start, Mark::Start(color));
        }
        if let Some(pill) = self.map.pill().filter(|_| last.has_pill()) {
            self.mark(pill, Mark::Pill);
        }
        for &(_, end, _, piece) in pieces.iter().filter(|_| last.end() != Some(End::Caught)) {
            self.mark(end, piece);
        }
        for frame in frames {
            Mark::of(frame.events).for_each(|mark| self.mark(frame.state.pacman(), mark));
        }
    }

    /// The board under its title, in a panel of this width.
    fn titled(self, title: &str, width: f32) -> Scene {
        let style = SMALL.bold().align(Align::Centre);
        Scene::column([Scene::wrapped(title, style, width), self.scene], 3.0)
    }
}

/// The map before the first turn.
pub(crate) fn start(map: &Map, side: f32) -> Scene {
    let mut board = Board::new(map, side);
    let mut keys = vec![(Mark::Pacman, "Pac-Man"), (Mark::Ghost, "ghost")];
    board.mark(map.pacman(), Mark::Pacman);
    board.mark(map.ghost(), Mark::Ghost);
    if let Some(pill) = map.pill() {
        board.mark(pill, Mark::Pill);
        keys.push((Mark::Pill, "pill"));
    }
    Scene::column([Scene::new(side, 0.0), board.scene, legend(keys)], 3.0)
}

/// The two whole paths, side by side.
pub(crate) fn paths(replay: &Replay, width: f32) -> Scene {
    let map = replay.game().map();
    let side = (width - GAP) / 2.0;
    let panel = |(title, pacman): (_, bool)| {
        let mut board = Board::new(map, side);
        if pacman {
            missed(replay).for_each(|square| board.mark(square, Mark::Missed));
        }
        board.play(replay, 0..replay.frames().len(), pacman, !pacman);
        board.titled(title, side)
    };
    let panels = [("Pac-Man's path", true), ("The ghost's path", false)].map(panel);
    let missed = missed(replay).next().map(|_| (Mark::Missed, "square missed"));
    Scene::column([Scene::row(panels, GAP), legend(keys(replay).chain(missed))], 5.0)
}

fn missed(replay: &Replay) -> impl Iterator<Item = Square> {
    replay.game().map().squares().filter(|&square| !replay.last().visited().contains(square))
}

fn keys(replay: &Replay) -> impl Iterator<Item = (Mark, &'static str)> {
    let caught = replay.last().end() == Some(End::Caught);
    let keys = [
        (true, Mark::Start(ORANGE), "start"),
        (!caught, Mark::Pacman, "Pac-Man at end"),
        (!caught, Mark::Ghost, "ghost at end"),
        (replay.game().map().pill().is_some(), Mark::Pill, "pill"),
        (replay.frames().iter().any(|frame| frame.events.meal()), Mark::Meal, "ghost eaten"),
        (caught, Mark::Capture, "caught"),
    ];
    keys.into_iter().filter_map(|(shown, mark, label)| shown.then_some((mark, label)))
}

/// Equal spans of turns, except that a long end in which nothing is scored is one span.
pub(crate) fn spans(turns: usize, last_point: usize) -> Vec<Range<usize>> {
    let count = if turns > 60 { SLICES } else { turns.min(SLICES / 2) };
    let idle_end = turns - last_point > turns / SLICES && last_point > 30 && count == SLICES;
    let (busy, parts) = if idle_end { (last_point, count - 1) } else { (turns, count) };
    let spans = (0..parts).map(|at| busy * at / parts..busy * (at + 1) / parts);
    spans.chain(idle_end.then_some(busy..turns)).collect()
}

/// Both paths, a span of turns to a panel.
pub(crate) fn slices(replay: &Replay, last_point: usize, width: f32) -> Scene {
    let map = replay.game().map();
    let side = (width - 2.0 * GAP) / 3.0;
    let states: Vec<_> = replay.states().collect();
    let earlier = ORANGE.tint(0.2);
    let panel = |turns: &Range<usize>| {
        let before = states[turns.start];
        let after = states[turns.end];
        let mut board = Board::new(map, side);
        board.shade(before.visited().iter(), earlier);
        board.play(replay, turns.clone(), true, true);
        let span = match turns.len() {
            1 => format!("Turn {}", turns.end),
            _ => format!("Turns {}–{}", turns.start + 1, turns.end),
        };
        board.titled(&format!("{span}: +{}", after.score() - before.score()), side)
    };
    let spans = spans(replay.frames().len(), last_point);
    let rows = spans.chunks(3).map(|row| Scene::row(row.iter().map(panel), GAP));
    let keys = legend([
        (Mark::Line(Pen::new(ORANGE, 2.6)), "Pac-Man"),
        (Mark::Line(Pen::new(BLUE, 0.8)), "ghost"),
        (Mark::Swatch(earlier), "visited earlier"),
    ]);
    Scene::column(rows.chain([keys]), 5.0)
}

/// How many turns each of the two spent on each square.
pub(crate) fn heat(replay: &Replay, width: f32) -> Scene {
    let map = replay.game().map();
    let side = (width - GAP) / 2.0;
    let panel = |title, place: fn(&State) -> Square, ramp: [Color; 5], never: Mark| {
        let mut visits = vec![0; map.square_count()];
        replay.states().for_each(|state| visits[place(state).index()] += 1);
        let shade = |it: Square| SHADES.iter().rposition(|shade| visits[it.index()] >= shade.0);
        let mut board = Board::new(map, side);
        for (at, color) in ramp.into_iter().enumerate() {
            board.shade(map.squares().filter(|&square| shade(square) == Some(at)), color);
        }
        board.outline();
        if let Mark::Missed = never {
            missed(replay).for_each(|square| board.mark(square, never));
        }
        let shades = zip(ramp, SHADES).map(|(color, (_, label))| (Mark::Swatch(color), label));
        let keys = legend([(never, "0")].into_iter().chain(shades));
        Scene::column([board.titled(title, side), keys], 5.0)
    };
    let pacman = panel("Pac-Man's visits", State::pacman, WARM_RAMP, Mark::Missed);
    let ghost = panel("The ghost's visits", State::ghost, COOL_RAMP, Mark::Swatch(WHITE));
    Scene::row([pacman, ghost], GAP)
}

/// Both paths under a heading: a picture that stands alone.
pub(crate) fn poster(replay: &Replay, title: &str, result: &str) -> Scene {
    const WIDTH: f32 = 492.0;
    let text = |text, style: Style| Scene::wrapped(text, style.align(Align::Centre), WIDTH);
    let head = [text(title, SMALL.size(12.0).bold()), text(result, LABEL.size(9.0))];
    Scene::column([Scene::column(head, 0.0), paths(replay, WIDTH)], 6.0).padded(12.0, 10.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn spans_hold_every_turn_once() {
        for turns in 0..200 {
            for last_point in 0..=turns {
                let spans = super::spans(turns, last_point);
                assert!(spans.iter().all(|span| !span.is_empty()));
                assert!(spans.into_iter().flatten().eq(0..turns));
            }
        }
    }
}
