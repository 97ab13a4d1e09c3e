//! The built-in battles and their published results.

use crate::support::{built_in, fixture, play};
use rpg_core::{Ending, Outcome, ScriptedDice};
use serde_json::json;

#[test]
fn standard_opens_as_its_transcript_and_is_won_in_round_28() {
    let (game, mut dice) = (built_in("standard"), ScriptedDice::default());
    let played = play(&game, &mut dice, true);
    assert!(played.text.starts_with(&fixture("transcripts/campaign-first-round.out")), "{}", played.text);
    assert!(played.text.ends_with("Blue Dragon [DEAD]\n\nThe enemies are dead. You are victorious!\n"));
    assert_eq!((played.ending, played.rounds), (Ending::Decided(Outcome::Win), 28));
    assert_eq!(dice.finish(), Ok(()));

    let fighters = &json!(game.summary(&played.state))["fighters"];
    assert_eq!([&fighters[0]["hp"], &fighters[0]["level"], &fighters[1]["hp"]], [100, 2, 5]);
    assert_eq!(
        fighters[2],
        json!({"name": "Geoffrey", "hp": 150, "xp": 3100, "level": 6, "attack": 65, "defense": 55, "magic": 28})
    );
    assert_eq!(
        fighters[10],
        json!({"name": "Blue Dragon", "hp": 0, "xp": 0, "level": 1, "attack": 35, "defense": 20, "magic": 0})
    );
}

#[test]
fn the_brief_form_tells_defeats_levels_and_the_final_status() {
    let text = play(&built_in("standard"), &mut ScriptedDice::default(), false).text;
    let opening = "Round 2: Spider 1 has been defeated.\n\
        Round 2: Krogg reached level 2 (attack +5, defense +2.5, magic +2).\n\
        Round 3: Spider 2 has been defeated.\n";
    assert!(text.starts_with(opening), "{text}");
    assert!(
        text.contains("Round 28: Blue Dragon has been defeated.\n\nCharacter status:\nKrogg (HP:100, "),
        "{text}"
    );
    assert!(!text.contains("damage"));
}

#[test]
fn classic_ends_as_its_transcript() {
    let played = play(&built_in("classic"), &mut ScriptedDice::default(), true);
    assert!(
        played.text.ends_with(&fixture("transcripts/campaign-classic-last-round.out")),
        "{}",
        played.text
    );
    assert_eq!((played.ending, played.rounds), (Ending::Decided(Outcome::Loss), 59));
}
