//! The contract between a game's rules and whatever drives them.

use crate::Chance;
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::hash::Hash;

/// A game's rules: written once, then played, replayed, simulated and solved.
///
/// Rules never print or read input, and they roll only through [`Chance`]. A [`Match`](crate::Match) counts the
/// rounds for them.
///
/// Every move is the player's unless [`side_to_move`](Self::side_to_move) says otherwise, and best play sees the
/// whole [`State`](Self::State). So keep a secret out of the state, and roll it only when it is revealed: draw a card
/// from a [`Deck`](crate::Deck) when it is turned over, not when it is dealt face down.
///
/// ```
/// use rpg_core::{Chance, Ending, Game, Ignore, IllegalMove, Match, Outcome, ScriptedDice, Sink, Step};
///
/// /// Roll until the faces add up to 10.
/// struct Race;
///
/// impl Game for Race {
///     type State = u32;
///     type Move = ();
///     type Event = u32;
///
///     fn start(&self, _: &mut impl Chance, _: &mut impl Sink<u32>) -> u32 { 0 }
///
///     fn moves(&self, total: &u32, into: &mut Vec<()>) {
///         into.extend((*total < 10).then_some(()));
///     }
///
///     fn play(&self, total: &mut u32, _: &(), chance: &mut impl Chance, events: &mut impl Sink<u32>)
///     -> Result<Step, IllegalMove> {
///         if *total >= 10 {
///             return Err(IllegalMove::game_over());
///         }
///         let face = chance.roll(6);
///         *total += face;
///         events.emit(face);
///         Ok(Step::RoundOver)
///     }
///
///     fn outcome(&self, total: &u32) -> Option<Outcome> {
///         (*total >= 10).then_some(Outcome::Win)
///     }
/// }
///
/// let (mut dice, mut faces) = (ScriptedDice::new([6, 1, 4]), Vec::new());
/// let mut race = Match::new(Race.start(&mut dice, &mut Ignore), 0);
/// while race.ending(&Race).is_none() {
///     race.play(&Race, &(), &mut dice, &mut faces)?;
/// }
/// assert_eq!(race.ending(&Race), Some(Ending::Decided(Outcome::Win)));
/// assert_eq!((race.state(), race.rounds(), race.rounds_done()), (&11, 3, 3));
/// assert_eq!(faces, [6, 1, 4]);
/// # Ok::<(), IllegalMove>(())
/// ```
pub trait Game: Send + Sync {
    /// All that changes during a game. Keep it small: a solver stores every state it meets.
    ///
    /// If running out of rounds loses the game, keep the rounds left here: [`max_rounds`](Self::max_rounds) is a draw.
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    /// One actor's action.
    type Move: Clone + Eq + Send + Sync;
    /// Something that happened, with the numbers of that moment.
    ///
    /// Give an enum `#[serde(tag = "event")]`, and JSON output names each event by its variant. Its variants
    /// then need named fields: serde cannot tag `Rolled(u32)`, and `rpg_lab::audit_playable` finds such a variant.
    type Event;

    /// Sets up a new game.
    fn start(&self, chance: &mut impl Chance, events: &mut impl Sink<Self::Event>) -> Self::State;

    /// Appends the legal moves: at least one until the game is over, and then none.
    fn moves(&self, state: &Self::State, into: &mut Vec<Self::Move>);

    /// The only legal move, if the rules can tell without listing them. It only speeds up a simulation, so
    /// `None` is always right.
    #[inline(always)]
    fn only_move(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// Who chooses among the moves of an unfinished state. It matters only where there are several.
    ///
    /// Without it a solver moves for both sides, and has the opponent help the player to win.
    /// [`Study::opponent`](crate::front::Study::opponent) says how the opponent plays, and [`Side`] has an example.
    #[inline(always)]
    fn side_to_move(&self, _state: &Self::State) -> Side {
        Side::Player
    }

    /// Plays one actor's action.
    ///
    /// # Errors
    /// A move that [`moves`](Self::moves) does not list is refused. It changes, rolls and reports nothing.
    fn play(
        &self,
        state: &mut Self::State,
        choice: &Self::Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<Step, IllegalMove>;

    /// The result, once the game is over.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// The number of rounds after which a [`Match`](crate::Match) is a draw.
    fn max_rounds(&self) -> u32 {
        10_000
    }

    /// Whether a [`Match`](crate::Match) should call a draw when a round with no dice and no choice changes
    /// nothing. Watching for that costs a copy of the state each round.
    fn may_stall(&self) -> bool {
        false
    }

    /// False only if no win is possible within `rounds` rounds, the current one included.
    ///
    /// It prunes the search for a shortest win. Once true it stays true for more rounds.
    fn may_win_within(&self, _state: &Self::State, _rounds: u32) -> bool {
        true
    }

    /// Whether a state fits these rules. Ask before playing one that came from a file or from other rules.
    ///
    /// What the other methods and the bots make of a state that does not fit is unspecified.
    fn is_valid(&self, _state: &Self::State) -> bool {
        true
    }

    /// What a state means, as text that does not depend on how the state is laid out. A record checks each move
    /// against a hash of this text, which is therefore part of the record's format.
    ///
    /// `None` makes the serialized state its own meaning. Give text for every state or for none.
    fn meaning(&self, _state: &Self::State) -> Option<String> {
        None
    }
}

/// Who chooses a move. A state can hold it as it is.
///
/// ```
/// use rpg_core::{Outcome, Side};
///
/// let mut turn = Side::Player;
/// turn = turn.other();
/// assert_eq!((turn, turn.victory()), (Side::Opponent, Outcome::Loss));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Side {
    /// The one whose win an [`Outcome::Win`] is.
    #[default]
    Player,
    /// Whoever plays against that.
    Opponent,
}

impl Side {
    /// The other side.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Player { Self::Opponent } else { Self::Player }
    }

    /// The outcome of a game that this side has won.
    #[inline]
    pub fn victory(self) -> Outcome {
        if self == Self::Player { Outcome::Win } else { Outcome::Loss }
    }
}

/// Whether a move finished its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The round goes on, with the same actor or another.
    SameRound,
    /// The next move opens a new round.
    RoundOver,
}

/// A game's result, from the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// The player won.
    Win,
    /// The player lost.
    Loss,
    /// Nobody won.
    Draw,
}

/// A move that the rules refuse, with the reason in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(Cow<'static, str>);

impl IllegalMove {
    /// A refusal for this reason.
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }

    /// The refusal of any move once the game is over.
    pub fn game_over() -> Self {
        Self::new("The game is over.")
    }
}

/// Where events go: a `Vec`, a closure or [`Ignore`].
pub trait Sink<E> {
    /// Takes one event.
    fn emit(&mut self, event: E);
}

impl<E> Sink<E> for Vec<E> {
    fn emit(&mut self, event: E) {
        self.push(event);
    }
}

impl<E, F: FnMut(E)> Sink<E> for F {
    #[inline(always)]
    fn emit(&mut self, event: E) {
        self(event);
    }
}

/// A sink that drops events, so that the compiler need not make them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ignore;

impl<E> Sink<E> for Ignore {
    #[inline(always)]
    fn emit(&mut self, _: E) {}
}
