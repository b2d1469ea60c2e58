use rushhour_model::draw::Drawing;
use rushhour_model::{Car, Direction, IllegalMove, Move, Puzzle};

#[test]
fn the_text_shows_walls_the_outlet_and_each_move() {
    let puzzle: Puzzle = "oAo\noAx\nooo".parse().unwrap();
    let moves = [Move::new(0, Direction::Down, 1)];
    let expected = "\
Down
    0  1  2
  +---------+
0 | .  A  . |
1 | .  A  # |
2 | .  .  . |
  +--- v ---+
       A

Move 1: A D 1
    0  1  2
  +---------+
0 | .  .  . |
1 | .  A  # |
2 | .  A  . |
  +--- v ---+
       A
";
    assert_eq!(Drawing::new(&puzzle).title("Down").moves(&moves).unwrap().to_string(), expected);
    let too_far = [Move::new(0, Direction::Down, 2)];
    assert_eq!(Drawing::new(&puzzle).moves(&too_far).unwrap_err(), IllegalMove::OffBoard);
}

#[test]
fn labels_and_titles_stay_text() {
    let label = "</script><blink>&";
    let puzzle =
        Puzzle::rectangle(3, 3).labelled_car(label, Car::horizontal(2, 0, 0)).build().unwrap();
    let moves = [Move::new(0, Direction::Right, 1)];
    let drawing = Drawing::new(&puzzle).title("<blink>\u{1b}[2J").moves(&moves).unwrap();
    for markup in [drawing.svg(), drawing.html()] {
        assert!(markup.contains("&lt;/script&gt;&lt;blink&gt;&amp;"));
        assert!(!markup.contains("<blink") && !markup.contains('\u{1b}'));
    }
    assert!(!drawing.to_string().contains('\u{1b}'));
}

#[test]
fn a_picture_of_very_many_moves_skips_to_the_last() {
    let puzzle: Puzzle = "AAooooooo".parse().unwrap();
    let moves = [Direction::Right, Direction::Left].map(|way| Move::new(0, way, 1)).repeat(500);
    let svg = Drawing::new(&puzzle).moves(&moves).unwrap().svg();
    assert_eq!(svg.matches("Move ").count(), 200);
    assert!(svg.contains("Move 1000: A L 1"));
}
