use rpg_core::{Chance, Ending, Fighter, Game, Ignore, IllegalMove, Match, Outcome, SeededDice, Sink, Step};

/// A fighter takes a blow and then heals, which makes one round.
#[derive(Clone, Copy)]
pub(crate) struct Siege {
    heal: u32,
    rolls: bool,
    choices: u8,
}

pub(crate) const ENDLESS: Siege = Siege { heal: 9, rolls: false, choices: 1 };

impl Game for Siege {
    type State = (Fighter, bool);
    type Move = u8;
    type Event = ();

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<()>) -> Self::State {
        (Fighter::new(), false)
    }

    fn moves(&self, _: &Self::State, into: &mut Vec<u8>) {
        into.extend(0..self.choices);
    }

    fn play(
        &self,
        (defender, struck): &mut Self::State,
        choice: &u8,
        chance: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        if *choice >= self.choices {
            return Err(IllegalMove::new("No such move."));
        }
        if std::mem::take(struck) {
            defender.recover(self.heal);
            return Ok(Step::RoundOver);
        }
        if self.rolls {
            chance.roll_bands(&[1, 1]);
        }
        Fighter::new().attack(defender)?;
        *struck = true;
        Ok(Step::SameRound)
    }

    fn outcome(&self, (defender, _): &Self::State) -> Option<Outcome> {
        defender.is_defeated().then_some(Outcome::Loss)
    }

    fn max_rounds(&self) -> u32 {
        12
    }

    fn may_stall(&self) -> bool {
        true
    }
}

fn play_out(game: Siege, rounds_done: u32) -> (Ending, u32) {
    let mut dice = SeededDice::new(1);
    let mut bout = Match::new(game.start(&mut dice, &mut Ignore), rounds_done);
    loop {
        if let Some(ending) = bout.ending(&game) {
            return (ending, bout.rounds());
        }
        // A refused move must count for nothing.
        assert!(bout.play(&game, &9, &mut dice, &mut Ignore).is_err());
        bout.play(&game, &0, &mut dice, &mut Ignore).expect("a legal move");
    }
}

#[test]
fn a_round_that_changes_nothing_is_a_draw_at_once() {
    assert_eq!(play_out(ENDLESS, 0), (Ending::Stalemate, 1));
    assert_eq!(Ending::Stalemate.outcome(), Outcome::Draw);
}

#[test]
fn with_dice_or_choices_only_the_cap_calls_the_draw() {
    for game in [Siege { rolls: true, ..ENDLESS }, Siege { choices: 2, ..ENDLESS }] {
        assert_eq!(play_out(game, 0), (Ending::OutOfRounds(12), 12));
    }
    assert_eq!(Ending::OutOfRounds(12).to_string(), "No result after 12 rounds. It is a draw.");
}

#[test]
fn a_result_in_the_last_round_stands_and_that_round_counts() {
    let doomed = Siege { heal: 0, ..ENDLESS };
    assert_eq!(play_out(doomed, 0), (Ending::Decided(Outcome::Loss), 12));
    assert_eq!(play_out(doomed, 1), (Ending::OutOfRounds(12), 12));
}
