//! A game's bots, what it wants counted in a simulation, and what a player can learn from.

use super::{Features, Follower, Measure, Metric, Omission, Playbook, Tactics, Tally};
use crate::{Game, Outcome, Step};
use alloc::{string::String, vec::Vec};
use core::fmt;

/// What a game offers to simulations. Every method has a default, so `impl Study for MyGame {}` will do.
pub trait Study: Game + Sized {
    /// The game's own bots. The first is the default one.
    ///
    /// Where the game is too large to solve, it stands in for best play unless the learned player does better.
    /// With neither, such figures show random play.
    fn bots(&self) -> Vec<Bot<Self>> {
        Vec::new()
    }

    /// How the moves of [`Side::Opponent`](crate::Side::Opponent) are chosen, in play and in every figure.
    ///
    /// Take it from the scenario, and users can pick their opponent with `--set`.
    fn opponent(&self) -> Opponent<Self> {
        Opponent::Best
    }

    /// The outcomes that designers can ask about, beside `win` and `rounds`. Unlike [`measures`](Self::measures) they can be
    /// solved exactly, swept, tuned and checked.
    fn metrics(&self) -> Vec<Metric> {
        Vec::new()
    }

    /// The value of the metric with this index, in a game that ended in this state. After a draw at the cap on rounds, that is
    /// an unfinished state.
    ///
    /// It sees only the state, so keep there whatever it must know of the past.
    fn metric(&self, _index: usize, _state: &Self::State, _outcome: Outcome) -> f64 {
        0.0
    }

    /// What to count beside wins and lengths. A [`Tally`] knows each measure by its index here.
    fn measures(&self) -> Vec<Measure> {
        Vec::new()
    }

