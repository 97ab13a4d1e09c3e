//! The lab's commands, and their reports in each format that the page shows or saves.

use crate::engine::Watcher;
use crate::error::Result;
use crate::game::Game;
use crate::play;
use crate::wording::for_the_screen;
use rpg_core::front::{Menu, Then};
use rpg_report::{
    Effort, Error as ReportError, OnProgress, Other, Preview, Provenance, Report, Subject, open_editor,
};
use rpg_scenario::to_toml;
use rpg_session::{AnyMove, AnyScenario, Launch, Playable};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Study {
    /// The file name that the scenario has when it is downloaded.
    name: String,
    text: String,
    seed: u64,
    question: Question,
    method: Flags,
    each_fight: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Question {
    Report,
    Simulate,
    Solve,
    Improve,
    /// Compares with this earlier version.
    Compare {
        name: String,
        text: String,
    },
    Sweep {
        first: String,
        second: Option<String>,
    },
    Tune {
        target: String,
        keys: Vec<String>,
    },
}

/// The command line's flags. One that is left out takes the command's default.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub(crate) struct Flags {
    policy: Option<String>,
    outcome: Option<String>,
    games: Option<u64>,
    max_states: Option<u64>,
    effort: Option<f64>,
}

/// A report as HTML to show inside the page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReportHtml {
    fragment: String,
    stylesheet: &'static str,
}

/// A report to show, and the content of each file that it downloads as.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReportFiles {
    view: ReportHtml,
    html: String,
    text: String,
    json: String,
    csv: Option<String>,
    /// The scenario's text with the changes that it advises.
    advised: Option<String>,
}

