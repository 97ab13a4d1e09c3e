//! What hurts and fells the party, counted only for reports.

use crate::code::{HP, Hook};
use crate::event::{Cause, Event, Side};
use crate::rulebook::Rulebook;
use indexmap::IndexSet;
use rpg_core::front::{Measure, Per, Tally, Topic};

#[derive(Clone, Debug, Default)]
pub(super) struct Threats {
    /// The index of the first of these measures.
    first: usize,
    /// All that can change `hp` in this run.
    causes: IndexSet<Cause>,
}

impl Threats {
    pub(super) fn new(book: &Rulebook, first: usize) -> Self {
        let abilities = book.skills.iter().map(|skill| Cause::Ability(skill.ability));
        let statuses = book.statuses_in_play.iter().copied().map(Cause::Status);
        let of_fights =
            book.fights.iter().flat_map(|fight| &fight.hooks).any(|(moment, _)| moment.hook != Hook::Before);
        let of_rules = book.listeners.iter().any(|listeners| listeners.rules.is_some());
        let hooks =
            [(Cause::After, book.hears(Hook::After)), (Cause::Fight, of_fights), (Cause::Rules, of_rules)];
        let hooks = hooks.into_iter().filter_map(|(cause, is_in_play)| is_in_play.then_some(cause));
        Self {
            first,
            causes: abilities.chain(statuses).chain([Cause::Cost, Cause::Before]).chain(hooks).collect(),
        }
    }

    /// The damage of each cause, then the falls of each, then all falls.
    pub(super) fn list(&self, book: &Rulebook) -> Vec<Measure> {
        let group = |group, per, heading| {
            self.causes.iter().map(move |&it| {
                Measure::new(group, book.cause_name(it), per).in_table(Topic::Threat, heading)
            })
        };
        let damage = group("Damage to the party", Per::MeanOfGames, "damage");
        let falls = group("Members fall to", Per::ShareOf(self.first + 2 * self.causes.len()), "of falls");
        damage.chain(falls).chain([Measure::new("Falls", "in the party", Per::MeanOfGames)]).collect()
    }

    pub(super) fn count(&self, event: &Event, tally: &mut Tally<'_>) {
        if let Event::Changed { who, number: HP, change: change @ ..0, now, cause, .. } = *event
            && who.side == Side::Party
            && let Some(index) = self.causes.get_index_of(&cause)
        {
            tally.add(self.first + index, change.unsigned_abs().into());
            tally.add(self.first + self.causes.len() + index, (now == 0).into());
            tally.add(self.first + 2 * self.causes.len(), (now == 0).into());
        }
    }
}
