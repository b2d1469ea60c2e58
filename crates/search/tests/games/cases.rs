//! Small games in which two features meet.

use std::time::Duration;

use search::Limits;
use search::game::{
    AlphaBeta, Deepening, Game, Keyed, MonteCarlo, Player, Solver, Strategy, alpha_beta,
    monte_carlo,
};

use self::Node::{Dice, End, Max, Min};

enum Node {
    Max(Vec<usize>),
    Min(Vec<usize>),
    Dice(Vec<(usize, f64)>),
    End(f64),
}

/// A move is the number of the node that it leads to, with its probability.
struct Table {
    nodes: Vec<Node>,
    bound: f64,
    repetition: Option<f64>,
}

impl Table {
    fn new(nodes: Vec<Node>) -> Self {
        Self { nodes, bound: f64::INFINITY, repetition: None }
    }
}

impl Game for Table {
    type State = usize;
    type Move = (usize, f64);
    type Score = f64;

    fn to_move(&self, &at: &usize) -> Player {
        if let Min(_) = self.nodes[at] { Player::Min } else { Player::Max }
    }

    fn is_chance(&self, &at: &usize) -> bool {
        matches!(self.nodes[at], Dice(_))
    }

    fn moves(&self, &at: &usize, emit: impl FnMut((usize, f64))) {
        match &self.nodes[at] {
            Max(next) | Min(next) => next.iter().map(|&to| (to, 1.0)).for_each(emit),
            Dice(next) => next.iter().copied().for_each(emit),
            End(_) => {}
        }
    }

    fn play(&self, _: &usize, mv: &(usize, f64)) -> usize {
        mv.0
    }

    fn probability(&self, _: &usize, mv: &(usize, f64)) -> f64 {
        mv.1
    }

    fn outcome(&self, &at: &usize) -> Option<f64> {
        if let End(value) = self.nodes[at] { Some(value) } else { None }
    }

    fn score_bounds(&self, _: &usize) -> (f64, f64) {
        (-self.bound, self.bound)
    }
}

impl Keyed for Table {
    type Key = usize;

    fn key(&self, &at: &usize) -> usize {
        at
    }

    fn repetition_score(&self) -> Option<f64> {
        self.repetition
    }
}

#[test]
fn chance_with_score_bounds_under_a_null_window() {
    let roll = Dice(vec![(1, 0.5), (4, 0.25), (5, 0.25)]);
    let nodes = vec![Min(vec![1]), Min(vec![2, 3]), Max(vec![3, 1]), roll, End(-2.0), End(1.0)];
    let game = Table { bound: 4.0, ..Table::new(nodes) };
    let mut search = Deepening::new(|&at: &usize| [0.0, -4.0, -1.0, 0.0, 0.0, 0.0][at]).depth(6);
    assert_eq!(search.solve(&game, 0).unwrap().solution().unwrap().value, -1.0);
}

#[test]
fn chance_with_score_bounds_under_an_aspiration_window() {
    let nodes = vec![
        Min(vec![1, 2]),
        Max(vec![3, 4]),
        End(3.0),
        End(-1.0),
        Dice(vec![(5, 0.25), (5, 0.75)]),
        Min(vec![6, 7]),
        End(4.0),
        Min(vec![6, 8]),
        End(-4.0),
    ];
    let game = Table { bound: 4.0, ..Table::new(nodes) };
    let search = Deepening::new(|&at: &usize| if at == 5 { -2.0 } else { 0.0 });
    let report = search.stride(2).aspiration(0.5).depth(5).solve(&game, 0);
    assert_eq!(report.unwrap().solution().unwrap().value, -1.0);
}

#[test]
fn a_kept_table_does_not_win_by_way_of_the_start() {
    let nodes = vec![Max(vec![1, 2]), Min(vec![0]), End(1.0)];
    let game = Table { repetition: Some(0.0), ..Table::new(nodes) };
    let mut solver = Solver::new().keep_table(true);
    let _ = solver.solve(&game, 1).unwrap();
    assert_eq!(solver.solve(&game, 0).unwrap().solution().unwrap().best_move, Some((2, 1.0)));
}

#[test]
fn a_roll_that_always_wins_is_worth_just_a_win() {
    for faces in 2..30 {
        let roll = Dice(vec![(2, 1.0 / faces as f64); faces]);
        let game = Table::new(vec![Max(vec![1, 2]), roll, End(100.0)]);
        assert_eq!(alpha_beta(&game, 1).unwrap().solution().unwrap().value, 100.0);
        assert_eq!(AlphaBeta::new().choose(&game, &0), Ok(Some((2, 1.0))));
    }
}

#[test]
fn a_lost_game_is_not_hurried() {
    let game = Table::new(vec![Max(vec![1, 2]), Min(vec![2, 3]), End(-1.0), End(1.0)]);
    assert_eq!(AlphaBeta::new().choose(&game, &0), Ok(Some((1, 1.0))));
    assert_eq!(Deepening::new(|_| 0.0).choose(&game, &0), Ok(Some((1, 1.0))));
}

