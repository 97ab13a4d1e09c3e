//! Does skill matter? The chance to win with each kind of player.

use super::listed;
use crate::document::{Column, Document, Table};
use crate::figures::{Percent, grouped, player};
use crate::json::{self, Fields};
use crate::metric::Figures;
use crate::notes;
use rpg_core::front::{Metric, Tone};
use rpg_lab::{Odds, Skill, SkillVerdict};

pub(super) fn finding(skill: &Skill) -> String {
    let opening = match skill.verdict() {
        SkillVerdict::Unknown => {
            return "No game finished, so nothing can be told. A higher --games allows more moves.".into();
        }
        SkillVerdict::Unwinnable => return "It cannot be won, however well it is played.".into(),
        SkillVerdict::Matters => "Skill matters. The",
        SkillVerdict::HardlyMatters => "Skill hardly matters. The",
        SkillVerdict::NoneFoundBetter => "No player that was tried does much better than random play. The",
        SkillVerdict::Unclear => "The",
    };
    let top = skill.strongest().policy;
    let players = skill.players.iter().filter(|it| !it.policy.adapts() || it.policy == top);
    let chances =
        Vec::from_iter(players.map(|it| format!("{} with {}", it.win.marked(1), player(it.policy))));
    format!("{opening} chance to win is {}.", listed(&chances))
}

pub(super) fn entries(skill: &Skill, metrics: &[Metric]) -> Vec<Fields> {
    let entry = |(odds, means): (&Odds, &Vec<_>)| {
        let mut fields = json::odds_fields(odds);
        fields.insert("outcomes".into(), json::all_outcomes(metrics, means));
        fields
    };
    skill.players.iter().zip(&skill.metrics).map(entry).collect()
}

/// A row for each outcome but the win, and a column for each player.
fn outcomes_table(skill: &Skill, metrics: &[Metric]) -> Table {
    let columns = [vec![Column::Label(20)], vec![Column::Right; skill.players.len()]].concat();
    let mut table = Table::new(columns)
        .with_header(["outcome"].into_iter().chain(skill.players.iter().map(|it| it.policy.name())));
    for (index, metric) in metrics.iter().enumerate().skip(1) {
        let means = skill.metrics.iter().map(|means| metric.marked(means[index], 1));
        table.row(Tone::Plain, [metric.name.clone()].into_iter().chain(means));
    }
    table
}

pub(super) fn write(skill: &Skill, metrics: &[Metric], document: &mut Document) {
    document.section("Does skill matter?");
    let mut table = Table::new([Column::Left, Column::Right, Column::Left, Column::Right, Column::Right])
        .with_header(["player", "wins", "interval", "games", "draws"]);
    table.bar_width = 16;
    let has_draws = skill.players.iter().any(|it| it.draws > 0);
    for &Odds { win, policy, draws, .. } in &skill.players {
        let interval = if win.is_exact() { "exact".into() } else { win.interval(1) };
        let draws = win.games().and(has_draws.then_some(draws));
        let [games, draws] = [win.games(), draws].map(|it| it.map(grouped).unwrap_or_default());
        table.row_with_bar(Tone::Plain, [player(policy), win.marked(1), interval, games, draws], win.value());
    }
    document.table(table.without_empty_columns());
    document.gap();
    document.table(outcomes_table(skill, metrics));
    if !skill.is_solved() {
        document.explain("The game is too large to solve. Best play wins at least as often as any of these.");
    }
    if skill.players.iter().any(|it| it.capped) {
        document.explain(notes::CAP);
    }
}
