//! Which turn is shown, and what the keys do to that.

use std::time::Duration;

use crossterm::event::KeyCode;

pub(super) const KEYS: &str = "space pause  ←→ step  +- speed  Home End  q quit";

/// In turns a second.
const SPEEDS: [u32; 7] = [1, 2, 5, 10, 20, 50, 100];

pub(super) struct Playback {
    pub(super) turn: usize,
    pub(super) paused: bool,
    turns: usize,
    gear: usize,
}

impl Playback {
    pub(super) fn new(turns: usize) -> Self {
        Self { turn: 0, paused: false, turns, gear: 3 }
    }

    pub(super) fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }

    pub(super) fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.speed()
    }

    pub(super) fn tick(&mut self) {
        if !self.paused {
            self.turn = self.turns.min(self.turn + 1);
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.gear = (self.gear + 1).min(SPEEDS.len() - 1);
            }
            KeyCode::Char('-') | KeyCode::Down => self.gear = self.gear.saturating_sub(1),
            KeyCode::Right => self.stop_at(self.turn + 1),
            KeyCode::Left => self.stop_at(self.turn.saturating_sub(1)),
            KeyCode::Home => self.stop_at(0),
            KeyCode::End => self.stop_at(self.turns),
            _ => {}
        }
    }

    fn stop_at(&mut self, turn: usize) {
        self.turn = turn.min(self.turns);
        self.paused = true;
    }
}
