//! The rules, fighters, abilities and statuses in words.

use super::forecast::word_chance;
use super::menu::STEPS_FOR_A_MENU;
use super::phrases::Phrasing;
use super::rehearsal::Spread;
use super::throws::Throws;
use crate::arithmetic::Binary;
use crate::code::{Expr, FieldSort, ModifierKind, Moment, Overrides, Tag, Watch};
use crate::event::Side;
use crate::rulebook::{Modifier, Rulebook, Skill};
use crate::rules::{Decision, State};
use crate::scenario::Turns;
use rpg_core::front::{Article, Text, Tone};
use std::collections::BTreeMap;

impl Rulebook {
    pub(super) fn word_rules(&self, text: &mut Text) {
        if !self.about.is_empty() {
            text.plain(&self.about);
        }
        let goal = match self.stages.iter().filter(|stage| stage.has_enemies).count() {
            0 | 1 => "the fight".into(),
            count => format!("{count} fights in a row"),
        };
        text.plain(format_args!("Win {goal} before the whole party falls. A fighter falls at 0 hp."));
        text.plain(match self.turns {
            Turns::Order => "Everyone acts in the order that the round's heading gives.",
            Turns::Plan => {
                "Everyone chooses first, in secret. Then the actions run, those of a higher priority first."
            }
            Turns::Gauge => "Each fighter's gauge fills at its own speed, and whoever's is full acts.",
        });
        if !self.slots.is_empty() {
            let names: Vec<_> = (0..self.slots.len()).map(|slot| self.slot_name(slot)).collect();
            text.plain(format_args!("A turn has these slots, to spend in any order: {}.", names.join(", ")));
        }
        text.plain("The menu shows what each ability would do, how likely that is, and [its cost].");
    }

    pub(super) fn articles(&self, state: &State) -> Vec<Article> {
        let mut abilities = BTreeMap::new();
        let fighters = (0..usize::from(state.fighters))
            .filter(|&it| self.side(it) == Side::Party || !self.is_absent(state, it));
        let mut articles: Vec<_> =
            fighters.map(|fighter| self.fighter_article(state, fighter, &mut abilities)).collect();
        articles.extend(abilities.into_values());
        let shown = self.statuses_in_play.iter().filter(|&&status| !self.statuses[status].is_hidden);
        articles.extend(shown.map(|&status| self.status_article(status)));
        articles
    }

    /// It also adds what each of the fighter's abilities would do to that ability's article.
    fn fighter_article(
        &self,
        state: &State,
        fighter: usize,
        abilities: &mut BTreeMap<usize, Article>,
    ) -> Article {
        let (name, kind) = (self.name_at(state, fighter), self.kind(state, fighter));
        let mut article =
            titled(if kind.form.side == Side::Party { "Party" } else { "Enemies" }, &name, &kind.about);
        if !self.takes_part(state, fighter) {
            article.text.say(Tone::Faint, if self.is_absent(state, fighter) { "Fled." } else { "Fallen." });
            return article;
        }
        let stats = self.shown_fields(state, fighter, FieldSort::Stat);
        let stats = stats.map(|it| format!("{} {}", self.fields[it].label, self.read(state, fighter, it)));
        let stats: String =
            stats.chain(self.word_figures(&kind.values)).map(|it| format!(", {it}")).collect();
        article.text.plain(format_args!("{}{stats}.", self.condition(state, fighter)));
        let traits = kind
            .traits
            .iter()
            .map(|&it| &self.statuses[it])
            .filter(|it| !it.is_hidden)
            .map(|it| it.name.clone());
        for (title, list) in [("Traits", traits.collect()), ("Rates", self.word_rates(&kind.rates))] {
            if !Vec::is_empty(&list) {
                article.text.plain(format_args!("{title}: {}.", list.join(", ")));
            }
        }

        let state = &self.as_in_its_turn(state, fighter);
        let budget = STEPS_FOR_A_MENU / (u64::from(state.fighters) * kind.skills.len().max(1) as u64);
        for (place, skill) in self.skills_of(kind).iter().enumerate() {
            let ability = &self.abilities[skill.ability];
            let (effects, figures) = (
                self.word_skill(state, fighter, place, skill, budget),
                self.word_figures(&ability.values).join(", "),
            );
            let line =
                format!("{}{effects}{}{figures}", ability.name, if figures.is_empty() { "" } else { "; " });
            article.text.plain(&line);
            let own = abilities
                .entry(skill.ability)
                .or_insert_with(|| titled("Abilities", &ability.name, &ability.about));
            own.text.plain(format_args!("{name}'s {line}"));
        }
        if kind.form.side == Side::Enemies {
            article.text.say(
                Tone::Notice,
                format_args!("Next, as things stand: {}.", self.next_moves(state, fighter)),
            );
        }
        article
    }

