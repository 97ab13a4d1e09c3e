//! The start and the end of a fight, and the fallen in between.

use super::eval::AnyDice;
use super::pending::Job;
use super::play::{AnyPlay, AnySink, NOBODY_FELL, Play};
use super::state::{Awaiting, NOBODY};
use super::tactics::draw;
use crate::code::{FieldSort, HP, Hook};
use crate::event::{Event, Side};
use crate::rulebook::{IDENTITY, StatusSlot};
use crate::scenario::Turns;
use rpg_core::Outcome;

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    pub(super) fn begin_fight(&mut self) {
        let (book, stage) = (self.book, usize::from(self.state.stage));
        if let weights @ [_, _, ..] = &book.stages[stage].weights[..] {
            self.state.drawn =
                draw(&weights.iter().map(|&it| it.into()).collect::<Vec<_>>(), self.dice.erased()) as u16;
        }
        self.events.emit(Event::FightBegan { fight: stage, drawn: self.state.drawn.into() });
        let enemies = &book.fight(self.state).enemies;
        enemies.iter().for_each(|enemy| self.enter(enemy.identity, enemy.is_absent));
        if book.hears(Hook::Before) {
            self.erased().fire_for_members(Hook::Before);
        }
        if enemies.iter().all(|enemy| enemy.is_absent) {
            self.notes.note_fall(0);
        }
        self.push(if book.turns == Turns::Plan { Job::BeginRound } else { Job::Order }, NOBODY);
        if book.hears(Hook::StartFight) {
            self.erased().queue_hook(Job::StartFightHook);
        }
    }

    /// Follows each action and each script of a turn or a round. Gives the fight's outcome if it is decided.
    #[inline]
    pub(super) fn settle(&mut self) -> Option<Outcome> {
        if !self.notes.fell.is_empty() {
            self.clear_fallen();
        }
        self.notes.verdict
    }

    #[inline(never)]
    fn clear_fallen(&mut self) {
        let book = self.book;
        while !self.notes.fell.is_empty() {
            for fighter in std::mem::replace(&mut self.notes.fell, NOBODY_FELL) {
                if !book.stands(self.state, fighter) {
                    self.clear(fighter);
                }
            }
        }
        let stands = |side| {
            book.column(self.state, book.places(self.state, side), HP).fold(0, |most, (_, hp)| most.max(hp))
                > 0
        };
        self.notes.verdict = match [stands(Side::Party), stands(Side::Enemies)] {
            [false, _] => Some(Outcome::Loss),
            [true, false] => self.notes.verdict.or(Some(Outcome::Win)),
            [true, true] => self.notes.verdict,
        };
    }

    /// The dead keep only their traits. Those whom no script can reach keep nothing, so that more states are alike.
    fn clear(&mut self, fighter: usize) {
        let book = self.book;
        if self.state.extras.is_some() || book.gauge.is_some() {
            self.erased().let_go_of(fighter);
        }
        if book.is_dying(self.state, fighter) || book.is_absent(self.state, fighter) {
            return;
        }
        let row = &mut self.state.cells[book.row(fighter)..book.row(fighter + 1)];
        if book.reaches_fallen[book.side(fighter) as usize] {
            row[book.first_status_cell..]
                .iter_mut()
                .filter(|it| !StatusSlot(**it).is_trait())
                .for_each(|it| *it = 0);
        } else {
            row[IDENTITY + 1..].fill(0);
            // `retain` would branch on each task, which a processor cannot guess.
            let (queue, mut kept) = (&mut self.state.queue[..], 0);
            for at in 0..queue.len() {
                let task = queue[at];
                queue[kept] = task;
                kept += usize::from(
                    (usize::from(task.fighter) != fighter) | !matches!(task.job, Job::Seat | Job::Turn),
                );
            }
            self.state.queue.truncate(kept);
        }
    }

    #[inline(never)]
    pub(super) fn end_fight(&mut self, mut outcome: Outcome) {
        if self.state.actor != NOBODY {
            self.close_turn(self.state.actor.into());
        }
        if self.state.is_in_round() {
            self.notes.is_round_over = true;
            self.events.emit(Event::RoundEnded { fight: self.state.stage.into() });
        }
        // A move of their own would make closing fights without enemies count as a round.
        while self.close_fight(outcome)
            && !self.book.stages[self.state.stage.into()..].iter().any(|it| it.has_enemies)
        {
            self.state.queue.clear();
            self.begin_fight();
            let Some(next) = self.settle() else { return };
            outcome = next;
        }
    }

    /// True if another fight follows.
    fn close_fight(&mut self, outcome: Outcome) -> bool {
        let (book, stage, is_won) = (self.book, usize::from(self.state.stage), outcome == Outcome::Win);
        self.state.queue.clear();
        self.events.emit(Event::FightEnded { fight: stage, drawn: self.state.drawn.into(), won: is_won });
        let has_aftermath = book.hears(Hook::EndFight) || book.hears(Hook::After) || book.has_absences;
        if is_won && (has_aftermath || self.state.extras.is_some()) {
            self.erased().wind_down();
        }
        if is_won {
            self.report_what_is_left(stage);
        }
        if self.notes.verdict.take() == Some(Outcome::Loss) {
            self.state.awaiting = Awaiting::Lost;
            return false;
        }
        if stage + 1 == book.stages.len() {
            self.state.awaiting = Awaiting::Won;
            return false;
        }
        self.erased().prepare_next_fight();
        true
    }

    fn report_what_is_left(&mut self, fight: usize) {
        let (book, state) = (self.book, &*self.state);
        for (number, field) in book.fields.iter().enumerate() {
            if let (FieldSort::Pool, Some(cell)) = (field.sort, field.cell) {
                let total =
                    book.standing(state, Side::Party).map(|it| book.cell(state, it, cell) as u64).sum();
                self.events.emit(Event::PoolLeft { fight, number, total });
            }
        }
        for (shared, cell) in book.shared.iter().enumerate().filter_map(|(index, it)| Some((index, it.cell?)))
        {
            self.events.emit(Event::SharedLeft { fight, shared, now: state.cells[cell] });
        }
    }
}

