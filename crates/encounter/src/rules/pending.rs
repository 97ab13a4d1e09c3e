//! Work that a state has yet to do: the tasks of its queue, planned actions, and scripts that wait for an answer.

use crate::code::{Moment, TagSet, hook_variable};
use crate::event::Cause;
use crate::rulebook::ScriptId;
use rpg_core::Outcome;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// An entry of the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub(crate) job: Job,
    /// Whom it is about, or nobody.
    pub(crate) fighter: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    /// No work, but a place in an order that lasts the whole fight.
    #[default]
    Seat,
    Turn,
    BeginFight,
    /// These three fire their hook, for a fighter or else for the rules and the fight.
    StartFightHook,
    StartRoundHook,
    EndRoundHook,
    Order,
    /// Begins a planned round or a round of gauges.
    BeginRound,
    Plan,
    FillGauges,
    Cast,
    StartTurnHook,
    OfferAction,
    PerformPlan,
    FinishAction,
    CloseTurn,
    FinishRound,
    CloseRound,
}

pub(crate) type Places = SmallVec<[u8; 16]>;

/// An ability that someone has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Action {
    pub(crate) user: u8,
    /// Among the skills of the rulebook.
    pub(crate) skill: usize,
    /// Those that take no choice are found only as it is performed.
    pub(crate) targets: Places,
}

/// The tags of the ability or the damage at hand, as the union of two sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Tags(pub(crate) [TagSet; 2]);

impl From<TagSet> for Tags {
    #[inline]
    fn from(set: TagSet) -> Self {
        Self([set, TagSet::default()])
    }
}

/// Who and what is credited with a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) by: u8,
    pub(crate) cause: Cause,
}

/// A variable by its bits, so that a state can be compared and hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Saved(u64);

impl Saved {
    pub(crate) fn new(number: f64) -> Self {
        Self((number + 0.0).to_bits())
    }

    pub(crate) fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// What one listener of a hook passes on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Passed {
    pub(crate) amount: Saved,
    pub(crate) is_cancelled: bool,
    /// The one that it happens to.
    pub(crate) subject: u8,
}

impl Passed {
    /// As the first variables of a script.
    pub(crate) fn variables(self) -> [f64; hook_variable::COUNT] {
        let mut variables = [self.subject.into(); hook_variable::COUNT];
        variables[hook_variable::AMOUNT] = self.amount.get();
        variables[hook_variable::CANCELLED] = self.is_cancelled.into();
        variables
    }

    /// What a script has left in those variables.
    pub(crate) fn from_variables(variables: &[f64], fighters: u8) -> Self {
        let get = |variable: usize| variables.get(variable).copied().unwrap_or(0.0);
        Self {
            amount: Saved::new(get(hook_variable::AMOUNT)),
            is_cancelled: get(hook_variable::CANCELLED) != 0.0,
            subject: (get(hook_variable::SUBJECT) as u8).min(fighters - 1),
        }
    }
}

/// A hook on its way through its listeners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Firing {
    pub(crate) moment: Moment,
    pub(crate) passed: Passed,
    /// The other who takes part, or the subject again.
    pub(crate) other: u8,
    pub(crate) tags: Tags,
    pub(crate) listener: Listener,
    /// Only the rules and the fight hear it.
    pub(crate) is_general: bool,
    /// At `before_damage`: who deals it.
    pub(crate) origin: Option<Origin>,
    /// At `on_hurt`: the damage that was left over, if the subject fell.
    pub(crate) excess: Option<i64>,
}

/// In the order in which they hear a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Listener {
    Rules,
    Fight,
    /// By its place among the statuses that listen.
    Status(usize),
    /// A fighter, and a place among its skills.
    Reaction(u8, usize),
}

/// The next part of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    /// True if the user could act before the hook. Only then can the hook cost it the action, so one who
    /// paid its last hp, or is forced to act, still does.
    OnUse(bool),
    First,
    /// By the index of the target, as is the next.
    OnTargeted(u8),
    Do(u8),
    Last,
}

/// An action with the variables of its scripts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Performance {
    pub(crate) action: Action,
    pub(crate) tags: Tags,
    pub(crate) variables: Vec<Saved>,
}

impl Performance {
    /// Of an action that is no reaction, and so takes nothing from a hook.
    pub(crate) fn of(action: Action) -> Self {
        Self { action, tags: Tags::default(), variables: Vec::new() }
    }
}

/// A script that stopped within one of its instructions.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PausedScript {
    pub(crate) script: ScriptId,
    pub(crate) instruction: usize,
    pub(crate) actor: u8,
    pub(crate) target: u8,
    pub(crate) tags: Tags,
    pub(crate) origin: Origin,
    pub(crate) variables: Vec<Saved>,
}

/// A hook's script or an ability that runs for a fighter, within something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Nested {
    pub(crate) script: ScriptId,
    pub(crate) fighter: u8,
}

/// One level of what was running when a member was asked.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Frame {
    Script(PausedScript),
    Action(Performance, Part),
    Firing(Firing),
    Nested(Nested),
}

/// A member is asked whether to react.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Question {
    pub(crate) reaction: Performance,
    /// The innermost first.
    pub(crate) frames: Vec<Frame>,
    /// These three keep what the interrupted move had noted.
    pub(crate) again: bool,
    pub(crate) verdict: Option<Outcome>,
    pub(crate) steps: u64,
}
