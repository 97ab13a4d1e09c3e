//! `report` on a collection of fights: the level that each needs, where that curve spikes, and what walks bring.

use crate::document::{Block, Column, Document, Table};
use crate::editor::{AnyEditor, Knob};
use crate::error::Error;
use crate::figures::{Percent, count, player};
use crate::metric::Figures;
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, left_out};
use rpg_core::front::{Metric, Omission, Tone, listed, shorten};
use rpg_core::scenario::FightRole;
use rpg_lab::{AnyGame, Estimate, Evaluator, Policy, Progress, Simulation};
use serde::{Serialize, Serializer};

/// A level is enough once this share of the games is won.
const ENOUGH: f64 = 0.9;
const MAX_LEVEL: u32 = 99;
const GAMES: u64 = 200;
/// The tactics that stand for a player who does not think, if the scenario has them.
const MINDLESS: &str = "attack";
/// The outcomes that every party has come before a scenario's own.
const COMMON_OUTCOMES: usize = 4;

#[derive(Serialize)]
struct Overview {
    seed: u64,
    games: u64,
    #[serde(serialize_with = "json::policy")]
    policy: Policy,
    fights: Vec<Fight>,
    unused: Vec<Fight>,
    walks: Vec<Fight>,
    #[serde(skip)]
    omissions: Vec<Omission>,
    #[serde(skip)]
    has_levels: bool,
    #[serde(skip)]
    has_mindless: bool,
}

#[derive(Serialize)]
struct Fight {
    name: String,
    /// With the party as it is.
    #[serde(flatten, serialize_with = "json::win")]
    win: Estimate,
    #[serde(serialize_with = "outcomes")]
    outcomes: Vec<(Metric, Estimate)>,
    /// The lowest that is enough, if any is.
    level: Option<u32>,
    level_by_attack: Option<u32>,
    is_spike: bool,
    #[serde(serialize_with = "left_out::serialize")]
    left_out: Vec<Omission>,
}

fn outcomes<S: Serializer>(all: &[(Metric, Estimate)], serializer: S) -> Result<S::Ok, S::Error> {
    json::outcomes(all.iter().map(|(metric, mean)| (metric.name.as_str(), Some(*mean)))).serialize(serializer)
}

/// `None` if the scenario is a run.
pub(super) fn overview(subject: &Subject<'_>) -> Result<Option<Report>, Error> {
    let editor = subject.editor()?;
    let collection = editor.collection(subject.scenario);
    if collection.is_empty() {
        return Ok(None);
    }
    let mut all = Overview {
        seed: subject.effort.seed,
        games: subject.effort.games.unwrap_or(GAMES),
        policy: subject.policy.as_ref().map_or(Ok(Policy::Default), |_| subject.policy_or_best())?,
        fights: Vec::new(),
        unused: Vec::new(),
        walks: Vec::new(),
        omissions: Vec::new(),
        has_levels: Knob::find(&*editor, "level").is_ok(),
        has_mindless: Policy::named(&subject.game, MINDLESS).is_ok(),
    };
    let asked = all.policy;
    for (done, (name, role)) in collection.iter().enumerate() {
        (subject.progress)(Progress {
            unit: "fights",
            done: done as u64,
            total: Some(collection.len() as u64),
        });
        let Some(scenario) = editor.only_fight(subject.scenario, name) else { continue };
        let (rules, editor) = (scenario.build()?, subject.editor_of(&scenario)?);
        let (game, left_out) = (rules.for_lab(), rules.left_out());
        let now = all.simulate(subject, &game, asked)?;
        let level_for = |policy| match role {
            FightRole::Walk => Ok(None),
            _ if !all.has_levels => Ok(None),
            _ => {
                lowest_level(&*editor, |game| Ok(all.simulate(subject, game, policy)?.wins.value() >= ENOUGH))
            }
        };
        let fight = Fight {
            name: name.clone(),
            win: now.wins,
            outcomes: game.metrics().into_iter().zip(now.metrics).collect(),
            level: level_for(asked)?,
            level_by_attack: Policy::named(&game, MINDLESS).map_or(Ok(None), level_for)?,
            is_spike: false,
            left_out: left_out.clone(),
        };
        all.policy = now.policy;
        left_out::merge(&mut all.omissions, left_out);
        match role {
            FightRole::Course => all.fights.push(fight),
            FightRole::Unused => all.unused.push(fight),
            FightRole::Walk => all.walks.push(fight),
        }
    }
    if all.has_levels {
        mark_spikes(&mut all.fights);
    }
    Report::new(&all).map(Some)
}