    /// Those of these values that are plain numbers or dice, such as "die 1d8+2".
    fn word_figures(&self, values: &Overrides) -> Vec<String> {
        let shown = values.0.iter().filter(|(value, _)| !self.values[*value].is_hidden);
        shown
            .filter_map(|(value, formula)| {
                Some(format!("{} {}", self.values[*value].name.replace('_', " "), word_figure(formula)?))
            })
            .collect()
    }

    /// The state as if this fighter's turn came now, and with nothing of what anyone has planned.
    fn as_in_its_turn(&self, state: &State, fighter: usize) -> State {
        let mut state = state.clone();
        if usize::from(state.actor) != fighter {
            (state.actor, state.actions) = (fighter as u8, 0);
            self.refill_slots(&mut state, fighter);
        }
        state.extras_mut().plans.clear();
        state
    }

    fn word_skill(&self, state: &State, user: usize, place: usize, skill: &Skill, budget: u64) -> String {
        if let Some((moment, watch)) = skill.trigger {
            let whose = match watch {
                Watch::Itself => "",
                Watch::Allies => "for any ally, ",
                Watch::Foes => "for any foe, ",
            };
            return format!(" (a reaction: {whose}{})", self.word_moment(moment));
        }
        let effects = match self.obstacle(state, user, skill) {
            Some(obstacle) => format!(" (unavailable: {})", self.word_obstacle(state, user, skill, obstacle)),
            None => self.offer(state, user, place, budget).0,
        };
        effects + &self.word_price(state, skill, &self.scope(user, skill))
    }

    /// Such as "when it is hurt", or "on hit" for a scenario's own `on_hit`.
    pub(super) fn word_moment(&self, moment: Moment) -> String {
        match moment.hook.spec().words {
            "" => self.triggers[usize::from(moment.trigger)].replace('_', " "),
            words => words.into(),
        }
    }

    fn word_rates(&self, rates: &[(Tag, f64)]) -> Vec<String> {
        let word = |&(tag, rate): &(Tag, f64)| match rate {
            0.0 => format!("immune to {}", self.tags[tag]),
            _ => format!("{} x{rate}", self.tags[tag]),
        };
        rates.iter().filter(|(_, rate)| *rate != 1.0).map(word).collect()
    }

    /// What a fighter's tactics may choose, with the chances.
    fn next_moves(&self, state: &State, fighter: usize) -> String {
        if !self.can_act(state, fighter) {
            return "it loses its turn".into();
        }
        let (mut throws, mut chances) = (Throws::default(), BTreeMap::<_, f64>::new());
        loop {
            let decision = self.decide(state, fighter, &mut throws);
            *chances.entry(decision).or_default() += throws.chance();
            if !throws.advance() {
                break;
            }
        }
        let moves = chances.into_iter().map(|(decision, chance)| {
            let chance = word_chance(Spread(chance, chance));
            let Decision::Use { skill, target } = decision else { return format!("it waits{chance}") };
            let on = target
                .map_or_else(String::new, |target| format!(" on {}", self.name_at(state, target.into())));
            format!(
                "{}{on}{chance}",
                self.abilities[self.skills_of(self.kind(state, fighter))[skill].ability].name
            )
        });
        moves.collect::<Vec<_>>().join(", ")
    }

