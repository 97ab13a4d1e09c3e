//! The one play loop: load from the store, play into a buffer, commit, record, and only then tell.

mod keeping;
mod rewinding;

pub(crate) use rewinding::Undone;

use super::dice::{TableDice, Throw};
use super::narrator::{Entry, Narrator, Telling};
use super::store::AnyStore;
use crate::record::{Mover, Recorder};
use crate::{App, Event, Move, Playable, State, Usage};
use anyhow::{Context, bail};
use rpg_core::front::{Bot, Menu, Present, Study, View};
use rpg_core::store::{Save, SaveOf};
use rpg_core::{Ending, Game, IllegalMove, Match, Step};
use std::sync::Arc;

/// What a front end should do next.
pub(crate) enum Next<M> {
    /// Get the player's move from this menu.
    Ask(Menu<M>),
    /// Play this move unasked.
    Automatic(M),
    /// Nothing: the game is over, and its end has been told.
    Over(#[cfg_attr(not(feature = "tui"), expect(dead_code))] Ending),
}

pub(crate) enum Played {
    Done(Throw),
    Refused(IllegalMove),
    /// An edit of the save had already ended the game.
    TooLate,
}

/// All that `undo` puts back.
#[derive(Clone)]
struct Moment<St> {
    position: Match<St>,
    dice: TableDice,
    turns: usize,
}

pub(crate) struct Session<'a, S: Playable> {
    scenario: S,
    seed: u64,
    game: Arc<S::Game>,
    bot: Option<Bot<S::Game>>,
    now: Moment<State<S>>,
    /// The moment before each of the player's moves.
    history: Vec<Moment<State<S>>>,
    last_events: Vec<Event<S>>,
    round_is_open: bool,
    narrator: Narrator<'a, S>,
    pub(crate) by_hand: bool,
    pub(crate) store: Option<AnyStore<S>>,
    pub(crate) recorder: Option<Recorder>,
}

impl<'a, S: Playable> Session<'a, S> {
    /// Starts a new game.
    pub(crate) fn start(app: &'a App<S>, scenario: S, seed: u64, telling: Telling) -> anyhow::Result<Self> {
        let (game, mut dice, mut events) = (scenario.build()?, TableDice::new(seed, 0), Vec::new());
        let mut save = Save::new(scenario, seed, game.start(&mut dice.seeded, &mut events));
        save.dice_position = dice.seeded.position();
        let mut session = Self::new(app, game, save, telling);
        session.narrator.introduce(&session.game, &session.now.position, seed, false);
        session.narrator.events(&session.game, &events, session.now.position.state(), 1)?;
        session.last_events = events;
        session.tell_if_over()?;
        Ok(session)
    }

    /// Goes on with a saved game.
    pub(crate) fn resume(app: &'a App<S>, save: SaveOf<S>, telling: Telling) -> anyhow::Result<Self> {
        let mut session = Self::new(app, checked_game(&save)?, save, telling);
        session.narrator.introduce(&session.game, &session.now.position, session.seed, true);
        session.tell_if_over()?;
        Ok(session)
    }

    fn new(app: &'a App<S>, game: S::Game, save: SaveOf<S>, telling: Telling) -> Self {
        let (position, dice) =
            (Match::new(save.state, save.rounds), TableDice::new(save.seed, save.dice_position));
        Self {
            scenario: save.scenario,
            seed: save.seed,
            bot: game.bots().into_iter().next(),
            game: Arc::new(game),
            now: Moment { position, dice, turns: 0 },
            history: Vec::new(),
            last_events: Vec::new(),
            round_is_open: false,
            narrator: Narrator { app, telling, entries: Vec::new() },
            by_hand: true,
            store: None,
            recorder: None,
        }
    }

    pub(crate) fn game(&self) -> &Arc<S::Game> {
        &self.game
    }

