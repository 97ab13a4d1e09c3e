//! `report`: the lab's survey of one scenario, in words. Each of its questions is a file here.

mod advice;
mod losses;
mod overview;
mod sensitivity;
mod skill;
mod worth;

use crate::document::{Block, Document};
use crate::editor::ChosenNumbers;
use crate::error::Error;
use crate::figures::{Percent, count, either_player, player, sample_sizes};
use crate::report::{Answer, Report};
use crate::subject::{Preview, Subject};
use crate::{edits, json, left_out, notes, render};
use rpg_core::front::{Metric, Tone};
use rpg_lab::{Comparison, Odds, PlaySurvey, SoFar, Survey};
use serde::{Serialize, Serializer};
use serde_json::json;

struct Surveyed {
    survey: Survey,
    metrics: Vec<Metric>,
    numbers: ChosenNumbers,
    seed: u64,
    /// The decisions that the learned player trains on, if it played.
    training: Option<u64>,
}

/// Asks whether skill matters, where games are lost, what each ability is worth and which numbers matter. With no
/// `keys`, every stat is tried, and a collection of fights gets its overview instead.
///
/// # Errors
/// A key or the policy is refused, or the rules break their contract.
pub fn report(subject: &Subject<'_>, keys: &[String]) -> Result<Report, Error> {
    if let Some(briefing) = subject.briefing.as_ref().filter(|_| keys.is_empty() && subject.policy.is_none())
    {
        return super::briefing::brief(subject, briefing);
    }
    if let Some(overview) = keys.is_empty().then(|| overview::overview(subject)).transpose()?.flatten() {
        return Ok(overview);
    }
    let (game, numbers) = (&subject.game, ChosenNumbers::new(subject.editor()?, keys)?);
    let policy = Some(subject.policy_or_best()?).filter(|_| subject.policy.is_some());
    let build = |number, value| numbers.build_with(number, value);
    let show = |so_far: SoFar<'_>| {
        let mut document = Document::default();
        match so_far {
            SoFar::Usual(odds) => write_usual(odds, &mut document),
            SoFar::Play(play) => write_opening(play, findings(play), &mut document),
        }
        left_out::warn(&subject.rules.left_out(), &mut document);
        let html = render::html::fragment(&document, &[]);
        (subject.preview)(Preview::Opening(&render::text::with_colour(&document), &html));
    };
    let survey =
        rpg_lab::survey(game, &numbers.tunables(), &build, policy, subject.effort, subject.progress, &show)?;
    let luck_note = subject.luck_note([], false).or_else(|| {
        let is_certain = subject.is_luck_off() && notes::are_certain(&[survey.play.skill.strongest()]);
        is_certain.then(|| "luck is off; --luck brings misses and critical hits".into())
    });
    let training =
        survey.play.skill.players.iter().any(|it| it.policy.learns()).then(|| subject.effort.training());
    let mut report = subject.report(&Surveyed {
        survey,
        metrics: game.metrics(),
        numbers,
        seed: subject.effort.seed,
        training,
    })?;
    report.remarks.extend(luck_note);
    Ok(report)
}

fn findings(play: &PlaySurvey) -> Vec<String> {
    [skill::finding(&play.skill)]
        .into_iter()
        .chain(losses::finding(&play.losses))
        .chain(worth::findings(&play.worth))
        .collect()
}

fn write_usual(odds: Odds, document: &mut Document) {
    document.paragraph(
        Tone::Plain,
        format!("With {}, the chance to win is {}.", player(odds.policy), odds.win.marked(1)),
    );
}

fn write_opening(play: &PlaySurvey, findings: Vec<String>, document: &mut Document) {
    write_usual(play.usual, document);
    let advice = advice::sentences(play);
    if !advice.is_empty() {
        document.section("What to do");
        document.add(Block::Findings(advice));
    }
    document.section("Findings");
    document.add(Block::Findings(findings));
}

impl Surveyed {
    fn findings(&self) -> Vec<String> {
        let of_numbers = sensitivity::finding(&self.survey.sensitivity, &self.numbers);
        findings(&self.survey.play).into_iter().chain(of_numbers).collect()
    }
}

impl Serialize for Surveyed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Survey { play: play @ PlaySurvey { skill, losses, worth, better, .. }, sensitivity, .. } =
            &self.survey;
        let report = json!({
            "seed": self.seed,
            "advice": advice::sentences(play),
            "edits": Vec::from_iter(better.improvement.iter().flat_map(|it| &it.edits).map(edits::fields)),
            "findings": self.findings(),
            "policies": skill::entries(skill, &self.metrics),
            "measures_policy": losses.policy.name(),
            "measures_games": losses.games,
            "measures": Vec::from_iter(losses.measures.iter().map(json::measure)),
            "worth": Vec::from_iter(worth.abilities.iter().map(worth::ability_fields)),
            "without_abilities": worth.without_any.as_ref().map(worth::variant_fields),
            "sensitivity": sensitivity::entries(sensitivity, &self.numbers),
        });
        report.serialize(serializer)
    }
}

impl Answer for Surveyed {
    fn write(&self, document: &mut Document) {
        let play = &self.survey.play;
        write_opening(play, self.findings(), document);
        skill::write(&play.skill, &self.metrics, document);
        losses::write(&play.losses, document);
        worth::write(&play.worth, document);
        sensitivity::write(&self.survey.sensitivity, &self.numbers, document);
        document.section("Effort");
        let training = self
            .training
            .map(|most| format!(" The learned player trains on up to {}.", count(most, "decision")));
        document.explain(format!(
            "Figures with ~ or an interval are sampled, with seed {}, and their intervals hold 19 times in 20.{} \
             --effort 4 searches, trains and samples four times as long, and --max-states lets larger games be solved.",
            self.seed,
            training.unwrap_or_default()
        ));
    }
}

/// Says who played in some comparisons, and in how many games.
fn basis(comparisons: &[Comparison]) -> String {
    let players = either_player(comparisons.iter().map(|it| it.b.policy));
    let Some(sizes) = sample_sizes(comparisons.iter().map(|it| it.b.win)) else {
        return format!("Exact, with {players}.");
    };
    let caveat = match comparisons.iter().any(|it| it.b.policy.adapts()) {
        true => {
            " That player may not find the best play in a changed game, so a loss can be smaller than its interval says."
        }
        false => "",
    };
    format!("With {players}, in {sizes} each, paired on the same dice.{caveat}")
}

/// "A", "A and B", "A, B and C", and no more than a sentence can hold.
fn listed(names: &[impl std::borrow::Borrow<str>]) -> String {
    rpg_core::front::listed(names, "and", 6)
}
