//! What hurts and fells the party, counted only for reports.

use crate::code::HP;
use crate::{Cause, Encounter, Event, Side};
use indexmap::IndexSet;
use rpg_core::front::{Measure, Per, Tally, Topic};

/// All that can change `hp` in this run.
pub(super) fn causes(game: &Encounter) -> IndexSet<Cause> {
    let abilities =
        game.kinds.iter().flat_map(|kind| &kind.skills).map(|skill| Cause::Ability(skill.ability));
    let statuses = game.statuses_in_play.iter().copied().map(Cause::Status);
    abilities.chain(statuses).chain([Cause::Cost, Cause::Before]).collect()
}

impl Encounter {
    /// The damage of each cause, then the falls of each, then all falls.
    pub(super) fn threat_measures(&self) -> Vec<Measure> {
        let (first, causes) = (self.measures.list.len(), &self.measures.causes);
        let group = |group, per, heading| {
            causes.iter().map(move |&cause| {
                Measure::new(group, self.cause_name(cause), per).in_table(Topic::Threat, heading)
            })
        };
        let damage = group("Damage to the party", Per::MeanOfGames, "damage");
        let falls = group("Members fall to", Per::ShareOf(first + 2 * causes.len()), "of falls");
        damage.chain(falls).chain([Measure::new("Falls", "in the party", Per::MeanOfGames)]).collect()
    }

    pub(super) fn count_threat(&self, event: &Event, tally: &mut Tally<'_>) {
        let (first, causes) = (self.measures.list.len(), &self.measures.causes);
        if let Event::Changed { who, number: HP, change: change @ ..0, now, cause, .. } = *event
            && who.side == Side::Party
            && let Some(index) = causes.get_index_of(&cause)
        {
            tally.add(first + index, change.unsigned_abs().into());
            tally.add(first + causes.len() + index, (now == 0).into());
            tally.add(first + 2 * causes.len(), (now == 0).into());
        }
    }

    pub(super) fn cause_name(&self, cause: Cause) -> String {
        match cause {
            Cause::Ability(ability) => self.abilities[ability].name.clone(),
            Cause::Status(status) => format!("{} (status)", self.statuses[status].name),
            Cause::Cost => "costs in hp".into(),
            Cause::Before => "before a fight".into(),
        }
    }
}
