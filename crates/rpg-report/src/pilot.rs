//! A policy that plays while a person watches.

use crate::error::Error;
use crate::figures::player;
use crate::subject::Subject;
use rpg_lab::Evaluator;

/// The subject's policy, once that is solved or trained. If another has to stand in for it, a note says who and why.
///
/// # Errors
/// The policy is unknown or the game is too large for it, or the rules break their contract.
pub fn pilot(subject: &Subject<'_>) -> Result<(Evaluator<'static>, Option<String>), Error> {
    let evaluator = subject.ready_to_play()?;
    let stand_in = player(evaluator.prepare(&mut |_| {})?);
    let note = |limit| format!("{}; {stand_in} stands in for best play", rpg_lab::Error::TooLarge(limit));
    Ok((evaluator.clone(), evaluator.too_large()?.map(note)))
}
