//! What a member is asked: its abilities with what each would do, further targets, or whether to react.

use super::forecast::Forecast;
use super::wording::{counted, word_pass};
use crate::code::{FieldSort, Hook};
use crate::event::Move;
use crate::rulebook::{Rulebook, Skill};
use crate::rules::{Action, Firing, Performance, Scope, State};
use crate::scenario::Target;
use rpg_core::front::{Menu, Then};
use std::cell::Cell;

/// How many steps of script the forecasts of one menu may take.
pub(super) const STEPS_FOR_A_MENU: u64 = 50_000_000;

impl Rulebook {
    pub(super) fn menu(&self, state: &State) -> Menu<Move> {
        let extras = state.extras();
        let mut menu = match (&extras.aiming, extras.question.as_ref().zip(state.reacts_to())) {
            (Some(action), _) => return self.further_target_menu(state, action),
            (_, Some((question, firing))) => self.reaction_menu(state, &question.reaction, firing),
            _ => self.ability_menu(state),
        };
        if self.may_pass || extras.question.is_some() {
            menu.add_named(word_pass(state), None, word_pass(state), Then::Play(Move::Pass));
        }
        menu
    }

    fn ability_menu(&self, state: &State) -> Menu<Move> {
        let user = usize::from(state.actor);
        let slots = self
            .shown_fields(state, user, FieldSort::Slot)
            .filter(|&field| self.base(state, user, field) > 0);
        let slots: Vec<_> =
            slots.map(|it| format!("{} {}", self.base(state, user, it), self.fields[it].label)).collect();
        let left = if slots.is_empty() { String::new() } else { format!("; left: {}", slots.join(", ")) };
        let mut menu = Menu::new(format!(
            "What will {} do? ({}{left})",
            self.name_at(state, user),
            self.condition(state, user)
        ));
        let skills = self.skills_of(self.kind(state, user));
        for (place, skill) in skills.iter().enumerate().filter(|(_, skill)| skill.trigger.is_none()) {
            let name = &self.abilities[skill.ability].name;
            if let Some(obstacle) = self.obstacle(state, user, skill) {
                let refused = Move::Use { ability: place as u16, target: None };
                menu.add_unavailable(name, self.word_obstacle(state, user, skill, obstacle), refused);
                continue;
            }
            let (effects, then) = self.offer(state, user, place, STEPS_FOR_A_MENU / skills.len() as u64);
            let target = if let Then::Play(Move::Use { target: Some(only), .. }) = then {
                Some(self.name_at(state, only.into()))
            } else {
                None
            };
            menu.add_named(
                name,
                target.as_deref(),
                self.entry(state, skill, &self.scope(user, skill), &effects),
                then,
            );
        }
        menu
    }

    /// An ability's line in a menu.
    fn entry(&self, state: &State, skill: &Skill, scope: &Scope<'_>, effects: &str) -> String {
        let ability = &self.abilities[skill.ability];
        let about = if ability.about.is_empty() { String::new() } else { format!(". {}", ability.about) };
        format!("{}{effects}{}{about}", ability.name, self.word_price(state, skill, scope))
    }

    /// What follows a usable ability's name, and where choosing it leads. Its forecasts share the `budget` of steps.
    pub(super) fn offer(
        &self,
        state: &State,
        user: usize,
        place: usize,
        budget: u64,
    ) -> (String, Then<Move>) {
        let index = self.kind(state, user).skills.start + place;
        let (skill, action) =
            (&self.skills[index], Action { user: user as u8, skill: index, targets: Default::default() });
        let play = |target| Move::Use { ability: place as u16, target };
        let count = self.targets_to_choose(state, user, skill);
        if count == 0 {
            let forecast = self.forecast(state, &Performance::of(action), budget);
            let on = match skill.target {
                _ if skill.draw.is_some() => " at random",
                Target::User => "",
                Target::Foe | Target::Foes => " on each foe",
                Target::Ally | Target::Allies | Target::Fallen => " on each ally",
                Target::Any | Target::Everyone => " on everyone",
            };
            return (format!("{on}{}", self.told(state, user, forecast.as_ref())), Then::Play(play(None)));
        }
        let title = format!(
            "{} on whom{}?",
            self.abilities[skill.ability].name,
            if count > 1 { " first" } else { "" }
        );
        let (menu, forecast) = self.target_menu(state, &action, title, budget, &|target| play(Some(target)));
        let (on, then) = match (&self.further_targets(state, &action)[..], count) {
            (&[only], _) => {
                (format!(" on {}", self.name_at(state, only.into())), Then::Play(play(Some(only))))
            }
            (_, 1) => (String::new(), Then::Ask(menu)),
            _ => (format!(" on {count} targets"), Then::Ask(menu)),
        };
        (on + &self.told(state, user, forecast.as_ref()), then)
    }

    fn further_target_menu(&self, state: &State, action: &Action) -> Menu<Move> {
        let skill = &self.skills[action.skill];
        let (next, count) =
            (action.targets.len() + 1, self.targets_to_choose(state, action.user.into(), skill));
        let title = format!("{} on whom else? ({next} of {count})", self.abilities[skill.ability].name);
        self.target_menu(state, action, title, STEPS_FOR_A_MENU, &Move::Target).0
    }

