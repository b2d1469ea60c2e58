//! A page of cards to print, with their answers on pages of their own.

use text_support::{html_text, page};

use super::{Drawing, picture};
use crate::{Answer, Outcome};

/// Numbered puzzle cards, six to a printed page, followed by an answer key. It is one HTML page, which
/// needs nothing else and has no script. A card's name may be empty.
///
/// ```
/// use rushhour_model::{Options, Puzzle, draw};
///
/// let answer = "AAoBoooBoooooooo".parse::<Puzzle>()?.solve(&Options::default(), |_| {});
/// let page = draw::pack("Week 3", &[("Warm-up".into(), answer)]);
/// assert!(page.contains("Warm-up") && page.contains("A R 2"));
/// # Ok::<(), rushhour_model::ParseError>(())
/// ```
pub fn pack(title: &str, named_answers: &[(String, Answer)]) -> String {
    let mut cards = String::new();
    let mut answers = String::new();
    for (number, (name, answer)) in (1..).zip(named_answers) {
        let puzzle = answer.puzzle();
        let name = html_text(name);
        let board = picture::start(&Drawing::new(puzzle));
        let target = html_text(puzzle.label(puzzle.target()));
        cards += &format!(
            "<figure>\n<figcaption><b>{number}.</b> {name}</figcaption>\n{board}\n\
             <p>Slide car {target} to the arrow.</p>\n</figure>\n"
        );
        let spell = |&mv| format!("<span>{}</span>", html_text(&puzzle.spell(mv).to_string()));
        let moves = Vec::from_iter(answer.moves().unwrap_or_default().iter().map(spell)).join(", ");
        let count = count(answer);
        answers +=
            &format!("<tr><td><b>{number}.</b> {name}</td><td>{count}</td><td>{moves}</td></tr>\n");
    }
    let heading = html_text(title);
    let body =
        format!(include_str!("pack.html"), title = heading, cards = cards, answers = answers);
    page(title, &[include_str!("pack.css")], &body)
}

fn count(answer: &Answer) -> String {
    let metric = answer.metric();
    match (answer.outcome(), answer.cost()) {
        (Outcome::Stopped(stopped), None) => {
            format!("not solved; {metric}: at least {}", stopped.lower_bound)
        }
        (Outcome::Stopped(stopped), Some(cost)) => {
            format!("unproven; {metric}: {} to {cost}", stopped.lower_bound)
        }
        (_, Some(cost)) => format!("{metric}: {cost}"),
        (_, None) => "no solution".into(),
    }
}
