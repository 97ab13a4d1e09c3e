//! Scenarios, rules, moves and events without their types.
//!
//! The short forwarding methods here are compiled for each game. The sessions, reports and front ends above them are
//! compiled once.

use crate::dice::LoggedDice;
use crate::playable::{Move, Playable, State};
use rpg_core::front::{Article, Bot, Menu, Omission, Present, Scene, Study, Text, View};
use rpg_core::scenario::ScenarioError;
use rpg_core::{Ending, Game, IllegalMove, Match, SeededDice, Side, Step};
use rpg_lab::{Adversary, AnyGame, Position};
use serde::{Serialize, Serializer};
use std::any::Any;
use std::sync::Arc;

const MIXED_UP: &str = "a value is used only with the game that it came from";

/// The scenario of any game.
pub struct AnyScenario(Box<dyn ErasedScenario>);

trait ErasedScenario: Any + erased_serde::Serialize + Send + Sync {
    fn copy(&self) -> AnyScenario;
    fn rules(&self) -> Result<Arc<dyn Rules>, ScenarioError>;
    fn next_question(&self) -> Option<String>;
    fn take_answer(&mut self, answer: &str) -> Result<(), ScenarioError>;
}

impl<S: Playable> ErasedScenario for S {
    fn copy(&self) -> AnyScenario {
        AnyScenario::new(self.clone())
    }

    fn rules(&self) -> Result<Arc<dyn Rules>, ScenarioError> {
        let game = self.build()?;
        Ok(Arc::new(Typed::<S> {
            bot: game.bots().first().copied(),
            adversary: Adversary::new(&game),
            game: game.into(),
        }))
    }

    fn next_question(&self) -> Option<String> {
        self.question()
    }

    fn take_answer(&mut self, answer: &str) -> Result<(), ScenarioError> {
        self.answer(answer)
    }
}

impl AnyScenario {
    /// Takes a scenario.
    pub fn new(scenario: impl Playable) -> Self {
        Self(Box::new(scenario))
    }

    /// The scenario as its own type.
    ///
    /// # Panics
    /// It was made from another type.
    pub fn typed<S: Playable>(&self) -> &S {
        (&*self.0 as &dyn Any).downcast_ref().expect(MIXED_UP)
    }

    /// The same, to be changed.
    ///
    /// # Panics
    /// It was made from another type.
    pub fn typed_mut<S: Playable>(&mut self) -> &mut S {
        (&mut *self.0 as &mut dyn Any).downcast_mut().expect(MIXED_UP)
    }

    /// Checks the settings and makes the rules.
    ///
    /// # Errors
    /// Names the first key that is wrong.
    pub fn build(&self) -> Result<Arc<dyn Rules>, ScenarioError> {
        self.0.rules()
    }

    pub(crate) fn question(&self) -> Option<String> {
        self.0.next_question()
    }

    pub(crate) fn answer(&mut self, answer: &str) -> Result<(), ScenarioError> {
        self.0.take_answer(answer)
    }
}

impl Clone for AnyScenario {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl Serialize for AnyScenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(&*self.0, serializer)
    }
}

/// A move of any game.
#[derive(Clone)]
pub struct AnyMove(Arc<dyn ErasedMove>);

trait ErasedMove: Any + erased_serde::Serialize + Send + Sync {
    fn is(&self, other: &dyn Any) -> bool;
}

impl<M: Eq + Serialize + Send + Sync + 'static> ErasedMove for M {
    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl AnyMove {
    pub(crate) fn new(choice: impl Eq + Serialize + Send + Sync + 'static) -> Self {
        Self(Arc::new(choice))
    }
}

impl PartialEq for AnyMove {
    fn eq(&self, other: &Self) -> bool {
        ErasedMove::is(&*self.0, &*other.0)
    }
}

impl Serialize for AnyMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(&*self.0, serializer)
    }
}

/// The events of one move of any game. The default is none.
#[derive(Debug, Default)]
pub struct Events {
    list: Option<Box<dyn Any>>,
    pub(crate) count: usize,
}

