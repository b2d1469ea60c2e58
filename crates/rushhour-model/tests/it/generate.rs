use rushhour_model::{
    Algorithm, Format, GenerateError, Generator, Limits, Metric, Solver, StopReason,
};

#[test]
fn a_puzzle_meets_the_request() {
    let requests = [
        (3, 1, 0, Metric::Slides),
        (6, 20, 2, Metric::Slides),
        (5, 15, 0, Metric::Steps),
        (7, 9, 5, Metric::Slides),
    ];
    for (size, min_moves, walls, metric) in requests {
        let generator = Generator { size, min_moves, walls, metric, ..Generator::default() };
        let made = generator.generate().unwrap();
        let report =
            Solver::new().algorithm(Algorithm::BreadthFirst).metric(metric).solve(&made.puzzle);
        assert_eq!(metric.cost(&report.solution().unwrap()), made.cost);
        assert!(made.cost >= min_moves);
        assert_eq!((made.puzzle.width(), made.puzzle.walls().len()), (size, walls));
    }
}

#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let generator = Generator { min_moves: 10, walls: 1, seed: 7, ..Generator::default() };
    let mut puzzles = generator.puzzles();
    let mut next =
        || puzzles.next().unwrap().unwrap().puzzle.convert(Format::Grid, "").unwrap().text;
    assert_eq!(
        [next(), next()],
        ["xooBBoooooCCoAAooDEEFFGDoooHGDIIIHJJ\n", "BoCCDoBoEFDoAAEFoooooFoooGGGxooooooo\n"]
    );
}

#[test]
fn an_impossible_request_is_given_up() {
    let sized = |size| Generator { size, ..Generator::default() };
    assert_eq!(sized(2).generate(), Err(GenerateError::Size(2)));
    let overfull = Generator { walls: 7, ..sized(3) }.generate();
    assert_eq!(overfull, Err(GenerateError::TooManyWalls { room: 6 }));
    let gave_up = Generator { walls: 6, min_moves: 2, ..sized(3) }.generate();
    assert_eq!(gave_up, Err(GenerateError::NoneLeft { hardest: 1 }));
    let limits = Limits::none().nodes(5000);
    let stopped = Generator { min_moves: 99, limits, ..Generator::default() }.generate();
    assert!(matches!(stopped, Err(GenerateError::Stopped { reason: StopReason::Nodes, .. })));
}
