//! Components and topological order of a recorded graph. `digraph.rs` has Tarjan's algorithm, and
//! connected components are found by union-find with path halving (Tarjan and van Leeuwen, 1984).

use std::fmt;

use crate::digraph::Digraph;

/// States, and the steps between them. Make one with [`state_graph`](crate::state_graph) or
/// [`Connectivity`](crate::Connectivity).
///
/// Each answer takes time about in proportion to the graph, and none recurses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateGraph<S> {
    pub(super) states: Vec<S>,
    pub(super) edges: Digraph,
}

/// States that lead round in a circle, so that they have no topological order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle<S> {
    /// Each leads to the next, and the last leads to the first.
    pub states: Vec<S>,
}

impl<S: fmt::Debug> fmt::Display for Cycle<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is a cycle: ")?;
        self.states.iter().try_for_each(|state| write!(f, "{state:?} -> "))?;
        self.states.first().map_or(Ok(()), |first| write!(f, "{first:?}"))
    }
}

impl<S: fmt::Debug> std::error::Error for Cycle<S> {}

impl<S: Clone> StateGraph<S> {
    /// The states in the order found: the starts, and then breadth first.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    fn named(&self, vertices: &[u32]) -> Vec<S> {
        vertices.iter().map(|&vertex| self.states[vertex as usize].clone()).collect()
    }

    /// The groups of states that are joined by steps, whatever their direction. Groups and their
    /// states are in the order found.
    pub fn components(&self) -> Vec<Vec<S>> {
        // The root of each set is its least vertex.
        let mut parents = Vec::from_iter(0..self.states.len());
        let root = |parents: &mut [usize], mut vertex: usize| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        };
        for from in 0..self.states.len() {
            for &to in self.edges.successors(from as u32) {
                let a = root(&mut parents, from);
                let b = root(&mut parents, to as usize);
                parents[a.max(b)] = a.min(b);
            }
        }
        let mut groups = Vec::<Vec<S>>::new();
        let mut group_of = Vec::new();
        for (vertex, state) in self.states.iter().enumerate() {
            let group = group_of.get(root(&mut parents, vertex)).copied().unwrap_or(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(state.clone());
            group_of.push(group);
        }
        groups
    }

    /// The strongly connected components: groups in which every state leads to every other. Each
    /// group comes before all that it leads to.
    ///
    /// ```
    /// let graph = search::state_graph([0], |&n: &u8| [[1], [2], [1]][usize::from(n)])?;
    /// assert_eq!(graph.strong_components(), [vec![0], vec![1, 2]]);
    /// assert_eq!(graph.topological_order().unwrap_err().states, [1, 2]);
    /// # Ok::<(), search::Error>(())
    /// ```
    pub fn strong_components(&self) -> Vec<Vec<S>> {
        let mut groups = Vec::new();
        self.edges.strong_components(|component| {
            let mut in_order_found = component.to_vec();
            in_order_found.sort_unstable();
            groups.push(self.named(&in_order_found));
        });
        groups.reverse();
        groups
    }

    /// The states, each before all that it leads to.
    ///
    /// # Errors
    /// With a cycle, if there is one. A state that leads to itself is a cycle.
    pub fn topological_order(&self) -> Result<Vec<S>, Cycle<S>> {
        Ok(self.named(&self.numbered_order()?))
    }

    /// The states in stages, each state in the first stage after all that lead to it. The tasks of
    /// one stage can be done at the same time.
    ///
    /// # Errors
    /// As for [`topological_order`](Self::topological_order).
    pub fn topological_stages(&self) -> Result<Vec<Vec<S>>, Cycle<S>> {
        let mut stage_of = vec![0; self.states.len()];
        for from in self.numbered_order()? {
            for &to in self.edges.successors(from) {
                stage_of[to as usize] = stage_of[to as usize].max(stage_of[from as usize] + 1);
            }
        }
        let mut stages = vec![Vec::new(); stage_of.iter().max().map_or(0, |last| last + 1)];
        for (&stage, state) in stage_of.iter().zip(&self.states) {
            stages[stage].push(state.clone());
        }
        Ok(stages)
    }

    fn numbered_order(&self) -> Result<Vec<u32>, Cycle<S>> {
        self.edges.topological_order().map_err(|cycle| Cycle { states: self.named(&cycle) })
    }
}
