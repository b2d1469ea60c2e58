//! Reading a map, and adapting one that was made for several ghosts or pills, or for no ghost.

use std::cmp::Reverse;
use std::str::FromStr;

use text_support::Place;

use super::parse::Fault;
use crate::{Game, Map, ParseError, Remark, Rules, Setting, Square};

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text, false).map(|(map, _)| map)
    }
}

impl Map {
    /// Reads a map's text, or the name of a [built-in](Self::builtin) one.
    ///
    /// With `fit`, it adapts the map to one ghost and at most one pill, and says how. It keeps the first
    /// of each in reading order. If there is no ghost, it puts one on the square to which Pac-Man has
    /// the longest walk.
    ///
    /// ```
    /// use pacman_engine::{Map, Remark};
    ///
    /// let (map, remarks) = Map::read("Poo..", true)?;
    /// assert_eq!(map, "Po..G".parse()?);
    /// assert_eq!(remarks, [Remark::DroppedPill(3, 1), Remark::AddedGhost(5, 1)]);
    /// # Ok::<(), pacman_engine::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a map, or needs a `fit` that it was not given.
    pub fn read(text: &str, fit: bool) -> Result<(Self, Vec<Remark>), ParseError> {
        if let Some(map) = Self::builtin(text) {
            return Ok((map, Vec::new()));
        }
        let mut remarks = Vec::new();
        let fitted = Self::parse(text, Some(&mut remarks));
        let is_word = !text.is_empty() && text.chars().all(char::is_lowercase);
        let (Fault(span, message), setting) = match fitted {
            Ok(map) if fit || remarks.is_empty() => return Ok((map, remarks)),
            Ok(_) => match Self::parse(text, None) {
                Ok(map) => return Ok((map, Vec::new())),
                Err(fault) => (fault, Some(Setting::Fit)),
            },
            Err(_) if is_word => {
                let message = format!("expected one of {}, or a map", Self::BUILTIN.join(", "));
                (Fault(0..text.len(), message), None)
            }
            Err(fault) => (fault, None),
        };
        Err(ParseError::new(Place::new(text, span), message, setting))
    }

    /// Of equally far squares it gives the first, and a walled-off one only if there is no other.
    pub(super) fn farthest_free_square(&self) -> Option<Square> {
        let game = Game::new(self.clone(), Rules::default());
        let free = self.squares().filter(|&it| it != self.pacman && Some(it) != self.pill);
        free.min_by_key(|&square| Reverse(game.distances().between(self.pacman, square)))
    }
}
