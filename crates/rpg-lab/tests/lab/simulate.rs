use crate::maze::{Door, LOSS, Maze, WIN, door, seeded, to};
use crate::plain;
use crate::toys::{Endless, Throw};
use proptest::prelude::*;
use rpg_core::front::Study;
use rpg_core::{Chance, SeededDice, Step};
use rpg_lab::{Effort, Error, Estimate, Evaluator, Policy, Reading, SimulateOptions, Simulation, simulate};

fn options(policy: Policy, games: u64, threads: usize) -> SimulateOptions {
    let threads = threads.try_into().expect("at least one thread");
    SimulateOptions::default().with_policy(policy).with_games(games).with_seed(5).with_threads(threads)
}

fn sample(game: &impl Study, policy: Policy, effort: Effort) -> Result<Estimate, Error> {
    Ok(Evaluator::new(game, policy, effort.with_state_limit(0))?.odds()?.win)
}

fn run(game: &impl Study, policy: Policy, games: u64) -> Simulation {
    simulate(game, &options(policy, games, 1), |_| {}).expect("the rules are sound")
}

#[track_caller]
fn assert_near(rate: Estimate, chance: f64) {
    let deviation = (chance * (1.0 - chance) / rate.games().expect("a sample") as f64).sqrt();
    assert!((rate.value() - chance).abs() <= 4.5 * deviation, "{rate:?} is far from {chance}");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Ties in a cycle are the trap: a table of best moves that goes round it never wins.
    #[test]
    fn the_best_policy_earns_the_exact_chance(mut maze in Maze::any(6, 2)) {
        maze.rooms.iter_mut().flatten().for_each(|door| door.step = Step::RoundOver);
        let chance = plain::best_chances(&maze)[0];
        if chance > 0.0 {
            assert_near(run(&maze, Policy::Best, 60).wins, chance);
        }
    }
}

#[test]
fn each_policy_plays_as_it_says() {
    let (first, last) = (0.25, 2.0 / 3.0);
    for (policy, name, chance) in [
        (Policy::Default, "first", first),
        (Policy::Bot("last"), "last", last),
        (Policy::Best, "best", last),
        (Policy::Random, "random", (first + last) / 2.0),
        (Policy::Lookahead, "lookahead", last),
    ] {
        let simulation = run(&Maze::fork(), policy, 1000);
        assert_eq!(simulation.policy.name(), name);
        assert_near(simulation.wins, chance);
    }
}

#[test]
fn without_a_bot_the_default_is_best_play_if_it_can_be_found() {
    let maze = Maze { has_bots: false, ..Maze::fork() };
    assert_eq!(run(&maze, Policy::Default, 1).policy, Policy::Best);
    let mut cramped = options(Policy::Default, 1, 1).with_max_states(1);
    assert_eq!(simulate(&maze, &cramped, |_| {}).unwrap().policy, Policy::Random);
    cramped.policy = Policy::Best;
    assert!(matches!(simulate(&maze, &cramped, |_| {}), Err(Error::TooLarge(_))));
}

#[test]
fn policies_are_found_by_name() {
    assert_eq!(Policy::named(&Maze::fork(), "Last"), Ok(Policy::Bot("last")));
    assert_eq!(Policy::named(&Maze::fork(), "best"), Ok(Policy::Best));
    assert_eq!(
        Policy::named(&Maze::fork(), "worst").unwrap_err().to_string(),
        "there is no policy \"worst\"; choose from first, last, default, best, random, lookahead"
    );
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for (policy, games) in [(Policy::Best, 5000), (Policy::Random, 5000), (Policy::Lookahead, 200)] {
        let on = |threads| simulate(&Maze::fork(), &options(policy, games, threads), |_| {}).unwrap();
        assert_eq!([on(2), on(7)], [on(1), on(1)]);
    }
}

#[test]
fn each_game_rolls_its_own_stream_and_random_choices_leave_it_alone() {
    let game = Throw::new(3, |_, dice| dice.roll(6) > 4);
    let wins = (0..3000).filter(|&index| SeededDice::stream(5, index).roll(6) > 4).count() as u64;
    let effort = Effort::default().with_games(3000).with_seed(5);
    for policy in [Policy::Default, Policy::Random] {
        assert_eq!(run(&game, policy, 3000).wins, Estimate::share(wins, 3000));
        assert_eq!(sample(&game, policy, effort), Ok(Estimate::share(wins, 3000)));
    }
}

