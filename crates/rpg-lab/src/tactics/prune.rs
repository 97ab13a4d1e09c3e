//! Takes back the edits that do not pay, so that each one that is shown is advice: backward elimination.

use super::draft::{Action, Draft, Edit, RuleId};
use super::referee::{Gain, Referee};
use crate::Error;
use crate::play::Score;
use rpg_core::front::Rule;
use std::ops::Range;

/// More edits than this are no longer advice that a person can follow.
const MAX_EDITS: usize = 8;
/// An edit must save this share of the rarer of wins and losses.
const SLIGHT: f64 = 0.01;
/// It is kept without a closer look if it is this many standard errors ahead.
const BEYOND_DOUBT: f64 = 4.0;

/// One difference from the listed tactics, and what the draft would lose without it.
pub(super) struct Weighed {
    pub(super) change: (usize, RuleId),
    pub(super) gain: Gain,
}

/// Each change on fresh dice, from the one that is worth least.
fn weigh(
    referee: &mut Referee<'_, '_>,
    draft: &Draft,
    listed: &Draft,
    games: u64,
) -> Result<Vec<Weighed>, Error> {
    let changes = draft.changes_from(listed);
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    let undone = changes.iter().map(|&change| draft.undoing(change, listed).tactics());
    let (all, dice) = (Vec::from_iter([draft.tactics()].into_iter().chain(undone)), referee.fresh(games));
    let scores = referee.play(&Vec::from_iter(&all), dice)?;
    let weighed = changes.into_iter().zip(&scores[1..]).map(|(change, without)| {
        let mut gain = Gain::default();
        gain.add(&scores[0], without);
        Weighed { change, gain }
    });
    let mut weighed = Vec::from_iter(weighed);
    weighed.sort_by(|a, b| a.gain.wins.sum.total_cmp(&b.gain.wins.sum));
    Ok(weighed)
}

/// The draft without the edits, and the new conditions and picks, that do not pay.
pub(super) fn prune(
    referee: &mut Referee<'_, '_>,
    draft: Draft,
    listed: &Draft,
    games: u64,
) -> Result<Draft, Error> {
    let suspects = weigh(referee, &draft, listed, games.div_ceil(4))?;
    if suspects.is_empty() {
        return Ok(draft);
    }
    let dice = referee.fresh(games);
    let mut held = Held { scores: referee.play(&[&draft.tactics()], dice.clone())?.concat(), draft, dice };
    // One at a time, since of two edits that do the same either can be spared, but not both.
    for Weighed { change, .. } in suspects.iter().filter(|it| it.gain.wins.lead() < BEYOND_DOUBT) {
        held.simplify(referee, held.draft.undoing(*change, listed))?;
    }
    for (member, id) in held.draft.changes_from(listed) {
        let conditions =
            |draft: &Draft| draft.find(member, id).map(|(_, rule)| rule.when.clone()).unwrap_or_default();
        for new in conditions(&held.draft).iter().filter(|it| !conditions(listed).contains(it)) {
            let Some(mut rule) = held.draft.find(member, id).map(|(_, rule)| rule.clone()) else { continue };
            rule.when.retain(|other| other != new);
            held.simplify(referee, held.draft.with(&[Edit { member, id, action: Action::Rewrite(rule) }]))?;
        }
    }
    for (member, id) in held.draft.changes_from(listed) {
        let Some((_, rule)) = held.draft.find(member, id) else { continue };
        let pick = listed.find(member, id).and_then(|(_, listed)| listed.pick.clone());
        if rule.pick != pick {
            let action = Action::Rewrite(Rule { pick, ..rule.clone() });
            held.simplify(referee, held.draft.with(&[Edit { member, id, action }]))?;
        }
    }
    let mut draft = held.draft;
    while draft.changes_from(listed).len() > MAX_EDITS {
        draft = draft.undoing(weigh(referee, &draft, listed, games.div_ceil(4))?[0].change, listed);
    }
    Ok(draft)
}

/// What each edit is worth. One that got this far by luck, and now shows no gain, is taken back, and the rest are weighed anew.
pub(super) fn measure(
    referee: &mut Referee<'_, '_>,
    mut draft: Draft,
    listed: &Draft,
    games: u64,
) -> Result<(Draft, Vec<Weighed>), Error> {
    loop {
        let weighed = weigh(referee, &draft, listed, games)?;
        match weighed.iter().find(|it| it.gain.wins.lead() < 1.0) {
            Some(idle) => draft = draft.undoing(idle.change, listed),
            None => return Ok((draft, weighed)),
        }
    }
}

/// A draft with its scores in some games.
struct Held {
    draft: Draft,
    dice: Range<u64>,
    scores: Vec<Score>,
}

impl Held {
    /// Takes a plainer draft in its place, unless that loses enough to speak of.
    fn simplify(&mut self, referee: &mut Referee<'_, '_>, plainer: Draft) -> Result<(), Error> {
        let (scores, mut gain) =
            (referee.play(&[&plainer.tactics()], self.dice.clone())?.concat(), Gain::default());
        gain.add(&self.scores, &scores);
        let wins = self.scores.iter().filter(|score| score.is_won).count();
        if gain.wins.lead() < 1.0 || gain.wins.sum < SLIGHT * wins.min(scores.len() - wins) as f64 {
            (self.draft, self.scores) = (plainer, scores);
        }
        Ok(())
    }
}
