//! Changes to numbers: raw ones, and `damage`, `heal`, `revive` and `kill`.

use super::eval::AnyDice;
use super::pending::{Firing, Origin, Saved, Tags};
use super::play::{AnyPlay, AnySink, Flow, Play};
use crate::arithmetic::{Assignment, BILLION, bounded, count, finite, whole};
use crate::code::{FieldId, FieldSort, HP, Hook};
use crate::event::{Cause, Event};

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    /// An assignment to a fighter's number. It knows no rates and no `before_damage`.
    #[inline]
    pub(super) fn change(
        &mut self,
        fighter: usize,
        field: FieldId,
        how: Assignment,
        amount: i64,
        origin: Origin,
    ) -> Flow {
        if field != HP {
            return self.erased().change_other(fighter, field, how, amount, origin);
        }
        let before = *self.cell(fighter, HP);
        let asked = how.difference(before, amount.max(0));
        let lost = -self.move_hp(fighter, asked, origin);
        if lost > 0 && (self.book.hears(Hook::OnHurt) || self.book.hears(Hook::OnFall)) {
            let amount = if how == Assignment::Subtract { -asked } else { lost.into() };
            return self.erased().after_raw_loss(fighter, amount, before, origin);
        }
        Ok(())
    }

    /// Moves `hp` as far as it can go, and gives that change.
    #[inline]
    fn move_hp(&mut self, fighter: usize, asked: i64, Origin { by, cause }: Origin) -> i32 {
        let before = *self.cell(fighter, HP);
        if before < 0 {
            return 0;
        }
        let mut now = bounded(i64::from(before) + asked, 0);
        if now > before {
            now = now.min(self.book.maximum(self.state, fighter, HP));
        }
        *self.cell(fighter, HP) = now;
        let (who, change) = (self.who(fighter), now - before);
        self.events.emit(Event::Changed {
            who,
            number: HP,
            asked,
            change,
            now,
            by: self.who(by.into()),
            cause,
        });
        if now == 0 && before > 0 {
            self.notes.note_fall(fighter);
            self.state.has_fallen |= fighter < self.book.party.len();
            self.events.emit(Event::Fell { who });
        } else if before == 0 && now > 0 {
            self.erased().rise(fighter);
        }
        change
    }
}

