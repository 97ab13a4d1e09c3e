//! `solve`: the exact chance to win.

use super::figures::{Percent, count};
use super::hint::Hint;
use super::table::{Align, Table};
use super::{at_least_one, is_forced, player, progress, solvable_policy};
use crate::console::Console;
use rpg_core::front::{Present, Study, Text, Tone};
use rpg_core::{Ignore, IllegalMove, Match, SeededDice};
use rpg_lab::{Estimate, Policy, SolveOptions};
use serde::Serialize;

/// As many decimals of a percentage as the solver proves.
const DECIMALS: usize = 7;

pub(super) const EXAMPLES: &str = "\
Every move and every throw is tried. Endless play is not a win, and rules.max_rounds is ignored. In a game \
without dice it gives a shortest win, or proves that there is none.

Examples:
  solve
  solve --policy random                   # the chance of a player who does not think
  solve --max-states 10000000 --format json";

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Whose chance: best, random, default, or a bot of the game
    #[arg(long, value_name = "NAME", default_value = "best")]
    policy: String,
    /// Give up after this many states [default: 2000000]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    max_states: Option<u64>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    win: Percent,
    states: u64,
    policy: &'static str,
    #[serde(flatten)]
    diceless: Option<Diceless>,
    opening: Option<Hint>,
}

#[derive(Serialize)]
struct Diceless {
    fewest_rounds: Option<u32>,
    shortest_win: Option<Vec<Play>>,
}

#[derive(Serialize)]
struct Play {
    round: u32,
    label: String,
    /// Whether there was no other move.
    forced: bool,
}

pub(super) fn run<G: Present + Study>(
    given: &Options,
    game: &G,
    console: &mut Console,
) -> anyhow::Result<()> {
    let mut options = SolveOptions::default();
    options.policy = solvable_policy(game, &given.policy)?;
    options.max_states = given.max_states;
    let solution = progress::watch("solving", None, |bar| {
        rpg_lab::solve(game, &options, |states| bar.set_message(count(states, "state")))
    });
    let solution =
        solution.map_err(|error| super::explain(error, "use `simulate` to estimate the chance"))?;
    let shortest = solution.shortest_win.as_ref();
    let diceless = Diceless {
        fewest_rounds: shortest.map(|win| win.rounds),
        shortest_win: shortest.map(|win| plays(game, &win.moves)).transpose()?,
    };
    let report = Report {
        win: Estimate::Exact(solution.win).into(),
        states: solution.states,
        policy: solution.policy.name(),
        diceless: solution.diceless.then_some(diceless),
        opening: solution.opening.map(|opening| Hint::new(game, opening.position.state(), &opening.advice)),
    };
    super::print(&report, |report| report.text(G::ROUND), console)?;
    if shortest.is_some_and(|win| win.rounds > game.max_rounds()) {
        console.note(format_args!(
            "in play, rules.max_rounds ends this game in a draw after {}",
            game.max_rounds()
        ));
    }
    Ok(())
}

/// Plays a win through, since a move has a label only in its state.
fn plays<G: Present>(game: &G, moves: &[G::Move]) -> Result<Vec<Play>, IllegalMove> {
    let mut idle_dice = SeededDice::new(0);
    let mut position = Match::new(game.start(&mut idle_dice, &mut Ignore), 0);
    let play = |choice| {
        let forced = is_forced(game, position.state());
        let (round, label) = (position.rounds_done() + 1, game.label(position.state(), choice));
        position.play(game, choice, &mut idle_dice, &mut Ignore)?;
        Ok(Play { round, label, forced })
    };
    moves.iter().map(play).collect()
}

impl Report {
    fn text(&self, round: &str) -> Text {
        let mut text = Text::default();
        let is_best = self.policy == Policy::Best.name();
        let chance = if self.win.exact { self.win.to(DECIMALS) } else { self.win.interval(DECIMALS) };
        text.say(Tone::Heading, format_args!("Chance to win with {}: {chance}", player(self.policy)));
        let states = count(self.states, "state");
        if self.win.exact {
            text.say(Tone::Faint, format_args!("Exact, from {states}."));
        } else {
            text.say(
                Tone::Notice,
                format_args!("The proven bounds did not meet in {states}; raise --max-states."),
            );
        }
        if let Some(opening) = self.opening.as_ref().filter(|opening| opening.has_choice()) {
            text.blank();
            text.say(Tone::Heading, "Opening moves");
            opening.write_moves(4, &mut text);
        }
        match &self.diceless {
            Some(Diceless { fewest_rounds: Some(rounds), shortest_win: Some(plays) }) => {
                let which = if is_best { "A shortest win" } else { "The win" };
                text.blank();
                text.say(Tone::Heading, format_args!("{which} takes {}", count((*rounds).into(), round)));
                write_plays(plays, round, &mut text);
            }
            Some(_) if is_best => {
                text.blank();
                text.say(
                    Tone::Bad,
                    "There is no win: no dice are in play, and no order of moves leads to one.",
                );
            }
            _ => {}
        }
        text
    }
}

/// Lists the moves that are a choice.
fn write_plays(plays: &[Play], round: &str, text: &mut Text) {
    if plays.iter().all(|play| play.forced) {
        return text.plain("  No dice are in play, and there is nothing to choose.");
    }
    let mut table = Table::new([Align::Left, Align::Left]);
    for moves in plays.chunk_by(|a, b| a.round == b.round) {
        let mut number = Some(format!("{round} {}", moves[0].round));
        for play in moves.iter().filter(|play| !play.forced) {
            table.row(Tone::Plain, [&number.take().unwrap_or_default(), &play.label]);
        }
    }
    table.write(text);
}