    fn status_article(&self, index: usize) -> Article {
        let status = &self.statuses[index];
        let mut article = titled("Statuses", &status.name, &status.about);
        let phrasing = Phrasing::new(self, "the bearer", "its source");
        let unit = if status.counts_rounds { "rounds" } else { "turns" };
        let mut facts =
            vec![match status.duration.as_deref().map(|duration| (duration.number(), duration)) {
                Some((Some(turns), _)) => format!("Lasts {}", self.word_span(index, turns as u32)),
                Some((_, rolled)) => {
                    format!("Lasts {} {unit}", phrasing.number(rolled).unwrap_or("some".into()))
                }
                None => "Lasts until something ends it".into(),
            }];
        let fields = self.fields.iter().filter(|it| !it.is_hidden).map(|it| (&it.label, &it.modifiers));
        for (name, modifiers) in
            fields.chain(self.values.iter().filter(|it| !it.is_hidden).map(|it| (&it.name, &it.modifiers)))
        {
            let own = modifiers.iter().filter(|modifier| modifier.status == index);
            facts.extend(own.map(|modifier| format!("{name} {}", word_modifier(modifier, &phrasing))));
        }
        facts.extend(self.word_rates(&status.rates));
        facts.extend(status.skips_turn.then(|| "no action".into()));
        facts.extend(status.is_dying.then(|| "at 0 hp, but not dead yet".into()));
        facts.extend((status.max_stacks > 1).then(|| format!("stacks up to {} times", status.max_stacks)));
        facts.extend(status.ends_with_source.then(|| "ends when its source falls".into()));
        facts.extend(
            status.sustained_by.map(|it| format!("ends with its source's {}", self.statuses[it].name)),
        );
        article.text.plain(format_args!("{}.", facts.join("; ")));
        for (moment, script) in &status.written_hooks {
            let (clauses, mut when) = (Phrasing::of_hook(self).clauses(script), self.word_moment(*moment));
            if !clauses.is_empty() {
                when[..1].make_ascii_uppercase();
                article.text.plain(format_args!("{when}: {}.", clauses.join("; ")));
            }
        }
        article
    }
}

fn word_figure(formula: &Expr) -> Option<String> {
    match formula {
        Expr::Number(number) => Some(number.to_string()),
        Expr::Dice { count, sides, plus: 0 } => Some(format!("{count}d{sides}")),
        Expr::Dice { count, sides, plus } => Some(format!("{count}d{sides}{plus:+}")),
        Expr::Chain(dice, rest) => match &rest[..] {
            [(Binary::Add, bonus)] => Some(format!("{}{:+}", word_figure(dice)?, bonus.number()?)),
            [(Binary::Subtract, bonus)] => Some(format!("{}{:+}", word_figure(dice)?, -bonus.number()?)),
            _ => None,
        },
        _ => None,
    }
}

fn word_modifier(modifier: &Modifier, phrasing: &Phrasing<'_>) -> String {
    match (modifier.kind, modifier.amount.number(), phrasing.number(&modifier.amount)) {
        (ModifierKind::Flat, Some(amount), _) => format!("{amount:+}"),
        (ModifierKind::Percent, Some(amount), _) => format!("{amount:+}%"),
        (ModifierKind::Times, _, Some(factor)) => format!("x{factor}"),
        (ModifierKind::Flat, _, Some(amount)) => format!("changes by {amount}"),
        _ => "changes".into(),
    }
}

fn titled(group: &'static str, name: &str, about: &str) -> Article {
    let mut article = Article::new(group, name);
    if !about.is_empty() {
        article.text.plain(about);
    }
    article
}
