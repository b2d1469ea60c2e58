//! `--watch`: a game played back in the terminal.

mod playback;
mod screen;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use cli_support::{Failure, Hold};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};
use pacman_agents::Cancel;
use pacman_engine::{Map, Replay};

use self::playback::Playback;
use self::screen::Scale;
use crate::options::interruptible;

/// How soon a signal to stop is noticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Checks that there is a terminal with room for the map.
pub(crate) fn check(map: &Map) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        let failure = Failure::new("--watch needs a terminal, and standard output is not one");
        let help = "`pacman replay RECORD --gif OUT` writes an animation to a file";
        return Err(failure.with_help(help));
    }
    let window = terminal::size().map_err(broken)?;
    Scale::for_window(map, window).map(drop).map_err(Failure::new)
}

/// Shows the game until the user quits.
pub(crate) fn watch(replay: &Replay, cancel: &Cancel) -> Result<(), Failure> {
    check(replay.game().map())?;
    interruptible(cancel, || show(replay, cancel).map_err(broken))
}

fn broken(error: io::Error) -> Failure {
    Failure::new(format_args!("cannot use the terminal: {error}"))
}

fn show(replay: &Replay, cancel: &Cancel) -> io::Result<()> {
    // It outlives the full screen, so a signal ends the program with the terminal restored.
    let hold = Hold::begin();
    let _restore = FullScreen::enter()?;
    let mut playback = Playback::new(replay.frames().len());
    let mut due = Instant::now() + playback.interval();
    let mut shown = Vec::new();
    while !cancel.is_cancelled() && !hold.has_signal() {
        let picture = screen::draw(replay, &playback, terminal::size()?)?;
        if picture != shown {
            io::stdout().write_all(&picture)?;
            io::stdout().flush()?;
            shown = picture;
        }
        let wait = due.saturating_duration_since(Instant::now());
        if !event::poll(wait.clamp(Duration::from_millis(1), LONGEST_WAIT))? {
            if wait <= LONGEST_WAIT {
                playback.tick();
                due = Instant::now() + playback.interval();
            }
            continue;
        }
        match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
                // In raw mode Ctrl-C is a key, and no signal.
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    cancel.cancel();
                }
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => break,
                code => playback.press(code),
            },
            Event::Resize(..) => shown.clear(),
            _ => {}
        }
    }
    Ok(())
}

/// Puts the terminal back as it was when dropped, so on an error or a panic too.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let guard = Self;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(guard)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to put back.
        let mut out = io::stdout();
        let _ =
            execute!(out, style::ResetColor, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
