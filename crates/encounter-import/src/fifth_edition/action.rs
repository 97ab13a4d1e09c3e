//! What the clauses of an action add up to.

use super::phrases::{Clause, Damage, clauses};
use super::stat_block::{Feature, Limit};
use super::words::{self, Sentence};

/// About the damage that these are worth, to weigh an attack that gives one against a plain one.
const WORTH_OF_CONDITIONS: [(&[&str], f64); 2] =
    [(&["paralyzed", "petrified", "stunned", "unconscious"], 10.0), (&["poisoned", "restrained"], 2.0)];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Action {
    pub(super) name: String,
    pub(super) timing: Timing,
    pub(super) limit: Limit,
    pub(super) attack: Option<Attack>,
    /// What a hit does, or what comes without a roll.
    pub(super) hit: Effect,
    pub(super) save: Option<Save>,
    /// What a charge adds to a hit.
    pub(super) charge: Option<Box<Self>>,
    pub(super) catches: Option<i32>,
    pub(super) needs: Option<&'static str>,
    pub(super) when_bloodied: Option<String>,
    pub(super) heals: Option<String>,
    pub(super) escape_dc: Option<i32>,
    pub(super) is_magic: bool,
    pub(super) is_once_a_round: bool,
    pub(super) regurgitates: Option<Regurgitation>,
    /// Values of the scenario that it sets.
    pub(super) values: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Timing {
    #[default]
    Action,
    /// One of the attacks of a multiattack.
    Attack,
    BonusAction,
    /// It comes with a multiattack, before the attacks.
    Prelude,
    /// A bonus attack on one whom a charge has knocked down.
    AfterCharge,
    /// A bonus attack in a turn in which it has felled someone.
    AfterKill,
    /// For this many legendary actions.
    Legendary(i32),
    /// As a foe's turn starts. A near one reaches only the front line.
    Aura {
        is_near: bool,
    },
    WhenHit,
    OnDeath,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Regurgitation {
    pub(super) damage: i32,
    pub(super) dc: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Attack {
    pub(super) to_hit: i32,
    pub(super) is_ranged: bool,
    pub(super) is_spell: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Save {
    pub(super) dc: i32,
    pub(super) ability: &'static str,
    pub(super) failure: Effect,
    pub(super) worse: Option<&'static str>,
    pub(super) halves: bool,
    pub(super) repeats: bool,
    pub(super) is_hard_to_end: bool,
    pub(super) gives_immunity: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Effect {
    /// At most two.
    pub(super) damage: Vec<Damage>,
    pub(super) conditions: Vec<&'static str>,
    pub(super) turns: Option<i32>,
    pub(super) lingers: Option<Damage>,
    pub(super) drains: bool,
    pub(super) feeds: bool,
    pub(super) spares: bool,
    pub(super) drops_to_zero: bool,
}

impl Effect {
    fn average(&self) -> f64 {
        self.damage.iter().map(Damage::average).sum()
    }

    fn hindrance(&self) -> f64 {
        let is_given = |conditions: &[&str]| conditions.iter().any(|it| self.conditions.contains(it));
        WORTH_OF_CONDITIONS.iter().find(|(conditions, _)| is_given(conditions)).map_or(0.0, |it| it.1)
    }
}

impl Action {
    pub(super) fn new(feature: &Feature, timing: Timing) -> Self {
        Self { name: feature.name.clone(), timing, limit: feature.limit, ..Self::default() }
    }

    /// Takes in what the sentences say, and gives those that it does not understand.
    ///
    /// A sentence counts whole or not at all, except that the damage of a hit always counts. Whatever follows one
    /// that is not understood may depend on it, and so does not count either, unless that one only describes.
    pub(super) fn read<'s>(&mut self, sentences: &'s [Sentence]) -> Vec<&'s Sentence> {
        let (mut unread, mut is_lost) = (Vec::new(), false);
        for sentence in sentences {
            let (clauses, is_whole) = clauses(&sentence.words);
            if is_whole && clauses.iter().all(|clause| *clause == Clause::Nothing) {
                continue;
            }
            let mut tried = self.clone();
            if !is_lost && is_whole && clauses.iter().all(|clause| tried.add(clause.clone()).is_some()) {
                *self = tried;
                continue;
            }
            if self.hit.damage.is_empty() && self.save.is_none() {
                let is_of_hit =
                    |it: &Clause| matches!(it, Clause::Attack { .. } | Clause::Damage(_) | Clause::Nothing);
                // Further damage right before the unknown words may hold only in some case.
                let is_damage = |it: &&Clause| matches!(it, Clause::Damage(_));
                let is_doubtful = clauses.last().filter(is_damage).is_some()
                    && clauses.iter().filter(is_damage).count() > 1;
                let sure = clauses.len() - usize::from(is_doubtful);
                for clause in clauses.into_iter().take(sure).take_while(is_of_hit) {
                    if self.attack.is_some() || matches!(clause, Clause::Attack { .. }) {
                        self.add(clause);
                    }
                }
            }
            is_lost |= self.does_something() || words::matches("@ ~ $", &sentence.words).is_none();
            unread.push(sentence);
        }
        // A save whose outcome was not understood is not rolled.
        self.save.take_if(|save| save.failure == Effect::default());
        unread
    }

    fn effect(&mut self) -> &mut Effect {
        self.save.as_mut().map_or(&mut self.hit, |save| &mut save.failure)
    }

    /// `None` if the clause does not fit with those before it.
    fn add(&mut self, clause: Clause) -> Option<()> {
        if let Some(charge) = &mut self.charge {
            let is_first_damage = matches!(clause, Clause::Damage(_)) && charge.hit.damage.is_empty();
            let fits = is_first_damage || matches!(clause, Clause::Condition("prone") | Clause::Nothing);
            return fits.then(|| charge.add(clause))?;
        }
        match clause {
            Clause::Charges => self.charge = Some(self.attack.map(|_| Box::default())?),
            Clause::OnceARound => self.is_once_a_round = true,
            Clause::Attack { to_hit, is_ranged, is_spell } if self.attack.is_none() => {
                self.attack = Some(Attack { to_hit, is_ranged, is_spell });
            }
            Clause::Save { dc, ability } if self.save.is_none() => {
                self.save = Some(Save { dc, ability, ..Save::default() })
            }
            Clause::Damage(damage) if self.effect().damage.len() < 2 => self.effect().damage.push(damage),
            Clause::Attack { .. } | Clause::Save { .. } | Clause::Damage(_) => return None,
            Clause::WhenBloodied(amount) => self.when_bloodied = Some(amount),
            Clause::HalfOnSave => self.save.as_mut()?.halves = true,
            Clause::Worse(condition) => self.save.as_mut()?.worse = Some(condition),
            Clause::SaveEnds => self.save.as_mut()?.repeats = true,
            Clause::ImmuneAfterSave => self.save.as_mut()?.gives_immunity = true,
            Clause::Catches(count) => self.catches = Some(count),
            Clause::Needs(condition) => self.needs = Some(condition),
            Clause::Condition(condition) if self.effect().conditions.contains(&condition) => {}
            Clause::Condition(condition) => self.effect().conditions.push(condition),
            Clause::Grapples => return self.add(Clause::Condition("grappled")),
            Clause::Turns(turns) => self.effect().turns = Some(turns.max(1)),
            Clause::EscapeDc(dc) => self.escape_dc = Some(dc),
            Clause::Lingers(damage) => {
                let effect = self.effect();
                super::script::lingering_status(&effect.conditions)?;
                effect.lingers = Some(damage);
            }
            Clause::Drains => self.effect().drains = true,
            Clause::FeedsOnDrain => self.effect().feeds = true,
            Clause::Spares => self.effect().spares = true,
            Clause::DropsToZero => self.effect().drops_to_zero = true,
            Clause::Heals(amount) => self.heals = Some(amount),
            Clause::IsMagic => self.is_magic = true,
            Clause::FavoursHeld { always_hits: false } => {
                self.values.push(("favoured", "has(b, 'Grappled')".into()))
            }
            Clause::FavoursHeld { always_hits: true } => {
                self.values.push(("to_hit", format!("has(b, 'Grappled') ? 100 : {}", self.attack?.to_hit)));
            }
            Clause::TriplesCritical => self.values.push(("brutal", "die - bonus(die) + extra".into())),
            Clause::HardToEnd => {
                let save = self.save.as_mut()?;
                (save.repeats, save.is_hard_to_end) = (true, true);
            }
            Clause::Regurgitates { damage, dc } => self.regurgitates = Some(Regurgitation { damage, dc }),
            Clause::Bleeds(amount) => {
                self.effect().conditions.push("bleeding");
                self.values.push(("lingering", amount));
            }
            Clause::Nothing => {}
        }
        Some(())
    }

    pub(super) fn does_something(&self) -> bool {
        self.hit != Effect::default() || self.save.is_some() || self.heals.is_some()
    }

    pub(super) fn gives(&self, condition: &str) -> bool {
        let effects = self.save.iter().map(|save| &save.failure).chain([&self.hit]);
        effects.flat_map(|effect| &effect.conditions).any(|it| *it == condition)
    }

    /// Rough damage, to tell the best of several actions. Melee wins a tie.
    pub(super) fn worth(&self) -> f64 {
        let worth = |effect: &Effect| effect.average() + self.attack.map_or(0.0, |_| effect.hindrance());
        let saved = self
            .save
            .as_ref()
            .map_or(0.0, |save| worth(&save.failure) * if save.halves { 0.75 } else { 0.5 });
        let edge = if self.is_ranged() { 0.0 } else { 0.01 };
        (worth(&self.hit) + saved) * f64::from(self.catches.unwrap_or(1).min(3)) + edge
    }

    /// A save against it makes immune, so an area is worth only one use.
    pub(super) fn gives_immunity(&self) -> bool {
        self.save.as_ref().is_some_and(|save| save.gives_immunity)
    }

    pub(super) fn is_ranged(&self) -> bool {
        self.attack.is_some_and(|attack| attack.is_ranged)
    }

    /// An attack that it can make in any turn.
    pub(super) fn is_plain_attack(&self) -> bool {
        self.attack.is_some()
            && self.limit == Limit::AtWill
            && self.needs.is_none()
            && self.timing == Timing::Action
    }
}

/// The first of those with the most worth.
pub(super) fn best(actions: &[Action], test: impl Fn(usize, &Action) -> bool) -> Option<usize> {
    let passing = (0..actions.len()).filter(|&index| test(index, &actions[index]));
    passing.rev().max_by(|&left, &right| actions[left].worth().total_cmp(&actions[right].worth()))
}

/// The action whose name these words start with, in the singular or the plural, and the length of that name.
pub(super) fn named(actions: &[Action], words: &[String]) -> Option<(usize, usize)> {
    let same = |left: &str, right: &str| left.trim_end_matches('s') == right.trim_end_matches('s');
    let lengths = actions.iter().enumerate().filter_map(|(index, action)| {
        let name = words::words(&action.name);
        let fits = !name.is_empty()
            && name.len() <= words.len()
            && name.iter().zip(words).all(|(it, word)| same(it, word));
        fits.then_some((index, name.len()))
    });
    let by_last_word = || {
        let is_last = |action: &Action| {
            words::words(&action.name).last().zip(words.first()).is_some_and(|(it, word)| same(it, word))
        };
        actions
            .iter()
            .position(|action| action.attack.is_some() && is_last(action))
            .filter(|_| !same(&words[0], "attack"))
            .map(|index| (index, 1))
    };
    lengths.rev().max_by_key(|&(_, length)| length).or_else(by_last_word)
}
