//! Proposes edits to a draft.

use super::draft::{Action, Draft, Edit, Line, RuleId};
use rpg_core::front::{Phrase, Playbook, Rule, Vocabulary};
use rpg_core::{Chance, SeededDice};
use std::sync::Arc;

/// A rule with more conditions than this is hard to follow.
const MAX_CONDITIONS: usize = 3;

/// One or more edits that are tried together.
pub(super) type Proposal = Vec<Edit>;

pub(super) struct Neighbours<'a> {
    playbooks: &'a [Playbook],
    dice: SeededDice,
    next_id: RuleId,
}

/// The last of a member's picks that suits an ability.
fn usual_pick<'l>(lines: &'l [Line], words: &Vocabulary) -> Option<&'l Arc<Phrase>> {
    lines.iter().rev().filter_map(|line| line.rule.pick.as_ref()).find(|pick| words.picks.contains(pick))
}

impl<'a> Neighbours<'a> {
    pub(super) fn new(playbooks: &'a [Playbook], draft: &Draft, seed: u64) -> Self {
        let ids = draft.members.iter().flatten().map(|line| line.id + 1);
        let next_id = ids.chain(playbooks.iter().map(|book| book.rules.len())).max().unwrap_or(0);
        Self { playbooks, dice: SeededDice::new(seed), next_id }
    }

    /// A random proposal, if the kind that was drawn fits the member who was drawn.
    pub(super) fn propose(&mut self, draft: &Draft) -> Option<Proposal> {
        let member = self.below(self.playbooks.len().min(draft.members.len()))?;
        let lines = &draft.members[member];
        let edit = match self.dice.roll_bands(&[8, 1, 1, 5, 2, 2, 2, 2]) {
            0 => self.add(member, lines)?,
            1 => Edit { member, id: self.one_of(lines)?.id, action: Action::Drop },
            2 => {
                let Line { id, rule, .. } = self.one_of(lines)?;
                let above = self.one_of(lines).map(|line| line.id).filter(|above| above != id)?;
                Edit { member, id: *id, action: Action::Put(rule.clone(), Some(above)) }
            }
            3 => self.rewrite(member, lines, Self::narrow)?,
            4 => self.rewrite(member, lines, Self::loosen)?,
            5 => self.rewrite(member, lines, Self::repick)?,
            6 => self.special_case(member, lines)?,
            _ => return self.common_pick(member, draft),
        };
        Some(vec![edit])
    }

    /// Every edit that needs no new words: a rule dropped or moved up, or a new one without a condition.
    pub(super) fn plain_edits(&mut self, draft: &Draft) -> Vec<Proposal> {
        let mut edits = Vec::new();
        for (member, (lines, book)) in draft.members.iter().zip(self.playbooks).enumerate() {
            for (place, Line { id, rule, .. }) in lines.iter().enumerate() {
                let bare = Action::Rewrite(Rule { when: Vec::new(), ..rule.clone() });
                let moved = lines[..place].iter().map(|above| Action::Put(rule.clone(), Some(above.id)));
                edits.extend([Action::Drop, bare].into_iter().chain(moved).map(|action| Edit {
                    member,
                    id: *id,
                    action,
                }));
            }
            for words in &book.abilities {
                let pick = usual_pick(lines, words).or(words.picks.first()).cloned();
                let rule = Rule { ability: words.ability.clone(), when: Vec::new(), pick };
                for above in lines.iter().map(Some).chain([None]) {
                    edits.push(self.insert(member, rule.clone(), above));
                }
            }
        }
        // Shuffled, so that a party with more of them than a round can hold gets an even share.
        let mut shuffled = Vec::new();
        while let Some(index) = self.below(edits.len()) {
            shuffled.push(edits.swap_remove(index));
        }
        // Of two edits that play alike the first is kept, and one that adds no rule reads better.
        shuffled.sort_by_key(|edit| draft.find(edit.member, edit.id).is_none());
        shuffled.into_iter().map(|edit| vec![edit]).collect()
    }

    /// A new first rule for one of a member's abilities. It has no condition if `is_plain`, and else may have one.
    pub(super) fn new_first_rule(&mut self, draft: &Draft, is_plain: bool) -> Option<Edit> {
        let member = self.below(self.playbooks.len().min(draft.members.len()))?;
        let lines = &draft.members[member];
        let mut rule = self.new_rule(member, lines)?;
        rule.when.retain(|_| !is_plain);
        Some(self.insert(member, rule, lines.first()))
    }

    fn add(&mut self, member: usize, lines: &[Line]) -> Option<Edit> {
        let rule = self.new_rule(member, lines)?;
        let above = self.one_of(lines);
        Some(self.insert(member, rule, above))
    }

