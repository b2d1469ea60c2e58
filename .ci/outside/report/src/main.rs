//! A report on an agent of our own, and pictures of its game.

use std::error::Error;

use pacman_engine::{Game, GhostKind, Move, Rules, from_fn};
use pacman_report::{AgentKind, Study};

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::new("P.o..\n.###.\n....G".parse()?, Rules::default().turns(30));
    let report = Study::new(&game)
        .own_agent(|| from_fn("east", |_| Move::E.because("go east")))
        .ghost(GhostKind::Wary)
        .rivals([AgentKind::Fsm])
        .seeds(2)
        .jobs(2)
        .run()?
        .title("Going east")
        .notes("It never turns.");
    let pdf = report.pdf()?;
    assert!(pdf.bytes.starts_with(b"%PDF") && pdf.missing_characters.is_empty());

    assert!(pacman_report::paths_svg(report.replay()).starts_with("<svg"));
    assert!(pacman_report::gif(report.replay()).starts_with(b"GIF89a"));
    let ghost = report.record().ghost_design.as_ref().ok_or("the ghost has no design")?;
    assert!(pacman_report::design_svg(ghost).is_some());
    Ok(())
}
