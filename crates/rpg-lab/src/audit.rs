//! Random play that checks a game against its contract.

use crate::play::{MAX_ROUND_MOVES, choice_dice};
use rpg_core::front::Present;
use rpg_core::{Chance, Game, IllegalMove, Match, Outcome, SeededDice, Side, Step};
use serde::Serialize;

/// How many different moves are remembered, to try them where they are not listed.
const KNOWN_MOVES: usize = 256;

/// Where and how the rules broke their contract.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, after {turn} moves: {fault}")]
#[non_exhaustive]
pub struct AuditError {
    /// Which game, from 0. It rolled this stream of the seed.
    pub game: u64,
    /// How many moves had been played in it.
    pub turn: u64,
    /// What was wrong.
    pub fault: Fault,
}

/// A breach of the contract of [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Play reached a state that [`Game::is_valid`] rejects.
    #[error("play reached a state that is not valid")]
    InvalidState,
    /// No move is listed before the end.
    #[error("no move is listed, yet the game is not over")]
    NoMoves,
    /// A move is listed after the end.
    #[error("a move is listed, yet the game is over")]
    MovesAfterEnd,
    /// [`Game::only_move`] named a move that is not the one move listed.
    #[error("only_move named a move that is not the one move listed")]
    NotTheOnlyMove,
    /// A listed move was refused.
    #[error("a listed move was refused: {0}")]
    ListedMoveRefused(IllegalMove),
    /// A move was accepted where it is not listed.
    #[error("a move that is not listed was accepted")]
    UnlistedMoveAccepted,
    /// A refused move changed the state.
    #[error("a refused move changed the state")]
    RefusalChangedState,
    /// A refused move rolled a die.
    #[error("a refused move rolled a die")]
    RefusalRolled,
    /// A refused move reported an event.
    #[error("a refused move reported an event")]
    RefusalEmitted,
    /// The same state and dice gave two results.
    #[error("the same state and dice gave two results")]
    NotRepeatable,
    /// [`Game::may_win_within`] ruled out a win that then happened.
    #[error("may_win_within ruled out a win that then happened")]
    WinRuledOut,
    /// A round does not end.
    #[error("a round does not end")]
    EndlessRound,
    /// [`Present::menu`] gave `None` where the player has several moves.
    #[error(
        "no menu is shown, so play takes the first of several moves, but a solver picks the best for the player; list only one, or give them to the opponent with side_to_move"
    )]
    ChoiceWithoutMenu,
    /// A state, a move or an event cannot be written as JSON, for this reason.
    #[error("a state, move or event cannot be written as JSON: {0}")]
    NotJson(String),
}

/// Plays seeded games at random, and checks at every move that the rules keep the contract of [`Game`].
///
/// Everything else in this crate relies on that contract, so make this one of a new game's tests. If the game
/// has [`Present`], use [`audit_playable`], which checks that too.
///
/// # Errors
/// The first [`Fault`] found, and where.
pub fn audit<G: Game<Event: PartialEq>>(game: &G, seed: u64, games: u64) -> Result<(), AuditError> {
    audit_with(game, seed, games, &|_, _, _| Ok(()))
}

/// As [`audit`], and checks too what a front end relies on: that the player is asked wherever there is a choice, and
/// that states, moves and events can be written as JSON.
///
/// ```
/// # mod nim { include!("../tests/lab/nim.rs"); }
/// # use nim::Nim;
/// assert_eq!(rpg_lab::audit_playable(&Nim { sticks: 10 }, 1, 20), Ok(()));
/// ```
///
/// # Errors
/// The first [`Fault`] found, and where.
pub fn audit_playable<G>(game: &G, seed: u64, games: u64) -> Result<(), AuditError>
where
    G: Present<State: Serialize, Move: Serialize, Event: PartialEq + Serialize>,
{
    audit_with(game, seed, games, &|state, moves, events| {
        serde_json::to_value((state, moves, events)).map_err(|error| Fault::NotJson(error.to_string()))?;
        let has_choice = moves.len() > 1 && game.side_to_move(state) == Side::Player;
        ensure(!has_choice || game.menu(state).is_some(), Fault::ChoiceWithoutMenu)
    })
}

/// A further check of a state, its moves, and the events that led to it.
type Check<'a, G> =
    &'a dyn Fn(&<G as Game>::State, &[<G as Game>::Move], &[<G as Game>::Event]) -> Result<(), Fault>;

fn audit_with<G: Game<Event: PartialEq>>(
    game: &G,
    seed: u64,
    games: u64,
    check: Check<'_, G>,
) -> Result<(), AuditError> {
    let mut auditor = Auditor { game, check, known_moves: Vec::new(), turn: 0 };
    (0..games).try_for_each(|index| {
        let result = auditor.play(SeededDice::stream(seed, index), choice_dice(seed, index));
        result.map_err(|fault| AuditError { game: index, turn: auditor.turn, fault })
    })
}

