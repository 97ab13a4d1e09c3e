//! `improve`: the few edits to the party's tactics that win more.

use crate::document::{Block, Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, Points, count};
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{edits, json};
use rpg_core::front::Tone;
use rpg_lab::Improvement;
use serde::{Serialize, Serializer};
use serde_json::json;

struct Improved {
    improvement: Improvement,
    /// The whole scenario with the edits made, as TOML.
    scenario: String,
    seed: u64,
}

/// Searches for better tactics. Once `should_stop` says so, it reports on the best so far.
///
/// # Errors
/// The game has no tactics, or the rules break their contract.
pub fn improve(subject: &Subject<'_>, should_stop: &dyn Fn() -> bool) -> Result<Report, Error> {
    let no_tactics = || Error::Option("this game has no tactics to improve".into());
    if !subject.game.has_tactics() {
        return Err(no_tactics());
    }
    let improvement = rpg_lab::improve(&subject.game, subject.effort, subject.progress, should_stop)?;
    let scenario =
        subject.editor()?.with_tactics(subject.scenario, &improvement.tactics).ok_or_else(no_tactics)?;
    scenario.build()?;
    let improved =
        Improved { improvement, scenario: rpg_scenario::to_toml(&scenario)?, seed: subject.effort.seed };
    let mut report = subject.report(&improved)?;
    report.scenario = Some(improved.scenario);
    Ok(report)
}

impl Serialize for Improved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Improvement { before, after, edits, is_cut_short, .. } = &self.improvement;
        let report = json!({
            "seed": self.seed,
            "stopped": is_cut_short,
            "before": json::odds_fields(before),
            "after": json::odds_fields(after),
            "edits": Vec::from_iter(edits.iter().map(edits::fields)),
            "scenario": self.scenario,
        });
        report.serialize(serializer)
    }
}

impl Answer for Improved {
    fn write(&self, document: &mut Document) {
        let Improvement { before, after, edits, is_cut_short, .. } = &self.improvement;
        let [from, to] = [before, after].map(|odds| odds.win.marked(1));
        document.heading(match edits.len() {
            0 => format!("No edit was found that wins more than the listed tactics, at {from}."),
            1 => format!("1 edit takes the chance to win from {from} to {to}."),
            many => format!("{many} edits take the chance to win from {from} to {to}."),
        });
        for edit in edits {
            let (points, interval) = (edit.difference.points(), edit.difference.interval_in_points());
            document.gap();
            document.add(Block::Findings(vec![format!(
                "{}. Worth {points} points ({interval}).",
                edits::sentence(edit)
            )]));
            let mut table = Table::new([Column::Right, Column::Left]);
            for (tone, word, side) in [(Tone::Faint, "  was", &edit.old), (Tone::Good, "  now", &edit.new)] {
                side.iter().for_each(|it| table.row(tone, [word.into(), edits::toml(&it.rule)]));
            }
            document.table(table);
        }
        document.gap();
        if *is_cut_short {
            document.paragraph(Tone::Notice, "The search was stopped, so this is the best so far.");
        }
        let worth = match edits.len() {
            0 | 1 => "",
            _ => " An edit's points are those that are lost without it, so they need not add up.",
        };
        document.explain(format!(
            "Measured in {}, on dice that the search never saw, with seed {}.{worth} \
             Better play may exist: --effort 4 searches four times as long.",
            count(after.win.games().unwrap_or(0), "game"),
            self.seed
        ));
    }
}
