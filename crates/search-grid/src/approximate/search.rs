//! A* from the portals round the start to those round the goal.

use search::{Limits, StopReason};

use super::Tables;
use super::graph::{BY_LINK, Graph};
use super::landmarks::Landmarks;
use super::local::Local;
use super::refine::{Leg, refine};
use crate::engines::{Engine, Found, Task};
use crate::frontier::{Arrival, Frontier, NONE};
use crate::grid::Travel;
use crate::length::{Cost, INFINITE};
use crate::pool::Buffers;
use crate::run::Run;
use crate::{Cell, fallible};

/// On a route of no more legs, a small detour would be much of the cost, so a short exact search is tried.
const FEW_LEGS: usize = 5;
const MOST_EXACT_NODES: u64 = 3000;

pub(crate) fn search(task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
    task.grid.hierarchy.with_tables(
        task.grid,
        run,
        |Tables { graph, landmarks, birth, .. }, run| {
            // The nodes of other tables have other numbers.
            if buffers.tables.replace(*birth) != Some(*birth) {
                buffers.reset();
            }
            if buffers.begins() {
                run.apart(None, |run| begin(task, graph, landmarks, buffers, run))?;
            }
            let Buffers { forward, ends, best, .. } = buffers;
            let aim = landmarks
                .aim(ends.iter().filter(|it| it.node != NONE).map(|it| (it.node, it.cost)));
            // A repair since the search began may have added nodes.
            forward.cover(graph.cells.len(), run)?;
            while let Some((parent, arrival)) = forward.next(best.0, run)? {
                if let Ok(end) = ends.binary_search_by_key(&parent, |it| it.node) {
                    *best = (*best).min((arrival.cost + ends[end].cost, end as u32));
                }
                graph.for_each_edge(
                    task.grid,
                    parent,
                    arrival.edge,
                    Travel::Forward,
                    |next, cost, edge| {
                        let onward = Arrival { cost: arrival.cost + cost, parent, edge };
                        forward.relax(next, onward, || landmarks.estimate(next, &aim), run)
                    },
                )?;
            }
            let Some(end) = ends.get(best.1 as usize) else { return Ok(None) };
            let mut legs = legs_to(graph, forward, end.node)?;
            fallible::push(
                &mut legs,
                Leg { to: end.goal, area: Some(graph.area(end.chunk)), cost: end.cost },
            )?;
            if legs.len() <= FEW_LEGS {
                buffers.reset();
                match run
                    .apart(Some(MOST_EXACT_NODES), |run| Engine::AStar.search(task, buffers, run))
                {
                    Err(StopReason::Nodes) => {}
                    exact => return exact,
                }
            }
            run.apart(None, |run| refine(task.grid, task.from, &legs, &mut buffers.backward, run))
        },
    )
}

pub(crate) fn partial_path(task: &Task<'_>, buffers: &Buffers, node: u32) -> Found {
    let tables = task.grid.hierarchy.read();
    let Some(Tables { graph, .. }) = tables.as_ref().filter(|it| buffers.tables == Some(it.birth))
    else {
        return Ok(None);
    };
    let legs = legs_to(graph, &buffers.forward, node)?;
    refine(task.grid, task.from, &legs, &mut Frontier::default(), &mut Run::new(&Limits::none()))
}

/// A way to finish: from a node, or from the start if that is [`NONE`], across a chunk to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    node: u32,
    cost: Cost,
    chunk: u32,
    goal: Cell,
}

/// Joins the goals and the start to the nodes of their chunks.
fn begin(
    task: &Task<'_>,
    graph: &Graph,
    landmarks: &Landmarks,
    Buffers { forward, backward: frontier, ends, best, .. }: &mut Buffers,
    run: &mut Run,
) -> Result<(), StopReason> {
    let Task { grid, from, .. } = *task;
    let mut goals = Vec::new();
    for goal in task.goals.iter().map(|&it| grid.layout.cell(it)) {
        graph.chunks_of(goal).try_for_each(|chunk| fallible::push(&mut goals, (chunk, goal)))?;
    }
    goals.sort_unstable();
    ends.clear();
    for together in goals.chunk_by(|a, b| a.0 == b.0) {
        let chunk = together[0].0;
        let mut local = Local { grid, area: graph.area(chunk), frontier };
        local.flood(together.iter().map(|&(_, goal)| goal), Travel::Backward, run)?;
        for (node, cell, cost) in reached(graph, chunk, &local) {
            let goal = local.ancestry(cell).last().unwrap_or(cell);
            run.meter.push(ends, End { node, cost, chunk, goal })?;
        }
    }

    let aim = landmarks.aim(ends.iter().map(|it| (it.node, it.cost)));
    forward.begin(graph.cells.len(), 0, run)?;
    for chunk in graph.chunks_of(from) {
        let mut local = Local { grid, area: graph.area(chunk), frontier };
        local.flood([from], Travel::Forward, run)?;
        for (node, _, cost) in reached(graph, chunk, &local) {
            forward.relax(
                node,
                Arrival { cost, parent: NONE, edge: chunk },
                || landmarks.estimate(node, &aim),
                run,
            )?;
        }
        let own = goals.iter().filter(|it| it.0 == chunk);
        let direct =
            own.map(|&(_, goal)| End { node: NONE, cost: local.cost(goal), chunk, goal }).min();
        direct.filter(|it| it.cost < INFINITE).map_or(Ok(()), |end| run.meter.push(ends, end))?;
    }
    ends.sort_unstable();
    ends.dedup_by_key(|it| it.node);
    if let Some(direct) = ends.last().filter(|it| it.node == NONE) {
        *best = (direct.cost, ends.len() as u32 - 1);
    }
    Ok(())
}

/// Each node of a chunk that a flood has reached, with its cell and its cost.
fn reached(
    graph: &Graph,
    chunk: u32,
    local: &Local<'_>,
) -> impl Iterator<Item = (u32, Cell, Cost)> {
    let nodes = graph.nodes_of(chunk).iter().map(|&node| (node, graph.cells[node as usize]));
    nodes.map(|(node, cell)| (node, cell, local.cost(cell))).filter(|&(.., cost)| cost < INFINITE)
}

fn legs_to(graph: &Graph, frontier: &Frontier, last: u32) -> Result<Vec<Leg>, StopReason> {
    let mut legs = Vec::new();
    for node in frontier.ancestry(last).take_while(|&it| it != NONE) {
        let Arrival { cost, parent, edge } = frontier.arrival(node);
        let cost = cost.saturating_sub(if parent == NONE { 0 } else { frontier.cost(parent) });
        let area = Some(edge).filter(|&it| it != BY_LINK).map(|it| graph.area(it));
        fallible::push(&mut legs, Leg { to: graph.cells[node as usize], area, cost })?;
    }
    legs.reverse();
    Ok(legs)
}
