//! Tidy tree layout, after Reingold and Tilford (1981). Subtrees are laid out from the leaves up,
//! each is placed as near to its left siblings as their contours allow, and a parent is centred
//! over its first and last child.
//!
//! Invariant: neighbours on a row are at least `GAP` apart.
//!
//! Unlike in the paper, nodes have any width and any number of children. A contour is a list with
//! an entry for each row rather than a threaded path, so the time is not linear on deep trees.

const GAP: f64 = 14.0;

/// A horizontal interval on one row.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Its left end.
    pub left: f64,
    /// Its right end.
    pub right: f64,
}

/// The x of each figure of a tree, with the root at 0. Each comes before its children, and `extent` is
/// the room that it needs round its x.
pub fn tidy_tree<T>(
    figures: &[T],
    children: impl Fn(&T) -> &[usize],
    extent: impl Fn(&T) -> Extent,
) -> Vec<f64> {
    // Relative to the parent at first.
    let mut xs = vec![0.0; figures.len()];
    // What each subtree covers on each of its rows, relative to its root.
    let mut contours: Vec<Vec<Extent>> = vec![Vec::new(); figures.len()];
    for (index, figure) in figures.iter().enumerate().rev() {
        let mut rows = Vec::new();
        for &child in children(figure) {
            xs[child] = append_contour(&mut rows, &std::mem::take(&mut contours[child]));
        }
        let middle = children(figure).last().map_or(0.0, |&last| xs[last] / 2.0);
        children(figure).iter().for_each(|&child| xs[child] -= middle);
        let below = rows.iter().map(|row| row.shifted(-middle));
        contours[index] = [extent(figure)].into_iter().chain(below).collect();
    }
    for (index, figure) in figures.iter().enumerate() {
        children(figure).iter().for_each(|&child| xs[child] += xs[index]);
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
    /// The same interval, further right.
    #[must_use]
    pub fn shifted(self, by: f64) -> Self {
        Self { left: self.left + by, right: self.right + by }
    }
}

#[test]
fn neighbours_on_a_row_never_touch() {
    // Each figure's depth, its room to the left, and its children.
    let figures: [(usize, f64, &[usize]); 11] = [
        (0, 9.0, &[1, 2, 6, 7]),
        (1, 99.0, &[]),
        (1, 9.0, &[3]),
        (2, 9.0, &[4, 5]),
        (3, 9.0, &[]),
        (3, 153.0, &[]),
        (1, 9.0, &[]),
        (1, 9.0, &[8, 9]),
        (2, 9.0, &[]),
        (2, 153.0, &[10]),
        (3, 9.0, &[]),
    ];
    let extent = |figure: &(usize, f64, &[usize])| Extent { left: -figure.1, right: 30.0 };
    let mut row_ends = [f64::NEG_INFINITY; 4];
    for (figure, x) in figures.iter().zip(tidy_tree(&figures, |it| it.2, extent)) {
        let Extent { left, right } = extent(figure).shifted(x);
        assert!(left >= row_ends[figure.0] + GAP, "{figure:?}");
        row_ends[figure.0] = right;
    }
}
