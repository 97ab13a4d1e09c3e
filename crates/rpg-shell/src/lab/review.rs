//! `review`: what the dice and the choices of a played game did to the chance to win.

use super::figures::{Percent, count, sample_size};
use super::table::{Align, Table, bar, shorten};
use super::{is_forced, progress};
use crate::console::Console;
use rpg_core::front::{Present, Study, Text, Tone};
use rpg_core::{Game, Outcome};
use rpg_lab::Error;
use serde::Serialize;
use std::sync::Arc;

const LABEL: usize = 32;
const BAR: usize = 10;

/// One move of a record.
pub(crate) struct Turn<G: Game> {
    pub(crate) number: usize,
    pub(crate) round: u32,
    pub(crate) before: G::State,
    pub(crate) choice: G::Move,
    pub(crate) after: G::State,
}

/// Turns that follow from each other. An edit by hand starts a new stretch.
pub(crate) struct Stretch<G: Game> {
    pub(crate) game: Arc<G>,
    pub(crate) start: G::State,
    pub(crate) turns: Vec<Turn<G>>,
}

#[derive(Serialize)]
struct Report {
    exact: bool,
    /// The sums over all turns.
    dice: f64,
    choices: f64,
    turns: Vec<Row>,
    /// The result, if an edit by hand gave it after the last turn.
    ended_by_edit: Option<Outcome>,
    /// The size of the smallest sample.
    #[serde(skip)]
    games: Option<u64>,
}

#[derive(Serialize)]
struct Row {
    turn: usize,
    round: u32,
    label: String,
    /// Whether there was no other move.
    forced: bool,
    #[serde(serialize_with = "value_alone")]
    before: Percent,
    #[serde(flatten)]
    after: Percent,
    dice: f64,
    choice: f64,
    better: Option<String>,
    /// Whether the state was edited by hand just before.
    edited: bool,
}

fn value_alone<S: serde::Serializer>(chance: &Percent, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(chance.value)
}

pub(crate) fn review<G: Present + Study>(
    stretches: &[Stretch<G>],
    console: &mut Console,
) -> anyhow::Result<()> {
    let total = stretches.iter().map(|stretch| stretch.turns.len() as u64).sum();
    let last_edit = stretches.last().filter(|_| stretches.len() > 1);
    let ended_by_edit = last_edit.and_then(|stretch| stretch.game.outcome(&stretch.start));
    let mut report =
        Report { exact: true, dice: 0.0, choices: 0.0, turns: Vec::new(), ended_by_edit, games: None };
    stretches
        .first()
        .and_then(|stretch| super::cap_warning(&*stretch.game))
        .into_iter()
        .for_each(|warning| console.note(warning));
    progress::watch("turns", Some(total), |bar| {
        let mut stretches = stretches.iter().enumerate();
        stretches
            .try_for_each(|(index, stretch)| report.add(stretch, index > 0, |done| bar.set_position(done)))
    })?;
    super::print(&report, |report| report.text(G::ROUND), console)
}

impl Report {
    fn add<G: Present + Study>(
        &mut self,
        Stretch { game, turns, .. }: &Stretch<G>,
        mut edited: bool,
        progress: impl Fn(u64),
    ) -> Result<(), Error> {
        let bare =
            |turn: &Turn<G>| rpg_lab::Turn::new(turn.before.clone(), turn.choice.clone(), turn.after.clone());
        let earlier = self.turns.len() as u64;
        let reviews = rpg_lab::review(&**game, &Vec::from_iter(turns.iter().map(bare)), |done| {
            progress(earlier + done)
        })?;
        for (turn, review) in turns.iter().zip(reviews) {
            let [before, after] = [review.before, review.after].map(Percent::from);
            self.games = self.games.into_iter().chain(sample_size(review.before)).min();
            self.exact &= before.exact && after.exact;
            self.dice += review.dice;
            self.choices += review.choice;
            self.turns.push(Row {
                turn: turn.number,
                round: turn.round,
                label: game.label(&turn.before, &turn.choice),
                forced: is_forced(&**game, &turn.before),
                before,
                after: game.outcome(&turn.after).map_or(after, decided),
                dice: review.dice,
                choice: review.choice,
                better: review.better.map(|better| game.label(&turn.before, &better)),
                edited: std::mem::take(&mut edited),
            });
        }
        Ok(())
    }

    fn text(&self, round: &str) -> Text {
        let mut text = Text::default();
        if self.turns.is_empty() {
            text.plain("The record holds no move to review.");
            return text;
        }
        text.say(Tone::Heading, "The chance to win after each move, and what changed it");
        text.blank();
        self.table(round).write(&mut text);
        text.blank();
        let [dice, choices] = [self.dice, self.choices].map(|sum| points(sum).unwrap_or_else(|| "0".into()));
        text.plain(format_args!("In points of chance, the dice made {dice} and the choices {choices}."));
        let mistakes = self.turns.iter().filter_map(|row| Some((row, row.better.as_ref()?)));
        if let Some((worst, better)) = mistakes.min_by(|(a, _), (b, _)| a.choice.total_cmp(&b.choice)) {
            text.plain(format_args!(
                "The costliest choice was in {round} {}: {}. Better: {better}.",
                worst.round, worst.label
            ));
        }
        let method = match self.games {
            Some(games) => format!(
                "~ Sampled from {} or more, so small changes are noise.\n  A choice is held against the bot's.",
                count(games, "game")
            ),
            None => "Exact; a choice is held against best play.".into(),
        };
        text.say(Tone::Faint, method);
        text
    }

    fn table(&self, round: &str) -> Table {
        let mut table =
            Table::new([Align::Right, Align::Left, Align::Right, Align::Right, Align::Right, Align::Left]);
        table.row(Tone::Faint, [round, "move", "choice", "dice", "chance"]);
        for (index, row) in self.turns.iter().enumerate() {
            if index == 0 || row.edited {
                let (why, chance) = (if row.edited { "edited by hand" } else { "at the start" }, row.before);
                table.row(Tone::Faint, ["", why, "", "", &chance.marked(1), &bar(chance.value, BAR)]);
            }
            let [choice, dice] = [row.choice, row.dice].map(|change| points(change).unwrap_or_default());
            let ends_round = self.turns.get(index + 1).is_none_or(|next| next.round != row.round);
            if row.forced && dice.is_empty() && !ends_round {
                continue;
            }
            let (label, chance) = (shorten(&row.label, LABEL), row.after);
            let tone = if row.better.is_some() { Tone::Bad } else { Tone::Plain };
            table.row(
                tone,
                [row.round.to_string(), label, choice, dice, chance.marked(1), bar(chance.value, BAR)],
            );
            if let Some(better) = &row.better {
                table.row(Tone::Notice, [String::new(), shorten(&format!("better: {better}"), LABEL)]);
            }
        }
        if let Some(chance) = self.ended_by_edit.map(decided) {
            table
                .row(Tone::Faint, ["", "edited by hand", "", "", &chance.marked(1), &bar(chance.value, BAR)]);
        }
        table
    }
}

fn decided(outcome: Outcome) -> Percent {
    Percent::exactly((outcome == Outcome::Win).into())
}

/// A change of chance in points, if there is one.
fn points(change: f64) -> Option<String> {
    (change.abs() > 1e-9).then(|| format!("{:+.1}", change * 100.0))
}