/// What a long report has found so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum EarlyPart {
    /// It replaces any earlier opening.
    Opening(ReportHtml),
    Row(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hint {
    view: ReportHtml,
    /// The index of a choice in each menu on the way to the advised move.
    path: Option<Vec<usize>>,
}

/// The chance to win, in words and in numbers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Headline {
    player: String,
    figure: String,
    basis: String,
    /// None if no game finished.
    win: Option<f64>,
    win_low: f64,
    win_high: f64,
    exact: bool,
    outcomes: Vec<OutcomeFigure>,
    #[serde(skip)]
    pub(crate) left_out: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OutcomeFigure {
    name: String,
    figure: String,
    interval: String,
}

impl Study {
    /// A comparison is of the `subject`, which is then the earlier version, with the `present` one.
    fn answer(
        &self,
        subject: &Subject<'_>,
        present: &AnyScenario,
    ) -> std::result::Result<Report, ReportError> {
        match &self.question {
            Question::Report => rpg_report::report(subject, &[]),
            Question::Simulate => rpg_report::simulate(subject),
            Question::Solve => rpg_report::solve(subject),
            Question::Improve => rpg_report::improve(subject, &|| false),
            Question::Compare { name, .. } => {
                let other = Other { scenario: present, policy: subject.policy.as_deref() };
                rpg_report::compare(subject, other, [name.clone(), self.name.clone()])
            }
            Question::Sweep { first, second } => {
                let span = |text: &String| text.parse().map_err(ReportError::Option);
                rpg_report::sweep(subject, &span(first)?, second.as_ref().map(span).transpose()?.as_ref())
            }
            Question::Tune { target, keys } => rpg_report::tune(
                subject,
                rpg_report::parse_number(target).map_err(ReportError::Option)?,
                keys,
            ),
        }
    }

    /// The command line that makes the same report of the downloaded files.
    fn provenance(&self, game: &str) -> Provenance {
        let mut words: Vec<&str> = match &self.question {
            Question::Report => vec!["report"],
            Question::Simulate => vec!["simulate"],
            Question::Solve => vec!["solve"],
            Question::Improve => vec!["improve"],
            Question::Compare { name, .. } => vec!["compare", name, &self.name],
            Question::Sweep { first, second } => {
                ["sweep", first].into_iter().chain(second.as_deref()).collect()
            }
            Question::Tune { target, keys } => {
                ["tune", "--target", target].into_iter().chain(keys.iter().map(String::as_str)).collect()
            }
        };
        let title = format!("{game} {}: {}", words[0], self.name);
        let Flags { policy, outcome, games, max_states, effort } = &self.method;
        let flags = [
            ("--scenario", (words[0] != "compare").then(|| self.name.clone())),
            ("--policy", policy.clone()),
            ("--outcome", outcome.clone()),
            ("--games", games.map(|games| games.to_string())),
            ("--max-states", max_states.map(|states| states.to_string())),
            ("--effort", effort.map(|effort| effort.to_string())),
            ("--seed", (self.seed > 0).then(|| self.seed.to_string())),
        ];
        words.extend(flags.iter().filter_map(|(flag, value)| Some([*flag, value.as_deref()?])).flatten());
        words.extend(self.each_fight.then_some("--each-fight"));
        Provenance::new(title, command_line(game, words))
    }
}

impl<S: Playable> Game<S> {
    fn subject<'a>(
        &self,
        scenario: &'a AnyScenario,
        flags: &Flags,
        progress: OnProgress<'a>,
    ) -> Result<Subject<'a>> {
        let mut subject = Subject::new(&self.spec, scenario, open_editor::<S>, progress)?;
        (subject.effort.games, subject.effort.state_limit) = (flags.games, flags.max_states);
        (subject.policy, subject.effort.multiplier) = (flags.policy.clone(), flags.effort.unwrap_or(1.0));
        subject.outcome.clone_from(&flags.outcome);
        Ok(subject)
    }

    pub(crate) fn study(&self, study: Study, watcher: Watcher<'_>) -> Result<ReportFiles> {
        let (scenario, mut provenance) =
            (AnyScenario::new(self.load(&study.text)?), study.provenance(self.spec.name));
        let earlier = if let Question::Compare { name, text } = &study.question {
            let earlier = AnyScenario::new(self.load(text)?);
            provenance.add_scenario(name, to_toml(&earlier)?);
            Some(earlier)
        } else {
            None
        };
        provenance.add_scenario(&study.name, to_toml(&scenario)?);
        let preview = |preview: Preview<'_>| {
            let part = match preview {
                Preview::Opening(_, html) => EarlyPart::Opening(fragment(html)),
                Preview::Row(row) => EarlyPart::Row(row.into()),
            };
            serde_json::to_string(&part).iter().for_each(|json| (watcher.early_part)(json));
        };
        let mut subject =
            self.subject(earlier.as_ref().unwrap_or(&scenario), &study.method, watcher.progress)?;
        (subject.effort.seed, subject.preview) = (study.seed, &preview);
        let command = |subject: &Subject<'_>| study.answer(subject, &scenario);
        let mut report =
            if study.each_fight { rpg_report::each_fight(&subject, &command) } else { command(&subject) }?;
        let canonical = to_toml(&scenario)?;
        let advised = report.scenario.take().filter(|advised| *advised != canonical);
        let advised = advised.map(|advised| self.rewrite(&study.text, &self.load(&advised)?)).transpose()?;
        Ok(ReportFiles { advised, ..formats(report, &provenance) })
    }

    pub(crate) fn headline(&self, scenario: &AnyScenario, flags: &Flags) -> Result<Headline> {
        let rpg_report::Headline { player, figure, basis, win, outcomes, left_out } =
            rpg_report::headline(&self.subject(scenario, flags, &|_| {})?)?;
        let outcome =
            |rpg_report::OutcomeFigure { name, figure, interval }| OutcomeFigure { name, figure, interval };
        Ok(Headline {
            player,
            figure,
            basis,
            win: win.known(),
            win_low: win.low(),
            win_high: win.high(),
            exact: win.is_exact(),
            outcomes: outcomes.into_iter().map(outcome).collect(),
            left_out,
        })
    }

    pub(crate) fn hint(&mut self, record: &str) -> Result<Hint> {
        let mut replay = self.replay(record)?;
        replay.skip_to_end()?;
        let mut now = Launch::replayed(&self.spec, replay, play::options()).begin()?.position()?;
        if let Some(earlier) = &self.evaluator {
            now.evaluator = earlier.moved_to(now.rules.for_lab());
        }
        self.evaluator = Some(now.evaluator.clone());
        let menu = now.rules.menu(&now.position);
        let (report, advised) = rpg_report::hint(Ok(now), &|| false)?;
        Ok(Hint {
            view: fragment(&report.html()),
            path: menu.zip(advised).and_then(|(menu, advised)| path_to(&menu, &advised)),
        })
    }

    pub(crate) fn review(&self, name: &str, record: &str, progress: OnProgress<'_>) -> Result<ReportFiles> {
        let (game, mut replay) = (self.spec.name, self.replay(record)?);
        let mut provenance =
            Provenance::new(format!("{game} review"), command_line(game, vec!["review", name]));
        provenance.add_scenario(format!("of {name}"), to_toml(replay.session().scenario())?);
        let trajectories = rpg_session::trajectories(&mut replay)?;
        Ok(formats(rpg_report::review(&trajectories, Effort::default(), progress)?, &provenance))
    }
}

fn command_line(game: &str, arguments: Vec<&str>) -> String {
    shlex::try_join([game].into_iter().chain(arguments)).unwrap_or_default()
}

fn path_to(menu: &Menu<AnyMove>, wanted: &AnyMove) -> Option<Vec<usize>> {
    menu.choices.iter().enumerate().filter(|(_, choice)| choice.available).find_map(|(index, choice)| {
        let rest = match &choice.then {
            Then::Play(choice) => (choice == wanted).then(Vec::new)?,
            Then::Ask(inner) => path_to(inner, wanted)?,
        };
        Some([vec![index], rest].concat())
    })
}

fn fragment(html: &str) -> ReportHtml {
    ReportHtml { fragment: for_the_screen(html), stylesheet: Report::STYLESHEET }
}

fn formats(mut report: Report, provenance: &Provenance) -> ReportFiles {
    // A page has no exit status, so a failure is shown as a warning.
    report.warnings.extend(report.failure.take());
    ReportFiles {
        view: fragment(&report.html()),
        html: report.html_page(provenance),
        text: report.text().to_string(),
        json: format!("{}\n", report.json_text()),
        csv: report.csv().ok(),
        advised: None,
    }
}
