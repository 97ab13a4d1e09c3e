//! A sheet in CSV, with a monster in each row.

use super::stat_block::{Feature, Section, StatBlock, ability_named, armor_class, challenge, first_number};
use super::{text, words};

/// Columns that say nothing about a fight without a map.
const INERT: [&str; 20] = [
    "",
    "alignment",
    "speed",
    "speeds",
    "skills",
    "senses",
    "languages",
    "source",
    "page",
    "environment",
    "habitat",
    "url",
    "xp",
    "hit dice",
    "notes",
    "description",
    "author",
    "id",
    "proficiency bonus",
    "passive perception",
];

/// What parts the cells, if the first line is a row of headers with a name among them.
pub(super) fn delimiter(content: &str) -> Option<u8> {
    let first = content.lines().next()?;
    let is_name = |cell: &str| matches!(header(cell).as_str(), "name" | "monster" | "creature");
    b"\t,;"
        .iter()
        .copied()
        .find(|&it| first.contains(char::from(it)) && first.split(char::from(it)).any(is_name))
}

fn header(cell: &str) -> String {
    words::words(cell).join(" ")
}

pub(super) fn read(content: &str, delimiter: u8) -> Result<Vec<StatBlock>, String> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(content.as_bytes());
    let headers = reader.headers().map_err(|error| error.to_string())?.clone();
    let mut blocks = Vec::new();
    for (index, record) in reader.records().enumerate() {
        let mut row = Row::default();
        let record = record.map_err(|error| error.to_string())?;
        let cells = headers.iter().zip(record.iter().map(str::trim));
        let cells: Vec<_> = cells.filter(|(_, cell)| !["", "-", "—"].contains(cell)).collect();
        for &(title, cell) in &cells {
            row.add(title, cell)
                .ok_or_else(|| format!("row {}: `{cell}` cannot be read as {title}", index + 2))?;
        }
        if !cells.is_empty() {
            blocks.push(row.finish().map_err(|problem| format!("row {}: {problem}", index + 2))?);
        }
    }
    Ok(blocks)
}

/// A block, and the columns that together make one plain attack.
#[derive(Default)]
struct Row {
    block: StatBlock,
    to_hit: Option<i32>,
    damage: Option<String>,
    damage_type: Option<String>,
    attacks: Option<i32>,
}

impl Row {
    /// `None` if the cell does not fit its column.
    fn add(&mut self, title: &str, cell: &str) -> Option<()> {
        let (block, header) = (&mut self.block, header(title));
        let mut features = |section| text::add_features(block, section, &cell.lines().collect::<Vec<_>>());
        match header.strip_prefix("damage ").filter(|rest| *rest != "type").unwrap_or(&header) {
            "traits" | "special abilities" => features(Section::Traits),
            "actions" => features(Section::Actions),
            "bonus actions" => features(Section::BonusActions),
            "reactions" => features(Section::Reactions),
            "legendary actions" => features(Section::LegendaryActions),
            "name" | "monster" | "creature" => block.name = StatBlock::named(cell).name,
            "size" => block.kind = format!("{cell} {}", block.kind),
            "type" | "kind" => block.kind.push_str(cell),
            "ac" | "armor class" | "armour class" => block.armor_class = Some(armor_class(cell)?),
            "hp" | "hit points" => {
                let rolled = || Some(words::average(&words::dice(cell)?)? as i32);
                block.hit_points = Some(first_number(cell).or_else(rolled)?);
            }
            "initiative" | "init" => block.initiative = Some(first_number(cell)?),
            "cr" | "challenge" | "challenge rating" => block.challenge = Some(challenge(cell)?),
            "saves" | "saving throws" => block.add_saves(cell),
            "vulnerabilities" => block.vulnerabilities = cell.into(),
            "resistances" => block.resistances = cell.into(),
            "immunities" | "condition immunities" => block.immunities.extend([cell, ";"]),
            "to hit" | "attack bonus" | "attack" => self.to_hit = Some(first_number(cell)?),
            "damage" | "dice" => {
                self.damage = Some(words::dice(cell).map_or(cell.into(), |dice| format!("({dice})")))
            }
            "damage type" => self.damage_type = Some(cell.into()),
            "attacks" | "multiattack" => self.attacks = Some(first_number(cell)?),
            other => match (ability_named(other), other.strip_suffix(" save").and_then(ability_named)) {
                (Some(_), _) if cell.starts_with(['+', '-']) => return None,
                (Some(ability), _) => block.scores[ability] = Some(first_number(cell)?),
                (_, Some(ability)) => block.saves[ability] = Some(first_number(cell)?),
                _ if INERT.contains(&other) => {}
                _ => block.features.push(Feature::new(Section::Other, &format!("the column {title}"), cell)),
            },
        }
        Some(())
    }

    fn finish(mut self) -> Result<StatBlock, String> {
        let mut add =
            |title, text: String| self.block.features.push(Feature::new(Section::Actions, title, &text));
        match (self.to_hit, self.damage) {
            (Some(to_hit), Some(damage)) => {
                let kind = self.damage_type.as_deref().unwrap_or("bludgeoning");
                add("Strike", format!("Melee Attack Roll: {to_hit}. Hit: {damage} {kind} damage."));
                self.attacks
                    .into_iter()
                    .for_each(|count| add("Multiattack", format!("It makes {count} Strike attacks.")));
            }
            (None, None) if self.attacks.is_none() => {}
            _ => return Err("an attack needs both of the columns `to hit` and `damage`".into()),
        }
        self.block.check().map(|()| self.block)
    }
}
