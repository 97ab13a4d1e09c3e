//! What does good play do that the default bot does not?

use super::listed;
use crate::figures::{Percent, Points, count, player};
use crate::{edits, measures};
use rpg_lab::{BetterPlay, Improvement, PlaySurvey, Shift};

/// How many edits and how many habits are named.
const SHOWN: usize = 3;

pub(super) fn sentences(play: &PlaySurvey) -> Vec<String> {
    let BetterPlay { improvement, expert, habits, .. } = &play.better;
    let mut sentences = improvement.as_ref().map(of_edits).unwrap_or_default();
    if let Some(expert) = expert.filter(|_| !habits.is_empty()) {
        let habit = |Shift { measure, a, b, .. }: &Shift| {
            let way = if b.value() > a.value() { "more" } else { "less" };
            format!("{} {way} ({} a game, not {})", measure.label, measures::figure(*b), measures::figure(*a))
        };
        let habits = listed(&Vec::from_iter(habits.iter().take(SHOWN).map(habit)));
        sentences.push(format!(
            "To win {} as {} does, use {habits}.",
            expert.win.marked(1),
            player(expert.policy)
        ));
    }
    sentences
}

fn of_edits(Improvement { edits, after, .. }: &Improvement) -> Vec<String> {
    let sentence = |edit: &rpg_lab::TacticsEdit| {
        format!("{}. That is worth {}.", edits::sentence(edit), edit.difference.size_in_points())
    };
    let mut sentences = Vec::from_iter(edits.iter().take(SHOWN).map(sentence));
    let these = match edits.len() {
        0 => return sentences,
        1 => "With that edit".into(),
        2..=SHOWN => "With these edits".into(),
        all => format!("With these and {}", count((all - SHOWN) as u64, "smaller edit")),
    };
    sentences.push(format!(
        "{these} the tactics win {}. `improve` searches longer, and writes them out.",
        after.win.marked(1)
    ));
    sentences
}
