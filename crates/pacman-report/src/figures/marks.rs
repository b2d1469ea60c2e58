//! The symbols for pieces and events, and the legend that explains them.

use std::f32::consts::PI;

use pacman_engine::Events;

use crate::draw::palette::{BLUE, Color, GREEN, GREY, INK, MUTED, ORANGE, PURPLE, WHITE};
use crate::draw::scene::{Path, Pen, Point, Scene};
use crate::draw::text::LABEL;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    Pacman,
    Ghost,
    Start(Color),
    Pill,
    Meal,
    Capture,
    Missed,
    Line(Pen),
    Swatch(Color),
}

impl Mark {
    /// The marks for what happened in a turn, largest first.
    pub(crate) fn of(events: Events) -> impl Iterator<Item = Self> {
        let all = [
            (events.meal(), Self::Meal),
            (events.pill, Self::Pill),
            (events.capture(), Self::Capture),
        ];
        all.into_iter().filter_map(|(happened, mark)| happened.then_some(mark))
    }

    pub(crate) fn draw(self, scene: &mut Scene, (x, y): Point, radius: f32) {
        let placed = |path: Path| path.map(|(dx, dy)| (x + dx * radius, y + dy * radius));
        let edge = Some(Pen::new(INK, (radius * 0.13).min(0.8)));
        let polar = |turn: f32, r: f32| (r * (2.0 * PI * turn).cos(), -r * (2.0 * PI * turn).sin());
        let disc = |centre, r| placed(Path::circle(centre, r));

        match self {
            Self::Pacman => {
                let rim = (2..=18u8).map(|step| polar(f32::from(step) / 20.0, 1.0));
                scene.paint(placed(Path::polygon(rim.chain([(-0.1, 0.0)]))), Some(ORANGE), edge);
            }
            Self::Ghost => {
                let head = (0..=8u8).map(|step| polar(f32::from(step) / 16.0, 0.9));
                let hem = [(-0.9, 0.95), (-0.45, 0.6), (0.0, 0.95), (0.45, 0.6), (0.9, 0.95)];
                scene.paint(placed(Path::polygon(head.chain(hem))), Some(BLUE), edge);
                let eyes = [-0.35, 0.35].map(|x| disc((x, -0.15), 0.22));
                scene.fill(Path::from_iter(eyes), WHITE);
            }
            Self::Start(color) => {
                let ring = Pen::new(color, radius * 0.4);
                scene.paint(disc((0.0, 0.0), 0.6), Some(WHITE), Some(ring));
            }
            Self::Pill => {
                let corners = (0..4u8).map(|step| polar(f32::from(step) / 4.0, 0.95));
                scene.paint(placed(Path::polygon(corners)), Some(GREEN), edge);
            }
            Self::Meal => {
                let tip = |step: u8| {
                    polar(0.25 + f32::from(step) / 10.0, [1.35, 0.6][usize::from(step % 2)])
                };
                scene.paint(placed(Path::polygon((0..10).map(tip))), Some(PURPLE), edge);
            }
            Self::Capture => {
                scene.fill(disc((0.0, 0.0), 1.1), INK);
                let cross = [-0.45, 0.45].map(|y| Path::line([(-0.45, y), (0.45, -y)]));
                scene.stroke(placed(cross.into_iter().collect()), Pen::new(WHITE, radius * 0.28));
            }
            Self::Missed => scene.fill(disc((0.0, 0.0), 0.36), MUTED),
            Self::Line(pen) => scene.stroke(placed(Path::line([(-1.4, 0.0), (1.4, 0.0)])), pen),
            Self::Swatch(color) => {
                let square = placed(Path::rectangle((-1.0, -1.0), 2.0, 2.0));
                scene.paint(square, Some(color), Some(Pen::new(GREY, 0.4)));
            }
        }
    }
}

pub(crate) fn legend<S: AsRef<str>>(keys: impl IntoIterator<Item = (Mark, S)>) -> Scene {
    let key = |(mark, label): (Mark, S)| {
        let mut key = Scene::new(15.0 + LABEL.width(label.as_ref()), 12.0);
        mark.draw(&mut key, (6.0, 6.0), 4.0);
        key.text((15.0, 6.0), label.as_ref(), LABEL);
        key
    };
    Scene::row(keys.into_iter().map(key), 9.0)
}
