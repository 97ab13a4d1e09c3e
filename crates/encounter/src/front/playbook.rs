//! A member's tactics as the lab's plain rules, and back.

use super::game::Encounter;
use super::vocabulary::{AboutTargets, Phrasebook, Topic};
use crate::arithmetic::Binary;
use crate::code::{Expr, FieldSort};
use crate::rulebook::{Kind, Tactic};
use crate::scenario::Target;
use rpg_core::front::{Phrase, Playbook, Rule, Vocabulary};
use std::sync::Arc;

const PASS: &str = "pass";

/// The words for a formula of the scenario's own are that formula.
fn listed_words(formula: &str) -> String {
    format!("`{}`", Vec::from_iter(formula.split_whitespace()).join(" "))
}

impl Encounter {
    fn phrasebook(&self) -> &Phrasebook {
        self.phrasebook.get_or_init(|| Phrasebook::new(&self.book).into())
    }

    /// The name in a rule for the kind's skill at this place, or for passing.
    fn ability_name(&self, kind: &Kind, skill: Option<usize>) -> &str {
        skill.map_or(PASS, |place| &self.book.abilities[self.book.skills_of(kind)[place].ability].name)
    }

    /// What the kind can do in a turn.
    fn options(&self, kind: &Kind) -> impl Iterator<Item = Option<usize>> {
        let skills =
            self.book.skills_of(kind).iter().enumerate().filter(|(_, skill)| skill.trigger.is_none());
        skills.map(|(place, _)| Some(place)).chain(self.book.may_pass.then_some(None))
    }

    pub(super) fn playbook(&self, member: usize) -> Playbook {
        let (kind, phrases) = (&self.book.kinds[member], self.phrasebook());
        let listed = |formula: &String| {
            let known = phrases.foes.picks.iter().find(|pick| pick.formula == *formula).cloned();
            known.unwrap_or_else(|| Phrase { formula: formula.clone(), words: listed_words(formula) }.into())
        };
        let rules = Vec::from_iter(kind.tactics.iter().zip(&kind.written_tactics).map(|(rule, written)| {
            Rule {
                ability: self.ability_name(kind, rule.skill).into(),
                when: written
                    .when
                    .iter()
                    .map(|it| Phrase { formula: it.clone(), words: listed_words(it) }.into())
                    .collect(),
                pick: written.pick.as_ref().map(listed),
            }
        }));
        let has_it = |field: usize| {
            self.book.fields[field].sort == FieldSort::Stat || kind.starts[field + 1] != Some(0)
        };
        let own_numbers: Topic =
            phrases.own_numbers.iter().filter(|it| has_it(it.0)).flat_map(|it| it.1.clone()).collect();
        let aim = |skill: Option<usize>| {
            skill.map_or(Target::User, |place| self.book.skills_of(kind)[place].target)
        };
        let vocabulary = |skill: Option<usize>| {
            let none = AboutTargets::default();
            let about = match aim(skill) {
                Target::Foe | Target::Foes => &phrases.foes,
                Target::Ally | Target::Allies | Target::Fallen | Target::Any => &phrases.allies,
                Target::User | Target::Everyone => &none,
            };
            let topics =
                phrases.general.iter().chain([&own_numbers]).chain(&about.topics).filter(|it| !it.is_empty());
            let mut picks = if aim(skill).is_picked() { about.picks.clone() } else { Topic::new() };
            for ((rule, written), plain) in kind.tactics.iter().zip(&kind.written_tactics).zip(&rules) {
                let suits = rule.skill == skill || written.is_pick_general && aim(rule.skill) == aim(skill);
                picks.extend(plain.pick.clone().filter(|pick| suits && !picks.contains(pick)));
            }
            Vocabulary {
                ability: self.ability_name(kind, skill).into(),
                topics: topics.cloned().collect(),
                picks,
            }
        };
        Playbook { member: kind.name.clone(), abilities: self.options(kind).map(vocabulary).collect(), rules }
    }

    /// Leaves out a rule whose ability or words this game does not know.
    pub(super) fn compile_rules(&self, member: usize, rules: &[Rule]) -> Vec<Tactic> {
        rules.iter().filter_map(|rule| self.compile_rule(&self.book.kinds[member], rule)).collect()
    }

    fn compile_rule(&self, kind: &Kind, rule: &Rule) -> Option<Tactic> {
        let skill = self.options(kind).find(|&skill| self.ability_name(kind, skill) == &*rule.ability)?;
        let listed = || kind.tactics.iter().zip(&kind.written_tactics);
        let new = |phrase: &Phrase| self.phrasebook().code.get(&phrase.words).cloned();
        let condition = |phrase: &Arc<Phrase>| {
            let own = listed()
                .find(|(it, written)| it.skill == skill && written.when.as_ref() == Some(&phrase.formula));
            own.and_then(|(it, _)| it.when.clone()).or_else(|| new(phrase))
        };
        let conditions = rule.when.iter().map(condition).collect::<Option<Vec<_>>>()?;
        let both = |left: Arc<Expr>, right: Arc<Expr>| {
            Expr::clone(&left).then(Binary::And, Expr::clone(&right)).into()
        };
        let mut tactic = Tactic {
            skill,
            when: conditions.into_iter().reduce(both),
            pick: None,
            sign: 1.0,
            weight: None,
            faces: Vec::new(),
        };
        if let Some(pick) = &rule.pick {
            let mut own = listed().filter(|(it, written)| it.skill == skill || written.is_pick_general);
            (tactic.pick, tactic.sign) =
                match own.find(|(_, written)| written.pick.as_ref() == Some(&pick.formula)) {
                    Some((it, _)) => (it.pick.clone(), it.sign),
                    None => (Some(new(pick)?), 1.0),
                };
        }
        Some(tactic)
    }
}
