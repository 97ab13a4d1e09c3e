//! Sweeps and tuning, on a game whose chance is whatever the test says.

use rpg_core::front::Study;
use rpg_core::scenario::Limit;
use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};
use rpg_lab::{AnyGame, Effort, Evaluator, Policy, Tunable, Tuning, sweep, tune};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One throw that wins `percent` times in 100. A `huge` one has too many faces to solve.
struct Bet<'a> {
    percent: f64,
    huge: bool,
    played: &'a AtomicU64,
}

impl Game for Bet<'_> {
    type State = Option<bool>;
    type Move = ();
    type Event = ();

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<()>) -> Option<bool> {
        None
    }

    fn moves(&self, state: &Option<bool>, into: &mut Vec<()>) {
        into.extend(state.is_none().then_some(()));
    }

    fn play(
        &self,
        state: &mut Option<bool>,
        _: &(),
        dice: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        const SIDES: u32 = 100_000_000;
        let faces = (self.percent.clamp(0.0, 100.0) * 1e6).round() as u32;
        self.played.fetch_add(1, Relaxed);
        let won =
            if self.huge { dice.roll(SIDES) <= faces } else { dice.roll_bands(&[faces, SIDES - faces]) == 0 };
        *state = Some(won);
        Ok(Step::RoundOver)
    }

    fn outcome(&self, state: &Option<bool>) -> Option<Outcome> {
        state.map(|won| if won { Outcome::Win } else { Outcome::Loss })
    }
}

impl Study for Bet<'_> {}

fn effort() -> Effort {
    Effort::default().with_state_limit(10).with_games(4000)
}

