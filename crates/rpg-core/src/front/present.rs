//! A game's wording.

use super::{Article, Menu, Text, Then, Tone, View};
use crate::{Ending, Game, Outcome};
use alloc::{string::String, vec::Vec};

/// The moment that a game is asked to put into words.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scene<'a, S> {
    /// The state now. For an event, that is the state after the whole move.
    pub state: &'a S,
    /// The round that the moment belongs to, counted from 1.
    pub round: u32,
    /// Whether the player wants everything, or only what matters most.
    pub verbose: bool,
    /// Whether the [view](Present::view) is on the screen, so that an [introduction](Present::introduce) need not repeat it.
    pub has_view: bool,
}

impl<'a, S> Scene<'a, S> {
    /// A scene.
    pub fn new(state: &'a S, round: u32, verbose: bool) -> Self {
        Self { state, round, verbose, has_view: false }
    }
}

/// How a game reads and looks. Only [`label`](Self::label) and [`describe`](Self::describe) are required.
pub trait Present: Game {
    /// What reports call a round: the moves up to a [`Step::RoundOver`](crate::Step::RoundOver).
    const ROUND: &'static str = "round";

    /// Names a move in a few words that tell it from the other moves of this state.
    fn label(&self, state: &Self::State, choice: &Self::Move) -> String;

    /// What kind of move this is, whoever makes it and on whom: an ability's name, or one such as "attack".
    fn ability_of(&self, _state: &Self::State, _choice: &Self::Move) -> Option<&str> {
        None
    }

    /// Words one event.
    fn describe(&self, event: &Self::Event, scene: &Scene<'_, Self::State>, text: &mut Text);

    /// Asks the player for a move, by default from a numbered list of the legal ones.
    ///
    /// `None` means that it is no player's turn, and the first legal move is played unasked. List only that move
    /// then, since a solver would choose among several for the player. On the opponent's
    /// [turn](Game::side_to_move) no menu is asked for.
    fn menu(&self, state: &Self::State) -> Option<Menu<Self::Move>> {
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        let mut menu = Menu::new("What will you do?");
        for choice in moves {
            menu.add(self.label(state, &choice), Then::Play(choice));
        }
        Some(menu)
    }

    /// Opens a new game, or one that is `resumed`.
    fn introduce(&self, _scene: &Scene<'_, Self::State>, _resumed: bool, _text: &mut Text) {}

    /// Comes before the first move of each round, and before that move's menu.
    fn open_round(&self, _scene: &Scene<'_, Self::State>, _text: &mut Text) {}

    /// Comes after the last move of each round, also when the game's end cuts the round short.
    ///
    /// It is for a summary of the state: a full screen leaves it out if the game has a [`view`](Self::view).
    fn close_round(&self, _scene: &Scene<'_, Self::State>, _text: &mut Text) {}

    /// Ends the game. The last line should state the result.
    fn conclude(&self, ending: Ending, _scene: &Scene<'_, Self::State>, text: &mut Text) {
        text.say(ending.outcome().into(), ending);
    }

    /// Where the game stands, given the events of the last move.
    ///
    /// Without it a full screen has only its log, and line mode has nothing to show after an undo or a resume.
    fn view(&self, _state: &Self::State, _last_events: &[Self::Event]) -> View {
        View::default()
    }

    /// Explains the game in a few lines, for `help`.
    fn explain(&self, _text: &mut Text) {}

    /// What the player can `look` at in this state, group by group.
    fn articles(&self, _state: &Self::State) -> Vec<Article> {
        Vec::new()
    }
}

impl From<Outcome> for Tone {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Good,
            Outcome::Loss => Self::Bad,
            Outcome::Draw => Self::Notice,
        }
    }
}