impl Events {
    fn new<E: 'static>(events: Vec<E>) -> Self {
        Self { count: events.len(), list: Some(Box::new(events)) }
    }

    fn typed<E: 'static>(&self) -> &[E] {
        self.list.as_ref().map_or(&[], |list| list.downcast_ref::<Vec<E>>().expect(MIXED_UP))
    }
}

/// What a game is asked to put into words. Each is the method of [`Present`] that has its name.
#[derive(Clone, Copy, Debug)]
pub enum Passage<'a> {
    Introduce { resumed: bool, has_view: bool },
    OpenRound,
    Describe(&'a Events, usize),
    CloseRound,
    Conclude(Ending),
}

/// The rules of any game. A method that is not described does what its namesake in [`Game`], [`Match`] or [`Present`]
/// does.
///
/// # Panics
/// Each method does if it is given a position, a move or events of another type of game.
#[expect(missing_docs, reason = "their namesakes describe them")]
pub trait Rules: Any + Send + Sync {
    /// The same rules for the lab.
    fn for_lab(&self) -> AnyGame<'static>;
    /// What a round is called.
    fn round(&self) -> &'static str;
    /// What the scenario says that it does not play.
    fn left_out(&self) -> Vec<Omission>;
    /// What to know before reading any figure.
    fn caveat(&self) -> Option<String>;
    fn start(&self, dice: &mut LoggedDice<'_>) -> (Position, Events);
    fn moves(&self, position: &Position) -> Vec<AnyMove>;
    fn side_to_move(&self, position: &Position) -> Side;
    fn play(
        &self,
        position: &mut Position,
        choice: &AnyMove,
        dice: &mut LoggedDice<'_>,
    ) -> Result<(Step, Events), IllegalMove>;
    fn ending(&self, position: &Position) -> Option<Ending>;
    fn is_valid(&self, position: &Position) -> bool;
    fn meaning(&self, position: &Position) -> Option<String>;
    /// The move of the default bot if `by_bot`, or else the first.
    fn unasked_move(&self, position: &Position, by_bot: bool) -> Option<AnyMove>;
    fn opponents_move(&self, position: &Position, dice: &mut SeededDice) -> Result<AnyMove, rpg_lab::Error>;

    fn label(&self, position: &Position, choice: &AnyMove) -> String;
    fn ability_of(&self, position: &Position, choice: &AnyMove) -> Option<&str>;
    fn menu(&self, position: &Position) -> Option<Menu<AnyMove>>;
    fn view(&self, position: &Position, last_events: &Events) -> View;
    fn explain(&self) -> Text;
    fn articles(&self, position: &Position) -> Vec<Article>;
    /// The words of a passage.
    fn narrate(&self, passage: Passage<'_>, position: &Position, round: u32, verbose: bool) -> Text;

    /// The position's state, to be serialized.
    fn state<'a>(&self, position: &'a Position) -> &'a dyn erased_serde::Serialize;
    /// The event with this index, to be serialized.
    fn event<'a>(&self, events: &'a Events, index: usize) -> &'a dyn erased_serde::Serialize;
}

struct Typed<S: Playable> {
    game: Arc<S::Game>,
    bot: Option<Bot<S::Game>>,
    adversary: Adversary<S::Game>,
}

pub(crate) fn game_of<S: Playable>(rules: &dyn Rules) -> &S::Game {
    &(rules as &dyn Any).downcast_ref::<Typed<S>>().expect(MIXED_UP).game
}

pub(crate) fn match_of<S: Playable>(position: &Position) -> &Match<State<S>> {
    position.downcast().expect(MIXED_UP)
}

fn move_of<S: Playable>(choice: &AnyMove) -> &Move<S> {
    (&*choice.0 as &dyn Any).downcast_ref().expect(MIXED_UP)
}

