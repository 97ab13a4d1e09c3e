//! What a state means, whatever cells hold it. Records check a hash of this text, so it is a part of their format.

use crate::code::{FieldSort, HP};
use crate::rulebook::Rulebook;
use crate::rules::{Awaiting, NOBODY, State};

impl Rulebook {
    pub(super) fn meaning(&self, state: &State) -> String {
        let turn = match state.awaiting {
            Awaiting::Won => "won".into(),
            Awaiting::Lost => "lost".into(),
            _ if state.chooser() == usize::from(NOBODY) => "between turns".into(),
            _ => format!("turn of {}", state.chooser()),
        };
        let shared = self
            .shared
            .iter()
            .enumerate()
            .map(|(index, it)| format!("{} {}", it.name, self.shared_number(state, index)));
        let fighters = (0..state.fighters.into()).map(|fighter| self.meaning_of_fighter(state, fighter));
        let lines: Vec<_> =
            [format!("fight {}", state.stage), turn].into_iter().chain(shared).chain(fighters).collect();
        lines.join("\n")
    }

    /// Of the dead only the name is left, since a state need not keep more of them.
    fn meaning_of_fighter(&self, state: &State, fighter: usize) -> String {
        let (kind, mut facts) = (self.kind(state, fighter), vec![self.name_at(state, fighter)]);
        if !self.takes_part(state, fighter) {
            facts.push(if self.is_absent(state, fighter) { "absent" } else { "dead" }.into());
            return facts.join(", ");
        }
        let declared =
            self.fields.iter().enumerate().take(self.gauge.map_or(usize::MAX, |gauge| gauge.field + 1));
        // A roll that never changes afterwards is in the record already, and a state may forget it.
        let numbers = declared.filter(|&(index, field)| {
            field.sort != FieldSort::Slot
                && (index == HP || kind.starts[index].is_some() || field.is_written[kind.form.side as usize])
        });
        facts.extend(
            numbers.map(|(index, field)| format!("{} {}", field.name, self.base(state, fighter, index))),
        );
        let statuses = self.statuses_of(state, fighter);
        facts.extend(statuses.map(|(it, slot)| {
            let spent = if slot.has_run_out() { ", run out" } else { "" };
            format!("{} x{} for {}{spent}", self.statuses[it].name, slot.stacks(), slot.turns())
        }));
        for skill in self.skills_of(kind) {
            let counters = [("uses", skill.uses_cell), ("wait", skill.wait_cell)].into_iter();
            let name = &self.abilities[skill.ability].name;
            facts.extend(counters.filter_map(|(what, cell)| {
                Some(format!("{name} {what} {}", self.cell(state, fighter, cell?)))
            }));
        }
        facts.join(", ")
    }
}