    /// Counts an event.
    #[inline(always)]
    fn tally_event(&self, _event: &Self::Event, _tally: &mut Tally<'_>) {}

    /// Counts a finished game.
    #[inline(always)]
    fn tally_end(&self, _state: &Self::State, _outcome: Outcome, _tally: &mut Tally<'_>) {}

    /// More to count for a report, where speed matters less. Their indices follow those of the
    /// [`measures`](Self::measures), and a plain simulation drops what is added to them.
    fn details(&self) -> Vec<Measure> {
        Vec::new()
    }

    /// Counts the [`details`](Self::details) of one move. A plain simulation does not call it.
    fn tally_move(
        &self,
        _before: &Self::State,
        _events: &[Self::Event],
        _step: Step,
        _after: &Self::State,
        _tally: &mut Tally<'_>,
    ) {
    }

    /// The names of the abilities that the player could do [`without`](Self::without).
    fn abilities(&self) -> Vec<String> {
        Vec::new()
    }

    /// The same rules, but with these [`abilities`](Self::abilities) denied to the player.
    fn without(&self, _abilities: &[&str]) -> Option<Self> {
        None
    }

    /// The rules of the real game that the scenario says it does not play, as far as they could come into play.
    ///
    /// Reports mark their figures and name these, and a check passes only if all are accepted.
    fn left_out(&self) -> Vec<Omission> {
        Vec::new()
    }

    /// If the default bot follows rules that are data, those of each member. A search can then improve them.
    fn playbooks(&self) -> Vec<Playbook> {
        Vec::new()
    }

    /// A player who follows these tactics. They may come from the [`playbooks`](Self::playbooks) of a similar game, so it
    /// passes over a rule that it cannot read. It must also serve for a game [`without`](Self::without) some abilities.
    fn follower(&self, _tactics: &Tactics) -> Option<Follower<'_, Self>> {
        None
    }

    /// A number for who is about to do what, such as one made of the fight and the actor.
    ///
    /// When tactics are compared, the nth move with one key rolls the same dice in both games, however they differ until then.
    fn turn_key(&self, _state: &Self::State) -> u64 {
        0
    }

    /// What to know before reading any figure, such as that these rules play only a part of their scenario.
    fn caveat(&self) -> Option<String> {
        None
    }

    /// How far the player has come, from 0 to 1, such as the share of the enemies' HP that is gone.
    ///
    /// A player that learns follows it until it has seen a win. It is asked of finished games too.
    fn progress(&self, _state: &Self::State) -> f64 {
        0.0
    }

    /// Describes an unfinished state to a player that learns. A game that fills no slot has no such player.
    ///
    /// Fill the same slots in every state. If the scenario's numbers do not move them either, what is learned
    /// in one scenario carries over to the next.
    fn features(&self, _state: &Self::State, _features: &mut Features) {}
}

/// How an opponent chooses.
///
/// ```
/// use rpg_core::Game;
/// use rpg_core::front::{Bot, Opponent};
///
/// fn opponent<G: Game>(difficulty: u8) -> Opponent<G> {
///     match difficulty {
///         0 => Opponent::Random,
///         1 => Opponent::Bot(Bot::new("first", |_, _, _| 0)),
///         _ => Opponent::Best,
///     }
/// }
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Opponent<G: Game> {
    /// The move that leaves the player the least chance to win, so a draw is as good to it as a win. The game
    /// must be small enough to solve.
    Best,
    /// Any legal move, each as likely, on dice apart from the game's.
    Random,
    /// Whatever this bot picks.
    Bot(Bot<G>),
}

type Pick<G> = fn(&G, &<G as Game>::State, &[<G as Game>::Move]) -> usize;
type NumberedPick<G> = fn(&G, usize, &<G as Game>::State, &[<G as Game>::Move]) -> usize;

/// A way to play that depends on the state alone.
pub struct Bot<G: Game> {
    name: &'static str,
    pick: Pick<G>,
    shortcut: Option<Shortcut<G>>,
    /// Takes the place of `pick`.
    numbered: Option<(usize, NumberedPick<G>)>,
}

type Shortcut<G> = fn(&G, &<G as Game>::State) -> <G as Game>::Move;

impl<G: Game> Bot<G> {
    /// A bot whose `pick` gives an index into the legal moves, as [`Game::moves`] lists them.
    ///
    /// It is asked only when there are two or more, and an index past the end means the last.
    /// Write `Bot::<Self>::new`, so that a closure knows the types of its arguments. It can read its numbers from the
    /// game; `rpg_lab::WithBot` takes a closure that captures them.
    pub fn new(name: &'static str, pick: fn(&G, &G::State, &[G::Move]) -> usize) -> Self {
        Self { name, pick, shortcut: None, numbered: None }
    }

    /// One of several bots that share a `pick`, which is told this number. That suits bots that a scenario declares.
    pub fn numbered(name: &'static str, number: usize, pick: NumberedPick<G>) -> Self {
        Self { numbered: Some((number, pick)), ..Self::new(name, |_, _, _| 0) }
    }

    /// Adds a way to find the same move without a list of the legal ones. It only speeds up a simulation.
    pub fn with_shortcut(self, shortcut: fn(&G, &G::State) -> G::Move) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }

    /// Its move in a state where the player has a choice, if it has a [shortcut](Self::with_shortcut).
    #[inline]
    pub fn unlisted_move(&self, game: &G, state: &G::State) -> Option<G::Move> {
        self.shortcut.map(|shortcut| shortcut(game, state))
    }

    /// What `--policy` calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The index of its move among `moves`, the legal moves of `state`.
    #[inline]
    pub fn pick(&self, game: &G, state: &G::State, moves: &[G::Move]) -> usize {
        match self.numbered {
            _ if moves.len() < 2 => 0,
            None => (self.pick)(game, state, moves).min(moves.len() - 1),
            Some((number, pick)) => pick(game, number, state, moves).min(moves.len() - 1),
        }
    }
}

impl<G: Game> Clone for Bot<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Bot<G> {}

impl<G: Game> fmt::Debug for Bot<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bot").field(&self.name).finish()
    }
}
