//! Counts rounds and calls draws, the same way for every driver.

use crate::{Chance, Game, IllegalMove, Keep, Outcome, Sink, Step};
use alloc::vec::Vec;
use core::fmt;

/// How a [`Match`] ended. It prints as the default closing line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The rules gave a result.
    Decided(Outcome),
    /// This many rounds passed without one.
    OutOfRounds(u32),
    /// A round with no dice and no choice ended as it began.
    Stalemate,
}

impl Ending {
    /// The result that this ending counts as.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Decided(outcome) => outcome,
            Self::OutOfRounds(_) | Self::Stalemate => Outcome::Draw,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decided(Outcome::Win) => f.write_str("You win!"),
            Self::Decided(Outcome::Loss) => f.write_str("You lose."),
            Self::Decided(Outcome::Draw) => f.write_str("It is a draw."),
            Self::OutOfRounds(1) => f.write_str("No result after 1 round. It is a draw."),
            Self::OutOfRounds(rounds) => write!(f, "No result after {rounds} rounds. It is a draw."),
            Self::Stalemate => {
                f.write_str("This round changed nothing, so no later round can. It is a draw.")
            }
        }
    }
}

/// One game in progress: a [`Game::State`] and the round count.
///
/// Save it with its dice to go on later, also in mid-round. Check a loaded state with [`Game::is_valid`].
///
/// ```
/// # #[cfg(feature = "serde")] {
/// use rpg_core::{Chance, Fighter, Match, SeededDice};
///
/// let (fight, mut dice) = (Match::new([Fighter::new(); 2], 3), SeededDice::stream(42, 7));
/// dice.roll(20);
/// let saved = serde_json::to_string(&(&fight, &dice))?;
/// let (loaded, mut loaded_dice): (Match<[Fighter; 2]>, SeededDice) = serde_json::from_str(&saved)?;
/// assert_eq!((loaded.state(), loaded.rounds()), (fight.state(), 3));
/// assert_eq!(loaded_dice.roll(1000), dice.roll(1000));
/// # }
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Match<S> {
    state: S,
    rounds_done: u32,
    mid_round: bool,
    stalled: bool,
    /// The state at the start of this round, until a die or a choice rules out a stalemate.
    round_start: Option<S>,
}

impl<S: Clone + Eq> Match<S> {
    /// The position after this many whole rounds.
    pub fn new(state: S, rounds_done: u32) -> Self {
        Self { state, rounds_done, mid_round: false, stalled: false, round_start: None }
    }

    /// The game's state.
    #[inline]
    pub fn state(&self) -> &S {
        &self.state
    }

    /// How many rounds are over.
    pub fn rounds_done(&self) -> u32 {
        self.rounds_done
    }

    /// How many rounds have begun: the game's length so far.
    #[inline]
    pub fn rounds(&self) -> u32 {
        self.rounds_done.saturating_add(self.mid_round.into())
    }

    /// How the game ended under these rules, if it has.
    #[inline]
    pub fn ending<G: Game<State = S>>(&self, game: &G) -> Option<Ending> {
        match game.outcome(&self.state) {
            Some(outcome) => Some(Ending::Decided(outcome)),
            None if self.stalled => Some(Ending::Stalemate),
            None if self.rounds_done >= game.max_rounds() => Some(Ending::OutOfRounds(self.rounds_done)),
            None => None,
        }
    }

    /// Plays a move and counts it. Stop once [`ending`](Self::ending) gives a result.
    ///
    /// # Errors
    /// Whatever [`Game::play`] refuses.
    #[inline(always)]
    pub fn play<G: Game<State = S>>(
        &mut self,
        game: &G,
        choice: &G::Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<G::Event>,
    ) -> Result<Step, IllegalMove> {
        let step = if game.may_stall() {
            self.play_checking_stalemate(game, choice, chance, events)?
        } else {
            game.play(&mut self.state, choice, chance, events)?
        };
        self.mid_round = step == Step::SameRound;
        if !self.mid_round {
            self.rounds_done = self.rounds_done.saturating_add(1);
        }
        Ok(step)
    }

    #[inline(never)]
    fn play_checking_stalemate<G: Game<State = S>>(
        &mut self,
        game: &G,
        choice: &G::Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<G::Event>,
    ) -> Result<Step, IllegalMove> {
        if !self.mid_round {
            self.round_start = Some(self.state.clone());
        }
        let mut moves = Vec::new();
        game.moves(&self.state, &mut moves);
        let mut detector = RollDetector { chance, rolled: false };
        let step = game.play(&mut self.state, choice, &mut detector, events)?;
        if detector.rolled || moves.len() > 1 {
            self.round_start = None;
        }
        self.stalled = step == Step::RoundOver && self.round_start.as_ref() == Some(&self.state);
        Ok(step)
    }
}

/// Passes rolls through, and remembers whether there were any.
struct RollDetector<'a, C> {
    chance: &'a mut C,
    rolled: bool,
}

impl<C: Chance> Chance for RollDetector<'_, C> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.rolled = true;
        self.chance.roll(sides)
    }

    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        self.rolled = true;
        self.chance.roll_bands(widths)
    }

    fn roll_sum(&mut self, count: u32, sides: u32) -> u32 {
        self.rolled |= count > 0;
        self.chance.roll_sum(count, sides)
    }

    fn roll_keep(&mut self, count: u32, sides: u32, keep: Keep) -> u32 {
        self.rolled |= count > 0;
        self.chance.roll_keep(count, sides, keep)
    }
}
