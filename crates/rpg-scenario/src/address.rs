//! Keys as people write them: `enemies.Blue Dragon.hp`, `levels.3.min_xp`, `faces.#2`.

use crate::embedded_numbers;
use crate::error::{excerpt, listed};
use crate::tree::{Node, Value};
use rpg_core::scenario::{Key, Segment, suggestion};
use std::borrow::Cow;

const MAX_PARTS: usize = 32;

/// Finds the key that `written` means. Its last fields need not exist yet.
pub(crate) fn resolve(root: &Node, written: &str) -> Result<Key, String> {
    let (mut key, mut node, mut rest) = (Key::default(), Some(root), Some(written.trim()));
    while let Some(text) = rest {
        let problem = |problem: String| format!("{} {problem}", name(root, key.segments()));
        if key.segments().len() == MAX_PARTS {
            return Err(format!("a key has at most {MAX_PARTS} parts"));
        }
        match node.map(|node| &node.value) {
            Some(Value::List(entries)) => {
                let (part, after) = split(text, entries.iter().filter_map(label));
                let index = entry(entries, part).map_err(problem)?;
                (key, node, rest) = (key.entry(index), entries.get(index), after);
            }
            Some(Value::Table(_)) | None => {
                let (part, after) =
                    split(text, node.map_or(&[][..], Node::fields).iter().map(|field| &field.name));
                if part.is_empty() {
                    return Err("a part of the key is empty; write it as in rules.max_rounds".to_owned());
                }
                (key, node, rest) =
                    (key.field(part.to_owned()), node.and_then(|node| node.field(part)), after);
            }
            Some(Value::Text(outer)) if !embedded_numbers::parts(outer).is_empty() => {
                let parts = embedded_numbers::parts(outer);
                return match parts.iter().find(|part| **part == text) {
                    Some(part) => Ok(key.field(*part)),
                    None => Err(problem(format!("has no `{}`, only {}", excerpt(text), listed(parts)))),
                };
            }
            Some(_) => return Err(problem(format!("is a single value, so it has no `{}`", excerpt(text)))),
        }
    }
    Ok(key)
}

/// Writes a path so that [`resolve`] finds it again: entries by name where that is clear, else by position.
pub(crate) fn name(root: &Node, path: &[Segment]) -> String {
    name_parts(root, path).join(".")
}

pub(crate) fn name_parts(root: &Node, path: &[Segment]) -> Vec<String> {
    let mut node = Some(root);
    let parts = path.iter().map(|segment| {
        let entries = node.map_or(&[][..], Node::entries);
        node = node.and_then(|node| node.child(segment));
        match segment {
            Segment::Field(field) => excerpt(field),
            Segment::Entry(index) => {
                clear_label(entries, *index).unwrap_or_else(|| format!("#{}", index + 1))
            }
        }
    });
    parts.collect()
}

/// What an entry goes by: its name, else its level.
pub(crate) fn label(entry: &Node) -> Option<Cow<'_, str>> {
    match &entry.field("name").or_else(|| entry.field("level"))?.value {
        Value::Text(name) => Some(name.trim().into()),
        level => Some(level.as_integer()?.to_string().into()),
    }
}

/// An entry's label, unless it could be taken for something else or is unfit to type.
fn clear_label(entries: &[Node], index: usize) -> Option<String> {
    let own = label(entries.get(index)?)?;
    let is_plain = !own.is_empty() && !own.starts_with(['#', '"', '\'']) && !own.contains('=');
    let rivals = entries.iter().filter_map(label).filter(|other| after_part(other, &own).is_some());
    (is_plain && excerpt(&own) == own && rivals.count() == 1).then(|| own.into_owned())
}

/// What follows `part` at the start of `text`: nothing, or a dot and more.
fn after_part<'a>(text: &'a str, part: &str) -> Option<&'a str> {
    text.strip_prefix(part).filter(|after| after.is_empty() || after.starts_with('.'))
}

/// Takes the first part off a key: what stands in quotes, the longest known name, or all up to a dot.
fn split(text: &str, known: impl Iterator<Item = impl AsRef<str>>) -> (&str, Option<&str>) {
    for quote in ['"', '\''] {
        if let Some((part, after)) = text.strip_prefix(quote).and_then(|text| text.split_once(quote))
            && after_part(after, "").is_some()
        {
            return (part, after.strip_prefix('.'));
        }
    }
    let shortest_rest = known.filter_map(|name| after_part(text, name.as_ref())).map(str::len).min();
    let end = shortest_rest.map(|rest| text.len() - rest).or_else(|| text.find('.')).unwrap_or(text.len());
    (&text[..end], text[end..].strip_prefix('.'))
}

/// The number in a part such as `#2`.
pub(crate) fn position(part: &str) -> Option<usize> {
    part.strip_prefix('#')?.parse().ok()
}

pub(crate) fn entry(entries: &[Node], part: &str) -> Result<usize, String> {
    let positions = match entries.len() {
        0 => return Err(format!("is empty, so it has no `{}`", excerpt(part))),
        1 => "#1".to_owned(),
        count => format!("#1 to #{count}"),
    };
    if let Some(position) = position(part) {
        let index = position.checked_sub(1).filter(|index| *index < entries.len());
        return index.ok_or_else(|| format!("has no entry #{position}, only {positions}"));
    }
    let is_match = |index: &usize| label(&entries[*index]).is_some_and(|label| label == part);
    let labels = || entries.iter().filter_map(label);
    let shown = excerpt(part);
    match (0..entries.len()).filter(is_match).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        [] if labels().next().is_none() => {
            Err(format!("has no entry `{shown}`; give a position, {positions}"))
        }
        [] => Err(format!("has no entry `{shown}`, only {}{}", listed(labels()), suggestion(part, labels()))),
        ref matches => Err(format!(
            "has {} entries called `{shown}`; give the position of one instead: {}",
            matches.len(),
            listed(matches.iter().map(|index| format!("#{}", index + 1)))
        )),
    }
}
