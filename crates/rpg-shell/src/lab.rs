//! Runs a command that studies a game, and prints its report.

use crate::cli::{Arguments, LabCommand, ScenarioArgs};
use crate::console::{Console, Format};
use crate::failure::Usage;
use crate::program::Program;
use crate::{ctrl_c, new_file, progress, record_file};
use anyhow::{Context, bail, ensure};
use rpg_report::{Check, Other, Playtests, Preview, Provenance, Report, Subject};
use rpg_session::{AnyScenario, Narration, Trajectory};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, PoisonError};

pub(crate) struct Lab<'a> {
    program: &'a Program,
    given: &'a Arguments<'a>,
    console: &'a mut Console,
    provenance: Provenance,
}

impl<'a> Lab<'a> {
    /// `typed` is the whole command line, which an HTML page quotes.
    pub(crate) fn new(
        program: &'a Program,
        given: &'a Arguments<'a>,
        typed: &[OsString],
        console: &'a mut Console,
    ) -> Self {
        let quoted = |word: &OsString| {
            let word = word.to_string_lossy();
            shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
        };
        let words: Vec<_> =
            std::iter::once(program.spec.name.into()).chain(typed.iter().skip(1).map(quoted)).collect();
        let named = ScenarioArgs::new(program, given).named().map(|name| format!(": {}", name.display()));
        let title = format!("{} {}{}", program.spec.name, given.command_name(), named.unwrap_or_default());
        Self { program, given, console, provenance: Provenance::new(title, words.join(" ")) }
    }

    pub(crate) fn run(mut self, command: LabCommand) -> anyhow::Result<()> {
        let plot = if let LabCommand::Sweep(args) = &command { args.plot.clone() } else { None };
        plot.as_deref().map(|path| new_file::check(path, "--plot", "svg")).transpose()?;
        let save = if let LabCommand::Improve(args) = &command { args.save.clone() } else { None };
        save.as_deref().map(|path| new_file::check(path, "--save", "toml")).transpose()?;
        let named = ScenarioArgs::new(self.program, self.given).named();
        let named = named.as_deref();
        let report = match command {
            LabCommand::Simulate => self.study_fights(named, &rpg_report::simulate),
            LabCommand::Solve => self.study(named, rpg_report::solve),
            LabCommand::Sweep(args) if args.second.is_some() && self.given.each_fight() => {
                bail!(Usage(
                    "with --each-fight the fights are one side of the heat map, so give one key".into()
                ))
            }
            LabCommand::Sweep(args) => {
                self.study_fights(named, &|it| rpg_report::sweep(it, &args.first, args.second.as_ref()))
            }
            LabCommand::Tune(args) => {
                self.study_fights(named, &|it| rpg_report::tune(it, args.target, &args.keys))
            }
            LabCommand::Report(args) => self.study(named, |it| rpg_report::report(it, &args.keys)),
            LabCommand::Improve(_) => ctrl_c::catching(|is_pressed| {
                self.study(named, |it| rpg_report::improve(it, &|| is_pressed.load(SeqCst)))
            })?,
            LabCommand::Rank(args) => {
                let filter = rpg_report::FoeFilter { kind: args.kind, challenge: args.challenge };
                self.study(named, |it| rpg_report::rank(it, args.target, &filter))
            }
            LabCommand::Compare(args) => self.compare(named, [args.a.as_deref(), args.b.as_deref()]),
            LabCommand::Check(args) => self.check(named, &args.files, Check::new(args.ranges())?),
        }?;
        // Neither a closed pipe nor a full disk may cost the other output.
        let plotted = plot.map(|path| new_file::save(&path, &report.svg()?)).transpose();
        let saved =
            save.zip(report.scenario.as_ref()).map(|(path, toml)| new_file::save(&path, toml)).transpose();
        let printed = self.console.report(&report, &self.provenance);
        plotted.and(saved).and(printed)
    }

    fn load(&mut self, name: Option<&Path>) -> anyhow::Result<AnyScenario> {
        let scenario = ScenarioArgs::new(self.program, self.given).load_named(name, self.console)?;
        self.keep_for_page(&shown(self.program, name), &scenario)?;
        Ok(scenario)
    }

    fn keep_for_page(&mut self, name: &str, scenario: &AnyScenario) -> anyhow::Result<()> {
        if self.console.format == Format::Html {
            self.provenance.add_scenario(name, rpg_scenario::to_toml(scenario)?);
        }
        Ok(())
    }

