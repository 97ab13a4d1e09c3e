//! Stat blocks as text, in the layouts of 2014 and of 2024.

use super::stat_block::{Feature, Section, StatBlock, ability_named, armor_class, challenge, first_number};
use super::words::{self, Sentence};

const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
const HEADINGS: [(&str, Section); 8] = [
    ("traits", Section::Traits),
    ("actions", Section::Actions),
    ("bonus actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary actions", Section::LegendaryActions),
    ("lair actions", Section::Other),
    ("mythic actions", Section::Other),
    ("regional effects", Section::Other),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    ArmorClass,
    HitPoints,
    Initiative,
    Saves,
    Vulnerabilities,
    Resistances,
    Immunities,
    Challenge,
    /// It does nothing in a fight without a map.
    Inert,
}

const LABELS: [(&str, Label); 23] = [
    ("armor class", Label::ArmorClass),
    ("armour class", Label::ArmorClass),
    ("ac", Label::ArmorClass),
    ("hit points", Label::HitPoints),
    ("hp", Label::HitPoints),
    ("initiative", Label::Initiative),
    ("saving throws", Label::Saves),
    ("damage vulnerabilities", Label::Vulnerabilities),
    ("vulnerabilities", Label::Vulnerabilities),
    ("damage resistances", Label::Resistances),
    ("damage resistance", Label::Resistances),
    ("resistances", Label::Resistances),
    ("damage immunities", Label::Immunities),
    ("condition immunities", Label::Immunities),
    ("immunities", Label::Immunities),
    ("challenge", Label::Challenge),
    ("cr", Label::Challenge),
    ("speed", Label::Inert),
    ("skills", Label::Inert),
    ("senses", Label::Inert),
    ("languages", Label::Inert),
    ("gear", Label::Inert),
    ("proficiency bonus", Label::Inert),
];

/// A block starts with its name, above a line such as "Large giant" or else above its armor class.
pub(super) fn read(content: &str) -> Result<Vec<StatBlock>, String> {
    let plain = content.replace(['*', '#', '_', '>'], "").replace(['|', '\t', '\u{a0}'], " ");
    let lines = plain.split(['\n', '\r']).map(|line| line.trim().trim_start_matches("- "));
    let lines: Vec<_> = lines.filter(|line| line.contains(char::is_alphanumeric)).collect();
    let has_armor_class = |&at: &usize| {
        labelled(lines[at])
            .is_some_and(|(label, rest)| label == Label::ArmorClass && first_number(rest).is_some())
            && lines[at + 1..]
                .iter()
                .take(4)
                .any(|line| labelled(line).is_some_and(|it| it.0 == Label::HitPoints))
    };
    let name_above = |at: usize| at - if at > 1 && is_kind(lines[at - 1]) { 2 } else { 1 };
    let mut starts: Vec<_> = (1..lines.len()).filter(has_armor_class).map(name_above).collect();
    let Some(&first) = starts.first() else {
        return Err(
            "holds no stat block: that needs a name, and below it lines such as \"Armor Class 15\" and \
                    \"Hit Points 84\". A sheet needs the columns name, ac and hp"
                .into(),
        );
    };
    starts.push(lines.len());
    let mut blocks: Vec<_> =
        starts.windows(2).filter(|it| it[0] < it[1]).map(|it| block(&lines[it[0]..it[1]])).collect();
    if let Some(block) = blocks.first_mut().filter(|_| first > 0) {
        block.features.push(Feature::new(
            Section::Other,
            "the text above its name",
            &lines[..first].join("\n"),
        ));
    }
    Ok(blocks)
}

fn is_kind(line: &str) -> bool {
    words::words(line).first().is_some_and(|word| SIZES.contains(&word.as_str()))
}

fn labelled(line: &str) -> Option<(Label, &str)> {
    LABELS.iter().find_map(|&(name, label)| {
        let rest = line.get(name.len()..).filter(|_| line[..name.len()].eq_ignore_ascii_case(name))?;
        rest.starts_with([' ', ':']).then(|| (label, rest.trim_start_matches([' ', ':'])))
    })
}

fn heading(line: &str) -> Option<Section> {
    HEADINGS.iter().find(|(name, _)| line.trim_end_matches(':').eq_ignore_ascii_case(name)).map(|it| it.1)
}

