//! The names of fighters, moves and obstacles.

use super::phrases::Phrasing;
use crate::arithmetic::Binary;
use crate::code::{Expr, Resource};
use crate::event::{Cause, Move, Who};
use crate::rulebook::{Identity, Rulebook, Skill};
use crate::rules::{Awaiting, Job, NOBODY, Obstacle, State};
use crate::scenario::Turns;

pub(super) fn counted(count: impl Into<i64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

impl Rulebook {
    pub(super) fn name_of(&self, identity: Identity) -> String {
        let name = self.kinds.get(identity.kind()).map_or("Someone", |kind| &kind.name);
        if identity.number() == 0 { name.into() } else { format!("{name} {}", identity.number()) }
    }

    pub(super) fn name(&self, who: Who) -> String {
        self.name_of(Identity::new(who.kind, who.number.into()))
    }

    pub(super) fn name_at(&self, state: &State, fighter: usize) -> String {
        self.name_of(self.identity(state, fighter))
    }

    /// `None` if it is hidden.
    pub(super) fn resource_name(&self, resource: Resource) -> Option<&str> {
        let (name, is_hidden) = match resource {
            Resource::Pool(pool) => (&self.fields[pool].label, self.fields[pool].is_hidden),
            Resource::Shared(shared) => (&self.shared[shared].label, self.shared[shared].is_hidden),
        };
        (!is_hidden).then_some(name)
    }

    pub(super) fn slot_name(&self, slot: usize) -> String {
        self.fields[self.slots[slot].field].label.clone()
    }

    pub(super) fn cause_name(&self, cause: Cause) -> String {
        match cause {
            Cause::Ability(ability) => self.abilities[ability].name.clone(),
            Cause::Status(status) => format!("{} (status)", self.statuses[status].name),
            Cause::Cost => "costs in hp".into(),
            Cause::Before => "before a fight".into(),
            Cause::After => "after a fight".into(),
            Cause::Fight => "a fight's own rules".into(),
            Cause::Rules => "the rules".into(),
        }
    }

    /// A stage with the name of the fight that was drawn for it. `None` if these rules have no such fight.
    pub(super) fn fight_name(&self, stage: usize, drawn: usize) -> Option<String> {
        let stage = self.stages.get(stage)?;
        Some(match &self.fights.get(stage.fights.start + drawn)?.name {
            Some(drawn) if *drawn != stage.name => format!("{}: {drawn}", stage.name),
            _ => stage.name.clone(),
        })
    }

    pub(super) fn word_obstacle(
        &self,
        state: &State,
        user: usize,
        skill: &Skill,
        obstacle: Obstacle,
    ) -> String {
        match obstacle {
            Obstacle::NoUses => "no uses left".into(),
            Obstacle::Cooling(turns) => format!("ready in {}", counted(turns, "turn")),
            Obstacle::Lacks(resource, price) => match self.resource_name(resource) {
                Some(name) => format!("needs {price} {name}, has {}", self.holding(state, user, resource)),
                None => "not ready".into(),
            },
            Obstacle::NoSlot(slot) => format!("no {} left", self.slot_name(slot)),
            Obstacle::NobodyHasFallen => "nobody has fallen".into(),
            Obstacle::NoTarget => {
                self.word_unmet(state, user, skill).unwrap_or("no target fits it now".into())
            }
        }
    }

    /// The first part of an ability's `when` that no target passes, or else all of it.
    fn word_unmet(&self, state: &State, user: usize, skill: &Skill) -> Option<String> {
        let (whole, scope) = (self.abilities[skill.ability].condition.as_deref()?, self.scope(user, skill));
        let reached = || self.candidates(state, user, skill).filter(|&it| self.reaches(state, skill, it));
        let fails =
            |part: &&Expr| reached().all(|target| self.judge(part, state, &scope.against(target)) == 0.0);
        let parts = conjuncts(whole);
        let unmet = parts.iter().find(fails).unwrap_or(whole);
        Some(format!(
            "only when {}",
            Phrasing::new(self, &self.name_at(state, user), "the target").test(unmet)?
        ))
    }

    pub(super) fn move_name(&self, state: &State, choice: Move) -> Option<String> {
        let name = |fighter: u8| (fighter < state.fighters).then(|| self.name_at(state, fighter.into()));
        let chooser = || name(state.chooser() as u8);
        Some(match (choice, state.awaiting) {
            (Move::Continue, Awaiting::Tactics) if self.turns == Turns::Plan => {
                format!("{} plans", chooser()?)
            }
            (Move::Continue, Awaiting::Task | Awaiting::Tactics | Awaiting::Action)
                if state.actor != NOBODY =>
            {
                format!("{}'s turn", chooser()?)
            }
            (Move::Continue, Awaiting::Task) => match state.queue.last()?.job {
                Job::BeginFight => format!("Begin {}", self.stages[usize::from(state.stage)].name),
                Job::StartFightHook => "The fight starts".into(),
                Job::Order => "Who goes first".into(),
                Job::BeginRound | Job::StartRoundHook => "The round starts".into(),
                Job::Cast => format!("{} finishes casting", name(state.queue.last()?.fighter)?),
                _ => "The round ends".into(),
            },
            (Move::Use { ability, target }, Awaiting::Action | Awaiting::Reaction) => {
                let skill = self.skills_of(self.kind(state, state.chooser())).get(usize::from(ability))?;
                let used = format!("{}: {}", chooser()?, self.abilities[skill.ability].name);
                target.map_or(Some(used.clone()), |target| Some(format!("{used} on {}", name(target)?)))?
            }
            (Move::Target(target), Awaiting::Target) => format!("{}: also on {}", chooser()?, name(target)?),
            (Move::Pass, Awaiting::Action | Awaiting::Reaction) => {
                format!("{}: {}", chooser()?, word_pass(state))
            }
            _ => return None,
        })
    }
}

pub(super) fn word_pass(state: &State) -> &'static str {
    match state.awaiting {
        Awaiting::Reaction => "Do not react",
        _ if state.actions > 0 => "End the turn",
        _ => "Pass",
    }
}

/// The parts of a formula that are joined by `&&`.
fn conjuncts(formula: &Expr) -> Vec<Expr> {
    let Expr::Chain(first, rest) = formula else { return vec![formula.clone()] };
    let (tighter, joined) =
        rest.split_at(rest.iter().rposition(|(by, _)| *by != Binary::And).map_or(0, |at| at + 1));
    let first =
        if tighter.is_empty() { conjuncts(first) } else { vec![Expr::Chain(first.clone(), tighter.into())] };
    first.into_iter().chain(joined.iter().flat_map(|(_, part)| conjuncts(part))).collect()
}
