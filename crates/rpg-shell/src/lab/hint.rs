//! `hint`: each move's chance.

use super::figures::{Percent, count, sample_size};
use super::table::{Align, Table, shorten};
use rpg_core::front::{Present, Study, Text, Tone};
use rpg_lab::Advice;
use serde::Serialize;

/// With the widest figures and remarks, a label of this many cells fills a line.
const LABEL: usize = 36;

/// Advice in words, ready for any front end.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Hint {
    moves: Vec<Move>,
    exact: bool,
    /// Why there is no advice.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    round: &'static str,
    #[serde(skip)]
    cap_warning: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Move {
    label: String,
    #[serde(flatten)]
    win: Percent,
    games: Option<u64>,
    fewest_rounds: Option<u32>,
    advised: bool,
    tied: bool,
}

pub(crate) fn hint<G: Present + Study>(game: &G, state: &G::State) -> Hint {
    match rpg_lab::advise(game, state) {
        Ok(advice) => Hint::new(game, state, &advice),
        Err(error) => Hint::none(error),
    }
}

impl Hint {
    pub(crate) fn none(reason: impl std::fmt::Display) -> Self {
        Self {
            moves: Vec::new(),
            exact: false,
            error: Some(reason.to_string()),
            round: "",
            cap_warning: None,
        }
    }

    pub(super) fn new<G: Present>(game: &G, state: &G::State, advice: &Advice<G::Move>) -> Self {
        let moves = advice.moves.iter().enumerate().map(|(index, odds)| Move {
            label: game.label(state, &odds.choice),
            win: odds.win.into(),
            games: sample_size(odds.win),
            fewest_rounds: odds.fewest_rounds,
            advised: index == advice.advised,
            tied: odds.tied,
        });
        let moves: Vec<_> = moves.collect();
        let exact = moves.iter().all(|each| each.win.exact);
        Self { exact, moves, error: None, round: G::ROUND, cap_warning: super::cap_warning(game) }
    }

    pub(crate) fn text(&self) -> Text {
        let mut text = Text::default();
        if let Some(error) = &self.error {
            text.say(Tone::Notice, format_args!("No hint: {error}."));
            return text;
        }
        let heading = match self.moves.iter().filter_map(|each| each.games).min() {
            Some(games) => {
                format!("Chance to win, sampled ({} each, played on by a bot):", count(games, "game"))
            }
            None => "Chance to win, exact, with best play from here on:".into(),
        };
        text.say(Tone::Heading, heading);
        self.write_moves(1, &mut text);
        if let Some(warning) = self.cap_warning.as_ref().filter(|_| self.exact) {
            text.say(Tone::Notice, format_args!("Note: {warning}."));
        }
        text
    }

    pub(super) fn has_choice(&self) -> bool {
        self.moves.len() > 1
    }

    pub(super) fn write_moves(&self, decimals: usize, text: &mut Text) {
        let is_lost = self.moves.iter().all(|each| each.win.high <= 0.0);
        let mut table = Table::new([Align::Left, Align::Right, Align::Left, Align::Left]);
        for each in &self.moves {
            let is_unknown = each.win.low <= 0.0 && each.win.high >= 1.0;
            let figure = if is_unknown { "?".into() } else { each.win.marked(decimals) };
            let detail = match each.fewest_rounds {
                Some(rounds) => format!("in {}", count(rounds.into(), self.round)),
                None if is_unknown => "too large to tell".into(),
                None if !each.win.exact => each.win.interval(1),
                None => String::new(),
            };
            let (tone, remark) = match (each.advised, each.tied) {
                _ if is_lost => (Tone::Plain, ""),
                (true, true) => (Tone::Good, "tied, advised"),
                (true, false) => (Tone::Good, "advised"),
                (false, true) => (Tone::Plain, "tied"),
                (false, false) => (Tone::Plain, ""),
            };
            table.row(tone, [shorten(&each.label, LABEL - decimals), figure, detail, remark.into()]);
        }
        table.write(text);
        if is_lost {
            text.say(Tone::Bad, "No move can win from here.");
        }
    }
}
