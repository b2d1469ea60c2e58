use graph_model::{Algorithm, Graph, Options, Reader, Setting};

use crate::{EXAMPLE, graph, only, work};

/// All that a search can tell about a graph.
fn meaning(graph: &Graph) -> String {
    let workings = graph.solve(&Options {
        algorithms: vec![Algorithm::IdaStar, Algorithm::Greedy],
        preset: Some(Default::default()),
        ..Options::default()
    });
    String::from_iter(workings.unwrap().workings.iter().map(ToString::to_string))
}

#[test]
fn every_spelling_is_the_same_graph() {
    let spellings = [
        "directed\nstart S\ngoal G\nS A 1\nS B 1\nA C 1\nB C 2\nC G 3\nh S 2\nh A 4\nh B 1\nh C 1",
        "\u{feff}Start state: S\r\nGoal states: {G}\r\nS→A (1)\r\nS → B: 1.0\r\nC <- A, 1\r\nB->C cost 2\r\nC => G = 3 # Last.\r\nh(S) = 2, h(A) = 4; h(B)=1\r\nh(C)\u{a0}=\u{a0}1",
        "Directed graph\rfrom,to,cost\rS,A,1\rS,B,1\r\"A\",\"C\",\"1\"\rB;C;2\rC\tG\t3\r\rnode,h\rS,2\rA,4\rB,1\rC,1\rG,0\rstart,S\rgoal,G",
        "directed\n| From | To | Cost |\n|---|---|---|\n|S|A|1|\nS-B 1\nA - C 1\n(B, C, 2)\nC G 3\nHeuristic values:\nS: 2\nA = 4\nB 1 C 1\nstart:\nS\ngoal = G",
        "S: A 1, B 1\nA: C(1)\nB -> C 2\nC: G=3\nstart S\ngoal G\nestimates: S 2 A 4 B 1 C 1",
        "directed\nstart: S, goal: G\nS A 1\nS B 1\nA C 1\nB -> C, cost=2\nC G 3\nS h=2\nA (h=4)\nh[B]=1\nh = {C: 1, G: 0}",
        "digraph { start=S; goal=G; S -> {A B} [xlabel=1]; A -> C [len=1]; B -> C [len=2]; C -> G [label=3]; S [label=\"S (2)\"]; A [h=4]; B [h=1]; C [h=1] }",
        "import math\ngraph = {\n 'S': {'A': 1, 'B': 1},  # The start.\n 'A': {'C': 1}, 'B': {'C': 2}, 'C': {'G': 3}, 'G': {},\n}\nH = {'S': 2, 'A': 4, 'B': 1, 'C': 1, 'G': 0}\nstart, goal = 'S', 'G'",
        "g = {‘S’: [(‘A’, 1), (1, ‘B’)], 'A': [['C', 1]], 'B': [('C', 2)], 'C': [('G', 3e0)], 'G': None}\nstart_node = 'S'; goals = {'G'}\nheuristic = dict(S=2, A=4, B=1, C=1)",
        r#"{"start": "S", "goal": ["G"], "directed": true, "edges": [["S","A",1],["S","B",1],["A","C",1],["B","C",2],["C","G",3]], "h": {"\u0053":2,"A":4,"B":1,"C":1}}"#,
        "/* An exam. */ digraph \"q 1\" {\n rankdir=LR; start=S; node [shape=doublecircle]; G; node [shape=circle]\n edge [label=1]; S -> {A B}\n A -> C; B -> C [label=\"2\", color=red]\n subgraph x { G:n -> C [cost=3 dir=back] }\n S [h=2] A [label=\"A\\nh=4\"]; B, C [xlabel=\"h = 1\"] }",
        "class: \"GraphSearchTest\"\nalgorithm: \"aStarSearch\"\ngraph: \"\"\"\nstart_state: S\ngoal_states: G\nS 0 A\nS 1 B 1.0\nA 0 C 1\nB 0 C 2\nC 0 G 3\n\"\"\"\nheuristic: \"\"\"\nS 2\nA 4\nB 1\nC 1\nG 0\n\"\"\"",
    ];
    for text in spellings {
        assert_eq!(meaning(&graph(text)), meaning(&graph(EXAMPLE)), "{text}");
        assert_eq!(meaning(&graph(&graph(text).to_string())), meaning(&graph(EXAMPLE)), "{text}");
    }
}

