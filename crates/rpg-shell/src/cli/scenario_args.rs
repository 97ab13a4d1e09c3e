//! The flags that give a scenario, and the files that they name.

use super::Arguments;
use crate::console::Console;
use crate::failure::Usage;
use crate::program::Program;
use anyhow::Context;
use rpg_scenario::{File, Request, SheetFile, Source, differs};
use rpg_session::AnyScenario;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub(crate) struct ScenarioArgs<'a> {
    pub(crate) program: &'a Program,
    given: &'a Arguments<'a>,
}

impl<'a> ScenarioArgs<'a> {
    pub(crate) fn new(program: &'a Program, given: &'a Arguments<'a>) -> Self {
        Self { program, given }
    }

    /// The scenario that the command line describes.
    pub(crate) fn load(&self, console: &mut Console) -> anyhow::Result<AnyScenario> {
        self.load_named(self.named().as_deref(), console)
    }

    /// What `--scenario` names.
    pub(crate) fn named(&self) -> Option<PathBuf> {
        self.given.last("scenario")
    }

    /// The same, with this in the place of `--scenario`.
    pub(crate) fn load_named(
        &self,
        name: Option<&Path>,
        console: &mut Console,
    ) -> anyhow::Result<AnyScenario> {
        let mut request = Request::default();
        if let Some(argument) = name {
            request.scenario = source(self.program, argument)?;
        }
        for &sheet in self.program.sheets {
            if let Some(path) = self.given.last::<PathBuf>(sheet.key) {
                request.sheets.push(SheetFile::new(sheet, read(&path)?));
            }
        }
        request.settings = self.given.all("set");
        request.lists = self.program.sheets;
        let options = &mut request.sheet_options;
        (options.encoding, options.worksheets) = (self.given.last("encoding"), self.given.all("sheet"));
        (options.columns, options.fills) = (self.given.all("column"), self.given.all("fill"));
        options.add_to = self.given.all("add-to");
        request.allowed_folders = allowed_folders(&self.given.all("allow-folder"))?;
        if let (Source::BuiltIn(name), Some(excerpt)) = (&request.scenario, &self.program.excerpt)
            && request.sheets.is_empty()
            && request.settings.is_empty()
            && let Some(scenario) = excerpt(name, &self.given.levels)
        {
            return self.with_flags(scenario);
        }
        self.with_flags((self.program.load)(
            &request,
            &mut |by, path| read_named(self.program, by, path),
            &mut |note| console.note(note),
        )?)
    }

    /// The scenario as a file in the current folder whose base is what `--scenario` names, if it can be written so.
    pub(crate) fn to_toml_over_named(&self, scenario: &AnyScenario) -> anyhow::Result<Option<String>> {
        let mut request = Request::default();
        request.lists = self.program.sheets;
        request.allowed_folders = allowed_folders(&self.given.all("allow-folder"))?;
        let default = self.program.spec.built_in.first().map(|default| default.name.into());
        let base = self.named().or(default).unwrap_or_default();
        Ok(rpg_scenario::to_toml_over(scenario, &base.to_string_lossy(), &mut |text| {
            request.scenario = Source::File(File::new("-", text));
            (self.program.load)(&request, &mut |by, path| read_named(self.program, by, path), &mut drop).ok()
        })?)
    }

    /// Whether the command line, which [`load`](Self::load)ed as `given`, asks for another game than `saved`.
    /// Files are never migrated, so they are compared with the `original` that `saved` was migrated from.
    pub(crate) fn contradicts(
        &self,
        given: &AnyScenario,
        saved: &AnyScenario,
        original: &AnyScenario,
    ) -> anyhow::Result<bool> {
        let mut layers = self.program.sheets.iter().map(|sheet| sheet.key).chain(["scenario", "set"]);
        if layers.any(|flag| self.given.has(flag)) {
            return Ok(differs(given, original));
        }
        Ok(differs(&self.with_flags(saved.clone())?, saved))
    }

    fn with_flags(&self, mut scenario: AnyScenario) -> anyhow::Result<AnyScenario> {
        for flags in &self.program.flags {
            (flags.apply)(&self.given.levels, &mut scenario)?;
            scenario.build().map_err(|error| Usage(error.to_string()))?;
        }
        match (self.program.spec.luck(&mut scenario), self.given.has("luck"), self.given.has("no-luck")) {
            (_, true, true) => return Err(Usage("--luck cannot be used with --no-luck".into()).into()),
            (Some(luck), on, off) if on || off => luck.on = Some(on),
            _ => {}
        }
        Ok(scenario)
    }
}

/// A bare word that names no file is taken for a built-in scenario, so that a slip gets a suggestion.
fn source(program: &Program, argument: &Path) -> anyhow::Result<Source> {
    let name = argument.to_string_lossy();
    let is_built_in = program.spec.built_in.iter().any(|scenario| scenario.name == name);
    let is_file = !is_built_in && (name.contains(['.', '/', '\\']) || argument.exists());
    if !is_file {
        return Ok(Source::BuiltIn(name.into()));
    }
    Ok(Source::File(match (program.import)(argument) {
        Some(Ok(toml)) => File::imported(name, toml),
        Some(Err(problem)) => anyhow::bail!("{name}: {problem}"),
        None => read(argument)?,
    }))
}

fn allowed_folders(named: &[PathBuf]) -> Result<Vec<PathBuf>, Usage> {
    let resolve = |folder: &PathBuf| {
        let found = folder.canonicalize().ok().filter(|found| found.is_dir());
        found.ok_or_else(|| Usage(format!("--allow-folder {}: there is no such folder", folder.display())))
    };
    named.iter().map(resolve).collect()
}

fn read(path: &Path) -> anyhow::Result<File> {
    let file = read_bounded(path).with_context(|| format!("{}: cannot read the file", path.display()))?;
    // A pipe has no place on disk, and so no folder to read sheets from.
    Ok(match location(path) {
        Ok((folder, target)) => file.on_disk(folder, target),
        Err(_) => file,
    })
}

/// Reads a file that a scenario names. A pipe or a device could make it wait for ever.
fn read_named(program: &Program, by: Option<&str>, path: &str) -> io::Result<File> {
    let folder = by.and_then(|by| Path::new(by).parent()).unwrap_or(Path::new(""));
    let path: PathBuf = folder.join(path).components().filter(|part| *part != Component::CurDir).collect();
    let path = if path.as_os_str().is_empty() { ".".into() } else { path };
    if let Some(imported) = (program.import)(&path) {
        let toml = imported.map_err(|problem| io::Error::new(io::ErrorKind::InvalidData, problem))?;
        return Ok(File::imported(path.to_string_lossy(), toml));
    }
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let (folder, target) = location(&path)?;
    Ok(read_bounded(&path)?.on_disk(folder, target))
}

/// The folder that holds a name, and the file that the name leads to, with all links followed.
fn location(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok((folder.canonicalize()?, path.canonicalize()?))
}

fn read_bounded(path: &Path) -> io::Result<File> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(File::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(File::new(path.to_string_lossy(), bytes))
}