impl AnyPlay<'_> {
    pub(super) fn change_shared(&mut self, shared: usize, how: Assignment, amount: i64, cause: Cause) {
        let Some(cell) = self.book.shared[shared].cell else { return };
        let before = self.state.cells[cell];
        let now = bounded(i64::from(before) + how.difference(before, amount), -BILLION);
        self.state.cells[cell] = now;
        if now != before {
            self.events.emit(Event::SharedChanged { shared, change: now - before, now, cause });
        }
    }

    fn change_other(
        &mut self,
        fighter: usize,
        field: FieldId,
        how: Assignment,
        amount: i64,
        origin: Origin,
    ) -> Flow {
        let (book, rule) = (self.book, &self.book.fields[field]);
        let Some(cell) = rule.cell else { return Ok(()) };
        let before = *self.cell(fighter, cell);
        let asked = how.difference(before, if rule.sort.has_maximum() { amount.max(0) } else { amount });
        let mut now = bounded(i64::from(before) + asked, rule.sort.least());
        if rule.sort == FieldSort::Pool && now > before {
            now = now.min(book.maximum(self.state, fighter, field));
        }
        *self.cell(fighter, cell) = now;
        let (who, by, cause) = (self.who(fighter), self.who(origin.by.into()), origin.cause);
        self.events.emit(Event::Changed { who, number: field, asked, change: now - before, now, by, cause });
        if rule.sort == FieldSort::Maximum && book.fields[field - 1].sort == FieldSort::Pool {
            return self.fit_pool(fighter, field - 1, origin);
        }
        Ok(())
    }

    /// Lowers a pool to its maximum.
    pub(super) fn fit_pool(&mut self, fighter: usize, pool: FieldId, origin: Origin) -> Flow {
        let maximum = self.book.maximum(self.state, fighter, pool);
        if self.book.base(self.state, fighter, pool) <= maximum {
            return Ok(());
        }
        self.change(fighter, pool, Assignment::Set, maximum.into(), origin)
    }

    /// A raw loss counts as being hurt only if another's ability causes it.
    fn after_raw_loss(&mut self, fighter: usize, amount: i64, before: i32, origin: Origin) -> Flow {
        let is_hurt = usize::from(origin.by) != fighter && matches!(origin.cause, Cause::Ability(_));
        let tags = if let Cause::Ability(ability) = origin.cause {
            self.book.abilities[ability].tags.into()
        } else {
            Tags::default()
        };
        let hurt =
            Firing::new(Hook::OnHurt.into(), fighter, origin.by.into(), tags).after_loss(amount, before);
        (if is_hurt { Some(hurt) } else { self.next_in_chain(&hurt) })
            .map_or(Ok(()), |firing| self.fire(firing).map(drop))
    }

    pub(super) fn damage(
        &mut self,
        fighter: usize,
        dealer: usize,
        amount: i64,
        tags: Tags,
        origin: Origin,
    ) -> Flow {
        if !self.book.takes_part(self.state, fighter) {
            return Ok(());
        }
        let mut firing = Firing::new(Hook::BeforeDamage.into(), fighter, dealer, tags);
        (firing.passed.amount, firing.origin) =
            (Saved::new(self.rated(fighter, amount, tags) as f64), Some(origin));
        self.fire(firing).map(drop)
    }

    fn rated(&mut self, fighter: usize, amount: i64, tags: Tags) -> i64 {
        let rate = if tags == Tags::default() { 1.0 } else { self.book.rate(self.state, fighter, tags) };
        if rate == 1.0 || amount <= 0 {
            return amount.max(0);
        }
        self.events.emit(Event::Rated {
            who: self.who(fighter),
            percent: count(rate * 100.0 + 0.5, BILLION as u32),
        });
        whole(finite(amount as f64 * rate))
    }

    /// Does what follows a hook that all have heard, and gives the hook after that: damage leads to `on_hurt`, and
    /// that to `on_fall`.
    pub(super) fn next_in_chain(&mut self, done: &Firing) -> Option<Firing> {
        let fighter = usize::from(done.passed.subject);
        let next = |hook: Hook| Firing::new(hook.into(), fighter, done.other.into(), done.tags);
        if let Some(origin) =
            done.origin.filter(|_| !done.passed.is_cancelled && self.book.takes_part(self.state, fighter))
        {
            let (amount, before) = (whole(done.passed.amount.get()).max(0), *self.cell(fighter, HP));
            self.move_hp(fighter, -amount, origin);
            return (amount > 0).then(|| next(Hook::OnHurt).after_loss(amount, before));
        }
        let excess = done.excess.filter(|_| *self.cell(fighter, HP) == 0)?;
        let mut fall = next(Hook::OnFall);
        fall.passed.amount = Saved::new(excess as f64);
        Some(fall)
    }

    /// It raises the dying, but never the dead.
    pub(super) fn heal(&mut self, fighter: usize, amount: i64, tags: Tags, origin: Origin) {
        if self.book.takes_part(self.state, fighter) {
            let amount = self.rated(fighter, amount, tags);
            self.move_hp(fighter, amount, origin);
        }
    }

    pub(super) fn revive(&mut self, fighter: usize, hp: i64, origin: Origin) {
        if *self.cell(fighter, HP) == 0 {
            self.move_hp(fighter, hp.max(1), origin);
        }
    }

    /// No hook hears of it.
    pub(super) fn kill(&mut self, fighter: usize, origin: Origin) {
        if let hp @ 1.. = *self.cell(fighter, HP) {
            self.move_hp(fighter, (-hp).into(), origin);
        }
        self.end_dying(fighter);
    }

    fn rise(&mut self, fighter: usize) {
        self.events.emit(Event::Rose { who: self.who(fighter) });
        self.end_dying(fighter);
    }

    fn end_dying(&mut self, fighter: usize) {
        self.book.statuses_of_the_dying.iter().for_each(|&status| self.cure(fighter, status));
    }
}

impl Firing {
    /// As the hook of a subject who had the `hp` of `before`, and was dealt this `amount`.
    fn after_loss(mut self, amount: i64, before: i32) -> Self {
        self.passed.amount = Saved::new(amount as f64);
        self.excess = Some(amount - i64::from(before)).filter(|&excess| before > 0 && excess >= 0);
        self
    }
}