fn asked(game: AnyGame<'_>, effort: Effort) -> Evaluator<'_> {
    Evaluator::new(game, Policy::Best, effort).expect("every game has best play")
}

/// The chance in percent at each value of a stat that starts at 100; `None` if the value is invalid.
type Curve = fn(f64) -> Option<f64>;

/// Also gives how many moves that took.
fn tuned(curves: &[Curve], huge: bool, target: f64) -> (Tuning, u64) {
    let played = AtomicU64::new(0);
    let build =
        |stat: usize, value| Some(AnyGame::new(Bet { percent: curves[stat](value)?, huge, played: &played }));
    let stats = vec![Tunable::new(100.0, Limit::STAT); curves.len()];
    let game = build(0, 100.0).expect("the start is valid");
    let tuning = tune(&asked(game, effort()), &stats, &build, target, &|_| {}, &|_| {}).expect("sound rules");
    (tuning, played.load(Relaxed))
}

#[test]
fn changes_are_the_smallest_and_are_ranked() {
    let curves: [Curve; 6] = [
        |_| Some(30.0),
        |value| Some((value * 0.3).min(45.0)),
        |value| Some(value * 0.3),
        |value| Some(if value == 41.0 || value > 190.0 { 90.0 } else { 30.0 }),
        |value| Some(130.0 - value),
        |value| (!(101.0..=130.0).contains(&value)).then_some(value - 70.0),
    ];
    let changes = tuned(&curves, false, 0.5).0.changes;
    let found: Vec<_> = changes.iter().map(|change| (change.stat, change.reaches, change.value)).collect();
    // Stat 3 changes by less than stat 2, but goes far past the target.
    assert_eq!(found[..4], [(4, true, 80.0), (5, true, 131.0), (2, true, 167.0), (3, true, 41.0)]);
    assert!(changes[..4].iter().all(|change| change.exhaustive));
    assert_eq!((found[4].0, found[4].1, found[5]), (1, false, (0, false, 100.0)));
    assert!((changes[4].odds.win.value() - 0.45).abs() < 1e-9 && !changes[4].exhaustive);
    assert_eq!([&changes[4].range, &changes[4].allowed], [&(0.0..=10_000.0), &(0.0..=1e6)]);
}

#[test]
fn tuning_goes_down_too_and_knows_when_it_is_there() {
    let curve: [Curve; 1] = [|value| Some(value * 0.3)];
    assert_eq!(tuned(&curve, false, 0.15).0.changes[0].value, 50.0);
    for huge in [false, true] {
        let there = tuned(&curve, huge, 0.3).0;
        assert!(there.on_target && there.changes.is_empty());
    }
}

#[test]
fn nearly_certain_does_not_reach_certain() {
    let (tuning, _) = tuned(&[|value| Some((value * 0.5).min(99.999_999))], false, 1.0);
    assert!(!tuning.changes[0].reaches);
}

#[test]
fn a_sampled_change_is_the_first_that_a_full_sample_takes_to_the_target() {
    let change = &tuned(&[|value| Some(value * 0.3)], true, 0.5).0.changes[0];
    let full = |value: f64| {
        let game = Bet { percent: value * 0.3, huge: true, played: &AtomicU64::new(0) };
        Evaluator::new(&game, Policy::Best, effort()).unwrap().odds().unwrap().win
    };
    assert_eq!(change.odds.win, full(change.value));
    assert!(change.reaches && full(change.value).value() >= 0.5 && full(change.value - 1.0).value() < 0.5);
}

#[test]
fn a_lucky_start_is_not_taken_for_a_find() {
    // Near the target, the first games of a sample are often above it, whatever the value.
    let played = AtomicU64::new(0);
    let build =
        |_, value: f64| Some(AnyGame::new(Bet { percent: 41.0 + value / 20.0, huge: true, played: &played }));
    let (game, stats) = (build(0, 100.0).unwrap(), [Tunable::new(100.0, Limit::STAT)]);
    for seed in 0..8 {
        let change =
            &tune(&asked(game.clone(), effort().with_seed(seed)), &stats, &build, 0.5, &|_| {}, &|_| {})
                .unwrap()
                .changes[0];
        assert!(change.reaches && (140.0..230.0).contains(&change.value), "seed {seed}: {change:?}");
    }
}

#[test]
fn a_stat_that_helps_but_falls_far_short_gets_its_best_value() {
    let played = AtomicU64::new(0);
    let percent = |value: f64| 46.0 - value.min(100.0) / 10.0;
    let build = |_, value| Some(AnyGame::new(Bet { percent: percent(value), huge: true, played: &played }));
    let (game, stats) = (build(0, 100.0).unwrap(), [Tunable::new(100.0, Limit::STAT)]);
    for seed in 0..8 {
        let asked = asked(game.clone(), effort().with_seed(seed));
        let change = &tune(&asked, &stats, &build, 0.95, &|_| {}, &|_| {}).unwrap().changes[0];
        assert!(!change.reaches && change.value < 40.0, "seed {seed}: {change:?}");
    }
}

#[test]
fn hopeless_samples_stop_early() {
    // Each scan tries about 20 values, and a full sample is 4,000 games.
    let (far, played) = tuned(&[|value| Some(10.0 + value.ln_1p())], true, 0.9);
    assert!(!far.changes[0].reaches && played < 16_000, "{played}");
    let (flat, played) = tuned(&[|_| Some(47.0)], true, 0.5);
    assert!(flat.changes[0].value == 100.0 && played < 16_000, "{played}");
}

#[test]
fn a_sweep_is_exact_where_it_can_be_and_on_common_dice_elsewhere() {
    let played = AtomicU64::new(0);
    let percent = |row: usize, column: usize| 40.0 + row as f64 + column as f64 / 10.0;
    let build = |row, column| {
        Some(AnyGame::new(Bet { percent: percent(row, column), huge: row + column > 4, played: &played }))
    };
    let points = sweep(&asked(build(0, 0).unwrap(), effort()), [7, 4], true, &build, &|_| {}).unwrap();
    assert_eq!(points.len(), 28);
    for (index, point) in points.iter().enumerate() {
        let (row, column) = (index / 4, index % 4);
        let is_small = row + column <= 4;
        assert_eq!(point.win.is_exact(), is_small);
        assert_eq!(point.policy, if is_small { Policy::Best } else { Policy::Random });
        let error = (point.win.value() - percent(row, column) / 100.0).abs();
        assert!(error < if is_small { 1e-9 } else { 0.03 });
    }
    let sampled: Vec<_> =
        points.iter().filter(|point| !point.win.is_exact()).map(|point| point.win.value()).collect();
    assert!(sampled.is_sorted(), "steps far below the noise of separate dice keep their order");
}
