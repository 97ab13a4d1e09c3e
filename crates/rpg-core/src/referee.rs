//! Counts rounds and calls draws, the same way for every driver.

use crate::{Chance, Game, IllegalMove, Outcome, Sink, Step};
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
            Self::OutOfRounds(rounds) => write!(f, "No result after {rounds} rounds. It is a draw."),
            Self::Stalemate => {
                f.write_str("This round changed nothing, so no later round can. It is a draw.")
            }
        }
    }
}

/// One game in progress: a [`Game::State`] and the round count.
#[derive(Clone, Debug)]
pub struct Match<S> {
    state: S,
    rounds_done: u32,
    mid_round: bool,
    stalled: bool,
    /// How this round began, for as long as it may turn out to be a stalemate.
    round_began_as: Option<S>,
}

impl<S: Clone + Eq> Match<S> {
    /// The position after this many whole rounds.
    pub fn new(state: S, rounds_done: u32) -> Self {
        Self { state, rounds_done, mid_round: false, stalled: false, round_began_as: None }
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
            self.play_watched(game, choice, chance, events)?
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
    fn play_watched<G: Game<State = S>>(
        &mut self,
        game: &G,
        choice: &G::Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<G::Event>,
    ) -> Result<Step, IllegalMove> {
        if !self.mid_round {
            self.round_began_as = Some(self.state.clone());
        }
        let mut moves = Vec::new();
        game.moves(&self.state, &mut moves);
        let mut noted = Noted { chance, rolled: false };
        let step = game.play(&mut self.state, choice, &mut noted, events)?;
        if noted.rolled || moves.len() > 1 {
            self.round_began_as = None;
        }
        self.stalled = step == Step::RoundOver && self.round_began_as.as_ref() == Some(&self.state);
        Ok(step)
    }
}

/// Dice that note whether they were rolled.
struct Noted<'a, C> {
    chance: &'a mut C,
    rolled: bool,
}

impl<C: Chance> Chance for Noted<'_, C> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.rolled = true;
        self.chance.roll(sides)
    }

    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        self.rolled = true;
        self.chance.roll_bands(widths)
    }
}
