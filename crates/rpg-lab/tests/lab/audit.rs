use crate::maze::Maze;
use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};
use rpg_lab::{Fault, audit};
use std::sync::atomic::{AtomicU32, Ordering};

/// Climbs from 0 to 3 in three rounds, and may rest on step 1 only. It has the given fault, if any.
struct Stairs(Option<Fault>, AtomicU32);

#[derive(Clone, PartialEq, Eq)]
enum Move {
    Climb,
    Rest,
}

fn refusal() -> IllegalMove {
    IllegalMove::new("not here")
}

impl Stairs {
    fn has(&self, fault: Fault) -> bool {
        self.0 == Some(fault)
    }
}

impl Game for Stairs {
    type State = u32;
    type Move = Move;
    type Event = u32;

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<u32>) -> u32 {
        0
    }

    fn moves(&self, &step: &u32, into: &mut Vec<Move>) {
        match step {
            1 => into.extend([Move::Climb, Move::Rest]),
            2 if self.has(Fault::NoMoves) => {}
            2 if self.has(Fault::ListedMoveRefused(refusal())) => into.extend([Move::Climb, Move::Rest]),
            3 if !self.has(Fault::MovesAfterEnd) => {}
            _ => into.push(Move::Climb),
        }
    }

    fn only_move(&self, &step: &u32) -> Option<Move> {
        (step == 0 || step == 1 && self.has(Fault::NotTheOnlyMove)).then_some(Move::Climb)
    }

    fn play(
        &self,
        step: &mut u32,
        choice: &Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<u32>,
    ) -> Result<Step, IllegalMove> {
        match (choice, *step) {
            (Move::Climb, 0) if self.has(Fault::EndlessRound) => return Ok(Step::SameRound),
            (Move::Climb, 0..3) => *step += 1,
            (Move::Rest, 1) if self.has(Fault::NotRepeatable) => {
                events.emit(self.1.fetch_add(1, Ordering::Relaxed))
            }
            (Move::Rest, 1) => events.emit(chance.roll(6)),
            _ => {
                match self.0 {
                    Some(Fault::UnlistedMoveAccepted) => return Ok(Step::RoundOver),
                    Some(Fault::RefusalChangedState) => *step = 9,
                    Some(Fault::RefusalRolled) => _ = chance.roll(6),
                    Some(Fault::RefusalEmitted) => events.emit(0),
                    _ => {}
                }
                return Err(refusal());
            }
        }
        Ok(Step::RoundOver)
    }

    fn outcome(&self, &step: &u32) -> Option<Outcome> {
        (step == 3).then_some(Outcome::Win)
    }

    fn may_win_within(&self, &step: &u32, rounds: u32) -> bool {
        rounds >= 3 - step + u32::from(self.has(Fault::WinRuledOut))
    }

    fn is_valid(&self, &step: &u32) -> bool {
        step != 2 || !self.has(Fault::InvalidState)
    }
}

#[test]
fn sound_rules_pass() {
    assert_eq!(audit(&Stairs(None, 0.into()), 1, 50), Ok(()));
    assert_eq!(audit(&Maze::fork(), 1, 50), Ok(()));
}

#[test]
fn each_fault_is_found() {
    for fault in [
        Fault::InvalidState,
        Fault::NoMoves,
        Fault::MovesAfterEnd,
        Fault::NotTheOnlyMove,
        Fault::ListedMoveRefused(refusal()),
        Fault::UnlistedMoveAccepted,
        Fault::RefusalChangedState,
        Fault::RefusalRolled,
        Fault::RefusalEmitted,
        Fault::NotRepeatable,
        Fault::WinRuledOut,
        Fault::EndlessRound,
    ] {
        let found = audit(&Stairs(Some(fault.clone()), 0.into()), 1, 50);
        assert_eq!(found.map_err(|error| error.fault), Err(fault));
    }
}

#[test]
fn the_error_says_where() {
    let error = audit(&Stairs(Some(Fault::NotRepeatable), 0.into()), 1, 50).unwrap_err();
    assert_eq!(error.to_string(), "game 0, after 1 moves: the same state and dice gave two results");
}
