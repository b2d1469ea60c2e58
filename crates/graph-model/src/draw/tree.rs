//! The picture of a search tree.

use search::textbook::Fate;
use text_support::{Extent, tidy_tree};

use super::geometry::between;
use super::{Arrow, Figure, Picture, TooLarge};
use crate::Working;
use crate::working::MAX_TREE;

const ROW: f64 = 88.0;

impl Working {
    pub(super) fn caption(&self) -> Vec<String> {
        let order = "Small numbers give the order of expansion.";
        vec![
            format!("{}: {}", self.title(), self.rules()),
            format!("Path: {}. {order}", self.result()),
        ]
    }

    /// A picture of every node that entered the frontier. Of several rounds, it shows the last.
    ///
    /// # Errors
    /// If that is more than 500 nodes.
    pub fn tree_picture(&self) -> Result<Picture, TooLarge> {
        if self.tree.len() > MAX_TREE {
            return Err(TooLarge { most: MAX_TREE, what: "nodes of a search tree" });
        }
        let mut branches: Vec<(Figure, Vec<usize>)> = Vec::new();
        for (at, (entry, parent)) in self.tree.iter().enumerate() {
            let note = match (entry.h, entry.f) {
                (Some(h), _) if self.algorithm == crate::Algorithm::Greedy => format!("h={h}"),
                (Some(h), Some(f)) => format!("{}+{h}={f}", entry.g),
                _ => format!("g={}", entry.g),
            };
            let mut figure = Figure::new(&entry.node, note);
            if let Some(parent) = *parent {
                figure.at[1] = branches[parent].0.at[1] + ROW;
                branches[parent].1.push(at);
            }
            branches.push((figure, Vec::new()));
        }
        if branches.is_empty() {
            branches.push((Figure::new("no node", String::new()), Vec::new()));
        }
        let extent = |(figure, _): &(Figure, _)| Extent {
            left: -figure.width / 2.0,
            right: figure.width / 2.0,
        };
        let xs = tidy_tree(&branches, |it| &it.1, extent);
        let mut figures = Vec::from_iter(
            branches
                .into_iter()
                .zip(xs)
                .map(|((it, _), x)| Figure { at: [x.round(), it.at[1]], ..it }),
        );

        let last_round = self.steps.iter().rposition(|step| step.entry.index == 0).unwrap_or(0);
        let mut turn = 0;
        for (at, step) in self.steps.iter().enumerate() {
            turn += usize::from(step.fate == Fate::Expanded);
            match step.fate {
                _ if at < last_round => {}
                Fate::Expanded => figures[step.entry.index].badge = turn.to_string(),
                Fate::Goal => {
                    figures[step.entry.index].is_goal = true;
                    let lineage =
                        std::iter::successors(Some(step.entry.index), |&it| self.tree[it].1);
                    lineage.for_each(|it| figures[it].is_on_path = true);
                }
                Fate::Skipped | Fate::CutOff => {}
            }
        }
        let arrow = |(child, parent): (usize, usize)| {
            let side = |node: usize, way: f64| {
                [figures[node].at[0], figures[node].at[1] + way * Figure::HEIGHT / 2.0]
            };
            let [from, to] = [side(parent, 1.0), side(child, -1.0)];
            let is_on_path = figures[child].is_on_path;
            Arrow {
                ends: Some([parent, child]),
                curve: [from, between(from, to, 0.5), to],
                is_on_path,
                ..Arrow::default()
            }
        };
        let arrows = self
            .tree
            .iter()
            .enumerate()
            .filter_map(|(child, it)| Some((child, it.1?)))
            .map(arrow)
            .collect();
        let mut caption = self.caption();
        caption.extend((last_round > 0).then(|| "This is the tree of the last round.".into()));
        Ok(Picture::new(figures, arrows, caption))
    }
}
