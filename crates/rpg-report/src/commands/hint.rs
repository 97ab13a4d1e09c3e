//! `hint`: each move's chance.

use crate::document::{Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, Points, count, player};
use crate::json;
use crate::report::{Answer, Report};
use rpg_core::front::Tone;
use rpg_lab::{Advice, Estimate, NEAR_THE_CAP, Policy, Position};
use rpg_session::{AnyMove, GamePosition, Rules};
use serde::{Serialize, Serializer};

/// With the widest figures and remarks, a label of this many cells fills a line.
const LABEL: usize = 36;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Hint {
    moves: Vec<MoveChance>,
    exact: bool,
    hardly_matters: bool,
    /// Who plays on after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<&'static str>,
    /// Why there is no advice.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    round: &'static str,
    #[serde(skip)]
    played_on_by: Policy,
    #[serde(skip)]
    few_rounds_left: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
struct MoveChance {
    label: String,
    #[serde(flatten, serialize_with = "json::win")]
    win: Estimate,
    /// From the advised move.
    #[serde(flatten, serialize_with = "difference")]
    difference: Estimate,
    games: Option<u64>,
    fewest_rounds: Option<u32>,
    advised: bool,
    tied: bool,
}

fn difference<S: Serializer>(difference: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    json::interval_fields("difference", Some(*difference)).serialize(serializer)
}

/// Each move's chance to win, best first, and the move that is advised. Where there is no position or no advice, the report says
/// why. `should_stop` is asked now and then.
///
/// # Errors
/// The advice cannot be written as JSON.
pub fn hint(
    position: Result<GamePosition, rpg_session::Error>,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> Result<(Report, Option<AnyMove>), Error> {
    let advise = |GamePosition { rules, position, evaluator }| {
        let advice = evaluator.move_odds(&position, should_stop)?;
        let rounds_left = rules.for_lab().max_rounds().checked_sub(position.rounds_done());
        let hint = Hint {
            policy: Some(advice.policy.name()),
            few_rounds_left: rounds_left.filter(|&left| left <= NEAR_THE_CAP),
            ..Hint::new(&*rules, &position, &advice)
        };
        Ok((hint, rules.moves(&position).into_iter().nth(advice.advised)))
    };
    let failed =
        |error: rpg_session::Error| (Hint { error: Some(error.to_string()), ..Hint::default() }, None);
    let (hint, advised) = position.and_then(advise).unwrap_or_else(failed);
    Ok((Report::new(&hint)?, advised))
}

impl Hint {
    pub(crate) fn new(rules: &dyn Rules, position: &Position, advice: &Advice) -> Self {
        let legal = rules.moves(position);
        let moves =
            advice.best_first().into_iter().map(|index| (index, advice.moves[index])).map(|(index, odds)| {
                MoveChance {
                    label: rules.label(position, &legal[index]),
                    win: odds.win,
                    difference: odds.difference,
                    games: odds.win.games(),
                    fewest_rounds: odds.fewest_rounds,
                    advised: index == advice.advised,
                    tied: odds.tied,
                }
            });
        let exact = advice.moves.iter().all(|odds| odds.win.is_exact());
        Self {
            exact,
            hardly_matters: advice.hardly_matters(),
            moves: moves.collect(),
            round: rules.round(),
            played_on_by: advice.policy,
            ..Self::default()
        }
    }

    fn write_table(&self, games: Option<u64>, player: &str, document: &mut Document) {
        document.heading(match games {
            _ if self.played_on_by == Policy::Best => {
                "Chance to win, exact, with best play from here on:".into()
            }
            Some(games) => {
                format!("Chance to win, sampled ({} each, played on by {player}):", count(games, "game"))
            }
            None => format!("Chance to win, unknown: no game by {player} finished."),
        });
        self.write_moves(1, document);
        if self.played_on_by != Policy::Best {
            document.note("The points are how far a move is behind the advised one, on the same dice.");
            document.note("The game is too large to solve. Best play wins at least as often.");
        }
    }

    pub(crate) fn has_choice(&self) -> bool {
        self.moves.len() > 1
    }

    pub(crate) fn write_moves(&self, decimals: usize, document: &mut Document) {
        let is_lost = self.moves.iter().all(|each| each.win.high() <= 0.0);
        // With `--policy BOT` the marked move is the bot's own, and another may be better.
        let is_outdone =
            self.exact && self.moves.iter().any(|each| each.difference.low() > 0.0 && !each.tied);
        let mut table =
            Table::new([Column::Label(LABEL - decimals), Column::Right, Column::Left, Column::Left]);
        for each in &self.moves {
            let is_unknown = each.win.low() <= 0.0 && each.win.high() >= 1.0;
            let figure = if is_unknown { "?".into() } else { each.win.marked(decimals) };
            let detail = match each.fewest_rounds {
                Some(rounds) => format!("in {}", count(rounds.into(), self.round)),
                None if is_unknown => "too large to tell".into(),
                None if each.games.is_some() && !each.advised => {
                    format!("{} points", each.difference.interval_in_points())
                }
                None if !each.win.is_exact() => each.win.interval(1),
                None => String::new(),
            };
            let (tone, remark) = match (each.advised, each.tied) {
                _ if is_lost => (Tone::Plain, ""),
                (is_taken, _) if is_outdone => (Tone::Plain, if is_taken { "the bot's move" } else { "" }),
                (true, true) => (Tone::Good, "tied, advised"),
                (true, false) => (Tone::Good, "advised"),
                (false, true) => (Tone::Plain, "tied"),
                (false, false) => (Tone::Plain, ""),
            };
            table.row(tone, [each.label.clone(), figure, detail, remark.into()]);
        }
        document.table(table);
        if is_lost {
            document.paragraph(Tone::Bad, "No move can win from here.");
        }
    }
}

impl Answer for Hint {
    fn write(&self, document: &mut Document) {
        if let Some(error) = &self.error {
            return document.paragraph(Tone::Notice, format!("No hint: {error}."));
        }
        let sizes = self.moves.iter().filter_map(|each| each.games);
        let (games, player) = (sizes.filter(|&games| games > 0).min(), player(self.played_on_by));
        match self.moves.first().filter(|_| self.hardly_matters) {
            Some(MoveChance { label, win, .. }) => {
                document.paragraph(
                    Tone::Good,
                    format!(
                        "Little hangs on this move. Advised: {label}, for {} with {player}.",
                        win.marked(1)
                    ),
                );
            }
            None => self.write_table(games, &player, document),
        }
        if let Some(left) = self.few_rounds_left {
            document.note(format!(
                "Only a win within {} counts: then it is a draw.",
                count(left.into(), self.round)
            ));
        }
    }
}