    fn study<T>(
        &mut self,
        name: Option<&Path>,
        work: impl FnOnce(&Subject<'_>) -> Result<T, rpg_report::Error>,
    ) -> anyhow::Result<T> {
        let scenario = self.load(name)?;
        Ok(self.study_loaded(&scenario, work)?)
    }

    /// The same for a command that takes `--each-fight`.
    fn study_fights(
        &mut self,
        name: Option<&Path>,
        command: &dyn Fn(&Subject<'_>) -> Result<Report, rpg_report::Error>,
    ) -> anyhow::Result<Report> {
        let is_apart = self.given.each_fight();
        self.study(
            name,
            |subject| if is_apart { rpg_report::each_fight(subject, command) } else { command(subject) },
        )
    }

    fn study_loaded<T>(
        &mut self,
        scenario: &AnyScenario,
        work: impl FnOnce(&Subject<'_>) -> Result<T, rpg_report::Error>,
    ) -> Result<T, rpg_report::Error> {
        let console = Mutex::new(&mut *self.console);
        let preview = |preview: Preview<'_>| match preview {
            Preview::Opening(lines, _) => {
                progress::interrupt(|| console.lock().unwrap_or_else(PoisonError::into_inner).preview(lines));
            }
            Preview::Row(row) => progress::remark(row),
        };
        progress::watch(|progress| {
            let mut subject = Subject::new(&self.program.spec, scenario, self.program.open_editor, progress)?;
            subject.policy = self.given.policies().into_iter().next();
            (subject.outcome, subject.effort) = (self.given.outcome(), self.given.effort());
            subject.preview = &preview;
            work(&subject)
        })
    }

    fn compare(&mut self, named: Option<&Path>, files: [Option<&Path>; 2]) -> anyhow::Result<Report> {
        let policies = self.given.policies();
        let files = match (files, named, policies.len()) {
            ([Some(_), _], Some(_), _) => {
                bail!(Usage("`compare` takes its scenarios as A and B or from --scenario, not both".into()))
            }
            ([_, Some(_)], _, ..=2) => files,
            ([only, None], _, 2) => [only.or(named); 2],
            _ => {
                bail!(Usage("`compare` takes two scenarios, or two players as --policy A --policy B".into()))
            }
        };
        let a = self.load(files[0])?;
        let b = if files[0] == files[1] { a.clone() } else { self.load(files[1])? };
        let other = Other { scenario: &b, policy: policies.last().map(String::as_str) };
        let names = files.map(|file| shown(self.program, file));
        Ok(self.study_loaded(&a, |subject| rpg_report::compare(subject, other, names))?)
    }

    fn check(&mut self, named: Option<&Path>, files: &[PathBuf], mut check: Check) -> anyhow::Result<Report> {
        let mut names: Vec<_> =
            named.into_iter().chain(files.iter().map(PathBuf::as_path)).map(Some).collect();
        names.resize(names.len().max(1), None);
        let (is_apart, are_several) = (self.given.each_fight(), names.len() > 1);
        for name in names {
            let shown = shown(self.program, name);
            let lead = if are_several { format!("{shown}: ") } else { String::new() };
            let add = |subject: &Subject<'_>| {
                if is_apart { check.add_each_fight(&lead, subject) } else { check.add(&shown, subject) }
            };
            match self.study(name, add) {
                Err(error) if error.downcast_ref().is_some_and(rpg_report::Error::is_usage) => {
                    return Err(error);
                }
                Err(error) => check.add_failure(&shown, format!("{error:#}")),
                Ok(()) => {}
            }
        }
        Ok(check.finish()?)
    }

    pub(crate) fn review(mut self, records: &[PathBuf]) -> anyhow::Result<()> {
        let effort = self.given.effort();
        let report = match records {
            [record] if !record.is_dir() => {
                let (_, trajectories) = self.read_record(record)?;
                progress::watch(|progress| rpg_report::review(&trajectories, effort, progress))?
            }
            _ => {
                let (mut playtests, mut first, mut is_mixed) = (Playtests::default(), None, false);
                for record in
                    records.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat()
                {
                    let name = record.display().to_string();
                    let reviewed = self.read_record(&record).and_then(|(scenario, trajectories)| {
                        is_mixed |=
                            rpg_scenario::differs(&scenario, first.get_or_insert_with(|| scenario.clone()));
                        progress::watch(|progress| playtests.add(&name, &trajectories, effort, progress))
                            .with_context(|| name.clone())
                    });
                    reviewed.unwrap_or_else(|error| playtests.add_failure(format!("{error:#}")));
                }
                let mut report = playtests.finish()?;
                report.warnings.extend(is_mixed.then(|| "these records are not all of one scenario".into()));
                report
            }
        };
        self.console.report(&report, &self.provenance)
    }

    fn read_record(&mut self, record: &Path) -> anyhow::Result<(AnyScenario, Vec<Trajectory>)> {
        let mut replay = record_file::replay(&self.program.spec, record, Narration::default())?;
        let scenario = replay.session().scenario().clone();
        self.keep_for_page(&format!("of {}", record.display()), &scenario)?;
        let trajectories = rpg_session::trajectories(&mut replay)?;
        self.console.notes(replay.cut_short());
        Ok((scenario, trajectories))
    }
}

fn shown(program: &Program, name: Option<&Path>) -> String {
    let usual = || program.spec.built_in.first().map(|it| it.name.into()).unwrap_or_default();
    name.map_or_else(usual, |name| name.display().to_string())
}

/// The path itself, or if it is a folder its `.jsonl` files in order.
fn files_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listed = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        listed.with_context(|| format!("cannot read the folder {}", path.display()))?;
    files
        .retain(|file| file.is_file() && file.extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl")));
    ensure!(
        !files.is_empty(),
        "{} holds no .jsonl file; name records with other endings one by one",
        path.display()
    );
    files.sort();
    Ok(files)
}