    /// Each who can be added to an action's targets, and a forecast that covers them all.
    fn target_menu(
        &self,
        state: &State,
        action: &Action,
        title: String,
        budget: u64,
        play: &dyn Fn(u8) -> Move,
    ) -> (Menu<Move>, Option<Forecast>) {
        let (targets, mut menu, mut forecasts) =
            (self.further_targets(state, action), Menu::new(title), Vec::new());
        for &target in &targets {
            let alone = Performance::of(Action { targets: [target][..].into(), ..*action });
            let is_foreseen = forecasts.last().is_none_or(Option::is_some);
            let forecast =
                is_foreseen.then(|| self.forecast(state, &alone, budget / targets.len() as u64)).flatten();
            let label =
                self.brief(state, target.into()) + &self.told(state, action.user.into(), forecast.as_ref());
            menu.add_named(&self.name_at(state, target.into()), None, label, Then::Play(play(target)));
            forecasts.push(forecast);
        }
        (menu, forecasts.into_iter().collect::<Option<Vec<_>>>().map(|each| Forecast::covering(&each)))
    }

    fn reaction_menu(&self, state: &State, reaction: &Performance, firing: &Firing) -> Menu<Move> {
        let (user, skill) = (usize::from(reaction.action.user), &self.skills[reaction.action.skill]);
        let (name, condition) = (self.name_at(state, user), self.condition(state, user));
        let mut menu =
            Menu::new(format!("{} Will {name} react? ({condition})", self.word_occasion(state, firing)));
        let variables: Vec<_> = reaction.variables.iter().map(|saved| Cell::new(saved.get())).collect();
        let scope = Scope { tags: reaction.tags, variables: &variables, ..self.scope(user, skill) };
        let on = match reaction.action.targets[..] {
            [target] if skill.target != Target::User => format!(" on {}", self.name_at(state, target.into())),
            _ => String::new(),
        };
        let effects = on + &self.told(state, user, self.forecast(state, reaction, STEPS_FOR_A_MENU).as_ref());
        let then = Then::Play(self.move_of_reaction(state, reaction));
        menu.add_named(
            &self.abilities[skill.ability].name,
            None,
            self.entry(state, skill, &scope, &effects),
            then,
        );
        menu
    }

    fn word_occasion(&self, state: &State, firing: &Firing) -> String {
        let [subject, other] = [firing.passed.subject, firing.other].map(|it| self.name_at(state, it.into()));
        let amount = firing.passed.amount.get();
        match firing.moment.hook {
            Hook::Before | Hook::StartFight => "The fight starts.".into(),
            Hook::StartRound => "The round starts.".into(),
            Hook::StartTurn => format!("{subject}'s turn starts."),
            Hook::OnUse => format!("{subject} is using an ability."),
            Hook::OnTargeted => format!("{other} targets {subject}."),
            Hook::BeforeDamage => format!("{subject} is about to take {amount} damage."),
            Hook::OnHurt => format!("{subject} is hurt."),
            Hook::OnFall => format!("{subject} falls."),
            Hook::EachTurn => format!("{subject}'s turn ends."),
            Hook::EndRound | Hook::EndFight | Hook::After => "The round ends.".into(),
            Hook::Trigger if amount == 0.0 => format!("{subject}: {}.", self.word_moment(firing.moment)),
            Hook::Trigger => format!("{subject}: {} ({amount}).", self.word_moment(firing.moment)),
        }
    }

    fn told(&self, state: &State, user: usize, forecast: Option<&Forecast>) -> String {
        forecast.map_or_else(String::new, |it| {
            format!(": {}", self.word_forecast(it, &self.name_at(state, user)))
        })
    }

    /// Such as " [bonus action, 2 mp, 1 use left]". The first slot goes without saying.
    pub(super) fn word_price(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> String {
        let number = |formula: &Option<_>| {
            formula.as_deref().map(|it| self.judge(it, state, scope)).filter(|&it| it != 0.0)
        };
        let slot = skill.slot.filter(|&slot| slot > 0).map(|slot| self.slot_name(slot));
        let prices = skill
            .cost
            .iter()
            .map(|cost| (self.price(state, cost, scope), cost.resource))
            .filter(|(price, _)| *price > 0);
        let cost =
            prices.filter_map(|(price, resource)| Some(format!("{price} {}", self.resource_name(resource)?)));
        let uses = skill.uses_cell.map(|cell| counted(self.cell(state, scope.actor, cell), "use") + " left");
        let cooldown = self.abilities[skill.ability].cooldown;
        let cooldown =
            cooldown.map(|turns| if turns == 0 { "once a turn".into() } else { format!("cooldown {turns}") });
        let priority = number(&skill.priority).map(|priority| format!("priority {priority:+}"));
        let delay = number(&skill.delay).zip(self.gauge).filter(|(delay, _)| *delay >= 1.0);
        let delay = delay
            .map(|(delay, gauge)| format!("takes {:.0}% of a gauge", 100.0 * delay / f64::from(gauge.size)));
        let parts: Vec<_> =
            slot.into_iter().chain(cost).chain(uses).chain(cooldown).chain(priority).chain(delay).collect();
        if parts.is_empty() { String::new() } else { format!(" [{}]", parts.join(", ")) }
    }
}
