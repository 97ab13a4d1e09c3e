//! Giving statuses, and ending them.

use super::eval::Scope;
use super::pending::{Origin, Tags};
use super::play::AnyPlay;
use crate::arithmetic::count;
use crate::code::{HP, TagSet};
use crate::event::{Cause, Event};
use crate::rulebook::{MAX_TURNS, Status, StatusSlot};

impl AnyPlay<'_> {
    /// Adds `stacks`, which may be below 0. Without `turns` the status has its own duration.
    pub(super) fn give(
        &mut self,
        bearer: usize,
        status: usize,
        stacks: i64,
        turns: Option<f64>,
        source: usize,
    ) {
        let (book, rule) = (self.book, &self.book.statuses[status]);
        let can_bear =
            if rule.is_dying { *self.cell(bearer, HP) == 0 } else { book.takes_part(self.state, bearer) };
        let Some(cell) = rule.cell.filter(|_| can_bear && stacks != 0) else { return };
        let had = StatusSlot(*self.cell(bearer, cell));
        if had.is_trait() || (had.is_held() && rule.ignores_repeats) {
            return;
        }
        if rule.tags != TagSet::default() && book.rate(self.state, bearer, Tags::from(rule.tags)) == 0.0 {
            return self.events.emit(Event::Resisted { who: self.who(bearer), status });
        }
        let stacks =
            (i64::from(had.stacks()) + stacks).clamp(rule.min_stacks.into(), rule.max_stacks.into()) as i32;
        if stacks == 0 {
            return self.cure(bearer, status);
        }
        let own_duration = || Some(self.eval(rule.duration.as_ref()?, &Scope::alone(bearer).against(source)));
        let mut turns = turns.or_else(own_duration).map(|turns| count(turns, MAX_TURNS));
        let is_weakened = stacks.signum() == had.stacks().signum() && stacks.abs() < had.stacks().abs();
        if rule.keeps_time && had.is_held() {
            let left = (had.turns() > 0 || had.has_run_out()).then_some(had.turns());
            turns = if is_weakened { left } else { left.zip(turns).map(|(left, given)| left.max(given)) };
        }
        let slot = match turns {
            Some(0) if rule.lingers => StatusSlot::new(stacks, 0).run_out(),
            Some(0) => return,
            turns => StatusSlot::new(stacks, turns.unwrap_or(0)),
        };
        let is_own_turn = bearer == usize::from(self.state.actor) && !book.has_own_countdown;
        let (turns, is_fresh) = (slot.turns(), if is_weakened { had.is_fresh() } else { is_own_turn });
        *self.cell(bearer, cell) = slot.with_freshness(is_fresh).0;
        self.set_source(bearer, status, source);
        self.events.emit(Event::StatusGiven { who: self.who(bearer), status, stacks, turns });
        self.fit_resized_pools(bearer, status);
    }

    /// Ends a status that is no trait, and all that it sustains.
    pub(super) fn cure(&mut self, bearer: usize, status: usize) {
        if self.end_status(bearer, status) && !self.book.statuses_bound_to_source.is_empty() {
            self.end_what_is_sustained(vec![(bearer, status)]);
        }
    }

    /// False if there was none to end.
    fn end_status(&mut self, bearer: usize, status: usize) -> bool {
        let (book, rule) = (self.book, &self.book.statuses[status]);
        let slot = book.status_slot(self.state, bearer, status);
        let Some(cell) = rule.cell.filter(|_| slot.is_held() && !slot.is_trait()) else { return false };
        *self.cell(bearer, cell) = 0;
        self.set_source(bearer, status, bearer);
        if rule.is_dying && !book.takes_part(self.state, bearer) {
            self.notes.note_fall(bearer);
            self.events.emit(Event::Died { who: self.who(bearer) });
        } else {
            self.events.emit(Event::StatusEnded { who: self.who(bearer), status });
        }
        self.fit_resized_pools(bearer, status);
        true
    }

    /// `ended` lists bearers and their statuses.
    fn end_what_is_sustained(&mut self, mut ended: Vec<(usize, usize)>) {
        while let Some((source, sustainer)) = ended.pop() {
            ended.extend(self.end_from_source(source, |rule| rule.sustained_by == Some(sustainer)));
        }
    }

    /// Ends those of the statuses that `source` gave which pass a test, and lists them with their bearers.
    fn end_from_source(&mut self, source: usize, test: impl Fn(&Status) -> bool) -> Vec<(usize, usize)> {
        let (book, mut ended) = (self.book, Vec::new());
        for &status in book.statuses_bound_to_source.iter().filter(|&&status| test(&book.statuses[status])) {
            for bearer in 0..self.state.fighters.into() {
                if book.source(self.state, bearer, status) == source && self.end_status(bearer, status) {
                    ended.push((bearer, status));
                }
            }
        }
        ended
    }

    /// For one who no longer stands. The dying keep their statuses, and so what those sustain.
    pub(super) fn end_statuses_bound_to(&mut self, source: usize) {
        let is_gone = !self.book.is_dying(self.state, source);
        self.end_bound_to(source, is_gone);
        if is_gone && !self.book.is_absent(self.state, source) {
            self.book.statuses_in_play.iter().for_each(|&status| self.set_source(source, status, source));
        }
    }

    fn end_bound_to(&mut self, source: usize, is_gone: bool) {
        let ended = self.end_from_source(source, |rule| rule.ends_with_source || is_gone);
        self.end_what_is_sustained(ended);
    }

    /// As the enemies of a fight leave, their statuses on members end or count as the members' own.
    pub(super) fn forget_enemy_sources(&mut self) {
        let (members, each) = (self.book.party.len(), self.book.sources_per_fighter);
        if each == 0 {
            return;
        }
        (members..self.state.fighters.into()).for_each(|enemy| self.end_bound_to(enemy, true));
        let sources = &mut self.state.extras_mut().sources;
        sources.truncate(members * each);
        for (at, source) in
            sources.iter_mut().enumerate().filter(|(_, source)| usize::from(**source) >= members)
        {
            *source = (at / each) as u8;
        }
    }

    fn set_source(&mut self, bearer: usize, status: usize, source: usize) {
        if let Some(place) = self.book.statuses[status].source_place {
            self.state.extras_mut().sources[bearer * self.book.sources_per_fighter + place] = source as u8;
        }
    }

    fn fit_resized_pools(&mut self, bearer: usize, status: usize) {
        for &pool in &self.book.statuses[status].resized_pools {
            self.without_asking(|play| {
                play.fit_pool(bearer, pool, Origin { by: bearer as u8, cause: Cause::Status(status) })
            });
        }
    }

    /// Takes a turn or a round off a status.
    pub(super) fn count_down(&mut self, bearer: usize, status: usize, cell: usize) {
        let slot = StatusSlot(*self.cell(bearer, cell));
        match slot.turns() {
            _ if slot.is_fresh() => {}
            0 => {}
            1 if self.book.statuses[status].lingers => *self.cell(bearer, cell) = slot.run_out().0,
            1 => self.cure(bearer, status),
            turns => *self.cell(bearer, cell) = StatusSlot::new(slot.stacks(), turns - 1).0,
        }
    }
}
