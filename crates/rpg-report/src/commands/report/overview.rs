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
use rpg_scenario::Number;
use serde::{Serialize, Serializer};

/// A level is enough once this share of the games is won.
const ENOUGH: f64 = 0.9;
const NAME_WIDTH: usize = 22;
const MAX_LEVEL: u32 = 99;
const GAMES: u64 = 200;
/// A level at which most of so few games go wrong is too low, and needs no more of them.
const TRIAL_GAMES: u64 = 16;
/// The outcome that counts the fights that a walk has won, and how many of them are enough.
const FIGHTS_WON: &str = "fights";
const LONG_WALK: f64 = 5.0;
/// A bar is full at the highest level that is needed, or at this.
const MIN_FULL_BAR: u32 = 10;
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
    party: Vec<Member>,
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
struct Member {
    name: String,
    level: u32,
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
        party: party(&*editor),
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
        let now = simulate(subject, &game, asked, all.games)?;
        let fights_won = game.metrics().iter().position(|it| it.name == FIGHTS_WON);
        // How near a sample comes to what is enough, which is 1.
        let score = |sample: Simulation| match role {
            FightRole::Walk => fights_won.map_or(0.0, |index| sample.metrics[index].value() / LONG_WALK),
            _ => sample.wins.value() / ENOUGH,
        };
        let level_for = |policy| {
            let is_enough = |game: &AnyGame<'static>| {
                let score_in = |games| simulate(subject, game, policy, games).map(score);
                Ok((all.games <= TRIAL_GAMES || score_in(TRIAL_GAMES)? > 0.4) && score_in(all.games)? >= 1.0)
            };
            if all.has_levels { lowest_level(&*editor, is_enough) } else { Ok(None) }
        };
        let mindless = Policy::named(&game, MINDLESS).ok().filter(|_| !matches!(role, FightRole::Walk));
        let fight = Fight {
            name: name.clone(),
            win: now.wins,
            outcomes: game.metrics().into_iter().zip(now.metrics).collect(),
            level: level_for(asked)?,
            level_by_attack: mindless.map_or(Ok(None), level_for)?,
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

/// The members who have a level of their own.
fn party(editor: &dyn AnyEditor) -> Vec<Member> {
    let keys = Knob::find(editor, "party.*.level").map(|knob| knob.keys).unwrap_or_default();
    let member = |number: &Number| {
        let name =
            editor.name(&number.key).strip_prefix("party.")?.strip_suffix(".level")?.trim_matches('"').into();
        Some(Member { name, level: number.value as u32 })
    };
    editor.numbers().iter().filter(|number| keys.contains(&number.key)).filter_map(member).collect()
}

fn simulate(
    subject: &Subject<'_>,
    game: &AnyGame<'static>,
    policy: Policy,
    games: u64,
) -> Result<Simulation, Error> {
    let effort = subject.effort.with_games(games);
    Ok(Evaluator::ready_to_play(game, policy, effort, &mut |_| {})?.simulate(&|_| {})?)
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
    fn findings(&self) -> Vec<String> {
        let those = |test: &dyn Fn(&Fight) -> bool, words: &str| {
            let names =
                Vec::from_iter(self.fights.iter().filter(|it| test(it)).map(|it| it.label(usize::MAX)));
            (!names.is_empty() && self.has_levels).then(|| format!("{words} {}.", listed(&names, "and", 5)))
        };
        let spikes = those(&|it| it.is_spike, "The curve spikes at");
        let hopeless = those(&|it| it.level.or(it.level_by_attack).is_none(), "No level is enough for");
        let lowest = self.party.iter().map(|it| it.level).min();
        let is_past_it = |it: &Fight| {
            it.win.high() < ENOUGH && it.level.zip(lowest).is_some_and(|(level, now)| level <= now)
        };
        let uneven = those(&is_past_it, "More levels can do harm, so see `sweep level=1..99`, in");
        let is_mindless = |it: &&Fight| {
            it.level.zip(it.level_by_attack).is_some_and(|(level, by_attack)| by_attack <= level)
        };
        let mindless = (self.has_levels && self.has_mindless).then(|| {
            let (some, all) =
                (self.fights.iter().filter(is_mindless).count(), count(self.fights.len() as u64, "fight"));
            format!("Pressing Attack needs no higher level in {some} of {all}.")
        });
        let members = Vec::from_iter(self.party.iter().map(|it| format!("{} (level {})", it.name, it.level)));
        let party = (!members.is_empty())
            .then(|| format!("The party is {}; --members chooses another.", listed(&members, "and", 8)));
        [party, spikes, hopeless, uneven, mindless].into_iter().flatten().collect()
    }

    fn level(&self, level: Option<u32>) -> String {
        match level {
            _ if !self.has_levels => String::new(),
            Some(level) => format!("~{level}"),
            None => "none".into(),
        }
    }

    fn table_of(&self, fights: &[Fight]) -> Table {
        let columns = [Column::Left, Column::Right, Column::Right, Column::Right, Column::Left];
        let mut table = Table::new(columns).with_header(["fight", "won now", "needs level", "by Attack", ""]);
        let highest =
            self.fights.iter().chain(&self.unused).filter_map(|it| it.level).fold(MIN_FULL_BAR, u32::max);
        table.bar_width = 20;
        for fight in fights {
            let (tone, remark) = if fight.is_spike { (Tone::Notice, "spike") } else { (Tone::Plain, "") };
            let cells = [
                fight.label(NAME_WIDTH),
                fight.win.marked(0),
                self.level(fight.level),
                if self.has_mindless { self.level(fight.level_by_attack) } else { String::new() },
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
        let columns = [vec![Column::Left], vec![Column::Right; names.len() + 1]].concat();
        let mut table =
            Table::new(columns).with_header(["walk"].into_iter().chain(names).chain(["needs level"]));
        for walk in &self.walks {
            let means =
                walk.outcomes.iter().skip(COMMON_OUTCOMES).map(|(metric, mean)| metric.marked(*mean, 1));
            table.row(
                Tone::Plain,
                [walk.label(NAME_WIDTH)].into_iter().chain(means).chain([self.level(walk.level)]),
            );
        }
        document.section("Random encounters until the party, as it is now, must rest");
        document.table(table.without_empty_columns());
    }
}

impl Fight {
    fn label(&self, width: usize) -> String {
        shorten(&self.name, width) + if self.left_out.is_empty() { "" } else { left_out::MARK }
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
             with the equipment that it has now; a walk, that at which it lasts {LONG_WALK} fights on average. --fight NAME gives the report of one.",
            player(self.policy),
            count(self.games, "game"),
            self.seed
        ));
        left_out::write(&self.omissions, document);
    }
}
