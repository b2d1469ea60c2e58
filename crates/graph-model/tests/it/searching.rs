use graph_model::{
    Algorithm, Ending, Error, Estimates, Exam, Number, Options, Preset, Ties, Variant,
};

use crate::{EXAMPLE, graph, only, work};

#[test]
fn graph_search_with_an_inconsistent_heuristic_misses_the_cheapest_path_and_says_so() {
    let options = Options { preset: Some(Preset::Cs188), ..only(Algorithm::AStar) };
    let text = graph(EXAMPLE).solve(&options).unwrap().to_string();
    assert!(text.contains("path: S B C G, cost 6 (not the cheapest, which costs 5)"), "{text}");
    assert!(text.contains("no reopening") && text.contains("when the heuristic is not consistent"));
    let reopened = work(&graph(EXAMPLE), &Options { reopen: Some(true), ..options });
    assert_eq!((reopened.expanded.concat(), reopened.is_cheapest()), ("SBCAC".into(), Some(true)));
}

#[test]
fn the_verdict_names_what_breaks_the_heuristic() {
    let verdict = |from: &str, to: &str| graph(&EXAMPLE.replace(from, to)).verdict().unwrap();
    let edge = "no: on the edge from A to C, h = 4 is more than the cost 1 plus h = 1";
    assert_eq!([verdict("", "").admissibility(), verdict("", "").consistency()], ["yes", edge]);
    assert!(verdict("A=4", "A=2").is_consistent);
    assert_eq!(verdict("A=4", "A=4.5").admissibility(), "no: h(A) = 4.5, but the true cost is 4");
    assert_eq!(
        verdict("A=4, B=1, C=1, G=0", "A=2, B=1, C=1, G=1").consistency(),
        "no: the estimate at a goal is not 0"
    );
    let dead_end = verdict("h: S=2, A=4", "S -> D 1\nh: D=inf, S=2, A=2");
    assert!(dead_end.is_consistent && dead_end.nodes[5].true_cost == Number::INFINITY);
    assert_eq!(graph("start S\ngoal G\nS -> G").verdict(), None);
}

#[test]
fn decimals_tie_as_they_do_by_hand_and_names_sort_as_people_sort_them() {
    let graph =
        graph("start S\ngoal G\nS -> A 0.1\nA -> n10 0.2\nS -> N9 0.3\nS -> z 0.3\nS -> G 1");
    let order = |ties| {
        work(&graph, &Options { ties: Some(ties), ..only(Algorithm::UniformCost) })
            .expanded
            .join(" ")
    };
    assert_eq!(
        [Ties::Newest, Ties::Name, Ties::Path].map(order),
        ["S A n10 z N9", "S A N9 n10 z", "S A n10 N9 z"]
    );
}

#[test]
fn names_sort_without_regard_to_accents_or_case_in_any_alphabet() {
    let graph = graph("start S\ngoal G\nnodes: G\nS -> Faro, Évora, Ewell, Elvas, Γ, β");
    let options = Options { ties: Some(Ties::Name), ..only(Algorithm::UniformCost) };
    assert_eq!(work(&graph, &options).expanded.join(" "), "S Elvas Évora Ewell Faro β Γ");
}

#[test]
fn a_tree_search_that_would_never_end_says_where_it_goes_round() {
    let tree = |algorithm| Options { search: Some(Variant::Tree), ..only(algorithm) };
    let trap = graph("start S\ngoal G\nS -- A 1\nS -> B 1\nB -> G 9000\nh: S=1, A=1, B=2");
    for algorithm in [Algorithm::DepthFirst, Algorithm::Greedy] {
        let working = work(&trap, &tree(algorithm));
        assert_eq!(
            working.result(),
            "none: this tree search never ends, as it goes round S -> A -> S for ever"
        );
    }
    // This one would end at last, so it is only said to be stopped.
    assert_eq!(work(&trap, &tree(Algorithm::UniformCost)).ending, Ending::Stopped);
    assert_eq!(work(&trap, &tree(Algorithm::BreadthFirst)).ending, Ending::Found);
    let cut_off = graph("start S\ngoal G\nS -- A 1\nG -> S 1");
    assert_eq!(work(&cut_off, &tree(Algorithm::IterativeDeepening)).ending, Ending::Endless);
    assert_eq!(work(&cut_off, &only(Algorithm::IterativeDeepening)).ending, Ending::NoPath);
    assert_eq!(cut_off.solve(&only(Algorithm::DepthLimited)), Err(Error::NoDepth));
}

#[test]
fn the_largest_graphs_are_searched_or_stopped() {
    let edges = (0..10_000)
        .map(|at| format!("n{} -> n{} {}\n", at % 999, (at * 37 + at / 999) % 999, at % 3));
    let graph = graph(&format!("start n0\ngoal G\nnodes G\n{}", String::from_iter(edges)));
    let endings =
        graph.solve(&Options::default()).unwrap().workings.into_iter().map(|it| it.ending);
    let [none, stopped] = [Ending::NoPath, Ending::Stopped];
    assert_eq!(Vec::from_iter(endings), [none, stopped, stopped, none, none, none, stopped]);
}

#[test]
fn seeded_questions_tell_the_algorithms_apart() {
    for (nodes, directed) in [(6, false), (6, true), (12, true), (24, false)] {
        for &kind in Estimates::ALL {
            let exam = Exam { nodes, directed, count: 4, heuristic: Some(kind), seed: 5 };
            let graphs = exam.graphs(&Options::default()).unwrap();
            assert_eq!(graphs[..2], Exam { count: 2, ..exam }.graphs(&Options::default()).unwrap());
            for own in graphs {
                let verdict = own.verdict().unwrap();
                assert_eq!(
                    (verdict.is_admissible, verdict.is_consistent),
                    (kind != Estimates::Inadmissible, kind == Estimates::Consistent)
                );
                let [cheap, guided] =
                    [Algorithm::UniformCost, Algorithm::AStar].map(|it| work(&own, &only(it)));
                assert_ne!(cheap.expanded, guided.expanded);
                assert_eq!(
                    work(&graph(&own.to_string()), &only(Algorithm::AStar)).steps,
                    guided.steps
                );
            }
        }
    }
    assert!(matches!(
        Exam { nodes: 25, ..Exam::default() }.graphs(&Options::default()),
        Err(Error::Nodes { .. })
    ));
}
