//! Tactics that are being edited, and how they differ from the listed ones.

use rpg_core::front::{Playbook, Rule, Tactics};

/// Tells a rule from the member's others through all edits. That of a listed rule is its place in the list.
pub(super) type RuleId = usize;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub(super) id: RuleId,
    pub(super) rule: Rule,
    /// Whether an edit has set its place.
    is_placed: bool,
}

/// A change to the rule with this ID. It still applies after other edits.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) member: usize,
    pub(super) id: RuleId,
    pub(super) action: Action,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Drop,
    Rewrite(Rule),
    /// Adds or moves the rule, to stand above the one with that ID or else last.
    Put(Rule, Option<RuleId>),
}

impl Edit {
    /// The same new rule in another place.
    pub(super) fn above(&self, other: Option<RuleId>) -> Self {
        let Action::Put(rule, _) = &self.action else { return self.clone() };
        Self { action: Action::Put(rule.clone(), other), ..*self }
    }
}

/// Each member's rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub(super) members: Vec<Vec<Line>>,
}

impl Draft {
    pub(super) fn listed(playbooks: &[Playbook]) -> Self {
        let line = |(id, rule): (usize, &Rule)| Line { id, rule: rule.clone(), is_placed: false };
        Self {
            members: playbooks.iter().map(|book| book.rules.iter().enumerate().map(line).collect()).collect(),
        }
    }

    pub(crate) fn tactics(&self) -> Tactics {
        Tactics(
            self.members.iter().map(|lines| lines.iter().map(|line| line.rule.clone()).collect()).collect(),
        )
    }

    pub(super) fn first_id(&self, member: usize) -> Option<RuleId> {
        self.members[member].first().map(|line| line.id)
    }

    /// The place and the rule with this ID.
    pub(super) fn find(&self, member: usize, id: RuleId) -> Option<(usize, &Rule)> {
        self.members[member]
            .iter()
            .enumerate()
            .find(|(_, line)| line.id == id)
            .map(|(at, line)| (at, &line.rule))
    }

    pub(super) fn with(&self, edits: &[Edit]) -> Self {
        let mut draft = self.clone();
        for Edit { member, id, action } in edits {
            let lines = &mut draft.members[*member];
            if let Action::Rewrite(rule) = action {
                lines.iter_mut().filter(|line| line.id == *id).for_each(|line| line.rule = rule.clone());
                continue;
            }
            lines.retain(|line| line.id != *id);
            if let Action::Put(rule, above) = action {
                let place = lines.iter().position(|line| Some(line.id) == *above).unwrap_or(lines.len());
                lines.insert(place, Line { id: *id, rule: rule.clone(), is_placed: true });
            }
        }
        draft
    }

    /// The member and the ID of each rule that is not as it is listed.
    pub(super) fn changes_from(&self, listed: &Self) -> Vec<(usize, RuleId)> {
        let mut changes = Vec::new();
        for (member, (lines, originals)) in self.members.iter().zip(&listed.members).enumerate() {
            let edited = lines.iter().filter(|line| !originals.contains(line));
            let dropped = originals.iter().filter(|line| self.find(member, line.id).is_none());
            changes.extend(edited.chain(dropped).map(|line| (member, line.id)));
        }
        changes
    }

    /// Whether an edit has set the place of this rule.
    pub(super) fn is_placed(&self, member: usize, id: RuleId) -> bool {
        self.members[member].iter().any(|line| line.id == id && line.is_placed)
    }

    /// The same with one of those changes undone.
    pub(super) fn undoing(&self, (member, id): (usize, RuleId), listed: &Self) -> Self {
        let mut draft = self.clone();
        let lines = &mut draft.members[member];
        let kept_place = lines.iter().position(|line| line.id == id && !line.is_placed);
        lines.retain(|line| line.id != id);
        if let Some(original) = listed.members[member].get(id) {
            let above_later_ones = lines.iter().position(|line| !line.is_placed && line.id > id);
            lines.insert(kept_place.or(above_later_ones).unwrap_or(lines.len()), original.clone());
        }
        draft
    }
}
