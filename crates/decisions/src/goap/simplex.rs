//! The dual simplex method (Lemke, 1954), for the least cost of variables that are never negative.
//!
//! It starts from all zeros, and moves onto one violated row at a time. The cost only rises, and is
//! always a lower bound. So a vertex that solves some rows is a good start for those and more.

/// What is left of a difference below this share of its terms is only a rounding error.
const ROUNDING: f64 = 1e-10;
/// A row counts as met when it lacks no more than this.
pub(super) const TOLERANCE: f64 = 1e-6;

/// A weighted sum of variables that must be at least so much.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) terms: Vec<(usize, f64)>,
    pub(super) least: f64,
}

impl Row {
    pub(super) fn at_least(variable: usize, least: f64) -> Self {
        Self { terms: vec![(variable, 1.0)], least }
    }

    pub(super) fn at_most(variable: usize, most: f64) -> Self {
        Self { terms: vec![(variable, -1.0)], least: -most }
    }

    fn sum(&self, values: &[f64]) -> f64 {
        let add = |sum, &(variable, weight): &(usize, f64)| plus(sum, weight * values[variable]);
        self.terms.iter().fold(0.0, add)
    }

    /// How far the values are from meeting it.
    pub(super) fn lack(&self, values: &[f64]) -> f64 {
        plus(self.least, -self.sum(values))
    }
}

/// A sum in which terms that cancel leave exactly 0, whatever their scale.
fn plus(a: f64, b: f64) -> f64 {
    let sum = a + b;
    if sum.abs() <= ROUNDING * b.abs() { 0.0 } else { sum }
}

/// How an attempt to meet some rows ends.
#[derive(Debug)]
pub(super) enum Outcome {
    Optimal,
    /// The rows of these indices contradict one another: weighted and added, they say that a sum
    /// with no positive term is at least `lack`.
    Infeasible {
        weights: Vec<(usize, f64)>,
        lack: f64,
    },
    /// Ties kept it going round in a circle.
    Stalled,
}

/// A point, and the edges that lead away from it.
#[derive(Clone, Debug)]
pub(super) struct Vertex {
    /// Each variable's value, and then the cost.
    point: Vec<f64>,
    /// One for each variable, end to end. Each is laid out as the point is.
    edges: Vec<f64>,
    /// The index of the row that each edge leads away from, or none for a variable's own floor.
    tight: Vec<Option<usize>>,
}

impl Vertex {
    pub(super) fn origin(costs: &[u32]) -> Self {
        let width = costs.len() + 1;
        let mut edges = vec![0.0; costs.len() * width];
        for (variable, edge) in edges.chunks_exact_mut(width).enumerate() {
            edge[variable] = 1.0;
            edge[costs.len()] = costs[variable].into();
        }
        Self { point: vec![0.0; width], edges, tight: vec![None; costs.len()] }
    }

    pub(super) fn values(&self) -> &[f64] {
        &self.point[..self.point.len() - 1]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.edges[..])
    }

    /// The least whole cost that is not below this one.
    pub(super) fn cost(&self) -> u64 {
        let cost = self.point[self.point.len() - 1];
        (cost * (1.0 - 100.0 * ROUNDING) - TOLERANCE).ceil() as u64
    }

    /// Moves to the cheapest point that meets the rows, which must imply any that it met before, and
    /// keep every variable from falling below 0.
    pub(super) fn meet<'a>(&mut self, rows: impl Iterator<Item = &'a Row> + Clone) -> Outcome {
        for _ in 0..20 * self.point.len() {
            let lacks =
                rows.clone().enumerate().map(|(index, row)| (row.lack(&self.point), index, row));
            match lacks.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((lack, index, row)) if lack > TOLERANCE => {
                    let edges = self.edges.chunks_exact(self.point.len());
                    let slopes: Vec<_> = edges.map(|edge| row.sum(edge)).collect();
                    let Some(edge) = self.pivot(&slopes, lack) else {
                        let tight = self.tight.iter().zip(slopes);
                        let weights = tight.filter_map(|(&row, slope)| Some((row?, -slope)));
                        let weights = weights.chain([(index, 1.0)]).collect();
                        return Outcome::Infeasible { weights, lack };
                    };
                    self.tight[edge] = Some(index);
                }
                _ => return Outcome::Optimal,
            }
        }
        Outcome::Stalled
    }

    /// Follows the edge that meets the row most cheaply, and turns the others to run along the row.
    fn pivot(&mut self, slopes: &[f64], lack: f64) -> Option<usize> {
        let width = self.point.len();
        let price = |&edge: &usize| self.edges[(edge + 1) * width - 1] / slopes[edge];
        let rising = (0..slopes.len()).filter(|&edge| slopes[edge] > 0.0);
        let best = rising.min_by(|a, b| price(a).total_cmp(&price(b)))?;

        let unit: Vec<_> =
            self.edges[best * width..][..width].iter().map(|it| it / slopes[best]).collect();
        let shift = |values: &mut [f64], by: f64| {
            values.iter_mut().zip(&unit).for_each(|(value, step)| *value = plus(*value, by * step));
        };
        shift(&mut self.point, lack);
        for (index, edge) in self.edges.chunks_exact_mut(width).enumerate() {
            if index == best {
                edge.copy_from_slice(&unit);
            } else if slopes[index] != 0.0 {
                shift(edge, -slopes[index]);
            }
        }
        Some(best)
    }
}
