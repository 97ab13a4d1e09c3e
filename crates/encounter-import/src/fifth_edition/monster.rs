//! Reads the features of a stat block, and keeps account of what it does not understand.

use super::action::{Action, Timing, best, named};
use super::multiattack::{self, Multiattack, Routine};
use super::spells::Casting;
use super::stat_block::{Feature, Limit, Section, StatBlock};
use super::words::{self, CONDITIONS, DAMAGE_TYPES, Sentence};
use super::{Unread, traits};

#[derive(Debug, Default)]
pub(super) struct Monster {
    pub(super) name: String,
    pub(super) block: StatBlock,
    pub(super) actions: Vec<Action>,
    /// The attacks of a turn.
    pub(super) routine: Routine,
    pub(super) heads: Option<i32>,
    pub(super) casting: Option<Casting>,
    /// Keys of its entry that traits give.
    pub(super) keys: toml::Table,
    pub(super) rates: Vec<(String, f64)>,
    pub(super) traits: Vec<&'static str>,
    pub(super) stock_abilities: Vec<&'static str>,
    /// The conditions under which it has advantage.
    pub(super) favoured: Vec<&'static str>,
    pub(super) inert: Vec<String>,
    pub(super) left_out: Vec<String>,
    pub(super) unread: Vec<Unread>,
}

impl Monster {
    pub(super) fn new(name: String, mut block: StatBlock) -> Self {
        let mut features = std::mem::take(&mut block.features);
        share_limits(&mut features);
        let own = words::words(&format!(
            "{} {}",
            block.name,
            block.kind.split([',', '(']).next().unwrap_or_default()
        ));
        let mut monster = Self { name, block, ..Self::default() };
        monster.read_defences();
        // Traits, legendary actions and the multiattack refer to the actions.
        features.sort_by_key(|it| (it.name == "Multiattack", it.section != Section::Actions));
        for feature in &features {
            let mut sentences = words::sentences(&feature.text, &own);
            // Some texts repeat their title.
            sentences.retain(|sentence| sentence.written.trim_end_matches('.') != feature.name);
            match monster.read_feature(feature, &sentences) {
                Some(unread) => monster.leave_out(
                    format!("part of {}", feature.name),
                    &feature.name,
                    unread.iter().map(|it| &it.written),
                ),
                None if sentences.is_empty() => {
                    monster.leave_out(feature.name.clone(), &feature.name, [&feature.name])
                }
                None => monster.leave_out(
                    feature.name.clone(),
                    &feature.name,
                    sentences.iter().map(|it| &it.written),
                ),
            }
        }
        if monster.routine.is_empty() {
            monster
                .routine
                .extend(best(&monster.actions, |_, action| action.is_plain_attack()).map(|it| (it, 1)));
        }
        monster
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        self.keys.insert(key.into(), value.into());
    }

