//! `sweep`: the chance to win over the values of one or two keys.

mod chart;
mod grid;
mod plot;

use super::figures::grouped;
use super::method::{self, Method};
use super::span::Span;
use super::{Subject, progress};
use crate::console::{Console, Format};
use crate::scenario::Editor;
use crate::{Playable, Usage};
use anyhow::{Context, bail};
use grid::{Axis, Grid};
use rpg_core::front::{Text, Tone};
use rpg_core::scenario::Key;
use serde_json::json;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const MAX_POINTS: usize = 10_000;

pub(super) const EXAMPLES: &str = "\
The keys are those of --set; `scenario` prints them. Values are solved where the game is small enough, and \
otherwise sampled on common dice and marked with ~.

Examples:
  sweep KEY=50..150:10                    # a bar for 50, 60, ... 150
  sweep KEY=50..150:10 OTHER=0..3         # a heat map
  sweep KEY=0%..20%:2.5% --format csv     # for a spreadsheet
  sweep KEY=1..20 --plot chances.svg";

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// A key and its values. Both ends are included; the step is 1, or 0.01 for chances and multipliers
    #[arg(value_name = "KEY=FROM..TO[:STEP]")]
    first: Span,
    /// A second key, for a heat map
    #[arg(value_name = "KEY=...")]
    second: Option<Span>,
    /// Also draw the chart into a new SVG file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    method: Method,
}

pub(super) fn run<S: Playable>(
    options: &Options,
    Subject { scenario, game, seed, has_luck_flag }: Subject<'_, S>,
    console: &mut Console,
) -> anyhow::Result<()> {
    let (policy, mut effort) = options.method.settle(game, seed, method::GAMES)?;
    let editor = Editor::new(scenario);
    let (row_key, rows) = axis(&editor, &options.first, 1)?;
    let second = options.second.as_ref().map(|span| axis(&editor, span, rows.values.len())).transpose()?;
    if second.as_ref().is_some_and(|(key, _)| *key == row_key) {
        bail!(Usage(format!("`{}` is given twice; sweep two different keys", rows.name)));
    }
    let is_swept = |key: &Key| *key == row_key || second.as_ref().is_some_and(|(other, _)| key == other);
    for number in editor.numbers().iter().filter(|number| is_swept(&number.key)) {
        method::sample_if_cap(number.limit, &mut effort);
    }
    let shape = [rows.values.len(), second.as_ref().map_or(1, |(_, axis)| axis.values.len())];
    let build = |row: usize, column: usize| {
        let mut changes = vec![(row_key.clone(), rows.values[row])];
        changes.extend(second.as_ref().map(|(key, axis)| (key.clone(), axis.values[column])));
        anyhow::Ok(editor.build_with(&changes)?)
    };
    // What can be refused is refused before the long part.
    let points = shape[0] * shape[1];
    (0..points).try_for_each(|point| build(point / shape[1], point % shape[1]).map(drop))?;
    options.plot.as_deref().map(check_plot).transpose()?;

    let odds = progress::watch("points", Some(points as u64), |bar| {
        rpg_lab::sweep(shape, build, policy, &effort, || bar.inc(1))
    })?;
    let chances = odds.into_iter().map(Into::into).collect();
    let grid = Grid { rows, columns: second.map(|(_, axis)| axis), chances };
    let notes = method::notes(grid.chances.iter(), seed);
    // Neither a closed pipe nor a full disk may cost the other output.
    let plotted = options.plot.as_deref().map(|path| save(path, &plot::svg(&grid, &notes)?)).transpose();
    let printed = print(&grid, &notes, seed, console);
    if has_luck_flag {
        method::suggest_luck(grid.chances.iter(), console);
    }
    plotted.and(printed)
}

/// A key and its values, each of which is tried with `others` values of another key.
fn axis<S: Playable>(editor: &Editor<S>, span: &Span, others: usize) -> anyhow::Result<(Key, Axis)> {
    let key = editor.find(&span.key)?;
    let listed = editor.numbers().iter().find(|number| number.key == key);
    let values = span.values(listed.and_then(|number| number.limit.step).unwrap_or(1.0));
    let points = values.len().saturating_mul(others);
    if points > MAX_POINTS {
        let (points, most) = (grouped(points as u64), grouped(MAX_POINTS as u64));
        bail!(Usage(format!(
            "that is {points} points, and the limit is {most}; take longer steps with KEY=FROM..TO:STEP"
        )));
    }
    let name = editor.name(&key);
    Ok((key, Axis { name, values: values.collect() }))
}

fn print(grid: &Grid, notes: &[String], seed: u64, console: &mut Console) -> anyhow::Result<()> {
    match console.format {
        Format::Json => console.json(&json!({ "seed": seed, "points": grid.points() }))?,
        Format::Csv => console.raw(&grid.csv()?)?,
        Format::Text => {
            let mut text = Text::default();
            text.say(Tone::Heading, grid.title());
            text.blank();
            match &grid.columns {
                None => chart::bars(grid, &mut text),
                Some(columns) => {
                    console.show(&std::mem::take(&mut text))?;
                    console.raw(&chart::heat_map(grid, columns))?;
                }
            }
            text.blank();
            notes.iter().for_each(|note| text.say(Tone::Faint, note));
            console.show(&text)?;
        }
    }
    Ok(())
}

fn check_plot(path: &Path) -> anyhow::Result<()> {
    let shown = path.display();
    if path.symlink_metadata().is_ok() {
        bail!("{shown} already exists, and --plot never overwrites a file; pick another name");
    }
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        bail!(Usage(format!("--plot draws SVG only, so {shown} should end in .svg")));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => bail!("cannot write {shown}: there is no folder {}", folder.display()),
        None => Ok(()),
    }
}

fn save(path: &Path, svg: &str) -> anyhow::Result<()> {
    let write = |mut file: File| {
        // Half a picture would only block the next try.
        file.write_all(svg.as_bytes())
            .and_then(|()| file.sync_all())
            .inspect_err(|_| drop(fs::remove_file(path)))
    };
    File::create_new(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}