    pub(crate) fn scenario(&self) -> &S {
        &self.scenario
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn used_its_seed(&self) -> bool {
        self.now.dice.seeded.position() > 0
    }

    pub(crate) fn state(&self) -> &State<S> {
        self.now.position.state()
    }

    /// The round that the next move belongs to.
    pub(crate) fn round(&self) -> u32 {
        self.now.position.rounds_done().saturating_add(1)
    }

    /// Like [`round`](Self::round), but it stays at the last one once the game is over.
    #[cfg(feature = "tui")]
    pub(crate) fn current_round(&self) -> u32 {
        if self.ending().is_some() { self.now.position.rounds() } else { self.round() }
    }

    /// How many moves stand, by players and others alike.
    pub(crate) fn turns(&self) -> usize {
        self.now.turns
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.now.position.ending(&*self.game)
    }

    pub(crate) fn view(&self) -> View {
        self.game.view(self.state(), &self.last_events)
    }

    #[cfg(feature = "tui")]
    pub(crate) fn take_last_events(&mut self) -> Vec<Event<S>> {
        std::mem::take(&mut self.last_events)
    }

    /// Takes what has been told since the last call.
    pub(crate) fn take_told(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.narrator.entries)
    }

    /// Makes these the next faces, ahead of the seeded dice.
    pub(crate) fn give_dice(&mut self, faces: &[u32]) {
        self.now.dice.given = faces.iter().copied().collect();
    }

    pub(crate) fn next(&mut self) -> anyhow::Result<Next<Move<S>>> {
        if let Some(ending) = self.ending() {
            return Ok(Next::Over(ending));
        }
        self.open_round();
        if let Some(menu) = self.by_hand.then(|| self.game.menu(self.state())).flatten() {
            return Ok(Next::Ask(menu));
        }
        let mut moves = Vec::new();
        self.game.moves(self.state(), &mut moves);
        let bot = self.bot.filter(|_| !self.by_hand);
        let pick = bot.map_or(0, |bot| bot.pick(&self.game, self.state(), &moves));
        moves.into_iter().nth(pick).map(Next::Automatic).context("the game is not over, but lists no move")
    }

    pub(crate) fn open_round(&mut self) {
        if !std::mem::replace(&mut self.round_is_open, true) {
            let round = self.round();
            self.narrator.open_round(&self.game, self.now.position.state(), round);
        }
    }

    pub(crate) fn play(&mut self, choice: &Move<S>, by: Mover) -> anyhow::Result<Played> {
        self.reload()?;
        if self.ending().is_some() {
            return Ok(Played::TooLate);
        }
        let before = (by == Mover::Player && self.can_undo()).then(|| self.now.clone());
        let (round, mut throw, mut events) = (self.round(), Throw::default(), Vec::new());
        let played =
            self.now.position.play(&*self.game, choice, &mut self.now.dice.noting(&mut throw), &mut events);
        let step = match (played, throw.misfit) {
            (Err(refusal), _) => return Ok(Played::Refused(refusal)),
            (_, Some(misfit)) => {
                return Err(Usage(format!("--rolls: {misfit}; that turn was not played")).into());
            }
            (Ok(step), None) => step,
        };
        self.history.extend(before);
        self.now.turns += 1;
        self.commit(choice, by, &throw)?;

        self.narrator.events(&self.game, &events, self.now.position.state(), round)?;
        self.last_events = events;
        if step == Step::RoundOver || self.ending().is_some() {
            self.round_is_open = false;
            self.narrator.close_round(&self.game, self.now.position.state(), round);
        }
        self.tell_if_over()?;
        Ok(Played::Done(throw))
    }

    /// Plays the move of a [`Next::Automatic`].
    pub(crate) fn play_unasked(&mut self, choice: &Move<S>) -> anyhow::Result<()> {
        if let Played::Refused(refusal) = self.play(choice, Mover::Game)? {
            bail!("the game refused a move that it listed: {refusal}");
        }
        Ok(())
    }

    /// Leaves a game that is not over.
    pub(crate) fn quit(&mut self) -> anyhow::Result<()> {
        Ok(self.narrator.end(&self.game, &self.now.position, None)?)
    }

    fn tell_if_over(&mut self) -> anyhow::Result<()> {
        let Some(ending) = self.ending() else { return Ok(()) };
        Ok(self.narrator.end(&self.game, &self.now.position, Some(ending))?)
    }
}

fn checked_game<S: Playable>(save: &SaveOf<S>) -> anyhow::Result<S::Game> {
    let game = save.scenario.build()?;
    if !game.is_valid(&save.state) {
        bail!("the state does not fit the scenario");
    }
    Ok(game)
}
