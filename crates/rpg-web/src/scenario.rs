//! A scenario as its author's text: validates it, lists its numbers, and changes it.

use crate::embed::restore_comments;
use crate::error::{Error, Result};
use crate::files::{LoadedScenario, missing_file};
use crate::game::Game;
use crate::rewrite::{Lists, apply_changes};
use crate::upload::Upload;
use crate::wording::without_flags;
use rpg_core::front::{Metric, Unit};
use rpg_core::scenario::Sheet;
use rpg_lab::{AnyGame, Policy};
use rpg_scenario::{Editor, File, LoadError, Number, Preview, Request, SheetFile, Source, to_toml};
use rpg_session::{AnyScenario, Playable};
use serde::{Deserialize, Serialize};

/// The scenario's name in error messages.
pub(crate) const FILE_NAME: &str = "scenario";
/// A roster can have half a million numbers, and nobody scrolls through those.
const MAX_FIELDS: usize = 2_000;
/// A built-in scenario that is longer is a rule book, which a visitor's scenario names as its base.
const MAX_COPIED_BYTES: usize = 12_000;
/// Enough for a project and its version before, or for an edit and its validation.
const TEXTS_KEPT: usize = 2;

#[derive(Clone)]
pub(crate) struct Loaded<S> {
    text: String,
    scenario: S,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Validation {
    Valid {
        /// The scenario as TOML with every key. Layout and comments do not affect it.
        canonical: String,
        notes: Vec<String>,
        fields: Vec<Field>,
        omitted_fields: usize,
        policies: Vec<&'static str>,
        outcomes: Vec<OutcomeInfo>,
        luck: Option<bool>,
        /// The same keys as `canonical`, for a game that has the builder.
        #[cfg_attr(test, ts(type = "unknown"))]
        tree: Option<toml::Table>,
    },
    Invalid {
        message: String,
        /// In UTF-16 units, as JavaScript counts.
        span: Option<[usize; 2]>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OutcomeInfo {
    name: String,
    is_percent: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Field {
    key: String,
    /// The parts of the key.
    path: Vec<String>,
    value: f64,
    min: f64,
    max: f64,
    step: Option<f64>,
    decimals: u8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SheetRequest {
    text: String,
    list: String,
    worksheet: Option<String>,
    encoding: Option<String>,
    /// As `--column` and `--fill` take them.
    columns: Vec<String>,
    fills: Vec<String>,
    /// Whether the rows join the list, in place of replacing it.
    adds: bool,
}

/// The top of a spreadsheet, and how its columns would be read.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SheetPreview {
    worksheets: Vec<String>,
    worksheet: Option<String>,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    fields: Vec<ColumnMatch>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ColumnMatch {
    key: String,
    required: bool,
    column: Option<usize>,
}

impl<S: Playable> Game<S> {
    pub(crate) fn request(&self, text: &str) -> Request {
        let mut request = Request::default();
        (request.scenario, request.lists) = (Source::File(File::new(FILE_NAME, text)), self.sheets);
        request
    }

    pub(crate) fn load(&self, text: &str) -> Result<S> {
        Ok(self.load_with_notes(text)?.scenario)
    }

    fn load_with_notes(&self, text: &str) -> std::result::Result<Loaded<S>, LoadError> {
        let mut recent = self.recent.borrow_mut();
        let loaded = match recent.iter().position(|known| known.text == text) {
            Some(place) => recent.remove(place),
            None => {
                let mut notes = Vec::new();
                Loaded { scenario: load(&self.request(text), &mut notes)?, text: text.into(), notes }
            }
        };
        recent.truncate(TEXTS_KEPT - 1);
        recent.insert(0, loaded.clone());
        Ok(loaded)
    }

    /// A built-in scenario's text. If it does not set luck, luck is turned on, as a command with `--seed` does.
    pub(crate) fn built_in(&self, name: &str) -> Result<String> {
        let found = S::BUILT_IN.iter().find(|each| each.name == name);
        let toml = found.ok_or_else(|| Error::Unknown("scenario", name.into()))?.toml;
        let scenario = self.load(toml)?;
        let canonical = to_toml(&scenario)?;
        let format = canonical.lines().next().unwrap_or_default();
        let text = match toml.len() {
            ..=MAX_COPIED_BYTES => format!("{format}\n\n{toml}"),
            _ => format!("{format}\nbase = {}\n", toml::Value::from(name)),
        };
        match self.spec.luck(&mut AnyScenario::new(scenario)).map(|luck| luck.on) {
            Some(None) => self.set(&text, "luck.on=true"),
            _ => Ok(text),
        }
    }

    pub(crate) fn validate(&self, text: &str) -> Result<Validation> {
        let Loaded { scenario, notes, .. } = match self.load_with_notes(text) {
            Ok(loaded) => loaded,
            Err(error) => return Ok(invalid(&error, text)),
        };
        let editor = Editor::new(&scenario)?;
        let numbers = editor.numbers();
        let (game, canonical) = (AnyGame::new(editor.build_with(&[])?), to_toml(&scenario)?);
        let outcome = |it: Metric| OutcomeInfo { is_percent: it.unit != Unit::Number, name: it.name };
        Ok(Validation::Valid {
            tree: self.has_builder.then(|| tree_of(&scenario)).transpose()?,
            canonical,
            notes,
            fields: numbers.iter().take(MAX_FIELDS).map(|number| field(&editor, number)).collect(),
            omitted_fields: numbers.len().saturating_sub(MAX_FIELDS),
            policies: Policy::all(&game).into_iter().map(Policy::name).collect(),
            outcomes: game.metrics().into_iter().map(outcome).collect(),
            luck: self.spec.luck(&mut AnyScenario::new(scenario)).map(|luck| luck.is_on()),
        })
    }

    /// The text with one `KEY=VALUE` written into it.
    pub(crate) fn set(&self, text: &str, setting: &str) -> Result<String> {
        let mut request = self.request(text);
        request.settings.push(setting.parse()?);
        let changed =
            load(&request, &mut Vec::new()).map_err(|error| Error::Input(error.problem().into()))?;
        self.rewrite(text, &changed)
    }

    pub(crate) fn preview_sheet(&self, given: &SheetRequest, upload: &Upload) -> Result<SheetPreview> {
        let (request, sheet) = self.sheet_request(given)?;
        let file = SheetFile::new(sheet, upload.file()?);
        let Preview { worksheets, worksheet, header, rows, fields, .. } =
            rpg_scenario::preview::<S>(&request, &file, &mut |_, _| Err(missing_file()))?;
        let fields = fields.into_iter().map(|each| ColumnMatch {
            key: each.key,
            required: each.required,
            column: each.column,
        });
        Ok(SheetPreview { worksheets, worksheet, header, rows, fields: fields.collect() })
    }

    /// The text with a spreadsheet's rows written into it.
    pub(crate) fn import_sheet(&self, given: &SheetRequest, upload: &Upload) -> Result<LoadedScenario> {
        let ((mut request, sheet), mut notes) = (self.sheet_request(given)?, Vec::new());
        request.sheets.push(SheetFile::new(sheet, upload.file()?));
        let text = self.rewrite(&given.text, &load(&request, &mut notes)?)?;
        Ok(LoadedScenario { text, notes, embedded: Vec::new() })
    }

    fn sheet_request(&self, given: &SheetRequest) -> Result<(Request, Sheet)> {
        let sheet = self.sheets.iter().find(|sheet| sheet.key == given.list);
        let mut request = self.request(&given.text);
        let options = &mut request.sheet_options;
        options.worksheets.extend(given.worksheet.iter().map(|name| format!("{}={name}", given.list)));
        options.add_to.extend(given.adds.then(|| given.list.clone()));
        options.encoding.clone_from(&given.encoding);
        (options.columns, options.fills) = (given.columns.clone(), given.fills.clone());
        Ok((request, *sheet.ok_or_else(|| Error::Unknown("list", given.list.clone()))?))
    }

    /// Makes the smallest edit that turns the text into the `changed` scenario.
    pub(crate) fn rewrite(&self, text: &str, changed: &S) -> Result<String> {
        self.rewrite_from(text, &tree_of(&self.load(text)?)?, changed)
    }

    /// The same, given the tree of the text's own scenario.
    pub(crate) fn rewrite_from(&self, text: &str, tree: &toml::Table, changed: &S) -> Result<String> {
        let (after, wanted) = (tree_of(changed)?, to_toml(changed)?);
        // An edit can miss: a key that it removes may come back from a base.
        let edited = [Lists::Patched, Lists::Whole].into_iter().find_map(|lists| {
            let edited = apply_changes(text, tree.clone(), after.clone(), lists);
            edited.filter(|edited| self.loads_as(edited, &wanted))
        });
        Ok(restore_comments(text, &edited.unwrap_or(wanted)))
    }

    pub(crate) fn loads_as(&self, text: &str, canonical: &str) -> bool {
        self.load(text).is_ok_and(|scenario| to_toml(&scenario).is_ok_and(|loaded| loaded == canonical))
    }
}

fn load<S: Playable>(request: &Request, notes: &mut Vec<String>) -> std::result::Result<S, LoadError> {
    rpg_scenario::load(request, &mut |_, _| Err(missing_file()), &mut |note| notes.push(without_flags(&note)))
}

pub(crate) fn tree_of<S: Playable>(scenario: &S) -> Result<toml::Table> {
    Ok(toml::Table::try_from(scenario)?)
}

fn invalid(error: &LoadError, text: &str) -> Validation {
    let units = |end: usize| text[..end].encode_utf16().count();
    let span = error.span_in(FILE_NAME, text).map(|span| [units(span.start), units(span.end)]);
    Validation::Invalid { message: without_flags(&error.to_string()), span }
}

fn field<S: Playable>(editor: &Editor<S>, Number { key, value, limit, .. }: &Number) -> Field {
    let path = editor.name_parts(key);
    let (min, max, step, decimals) = (limit.least, limit.most, limit.step, limit.decimals);
    Field { key: editor.name(key), path, value: *value, min, max, step, decimals }
}
