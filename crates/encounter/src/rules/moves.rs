//! The ways in: a new run, its legal moves, and playing one.

use super::choices::Obstacle;
use super::eval::NoDice;
use super::pending::{Job, Passed, Performance};
use super::play::{AnyPlay, Flow, Notes, Play};
use super::state::{Awaiting, NOBODY, State};
use super::tactics::Decision;
use crate::event::{Event, Move};
use crate::rulebook::{Rulebook, Tactic};
use rpg_core::{Chance, Sink, Step};
use smallvec::SmallVec;

/// Why a move is not legal.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    OtherRules,
    GameOver,
    NoChoice,
    NoPassing,
    NoSuchAbility,
    /// Of this skill of the rulebook.
    Obstacle(usize, Obstacle),
    WrongTarget,
    /// The state asks for a target or a reaction.
    WrongQuestion,
}

impl Rulebook {
    pub(crate) fn start(&self, dice: &mut impl Chance, events: &mut impl Sink<Event>) -> State {
        // With room for the largest fight, so that no move allocates.
        let mut state = State {
            stamp: Some(self.stamp),
            stage: 0,
            drawn: 0,
            awaiting: Awaiting::Task,
            actor: NOBODY,
            actions: 0,
            fighters: 0,
            has_fallen: false,
            queue: SmallVec::with_capacity(2 * self.max_fighters + 1),
            cells: SmallVec::with_capacity(self.row(self.max_fighters)),
            extras: None,
        };
        state
            .cells
            .extend(self.shared.iter().filter(|shared| shared.cell.is_some()).map(|shared| shared.start));
        state.cells.extend(self.round_counter.map(|_| 1));
        let mut play = Play { book: self, state: &mut state, dice, events, notes: &mut Notes::new(false) };
        self.party.iter().for_each(|&member| play.enter(member, false));
        play.push(Job::BeginFight, NOBODY);
        state
    }

    /// For a state that awaits a choice.
    #[inline]
    pub(crate) fn list_choices(&self, state: &State, into: &mut Vec<Move>) {
        if state.awaiting != Awaiting::Action {
            return self.list_answers(state, into);
        }
        let user = usize::from(state.actor);
        for (ability, skill) in (0..).zip(self.skills_of(self.kind(state, user))) {
            let on = |target: usize| Move::Use { ability, target: Some(target as u8) };
            if self.targets_to_choose(state, user, skill) == 0 {
                into.extend(self.can_use(state, user, skill).then_some(Move::Use { ability, target: None }));
            } else if skill.trigger.is_none() && self.is_affordable(state, user, skill) {
                let (candidates, scope) = (self.candidates(state, user, skill), self.scope(user, skill));
                into.extend(candidates.filter(|&it| self.accepts(state, skill, &scope, it)).map(on));
            }
        }
        into.extend(self.may_pass.then_some(Move::Pass));
    }

    fn list_answers(&self, state: &State, into: &mut Vec<Move>) {
        match (&state.extras().aiming, &state.extras().question) {
            (Some(action), _) => {
                into.extend(self.further_targets(state, action).into_iter().map(Move::Target))
            }
            (_, Some(question)) => {
                into.extend([self.move_of_reaction(state, &question.reaction), Move::Pass])
            }
            _ => {}
        }
    }

    pub(crate) fn move_of_reaction(&self, state: &State, Performance { action, .. }: &Performance) -> Move {
        Move::Use {
            ability: (action.skill - self.kind(state, action.user.into()).skills.start) as u16,
            target: None,
        }
    }