/// By bisection, which takes it that a level more never does harm.
fn lowest_level(
    editor: &dyn AnyEditor,
    is_enough: impl Fn(&AnyGame<'static>) -> Result<bool, Error>,
) -> Result<Option<u32>, Error> {
    let (knob, mut too_low, mut enough) = (Knob::find(editor, "level")?, 0, MAX_LEVEL + 1);
    while too_low + 1 < enough {
        let level = (too_low + enough) / 2;
        let game = editor.build_with_settings(&Vec::from_iter(knob.at(level.into())), &[])?;
        *(if is_enough(&game)? { &mut enough } else { &mut too_low }) = level;
    }
    Ok(Some(enough).filter(|&level| level <= MAX_LEVEL))
}

/// A spike needs 3 levels and a quarter more than any fight before it that can be won.
fn mark_spikes(fights: &mut [Fight]) {
    let mut highest = None;
    for fight in fights {
        fight.is_spike = fight
            .level
            .zip(highest)
            .is_some_and(|(level, highest): (_, u32)| level >= highest + (highest / 4).max(3));
        highest = highest.max(fight.level);
    }
}

impl Overview {
    fn simulate(
        &self,
        subject: &Subject<'_>,
        game: &AnyGame<'static>,
        policy: Policy,
    ) -> Result<Simulation, Error> {
        let effort = subject.effort.with_games(self.games);
        Ok(Evaluator::ready_to_play(game, policy, effort, &mut |_| {})?.simulate(&|_| {})?)
    }

    fn findings(&self) -> Vec<String> {
        let those = |test: &dyn Fn(&Fight) -> bool, words: &str| {
            let names = Vec::from_iter(self.fights.iter().filter(|it| test(it)).map(Fight::label));
            (!names.is_empty() && self.has_levels).then(|| format!("{words} {}.", listed(&names, "and", 5)))
        };
        let spikes = those(&|it| it.is_spike, "The curve spikes at");
        let hopeless = those(&|it| it.level.is_none(), "No level is enough for");
        let is_mindless = |it: &&Fight| {
            it.level.zip(it.level_by_attack).is_some_and(|(level, by_attack)| by_attack <= level)
        };
        let mindless = (self.has_levels && self.has_mindless).then(|| {
            let (some, all) =
                (self.fights.iter().filter(is_mindless).count(), count(self.fights.len() as u64, "fight"));
            format!("Pressing Attack needs no higher level in {some} of {all}.")
        });
        spikes.into_iter().chain(hopeless).chain(mindless).collect()
    }

    fn table_of(&self, fights: &[Fight]) -> Table {
        let columns = [Column::Left, Column::Right, Column::Right, Column::Right, Column::Left];
        let mut table = Table::new(columns).with_header(["fight", "won now", "needs level", "by Attack", ""]);
        let highest = self.fights.iter().chain(&self.unused).filter_map(|it| it.level).max().unwrap_or(1);
        table.bar_width = 20;
        for fight in fights {
            let level = |level: Option<u32>, is_asked| match level {
                _ if !(is_asked && self.has_levels) => String::new(),
                Some(level) => format!("~{level}"),
                None => "none".into(),
            };
            let (tone, remark) = if fight.is_spike { (Tone::Notice, "spike") } else { (Tone::Plain, "") };
            let cells = [
                fight.label(),
                fight.win.marked(0),
                level(fight.level, true),
                level(fight.level_by_attack, self.has_mindless),
                remark.into(),
            ];
            table.row_with_bar(tone, cells, fight.level.map(|level| f64::from(level) / f64::from(highest)));
        }
        table.without_empty_columns()
    }

    fn write_walks(&self, first: &Fight, document: &mut Document) {
        let names = Vec::from_iter(
            first.outcomes.iter().skip(COMMON_OUTCOMES).map(|(metric, _)| metric.name.as_str()),
        );
        let columns = [vec![Column::Left], vec![Column::Right; names.len()]].concat();
        let mut table = Table::new(columns).with_header(["walk"].into_iter().chain(names));
        for walk in &self.walks {
            let means =
                walk.outcomes.iter().skip(COMMON_OUTCOMES).map(|(metric, mean)| metric.marked(*mean, 1));
            table.row(Tone::Plain, [walk.label()].into_iter().chain(means));
        }
        document.section("Random encounters, one after the other, with the party as it is");
        document.table(table);
    }
}

impl Fight {
    fn label(&self) -> String {
        shorten(&self.name, 22) + if self.left_out.is_empty() { "" } else { left_out::MARK }
    }
}

impl Answer for Overview {
    fn write(&self, document: &mut Document) {
        document.heading("The level that each fight needs");
        document.add(Block::Findings(self.findings()));
        document.gap();
        document.table(self.table_of(&self.fights));
        if !self.unused.is_empty() {
            document.section("Fights that nothing starts");
            document.table(self.table_of(&self.unused));
        }
        self.walks.iter().take(1).for_each(|first| self.write_walks(first, document));
        document.gap();
        document.explain(format!(
            "~ Sampled with {}: {} each, seed {}. A fight needs the lowest level up to {MAX_LEVEL} at which a fresh party wins 9 in 10, \
             with the equipment that it has now. --fight NAME gives the report of one.",
            player(self.policy),
            count(self.games, "game"),
            self.seed
        ));
        left_out::write(&self.omissions, document);
    }
}
