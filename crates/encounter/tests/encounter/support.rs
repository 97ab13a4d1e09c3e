use encounter::{Encounter, Event, Move, Scenario, State};
use rpg_core::front::{Present, Scene, Study, Text};
use rpg_core::scenario::{Scenario as _, ScenarioError};
use rpg_core::{Game, Match, ScriptedDice, SeededDice};
use rpg_lab::{Policy, SolveOptions};

pub(crate) const TACTICS: Policy = Policy::Bot("tactics");

pub(crate) fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../fixtures/encounters/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

pub(crate) fn try_game(text: &str) -> Result<Encounter, ScenarioError> {
    toml::from_str::<Scenario>(text).unwrap().build()
}

pub(crate) fn game(text: &str) -> Encounter {
    try_game(text).unwrap()
}

/// The exact chance to win, and how many states it took.
pub(crate) fn solve(game: &Encounter, policy: Policy) -> (f64, u64) {
    let mut options = SolveOptions::default();
    options.policy = policy;
    let solution = rpg_lab::solve(game, &options, |_| {}).unwrap();
    (solution.win.value(), solution.states)
}

/// Plays to the end by the listed tactics, with exactly these rolls.
pub(crate) fn play(game: &Encounter, rolls: &[u32]) -> Vec<Event> {
    let (mut dice, mut events) = (ScriptedDice::new(rolls.iter().copied()), Vec::new());
    let mut run = Match::new(game.start(&mut dice, &mut events), 0);
    while run.ending(game).is_none() {
        let mut moves = Vec::new();
        game.moves(run.state(), &mut moves);
        let choice = moves[game.bots()[0].pick(game, run.state(), &moves)];
        run.play(game, &choice, &mut dice, &mut events).unwrap();
    }
    dice.finish().unwrap();
    events
}

/// The lines that [`play`] tells, without the entrances and the headings.
pub(crate) fn log(text: &str, rolls: &[u32]) -> Vec<String> {
    let game = game(text);
    words(&game, &play(&game, rolls))
}

fn words(game: &Encounter, events: &[Event]) -> Vec<String> {
    let (state, mut told) = (game.start(&mut SeededDice::new(0), &mut Vec::new()), Text::default());
    for event in events {
        if !matches!(
            event,
            Event::Entered { .. } | Event::FightBegan { .. } | Event::RoundBegan | Event::Ordered
        ) {
            game.describe(event, &Scene::new(&state, 1, true), &mut told);
        }
    }
    told.lines().iter().map(|line| line.words.trim().into()).collect()
}

/// The lines of [`log`] that hold one of these words.
pub(crate) fn log_of(text: &str, rolls: &[u32], words: &[&str]) -> Vec<String> {
    log(text, rolls).into_iter().filter(|line| words.iter().any(|word| line.contains(word))).collect()
}

/// A game that is played move by move with exactly these rolls. All that takes no choice is played at once.
pub(crate) struct Table {
    pub(crate) game: Encounter,
    run: Match<State>,
    dice: ScriptedDice,
    events: Vec<Event>,
}

impl Table {
    pub(crate) fn new(text: &str, rolls: &[u32]) -> Self {
        let (game, mut dice) = (game(text), ScriptedDice::new(rolls.iter().copied()));
        let run = Match::new(game.start(&mut dice, &mut Vec::new()), 0);
        let mut table = Self { game, run, dice, events: Vec::new() };
        while table.moves() == [Move::Continue] {
            table.run.play(&table.game, &Move::Continue, &mut table.dice, &mut table.events).unwrap();
        }
        table
    }

    pub(crate) fn state(&self) -> &State {
        self.run.state()
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.run.ending(&self.game).is_none() {
            self.game.moves(self.state(), &mut moves);
        }
        moves
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        self.moves().iter().map(|choice| self.game.label(self.state(), choice)).collect()
    }

    /// Plays the move with this label, and gives the log up to the next choice.
    #[track_caller]
    pub(crate) fn choose(&mut self, label: &str) -> Vec<String> {
        let labels = self.labels();
        let Some(index) = labels.iter().position(|it| it == label) else {
            panic!("no `{label}` in {labels:?}")
        };
        let mut choice = self.moves()[index];
        self.events.clear();
        loop {
            self.run.play(&self.game, &choice, &mut self.dice, &mut self.events).unwrap();
            let [Move::Continue] = self.moves()[..] else { return words(&self.game, &self.events) };
            choice = Move::Continue;
        }
    }

    /// The lines of the menu, and then its question.
    pub(crate) fn menu(&self) -> Vec<String> {
        let menu = self.game.menu(self.state()).unwrap();
        menu.choices.into_iter().map(|choice| choice.label).chain(menu.question).collect()
    }

    pub(crate) fn article(&self, title: &str) -> String {
        self.game.articles(self.state()).into_iter().find(|it| it.name == title).unwrap().text.to_string()
    }
}
