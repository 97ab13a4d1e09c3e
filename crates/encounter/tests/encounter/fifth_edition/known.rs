//! Answers from a separate model, and checks on the classes and the bestiary as a whole.

use super::{WHOLE, scenario, trimmed};
use encounter::{Encounter, Event, Scenario, Side};
use rpg_core::front::Study;
use rpg_core::scenario::Scenario as _;
use rpg_core::{Game, Match, Outcome, SeededDice};
use toml::{Table, Value};

const CLASSES: [&str; 12] = [
    "Barbarian",
    "Bard",
    "Cleric",
    "Druid",
    "Fighter",
    "Monk",
    "Paladin",
    "Ranger",
    "Rogue",
    "Sorcerer",
    "Warlock",
    "Wizard",
];

/// Plays by the tactics, and gives the share of wins and all events.
fn sample(game: &Encounter, games: u32) -> (f64, Vec<Event>) {
    let (mut dice, mut events, mut moves, mut wins) = (SeededDice::new(1), Vec::new(), Vec::new(), 0);
    let bot = &game.bots()[0];
    for _ in 0..games {
        let mut run = Match::new(game.start(&mut dice, &mut events), 0);
        while run.ending(game).is_none() {
            moves.clear();
            game.moves(run.state(), &mut moves);
            run.play(game, &moves[bot.pick(game, run.state(), &moves)], &mut dice, &mut events).unwrap();
        }
        wins += u32::from(game.outcome(run.state()) == Some(Outcome::Win));
    }
    (f64::from(wins) / f64::from(games), events)
}

fn alone(member: &str, level: u32, enemy: &str, own: Option<Table>) -> Table {
    let party = toml::toml! { name = "Ada"
    from = member
    level = level };
    scenario(vec![party.into()], vec![toml::toml! { enemies = [enemy] }.into()], own)
}

#[test]
fn duels_agree_with_a_separate_model() {
    const GAMES: u32 = 4_000;
    for (member, enemy, known) in [
        ("Ogre", "Polar Bear", 0.255),
        ("Zombie", "Skeleton", 0.854),
        ("Orc", "Giant Poisonous Snake", 0.448),
        ("Hell Hound", "Ogre", 0.721),
        ("Red Dragon Wyrmling", "Troll", 0.130),
        ("Gargoyle", "Owlbear", 0.208),
    ] {
        let (wins, _) = sample(&trimmed(alone(member, 1, enemy, None)).build().unwrap(), GAMES);
        let error = f64::sqrt(known * (1.0 - known) / f64::from(GAMES));
        assert!((wins - known).abs() < 3.5 * error, "{member} against {enemy}: {wins}");
    }
}

/// Over three rounds, against armor class 15.
fn damage_a_round(class: &str, level: u32, games: u32) -> f64 {
    let post = toml::toml! { name = "Post"
    hp = 5000
    ac = 15
    abilities = [] };
    let mut table = alone(class, level, "Post", Some(post));
    table["rules"]["max_rounds"] = 3.into();
    let (_, events) = sample(&trimmed(table).build().unwrap(), games);
    let lost = events.iter().map(|event| match *event {
        Event::Changed { who, number: 0, change, .. } if who.side == Side::Enemies => -f64::from(change),
        _ => 0.0,
    });
    lost.sum::<f64>() / f64::from(3 * games)
}

#[test]
fn every_class_deals_more_and_lasts_longer_at_higher_levels() {
    let endurance = |class, level| {
        let mill = toml::toml! { name = "Mill"
        from = "Monster"
        hp = 100000
        ac = 40
        to_hit = 8
        weapon = 10
        legendary_resistance = 99 };
        let (_, events) = sample(&trimmed(alone(class, level, "Mill", Some(mill))).build().unwrap(), 15);
        events.iter().filter(|event| matches!(event, Event::RoundEnded { .. })).count()
    };
    for class in CLASSES {
        let damage = [1, 9, 20].map(|level| damage_a_round(class, level, 60));
        assert!(damage.is_sorted(), "{class}: {damage:?}");
        assert!(endurance(class, 1) < endurance(class, 11), "{class}");
    }
}

