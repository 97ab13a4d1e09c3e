//! Shortest wins, the bound that prunes the search for them, and the bots.

use crate::{game, moves, start};
use arena::{Arena, Move, Scenario, State};
use rpg_core::front::Study;
use rpg_core::scenario::Scenario as _;
use rpg_core::{Amount, Chance, Game, Ignore, Match, Multiplier, Outcome, ScriptedDice, SeededDice, Step};
use std::collections::{HashMap, HashSet};

fn successors(game: &Arena, state: &State) -> impl Iterator<Item = (Move, State, Step)> {
    moves(game, state).into_iter().map(|choice| {
        let mut next = state.clone();
        let step = game.play(&mut next, &choice, &mut ScriptedDice::default(), &mut Ignore);
        (choice, next, step.expect("a legal move"))
    })
}

/// A depth-first search for a win, which remembers each answer.
struct Search<'a> {
    game: &'a Arena,
    pruned: bool,
    answers: HashMap<(State, u32), bool>,
}

impl<'a> Search<'a> {
    fn new(game: &'a Arena, pruned: bool) -> Self {
        Self { game, pruned, answers: HashMap::new() }
    }

    fn wins_within(&mut self, state: State, rounds: u32) -> bool {
        if let Some(outcome) = self.game.outcome(&state) {
            return outcome == Outcome::Win;
        }
        if rounds == 0 || self.pruned && !self.game.may_win_within(&state, rounds) {
            return false;
        }
        let key = (state, rounds);
        if let Some(&known) = self.answers.get(&key) {
            return known;
        }
        let mut wins = false;
        for (_, next, step) in successors(self.game, &key.0) {
            wins |= self.wins_within(next, rounds - u32::from(step == Step::RoundOver));
            if wins && self.pruned {
                break;
            }
        }
        self.answers.insert(key, wins);
        wins
    }
}

fn small_random_game(dice: &mut SeededDice) -> Arena {
    game(dice.roll(3), |it| {
        let mut up_to = |most: u32| dice.roll(most + 1) - 1;
        (it.player.hp, it.player.attack) = ((10 + up_to(60)).into(), (3 + up_to(12)).into());
        (it.boss.hp_per_player, it.boss.defense) = ((1 + up_to(12)).into(), up_to(6).into());
        (it.minion.defense, it.minion.max_alive) = (up_to(6).into(), up_to(3));
        it.minion.hp_share = Multiplier::from_hundredths(up_to(100));
        (it.rules.charge, it.rules.shield) = (Multiplier::from_hundredths(up_to(8) * 50), up_to(1));
    })
}

#[test]
fn the_bound_never_rules_out_a_win_and_grows_with_the_rounds() {
    let (mut dice, mut wins, mut ruled_out) = (SeededDice::new(1), 0, 0);
    for _ in 0..60 {
        let game = small_random_game(&mut dice);
        let mut search = Search::new(&game, false);
        // Far enough to pass from the bound's near rounds to its far ones, where the game is small.
        let horizon = [12, 5, 3][start(&game).players().len() - 1];
        search.wins_within(start(&game), horizon);
        for ((state, rounds), won) in search.answers {
            let allowed = game.may_win_within(&state, rounds);
            assert!(allowed || !won, "{game:?} wins {state:?} within {rounds}");
            assert!(
                !allowed
                    || [rounds + 1, 9 + rounds, u32::MAX]
                        .iter()
                        .all(|&more| game.may_win_within(&state, more))
            );
            (wins, ruled_out) = (wins + u32::from(won), ruled_out + u32::from(!allowed));
        }
    }
    assert!(wins > 1_000 && ruled_out > 1_000, "{wins} wins, {ruled_out} ruled out");
}

#[test]
fn the_bound_allows_a_slow_win_by_wearing_down_a_minion_that_is_not_replaced() {
    let game = game(2, |it| {
        (it.minion.max_alive, it.minion.hp_share) = (1, Multiplier::from_hundredths(2_500));
        (it.boss.hp_per_player, it.boss.attack) = (Amount::new(5), Amount::ZERO);
        (it.rules.charge, it.rules.shield) = (Multiplier::ONE, 0);
    });
    for pruned in [false, true] {
        let mut search = Search::new(&game, pruned);
        assert_eq!((1..20).find(|&rounds| search.wins_within(start(&game), rounds)), Some(13));
    }
}

#[test]
fn the_bound_keeps_the_standard_searches_small() {
    for (players, fewest) in [(2, 4), (3, 5), (4, 4), (5, 4), (6, 4), (7, 4), (8, 4)] {
        let game = game(players, |_| {});
        let mut search = Search::new(&game, true);
        let found = (1..9).find(|&rounds| search.wins_within(start(&game), rounds));
        assert_eq!(found, Some(fewest), "{players} players");
        assert!(search.answers.len() < 1_000, "{players} players");
    }
}

#[test]
fn one_player_never_wins_and_luck_rules_nothing_out() {
    let alone = game(1, |_| {});
    assert!(!alone.may_win_within(&start(&alone), u32::MAX));
    let lucky = game(8, |it| it.luck.on = Some(true));
    assert!(lucky.may_win_within(&start(&lucky), 1));
}

fn played_by(bot: &str, game: &Arena) -> Outcome {
    let bot = game.bots().into_iter().find(|known| known.name() == bot).expect("a known bot");
    let mut fight = Match::new(start(game), 0);
    loop {
        if let Some(ending) = fight.ending(game) {
            return ending.outcome();
        }
        let legal = moves(game, fight.state());
        let choice = legal[bot.pick(game, fight.state(), &legal)];
        fight.play(game, &choice, &mut ScriptedDice::default(), &mut Ignore).expect("a legal move");
    }
}

#[test]
fn the_default_bot_wins_every_standard_fight_that_can_be_won() {
    for players in 2..=8 {
        assert_eq!(played_by("tactical", &game(players, |_| {})), Outcome::Win, "{players} players");
    }
}

/// Whether any play wins without this move, in any number of rounds.
fn wins_without(game: &Arena, banned: Move) -> bool {
    let (mut open, mut seen) = (vec![start(game)], HashSet::new());
    while let Some(state) = open.pop() {
        if game.outcome(&state) == Some(Outcome::Win) {
            return true;
        }
        let allowed =
            successors(game, &state).filter(|(choice, ..)| *choice != banned).map(|(_, next, _)| next);
        open.extend(allowed.filter(|next| seen.insert(next.clone())));
    }
    false
}

#[test]
fn hard_takes_both_shields_and_charges() {
    let hard = Scenario::built_in("hard").unwrap().build().unwrap();
    assert_eq!(played_by("always-attack", &hard), Outcome::Loss);
    let mut search = Search::new(&hard, true);
    let found = (1..12).find(|&rounds| search.wins_within(start(&hard), rounds));
    assert_eq!(found, Some(6));
    assert!(!wins_without(&hard, Move::Shield));
    assert!(!wins_without(&hard, Move::Charge));
}
