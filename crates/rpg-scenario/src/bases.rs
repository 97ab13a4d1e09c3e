//! Follows `base` from file to file, and lays the files over the built-in scenario at the end of the chain.

use crate::error::{LoadError, Place, listed};
use crate::file::File;
use crate::named_files::{NamedFiles, allow_flag};
use crate::schema::Schema;
use crate::setting::Setting;
use crate::tree::Node;
use crate::typed::{KeyedError, TypeError};
use crate::{FORMAT, Notify, OWN_KEYS, document};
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
    let (mut base, mut bottom) = (set("base").next_back().cloned().or(own), default);
    let mut layers = vec![top];
    while let Some(node) = base.take() {
        let name = node.as_text().unwrap_or_default();
        bottom = schema.find(name);
        if bottom.is_some() {
            break;
        }
        if !name.contains(['.', '/', '\\']) {
            let names = schema.names(name);
            let problem = format!("must be a file, such as ./rules.toml, or a built-in scenario: {names}");
            return Err(node.refuse("base", &problem));
        }
        let file = files.base(&node, name)?;
        refuse_circle(&layers, &file, &node)?;
        if let Some(folder) = files.forbidden_folder(&node, &file) {
            refuse_unless_scenario(schema, &file, folder)?;
        }
        let mut layer = read(&file, note)?;
        // An empty file shows nothing of what its folder is for.
        if !layer.fields().is_empty() {
            files.allow_folder_of(&file);
        }
        (base, bottom) = (layer.remove("base"), schema.default_base());
        layers.push(layer);
    }
    let mut root = bottom.map_or_else(|| Ok(Node::empty(&layers[0].place)), |bottom| schema.tree(bottom))?;
    layers.into_iter().rev().for_each(|layer| root.overlay(layer));
    Ok(root)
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

/// One file may go by several names, so a circle can also show as a chain that never ends.
fn refuse_circle(layers: &[Node], file: &File, base: &Node) -> Result<(), LoadError> {
    let names: Vec<_> = layers.iter().map(|layer| &layer.place).filter_map(Place::file_name).collect();
    let problem = match names.iter().position(|name| *name == file.name) {
        Some(first) => format!("the bases form a circle: {} -> {}", names[first..].join(" -> "), file.name),
        None if names.len() == MAX_FILES => {
            format!("the bases form a circle, or a chain of over {MAX_FILES} files")
        }
        None => return Ok(()),
    };
    Err(base.refuse("base", &problem))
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