    /// What a member's tactics choose. `other` may give a kind other rules for its turns than its own.
    #[inline]
    pub(crate) fn choice_by_tactics<'r>(
        &'r self,
        state: &State,
        other: impl Fn(usize) -> Option<&'r [Tactic]>,
    ) -> Move {
        let rules = |fighter: usize| {
            let kind = self.identity(state, fighter).kind();
            other(kind).unwrap_or(&self.kinds[kind].tactics)
        };
        if state.awaiting != Awaiting::Action {
            return self.answer_by_tactics(state, &rules).unwrap_or(Move::Pass);
        }
        match self.decide_by(rules(state.actor.into()), state, state.actor.into(), &mut NoDice) {
            Decision::Use { skill, target } => Move::Use { ability: skill as u16, target },
            Decision::Pass => Move::Pass,
        }
    }

    fn answer_by_tactics<'r>(&self, state: &State, rules: &dyn Fn(usize) -> &'r [Tactic]) -> Option<Move> {
        if let Some(action) = &state.extras().aiming {
            let scope = self.scope(action.user.into(), &self.skills[action.skill]);
            return self
                .next_target_by(rules(scope.actor), state, action, &scope, &mut NoDice)
                .map(Move::Target);
        }
        let reaction = &state.extras().question.as_ref()?.reaction;
        self.wants_to_react(state, reaction).then(|| self.move_of_reaction(state, reaction))
    }

    #[inline]
    pub(crate) fn play(
        &self,
        state: &mut State,
        choice: Move,
        dice: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Step, Refusal> {
        if !self.can_play(state) {
            return Err(Refusal::OtherRules);
        }
        let decision = match (choice, state.awaiting) {
            (Move::Continue, Awaiting::Tactics) => Some(self.decide(state, state.actor.into(), dice)),
            (Move::Continue, Awaiting::Task) => None,
            (Move::Use { ability, target }, Awaiting::Action) => {
                let (user, skill) = (usize::from(state.actor), usize::from(ability));
                if !self
                    .skills_of(self.kind(state, user))
                    .get(skill)
                    .is_some_and(|it| self.allows(state, user, it, target))
                {
                    return Err(self.refusal(state, choice));
                }
                Some(Decision::Use { skill, target })
            }
            (Move::Pass, Awaiting::Action) if self.may_pass => Some(Decision::Pass),
            _ if self.is_answer(state, choice) => None,
            _ => return Err(self.refusal(state, choice)),
        };
        state.stamp = Some(self.stamp);
        let notes = &mut Notes::new(self.asks_members);
        let mut play = Play { book: self, state, dice, events, notes };
        let begun = match decision {
            Some(decision) => play.act(decision),
            None if choice == Move::Continue => play.state.queue.pop().map_or(Ok(()), |task| play.work(task)),
            None => play.erased().take_answer(choice),
        };
        if begun.and_then(|()| play.advance()).is_err() && play.notes.nesting.is_some() {
            play.erased().keep_question();
        }
        Ok(if notes.is_round_over { Step::RoundOver } else { Step::SameRound })
    }

    #[cold]
    fn is_answer(&self, state: &State, choice: Move) -> bool {
        let mut answers = Vec::new();
        self.list_answers(state, &mut answers);
        answers.contains(&choice)
    }

    #[cold]
    fn refusal(&self, state: &State, choice: Move) -> Refusal {
        let ability = match (state.awaiting, choice) {
            (Awaiting::Won | Awaiting::Lost, _) => return Refusal::GameOver,
            (Awaiting::Task | Awaiting::Tactics, _) => return Refusal::NoChoice,
            (Awaiting::Target, Move::Target(_)) => return Refusal::WrongTarget,
            (Awaiting::Target | Awaiting::Reaction, _) | (_, Move::Target(_)) => {
                return Refusal::WrongQuestion;
            }
            (Awaiting::Action, Move::Continue | Move::Pass) => return Refusal::NoPassing,
            (Awaiting::Action, Move::Use { ability, .. }) => ability,
        };
        let index = self.kind(state, state.actor.into()).skills.clone().nth(ability.into());
        let Some(index) = index.filter(|&index| self.skills[index].trigger.is_none()) else {
            return Refusal::NoSuchAbility;
        };
        let obstacle = self.obstacle(state, state.actor.into(), &self.skills[index]);
        obstacle.map_or(Refusal::WrongTarget, |obstacle| Refusal::Obstacle(index, obstacle))
    }

    /// Plays only an action or a reaction, at once and with no question, for a forecast.
    pub(crate) fn rehearse(
        &self,
        state: &mut State,
        performance: &Performance,
        dice: &mut dyn Chance,
        events: &mut dyn Sink<Event>,
    ) -> Rehearsed {
        let (Performance { action, .. }, notes) = (performance, &mut Notes::new(false));
        let mut play = AnyPlay { book: self, state, dice: &mut *dice, events: &mut *events, notes };
        let mut passed = None;
        play.without_asking(|play| match self.skills[action.skill].trigger {
            Some(_) => play
                .react(performance)
                .map(|left| passed = Some(Passed::from_variables(&left, play.state.fighters))),
            None => play.perform(action.user.into(), action.skill, &action.targets),
        });
        Rehearsed { passed, again: notes.again, nested_steps: notes.nesting().steps }
    }
}

/// What a rehearsal shows beside its events.
pub(crate) struct Rehearsed {
    /// What a reaction passes on.
    pub(crate) passed: Option<Passed>,
    pub(crate) again: bool,
    pub(crate) nested_steps: u64,
}

impl AnyPlay<'_> {
    fn take_answer(&mut self, choice: Move) -> Flow {
        match (self.state.extras_mut().aiming.take(), choice) {
            (Some(mut action), Move::Target(target)) => {
                action.targets.push(target);
                action.targets.sort_unstable();
                self.aim(action)
            }
            _ => self.answer(choice != Move::Pass),
        }
    }
}