#[test]
fn outcomes_and_measures_are_counted() {
    let Simulation { wins, losses, draws, lengths, measures, rolled, .. } =
        run(&Maze::fork(), Policy::Random, 4000);
    assert_eq!(wins.count() + losses.count() + draws.count(), 4000);
    assert_near(draws, 0.125);
    let all = |rate: Estimate| Reading::Share(Estimate::share(rate.count(), rate.count()));
    let readings: Vec<Reading> = measures.iter().map(|measured| measured.reading).collect();
    assert_eq!(readings[..4], [Reading::Mean(lengths.mean()), Reading::Share(draws), all(wins), all(losses)]);
    let doors = (lengths.mean() * 4000.0).round();
    let of_others = [
        Reading::Share(Estimate::share(wins.count(), doors as u64)),
        Reading::Mean(doors / draws.count() as f64),
    ];
    assert_eq!(readings[4..], of_others);
    assert!(rolled);
}

#[test]
fn games_without_dice_are_played_once() {
    let maze = Maze::new([vec![to(1), to(LOSS)], vec![to(WIN)]]);
    for policy in [Policy::Default, Policy::Best, Policy::Lookahead] {
        let simulation = run(&maze, policy, 1 << 50);
        assert_eq!(
            (simulation.rolled, simulation.wins.count(), simulation.lengths.mean()),
            (false, 1 << 50, 2.0)
        );
        assert_eq!(simulation.measures[0].reading, Reading::Mean(2.0));
        assert_eq!(simulation.measures[5].reading, Reading::NoMean);
    }
    let at_random = run(&maze, Policy::Random, 1000);
    assert!(!at_random.rolled);
    assert_near(at_random.wins, 0.5);
}

#[test]
fn no_games_give_empty_figures() {
    let simulation = run(&Maze::fork(), Policy::Default, 0);
    assert_eq!((simulation.wins.low(), simulation.wins.high(), simulation.lengths.mean()), (0.0, 1.0, 0.0));
    assert_eq!(simulation.lengths.histogram(0).iter().map(|bar| bar.games).collect::<Vec<_>>(), [0]);
}

#[test]
fn lengths_have_percentiles_and_a_histogram() {
    // Games last 2, 3 or 6 rounds, but one in 200 is a draw at the cap.
    let mut rooms = vec![vec![door(&[(60, 1), (120, 2), (19, 5), (1, 6)])], vec![to(WIN)]];
    rooms.extend([1, 2, 3, 4, 6].map(|next| vec![to(next)]));
    let Simulation { lengths, draws, .. } = run(&Maze::new(rooms), Policy::Default, 2000);
    assert_eq!([0, 25, 50, 99, 100].map(|percent| lengths.percentile(percent)), [2, 2, 3, 6, 10_000]);
    let bars = lengths.histogram(3);
    assert_eq!(bars.iter().map(|bar| bar.rounds.clone()).collect::<Vec<_>>(), [2..=3, 4..=5, 6..=10_000]);
    assert_eq!((bars[0].games + bars[2].games, bars[1].games), (2000, 0));
    assert_near(Estimate::share(bars[0].games, 2000), 0.9);
    assert_near(draws, 0.005);
}

#[test]
fn intervals_are_wilsons() {
    let ends = |rate: Estimate| [rate.low(), rate.high()].map(|end| (end * 1e4).round() / 1e4);
    assert_eq!(ends(Estimate::share(81, 263)), [0.2553, 0.3662]);
    assert_eq!(ends(Estimate::share(0, 20)), [0.0, 0.1611]);
    assert_eq!(ends(Estimate::share(29, 29)), [0.883, 1.0]);
}

#[test]
fn progress_rises_to_the_number_of_games() {
    let mut heard = Vec::new();
    simulate(&Maze::fork(), &options(Policy::Default, 5000, 2), |done| heard.push(done)).unwrap();
    assert!(heard.len() > 100 && heard.is_sorted() && heard.last() == Some(&5000));
}

#[test]
fn a_round_that_never_ends_is_an_error() {
    let maze = Maze::new([vec![Door { step: Step::SameRound, ..to(0) }]]);
    assert_eq!(simulate(&maze, &options(Policy::Default, 1, 1), |_| {}), Err(Error::EndlessRound(100_000)));
}

#[test]
fn sampling_stops_at_its_cap_on_moves() {
    let mut effort = Effort::default();
    effort.max_plays = Some(5500);
    assert_eq!(sample(&Endless, Policy::Default, effort), Ok(Estimate::share(0, 5)));
    effort.max_plays = Some(10);
    assert_eq!(sample(&Endless, Policy::Default, effort), Ok(Estimate::share(0, 0)));
}
