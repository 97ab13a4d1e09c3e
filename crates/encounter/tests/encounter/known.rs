//! Chances that were worked out by other means.

use crate::support::{TACTICS, fixture, game, solve};
use rpg_lab::{Policy, SimulateOptions};
use serde_json::Value;

fn assert_chances(name: &str, text: &str, expected: &Value) {
    let game = game(text);
    for (policy, field) in [(Policy::Best, "best"), (TACTICS, "tactics")] {
        let Some(expected) = expected[field].as_f64() else { continue };
        let (found, _) = solve(&game, policy);
        assert!((found - expected).abs() < 1e-9, "{name} with {field}: {found}, not {expected}");
    }
}

#[test]
fn twenty_scenarios_of_odd_corners_have_their_chances() {
    let cases: Vec<Value> = serde_json::from_str(&fixture("generated.json")).unwrap();
    assert_eq!(cases.len(), 20);
    for (index, case) in cases.iter().enumerate() {
        assert_chances(&format!("case {index}"), case["toml"].as_str().unwrap(), case);
    }
}

#[test]
fn the_gamebook_has_its_chances() {
    let expected: Value = serde_json::from_str(&fixture("expected.json")).unwrap();
    assert_chances("gamebook", &fixture("gamebook.toml"), &expected["gamebook.toml"]);
}

#[test]
fn the_goblins_are_beaten_as_often_as_in_fifty_million_games() {
    let options = SimulateOptions::default().with_games(10_000);
    let wins = rpg_lab::simulate(&game(&fixture("d20-goblins.toml")), &options, |_| {}).unwrap().wins;
    assert!((wins.low()..wins.high()).contains(&0.70946), "{wins:?}");
}

#[test]
fn pools_of_dice_and_exploding_dice_have_the_odds_worked_out_by_hand() {
    let one_blow = |script: &str, hp| {
        let text = format!(
            "abilities = [{{ name = 'Hit', target = 'foe', cost = {{ hp = 1 }}, do = '{script}; a.hp = !b.hp' }}]
            party = [{{ name = 'Ada', hp = 1, abilities = ['Hit'] }}]
            enemies = [{{ name = 'Rat', hp = {hp} }}]"
        );
        solve(&game(&text), TACTICS).0
    };
    let two_sixes_in_four = 1.0 - (625.0 + 4.0 * 125.0) / 1296.0;
    assert!(
        (one_blow("let hits = 0; repeat 4 { hits += d6 == 6 }; b.hp -= hits", 2) - two_sixes_in_four).abs()
            < 1e-12
    );
    let exploding = "let face = d6; let total = face; repeat 3 { if face == 6 { face = d6; total += face } }; b.hp -= total";
    assert!((one_blow(exploding, 10) - 1.0 / 6.0 * 3.0 / 6.0).abs() < 1e-12);
}

/// Best play in gamebook combat, by backward induction on the Bellman equation of Johnston (arXiv:2002.10172).
fn gamebook_optimum(skill_lead: i32, hero: usize, foe: usize, luck: usize) -> f64 {
    let two_dice: Vec<i32> = (1..=6).flat_map(|one| (1..=6).map(move |other| one + other)).collect();
    let leads =
        two_dice.iter().flat_map(|ours| two_dice.iter().map(move |theirs| skill_lead + ours - theirs));
    let wins = leads.clone().filter(|&lead| lead > 0).count() as f64
        / leads.filter(|&lead| lead != 0).count() as f64;
    let mut value = [[[0.0; 25]; 25]; 13];
    for l in 0..=luck {
        let lucky = two_dice.iter().filter(|&&roll| roll <= l as i32).count() as f64 / 36.0;
        for h in 1..=hero {
            value[l][h][0] = 1.0;
            for f in 1..=foe {
                let after = |spent, taken, dealt| -> f64 {
                    l.checked_sub(spent)
                        .map_or(0.0, |l| value[l][h.saturating_sub(taken)][f.saturating_sub(dealt)])
                };
                let won = after(0, 0, 2).max(lucky * after(1, 0, 4) + (1.0 - lucky) * after(1, 0, 1));
                let lost = after(0, 2, 0).max(lucky * after(1, 1, 0) + (1.0 - lucky) * after(1, 3, 0));
                value[l][h][f] = wins * won + (1.0 - wins) * lost;
            }
        }
    }
    value[luck][hero][foe]
}

#[test]
fn the_gamebook_has_johnstons_optimal_odds_with_other_numbers() {
    for (skill, stamina, luck, foe_skill, foe_stamina) in
        [(12, 24, 12, 14, 12), (10, 8, 12, 12, 13), (7, 14, 7, 6, 9), (9, 5, 0, 9, 6)]
    {
        let text = fixture("gamebook.toml")
            .replace("hp = 12\nskill = 10", &format!("hp={foe_stamina}\nskill={foe_skill}"))
            .replace(
                "hp = 20  # stamina\nskill = 8\nluck = 9",
                &format!("hp={stamina}\nskill={skill}\nluck={luck}"),
            );
        let (found, _) = solve(&game(&text), Policy::Best);
        let optimum = gamebook_optimum(skill - foe_skill, stamina, foe_stamina, luck);
        assert!((found - optimum).abs() < 1e-9, "{found}, not {optimum}");
    }
}
