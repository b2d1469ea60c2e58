//! Reading, searching, drawing and marking graphs.

mod drawing;
mod marking;
mod naive;
mod reading;
mod searching;

use graph_model::{Algorithm, Graph, Options, Working};

const EXAMPLE: &str = "start: S\ngoal: G\nS -> A 1\nS -> B 1\nA -> C 1\nB -> C 2\nC -> G 3\nh: S=2, A=4, B=1, C=1, G=0\n";

fn graph(text: &str) -> Graph {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn only(algorithm: Algorithm) -> Options {
    Options { algorithms: vec![algorithm], ..Options::default() }
}

fn work(graph: &Graph, options: &Options) -> Working {
    graph.solve(options).unwrap().workings.remove(0)
}
