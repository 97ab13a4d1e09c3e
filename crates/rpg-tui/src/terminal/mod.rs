//! Plays a stage in the real terminal.

mod input;
mod mode;
mod signals;

use crate::controls::Controls;
use crate::grid::Grid;
use crate::key::Key;
use crate::{Error, Stage, draw};
use crossterm::event::Event;
use input::{Inbox, Message};
use mode::FullScreen;
use signals::Signals;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// How soon a signal or a lost terminal is noticed. Nothing is drawn for these checks.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// Checks that [`run`] has a terminal. Call it before work that would be wasted without one.
///
/// # Errors
/// [`Error::NoTerminal`].
pub fn check_terminal() -> Result<(), Error> {
    if is_connected() && !rpg_core::terminal::is_dumb() { Ok(()) } else { Err(Error::NoTerminal) }
}

fn is_connected() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Plays a game on the full screen, until the player leaves or the terminal closes.
///
/// The terminal is restored on every way out. For that, the first call adds a panic hook ahead of the present
/// one, and handlers for SIGTERM, SIGINT, SIGHUP and SIGQUIT. Such a signal lets the action under way finish,
/// restores the terminal, and then has its default effect, which it also has once this call has returned.
///
/// # Errors
/// There is no terminal, it fails, the stage fails, or another thread panics.
pub fn run(stage: &mut (impl Stage + ?Sized)) -> Result<(), Error> {
    check_terminal()?;
    // Dropped last, so that a signal takes effect on a restored terminal.
    let signals = Signals::hold()?;
    let mut screen = FullScreen::enter()?;
    match play(stage, &mut screen, &signals) {
        Err(Error::Terminal(_)) if !is_connected() => Ok(()),
        result => result,
    }
}

fn play(stage: &mut (impl Stage + ?Sized), screen: &mut FullScreen, signals: &Signals) -> Result<(), Error> {
    let inbox = Inbox::open()?;
    let mut controls = Controls::open(stage)?;
    let (mut last_move, mut has_changed) = (Instant::now(), true);
    while !controls.has_quit && !signals.is_pending() && is_connected() {
        if !screen.is_open() {
            return Err(Error::Panic);
        }
        if has_changed {
            show(&mut controls, screen, stage.uses_color())?;
        }
        if let Some(job) = controls.hint_job(stage) {
            inbox.work_out(job)?;
        }
        let until_move = controls.delay().map(|delay| delay.saturating_sub(last_move.elapsed()));
        has_changed = true;
        match inbox.wait(until_move.map_or(HEARTBEAT, |wait| wait.min(HEARTBEAT))) {
            Some(Message::Event(event)) => {
                if let Event::Key(event) = event?
                    && let Some(key) = Key::from_event(event)
                {
                    controls.press(stage, key)?;
                }
            }
            Some(Message::Hint(text)) => controls.hint.finish(text),
            None if until_move.is_some_and(|wait| wait <= HEARTBEAT) => {
                last_move = Instant::now();
                controls.tick(stage)?;
            }
            None => has_changed = false,
        }
    }
    Ok(())
}

fn show<M>(controls: &mut Controls<M>, screen: &mut FullScreen, in_color: bool) -> io::Result<()> {
    let (columns, rows) = crossterm::terminal::size()?;
    let mut frame = Grid::blank(columns, rows);
    let cursor = draw::screen(controls, &mut frame);
    if !in_color {
        frame.rows.iter_mut().flatten().for_each(|cell| cell.style = cell.style.fg_color(None));
    }
    screen.show(frame, cursor)
}