#[test]
fn an_accent_is_the_same_as_one_character_or_as_two() {
    let spellings = [
        "start S\ngoal G\nS -> Évora 1\n? -> G 1\nS -> G 9\nh: S=0, ?=1",
        "start S\ngoal G\nS -> São Évora 1\n'São ?' -> G 1\nS -> G 9",
        "start São ?\ngoal G\nSão Évora -> G 1",
        "g = {'S': {'Évora': 1, 'G': 9}, '?': {'G': 1}}\nstart, goal = 'S', 'G'",
        "digraph { start=S; goal=G; S -> Évora; ? -> G; S [h=0]; ? [label=\"Évora (1)\"] }",
        "algorithm: \"aStarSearch\"\ngraph: \"\"\"\nstart_state: S\ngoal_states: G\nS 0 Évora\n? 0 G\n\"\"\"",
    ];
    for text in spellings {
        let [one, two] = ["Évora", "E\u{301}vora"].map(|name| graph(&text.replace('?', name)));
        assert_eq!(one, two, "{text}");
    }
    let reader = Reader { start: Some("E\u{301}vora".into()), ..Reader::default() };
    assert_eq!(reader.read("goal G\nÉvora -> G"), Ok(graph("start Évora\ngoal G\nÉvora -> G")));
    let error = "start S\ngoal G\nS -> G\nS -> E\u{301}vora G".parse::<Graph>().unwrap_err();
    assert!(error.to_string().contains("would be one name"), "{error}");
}

#[test]
fn it_asks_only_where_the_direction_is_open() {
    let read = |edges: &str, directed| {
        Reader { directed, start: Some("S".into()), goal: vec!["G".into()] }.read(edges)
    };
    for open in ["G S 3", "G-S 3", "G - S 3", "[('G', 'S', 3)]"] {
        assert_eq!(read(open, None).unwrap_err().setting(), Some(Setting::Directed), "{open}");
        let reaches = |directed| {
            work(&read(open, Some(directed)).unwrap(), &only(Algorithm::UniformCost)).cost
        };
        assert_eq!([true, false].map(reaches), [None, Some(3.into())]);
    }
    for (text, direction) in [
        ("G S 3\nS G 3", "directed"),
        ("undirected\nG S 3", "undirected"),
        ("graph { G -- S }", "undirected"),
        ("m = UndirectedGraph(dict(G=dict(S=3)))", "undirected"),
        ("G <-> S 1\nS -> A 1", "partly directed"),
    ] {
        assert_eq!(read(text, None).unwrap().direction(), direction, "{text}");
    }
    assert!(read("undirected\nG S 3", Some(true)).is_err());
}

#[test]
fn a_line_that_could_make_up_a_node_is_refused() {
    for (lines, cause) in [
        ("S: A B\nA: G", "would be one name"),
        ("S -> A 1 B 2\nA -> G 1\nB -> G 1", "would be one name"),
        ("S -> G 2 km", "was read as one name"),
        ("directed\nS G 1\nh1(S)=3", "one heuristic"),
        ("undirected\nG -> S 1", "goes one way"),
    ] {
        let error = format!("start S\ngoal G\n{lines}").parse::<Graph>().unwrap_err();
        assert!(error.to_string().contains(cause), "{lines}: {error}");
    }
}