#[test]
fn the_best_score_that_the_bounds_allow_is_a_win() {
    let game = Table { bound: 0.0, ..Table::new(vec![Min(vec![1, 2]), Max(vec![2]), End(0.0)]) };
    assert_eq!(AlphaBeta::new().choose(&game, &0), Ok(Some((2, 1.0))));
    assert_eq!(Solver::new().choose(&game, &0), Ok(Some((2, 1.0))));
}

/// One side walks a token, and wins on cell 6. The other can only pass. Every win scores the same.
struct Stroll {
    walker: Player,
    win: i32,
    repetition: Option<i32>,
}

/// The cell, and whether it is the walker's turn.
type Place = (i8, bool);

impl Game for Stroll {
    type State = Place;
    type Move = i8;
    type Score = i32;

    fn to_move(&self, &(_, walks): &Place) -> Player {
        if walks { self.walker } else { self.walker.opponent() }
    }

    fn moves(&self, &(cell, walks): &Place, emit: impl FnMut(i8)) {
        let steps: &[i8] = if walks { &[-1, 0, 1] } else { &[0] };
        steps.iter().copied().filter(|step| cell + step >= 0).for_each(emit);
    }

    fn play(&self, &(cell, walks): &Place, step: &i8) -> Place {
        (cell + step, !walks)
    }

    fn outcome(&self, &(cell, _): &Place) -> Option<i32> {
        (cell == 6).then_some(self.win)
    }
}

impl Keyed for Stroll {
    type Key = Place;

    fn key(&self, &place: &Place) -> Place {
        place
    }

    fn repetition_score(&self) -> Option<i32> {
        self.repetition
    }
}

impl Stroll {
    /// A win for each side, at an end of the scale, and on a scale with a draw in place of 0.
    fn all() -> impl Iterator<Item = (Self, i32)> {
        let games = [
            (Player::Max, 100, 0),
            (Player::Min, -100, 0),
            (Player::Max, i32::MAX, 0),
            (Player::Min, 0, 50),
        ];
        games.into_iter().map(|(walker, win, draw)| (Self { walker, win, repetition: None }, draw))
    }

    #[track_caller]
    fn assert_walks_straight(&self, player: &mut impl Strategy<Self>) {
        for cell in 3..6 {
            assert_eq!(player.choose(self, &(cell, true)), Ok(Some(1)), "{} at {cell}", self.win);
        }
    }
}

#[test]
fn alpha_beta_plays_the_quickest_win_and_still_reports_the_leftmost() {
    for (game, draw) in Stroll::all() {
        let mut search = AlphaBeta::new().depth(9, |_: &Place| draw);
        game.assert_walks_straight(&mut search);
        let decision = search.solve(&game, (5, true)).unwrap().solution().unwrap();
        assert_eq!(decision.best_move(), Some(&-1));
    }
}

#[test]
fn deepening_plays_the_quickest_win_however_it_is_set_up() {
    for (game, draw) in Stroll::all() {
        let search = || Deepening::new(move |_: &Place| draw).depth(15);
        game.assert_walks_straight(&mut search());
        game.assert_walks_straight(&mut search().stride(5));
        game.assert_walks_straight(&mut search().exact(false).keep_table(true).threads(2));
        // This one is always stopped by its limit.
        let limits = Limits::none().nodes(2000).time(Duration::from_secs(600));
        game.assert_walks_straight(&mut search().depth(usize::MAX).stride(9).limits(limits));
    }
}

#[test]
fn the_solver_plays_the_quickest_win() {
    for (game, draw) in Stroll::all() {
        let game = Stroll { repetition: Some(draw), ..game };
        game.assert_walks_straight(&mut Solver::new().keep_table(true));
    }
    let game = Table::new(vec![Max(vec![1, 2]), Min(vec![2]), End(1.0)]);
    assert_eq!(Solver::new().choose(&game, &0), Ok(Some((2, 1.0))));
}

#[test]
fn monte_carlo_plays_the_quickest_win() {
    for (game, draw) in Stroll::all() {
        let reward = move |score: i32| f64::from((score - draw).signum());
        for seed in 0..5 {
            let search = || MonteCarlo::new(reward).seed(seed);
            game.assert_walks_straight(&mut search().playouts(300));
            game.assert_walks_straight(&mut search().prove(true));
            game.assert_walks_straight(&mut search().playouts(300).keep_tree(true).threads(2));
            game.assert_walks_straight(&mut search().limits(Limits::none().nodes(50_000)));
        }
        let poll = monte_carlo(&game, (5, true), 10, |score| reward(score) / 4.0).unwrap();
        assert_eq!(poll.solution().unwrap().best_move(), Some(&1));
    }
}

#[test]
fn monte_carlo_prefers_a_large_win_to_a_quick_one() {
    let game = Table::new(vec![Max(vec![1, 2]), End(0.25), Min(vec![3]), End(1.0)]);
    assert_eq!(MonteCarlo::new(|score| score).playouts(50).choose(&game, &0), Ok(Some((2, 1.0))));
}
