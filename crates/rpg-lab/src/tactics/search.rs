//! Local search over tactics: successive halving (Karnin and others, 2013) picks among random edits, and fresh dice confirm them.

use super::draft::Draft;
use super::neighbours::{Neighbours, Proposal};
use super::referee::{Gain, Referee};
use crate::{Error, Position};
use rpg_core::front::{Playbook, Tactics};
use std::collections::HashSet;

/// How many candidates a round has, and how many games each of them plays at first.
const WIDTH: usize = 81;
const FIRST_GAMES: u64 = 24;
/// One round in this many tries the plain edits first, which gain more often than others and are easier to follow.
const PLAIN_EVERY: u32 = 3;
/// The search ends once the draft loses no more than a few of these games.
const GAMES_TO_BE_SURE: [u64; 3] = [20, 180, 800];
const FEW_LOSSES: usize = 5;
/// An edit is made once it is this many standard errors ahead.
const CLEAR_LEAD: f64 = 2.0;
/// How many positions tell whether two drafts play alike.
const POSITIONS: u64 = 500;
/// How many edits are drawn for each that is wanted, since most change no move.
const DRAWS: usize = 4;
const FINALISTS: usize = 3;
/// The search ends after this many rounds in a row without a gain.
const PATIENCE: u32 = 9;
/// Set-ups that are tried in a round, and the pay-offs that are drawn for each.
const SET_UPS: usize = 8;
const PAY_OFFS: usize = 40;

pub(super) struct Search<'r, 'a, 'p> {
    referee: &'r mut Referee<'a, 'p>,
    neighbours: Neighbours<'r>,
    /// The best so far.
    pub(super) draft: Draft,
    /// Those that did well in the last round, and get another try.
    runners_up: Vec<Proposal>,
}

struct Candidate {
    proposal: Proposal,
    tactics: Tactics,
    gain: Gain,
}

impl<'r, 'a, 'p> Search<'r, 'a, 'p> {
    pub(super) fn new(
        referee: &'r mut Referee<'a, 'p>,
        playbooks: &'r [Playbook],
        draft: Draft,
        seed: u64,
    ) -> Self {
        Self { referee, neighbours: Neighbours::new(playbooks, &draft, seed), draft, runners_up: Vec::new() }
    }

    /// Goes on until the budget is spent or nothing more is found. After an error the draft is the best so far.
    pub(super) fn run(&mut self) -> Result<(), Error> {
        let (mut games, mut failures) = (FIRST_GAMES, 0);
        for round in 0.. {
            let width = WIDTH.min((self.referee.games_left() / (5 * games)) as usize);
            if failures == PATIENCE || width < FINALISTS || self.hardly_loses()? {
                break;
            }
            let (candidates, mut has_gained) = (self.candidates(width, round % PLAIN_EVERY == 0)?, false);
            for finalist in self.race(candidates, games)? {
                has_gained |= self.confirm(&finalist, games)?;
            }
            // Smaller gains take more games to see, but one gain often opens the way to a large one.
            (games, failures) = match has_gained {
                true => (FIRST_GAMES.max(games * 3 / 4), 0),
                false => (games * 4 / 3, failures + 1),
            };
        }
        Ok(())
    }

