//! A verified record, to step through in both directions.

use super::round_status;
use crate::record::Replay;
use crate::{Event, Playable, State};
use rpg_core::front::{Present, Text};
use rpg_tui::{Action, Log, Phase, Screen, Stage, StageError};
use std::sync::Arc;

/// How many steps' words a jump puts back in the log.
const STEPS_IN_LOG: usize = 500;

/// The game after one line of its record. Views are far larger, so they are made only when shown.
struct Position<S: Playable> {
    game: Arc<S::Game>,
    state: State<S>,
    events: Vec<Event<S>>,
    told: Vec<Text>,
    round: u32,
}

pub(super) struct Recorded<S: Playable> {
    name: &'static str,
    uses_color: bool,
    /// Never empty: the first is the start.
    positions: Vec<Position<S>>,
    is_over: bool,
    shown: usize,
}

impl<S: Playable> Recorded<S> {
    pub(super) fn verify(
        name: &'static str,
        replay: &mut Replay<'_, S>,
        uses_color: bool,
    ) -> anyhow::Result<Self> {
        let mut positions = vec![Position::take(replay, replay.session().round())];
        while replay.peek()?.is_some() {
            let round = replay.session().round();
            replay.step()?;
            // A move belongs to the round that it was made in, and an undo to the one it returns to.
            positions.push(Position::take(replay, round.min(replay.session().round())));
        }
        Ok(Self { name, uses_color, positions, is_over: replay.session().ending().is_some(), shown: 0 })
    }
}

impl<S: Playable> Position<S> {
    fn take(replay: &mut Replay<'_, S>, round: u32) -> Self {
        Self {
            game: Arc::clone(replay.session().game()),
            state: replay.session().state().clone(),
            events: replay.take_last_events(),
            told: replay.take_told().into_iter().map(|entry| entry.text).collect(),
            round,
        }
    }
}

impl<S: Playable> Stage for Recorded<S> {
    type Move = ();

    fn act(&mut self, action: Action<()>, log: &mut Log) -> Result<Screen<()>, StageError> {
        let last = self.positions.len() - 1;
        let target = if let Action::Seek(target) = action { target.min(last) } else { self.shown };
        if target != self.shown + 1 {
            log.reset(
                self.positions[target.saturating_sub(STEPS_IN_LOG)..target]
                    .iter()
                    .flat_map(|each| &each.told),
            );
        }
        self.shown = target;
        let position = &self.positions[target];
        position.told.iter().for_each(|text| log.add(text));

        let view = position.game.view(&position.state, &position.events);
        let mut screen = Screen::new(self.name, view, Phase::replaying(target, last));
        let end = match (target == last, self.is_over) {
            (true, true) => ", the end",
            (true, false) => ", left unfinished",
            (false, _) => "",
        };
        screen.status = round_status::<S>(position.round) + end;
        Ok(screen)
    }

    fn uses_color(&self) -> bool {
        self.uses_color
    }
}
