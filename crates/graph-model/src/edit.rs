//! Changing a graph by drawing on its picture.

use crate::draw::places;
use crate::graph::{Edge, Node};
use crate::{BadNumber, Graph, Number, TooLarge};

/// A change to a graph. A node is its index among the [figures](crate::Picture::figures), and a place
/// is in the picture's [cells](crate::Picture::CELL). Numbers are as they were typed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Edit {
    /// Adds a node here, with the first free letter as its name.
    Add([i32; 2]),
    /// Moves a node.
    Move(usize, [i32; 2]),
    /// Removes a node and its edges.
    Remove(usize),
    /// Joins two nodes at a cost, both ways if the flag is set, in place of any edge that goes that way.
    Join([usize; 2], String, bool),
    /// Removes the edges between two nodes.
    Part([usize; 2]),
    /// Makes a node the start.
    Start(usize),
    /// Makes a node a goal, or no longer one.
    Goal(usize),
    /// Gives a node an estimate.
    Estimate(usize, String),
}

/// Why an [`Edit`] was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum EditError {
    #[error("there is no such node")]
    NoNode,
    #[error("that is too near to another node, or too far from the rest")]
    NoRoom,
    #[error("a graph needs a start and a goal, so choose another first")]
    Needed,
    #[error(transparent)]
    Number(#[from] BadNumber),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl Graph {
    /// The graph after a change, with every node fixed at the place where it is drawn.
    ///
    /// # Errors
    /// If the change would leave no graph that can be searched and drawn.
    pub fn edited(&self, edit: &Edit) -> Result<Self, EditError> {
        let mut graph = Self { tested: None, ..self.clone() };
        graph
            .nodes
            .iter_mut()
            .zip(places(self)?)
            .for_each(|(node, place)| node.place = Some(place.map(f64::from)));
        let known =
            |node: usize| (node < self.nodes.len()).then_some(node).ok_or(EditError::NoNode);
        let joins = |edge: &Edge, [a, b]: [usize; 2]| (edge.from, edge.to) == (a, b);
        match *edit {
            Edit::Add(place) => graph.nodes.push(Node {
                name: self.free_name(),
                place: Some(place.map(f64::from)),
                ..Node::default()
            }),
            Edit::Move(node, place) => graph.nodes[known(node)?].place = Some(place.map(f64::from)),
            Edit::Remove(node) => graph.remove(known(node)?)?,
            Edit::Join([from, to], ref cost, is_two_way) => {
                let cost = Some(cost.parse()?)
                    .filter(|&it| it != Number::INFINITY)
                    .ok_or(BadNumber::TooLarge)?;
                graph.edges.retain(|it| {
                    !(joins(it, [from, to])
                        || (is_two_way || it.is_two_way) && joins(it, [to, from]))
                });
                graph.edges.push(Edge {
                    from: known(from)?,
                    to: known(to)?,
                    cost,
                    is_two_way,
                    action: None,
                });
            }
            Edit::Part([a, b]) => graph.edges.retain(|it| !joins(it, [a, b]) && !joins(it, [b, a])),
            Edit::Start(node) => graph.start = known(node)?,
            Edit::Goal(node) => graph.nodes[known(node)?].is_goal ^= true,
            Edit::Estimate(node, ref estimate) => {
                graph.nodes[known(node)?].estimate = estimate.parse()?;
                graph.has_estimates = true;
            }
        }
        graph.goals().next().ok_or(EditError::Needed)?;
        let stays = graph
            .nodes
            .iter()
            .zip(places(&graph)?)
            .all(|(node, it)| node.place == Some(it.map(f64::from)));
        if stays || !matches!(edit, Edit::Add(_) | Edit::Move(..)) {
            Ok(graph)
        } else {
            Err(EditError::NoRoom)
        }
    }

    fn remove(&mut self, node: usize) -> Result<(), EditError> {
        if node == self.start {
            return Err(EditError::Needed);
        }
        self.nodes.remove(node);
        self.edges.retain(|edge| edge.from != node && edge.to != node);
        let ends = self.edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
        ends.chain([&mut self.start]).filter(|end| **end > node).for_each(|end| *end -= 1);
        Ok(())
    }

    fn free_name(&self) -> String {
        let mut names =
            ('A'..='Z').map(String::from).chain((1..).map(|number| format!("N{number}")));
        names.find(|name| self.find(name).is_none()).unwrap_or_default()
    }
}
