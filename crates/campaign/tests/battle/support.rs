//! Scenarios from snippets, and a driver that plays as a front end does.

use campaign::{Campaign, Event, Move, Scenario, State};
use rpg_core::front::{Present, Scene, Study, Text};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Chance, Ending, Game, Ignore, Match, ScriptedDice, SeededDice, Step};
use toml::Value;

/// The standard scenario with these keys changed, as a file would change them.
pub(crate) fn try_scenario(changes: &str) -> Result<Scenario, toml::de::Error> {
    let mut merged = toml::Table::try_from(Scenario::default()).expect("a scenario is a table");
    for (key, value) in changes.parse::<toml::Table>()? {
        match (merged.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => old.extend(new),
            (_, value) => drop(merged.insert(key, value)),
        }
    }
    merged.try_into()
}

pub(crate) fn scenario(changes: &str) -> Scenario {
    try_scenario(changes).expect("the snippet is a scenario")
}

pub(crate) fn game(changes: &str) -> Campaign {
    scenario(changes).build().expect("the scenario is sound")
}

pub(crate) fn built_in(name: &str) -> Campaign {
    Scenario::built_in(name).expect("it is built in").build().expect("it is sound")
}

pub(crate) fn start(game: &Campaign) -> State {
    game.start(&mut SeededDice::new(0), &mut Ignore)
}

pub(crate) fn moves(game: &Campaign, state: &State) -> Vec<Move> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

pub(crate) struct Played {
    pub(crate) text: String,
    pub(crate) events: Vec<Event>,
    pub(crate) ending: Ending,
    pub(crate) rounds: u32,
    pub(crate) state: State,
}

/// Plays to the end with the default bot.
pub(crate) fn play(game: &Campaign, dice: &mut impl Chance, verbose: bool) -> Played {
    let bot = game.bots()[0];
    let mut battle = Match::new(start(game), 0);
    let (mut text, mut events) = (Text::default(), Vec::new());
    let ending = loop {
        if let Some(ending) = battle.ending(game) {
            break ending;
        }
        let round = battle.rounds_done() + 1;
        if battle.rounds() < round {
            game.open_round(&Scene::new(battle.state(), round, verbose), &mut text);
        }
        let (legal, seen) = (moves(game, battle.state()), events.len());
        let choice = legal[bot.pick(game, battle.state(), &legal)];
        let step = battle.play(game, &choice, dice, &mut events).expect("a listed move is legal");
        let scene = Scene::new(battle.state(), round, verbose);
        events[seen..].iter().for_each(|event| game.describe(event, &scene, &mut text));
        if step == Step::RoundOver {
            game.close_round(&scene, &mut text);
        }
    };
    game.conclude(ending, &Scene::new(battle.state(), battle.rounds(), verbose), &mut text);
    Played { text: text.to_string(), events, ending, rounds: battle.rounds(), state: battle.state().clone() }
}

/// A battle that is played move by move on scripted dice.
pub(crate) struct Table {
    pub(crate) game: Campaign,
    pub(crate) state: State,
}

impl Table {
    pub(crate) fn new(changes: &str) -> Self {
        let game = game(changes);
        Self { state: start(&game), game }
    }

    /// The labels of the legal moves, without the actor's name that each begins with.
    pub(crate) fn labels(&self) -> Vec<String> {
        let action = |label: String| label.split_once(": ").expect("a label names its actor").1.to_owned();
        moves(&self.game, &self.state)
            .iter()
            .map(|choice| action(self.game.label(&self.state, choice)))
            .collect()
    }

    /// Plays the move of this label, which must use up exactly these rolls, and gives its wording.
    pub(crate) fn play(&mut self, label: &str, rolls: &[u32]) -> Vec<String> {
        let index = self.labels().iter().position(|it| it == label);
        let index = index.unwrap_or_else(|| panic!("{label} is not among {:?}", self.labels()));
        let (mut dice, mut events) = (ScriptedDice::new(rolls.iter().copied()), Vec::new());
        let choice = moves(&self.game, &self.state)[index];
        self.game.play(&mut self.state, &choice, &mut dice, &mut events).expect("a listed move is legal");
        dice.finish().expect("the rolls fit");
        assert!(self.game.is_valid(&self.state));
        let mut text = Text::default();
        events
            .iter()
            .for_each(|event| self.game.describe(event, &Scene::new(&self.state, 1, true), &mut text));
        text.lines().iter().map(|line| line.words.clone()).collect()
    }

    /// Plays these moves, none of which rolls.
    pub(crate) fn skip(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| drop(self.play(label, &[])));
    }
}

pub(crate) fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../fixtures/{path}", env!("CARGO_MANIFEST_DIR")))
        .expect("it exists")
}
