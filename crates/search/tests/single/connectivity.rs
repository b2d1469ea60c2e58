//! Components and order, against a table of which state leads to which.

use std::collections::BTreeSet;

use crate::graph::Graph;

/// Warshall's transitive closure. Every node leads to itself.
fn leads_to(nodes: usize, edges: &[(usize, usize)]) -> Vec<Vec<bool>> {
    let row = |from| Vec::from_iter((0..nodes).map(|to| from == to || edges.contains(&(from, to))));
    let mut table = Vec::from_iter((0..nodes).map(row));
    for via in 0..nodes {
        for (from, to) in (0..nodes * nodes).map(|pair| (pair / nodes, pair % nodes)) {
            table[from][to] |= table[from][via] && table[via][to];
        }
    }
    table
}

/// The group of each node. Each of `nodes` must be in exactly one.
fn places(groups: &[Vec<usize>], nodes: &[usize]) -> impl Fn(usize) -> usize {
    let mut members = groups.concat();
    members.sort();
    assert!(members.iter().eq(BTreeSet::from_iter(nodes)));
    |node| groups.iter().position(|group| group.contains(&node)).unwrap()
}

#[test]
fn components_and_order_agree_with_the_transitive_closure() {
    let mut ordered = 0;
    for seed in 0..3000 {
        let mut graph = Graph::<u64>::random(seed, 14);
        for (from, edges) in graph.edges.iter_mut().enumerate() {
            edges.truncate(1 + seed as usize % 3);
            edges.retain(|&(to, _)| seed % 2 == 0 || (to ^ 5) > (from ^ 5));
        }
        let onward = |&from: &usize| graph.edges[from].iter().map(|&(to, _)| to);
        let found = search::state_graph(graph.starts.clone(), onward).unwrap();
        let depths = graph.depths();
        let nodes = Vec::from_iter((0..depths.len()).filter(|&node| depths[node].is_some()));
        let edges = graph.all_edges().filter(|(from, ..)| nodes.contains(from));
        let edges = Vec::from_iter(edges.map(|(from, to, _)| (from, to)));
        let both_ways = Vec::from_iter(edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        let leads = leads_to(depths.len(), &edges);
        let joins = leads_to(depths.len(), &both_ways);

        let weak = found.components();
        let strong = found.strong_components();
        let weak = places(&weak, &nodes);
        let strong = places(&strong, &nodes);
        for (a, b) in nodes.iter().flat_map(|&a| nodes.iter().map(move |&b| (a, b))) {
            assert_eq!(weak(a) == weak(b), joins[a][b]);
            assert_eq!(strong(a) == strong(b), leads[a][b] && leads[b][a]);
            assert!(!leads[a][b] || strong(a) <= strong(b));
        }

        match (found.topological_order(), found.topological_stages()) {
            (Ok(order), Ok(stages)) => {
                let order = Vec::from_iter(order.into_iter().map(|node| vec![node]));
                let place = places(&order, &nodes);
                let stage = places(&stages, &nodes);
                assert!(edges.iter().all(|&(from, to)| place(from) < place(to)));
                for &node in &nodes {
                    let before = edges.iter().filter(|&&(_, to)| to == node);
                    let earliest = before.map(|&(from, _)| stage(from) + 1).max();
                    assert_eq!(stage(node), earliest.unwrap_or(0));
                }
                ordered += 1;
            }
            (order, stages) => {
                let cycle = order.unwrap_err().states;
                let _ = stages.unwrap_err();
                let mut steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
                assert!(steps.all(|(&from, &to)| edges.contains(&(from, to))), "{cycle:?}");
                assert!(!cycle.is_empty() && BTreeSet::from_iter(&cycle).len() == cycle.len());
            }
        }
    }
    assert!((1000..2500).contains(&ordered), "{ordered}");
}

#[test]
fn a_chain_or_a_ring_of_a_million_overflows_no_stack() {
    const LENGTH: usize = 1_000_000;
    let chain = search::state_graph([0], |&n| (n + 1 < LENGTH).then_some(n + 1)).unwrap();
    assert!(chain.topological_order().unwrap().into_iter().eq(0..LENGTH));
    assert_eq!((chain.components().len(), chain.strong_components().len()), (1, LENGTH));

    let ring = search::state_graph([0], |&n| [(n + 1) % LENGTH]).unwrap();
    assert_eq!(ring.topological_order().unwrap_err().states.len(), LENGTH);
    assert_eq!(ring.strong_components().len(), 1);
}