impl AnyPlay<'_> {
    /// Ends what depended on one who no longer stands.
    fn let_go_of(&mut self, fighter: usize) {
        self.drop_plans(fighter);
        self.end_statuses_bound_to(fighter);
        if let Some(gauge) = self.book.gauge.filter(|_| !self.book.takes_part(self.state, fighter)) {
            *self.cell(fighter, gauge.cell) = 0;
        }
    }

    /// After a win, members who fled come back, and `end_fight` and `after` run. Those can still lose the run.
    fn wind_down(&mut self) {
        let book = self.book;
        (0..self.state.fighters).for_each(|fighter| self.drop_plans(fighter.into()));
        (0..book.party.len()).for_each(|member| *self.cell(member, HP) = book.base(self.state, member, HP));
        for fighter in std::iter::once(NOBODY).chain(0..self.state.fighters) {
            self.without_asking(|play| play.fire_for(Hook::EndFight, fighter));
        }
        self.fire_for_members(Hook::After);
        self.settle();
    }

    fn prepare_next_fight(&mut self) {
        let (book, members) = (self.book, self.book.party.len());
        self.forget_enemy_sources();
        self.state.cells.truncate(book.row(members));
        (self.state.stage, self.state.drawn, self.state.fighters) = (self.state.stage + 1, 0, members as u8);
        book.round_counter.iter().for_each(|counter| self.state.cells[counter.cell] = 1);
        for member in 0..members {
            self.ready_slots(member);
            book.gauge
                .iter()
                .flat_map(|it| [it.cell, it.turn_cell])
                .for_each(|cell| *self.cell(member, cell) = 0);
        }
        self.notes.fell = NOBODY_FELL;
        self.push(Job::BeginFight, NOBODY);
        self.state.awaiting = Awaiting::Task;
    }
}