fn block(lines: &[&str]) -> StatBlock {
    let mut block = StatBlock::named(lines[0]);
    let mut rest = &lines[1..];
    if let Some((kind, after)) = rest.split_first().filter(|(line, _)| is_kind(line)) {
        (block.kind, rest) = ((*kind).into(), after);
    }
    let (mut figures, mut scores) = (Vec::<(Label, String)>::new(), Vec::new());
    while let Some((line, after)) = rest.split_first().filter(|(line, _)| heading(line).is_none()) {
        let words = words::words(line);
        let is_of_scores = |word: &String| {
            ability_named(word).is_some() || word.parse::<i32>().is_ok() || word == "mod" || word == "save"
        };
        match (labelled(line), figures.last_mut()) {
            _ if title(line).is_some() => break,
            (Some((label, text)), _) => figures.push((label, text.into())),
            _ if words.iter().all(is_of_scores) => scores.extend(words),
            // A long line goes on in the next.
            (_, Some((label, text))) if *label != Label::Challenge => text.extend([" ", line]),
            _ => break,
        }
        rest = after;
    }
    figures.iter().for_each(|(label, text)| add_figure(&mut block, *label, text));
    add_scores(&mut block, &scores);
    let mut section = Section::Traits;
    for part in rest.split_inclusive(|line| heading(line).is_some()) {
        let next = part.last().and_then(|line| heading(line));
        add_features(&mut block, section, &part[..part.len() - usize::from(next.is_some())]);
        section = next.unwrap_or(section);
    }
    block
}

fn add_figure(block: &mut StatBlock, label: Label, text: &str) {
    match label {
        Label::ArmorClass => {
            block.armor_class = armor_class(text);
            let initiative = text.split_once("Initiative").and_then(|(_, bonus)| first_number(bonus));
            block.initiative = initiative.or(block.initiative);
        }
        Label::HitPoints => block.hit_points = first_number(text),
        Label::Initiative => block.initiative = first_number(text),
        Label::Saves => block.add_saves(text),
        Label::Vulnerabilities => block.vulnerabilities.extend([text, ";"]),
        Label::Resistances => block.resistances.extend([text, ";"]),
        Label::Immunities => block.immunities.extend([text, ";"]),
        Label::Challenge => block.challenge = challenge(text),
        Label::Inert => {}
    }
}

/// The six names stand before all numbers, or each before its own. A score may be followed by its bonus and its save.
fn add_scores(block: &mut StatBlock, words: &[String]) {
    let numbers: Vec<_> = words.iter().filter_map(|word| word.parse::<i32>().ok()).collect();
    if ![6, 12, 18].contains(&numbers.len()) {
        let unread =
            (!words.is_empty()).then(|| Feature::new(Section::Other, "its ability scores", &words.join(" ")));
        return block.features.extend(unread);
    }
    for (ability, figures) in numbers.chunks(numbers.len() / 6).enumerate() {
        block.scores[ability] = Some(figures[0]);
        block.saves[ability] = figures.get(2).copied().or(block.saves[ability]);
    }
}

/// Adds the features in some lines, each of which starts a line with its title.
pub(super) fn add_features(block: &mut StatBlock, section: Section, lines: &[&str]) {
    let (first, mut lead) = (block.features.len(), String::new());
    let mut is_mid_sentence = false;
    for line in lines {
        match (title(line).filter(|_| !is_mid_sentence), block.features[first..].last_mut()) {
            (Some((title, text)), _) => block.features.push(Feature::new(section, title, text)),
            (None, Some(feature)) => feature.text.extend(["\n", line]),
            (None, None) => lead.extend([line, "\n"]),
        }
        let is_spell_list = block.features.last().is_some_and(|it| it.name.contains("Spellcasting"));
        is_mid_sentence = !line.ends_with(['.', ':']) && !is_spell_list;
    }
    match legendary_actions(&lead) {
        count @ Some(_) if section == Section::LegendaryActions => block.legendary_actions = count,
        _ if lead.is_empty() => {}
        _ => block.features.push(Feature::new(Section::Other, "text without a title", &lead)),
    }
}

/// How many it has in a round, by the text above them.
pub(super) fn legendary_actions(text: &str) -> Option<i32> {
    let opening = Sentence { written: String::new(), words: words::words(text) };
    opening
        .find("# legendary action|actions")
        .or_else(|| opening.find("legendary action uses #"))
        .map(|it| it.number(0))
}

/// Splits such as "Fire Breath (Recharge 5-6). It exhales" after the title.
pub(super) fn title(line: &str) -> Option<(&str, &str)> {
    let (title, text) = line.split_once(". ").or_else(|| Some((line.strip_suffix('.')?, "")))?;
    let name = title.split('(').next()?;
    let is_in_title = |word: &str| {
        word.starts_with(char::is_uppercase)
            || ["of", "the", "and", "or", "a", "with", "in", "to"].contains(&word)
    };
    let is_title = name.starts_with(char::is_uppercase)
        && !name.contains([':', ','])
        && name.split_whitespace().count() <= 6
        && name.split_whitespace().all(is_in_title);
    is_title.then_some((title, text))
}
