//! `rank`: the bestiary as a list, or ordered by how near each kind of enemy comes to a target, alone or in a group.

use super::briefing::{place_of, sample};
use crate::document::{Column, Document, Table};
use crate::error::Error;
use crate::figures::count;
use crate::metric::Figures;
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, left_out};
use rpg_core::front::{Metric, Omission, Tone, Unit};
use rpg_core::scenario::{Foe, suggestion};
use rpg_lab::Estimate;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

const GROUP_SIZES: [u32; 9] = [1, 2, 3, 4, 5, 6, 8, 10, 12];
/// Every group gets a few games. The nearest of them get more, on other dice, since they were picked for their luck too.
const FIRST_GAMES: u64 = 200;
const FINALISTS: usize = 50;
const FINAL_GAMES: u64 = 2_000;
const SHOWN: usize = 25;

/// Which enemies to look at.
#[derive(Clone, Debug, Default)]
pub struct FoeFilter {
    /// Only those of this kind.
    pub kind: Option<String>,
    /// Only those whose challenge is in this range.
    pub challenge: Option<RangeInclusive<f64>>,
}

struct Listed(Vec<Foe>);

struct Group {
    foe: Foe,
    size: u32,
    mean: Estimate,
    omissions: Vec<Omission>,
}

struct Ranked {
    outcome: Metric,
    target: f64,
    tried: usize,
    seed: u64,
    groups: Vec<Group>,
}

/// Orders the enemies by the distance of the subject's outcome from a target. Without one it lists them by challenge.
///
/// # Errors
/// No enemy passes the filter, the outcome is unknown, or the rules break their contract.
pub fn rank(subject: &Subject<'_>, target: Option<f64>, filter: &FoeFilter) -> Result<Report, Error> {
    let editor = subject.editor()?;
    let mut foes = filtered(editor.bestiary(subject.scenario), filter)?;
    foes.sort_by(|left, right| left.challenge.unwrap_or(0.0).total_cmp(&right.challenge.unwrap_or(0.0)));
    let Some(target) = target else { return Report::new(&Listed(foes)) };
    let place = place_of(&subject.game, "--outcome", subject.outcome.as_deref().unwrap_or("win"))?;
    let (outcome, tried) = (subject.game.metrics()[place].clone(), foes.len());
    if outcome.unit != Unit::Number && !(0.0..=1.0).contains(&target) {
        return Err(Error::Option(format!("--target: write the {} from 0% to 100%", outcome.noun())));
    }
    let group = |foe: &Foe, size, games| -> Result<_, Error> {
        let scenario = editor.against(subject.scenario, &foe.name, size);
        let rules =
            scenario.ok_or_else(|| Error::Option(format!("`{}` cannot be fought", foe.name)))?.build()?;
        let mean = sample(subject, &rules.for_lab(), games)?.metrics[place];
        Ok(Group { foe: foe.clone(), size, mean, omissions: rules.left_out() })
    };
    let distance = |group: &Group| (group.mean.value() - target).abs();
    let other_dice = subject.effort.with_seed(subject.effort.seed.wrapping_add(1)).with_games(FIRST_GAMES);
    let (mut groups, mut search) = (Vec::new(), SizeSearch::default());
    for foe in &foes {
        groups.push(search.nearest(|size| group(foe, size, other_dice), target)?);
    }
    groups.sort_by(|left, right| distance(left).total_cmp(&distance(right)));
    let games = subject.effort.with_games(subject.effort.games.unwrap_or(FINAL_GAMES));
    let finalists = groups.iter().take(FINALISTS).map(|it| group(&it.foe, it.size, games));
    let mut groups = finalists.collect::<Result<Vec<_>, _>>()?;
    groups.sort_by(|left, right| distance(left).total_cmp(&distance(right)));
    groups.truncate(SHOWN);
    Report::new(&Ranked { outcome, target, tried, seed: subject.effort.seed, groups })
}

fn filtered(mut foes: Vec<Foe>, FoeFilter { kind, challenge }: &FoeFilter) -> Result<Vec<Foe>, Error> {
    if let Some(kind) = kind {
        let known: BTreeSet<_> = foes.iter().flat_map(|foe| foe.kinds.clone()).collect();
        foes.retain(|foe| foe.kinds.iter().any(|own| own.eq_ignore_ascii_case(kind)));
        if foes.is_empty() {
            return Err(Error::Option(format!("--kind: no enemy is `{kind}`{}", suggestion(kind, &known))));
        }
    }
    foes.retain(|foe| {
        challenge.as_ref().is_none_or(|range| foe.challenge.is_some_and(|it| range.contains(&it)))
    });
    if foes.is_empty() { Err(Error::Option("no enemy of the scenario fits".into())) } else { Ok(foes) }
}

