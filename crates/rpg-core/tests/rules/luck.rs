use crate::{amount, assert_refused, round_trip, times};
use rpg_core::{Aim, Luck, Probability, ScriptedDice};

#[test]
fn five_percent_miss_and_ten_are_critical() {
    let mut luck = Luck::default();
    luck.on = Some(true);
    let mut every_face = ScriptedDice::new(1..=10_000);
    let aims: Vec<Aim> = (0..10_000).map(|_| luck.aim(&mut every_face)).collect();
    let expected = [(Aim::Miss, 500), (Aim::Critical(times("1.5")), 1000), (Aim::Hit, 8500)];
    assert_eq!(aims.chunk_by(Aim::eq).map(|run| (run[0], run.len())).collect::<Vec<_>>(), expected);
    assert_eq!(every_face.finish(), Ok(()));
    assert_eq!(luck.to_string(), "5% of attacks miss, 10% are critical hits (x1.5)");
}

#[test]
fn without_luck_nothing_is_rolled() {
    let mut dice = ScriptedDice::default();
    assert_eq!(Luck::default().aim(&mut dice), Aim::Hit);
    assert_eq!(dice.finish(), Ok(()));
}

#[test]
fn the_two_chances_must_fit_in_one() {
    let mut luck = Luck::default();
    luck.miss = Probability::from_percent(90).unwrap();
    assert_eq!(luck.check(), Ok(()));
    luck.miss = Probability::from_percent(amount("90.01")).unwrap();
    assert_eq!(luck.check().unwrap_err().key().to_string(), "luck.miss");
}

#[test]
fn a_chance_is_a_fraction_or_a_percentage() {
    for (json, printed) in [("0.05", "5%"), (r#"" 2.5 %""#, "2.5%"), ("1", "100%"), ("0", "0%")] {
        assert_eq!(serde_json::from_str::<Probability>(json).unwrap().to_string(), printed);
    }
    for json in ["5", "-0.1", "0.00001", r#""101%""#, r#""often""#] {
        assert_refused::<Probability>(json, "a chance from 0 to 1");
    }
    for hundredths in 0..=10_000 {
        round_trip(&Probability::from_percent(rpg_core::Amount::from_hundredths(hundredths)).unwrap());
    }
}
