//! A sheet in CSV, with a monster in each row.

use super::stat_block::{Feature, Section, StatBlock, ability_named, armor_class, challenge, first_number};
use super::{text, words};

/// Columns that say nothing about a fight without a map.
const INERT: [&str; 21] = [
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
    "hit dice",
    "notes",
    "remarks",
    "comments",
    "description",
    "author",
    "id",
    "proficiency bonus",
    "passive perception",
];

/// A title may stand above the headers.
const MAX_LINES_ABOVE: usize = 10;

/// What parts the cells, if an early line is a row of headers with a name among them.
pub(super) fn delimiter(content: &str) -> Option<u8> {
    content
        .lines()
        .take(MAX_LINES_ABOVE + 1)
        .find_map(|line| b"\t,;".iter().copied().find(|&it| is_header(line.split(char::from(it)))))
}

fn is_header<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    let headers: Vec<_> = cells.map(header).filter(|it| !it.is_empty()).collect();
    headers.len() > 2 && headers.iter().any(|it| matches!(it.as_str(), "name" | "monster" | "creature"))
}

fn header(cell: &str) -> String {
    words::words(cell).join(" ")
}

pub(super) fn read(content: &str, delimiter: u8) -> Result<Vec<StatBlock>, String> {
    let mut format = csv::ReaderBuilder::new();
    let reader =
        format.delimiter(delimiter).has_headers(false).flexible(true).from_reader(content.as_bytes());
    let records: Vec<_> =
        reader.into_records().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let mut rows = (1..).zip(&records).skip_while(|(_, record)| !is_header(record.iter()));
    let (_, headers) = rows.next().ok_or("has no row of headers")?;
    let mut blocks = Vec::new();
    for (number, record) in rows {
        let mut row = Row::default();
        let cells = headers.iter().zip(record.iter().map(str::trim));
        let cells: Vec<_> = cells.filter(|(_, cell)| !["", "-", "—"].contains(cell)).collect();
        for &(title, cell) in &cells {
            row.add(title, cell)
                .ok_or_else(|| format!("row {number}: `{cell}` cannot be read as {title}"))?;
        }
        if !cells.is_empty() {
            blocks.push(row.finish().map_err(|problem| format!("row {number}: {problem}"))?);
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
            "xp" => {
                let whole = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(cell);
                block.xp = Some(whole.replace([',', '.', ' '], "").parse().ok().filter(|&xp| xp >= 0)?);
            }
            "saves" | "saving throws" => block.add_saves(cell),
            "vulnerabilities" => block.vulnerabilities = cell.into(),
            "resistances" => block.resistances = cell.into(),
            "immunities" | "condition immunities" => block.immunities.extend([cell, ";"]),
            "to hit" | "attack bonus" | "attack" => self.to_hit = Some(first_number(cell)?),
            "damage" | "dice" => {
                let words = words::words(cell);
                let (_, kept) = words::matches("D T? damage? $", &words)?;
                self.damage = Some(kept.word(0).into());
                self.damage_type =
                    words.get(1).filter(|it| *it != "damage").cloned().or(self.damage_type.take());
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
