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
    for (size, least, walls, metric) in requests {
        let made = Generator { size, min_moves: least, walls, metric, ..Generator::default() }
            .generate()
            .unwrap();
        let report =
            Solver::new().algorithm(Algorithm::BreadthFirst).metric(metric).solve(&made.puzzle);
        assert_eq!(metric.cost(&report.solution().unwrap()), made.cost);
        assert!(made.cost >= least);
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
    assert_eq!(
        Generator { size: 2, ..Generator::default() }.generate(),
        Err(GenerateError::Size(2))
    );
    assert_eq!(
        Generator { size: 3, walls: 7, ..Generator::default() }.generate(),
        Err(GenerateError::TooManyWalls { room: 6 })
    );
    let gave_up = Generator { size: 3, walls: 6, min_moves: 2, ..Generator::default() }.generate();
    assert_eq!(gave_up, Err(GenerateError::NoneLeft { hardest: 1 }));
    let stopped =
        Generator { min_moves: 99, limits: Limits::none().nodes(5000), ..Generator::default() }
            .generate();
    assert!(matches!(stopped, Err(GenerateError::Stopped { reason: StopReason::Nodes, .. })));
}
