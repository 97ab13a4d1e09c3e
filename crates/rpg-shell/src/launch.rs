//! Decides which game is played: a new one, the saved one, or the rest of a record.

use crate::cli::{PlayArgs, ScenarioArgs};
use crate::console::Console;
use crate::failure::is_broken_pipe;
use crate::record_file::NewRecord;
use crate::{progress, record_file};
use anyhow::{Context, bail};
use etcetera::BaseStrategy;
use rpg_core::SeededDice;
use rpg_report::Subject;
use rpg_session::{AnyScenario, Launch, Replay};
use std::fs::DirBuilder;
use std::hash::{BuildHasher, RandomState};
use std::io::BufReader;
use std::path::PathBuf;

/// Hands the game to a front end. If it fails before anything was played, no new record stays behind.
pub(crate) fn play(
    scenario_args: &ScenarioArgs<'_>,
    args: &PlayArgs,
    console: &mut Console,
    front_end: &dyn Fn(Launch, &mut Console) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let record = args.record.as_deref().filter(|_| args.record != args.resume);
    let record = record.or(args.resume.as_deref().filter(|path| record_file::is_empty(path)));
    let record = record.map(NewRecord::claim).transpose()?;
    let played =
        prepare(scenario_args, args, record.as_ref(), console).and_then(|launch| front_end(launch, console));
    if let (Err(error), Some(record)) = (&played, record)
        && !is_broken_pipe(error)
    {
        record.discard_if_unplayed(args.options.by_hand && args.policy.is_none());
    }
    played
}

fn prepare(
    scenario_args: &ScenarioArgs<'_>,
    args: &PlayArgs,
    record: Option<&NewRecord>,
    console: &mut Console,
) -> anyhow::Result<Launch> {
    let mut launch = choose_game(scenario_args, args, record, console)?;
    if let Some(policy) = &args.policy {
        let (pilot, note) = progress::watch(|progress| {
            let program = scenario_args.program;
            let mut subject = Subject::new(&program.spec, launch.scenario(), program.open_editor, progress)?;
            (subject.policy, subject.effort) = (Some(policy.clone()), args.effort.with_seed(launch.seed()));
            rpg_report::pilot(&subject)
        })?;
        launch.pilot = Some(pilot);
        console.notes(note);
    }
    Ok(launch)
}

fn choose_game(
    scenario_args: &ScenarioArgs<'_>,
    args: &PlayArgs,
    record: Option<&NewRecord>,
    console: &mut Console,
) -> anyhow::Result<Launch> {
    let (program, options) = (scenario_args.program, args.options.clone());
    let mut scenario = scenario_args.load(console)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    let contradiction =
        |saved: &AnyScenario, original: &AnyScenario, saved_seed: u64| -> anyhow::Result<Option<String>> {
            Ok(match args.seed {
                Some(seed) if seed != saved_seed => Some(format!("seed {saved_seed}, not {seed}")),
                _ => scenario_args
                    .contradicts(&scenario, saved, original)?
                    .then(|| "another scenario than the one given".into()),
            })
        };

    if let Some(path) = args.resume.as_deref().filter(|path| record_file::is_empty(path)) {
        console.note(format_args!("{} is empty, so a new game starts", path.display()));
    } else if let Some(path) = &args.resume {
        let file = if record.is_some() { record_file::open(path) } else { record_file::open_to_add(path) }?;
        let input = BufReader::new(file.try_clone()?);
        let mut replay = Replay::open(&program.spec, path.display().to_string(), input, options.narration)?;
        let session = replay.session();
        if let Some(what) = contradiction(session.scenario(), replay.original_scenario(), session.seed())? {
            bail!("{} was recorded with {what}; leave those options out to go on", path.display());
        }
        replay.skip_to_end()?;
        console.notes(replay.cut_short());
        let recorder = record_file::continuing(file, path, replay.whole_bytes(), record)?;
        let mut launch = Launch::replayed(&program.spec, replay, options);
        launch.recorder = Some(recorder);
        return Ok(launch);
    }

    let (mut store, mut unfinished) = (None, None);
    // A policy must not play the person's own saved game to its end unasked.
    if let Some(open) = program.store.as_ref().filter(|_| args.policy.is_none() || args.state_dir.is_some()) {
        let directory = args.state_dir.clone().map_or_else(|| default_directory(program.spec.name), Ok)?;
        let store = store.insert(open(&directory)?);
        if let Some(record) = record {
            record.refuse_among(&directory, store.file_names())?;
        }
        match if args.start_over { None } else { store.load(&scenario, seed)? } {
            Some(save) if save.scenario.build()?.ending(&save.position).is_some() => {
                console.note("the saved game is over, so a new one starts")
            }
            Some(save) => match contradiction(&save.scenario, &save.scenario, save.seed)? {
                Some(what) => bail!(
                    "{} holds an unfinished game with {what}; leave those options out to go on, or add --new to start over",
                    directory.display()
                ),
                None => unfinished = Some(save),
            },
            None => {}
        }
    }
    let mut launch = match unfinished {
        Some(save) => Launch::saved(&program.spec, save, options),
        None => {
            if let Some(luck) = program.spec.luck(&mut scenario) {
                luck.on.get_or_insert(args.seed.is_some());
            }
            Launch::new_game(&program.spec, scenario, seed, options)
        }
    };
    (launch.store, launch.recorder) = (store, record.map(NewRecord::recorder));
    Ok(launch)
}

fn random_seed() -> u64 {
    RandomState::new().hash_one(()) & SeededDice::MAX_SEED
}

fn default_directory(game: &str) -> anyhow::Result<PathBuf> {
    let user = etcetera::choose_base_strategy()
        .context("there is no home directory; name a place with --state-dir")?;
    let directory = user.state_dir().unwrap_or_else(|| user.data_dir()).join(game);
    let missing = directory.ancestors().take_while(|ancestor| !ancestor.exists()).count();
    let mut builder = DirBuilder::new();
    // The XDG Base Directory Specification asks for this mode, and for an existing directory to keep its own.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(&directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    directory.ancestors().take(missing).for_each(record_file::sync_name);
    Ok(directory)
}