    fn hardly_loses(&mut self) -> Result<bool, Error> {
        let (tactics, mut losses) = (self.draft.tactics(), 0);
        for games in GAMES_TO_BE_SURE {
            let dice = self.referee.fresh(games);
            losses += self.referee.play(&[&tactics], dice)?[0].iter().filter(|score| !score.is_won).count();
            if losses > FEW_LOSSES {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Up to `width` drafts near this one, of which no two play alike. Plain ones come first if `is_plain`.
    fn candidates(&mut self, width: usize, is_plain: bool) -> Result<Vec<Candidate>, Error> {
        let positions = self.referee.positions(&self.draft.tactics(), POSITIONS)?;
        let usual = self.moves(&[Vec::new()], &positions)?.concat();
        let mut found = self.combinations(&positions, &usual)?;
        found.truncate(width / 4);
        let mut proposals = std::mem::take(&mut self.runners_up);
        if is_plain {
            proposals.extend(self.neighbours.plain_edits(&self.draft).into_iter().take(DRAWS * width));
        }
        proposals.extend((0..DRAWS * width).filter_map(|_| self.neighbours.propose(&self.draft)));
        let mut seen = HashSet::from([usual]);
        for batch in proposals.chunks(width) {
            if found.len() < width {
                let moves = self.moves(batch, &positions)?;
                found.extend(
                    batch.iter().zip(moves).filter_map(|(it, moves)| seen.insert(moves).then(|| it.clone())),
                );
            }
        }
        found.truncate(width);
        let candidate = |proposal: Proposal| Candidate {
            tactics: self.draft.with(&proposal).tactics(),
            proposal,
            gain: Gain::default(),
        };
        Ok(found.into_iter().map(candidate).collect())
    }

    /// Pairs of a set-up and a pay-off, which no single edit leads to. A pay-off is a rule that changes no move until
    /// the set-up is played.
    fn combinations(&mut self, positions: &[Position], usual: &[usize]) -> Result<Vec<Proposal>, Error> {
        let mut found = Vec::new();
        for _ in 0..SET_UPS {
            let Some(set_up) = self.neighbours.new_first_rule(&self.draft, true) else { continue };
            let prepared = self.draft.with(std::slice::from_ref(&set_up));
            let after = self.referee.positions(&prepared.tactics(), POSITIONS / 4)?;
            let pay_offs = (0..PAY_OFFS).filter_map(|_| self.neighbours.new_first_rule(&prepared, false));
            let mut pairs = vec![vec![set_up.clone()]];
            pairs.extend(pay_offs.map(|pay_off| vec![set_up.clone(), pay_off]));
            let (moves, mut seen) = (self.moves(&pairs, &after)?, HashSet::new());
            let pairs =
                pairs.into_iter().zip(moves).filter_map(|(pair, moves)| seen.insert(moves).then_some(pair));
            let pairs = Vec::from_iter(pairs.skip(1));
            let alone = pairs.iter().map(|pair| vec![pair[1].above(self.draft.first_id(pair[1].member))]);
            let few = &positions[..positions.len() / 4];
            let moves = self.moves(&Vec::from_iter(alone), few)?;
            found.extend(
                pairs.into_iter().zip(moves).filter(|(_, moves)| usual.starts_with(moves)).map(|it| it.0),
            );
        }
        Ok(found)
    }

    fn moves(&mut self, proposals: &[Proposal], positions: &[Position]) -> Result<Vec<Vec<usize>>, Error> {
        let all = Vec::from_iter(proposals.iter().map(|proposal| self.draft.with(proposal).tactics()));
        self.referee.choices(&all, positions)
    }

    /// Plays all candidates, keeps the best third, and so on with three times the games.
    fn race(&mut self, mut candidates: Vec<Candidate>, mut games: u64) -> Result<Vec<Proposal>, Error> {
        let usual = self.draft.tactics();
        while !candidates.is_empty() {
            let all = Vec::from_iter([&usual].into_iter().chain(candidates.iter().map(|it| &it.tactics)));
            let dice = self.referee.fresh(games);
            let scores = self.referee.play(&all, dice)?;
            candidates.iter_mut().zip(&scores[1..]).for_each(|(it, own)| it.gain.add(own, &scores[0]));
            // An edit that changes little has little to give, so doubt counts in a candidate's favour.
            let promise = |it: &Candidate| it.gain.merit.mean() + it.gain.merit.standard_error() / 2.0;
            candidates.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
            let kept = (candidates.len() / 3).max(FINALISTS);
            if kept == FINALISTS {
                candidates.retain(|it| it.gain.merit.mean() > 0.0);
                break;
            }
            candidates.truncate(kept);
            games *= 3;
        }
        let mut proposals = Vec::from_iter(candidates.into_iter().map(|it| it.proposal));
        self.runners_up = proposals.split_off(FINALISTS.min(proposals.len()));
        Ok(proposals)
    }

    /// Makes the edits if they also gain on fresh dice. The sample grows until that is clear, or plainly will not be.
    fn confirm(&mut self, proposal: &Proposal, games: u64) -> Result<bool, Error> {
        let edited = self.draft.with(proposal);
        let (both, mut gain) = ([&edited.tactics(), &self.draft.tactics()], Gain::default());
        for (times, needed) in [(8, -0.5), (8, 0.0), (16, 0.5), (32, 1.0), (64, 1.5)] {
            let dice = self.referee.fresh(times * games);
            let scores = self.referee.play(&both, dice)?;
            gain.add(&scores[0], &scores[1]);
            let lead = gain.merit.lead();
            if lead > CLEAR_LEAD && gain.wins.sum > 0.0 || lead > CLEAR_LEAD + 1.0 && gain.wins.sum == 0.0 {
                self.draft = edited;
                return Ok(true);
            }
            if lead <= needed {
                break;
            }
        }
        self.runners_up.extend((gain.merit.lead() > 1.0).then(|| proposal.clone()));
        Ok(false)
    }
}
