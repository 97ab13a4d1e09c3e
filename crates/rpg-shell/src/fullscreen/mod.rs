//! `--tui`: joins a session or a record to the full screen.

mod live;
mod recorded;

use crate::cli::Shaping;
use crate::console::Console;
use crate::play::{Launch, PlayOptions, Telling};
use crate::record::Replay;
use crate::{App, Playable};
use anstream::{AutoStream, ColorChoice};
use live::Live;
use recorded::Recorded;
use rpg_core::front::{Present, Text};
use rpg_tui::Stage;
use std::path::Path;

/// Comes before anything is read, locked or written.
fn require_terminal() -> anyhow::Result<()> {
    rpg_tui::check_terminal()
        .map_err(|error| anyhow::anyhow!("--tui: {error}; leave it out to play in lines"))
}

pub(crate) fn play<S: Playable>(
    app: &App<S>,
    shaping: &Shaping<'_, S>,
    options: PlayOptions,
    color: ColorChoice,
    console: &mut Console,
) -> anyhow::Result<()> {
    require_terminal()?;
    let mut live = Live::new(app.name, Launch::new(app, shaping, options, console)?, uses_color(color));
    run(&mut live)?;
    // The screen is gone now, so the result is left behind in the terminal, if that is still there.
    if let (Some(result), Ok(())) = (live.result, rpg_tui::check_terminal()) {
        let mut text = Text::default();
        text.say(result.tone, &result.words);
        console.show(&text)?;
    }
    Ok(())
}

pub(crate) fn replay<S: Playable>(
    app: &App<S>,
    record: &Path,
    color: ColorChoice,
    console: &mut Console,
) -> anyhow::Result<()> {
    require_terminal()?;
    let mut replay =
        Replay::open(app, record, Telling { verbose: true, format: console.format, full_screen: true })?;
    let mut recorded = Recorded::verify(app.name, &mut replay, uses_color(color))?;
    if let Some(note) = replay.cut_short() {
        console.note(note);
    }
    run(&mut recorded)
}

/// Carries an error through the screen with its type, which decides the exit status.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Failure(anyhow::Error);

fn run(stage: &mut impl Stage) -> anyhow::Result<()> {
    rpg_tui::run(stage).map_err(|error| match error {
        rpg_tui::Error::Stage(error) => {
            error.downcast().map_or_else(anyhow::Error::from_boxed, |own: Box<Failure>| own.0)
        }
        other => other.into(),
    })
}

fn uses_color(choice: ColorChoice) -> bool {
    match choice {
        ColorChoice::Auto => AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        given => given != ColorChoice::Never,
    }
}

fn round_status<S: Playable>(round: u32) -> String {
    format!("{} {round}", S::Game::ROUND)
}
