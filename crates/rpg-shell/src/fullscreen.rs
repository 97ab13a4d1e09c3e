//! `--tui`: joins a session or a record to the full screen.

use crate::cli::{PlayArgs, ScenarioArgs};
use crate::console::Console;
use crate::hints::{Hints, is_gone};
use crate::{launch, record_file};
use anstream::{AutoStream, ColorChoice};
use rpg_session::stage::{Action, Help, HintJob, Live, Log, Phase, Recorded, Screen, Stage, StageError};
use rpg_session::{AnyMove, GameSpec, Launch, Narration};
use std::{path::Path, sync::Arc};

/// Comes before anything is read, locked or written.
fn require_terminal() -> anyhow::Result<()> {
    rpg_tui::check_terminal()
        .map_err(|error| anyhow::anyhow!("--tui: {error}; leave it out to play in lines"))
}

pub(crate) fn play(
    scenario_args: &ScenarioArgs<'_>,
    args: &PlayArgs,
    color: ColorChoice,
    console: &mut Console,
) -> anyhow::Result<()> {
    require_terminal()?;
    launch::play(scenario_args, args, console, &|launch, console| show(launch, color, console))
}

fn show(launch: Launch, color: ColorChoice, console: &mut Console) -> anyhow::Result<()> {
    let mut stage = WithHints { live: Live::new(launch), hints: Hints::default(), turn: Arc::default() };
    stage.live.uses_color = uses_color(color);
    run(&mut stage)?;
    // The screen is gone now, so the result is left behind in the terminal, if that is still there.
    if let (Some(result), Ok(())) = (stage.live.result(), rpg_tui::check_terminal()) {
        console.show(std::slice::from_ref(result))?;
    }
    Ok(())
}

/// A game whose hints train while the person thinks, and stop when the person moves.
struct WithHints {
    live: Live,
    hints: Hints,
    /// A hint goes on for as long as this lives. Each action replaces it.
    turn: Arc<()>,
}

impl Stage for WithHints {
    type Move = AnyMove;

    fn act(&mut self, action: Action<AnyMove>, log: &mut Log) -> Result<Screen<AnyMove>, StageError> {
        self.turn = Arc::default();
        let screen = self.live.act(action, log)?;
        if let Phase::Choosing(_) = screen.phase {
            self.hints.prepare(|| self.live.position()?.ok());
        }
        Ok(screen)
    }

    fn hint(&mut self) -> Option<HintJob> {
        let (position, turn) = (self.live.position()?, Arc::downgrade(&self.turn));
        let hint = move || rpg_report::hint(position, &|| is_gone(&turn));
        Some(Box::new(|| hint().map(|(hint, _)| hint.text()).unwrap_or_default()))
    }

    fn has_hints(&mut self) -> bool {
        self.live.has_begun()
    }

    fn help(&mut self) -> Option<Help> {
        self.live.help()
    }

    fn uses_color(&self) -> bool {
        self.live.uses_color()
    }
}

pub(crate) fn replay(
    spec: &GameSpec,
    record: &Path,
    narration: Narration,
    color: ColorChoice,
    console: &mut Console,
) -> anyhow::Result<()> {
    require_terminal()?;
    let mut replay = record_file::replay(spec, record, narration)?;
    let mut recorded = Recorded::verify(spec.name, &mut replay)?;
    recorded.uses_color = uses_color(color);
    console.notes(replay.cut_short());
    run(&mut recorded)
}

fn run(stage: &mut impl Stage) -> anyhow::Result<()> {
    rpg_tui::run(stage).map_err(|error| match error {
        // The error's own type decides the exit status.
        rpg_tui::Error::Stage(error) => error
            .downcast()
            .map_or_else(anyhow::Error::from_boxed, |own: Box<rpg_session::Error>| (*own).into()),
        other => other.into(),
    })
}

fn uses_color(choice: ColorChoice) -> bool {
    match choice {
        ColorChoice::Auto => AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        given => given != ColorChoice::Never,
    }
}
