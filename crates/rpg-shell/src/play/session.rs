//! The one play loop: load from the store, play into a buffer, commit, record, and only then tell.

use super::dice::{TableDice, Throw};
use super::narrator::{Entry, Narrator, Telling};
use super::store::AnyStore;
use crate::record::{Beginning, MoveLine, Mover, Recorder, StartLine, UndoLine, fingerprint};
use crate::{App, Event, Move, Playable, State, Usage};
use anyhow::{Context, bail};
use rpg_core::front::{Bot, Menu, Present, Study, Tone, View};
use rpg_core::store::{Save, SaveOf};
use rpg_core::{Ending, Game, IllegalMove, Match, Step};
use serde_json::json;
use std::sync::Arc;

/// What a front end should do next.
pub(crate) enum Next<M> {
    /// Get the player's move from this menu.
    Ask(Menu<M>),
    /// Play this move unasked.
    Automatic(M),
    /// Nothing: the game is over, and its end has been told.
    Over(Ending),
}

pub(crate) enum Played {
    Done(Throw),
    Refused(IllegalMove),
    /// An edit of the save had already ended the game.
    TooLate,
}

pub(crate) enum Undone {
    Done,
    Refused(&'static str),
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

    pub(crate) fn save(&self) -> SaveOf<S> {
        let mut save = Save::new(self.scenario.clone(), self.seed, self.state().clone());
        (save.dice_position, save.rounds) =
            (self.now.dice.seeded.position(), self.now.position.rounds_done());
        save
    }

    /// Writes the game as it stands to the record, as a starting point.
    pub(crate) fn record_start(&mut self, beginning: Beginning) -> anyhow::Result<()> {
        if self.recorder.is_none() {
            return Ok(());
        }
        let line = StartLine::new(
            self.narrator.app.name,
            beginning,
            self.save(),
            self.narrator.telling.verbose,
            self.by_hand,
        );
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.append_durably(&line))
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

    fn commit(&mut self, choice: &Move<S>, by: Mover, throw: &Throw) -> anyhow::Result<()> {
        if let (Some(save), Some(store)) = (self.store.is_some().then(|| self.save()), &mut self.store) {
            store.commit(&save)?;
        }
        let is_over = self.ending().is_some();
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let check = fingerprint(self.now.position.state())?;
        let line = MoveLine {
            turn: self.now.turns,
            by,
            choice,
            dice: throw.faces.clone(),
            given: throw.given,
            check,
        };
        // Moves that nobody chose follow from the last one that was, so they need not wait for the disk.
        if by == Mover::Player || is_over { recorder.append_durably(&line) } else { recorder.append(&line) }
    }

    /// Takes up whatever was changed in the store since the last move.
    fn reload(&mut self) -> anyhow::Result<()> {
        let Some(store) = &mut self.store else { return Ok(()) };
        let saved =
            store.load(&self.scenario, self.seed)?.context("the saved game is gone; --new starts over")?;
        if self.is_at(&saved)? { Ok(()) } else { self.take_edit(saved) }
    }

    pub(crate) fn is_at(&self, save: &SaveOf<S>) -> serde_json::Result<bool> {
        let dice = (self.seed, self.now.dice.seeded.position());
        Ok(save.state == *self.state()
            && (save.seed, save.dice_position) == dice
            && save.rounds == self.now.position.rounds_done()
            && fingerprint(&save.scenario)? == fingerprint(&self.scenario)?)
    }

    pub(crate) fn take_edit(&mut self, save: SaveOf<S>) -> anyhow::Result<()> {
        self.game = Arc::new(checked_game(&save)?);
        self.now.position = Match::new(save.state, save.rounds);
        self.now.dice.seeded = TableDice::new(save.seed, save.dice_position).seeded;
        (self.scenario, self.seed) = (save.scenario, save.seed);
        self.last_events.clear();
        self.record_start(Beginning::Edited)?;
        self.narrator.entries.push(Entry::new(
            Tone::Notice,
            "The save was edited.",
            json!({ "event": "edit" }),
        ));
        self.tell_if_over()
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.narrator.app.store.is_none()
    }

    /// Goes back to before the player's last move, dice and all.
    pub(crate) fn undo(&mut self) -> anyhow::Result<Undone> {
        if !self.can_undo() {
            return Ok(Undone::Refused("This game has no undo."));
        }
        let Some(before) = self.history.pop() else {
            return Ok(Undone::Refused("There is no move to take back."));
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.append_durably(&UndoLine { to_turn: before.turns })?;
        }
        self.now = before;
        self.recap("The move was taken back.", "undo");
        Ok(Undone::Done)
    }

    /// Opens a game that was rebuilt from its record, in place of all that the rebuilding told.
    pub(crate) fn reintroduce(&mut self, telling: Telling) -> anyhow::Result<()> {
        self.narrator.telling = telling;
        self.narrator.entries =
            Entry::luck(self.narrator.app, &mut self.scenario, self.seed).into_iter().collect();
        self.narrator.introduce(&self.game, &self.now.position, self.seed, true);
        if self.ending().is_none() {
            self.recap(&format!("The game goes on in {} {}.", S::Game::ROUND, self.round()), "resume");
        }
        self.tell_if_over()
    }

    fn recap(&mut self, headline: &str, event: &str) {
        self.last_events.clear();
        self.round_is_open = self.now.position.rounds() > self.now.position.rounds_done();
        let (event, view) = (json!({ "event": event, "round": self.round() }), self.view());
        self.narrator.recap(headline, event, &view);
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