impl<S: Playable> Rules for Typed<S> {
    fn for_lab(&self) -> AnyGame<'static> {
        AnyGame::shared(self.game.clone())
    }

    fn round(&self) -> &'static str {
        S::Game::ROUND
    }

    fn left_out(&self) -> Vec<Omission> {
        self.game.left_out()
    }

    fn caveat(&self) -> Option<String> {
        self.game.caveat()
    }

    fn start(&self, dice: &mut LoggedDice<'_>) -> (Position, Events) {
        let mut events = Vec::new();
        (Match::new(self.game.start(dice, &mut events), 0).into(), Events::new(events))
    }

    fn moves(&self, position: &Position) -> Vec<AnyMove> {
        let mut moves = Vec::new();
        self.game.moves(match_of::<S>(position).state(), &mut moves);
        moves.into_iter().map(AnyMove::new).collect()
    }

    fn side_to_move(&self, position: &Position) -> Side {
        self.game.side_to_move(match_of::<S>(position).state())
    }

    fn play(
        &self,
        position: &mut Position,
        choice: &AnyMove,
        dice: &mut LoggedDice<'_>,
    ) -> Result<(Step, Events), IllegalMove> {
        let (position, mut events) = (position.downcast_mut().expect(MIXED_UP), Vec::new());
        Ok((position.play(&*self.game, move_of::<S>(choice), dice, &mut events)?, Events::new(events)))
    }

    fn ending(&self, position: &Position) -> Option<Ending> {
        match_of::<S>(position).ending(&*self.game)
    }

    fn is_valid(&self, position: &Position) -> bool {
        self.game.is_valid(match_of::<S>(position).state())
    }

    fn meaning(&self, position: &Position) -> Option<String> {
        self.game.meaning(match_of::<S>(position).state())
    }

    fn unasked_move(&self, position: &Position, by_bot: bool) -> Option<AnyMove> {
        let (state, mut moves) = (match_of::<S>(position).state(), Vec::new());
        self.game.moves(state, &mut moves);
        let index = self.bot.filter(|_| by_bot).map_or(0, |bot| bot.pick(&self.game, state, &moves));
        moves.into_iter().nth(index).map(AnyMove::new)
    }

    fn opponents_move(&self, position: &Position, dice: &mut SeededDice) -> Result<AnyMove, rpg_lab::Error> {
        self.adversary.choose_at(&self.game, match_of::<S>(position), dice).map(AnyMove::new)
    }

    fn label(&self, position: &Position, choice: &AnyMove) -> String {
        self.game.label(match_of::<S>(position).state(), move_of::<S>(choice))
    }

    fn ability_of(&self, position: &Position, choice: &AnyMove) -> Option<&str> {
        self.game.ability_of(match_of::<S>(position).state(), move_of::<S>(choice))
    }

    fn menu(&self, position: &Position) -> Option<Menu<AnyMove>> {
        Some(self.game.menu(match_of::<S>(position).state())?.map(&AnyMove::new))
    }

    fn view(&self, position: &Position, last_events: &Events) -> View {
        self.game.view(match_of::<S>(position).state(), last_events.typed())
    }

    fn explain(&self) -> Text {
        let mut text = Text::default();
        self.game.explain(&mut text);
        text
    }

    fn articles(&self, position: &Position) -> Vec<Article> {
        self.game.articles(match_of::<S>(position).state())
    }

    fn narrate(&self, passage: Passage<'_>, position: &Position, round: u32, verbose: bool) -> Text {
        let (mut scene, mut text) =
            (Scene::new(match_of::<S>(position).state(), round, verbose), Text::default());
        match passage {
            Passage::Introduce { resumed, has_view } => {
                scene.has_view = has_view;
                self.game.introduce(&scene, resumed, &mut text);
            }
            Passage::OpenRound => self.game.open_round(&scene, &mut text),
            Passage::Describe(events, index) => self.game.describe(&events.typed()[index], &scene, &mut text),
            Passage::CloseRound => self.game.close_round(&scene, &mut text),
            Passage::Conclude(ending) => self.game.conclude(ending, &scene, &mut text),
        }
        text
    }

    fn state<'a>(&self, position: &'a Position) -> &'a dyn erased_serde::Serialize {
        match_of::<S>(position).state()
    }

    fn event<'a>(&self, events: &'a Events, index: usize) -> &'a dyn erased_serde::Serialize {
        &events.typed::<<S::Game as Game>::Event>()[index]
    }
}
