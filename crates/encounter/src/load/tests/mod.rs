//! Random scenarios, played in two ways that must agree.

mod random_scenarios;

use crate::check::check;
use crate::optimise::{Passes, optimise};
use crate::rules::Awaiting;
use crate::{Encounter, Event, Scenario, State};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use random_scenarios::{scenario, value};
use rpg_core::front::{Features, Present, Scene, Study, Text};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Chance, Game, Match, SeededDice};

const NO_PASSES: Passes = Passes { liveness: false, fuel: 0 };

fn build(text: &str, passes: Passes) -> Encounter {
    Encounter::new(optimise(&check(&toml::from_str::<Scenario>(text).unwrap()).unwrap(), passes))
}

/// Within a move, all dice with the same sides show the same face. So a roll that is left out changes no other.
struct DiceByMove {
    seed: u64,
    moves: u64,
}

impl Chance for DiceByMove {
    fn roll(&mut self, sides: u32) -> u32 {
        SeededDice::stream(self.seed << 32 | self.moves, sides.into()).roll(sides)
    }
}

/// Plays a game in which members choose at random, or by their tactics if `seed` is even. They always react by them.
fn play<C: Chance>(
    game: &Encounter,
    seed: u64,
    dice: &mut C,
    mut before_move: impl FnMut(&mut C, &State, &[Event]),
) -> Vec<Event> {
    let (mut picks, mut events) = (SeededDice::stream(seed, 1), Vec::new());
    let mut run = Match::new(game.start(dice, &mut events), 0);
    while run.ending(game).is_none() {
        let (state, mut moves) = (run.state(), Vec::new());
        before_move(dice, state, &events);
        game.moves(state, &mut moves);
        let by_tactics = game.bots()[0].unlisted_move(game, state);
        assert!(by_tactics.is_some_and(|it| moves.contains(&it)), "{by_tactics:?} in {state:?}");
        let choice = match seed.is_multiple_of(2) || state.awaiting == Awaiting::Reaction {
            true => game.bots()[0].pick(game, state, &moves),
            false => picks.roll(moves.len() as u32) as usize - 1,
        };
        run.play(game, &moves[choice], dice, &mut events).unwrap();
    }
    assert!(game.is_valid(run.state()));
    events
}

