//! JSON in the forms of 5e-database and of Open5e's two versions: one monster, a list, or a page of `results`.

use super::stat_block::{Feature, Section, StatBlock, challenge, first_number, with_mage_armor};
use super::text;
use super::words::ABILITIES;
use serde_json::Value;

const SECTIONS: [(&str, Section); 8] = [
    ("special_abilities", Section::Traits),
    ("traits", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::LegendaryActions),
    ("lair_actions", Section::Other),
    ("mythic_actions", Section::Other),
];

pub(super) fn read(content: &str) -> Result<Vec<StatBlock>, String> {
    let root: Value = serde_json::from_str(content).map_err(|error| format!("is not valid JSON: {error}"))?;
    let monsters =
        root.get("results").unwrap_or(&root).as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
    let named = |(index, monster): (usize, &Value)| {
        let name = monster["name"].as_str().ok_or_else(|| format!("monster #{} has no `name`", index + 1))?;
        Ok(block(name, monster))
    };
    monsters.iter().enumerate().map(named).collect()
}

fn whole(value: &Value) -> Option<i32> {
    first_number(&phrase(value))
}

/// A text, a number, something with a `name`, or a list of those.
fn phrase(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Array(entries) => entries.iter().map(phrase).collect::<Vec<_>>().join("; "),
        Value::Object(_) => phrase(&value["name"]),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

fn entries(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn block(name: &str, monster: &Value) -> StatBlock {
    let defence = |key: &str| match &monster["resistances_and_immunities"][format!("{key}_display")] {
        Value::Null => phrase(&monster[key]),
        shown => phrase(shown),
    };
    let ratings = ["challenge_rating", "challenge_rating_decimal", "cr"];
    let mut block = StatBlock {
        kind: format!("{} {}", phrase(&monster["size"]), phrase(&monster["type"])),
        armor_class: with_mage_armor(&phrase(&monster["armor_desc"]))
            .or_else(|| armor_class(&monster["armor_class"])),
        legendary_actions: text::legendary_actions(&phrase(&monster["legendary_desc"])),
        hit_points: whole(&monster["hit_points"]),
        initiative: whole(&monster["initiative_bonus"]),
        challenge: ratings.iter().find_map(|key| challenge(&phrase(&monster[key]))),
        vulnerabilities: defence("damage_vulnerabilities"),
        resistances: defence("damage_resistances"),
        immunities: format!("{}; {}", defence("damage_immunities"), defence("condition_immunities")),
        ..StatBlock::named(name)
    };
    for (index, ability) in ABILITIES.into_iter().enumerate() {
        block.scores[index] = whole(&monster[ability]).or_else(|| whole(&monster["ability_scores"][ability]));
        block.saves[index] =
            whole(&monster[format!("{ability}_save")]).or_else(|| whole(&monster["saving_throws"][ability]));
    }
    for skill in entries(&monster["proficiencies"]) {
        if let Some(ability) = phrase(&skill["proficiency"]).strip_prefix("Saving Throw:") {
            block.add_saves(&format!("{ability} {}", phrase(&skill["value"])));
        }
    }
    for (key, section) in SECTIONS {
        entries(&monster[key]).iter().for_each(|feature| add_feature(&mut block, section, feature));
    }
    block
}

/// Of several, the best that needs neither a condition nor a spell other than Mage Armor.
fn armor_class(value: &Value) -> Option<i32> {
    let lasts = |entry: &&Value| {
        entry["type"] != "condition" && (entry["type"] != "spell" || entry["spell"]["name"] == "Mage Armor")
    };
    entries(value)
        .iter()
        .filter(lasts)
        .filter_map(|entry| whole(&entry["value"]))
        .max()
        .or_else(|| whole(value))
}

fn add_feature(block: &mut StatBlock, section: Section, feature: &Value) {
    let section = match feature["action_type"].as_str() {
        Some("BONUS_ACTION") => Section::BonusActions,
        Some("REACTION") => Section::Reactions,
        Some("LEGENDARY_ACTION") => Section::LegendaryActions,
        _ => section,
    };
    let usage = if feature["usage"].is_null() { &feature["usage_limits"] } else { &feature["usage"] };
    let count = ["min_value", "times", "param"].iter().find_map(|key| whole(&usage[key])).unwrap_or(1);
    let limit = match phrase(&usage["type"]).to_lowercase().replace('_', " ").as_str() {
        "" => String::new(),
        "recharge on roll" | "recharge" => format!("(Recharge {count})"),
        _ => format!("({count}/Day)"),
    };
    let cost =
        whole(&feature["legendary_action_cost"]).map(|cost| format!("(Costs {cost})")).unwrap_or_default();
    let (title, text) =
        (format!("{} {limit} {cost}", phrase(&feature["name"])), phrase(&feature["desc"]).replace('*', ""));
    match text.split_once('\n').filter(|(lead, _)| lead.contains("one of the following")) {
        Some((lead, options)) if section == Section::Actions && !title.contains("Spellcasting") => {
            block.features.push(Feature::new(section, &title, lead));
            text::add_features(
                block,
                section,
                &options.lines().filter(|it| !it.is_empty()).collect::<Vec<_>>(),
            );
        }
        _ => block.features.push(Feature::new(section, &title, &text)),
    }
}