    fn insert(&mut self, member: usize, rule: Rule, above: Option<&Line>) -> Edit {
        self.next_id += 1;
        Edit { member, id: self.next_id, action: Action::Put(rule, above.map(|line| line.id)) }
    }

    /// It mostly picks its target as another of the member's rules does.
    fn new_rule(&mut self, member: usize, lines: &[Line]) -> Option<Rule> {
        let words = self.one_of(&self.playbooks[member].abilities)?;
        let pick = usual_pick(lines, words)
            .filter(|_| self.dice.roll(4) > 1)
            .or_else(|| self.one_of(&words.picks))
            .cloned();
        let when = self.condition(words).filter(|_| self.dice.roll(3) > 1);
        Some(Rule { ability: words.ability.clone(), when: when.into_iter().collect(), pick })
    }

    /// A copy of a rule that goes first under one more condition, as in "the healer before the others".
    fn special_case(&mut self, member: usize, lines: &[Line]) -> Option<Edit> {
        let place = self.below(lines.len())?;
        let mut rule = lines[place].rule.clone();
        self.narrow(&mut rule, self.vocabulary(member, &lines[place].rule)?)?;
        let above = self.one_of(&lines[..=place]);
        Some(self.insert(member, rule, above))
    }

    /// Has the whole party pick in one way, since one member alone who turns to another foe only spreads the damage.
    fn common_pick(&mut self, member: usize, draft: &Draft) -> Option<Proposal> {
        let words = self.one_of(&self.playbooks[member].abilities)?;
        let (pick, mut edits) = (self.one_of(&words.picks)?, Vec::new());
        for (member, (lines, book)) in draft.members.iter().zip(self.playbooks).enumerate() {
            for Line { id, rule, .. } in lines {
                if self.vocabulary(member, rule).is_some_and(|words| words.picks.contains(pick)) {
                    let rule = Rule { pick: Some(pick.clone()), ..rule.clone() };
                    edits.push(Edit { member, id: *id, action: Action::Rewrite(rule) });
                }
            }
            // Where no rule applies a member uses its first ability, so that gets a rule.
            let is_unlisted =
                |first: &&Vocabulary| lines.iter().all(|line| line.rule.ability != first.ability);
            if let Some(first) =
                book.abilities.first().filter(is_unlisted).filter(|it| it.picks.contains(pick))
            {
                let rule =
                    Rule { ability: first.ability.clone(), when: Vec::new(), pick: Some(pick.clone()) };
                edits.push(self.insert(member, rule, None));
            }
        }
        Some(edits)
    }

    fn rewrite(
        &mut self,
        member: usize,
        lines: &[Line],
        change: fn(&mut Self, &mut Rule, &Vocabulary) -> Option<()>,
    ) -> Option<Edit> {
        let line = self.one_of(lines)?;
        let mut rule = line.rule.clone();
        change(self, &mut rule, self.vocabulary(member, &line.rule)?)?;
        Some(Edit { member, id: line.id, action: Action::Rewrite(rule) })
    }

    fn narrow(&mut self, rule: &mut Rule, words: &Vocabulary) -> Option<()> {
        let condition = self.condition(words).filter(|new| !rule.when.contains(new))?;
        rule.when.push(condition);
        (rule.when.len() <= MAX_CONDITIONS).then_some(())
    }

    /// Drops a condition, and mostly puts another in its place: one on the same topic, if it has a topic.
    fn loosen(&mut self, rule: &mut Rule, words: &Vocabulary) -> Option<()> {
        let old = rule.when.remove(self.below(rule.when.len())?);
        let new = match words.topics.iter().find(|topic| topic.contains(&old)) {
            Some(topic) => self.one_of(topic).cloned(),
            None => self.condition(words),
        };
        rule.when.extend(new.filter(|new| !rule.when.contains(new) && self.dice.roll(3) > 1));
        Some(())
    }

    fn repick(&mut self, rule: &mut Rule, words: &Vocabulary) -> Option<()> {
        rule.pick = Some(self.one_of(&words.picks)?.clone());
        Some(())
    }

    fn condition(&mut self, words: &Vocabulary) -> Option<Arc<Phrase>> {
        let topic = self.one_of(&words.topics)?;
        self.one_of(topic).cloned()
    }

    fn vocabulary(&self, member: usize, rule: &Rule) -> Option<&'a Vocabulary> {
        self.playbooks[member].abilities.iter().find(|words| words.ability == rule.ability)
    }

    fn one_of<'t, T>(&mut self, items: &'t [T]) -> Option<&'t T> {
        items.get(self.below(items.len())?)
    }

    fn below(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.dice.roll(count as u32) as usize - 1)
    }
}
