//! The expedition's balance: the default bot wins some, and better play wins clearly more.

use crate::support::{built_in, moves, start};
use campaign::{Campaign, Who};
use rpg_core::front::{Present, Study};
use rpg_core::{Game, Ignore, Outcome, SeededDice};
use rpg_lab::{Estimate, Policy, SimulateOptions, simulate};

fn wins(game: &Campaign, policy: Policy, games: u64) -> Estimate {
    let options = SimulateOptions::default().with_policy(policy).with_games(games);
    simulate(game, &options, |_| {}).expect("it simulates").wins
}

/// The default bot, but it keeps its fireballs for the last enemy.
fn thrift_wins(game: &Campaign, stream: u64) -> bool {
    let (bot, mut state, mut dice) = (game.bots()[0], start(game), SeededDice::stream(0, stream));
    let mut at_the_last = false;
    while let Some(actor) = state.actor() {
        at_the_last |= actor == Who::Enemy(4);
        let mut legal = moves(game, &state);
        legal.retain(|choice| at_the_last || game.label(&state, choice) != "Ione: Fireball");
        let choice = legal[bot.pick(game, &state, &legal)];
        game.play(&mut state, &choice, &mut dice, &mut Ignore).expect("a listed move is legal");
    }
    game.outcome(&state) == Some(Outcome::Win)
}

#[test]
fn the_default_bot_wins_30_to_60_percent_and_thrift_wins_more() {
    let game = built_in("expedition");
    let greedy = wins(&game, Policy::Default, 300);
    assert!(0.3 < greedy.low() && greedy.high() < 0.6, "{greedy:?}");
    let thrift = Estimate::share((0..200).filter(|&stream| thrift_wins(&game, stream)).count() as u64, 200);
    assert!(thrift.low() > greedy.value(), "{thrift:?} against {greedy:?}");
    assert_eq!(wins(&game, Policy::Bot("no-abilities"), 50).count(), 0);
}
