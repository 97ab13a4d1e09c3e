//! What holds for any input.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rpg_core::front::printable;
use rpg_scenario::{Editor, to_toml, to_toml_over};

const ROSTER: &str =
    "sep=;\nCrew\nname;hp;attack;post;skills\n\"A; B\";1.200,5;1e2;helm;a,b\nC;1.500;3;;\nTotal;;103\n";

const PATCHES: &str = "base = ['fair', 'storm']\n[crew.Ann]\nhp = 3\n[crew.'#2']\nhp = 4\n[crew.Cy]\nhp = 1\nattack = 2\n[ranks.4]\nmin_xp = 300\n";

/// Any bytes, or a sound file with some bytes changed, which gets further.
fn bytes_like(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(b"\"',;.=-[]{}\n\r\t\x1b 09e".as_slice())];
    let damaged = vec((any::<Index>(), byte), 1..4).prop_map(move |changes| {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes
    });
    prop_oneof![1 => vec(any::<u8>(), 0..200), 4 => damaged]
}

fn crew() -> impl Strategy<Value = Vec<Sailor>> {
    let name = "[ab1ë字#=,;.\"' ]{1,4}".prop_filter_map("blank", |name| name.parse::<Name>().ok());
    let amount = || prop_oneof![1..=100_000_000u64, 1..2000u64].prop_map(Amount::from_hundredths);
    let sailor = (name, amount(), amount()).prop_map(|(name, hp, attack)| Sailor {
        name,
        hp,
        attack,
        magic: Amount::ZERO,
        post: None,
        skills: Vec::new(),
    });
    vec(sailor, 1..8)
}

fn voyage_with(crew: Vec<Sailor>) -> Voyage {
    Voyage { crew, ..from_settings(&[]).voyage().clone() }
}

fn assert_sound(loaded: &Loaded, source: &str) {
    match &loaded.result {
        Ok(voyage) => assert_eq!(from_toml(to_toml(voyage).expect("plain data")).voyage(), voyage),
        Err(_) => assert!(loaded.error.starts_with(source), "{}", loaded.error),
    }
    for words in loaded.notes.iter().map(String::as_str).chain(loaded.error.split("\n  ")) {
        assert_eq!(words, printable(words));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_scenario_file_ends_in_a_game_or_names_the_file(bytes in bytes_like(FAIR)) {
        assert_sound(&from_toml(bytes), "a.toml");
    }

    #[test]
    fn any_sheet_ends_in_a_game_or_names_the_file(bytes in bytes_like(ROSTER)) {
        assert_sound(&from_csv(bytes), "a.csv");
    }

    #[test]
    fn any_setting_ends_in_a_game_or_names_the_flag(
        text in r#"((crew|winds|rules|Ann|hp|#[0-3]|"|.)\.?){1,4}=(-?[0-9]{1,30}|nan|\[\]|\{\}|\[\{\}\]|.{0,6})"#,
    ) {
        if text.parse::<rpg_scenario::Setting>().is_ok() {
            assert_sound(&from_settings(&[&text]), "--set");
        }
    }

    #[test]
    fn a_printed_scenario_reads_back(crew in crew()) {
        let voyage = voyage_with(crew);
        assert_eq!(from_toml(to_toml(&voyage).unwrap()).voyage(), &voyage);
    }

    #[test]
    fn any_file_of_patches_ends_in_a_game_or_names_the_file(bytes in bytes_like(PATCHES)) {
        assert_sound(&from_toml(bytes), "a.toml");
    }

    #[test]
    fn a_printed_difference_reads_back(
        below in crew(), added in crew(), which in any::<Index>(), change in 0..6, boats in any::<Option<u32>>(),
    ) {
        let mut base = voyage_with(below);
        which.get_mut(&mut base.crew).post = Some(Post::Helm);
        let mut voyage = Voyage { boats, ..base.clone() };
        match change {
            0 => which.get_mut(&mut voyage.crew).hp = added[0].hp,
            1 => which.get_mut(&mut voyage.crew).post = None,
            2 => which.get_mut(&mut voyage.crew).skills = vec![added[0].name.clone()],
            3 => voyage.crew.extend(added),
            4 => voyage.crew.reverse(),
            _ => voyage.crew = added,
        }
        let base = to_toml(&base).unwrap();
        let load = |text: &str| composing::from_files(&[("a.toml", text), ("base.toml", &base)]).ok();
        let text = to_toml_over(&voyage, "base.toml", &mut |text| load(text)).unwrap().expect("a file");
        assert!(!text.contains("ranks") && !text.contains("luck"), "{text}");
        assert_eq!(load(&text), Some(voyage));
    }

    #[test]
    fn a_written_sheet_reads_back(crew in crew(), separator in select(b",;\t".as_slice()), mark in "[.,]") {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["name", "hp", "attack"]).unwrap();
        for sailor in &crew {
            let number = |amount: Amount| amount.to_string().replace('.', &mark);
            writer.write_record([sailor.name.to_string(), number(sailor.hp), number(sailor.attack)]).unwrap();
        }
        assert_eq!(from_csv(writer.into_inner().unwrap()).voyage().crew, crew);
    }

    #[test]
    fn set_reaches_every_number_by_the_name_it_is_given(crew in crew(), which in any::<Index>()) {
        let voyage = voyage_with(crew);
        let editor = Editor::new(&voyage).unwrap();
        let key = Key::new("crew").entry(which.index(voyage.crew.len())).field("hp");
        let (toml, name) = (to_toml(&voyage).unwrap(), editor.name(&key));
        assert_eq!(editor.find(&name).unwrap(), key);
        let set = Inputs { toml: Some(toml.as_bytes()), csv: None, settings: &[&format!("{name}=7")] }.load();
        assert_eq!(set.voyage(), &editor.build_with(&[(key, 7.0)]).unwrap());
    }
}