#[test]
fn damage_at_level_5_is_what_the_rules_give_by_hand() {
    // At +7 an attack hits 13 times in 20, and with advantage 87.75% of the time. A critical hit adds its dice.
    let fighter = (0.65 * 10.5 + 0.1 * 4.5) * 8.0 / 3.0;
    let barbarian = (0.8775 * 12.5 + 0.0975 * 6.5) * 8.0 / 3.0;
    let rogue_alone = 0.65 * 7.5 + 0.05 * 3.5;
    // Six attacks, of which each hit smites until the slots run out: two for 3d8, and then 2d8.
    let smites = 0.7 / 0.65 * (9.0 * 6.0 * 0.65 + 4.5 * 1.976);
    let paladin = ((0.65 * 10.5 + 0.05 * 4.5) * 6.0 + smites) / 3.0;
    // At +9, with the mark. Colossus Slayer needs one hit in a round, and in the first round two.
    let ranger = (0.75 * 12.0 + 0.05 * 8.0) * 2.0 + 4.5 * 0.8 / 0.75 * (0.5625 + 2.0 * 0.9375) / 3.0;
    // Against DC 15 the post takes 85% of a Fireball. Two of those, and then Eldritch Blast or Scorching Ray.
    let warlock = (2.0 * 0.85 * 28.0 + 2.0 * (0.65 * 9.5 + 0.05 * 5.5)) / 3.0;
    let wizard = (2.0 * 0.85 * 28.0 + 3.0 * (0.65 * 7.0 + 0.05 * 7.0)) / 3.0;
    for (class, by_hand) in [
        ("Fighter", fighter),
        ("Barbarian", barbarian),
        ("Rogue", rogue_alone),
        ("Paladin", paladin),
        ("Ranger", ranger),
        ("Warlock", warlock),
        ("Wizard", wizard),
    ] {
        let measured = damage_a_round(class, 5, 1_000);
        assert!((measured / by_hand - 1.0).abs() < 0.05, "{class}: {measured}, by hand {by_hand}");
    }
}

#[test]
fn a_part_of_the_bestiary_plays_as_the_whole_does() {
    let fight = "2 harpies, dire wolves";
    let [part, whole] = [Scenario::fifth_edition_for(fight), Scenario::built_in("5e")].map(|scenario| {
        let mut scenario = scenario.unwrap();
        scenario.choose_fights(&[fight]).unwrap();
        let read = scenario.enemy_names().len();
        scenario.trim_bestiary();
        (read, sample(&scenario.build().unwrap(), 5).1.len())
    });
    assert!(part.0 < 5 && whole.0 == Scenario::fifth_edition_monsters().count());
    assert_eq!(part.1, whole.1);
}

#[test]
fn four_in_five_monsters_leave_nothing_out() {
    let monsters = WHOLE["enemies"].as_array().unwrap();
    let whole = monsters.iter().filter(|monster| monster.get("left_out").is_none()).count();
    assert!(monsters.len() == 334 && 5 * whole >= 4 * monsters.len(), "{whole} of {}", monsters.len());
}

#[test]
fn every_monster_with_an_action_uses_one() {
    let names = Scenario::built_in("5e").unwrap().enemy_names();
    for troop in names.chunks(84) {
        let mut table = WHOLE.clone();
        let post = toml::toml! { name = "Post"
        from = "Hero"
        hp = 100000
        indomitable = 0
        initiative = -99 };
        (table["party"], table["rules"]["max_rounds"]) = (vec![post].into(), 1.into());
        table["fights"] = vec![Table::from_iter([("enemies".into(), Value::from(troop.to_vec()))])].into();
        let (_, events) = sample(&trimmed(table).build().unwrap(), 1);
        let acts = |place| {
            events.iter().any(|it| matches!(it, Event::Used { who, .. } if usize::from(who.place) == place))
        };
        for (place, name) in (1..).zip(troop) {
            let is_harmless = ["Frog", "Sea Horse", "Shrieker", "Vampire (Mist Form)", "Vampire (Bat Form)"]
                .contains(&name.as_str());
            assert!(acts(place) || is_harmless, "{name}");
        }
    }
}
