//! The chance to win in a few words, for a front end that shows it beside a scenario as that changes.

use crate::error::Error;
use crate::figures::{Percent, count, player};
use crate::metric::Figures;
use crate::subject::Subject;
use rpg_lab::{Estimate, Evaluator, Policy};

/// A chance to win, worded.
#[derive(Clone, Debug)]
pub struct Headline {
    /// Who played, to follow "with".
    pub player: String,
    /// The chance, marked if it is not exact.
    pub figure: String,
    /// How far to trust it.
    pub basis: String,
    /// The chance itself.
    pub win: Estimate,
    /// The other outcomes of the same games.
    pub outcomes: Vec<OutcomeFigure>,
    /// The rules of the real game that these figures leave out.
    pub left_out: Vec<String>,
}

/// The mean of one outcome, worded.
#[derive(Clone, Debug)]
pub struct OutcomeFigure {
    /// What `--outcome` calls it.
    pub name: String,
    /// The mean, marked if it is not exact.
    pub figure: String,
    /// Its interval; empty if it is exact.
    pub interval: String,
}

/// The chance to win, worked out as for one point of a sweep.
///
/// # Errors
/// The policy is refused, or the rules break their contract.
pub fn headline(subject: &Subject<'_>) -> Result<Headline, Error> {
    let asked = subject.policy_or_best()?;
    let evaluator = Evaluator::new(&subject.game, asked, subject.effort.for_many(&subject.game))?;
    let (chance, means) = evaluator.odds_and_metrics()?;
    let others = subject.game.metrics().into_iter().zip(means).filter(|(metric, _)| !metric.is_win());
    let outcomes = Vec::from_iter(others.map(|(metric, mean)| OutcomeFigure {
        figure: metric.marked(mean, 1),
        interval: metric.interval(mean),
        name: metric.name,
    }));
    let mut basis = match chance.win.games() {
        _ if chance.win.is_exact() => "exact".into(),
        Some(0) => "no game finished".into(),
        Some(games) => format!("{} in {}", chance.win.interval(1), count(games, "game")),
        None => format!("proven: {}", chance.win.interval(1)),
    };
    if chance.is_mostly_drawn() {
        basis += "; most were draws";
    }
    if asked == Policy::Best && chance.policy != asked {
        basis += "; best play may win more";
    }
    let left_out = Vec::from_iter(subject.rules.left_out().iter().map(ToString::to_string));
    let mut figure = chance.win.marked(1);
    if !left_out.is_empty() {
        figure += crate::left_out::MARK;
        basis += &format!("; * leaves out {}", rpg_core::front::listed(&left_out, "and", 2));
    }
    Ok(Headline { player: player(chance.policy), figure, basis, win: chance.win, outcomes, left_out })
}