/// Finds each enemy's best size. It takes the outcome to move one way as a group grows.
#[derive(Default)]
struct SizeSearch {
    /// Whether a larger group raises the outcome, once that has shown.
    rises: Option<bool>,
    /// The place of the last size found. The next enemy is about as strong, so its search starts there.
    start: usize,
}

impl SizeSearch {
    fn nearest(&mut self, play: impl Fn(u32) -> Result<Group, Error>, target: f64) -> Result<Group, Error> {
        let (last, distance) = (GROUP_SIZES.len() - 1, |group: &Group| (group.mean.value() - target).abs());
        let Some(rises) = self.rises else {
            let (small, large) = (play(GROUP_SIZES[0])?, play(GROUP_SIZES[last])?);
            if small.mean.high() < large.mean.low() || large.mean.high() < small.mean.low() {
                self.rises = Some(small.mean.value() < large.mean.value());
                return self.nearest(play, target);
            }
            return Ok(if distance(&small) <= distance(&large) { small } else { large });
        };
        let is_too_few = |group: &Group| (group.mean.value() < target) == rises;
        let mut group = play(GROUP_SIZES[self.start])?;
        let step = if is_too_few(&group) { 1 } else { -1 };
        while let Some(place) = self.start.checked_add_signed(step).filter(|&place| place <= last) {
            let next = play(GROUP_SIZES[place])?;
            let has_crossed = is_too_few(&next) != is_too_few(&group);
            if !has_crossed || distance(&next) < distance(&group) {
                (self.start, group) = (place, next);
            }
            if has_crossed {
                break;
            }
        }
        Ok(group)
    }
}

fn cells(foe: &Foe) -> [String; 2] {
    let challenge = foe
        .challenge
        .map(|it| if it > 0.0 && it < 1.0 { format!("1/{}", (1.0 / it).round()) } else { it.to_string() });
    [challenge.unwrap_or_default(), foe.kinds.join(", ")]
}

fn fields(foe: &Foe) -> Value {
    json!({ "name": foe.name, "challenge": foe.challenge.map(json::number), "kinds": foe.kinds })
}

impl Serialize for Listed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "enemies": Vec::from_iter(self.0.iter().map(fields)) }).serialize(serializer)
    }
}

impl Answer for Listed {
    fn write(&self, document: &mut Document) {
        let mut table = Table::new([Column::Left, Column::Right, Column::Left]).with_header([
            "enemy",
            "challenge",
            "kind",
        ]);
        self.0
            .iter()
            .for_each(|foe| table.row(Tone::Plain, [foe.name.clone()].into_iter().chain(cells(foe))));
        document.table(table.without_empty_columns());
    }
}

impl Serialize for Ranked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |group: &Group| {
            let mut entry = fields(&group.foe);
            entry["count"] = group.size.into();
            entry["outcomes"] = json::outcomes([(&*self.outcome.name, Some(group.mean))]);
            entry["left_out"] =
                left_out::serialize(&group.omissions, serde_json::value::Serializer).unwrap_or_default();
            entry
        };
        let enemies = Vec::from_iter(self.groups.iter().map(entry));
        json!({ "seed": self.seed, "outcome": self.outcome.name, "target": self.target, "enemies": enemies })
            .serialize(serializer)
    }
}

impl Answer for Ranked {
    fn write(&self, document: &mut Document) {
        let columns = [Column::Right, Column::Left, Column::Right, Column::Left, Column::Right, Column::Left];
        let mut table = Table::new(columns).with_header([
            "",
            "enemy",
            "challenge",
            "kind",
            &self.outcome.name,
            "95% interval",
        ]);
        let mut omissions = Vec::new();
        for Group { foe, size, mean, omissions: own } in &self.groups {
            let name = foe.name.clone() + if own.is_empty() { "" } else { left_out::MARK };
            let figures = [self.outcome.marked(*mean, 1), self.outcome.interval(*mean)];
            table.row(Tone::Plain, [[size.to_string(), name], cells(foe), figures].concat());
            left_out::merge(&mut omissions, own.iter().cloned());
        }
        document.heading(format!(
            "Nearest to {} for the {}",
            self.outcome.plain(self.target),
            self.outcome.noun()
        ));
        document.table(table.without_empty_columns());
        document.gap();
        document.explain(format!(
            "Of {}, each in the group of 1 to 12 that comes nearest, against a fresh party that follows its tactics. Seed {}.",
            count(self.tried as u64, "kind"),
            self.seed
        ));
        left_out::write(&omissions, document);
    }
}
