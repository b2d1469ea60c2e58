//! Writing a puzzle in any format, with as few new labels as that format allows.

use super::{Format, csv, grid, listed};
use crate::Puzzle;
use crate::puzzle::default_label;
use crate::text::{content, printable};

/// A puzzle written in a [`Format`]. See [`Puzzle::convert`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The puzzle, ending with a newline.
    pub text: String,
    /// The old and the new label of each car whose label had to change.
    pub relabelled: Vec<(String, String)>,
    /// The board's size, if this is CSV and no car reaches the last row or column. It must then
    /// reach the reader through [`Reader::size`](crate::Reader::size) or the file's name.
    pub unwritten_size: Option<usize>,
}

/// What a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ConvertError {
    #[error("the {0} format cannot hold walls")]
    Walls(Format),
    #[error("the grid format cannot hold car {label}, whose one cell would not show its direction")]
    OneCellCar { label: String },
    #[error("the grid format has too few letters and digits to label {cars} cars")]
    TooManyCars { cars: usize },
}

impl Puzzle {
    /// Writes the puzzle in a format, under `name` if the format has names.
    ///
    /// ```
    /// use rushhour_model::{Format, Puzzle};
    ///
    /// let puzzle: Puzzle = "3\nv 2 2 0 0\nh 2 0 1 1".parse()?;
    /// let grid = puzzle.convert(Format::Grid, "tiny")?;
    /// assert_eq!(grid.text, "ooBAABooo tiny\n");
    /// assert_eq!(grid.relabelled, [("A".into(), "B".into()), ("B".into(), "A".into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the format cannot hold the puzzle.
    pub fn convert(&self, format: Format, name: &str) -> Result<Converted, ConvertError> {
        if format != Format::Grid && !self.walls().is_empty() {
            return Err(ConvertError::Walls(format));
        }
        let name = printable(content(name).chars());
        let labels = match format {
            Format::Course => self.labels_by_place(None),
            Format::Jams => self.labels_by_place(Some("A")),
            Format::Csv => self.relabel(Some(csv::TARGET), |_| true, (0..).map(default_label)),
            Format::Grid => self.grid_labels()?,
        };
        let mut order: Vec<_> = (0..labels.len()).collect();
        order.sort_by_key(|&car| (labels[car].len(), &labels[car]));
        let text = match format {
            Format::Course => listed::write_course(self, &order),
            Format::Jams => listed::write_jams(self, &order, &name),
            Format::Csv => csv::write(self, &labels),
            Format::Grid => grid::write(self, &labels, &name),
        };
        let relabelled = self.labels().iter().cloned().zip(labels).filter(|(old, new)| old != new);
        let is_unwritten =
            format == Format::Csv && csv::smallest_fit(self.cars().iter().copied()) != self.size();
        let unwritten_size = is_unwritten.then_some(self.size());
        Ok(Converted { text, relabelled: relabelled.collect(), unwritten_size })
    }

    /// Labels for a format in which a car is known by its place in the file.
    fn labels_by_place(&self, target: Option<&str>) -> Vec<String> {
        let places: Vec<_> = (0..self.cars().len()).map(default_label).collect();
        self.relabel(target, |label| places.iter().any(|place| place == label), places.clone())
    }

    fn grid_labels(&self) -> Result<Vec<String>, ConvertError> {
        if let Some(car) = self.cars().iter().position(|car| car.length() == 1) {
            return Err(ConvertError::OneCellCar { label: self.labels()[car].clone() });
        }
        let cars = self.cars().len();
        let fits = |label: &str| label.parse().is_ok_and(grid::is_label);
        // A reader must find the same target, so try to do without one or both of its two names.
        let choices = [(None, ""), (Some("A"), ""), (None, "A"), (Some("A"), "X")];
        let attempts = choices.into_iter().map(|(target, barred)| {
            let allowed = |label: &str| fits(label) && label != barred;
            let spare = ('A'..='Z').chain('a'..='z').chain('0'..='9').map(String::from);
            self.relabel(target, allowed, spare.filter(|label| allowed(label)))
        });
        let reads_back = |labels: &Vec<String>| {
            let labelled = labels.iter().map(String::as_str).zip(self.cars().iter().copied());
            labels.len() == cars && grid::target(self.size(), labelled) == Ok(self.target())
        };
        let changes =
            |labels: &Vec<String>| self.labels().iter().zip(labels).filter(|(a, b)| a != b).count();
        attempts.filter(reads_back).min_by_key(changes).ok_or(ConvertError::TooManyCars { cars })
    }

    /// A label for each car: `target` for the target, its own where `fits` allows, and otherwise
    /// the next spare one that is free. The list is short if the spare ones run out.
    fn relabel(
        &self,
        target: Option<&str>,
        fits: impl Fn(&str) -> bool,
        spare: impl IntoIterator<Item = String>,
    ) -> Vec<String> {
        let mut kept: Vec<_> = self.labels().iter().map(|label| Some(label.as_str())).collect();
        for label in &mut kept {
            *label = label.filter(|&label| fits(label) && Some(label) != target);
        }
        kept[self.target()] = target.or(kept[self.target()]);
        let mut spare = spare.into_iter().filter(|label| !kept.contains(&Some(label)));
        kept.iter().map_while(|label| label.map(String::from).or_else(|| spare.next())).collect()
    }
}
