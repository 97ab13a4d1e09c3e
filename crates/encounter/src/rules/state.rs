//! All that changes in a run.

use super::pending::{Action, Firing, Frame, Job, Question, Task};
use crate::rulebook::Stamp;
use serde::{Deserialize, Serialize};
use smallvec::{Array, SmallVec};
use std::hash::{Hash, Hasher};

/// In place of a fighter.
pub(crate) const NOBODY: u8 = u8::MAX;

/// A moment of a run. It holds only what can still change or matter, and means something only to its rules.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// ID of the rules that last validated this state, so that `play` can skip validation.
    #[serde(skip)]
    pub(crate) stamp: Option<Stamp>,
    pub(crate) stage: u16,
    /// Which of the stage's fights was drawn.
    pub(crate) drawn: u16,
    pub(crate) awaiting: Awaiting,
    /// Whose turn it is, or who plans. Fighters go by their place: the members, then the enemies as they entered.
    pub(crate) actor: u8,
    /// How many actions the actor has had in this turn.
    pub(crate) actions: u8,
    /// How many fighters have entered.
    pub(crate) fighters: u8,
    /// Whether a member has been at 0 hp.
    pub(crate) has_fallen: bool,
    /// The next task is the last.
    pub(crate) queue: SmallVec<[Task; 8]>,
    /// The shared numbers, then a row for each fighter.
    pub(crate) cells: SmallVec<[i32; 8]>,
    /// Boxed, so that a scenario without any of it has small states.
    pub(super) extras: Option<Box<Extras>>,
}

/// What the next move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Awaiting {
    /// The next task of the queue.
    Task,
    /// The actor is an enemy, and follows its tactics.
    Tactics,
    /// These three are a member's choices.
    Action,
    Target,
    Reaction,
    Won,
    Lost,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Extras {
    /// For each fighter, who gave each of the statuses whose source is kept.
    pub(crate) sources: Vec<u8>,
    /// Otherwise they only say who is credited, and are no part of the state's value.
    pub(crate) sources_matter: bool,
    /// Planned or being cast, in the order of their choice.
    pub(crate) plans: Vec<Action>,
    /// An action that needs more targets.
    pub(crate) aiming: Option<Action>,
    pub(crate) question: Option<Box<Question>>,
}

static NO_EXTRAS: Extras =
    Extras { sources: Vec::new(), sources_matter: false, plans: Vec::new(), aiming: None, question: None };

impl Extras {
    /// What states are told apart by.
    fn value(&self) -> impl Eq + Hash {
        (self.sources_matter.then_some(&self.sources[..]), &self.plans, &self.aiming, &self.question)
    }
}

impl State {
    #[inline]
    pub(crate) fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub(crate) fn plans_of(&self, fighter: usize) -> impl Iterator<Item = &Action> {
        self.extras().plans.iter().filter(move |plan| usize::from(plan.user) == fighter)
    }

    #[inline]
    pub(crate) fn awaits_choice(&self) -> bool {
        matches!(self.awaiting, Awaiting::Action | Awaiting::Target | Awaiting::Reaction)
    }

    /// The one who is asked to react, or else the actor.
    pub(crate) fn chooser(&self) -> usize {
        self.extras().question.as_ref().map_or(self.actor, |question| question.reaction.action.user).into()
    }

    /// The hook that a member is asked to react to.
    pub(crate) fn reacts_to(&self) -> Option<&Firing> {
        let Frame::Firing(firing) = self.extras().question.as_ref()?.frames.first()? else { return None };
        Some(firing)
    }

    pub(crate) fn is_in_round(&self) -> bool {
        self.queue.iter().any(|task| matches!(task.job, Job::FinishRound | Job::CloseRound))
    }

    /// The fighters who have this job in the queue, the next one first.
    pub(crate) fn queued(&self, job: Job) -> impl DoubleEndedIterator<Item = u8> {
        self.queue.iter().rev().filter(move |task| task.job == job).map(|task| task.fighter)
    }

    /// Who is about to do what, in which fight.
    pub(crate) fn turn_key(&self) -> u64 {
        let task = self.queue.last().filter(|_| self.awaiting == Awaiting::Task);
        let (job, fighter) = task.map_or((u8::MAX, self.actor), |task| (task.job as u8, task.fighter));
        u64::from(self.stage) << 24 | u64::from(u32::from_le_bytes([self.awaiting as u8, job, fighter, 0]))
    }

    /// The small fields as one word.
    #[inline]
    fn head(&self) -> u64 {
        let Self { stage, drawn, awaiting, actor, actions, fighters, has_fallen, .. } = *self;
        let bytes = [awaiting as u8 | u8::from(has_fallen) << 7, actor, actions, fighters];
        u64::from(stage) << 48 | u64::from(drawn) << 32 | u64::from(u32::from_le_bytes(bytes))
    }
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        let (queue, cells) = (SmallVec::from_slice(&self.queue), SmallVec::from_slice(&self.cells));
        Self { queue, cells, extras: self.extras.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.stamp, self.stage, self.drawn, self.awaiting) =
            (source.stamp, source.stage, source.drawn, source.awaiting);
        (self.actor, self.actions, self.fighters) = (source.actor, source.actions, source.fighters);
        self.has_fallen = source.has_fallen;
        copy(&mut self.queue, &source.queue);
        copy(&mut self.cells, &source.cells);
        if self.extras.is_some() || source.extras.is_some() {
            self.extras.clone_from(&source.extras);
        }
    }
}

/// A solver copies a state for every throw, and mostly onto one of the same size.
#[inline]
fn copy<A: Array<Item: Copy + Default>>(to: &mut SmallVec<A>, from: &[A::Item]) {
    to.truncate(from.len());
    (to.len()..from.len()).for_each(|_| to.push(A::Item::default()));
    to.copy_from_slice(from);
}

/// States are short and mostly equal, so a loop without an early exit beats a call of `memcmp`.
#[inline]
fn same<T: PartialEq>(left: &[T], right: &[T]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).fold(true, |same, (left, right)| same & (left == right))
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head() == other.head()
            && same(&self.cells, &other.cells)
            && same(&self.queue, &other.queue)
            && ((self.extras.is_none() && other.extras.is_none())
                || self.extras().value() == other.extras().value())
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.head());
        let pack = |word: u64, task: &Task| {
            word.rotate_left(13) ^ ((task.job as u64) << 8 | u64::from(task.fighter))
        };
        hasher.write_u64(self.queue.iter().fold(0, pack));
        i32::hash_slice(&self.cells, hasher);
        if let Some(extras) = self.extras.as_deref().filter(|extras| extras.value() != NO_EXTRAS.value()) {
            extras.value().hash(hasher);
        }
    }
}