/// A game's events and meanings, and how far it drew on its dice.
fn seeded_game(game: &Encounter, seed: u64) -> (Vec<Event>, Vec<Option<String>>, u64) {
    let (mut dice, mut meanings) = (SeededDice::new(seed), Vec::new());
    let events = play(game, seed, &mut dice, |_, state, _| meanings.push(game.meaning(state)));
    (events, meanings, dice.position())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(50, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn specialising_changes_no_event_roll_or_meaning(text in scenario(), fuel in prop_oneof![Just(Passes::ALL.fuel), 0..2_000usize]) {
        let [plain, fast] = [0, fuel].map(|fuel| build(&text, Passes { liveness: true, fuel }));
        for seed in 0..3 {
            prop_assert_eq!(seeded_game(&fast, seed), seeded_game(&plain, seed));
        }
    }

    #[test]
    fn what_the_optimiser_drops_changes_no_event(text in scenario()) {
        let games = [NO_PASSES, Passes::ALL].map(|passes| build(&text, passes));
        for seed in 0..3 {
            let [plain, fast] = games.each_ref().map(|game| {
                let mut events = play(game, seed, &mut DiceByMove { seed, moves: 0 }, |dice, _, _| dice.moves += 1);
                // These two tell only of numbers that have a cell.
                events.retain(|event| !matches!(event, Event::PoolLeft { .. } | Event::SharedLeft { .. }));
                events
            });
            prop_assert_eq!(fast, plain);
        }
    }

    #[test]
    fn pausing_for_a_question_changes_no_event_and_no_roll(text in scenario()) {
        let asking = build(&text, Passes::ALL);
        let mut silent = asking.clone();
        silent.book.asks_members = false;
        for seed in 0..4 {
            let [asked, unasked] = [&asking, &silent].map(|game| seeded_game(game, seed));
            prop_assert_eq!((asked.0, asked.2), (unasked.0, unasked.2));
        }
    }

    #[test]
    fn every_state_is_valid_can_be_stored_and_fills_the_same_features(text in scenario()) {
        let (game, mut sizes) = (build(&text, Passes::ALL), Vec::new());
        let events = play(&game, 1, &mut SeededDice::new(1), |_, state, events| {
            let stored: State = serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap();
            assert!(stored == *state && game.is_valid(&stored), "{state:?}");
            // A view reads all the events that it is given, and a game can have very many.
            assert_eq!(game.view(state, &events[events.len().saturating_sub(50)..]).panels.len(), 2);
            let mut features = Features::default();
            game.features(state, &mut features);
            sizes.push(features.slots());
        });
        sizes.dedup();
        prop_assert_eq!(sizes.len(), 1);
        let (start, mut told) = (game.start(&mut SeededDice::new(1), &mut Vec::new()), Text::default());
        events.iter().for_each(|event| game.describe(event, &Scene::new(&start, 1, true), &mut told));
        let has_blanks = told.lines().iter().any(|line| line.words.contains(['{', '\u{1}']));
        prop_assert!(!has_blanks);
    }

    #[test]
    fn whatever_compiles_keeps_the_contract(text in scenario()) {
        prop_assert_eq!(rpg_lab::audit(&build(&text, Passes::ALL), 1, 1), Ok(()));
    }

    #[test]
    fn a_damaged_scenario_is_refused_or_plays(text in scenario(), cuts in prop::collection::vec(any::<(Index, Index)>(), 10)) {
        // The scripts and formulas are the pieces in single quotes.
        let pieces: Vec<_> = text.split('\'').collect();
        for (piece, word) in cuts {
            let (mut pieces, piece) = (pieces.clone(), 2 * piece.index(pieces.len() / 2) + 1);
            let mut words: Vec<_> = pieces[piece].split_inclusive([' ', '(', '.', ',']).collect();
            let (from, to) = (word.index(words.len().max(1)), piece % words.len().max(1));
            words.push(" ");
            words[to] = words[from];
            let damaged = words.concat();
            pieces[piece] = &damaged;
            match toml::from_str::<Scenario>(&pieces.join("'")).unwrap().build() {
                Ok(game) => drop(seeded_game(&game, 1)),
                Err(error) => prop_assert!(error.marked().is_none_or(|(text, span)| text.get(span).is_some())),
            }
        }
    }

    #[test]
    fn optimising_changes_no_odds(blow in value(), test in value()) {
        let text = format!(
            r#"
            rules = {{ order = "d2 + a.hp % 2", reorder = "round" }}
            stats = {{ power = 1, fixed = 2 }}
            shared = {{ gold = 1 }}
            tables = {{ might = [1, 0, 4.5] }}
            scripts = {{ "twice(n)" = "n + n" }}
            abilities = [{{ name = "Hit", target = "foe", do = 'if {test} {{ damage(b, {blow}) }}; b.hp -= 1' }}]
            party = [{{ name = "Ada", hp = 2, fixed = 3, abilities = ["Hit"] }}]
            enemies = [{{ name = "Imp", hp = 3, abilities = ["Hit"] }}]
            "#
        ).replace("d20", "d3");
        let win = |passes| rpg_lab::solve(&build(&text, passes), &Default::default(), |_| {}).map(|it| it.win.value());
        // A formula can have more throws than a move may, which only the optimiser makes fewer.
        if let Ok(plain) = win(NO_PASSES) {
            let fast = win(Passes::ALL).unwrap();
            prop_assert!((plain - fast).abs() < 1e-12, "{fast} is not {plain}");
        }
    }
}
