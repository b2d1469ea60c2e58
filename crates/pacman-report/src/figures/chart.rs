//! Charts: against time, and of bars.

use std::iter::zip;

use pacman_engine::Replay;

use super::marks::{Mark, legend};
use crate::draw::palette::{BLUE, GREEN, GREY, INK, MUTED, NAVY, ORANGE, PANEL};
use crate::draw::scene::{Path, Pen, Point, Scene};
use crate::draw::text::{Align, LABEL, SMALL};

const RIGHT_MARGIN: f32 = 14.0;
const TOP_MARGIN: f32 = 20.0;
const NAME_WIDTH: f32 = 100.0;

/// A frame with turns along the bottom.
struct Plot {
    scene: Scene,
    left: f32,
    bottom: f32,
    turns: f32,
    top_value: f32,
}

impl Plot {
    fn new(width: f32, height: f32, left: f32, turns: usize) -> Self {
        let turns = turns.max(1) as u32;
        let scene = Scene::new(width, height + 25.0);
        let mut plot = Self { scene, left, bottom: height, turns: turns as f32, top_value: 1.0 };
        let style = LABEL.align(Align::Centre);
        let pen = Pen::new(MUTED, 0.6);
        plot.scene.stroke(Path::line([(left, height), (plot.x(plot.turns), height)]), pen);
        for turn in (0..=turns).step_by(tick_step(turns, 10) as usize) {
            let x = plot.x(turn as f32);
            plot.scene.stroke(Path::line([(x, height), (x, height + 3.0)]), pen);
            plot.scene.text((x, height + 9.0), turn.to_string(), style);
        }
        plot.scene.text((plot.x(plot.turns / 2.0), height + 20.0), "turn", style);
        plot
    }

    /// With a scale of values up to at least `most`, and a title and legend above.
    fn of_values(replay: &Replay, width: f32, most: u32, title: &str, keys: Scene) -> Self {
        let step = tick_step(most, 6);
        let top = most.max(1).next_multiple_of(step);
        let left = (LABEL.width(&top.to_string()) + 6.0).max(26.0);
        let mut plot = Self::new(width, 125.0, left, replay.frames().len());
        plot.top_value = top as f32;
        for value in (0..=top).step_by(step as usize) {
            let y = plot.at(0, value).1;
            if value > 0 {
                plot.level(value, Pen::new(GREY, 0.4));
            }
            plot.scene.text((left - 5.0, y), value.to_string(), LABEL.align(Align::Right));
        }
        plot.scene.text((0.0, 6.0), title, SMALL.bold());
        let corner = (width - RIGHT_MARGIN - keys.width, 0.0);
        plot.scene.place(keys, corner);
        plot
    }

    fn x(&self, turn: f32) -> f32 {
        self.left + (self.scene.width - RIGHT_MARGIN - self.left) * turn / self.turns
    }

    fn at(&self, turn: usize, value: u32) -> Point {
        let rise = (self.bottom - TOP_MARGIN) * value as f32 / self.top_value;
        (self.x(turn as f32), self.bottom - rise)
    }

    fn level(&mut self, value: u32, pen: Pen) {
        let y = self.at(0, value).1;
        self.scene.stroke(Path::line([(self.left, y), (self.x(self.turns), y)]), pen);
    }

    /// A rectangle over each run of turns that `holds`.
    fn runs(&self, holds: impl Iterator<Item = bool>, y: f32, height: f32) -> Path {
        let turns: Vec<_> = zip(0u32.., holds).filter(|it| it.1).map(|it| it.0).collect();
        let rectangle = |run: &[u32]| {
            let x = self.x(run[0] as f32);
            let end = self.x(run[0] as f32 + run.len() as f32);
            Path::rectangle((x, y), (end - x).max(0.4), height)
        };
        turns.chunk_by(|a, b| a + 1 == *b).map(rectangle).collect()
    }

    /// Draws a value for the start and for each turn, with the game's events on it.
    fn series(mut self, replay: &Replay, values: &[u32], pen: Pen) -> Scene {
        let points: Vec<_> = zip(0.., values).map(|(turn, &it)| self.at(turn, it)).collect();
        self.scene.stroke(Path::line(points.iter().copied()), pen);
        for (frame, &at) in zip(replay.frames(), &points[1..]) {
            Mark::of(frame.events).for_each(|mark| mark.draw(&mut self.scene, at, 4.0));
        }
        self.scene
    }
}