    fn leave_out<'s>(
        &mut self,
        what: String,
        feature: &str,
        sentences: impl IntoIterator<Item = &'s String>,
    ) {
        let before = self.unread.len();
        for sentence in sentences {
            self.unread.push(Unread {
                monster: self.name.clone(),
                feature: feature.into(),
                sentence: sentence.clone(),
            });
        }
        if self.unread.len() > before && !self.left_out.contains(&what) {
            self.left_out.push(what);
        }
    }

    fn read_defences(&mut self) {
        let StatBlock { vulnerabilities, resistances, immunities, .. } = self.block.clone();
        for (title, text, rate) in [
            ("vulnerabilities", vulnerabilities, 2.0),
            ("resistances", resistances, 0.5),
            ("immunities", immunities, 0.0),
        ] {
            for part in text.split(';') {
                if self.read_defence(&words::words(part), rate).is_none() {
                    self.leave_out(format!("one of its {title}"), title, [&part.trim().to_owned()]);
                }
            }
        }
    }

    /// The party has no silvered or adamantine weapons, so those exceptions change nothing.
    fn read_defence(&mut self, words: &[String], rate: f64) -> Option<()> {
        let is_mundane = words.iter().any(|word| word == "nonmagical");
        let mut rates = Vec::new();
        for word in words.iter().map(String::as_str) {
            match word {
                "bludgeoning" | "piercing" | "slashing" if is_mundane => {}
                _ if DAMAGE_TYPES.contains(&word) => rates.push((word.into(), rate)),
                _ if rate == 0.0
                    && (CONDITIONS.contains(&word) || word == "grappled" || word == "petrified") =>
                {
                    rates.push((words::capitalized(word), rate));
                }
                "and" | "damage" | "exhaustion" | "deafened" | "none" => {}
                _ if is_mundane => {}
                _ => return None,
            }
        }
        self.rates.extend(rates);
        if is_mundane {
            self.set("nonmagical", rate);
        }
        Some(())
    }

    /// Gives the sentences that are not understood, or `None` if that is all of them.
    fn read_feature<'s>(
        &mut self,
        feature: &Feature,
        sentences: &'s [Sentence],
    ) -> Option<Vec<&'s Sentence>> {
        match (feature.section, feature.name.as_str()) {
            (Section::Other, _) => None,
            // Every fighter counts as Medium.
            (_, name)
                if traits::is_inert(feature, sentences)
                    || sentences.first().is_some_and(|it| it.has("against a small or smaller")) =>
            {
                self.inert.extend((!self.inert.contains(&feature.name)).then(|| name.into()));
                Some(Vec::new())
            }
            (_, name) if name.ends_with("Spellcasting") => {
                let unknown = self.casting.get_or_insert_default().read(feature, &self.block)?;
                self.leave_out(format!("the spells {}", unknown.join(", ")), name, &unknown);
                Some(Vec::new())
            }
            (Section::Actions, "Multiattack") => Some(self.read_multiattack(sentences)),
            (Section::Traits | Section::Reactions, _)
            | (_, "Invisibility" | "Invisible Passage" | "Leadership") => self.read_trait(feature, sentences),
            (Section::Actions, _) => self.read_action(feature, sentences, Timing::Action),
            (Section::BonusActions, _) => self.read_action(feature, sentences, Timing::BonusAction),
            (Section::LegendaryActions, _) => {
                self.read_action(feature, sentences, Timing::Legendary(feature.cost))
            }
        }
    }

    fn read_multiattack<'s>(&mut self, sentences: &'s [Sentence]) -> Vec<&'s Sentence> {
        let actions = self.actions.iter().take_while(|action| action.timing == Timing::Action).count();
        let Multiattack { routine, stand_ins, unread } =
            multiattack::read(sentences, &self.actions[..actions], self.heads);
        stand_ins.into_iter().for_each(|index| self.actions[index].timing = Timing::Attack);
        for (index, count) in routine {
            let action = &mut self.actions[index];
            action.timing = match (action.attack, action.needs) {
                (Some(_), _) => Timing::Attack,
                (None, Some(_)) => Timing::BonusAction,
                (None, None) => Timing::Prelude,
            };
            self.routine.extend((action.attack.is_some() && count > 0).then_some((index, count)));
        }
        unread
    }

    fn read_action<'s>(
        &mut self,
        feature: &Feature,
        sentences: &'s [Sentence],
        timing: Timing,
    ) -> Option<Vec<&'s Sentence>> {
        let mut action = Action::new(feature, timing);
        let (first, rest) = sentences.split_first()?;
        let unread = match self.action_used_by(first) {
            Some((used, more)) => {
                action = Action { name: action.name, timing, limit: feature.limit, charge: None, ..used };
                if !action.read(&[more]).is_empty() {
                    return None;
                }
                action.read(rest)
            }
            None => action.read(sentences),
        };
        // A monster has one charge, which those that recharge alike can share only if they are options of one action.
        let is_second_charge = |other: &Action| {
            matches!((other.limit, action.limit), (Limit::Recharge(_), Limit::Recharge(_)))
                && !(other.name.ends_with("Breath") && action.name.ends_with("Breath"))
        };
        (action.does_something() && !self.actions.iter().any(is_second_charge))
            .then(|| self.actions.push(action))
            .map(|()| unread)
    }

    /// For such as "It makes one tail attack": that action, and the rest of the sentence.
    fn action_used_by(&self, sentence: &Sentence) -> Option<(Action, Sentence)> {
        let openings = [
            "@ makes a|an|one attack with its",
            "@ makes a|an|one",
            "@ uses its?",
            "@ moves up to half its speed and it makes one",
        ];
        let (start, (used, length)) = openings.iter().find_map(|opening| {
            let (start, _) = words::matches(opening, &sentence.words)?;
            Some((start, named(&self.actions, &sentence.words[start..])?))
        })?;
        let rest = &sentence.words[start + length..];
        let (skipped, _) =
            words::matches("attack? or * $", rest).or_else(|| words::matches("attack?", rest))?;
        Some((self.actions[used].clone(), Sentence { written: String::new(), words: rest[skipped..].into() }))
    }
}

/// "Breath Weapons (Recharge 5-6)" only gives its limit to the breaths after it.
fn share_limits(features: &mut Vec<Feature>) {
    let mut shared = None;
    features.retain_mut(|feature| {
        let is_heading =
            feature.text.contains("one of the following breath weapons") && feature.text.len() < 100;
        match shared.filter(|_| feature.name.ends_with("Breath")) {
            Some(limit) => feature.limit = limit,
            None => shared = is_heading.then_some(feature.limit),
        }
        !is_heading
    });
}
