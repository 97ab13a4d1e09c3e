//! The rules, fighters, abilities and statuses in words.

use super::menu::obstacle;
use super::view::MAX_ENEMY_ROWS;
use super::wording::counted;
use crate::rules::{Profile, Skill};
use crate::state::Turn;
use crate::{Campaign, Formula, Role, State, Target, Who};
use rpg_core::front::{Article, Text, Tone};
use rpg_core::{Fighter, Game, Stacking, Stat, Status};

impl Campaign {
    pub(super) fn word_rules(&self, text: &mut Text) {
        let enemies = match self.enemies.len() {
            1 => "the enemy".into(),
            count => format!("{count} enemies, one at a time,"),
        };
        text.plain(format_args!("Defeat {enemies} before the whole party falls."));
        text.plain("Each round the fighters act, then the healers, and then the enemy.");
        if self.rules.formula == Formula::Subtract {
            text.plain("Damage is the attack less the target's defense.");
        }
        if !self.levels.rows().is_empty() {
            text.plain("A defeat earns XP, and XP earns levels.");
        }
        if !self.skills.is_empty() {
            text.plain("An ability leaves the menu while it cools down, and when its uses run out.");
            text.plain("The menu's numbers then shift, but a name always means the same move.");
        }
        if self.luck.is_on() {
            text.plain(format_args!("Luck is on: {}.", self.luck));
        }
    }

    pub(super) fn list_articles(&self, state: &State) -> Vec<Article> {
        let party = (0..self.party.len()).map(Who::Party);
        let mut articles: Vec<_> =
            party.chain([state.foe()]).map(|who| self.fighter_article(state, who)).collect();
        let waiting = self.enemies[state.enemy_index + 1..].iter().take(MAX_ENEMY_ROWS - 1);
        articles.extend(waiting.map(|enemy| self.waiting_article(enemy)));
        for skill in &self.skills {
            let mut article = Article::new("Abilities", &skill.ability.name);
            article.text.plain(self.ability_effect(skill));
            article.text.plain(limits(skill));
            skill.status.into_iter().for_each(|status| self.word_status_rule(status, &mut article.text));
            articles.push(article);
        }
        for (name, status) in self.status_names.iter().zip(&self.statuses) {
            let mut article = Article::new("Statuses", name);
            article.text.plain(status_effect(status));
            articles.push(article);
        }
        articles
    }

    fn fighter_article(&self, state: &State, who: Who) -> Article {
        let mut article = match who {
            Who::Party(member) => Article::new("Party", self.unique_name(member)),
            Who::Enemy(_) => Article::new("Enemies", self.name(who)),
        };
        let (combatant, text) = (state.get(who), &mut article.text);
        if !combatant.stands() {
            text.say(Tone::Faint, "Dead.");
            return article;
        }
        word_stats(self.profile(who), &self.under_statuses(combatant), text);
        let effects = self.effects(combatant);
        if !effects.is_empty() {
            text.plain(format_args!("Has {}.", effects.join(", ")));
        }
        word_ordinary_action(self.profile(who).role, who == state.foe(), text);
        for (ability, readiness) in self.repertoire(state, who) {
            let uses = readiness.uses_left.map(|left| counted(left, "use") + " left");
            let when = obstacle(readiness).or(uses).unwrap_or("ready".into());
            let skill = self.skill(ability);
            text.plain(format_args!("{} ({when}): {}", skill.ability.name, self.ability_effect(skill)));
        }
        if who == state.foe() && self.outcome(state).is_none() {
            text.say(Tone::Notice, format_args!("Next, as things stand: {}.", self.enemys_next_move(state)));
        }
        article
    }

    fn waiting_article(&self, enemy: &Profile) -> Article {
        let mut article = Article::new("Enemies", &enemy.name);
        word_stats(enemy, &enemy.fighter, &mut article.text);
        word_ordinary_action(enemy.role, true, &mut article.text);
        for skill in enemy.abilities.iter().map(|&ability| self.skill(ability)) {
            article.text.plain(format_args!("{}: {}", skill.ability.name, self.ability_effect(skill)));
        }
        article
    }

