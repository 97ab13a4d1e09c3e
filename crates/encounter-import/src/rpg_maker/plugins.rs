//! Tells the plugins that may change a battle's rules from those that cannot.

use super::Error;
use super::files::Files;
use super::json::Json;
use serde_json::Value;

/// Well-known plugins that draw, play sounds or work on the map, by a part of their names in lower case.
const HARMLESS: [&str; 36] = [
    "altmenuscreen",
    "altsavescreen",
    "buttonpicture",
    "community_basic",
    "enemybook",
    "itembook",
    "madewithmv",
    "shakeondamage",
    "simplemsgsideview",
    "textpicture",
    "titlecommandposition",
    "_actionname",
    "_animatedsvenemies",
    "_battlebgmcontrol",
    "_battlecamera",
    "_battlecursor",
    "_battlehud",
    "_battlestatuswindow",
    "_collapseeffects",
    "_combocounter",
    "_damagepopup",
    "_encyclopedia",
    "_eventsmovecore",
    "_extmespack",
    "_hpgauge",
    "_mainmenucore",
    "_mappopups",
    "_messagecore",
    "_optionscore",
    "_savecore",
    "_turnorderdisplay",
    "_victoryaftermath",
    "_visualhpgauge",
    "_visualstatefx",
    "_weakenemyposes",
    "_weaknessdisplay",
];
/// The classes of the engine that hold the rules of a battle.
const RULE_CLASSES: [&str; 8] = [
    "BattleManager",
    "Game_Action",
    "Game_Actor",
    "Game_Battler",
    "Game_BattlerBase",
    "Game_Enemy",
    "Game_Troop",
    "Game_Unit",
];
/// Whole words from the name of each of their methods that is a rule.
const RULE_METHODS: [&str; 49] = [
    "param",
    "xparam",
    "sparam",
    "trait",
    "state",
    "buff",
    "debuff",
    "damage",
    "element",
    "cost",
    "apply",
    "execute",
    "invoke",
    "turn",
    "speed",
    "target",
    "hp",
    "mp",
    "tp",
    "tpb",
    "onbattlestart",
    "itemhit",
    "itemeva",
    "itemcri",
    "itemcnt",
    "itemmrf",
    "itemeffect",
    "makeaction",
    "selectaction",
    "selectallactions",
    "startaction",
    "endaction",
    "startinput",
    "forceaction",
    "meets",
    "canuse",
    "canmove",
    "caninput",
    "isvalid",
    "repeats",
    "attack",
    "guard",
    "substitute",
    "regenerate",
    "luk",
    "equipslots",
    "skills",
    "checkbattleend",
    "die",
];
/// Methods that only show something, whatever else their names hold.
const SHOWING_METHODS: [&str; 8] =
    ["perform", "popup", "motion", "animation", "icon", "display", "image", "sprite"];

pub(super) struct Plugins {
    /// Whether the project has its list of plugins with it.
    is_listed: bool,
    /// A line for each plugin that is on, and that may change the rules.
    pub(super) left_out: Vec<String>,
}

impl Plugins {
    pub(super) fn read(files: &mut Files<'_>) -> Result<Self, Error> {
        let Some(text) = files.text("js/plugins.js")? else {
            return Ok(Self { is_listed: false, left_out: Vec::new() });
        };
        let list = text
            .find("$plugins")
            .and_then(|name| text.get(name + text[name..].find('[')?..=text.rfind(']')?));
        let Some(list) = list.and_then(|list| serde_json::from_str::<Value>(list).ok()) else {
            return Ok(Self {
                is_listed: true,
                left_out: vec!["the plugins, whose list in js/plugins.js cannot be read".into()],
            });
        };
        let mut left_out = Vec::new();
        for name in Json(&list).items().filter(|it| it.get("status").is_on()).map(|it| it.get("name").text())
        {
            let lowercase = name.to_lowercase();
            // Makers part their lists with rows of dashes.
            if !name.contains(char::is_alphanumeric) || HARMLESS.iter().any(|part| lowercase.contains(part)) {
                continue;
            }
            match files.text(&format!("js/plugins/{name}.js"))? {
                Some(source) if !touches_rules(&source) => {}
                Some(_) => left_out.push(format!("the plugin {name}, which may change the rules")),
                None => left_out.push(format!("the plugin {name}, whose file is missing")),
            }
        }
        Ok(Self { is_listed: true, left_out })
    }

    /// A line about the tags in an entry's note. They do nothing unless a plugin reads them.
    pub(super) fn note_tags(&self, note: &str) -> Option<String> {
        if self.is_listed && self.left_out.is_empty() {
            return None;
        }
        let tags = note.split('<').skip(1).filter_map(|rest| rest.split_once('>')?.0.split(':').next());
        let is_name =
            |tag: &&str| tag.starts_with(char::is_alphabetic) && tag.len() <= 60 && !tag.contains('\n');
        let mut tags = Vec::from_iter(tags.filter(is_name).map(|tag| format!("<{}>", tag.trim())));
        tags.dedup();
        let (plural, more) =
            (if tags.len() > 1 { "s" } else { "" }, if tags.len() > 3 { " and more" } else { "" });
        tags.truncate(3);
        (!tags.is_empty()).then(|| format!("the note tag{plural} {}{more}", tags.join(", ")))
    }
}

/// Whether a name in camel case has these words, or their plural: `gainMp` has "mp", and `jump` has not.
fn has_words(name: &str, words: &str) -> bool {
    let is_boundary = |at: usize| at == 0 || !name[at..].starts_with(|it: char| it.is_ascii_lowercase());
    name.to_ascii_lowercase().match_indices(words).any(|(start, _)| {
        let end = start + words.len();
        is_boundary(start) && (is_boundary(end) || (name[end..].starts_with('s') && is_boundary(end + 1)))
    })
}

/// Whether the source replaces a method that is a rule. Code that hides which methods it replaces counts too.
fn touches_rules(source: &str) -> bool {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let is_rule = |method: &str| {
        RULE_METHODS.iter().any(|words| has_words(method, words))
            && !SHOWING_METHODS.iter().any(|word| has_words(method, word))
    };
    let replaces = |after_class: &str| {
        let rest = after_class.strip_prefix(".prototype").unwrap_or(after_class);
        match rest.strip_prefix('.') {
            Some(rest) => {
                let (method, rest) = rest.split_at(rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()));
                let rest = rest.trim_start();
                rest.starts_with('=')
                    && !rest.starts_with("==")
                    && !method.starts_with('_')
                    && is_rule(method)
            }
            // `Game_Action[name]`, the prototype under another name, or a class in its place
            None => {
                rest.starts_with('[')
                    || rest.len() < after_class.len()
                    || rest.trim_start().starts_with("= class")
            }
        }
    };
    RULE_CLASSES.iter().any(|class| source.split(class).skip(1).any(replaces))
}