/// The least of 1, 2, 5, 10, 20... that reaches `most` in so many steps.
fn tick_step(most: u32, steps: u32) -> u32 {
    let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
    round.find(|step| most.div_ceil(*step) <= steps).unwrap_or(most)
}

pub(crate) fn score(replay: &Replay, upper_bound: u32, width: f32) -> Scene {
    let line = Pen::new(ORANGE, 1.8);
    let bound = Pen::new(INK, 0.9).dashed();
    let keys = [(Mark::Line(line), "score"), (Mark::Line(bound), "upper bound")];
    let mut plot = Plot::of_values(replay, width, upper_bound, "Points", legend(keys));
    plot.level(upper_bound, bound);
    plot.series(replay, &Vec::from_iter(replay.states().map(|state| state.score())), line)
}

pub(crate) fn distance(replay: &Replay, distances: &[u32], width: f32) -> Scene {
    let line = Pen::new(BLUE, 0.9);
    let power = GREEN.tint(0.3);
    let keys = legend([(Mark::Line(line), "distance"), (Mark::Swatch(power), "Pac-Man has power")]);
    let most = distances.iter().copied().max().unwrap_or(0);
    let mut plot =
        Plot::of_values(replay, width, most, "Moves between Pac-Man and the ghost", keys);
    let powered = zip(replay.states(), replay.frames())
        .map(|(it, frame)| it.power() > 0 || frame.events.pill);
    plot.scene.fill(plot.runs(powered, TOP_MARGIN, plot.bottom - TOP_MARGIN), power);
    plot.series(replay, distances, line)
}

/// A lane for each name, filled on the turns when it is `in_charge`.
pub(crate) fn timeline(names: &[&str], in_charge: &[&str], width: f32) -> Scene {
    const LANE: f32 = 13.0;
    let widest = names.iter().map(|name| SMALL.width(name)).fold(0.0, f32::max);
    let left = widest.min(NAME_WIDTH) + 8.0;
    let mut plot = Plot::new(width, LANE * names.len() as f32 + 2.0, left, in_charge.len());
    for (row, name) in names.iter().enumerate() {
        let y = LANE * row as f32;
        let label = SMALL.shorten(name, NAME_WIDTH);
        plot.scene.text((left - 6.0, y + LANE / 2.0), label, SMALL.align(Align::Right));
        let track = plot.runs(in_charge.iter().map(|_| true), y + 1.5, LANE - 3.0);
        let filled = plot.runs(in_charge.iter().map(|it| it == name), y + 1.5, LANE - 3.0);
        plot.scene.fill(track, PANEL);
        plot.scene.fill(filled, NAVY);
    }
    plot.scene
}

pub(crate) struct Bar<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: f64,
    pub(crate) stands_out: bool,
}

/// Bars in tracks whose whole length is `full`.
pub(crate) fn bars(bars: &[Bar<'_>], full: f64, width: f32) -> Scene {
    const ROW: f32 = 15.0;
    let labels = SMALL.bold().width(&format!("{full:.0}"));
    let left = NAME_WIDTH + 6.0;
    let track = width - NAME_WIDTH - labels - 12.0;
    let mut scene = Scene::new(width, ROW * bars.len() as f32);
    for (row, bar) in bars.iter().enumerate() {
        let y = ROW * (row as f32 + 0.5);
        let (style, color) =
            if bar.stands_out { (SMALL.bold(), ORANGE) } else { (SMALL, MUTED.tint(0.55)) };
        let length = track * (bar.value / full.max(1.0)) as f32;
        scene.text((NAME_WIDTH, y), style.shorten(bar.name, NAME_WIDTH), style.align(Align::Right));
        scene.fill(Path::rectangle((left, y - 5.0), track, 10.0), PANEL);
        scene.fill(Path::rectangle((left, y - 5.0), length, 10.0), color);
        scene.text((left + track + 6.0, y), format!("{:.0}", bar.value), style);
    }
    scene
}