    /// What the rules would have it do if its turn came now.
    fn enemys_next_move(&self, state: &State) -> String {
        let (state, mut moves) = (&State { turn: Turn::Enemy, ..state.clone() }, Vec::new());
        self.moves(state, &mut moves);
        match moves.first().filter(|_| self.can_act(&state.enemy)) {
            Some(&choice) => {
                let effects = self.forecast(state, state.foe(), choice).join(", ");
                format!("{} ({effects})", self.move_name(state, choice))
            }
            None => "it loses its turn".into(),
        }
    }

    fn ability_effect(&self, skill: &Skill) -> String {
        let ability = &skill.ability;
        let stat = ability.stat.unwrap_or(if ability.heal { Stat::Magic } else { Stat::Attack });
        let scaled = ability.power.map(|power| format!("{stat} x{power}"));
        let strength: Vec<_> =
            scaled.into_iter().chain(ability.dice.as_ref().map(|dice| dice.to_string())).collect();
        let strength = strength.join(" + ");
        let kind = ability.damage_type.as_ref().map_or_else(String::new, |kind| format!(" as {kind}"));
        let effects = [
            ability.does_damage().then(|| format!("hits with {strength}{kind}")),
            ability.heal.then(|| format!("heals {strength}")),
            ability.shield.map(|attacks| format!("stops the next {}", counted(attacks, "attack"))),
            ability.charge.map(|factor| format!("makes the next attack count x{factor}")),
            skill.status.map(|status| format!("gives {}", self.status_names[status])),
        ];
        let whom = match ability.target {
            Target::Foe => "one foe",
            Target::Foes => "every foe",
            Target::User => "the user",
            Target::Ally => "one ally",
            Target::Allies => "every ally",
        };
        format!("On {whom}: {}.", effects.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    fn word_status_rule(&self, status: usize, text: &mut Text) {
        text.plain(format_args!("{}: {}", self.status_names[status], status_effect(&self.statuses[status])));
    }
}

fn word_stats(profile: &Profile, fighter: &Fighter, text: &mut Text) {
    let [attack, defense, magic] = [Stat::Attack, Stat::Defense, Stat::Magic].map(|stat| fighter.stat(stat));
    let (hp, level) = (fighter.hp(), fighter.level());
    text.plain(format_args!(
        "HP {}/{}, level {level}, attack {attack}, defense {defense}, magic {magic}.",
        hp.current(),
        hp.max()
    ));
    let changes = profile.resistances.iter().map(|(kind, percent)| {
        format!("{}% {} {kind} damage", percent.unsigned_abs(), if percent > 0 { "less" } else { "more" })
    });
    if !profile.resistances.is_empty() {
        text.plain(format_args!("Takes {}.", changes.collect::<Vec<_>>().join(", ")));
    }
}

fn word_ordinary_action(role: Role, is_enemy: bool, text: &mut Text) {
    text.plain(match (role, is_enemy) {
        (Role::Fighter, false) => "Attack: Hits the enemy.",
        (Role::Fighter, true) => "Attack: Hits every member.",
        (Role::Healer, false) => "Heal: Heals every member by the healer's magic.",
        (Role::Healer, true) => "Heal: Heals itself by its magic.",
    });
}

fn limits(skill: &Skill) -> String {
    let uses = skill.ability.uses.map_or("No limit of uses".into(), |uses| counted(uses, "use") + " in all");
    match skill.ability.cooldown {
        0 => format!("{uses}."),
        turns => format!("{uses}, and a wait of {} after each.", counted(turns, "turn")),
    }
}

fn status_effect(status: &Status) -> String {
    let mut effects: Vec<_> =
        status.modifiers.iter().map(|(stat, change)| format!("{stat} {change}")).collect();
    effects.extend(status.skips_turn.then(|| "no action".into()));
    effects.extend((!status.damage.is_zero()).then(|| format!("{} damage after each turn", status.damage)));
    effects.extend((!status.heal.is_zero()).then(|| format!("{} HP back after each turn", status.heal)));
    let again = match status.stacking {
        Stacking::UpTo(most) => format!("It stacks up to {most} times."),
        Stacking::Ignore => "A second one does nothing.".into(),
        _ => "A second one renews it.".into(),
    };
    format!("For {}: {}. {again}", counted(status.rounds.into(), "turn"), effects.join(", "))
}
