//! Tidy tree layout, after Reingold and Tilford (1981). Subtrees are laid out from the leaves up,
//! each is placed as near to its left siblings as their contours allow, and a parent is centred
//! over its first and last child.
//!
//! Invariant: neighbours on a row are at least `GAP` apart.
//!
//! Unlike in the paper, nodes have any width and any number of children. A contour is a list with
//! an entry for each row rather than a threaded path, so the time is not linear on deep trees.

use super::diagram::Figure;

const GAP: f64 = 14.0;

/// A horizontal interval on one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) left: f64,
    pub(super) right: f64,
}

/// The x of each figure, with the root at 0. `extent` is the room that one needs round its x.
pub(super) fn place(figures: &[Figure], extent: impl Fn(&Figure) -> Extent) -> Vec<f64> {
    // Relative to the parent at first.
    let mut xs = vec![0.0; figures.len()];
    // What each subtree covers on each of its rows, relative to its root.
    let mut contours: Vec<Vec<Extent>> = vec![Vec::new(); figures.len()];
    for (index, figure) in figures.iter().enumerate().rev() {
        let mut rows = Vec::new();
        for &child in &figure.children {
            xs[child] = append_contour(&mut rows, &std::mem::take(&mut contours[child]));
        }
        let middle = figure.children.last().map_or(0.0, |&last| xs[last] / 2.0);
        figure.children.iter().for_each(|&child| xs[child] -= middle);
        let below = rows.iter().map(|row| row.shifted(-middle));
        contours[index] = [extent(figure)].into_iter().chain(below).collect();
    }
    for (index, figure) in figures.iter().enumerate() {
        figure.children.iter().for_each(|&child| xs[child] += xs[index]);
    }
    xs
}

/// Places a subtree's contour to the right of `rows`, merges it in, and returns the subtree's x.
fn append_contour(rows: &mut Vec<Extent>, contour: &[Extent]) -> f64 {
    let clear = rows.iter().zip(contour).map(|(row, new)| row.right + GAP - new.left);
    let x = clear.fold(0.0, f64::max);
    rows.iter_mut().zip(contour).for_each(|(row, new)| row.right = new.right + x);
    rows.extend(contour.iter().skip(rows.len()).map(|new| new.shifted(x)));
    x
}

impl Extent {
    pub(super) fn shifted(self, by: f64) -> Self {
        Self { left: self.left + by, right: self.right + by }
    }
}

#[test]
fn neighbours_on_a_row_never_touch() {
    let text = "[A, (a_long_name, 1), [B, [C, (D, 1), (another_long_name, 2), (E, 3)]], (F, 0), \
                [G, (H, 1), [a_third_long_name, (I, 1), (J, 2)]]]";
    let tree: crate::Tree = text.parse().unwrap();
    let figures = tree.trace(crate::Rules::new()).drawing().unwrap().figures;
    let extent = |figure: &Figure| Extent { left: -9.0 * figure.name.len() as f64, right: 30.0 };
    let mut row_ends = [f64::NEG_INFINITY; 4];
    for (figure, x) in figures.iter().zip(place(&figures, extent)) {
        let Extent { left, right } = extent(figure).shifted(x);
        assert!(left >= row_ends[figure.depth] + GAP, "{}", figure.name);
        row_ends[figure.depth] = right;
    }
}
