//! Follows `base` from file to file, and lays the files over the built-in scenario that they start from.

use crate::error::{LoadError, Place, listed};
use crate::file::{File, Location};
use crate::named_files::{NamedFiles, allow_flag};
use crate::schema::Schema;
use crate::setting::Setting;
use crate::tree::{Node, Value};
use crate::typed::{KeyedError, TypeError};
use crate::{FORMAT, Notify, OWN_KEYS, document, patch};
use rpg_core::scenario::BuiltIn;
use std::path::Path;

const MAX_FILES: usize = 16;

/// The `top` layer over all of its bases. With no `base` anywhere, it lies over `default`.
pub(crate) fn resolve(
    schema: &Schema,
    mut top: Node,
    default: Option<&'static BuiltIn>,
    settings: &[Setting],
    files: &mut NamedFiles<'_>,
    note: Notify<'_>,
) -> Result<Node, LoadError> {
    let set = |key| settings.iter().filter_map(move |setting| setting.value_of(key));
    set("format").try_for_each(check_format)?;
    let own = top.remove("base");
    let base = set("base").next_back().cloned().or(own);
    let chain = Vec::from_iter(top.place.file_name().map(String::from));
    let mut walk = Walk { schema, files, note, chain, done: Vec::new(), layers: Vec::new() };
    base.iter().try_for_each(|base| walk.follow(base))?;
    let bottom = if walk.layers.is_empty() { default } else { schema.default_base() };
    let starts_from_game = walk.layers.first().is_some_and(|first| first.place.is_game());
    let nothing = Node::empty(&if starts_from_game { Place::game() } else { top.place.clone() });
    let mut root = bottom.map_or(Ok(nothing), |bottom| schema.tree(bottom))?;
    for layer in walk.layers.into_iter().chain([top]) {
        patch::overlay(schema, &mut root, layer)?;
    }
    Ok(root)
}

/// What tells one base from another.
#[derive(PartialEq)]
enum Identity {
    BuiltIn(&'static str),
    OnDisk(Location),
    Named(String),
}

/// Lists the bases, each after its own. One that is reached again is left out, or it would undo what lies over it.
struct Walk<'a, 'f> {
    schema: &'a Schema,
    files: &'a mut NamedFiles<'f>,
    note: Notify<'a>,
    /// The names of the files whose bases are being followed.
    chain: Vec<String>,
    /// The identity of each of the `layers`.
    done: Vec<Identity>,
    layers: Vec<Node>,
}

impl Walk<'_, '_> {
    fn follow(&mut self, base: &Node) -> Result<(), LoadError> {
        match &base.value {
            Value::List(bases) if bases.len() > MAX_FILES => {
                Err(base.refuse("base", &format!("must have at most {MAX_FILES} entries")))
            }
            Value::List(bases) => bases.iter().try_for_each(|base| self.add(base)),
            _ => self.add(base),
        }
    }

    fn add(&mut self, base: &Node) -> Result<(), LoadError> {
        let name = base.as_text().unwrap_or_default();
        if let Some(built_in) = self.schema.find(name) {
            if !self.done.contains(&Identity::BuiltIn(built_in.name)) {
                self.done.push(Identity::BuiltIn(built_in.name));
                self.layers.push(document::table(built_in.toml, &Place::game())?);
            }
            return Ok(());
        }
        if !name.contains(['.', '/', '\\']) {
            let names = self.schema.names(name);
            let problem = format!("must be a file, such as ./rules.toml, or a built-in scenario: {names}");
            return Err(base.refuse("base", &problem));
        }
        let file = self.files.base(base, name)?;
        let identity =
            file.location.clone().map_or_else(|| Identity::Named(file.name.clone()), Identity::OnDisk);
        if self.done.contains(&identity) {
            return Ok(());
        }
        self.refuse_circle(&file, base)?;
        if let Some(folder) = self.files.forbidden_folder(base, &file) {
            refuse_unless_scenario(self.schema, &file, folder)?;
        }
        let mut layer = read(&file, self.note)?;
        // An empty file shows nothing of what its folder is for.
        if !layer.fields().is_empty() {
            self.files.allow_folder_of(&file);
        }
        self.chain.push(file.name);
        layer.remove("base").iter().try_for_each(|base| self.follow(base))?;
        self.chain.pop();
        self.done.push(identity);
        self.layers.push(layer);
        Ok(())
    }

    /// One file may go by several names, so a circle can also show as files that never end.
    fn refuse_circle(&self, file: &File, base: &Node) -> Result<(), LoadError> {
        let done = self.done.iter().filter(|identity| !matches!(identity, Identity::BuiltIn(_))).count();
        let problem = match self.chain.iter().position(|name| *name == file.name) {
            Some(first) => {
                format!("the bases form a circle: {} -> {}", self.chain[first..].join(" -> "), file.name)
            }
            None if self.chain.len() + done >= MAX_FILES => {
                format!("the bases form a circle, or the scenario has over {MAX_FILES} files")
            }
            None => return Ok(()),
        };
        Err(base.refuse("base", &problem))
    }
}

/// A scenario file, without its `format`.
pub(crate) fn read(file: &File, note: Notify<'_>) -> Result<Node, LoadError> {
    let (place, decoded) = (file.place(), file.decode(None)?);
    if decoded.is_windows_1252 {
        note(place.say("not UTF-8, so it is read as Windows-1252; if names look wrong, save it as UTF-8"));
    }
    let mut table = document::table(&decoded.text, &place)?;
    if table.fields().is_empty() {
        note(place.say("the file sets no key"));
    }
    table.remove("format").iter().try_for_each(check_format)?;
    Ok(table)
}

/// A TOML file in another folder may be some program's settings, with a password in it. Until it has shown itself to
/// be a scenario, an error gives its line and quotes nothing.
fn refuse_unless_scenario(schema: &Schema, file: &File, folder: &Path) -> Result<(), LoadError> {
    let refuse = |place: &Place, problem: &str| {
        let flag = allow_flag(folder);
        Err(place.error(format!(
            "{problem}; the line is outside the scenario's folder, so it is shown only with {flag}"
        )))
    };
    let mut table = match document::table(&file.decode(None)?.text, &file.place()) {
        Ok(table) => table,
        Err(error) => return refuse(error.place(), "not valid TOML"),
    };
    // The keys of a newer format cannot be judged.
    match table.remove("format") {
        Some(format) if format.value.as_integer().is_none() => {
            return refuse(&format.place, "no known format");
        }
        format => format.iter().try_for_each(check_format)?,
    }
    table.remove("base");
    match schema.check_types(&table) {
        Err(KeyedError { key, error: TypeError::UnknownKey { known, .. } }) if key.segments().len() == 1 => {
            let place = &table.get(key.segments()).unwrap_or(&table).place;
            refuse(
                place,
                &format!("unknown key; the keys here are {}", listed(known.iter().chain(&OWN_KEYS))),
            )
        }
        _ => Ok(()),
    }
}

fn check_format(format: &Node) -> Result<(), LoadError> {
    match format.value.as_integer() {
        Some(FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => Err(format.refuse(
            "format",
            &format!("needs a newer version of this program, which reads format {FORMAT}"),
        )),
        _ => Err(format.refuse("format", &format!("must be the number {FORMAT}"))),
    }
}
