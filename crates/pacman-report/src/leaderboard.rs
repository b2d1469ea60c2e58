//! A ranking as rows of text, CSV, JSON and a page.

use indexmap::IndexMap;
use pacman_agents::{Matchup, Standing};
use pacman_engine::End;
use serde_json::{Value, json};
use text_support::html_text;

use crate::draw::table::csv;
use crate::measures::mean;
use crate::pages::page;
use crate::words::count;

/// The [standings](pacman_agents::Tournament::standings) of a tournament, ready to hand out. It
/// says who forfeited, but never why.
///
/// ```
/// use pacman_agents::{AgentKind, Tournament};
/// use pacman_engine::{Game, GhostKind, Move, Rules, from_fn};
/// use pacman_report::Leaderboard;
///
/// let standings = Tournament::new()
///     .own_agent(|| from_fn("idle", |_| Move::Stay))
///     .agents([AgentKind::Fsm])
///     .ghosts([GhostKind::Chaser])
///     .map("cell", Game::new("P..#G".parse()?, Rules::default().turns(5)))
///     .standings(|_, _| {})?;
/// let csv = Leaderboard::new(standings).csv();
/// assert!(csv.ends_with("1,fsm,3.00,3.00,1,0,0,\n2,idle,1.00,1.00,1,0,0,\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Leaderboard(Vec<Standing>);

/// The figures of an agent that did not forfeit.
struct Figures<'a> {
    mean: f64,
    by_ghost: IndexMap<&'a str, f64>,
    games: usize,
    captures: usize,
    blocked: usize,
}

impl<'a> Figures<'a> {
    fn new(standing: &'a Standing) -> Option<Self> {
        let against = |ghost: &str| {
            mean(standing.matchups.iter().filter(|it| it.ghost == ghost).map(Matchup::mean))
        };
        standing.forfeit.is_none().then(|| Self {
            mean: mean(standing.games().map(|game| game.score.into())),
            by_ghost: standing.matchups.iter().map(|it| (&*it.ghost, against(&it.ghost))).collect(),
            games: standing.games().count(),
            captures: standing.games().filter(|game| game.end == End::Caught).count(),
            blocked: standing.games().map(|game| game.blocked).sum(),
        })
    }
}

impl Leaderboard {
    /// Takes standings in their order, which is best first.
    pub fn new(standings: Vec<Standing>) -> Self {
        Self(standings)
    }

    /// The titles of the columns, and then a row for each agent that has a rank.
    pub fn ranking(&self) -> Vec<Vec<String>> {
        let mut rows = self.rows();
        rows.truncate(rows.len() - self.forfeits().count());
        rows.iter_mut().for_each(|row| drop(row.pop()));
        rows
    }

    /// The name of each agent that forfeited.
    pub fn forfeits(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|standing| standing.forfeit.is_some()).map(|standing| &*standing.name)
    }

    /// The ranking with a last column that marks a forfeit, in whose row the figures are empty.
    fn rows(&self) -> Vec<Vec<String>> {
        let ghosts =
            self.0.first().and_then(Figures::new).map(|it| it.by_ghost).unwrap_or_default();
        let titles = ["rank", "name", "mean"].into_iter().chain(ghosts.into_keys());
        let titles: Vec<_> =
            titles.chain(["games", "captures", "blocked", "forfeit"]).map(String::from).collect();
        let row = |standing: &Standing| {
            let rank = standing.rank.map_or(String::new(), |rank| rank.to_string());
            let mut row = vec![rank, standing.name.clone()];
            if let Some(it) = Figures::new(standing) {
                let means = [it.mean].into_iter().chain(it.by_ghost.into_values());
                row.extend(means.map(|mean| format!("{mean:.2}")));
                row.extend([it.games, it.captures, it.blocked].map(|it| it.to_string()));
            }
            row.resize(titles.len() - 1, String::new());
            row.push(forfeit_mark(standing).unwrap_or_default().into());
            row
        };
        [titles.clone()].into_iter().chain(self.0.iter().map(row)).collect()
    }

    /// What the columns mean, in a few sentences.
    pub fn legend(&self) -> String {
        let games = count(self.0.first().map_or(0, |standing| standing.games().count()), "game");
        format!(
            "Each ranked agent played the same {games}. A ghost's column is the mean score against \
             it, and blocked counts moves into walls."
        )
    }

    /// The ranking and the forfeits as CSV. A name that a spreadsheet would take for a formula gets an
    /// apostrophe before it.
    pub fn csv(&self) -> String {
        csv(self.rows())
    }

    /// One line of JSON: a list with an object for each agent, best first. The figures of an agent
    /// that forfeited are null.
    pub fn json(&self) -> String {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let row = |standing: &Standing| {
            let figures = Figures::new(standing);
            let figures = figures.as_ref();
            let by_ghost = |it: &Figures<'_>| -> Value {
                it.by_ghost.iter().map(|(&ghost, &mean)| (ghost, rounded(mean))).collect()
            };
            json!({
                "rank": standing.rank,
                "name": standing.name,
                "mean": figures.map(|it| rounded(it.mean)),
                "by_ghost": figures.map(by_ghost),
                "games": figures.map(|it| it.games),
                "captures": figures.map(|it| it.captures),
                "blocked": figures.map(|it| it.blocked),
                "forfeit": forfeit_mark(standing),
            })
        };
        Value::from_iter(self.0.iter().map(row)).to_string()
    }

    /// A web page that stands alone.
    pub fn html(&self) -> String {
        let mut body =
            format!("<p>{}</p>\n{}", html_text(&self.legend()), table(&self.ranking(), 1));
        let forfeits = ["name"].into_iter().chain(self.forfeits());
        let forfeits = Vec::from_iter(forfeits.map(|name| vec![name.into()]));
        if forfeits.len() > 1 {
            body += &format!("<h2>Forfeits</h2>\n{}", table(&forfeits, 0));
        }
        page("Pac-Man leaderboard", &body)
    }
}

fn forfeit_mark(standing: &Standing) -> Option<&'static str> {
    standing.forfeit.as_ref().and(Some("forfeited"))
}

/// Titles and rows as HTML. Only the column `names` holds no figures.
fn table(rows: &[Vec<String>], names: usize) -> String {
    let row = |cells: &[String], tag: &str| {
        let cell = |(at, text): (usize, &String)| {
            let class = if at == names { " class=\"words\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", html_text(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let head = row(&rows[0], "th");
    let body: String = rows[1..].iter().map(|it| row(it, "td")).collect();
    format!(
        "<div class=\"scroll\"><table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n"
    )
}