struct Auditor<'a, G: Game> {
    game: &'a G,
    check: Check<'a, G>,
    known_moves: Vec<G::Move>,
    turn: u64,
}

/// All that one call into the rules did.
#[derive(PartialEq)]
struct Trace<S, E> {
    result: Result<Step, IllegalMove>,
    state: S,
    dice_position: u64,
    events: Vec<E>,
}

impl<G: Game<Event: PartialEq>> Auditor<'_, G> {
    fn play(&mut self, mut dice: SeededDice, mut picks: SeededDice) -> Result<(), Fault> {
        let game = self.game;
        self.turn = 0;
        let start = |dice: &mut SeededDice| {
            let mut events = Vec::new();
            (game.start(dice, &mut events), events, dice.position())
        };
        let (first_run, opening) = (start(&mut dice.clone()), start(&mut dice));
        ensure(first_run == opening, Fault::NotRepeatable)?;

        let (mut position, mut events) = (Match::new(opening.0, 0), opening.1);
        let mut history = Vec::new();
        let mut round_moves = 0;
        loop {
            let moves = self.check_state(position.state(), &dice)?;
            (self.check)(position.state(), &moves, &std::mem::take(&mut events))?;
            if position.ending(game).is_some() {
                return self.check_bound(&history, &position);
            }
            history.push(position.clone());
            let choice = &moves[picks.roll(moves.len() as u32) as usize - 1];
            let step = position.play(game, choice, &mut dice, &mut events);
            let step = step.map_err(Fault::ListedMoveRefused)?;
            round_moves = if step == Step::SameRound { round_moves + 1 } else { 0 };
            ensure(round_moves < MAX_ROUND_MOVES, Fault::EndlessRound)?;
            self.turn += 1;
        }
    }

    /// Tries every move known so far, and gives the listed ones.
    fn check_state(&mut self, state: &G::State, dice: &SeededDice) -> Result<Vec<G::Move>, Fault> {
        ensure(self.game.is_valid(state), Fault::InvalidState)?;
        let [mut moves, mut again] = [Vec::new(), Vec::new()];
        self.game.moves(state, &mut moves);
        self.game.moves(state, &mut again);
        ensure(moves == again, Fault::NotRepeatable)?;
        match self.game.outcome(state) {
            Some(_) => ensure(moves.is_empty(), Fault::MovesAfterEnd)?,
            None => ensure(!moves.is_empty(), Fault::NoMoves)?,
        }
        ensure(self.game.only_move(state).is_none_or(|only| moves == [only]), Fault::NotTheOnlyMove)?;
        for choice in &moves {
            let trace = self.trace(state, choice, dice);
            ensure(trace == self.trace(state, choice, dice), Fault::NotRepeatable)?;
            trace.result.map_err(Fault::ListedMoveRefused)?;
            ensure(self.game.is_valid(&trace.state), Fault::InvalidState)?;
            if self.known_moves.len() < KNOWN_MOVES && !self.known_moves.contains(choice) {
                self.known_moves.push(choice.clone());
            }
        }
        for choice in self.known_moves.iter().filter(|choice| !moves.contains(choice)) {
            let trace = self.trace(state, choice, dice);
            ensure(trace.result.is_err(), Fault::UnlistedMoveAccepted)?;
            ensure(trace.state == *state, Fault::RefusalChangedState)?;
            ensure(trace.dice_position == dice.position(), Fault::RefusalRolled)?;
            ensure(trace.events.is_empty(), Fault::RefusalEmitted)?;
        }
        Ok(moves)
    }

    fn trace(&self, state: &G::State, choice: &G::Move, dice: &SeededDice) -> Trace<G::State, G::Event> {
        let (mut state, mut dice, mut events) = (state.clone(), dice.clone(), Vec::new());
        let result = self.game.play(&mut state, choice, &mut dice, &mut events);
        Trace { result, state, dice_position: dice.position(), events }
    }

    /// A won game shows, for each of its states, that a win was possible in the rounds that were left.
    fn check_bound(&mut self, history: &[Match<G::State>], end: &Match<G::State>) -> Result<(), Fault> {
        if self.game.outcome(end.state()) != Some(Outcome::Win) {
            return Ok(());
        }
        for (turn, earlier) in (0..).zip(history) {
            self.turn = turn;
            let allowed = |rounds| self.game.may_win_within(earlier.state(), rounds);
            ensure(allowed(end.rounds() - earlier.rounds_done()) && allowed(u32::MAX), Fault::WinRuledOut)?;
        }
        Ok(())
    }
}

fn ensure(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}