#[test]
fn a_node_may_have_any_name() {
    let cases = [
        (
            "undirected\nstart Start\ngoal Goal\nStart h 1\nh H 1\nH at 1\nat Goal 1",
            "Start|h|H|at|Goal",
        ),
        (
            "start: New York\ngoal: Los Angeles\nNew York -> Cluj-Napoca 2\nCluj-Napoca -> Los Angeles 2",
            "New York|Cluj-Napoca|Los Angeles",
        ),
        ("directed\nstart 1\ngoal 3 4\n1 2 7\n2 3 7\n4 1 1\nh 1 5\nh(2) = 4\nh 4 0", "1|2|3"),
        (
            "start: 'a \"b\"'\ngoal: \"#1, x\"\n'a \"b\"' -> 北京 1\n北京 -> '#1, x' 1",
            "a \"b\"|北京|#1, x",
        ),
    ];
    for (text, path) in cases {
        for graph in [graph(text), graph(&graph(text).to_string())] {
            assert_eq!(work(&graph, &only(Algorithm::BreadthFirst)).path.unwrap().join("|"), path);
        }
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    let head = "start S\ngoal G\n";
    let many = |count: usize, nodes: usize| {
        String::from_iter((0..count).map(|at| format!("S -> n{} 1\n", at % nodes)))
    };
    let cases = [
        (format!("{head}S -> G -2"), "3:8 a cost or an estimate cannot be negative"),
        (format!("{head}S -> G −0.5"), "3:8 a cost or an estimate cannot be negative"),
        (format!("{head}S -> G 1e13"), "3:8 a cost or an estimate cannot be over"),
        (format!("{head}S -> g 1"), "2:6 G is not a node of any edge; did you mean g?"),
        (format!("{head}S -> G 1\nh(X) = 1"), "4:3 X is not a node"),
        (format!("{head}S -> A 1\nA -> G 1\nh S 1"), "3:6 A has no estimate"),
        (format!("{head}S -> G 1\nh S 1\nh S 2"), "5:3 S already has the estimate 1"),
        (format!("{head}S -> A 1\nA -> G"), "4:6 this edge has no cost"),
        (format!("{head}S -> G 2,5"), "this edge has no cost"),
        (format!("directed\n{head}S G 2,5"), "4:1 expected an edge"),
        (format!("directed\n{head}S G\nS 2"), "5:1 expected two nodes and a cost; an estimate"),
        (format!("undirected\n{head}S G 1\nG S 2"), "has another cost the other way"),
        (format!("{head}S -> A -> G"), "3:8 expected one name"),
        (format!("{head}S -> \"G"), "3:6 expected a closing quote"),
        (format!("{head}S -> \"\u{1b}\""), "printable characters"),
        (format!("{head}start G\nS -> G"), "3:7 there can be only one start"),
        (format!("directed\n{head}S h 1\nh G 1\nh h 0"), "h is a node here"),
        ("goal G\nS -> G".into(), "1:1 the text has no start"),
        ("start S\nS -> G".into(), "1:1 the text has no goal"),
        ("# Nothing.".into(), "expected a graph"),
        ("g = {'S': {'G': 1}, 'S': {}}".into(), "1:21 this node is a key twice"),
        ("g = {'S': ('G', 1)}".into(), "expected neighbours"),
        ("g = {'S': {'G': 1}}\nprint(g)".into(), "2:1 expected only assignments"),
        ("digraph { S -> G [label=2, weight=3] }".into(), "the label and the weight differ"),
        ("[".repeat(100_000), "at most 64 levels"),
        (format!("digraph {}", "{".repeat(100_000)), "at most 64 levels"),
        (many(1000, 1000), "1000:6 a graph may have 1000 nodes"),
        (many(10_001, 9), "10001:6 a graph may have 10000 edges"),
        (" ".repeat(5 << 20), "over the limit of 4 MiB"),
    ];
    for (text, expected) in cases {
        let error = text.parse::<Graph>().unwrap_err();
        let found = format!("{}:{} {error}", error.place().line, error.place().column);
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn no_damaged_text_causes_a_panic() {
    let texts = [
        EXAMPLE,
        "digraph{start=S;goal=G;S->{A G}[label=1];A[h=2,pos=\"1,2\"]}",
        "g={'S':[('G',1)]}\nstart,goal='S','G'",
        "start S\ngoal G\nS: G 1\nat(S) = 1 2",
    ];
    for text in texts {
        for (at, insert) in (0..text.len())
            .flat_map(|at| ["", "é", "-", " ", "\n", "(", "=", "h", "\""].map(|it| (at, it)))
        {
            for damaged in [
                format!("{}{insert}{}", &text[..at], &text[at + 1..]),
                format!("{}{insert}", &text[..at]),
            ] {
                if let Ok(read) = damaged.parse::<Graph>() {
                    assert_eq!(meaning(&graph(&read.to_string())), meaning(&read), "{damaged}");
                }
            }
        }
    }
}
