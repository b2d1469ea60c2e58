//! An explicit graph on numbered nodes, which is searched without Python.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};
use search::{AStar, AllShortest, Dense, Indexed, Problem, SolutionOf, Zero};

use crate::convert::{Found, found, value_error};
use crate::distances::distances;
use crate::limits::Limits;
use crate::paths::cheapest_paths;

/// A search of so few edges ends too soon to be worth a thread that lets Ctrl-C in.
const FEW_EDGES: usize = 1 << 22;

/// The nodes, the edges between them, and their cost.
type Path = (Vec<u32>, Vec<u32>, f64);

/// The edges of each node lie together, as in a compressed sparse row matrix.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeGraph {
    /// Where each node's edges begin, and where the last one's end.
    offsets: Vec<u32>,
    edges: Vec<(u32, f64)>,
}

/// A graph with goals, which are sorted. An action is an edge's index.
struct Routes<'a> {
    graph: &'a NativeGraph,
    goals: Vec<u32>,
    has_costs: bool,
}

impl Problem for Routes<'_> {
    type State = u32;
    type Action = u32;
    type Cost = f64;

    #[inline]
    fn successors(&self, &node: &u32, mut emit: impl FnMut(u32, u32, f64)) {
        for edge in self.graph.span(node) {
            let (to, cost) = self.graph.edges[edge];
            emit(edge as u32, to, if self.has_costs { cost } else { 1.0 });
        }
    }

    #[inline]
    fn is_goal(&self, node: &u32) -> bool {
        self.goals.binary_search(node).is_ok()
    }
}

impl Indexed for Routes<'_> {
    fn state_count(&self) -> usize {
        self.graph.len()
    }

    #[inline]
    fn index(&self, &node: &u32) -> usize {
        node as usize
    }
}

fn path(solution: SolutionOf<Routes<'_>>) -> Path {
    (solution.states, solution.actions, solution.cost)
}

fn little_endian<const N: usize, T>(
    bytes: &[u8],
    read: fn([u8; N]) -> T,
) -> impl Iterator<Item = T> {
    bytes.as_chunks().0.iter().copied().map(read)
}

#[pymethods]
impl NativeGraph {
    #[new]
    fn new(py: Python<'_>, offsets: &[u8], targets: &[u8], costs: &[u8]) -> PyResult<Self> {
        let graph = py.detach(|| Self {
            offsets: little_endian(offsets, u32::from_le_bytes).collect(),
            edges: (little_endian(targets, u32::from_le_bytes))
                .zip(little_endian(costs, f64::from_le_bytes))
                .collect(),
        });
        let is_sound = graph.offsets.is_sorted()
            && graph.offsets.last().is_some_and(|&end| end as usize == graph.edges.len())
            && graph.edges.iter().all(|&(to, cost)| (to as usize) < graph.len() && cost >= 0.0);
        if is_sound { Ok(graph) } else { Err(value_error("the graph's indices are damaged")) }
    }

    /// Each node's distance as a float.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<u32>,
        within: f64,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        self.check(&sources)?;
        if within.is_nan() || within < 0.0 {
            return Err(value_error("within must not be negative or NaN"));
        }
        let table = limits.run_unless(py, self.edges.len() <= FEW_EDGES, |limits| {
            let edges_of = |node| &self.edges[self.span(node)];
            distances(self.len(), edges_of, &sources, within, || limits.is_cancelled())
        })?;
        PyByteArray::new_with(py, size_of_val(&table[..]), |bytes| {
            let slots = bytes.as_chunks_mut().0.iter_mut().zip(table);
            slots.for_each(|(slot, distance)| *slot = distance.to_ne_bytes());
            Ok(())
        })
    }

    fn path(
        &self,
        py: Python<'_>,
        start: u32,
        goals: Vec<u32>,
        has_costs: bool,
        limits: &Limits,
    ) -> PyResult<Found<Path>> {
        let routes = Routes { has_costs, ..self.routes(start, goals)? };
        let report = limits.run_unless(py, self.edges.len() <= FEW_EDGES, |limits| {
            AStar::new(Zero).storage(Dense).limits(limits).solve(&routes, start)
        })?;
        Ok(found(report.map_err(value_error)?, path))
    }

    fn k_shortest(
        &self,
        py: Python<'_>,
        start: u32,
        goals: Vec<u32>,
        count: usize,
        limits: &Limits,
    ) -> PyResult<Vec<Found<Path>>> {
        let routes = self.routes(start, goals)?;
        let reports =
            limits.run(py, |limits| cheapest_paths(&routes, start, |_| 0.0, count, limits))?;
        Ok(reports.map_err(value_error)?.into_iter().map(|it| found(it, path)).collect())
    }

    /// The nodes of each of the first `count` cheapest paths.
    fn all_shortest<'py>(
        &self,
        py: Python<'py>,
        start: u32,
        goals: Vec<u32>,
        count: usize,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyList>> {
        let routes = self.routes(start, goals)?;
        let report =
            limits.run(py, |limits| AllShortest::new(Zero).limits(limits).solve(&routes, start))?;
        let paths = report.map_err(value_error)?.solution();
        let listed = PyList::empty(py);
        for path in paths.iter().flat_map(|it| it.iter()).take(count) {
            py.check_signals()?;
            listed.append(path.states)?;
        }
        Ok(listed)
    }

    fn components(&self, py: Python<'_>, strong: bool) -> PyResult<Vec<Vec<u32>>> {
        py.detach(|| {
            let targets = |&node: &u32| self.edges[self.span(node)].iter().map(|edge| edge.0);
            let graph = search::state_graph(0..self.len() as u32, targets).map_err(value_error)?;
            Ok(if strong { graph.strong_components() } else { graph.components() })
        })
    }
}

impl NativeGraph {
    fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    fn span(&self, node: u32) -> Range<usize> {
        self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize
    }

    fn check(&self, nodes: &[u32]) -> PyResult<()> {
        let are_known = nodes.iter().all(|&node| (node as usize) < self.len());
        if are_known { Ok(()) } else { Err(value_error("the graph has no such node")) }
    }

    fn routes(&self, start: u32, mut goals: Vec<u32>) -> PyResult<Routes<'_>> {
        self.check(&[start])?;
        goals.sort_unstable();
        Ok(Routes { graph: self, goals, has_costs: true })
    }
}
