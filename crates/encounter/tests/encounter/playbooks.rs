//! What a search for tactics may say means the same in play as it does once it is written into the scenario.

use encounter::Scenario;
use rpg_core::front::{Rule, Study, Tactics};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Game, Ignore, Match, SeededDice};

/// The index of each move of one seeded game.
fn moves_of<G: Game>(game: &G, seed: u64, pick: impl Fn(&G::State, &[G::Move]) -> usize) -> Vec<usize> {
    let (mut dice, mut picked) = (SeededDice::new(seed), Vec::new());
    let mut run = Match::new(game.start(&mut dice, &mut Ignore), 0);
    while run.ending(game).is_none() && picked.len() < 200 {
        let mut moves = Vec::new();
        game.moves(run.state(), &mut moves);
        picked.push(if moves.len() > 1 { pick(run.state(), &moves) } else { 0 });
        run.play(game, &moves[picked[picked.len() - 1]], &mut dice, &mut Ignore).unwrap();
    }
    picked
}

#[test]
fn every_phrase_plays_as_its_formula_does() {
    for name in ["lighthouse", "d20", "jrpg"] {
        let scenario = Scenario::built_in(name).unwrap();
        let (game, mut changed) = (scenario.build().unwrap(), 0);
        let books = game.playbooks();
        let usual = Tactics(books.iter().map(|book| book.rules.clone()).collect());
        // Each trial gives every ability a first rule with the next of its conditions and of its picks.
        for trial in 0..24 {
            let mut tactics = usual.clone();
            for (rules, book) in tactics.0.iter_mut().zip(&books) {
                for (place, words) in book.abilities.iter().enumerate() {
                    let topic = &words.topics[(trial + place) % words.topics.len()];
                    let when = vec![topic[trial * 7 % topic.len()].clone()];
                    let pick = words.picks.get(trial % words.picks.len().max(1)).cloned();
                    rules.insert(0, Rule { ability: words.ability.clone(), when, pick });
                }
            }
            let mut edited = scenario.clone();
            Scenario::SET_TACTICS.unwrap()(&mut edited, &tactics);
            let (edited, follow, seed) =
                (edited.build().unwrap(), game.follower(&tactics).unwrap(), trial as u64);
            let followed = moves_of(&game, seed, |state, moves| {
                moves.iter().position(|it| *it == follow(&game, state)).unwrap()
            });
            let written =
                moves_of(&edited, seed, |state, moves| edited.bots()[0].pick(&edited, state, moves));
            assert_eq!(followed, written, "{name}, trial {trial}");
            changed += usize::from(
                followed != moves_of(&game, seed, |state, moves| game.bots()[0].pick(&game, state, moves)),
            );
        }
        assert!(changed > 12, "{name}: only {changed} trials played otherwise than the listed tactics");
    }
}
