//! The loader against a small scenario type of its own.

mod composing;
mod layers;
mod properties;
mod sheets;
mod workbooks;
mod writers;

use rpg_core::front::{Present, Scene, Study, Text};
use rpg_core::scenario::{
    BuiltIn, Checked, Column, ColumnType, Key, Limit, ListKind, Numbers, Scenario, ScenarioError, Sheet,
};
use rpg_core::{Amount, Chance, Game, IllegalMove, Luck, Name, Outcome, Sink, Step};
use rpg_scenario::{File, LoadError, Request, SheetFile, Source, load};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Voyage {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    boats: Option<u32>,
    winds: Vec<String>,
    rules: Rules,
    luck: Luck,
    crew: Vec<Sailor>,
    ranks: Vec<Rank>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rules {
    max_rounds: u32,
    calm: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sailor {
    name: Name,
    hp: Amount,
    attack: Amount,
    #[serde(default)]
    magic: Amount,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    post: Option<Post>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skills: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Post {
    Helm,
    Lookout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rank {
    level: u32,
    min_xp: u32,
}

const FAIR: &str = r#"
winds = ["north", "south"]
rules = { max_rounds = 100, calm = true }
luck = { miss = 0.05, critical = 0.1, critical_multiplier = 1.5 }
crew = [{ name = "Ann", hp = 10, attack = 1 }, { name = "Dr. Bo Lee", hp = 20, attack = 2.5 }]
ranks = [{ level = 2, min_xp = 100 }, { level = 3, min_xp = 200 }]
"#;

const CREW: Sheet = Sheet::new(
    "crew",
    ListKind::Roster,
    &[
        Column::required("name", ColumnType::Text),
        Column::required("hp", ColumnType::Number).positive(),
        Column::required("attack", ColumnType::Number),
        Column::optional("magic", ColumnType::Number),
        Column::optional("post", ColumnType::Keyword),
        Column::optional("skills", ColumnType::List),
    ],
);

impl Scenario for Voyage {
    type Game = Self;
    const BUILT_IN: &'static [BuiltIn] =
        &[BuiltIn::new("fair", "", FAIR), BuiltIn::new("storm", "", "rules.calm = false")];

    fn make_game(&self, _: Checked<Self>) -> Result<Self, ScenarioError> {
        if self.crew.is_empty() {
            return Err(ScenarioError::new(Key::new("crew"), "must have a member"));
        }
        if let Some((wind, at)) = self.winds.first().and_then(|wind| Some((wind, wind.find("gale")?))) {
            return Err(
                ScenarioError::new(Key::new("winds").entry(0), "too strong").in_text(wind, at..at + 4)
            );
        }
        match self.ranks.windows(2).position(|pair| pair[0].min_xp >= pair[1].min_xp) {
            Some(before) => {
                Err(ScenarioError::new(Key::new("ranks").entry(before + 1).field("min_xp"), "must rise"))
            }
            None => Ok(self.clone()),
        }
    }

    fn numbers(&self, numbers: &mut Numbers<'_>) {
        numbers.add(Key::new("rules").field("max_rounds"), self.rules.max_rounds, Limit::whole(1, 500));
        self.luck.numbers(numbers);
        for (index, sailor) in self.crew.iter().enumerate() {
            numbers.add(Key::new("crew").entry(index).field("hp"), sailor.hp, Limit::HP);
            numbers.add(Key::new("crew").entry(index).field("attack"), sailor.attack, Limit::STAT);
        }
    }
}

/// The rules are the scenario itself, so that a test sees what was built.
impl Game for Voyage {
    type State = ();
    type Move = ();
    type Event = ();

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<()>) {}

    fn moves(&self, (): &(), _: &mut Vec<()>) {}

    fn play(
        &self,
        (): &mut (),
        (): &(),
        _: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        Err(IllegalMove::game_over())
    }

    fn outcome(&self, (): &()) -> Option<Outcome> {
        Some(Outcome::Win)
    }
}

impl Present for Voyage {
    fn label(&self, (): &(), (): &()) -> String {
        String::new()
    }

    fn describe(&self, (): &(), _: &Scene<'_, ()>, _: &mut Text) {}
}

impl Study for Voyage {}

/// The inputs of one load. The files are called `a.toml` and `a.csv`.
#[derive(Default)]
struct Inputs<'a> {
    toml: Option<&'a [u8]>,
    csv: Option<&'a [u8]>,
    settings: &'a [&'a str],
}

struct Loaded {
    result: Result<Voyage, LoadError>,
    error: String,
    notes: Vec<String>,
}

impl Inputs<'_> {
    fn load(&self) -> Loaded {
        let mut request = Request::default();
        request.scenario =
            self.toml.map_or(Source::Default, |bytes| Source::File(File::new("a.toml", bytes)));
        request.sheets.extend(self.csv.map(|bytes| SheetFile::new(CREW, File::new("a.csv", bytes))));
        request.settings.extend(self.settings.iter().map(|text| text.parse().expect("a setting")));
        let mut notes = Vec::new();
        let result = load(&request, &mut no_files, &mut |note| notes.push(note));
        let error = result.as_ref().err().map(ToString::to_string).unwrap_or_default();
        Loaded { result, error, notes }
    }
}

impl Loaded {
    #[track_caller]
    fn voyage(&self) -> &Voyage {
        self.result.as_ref().expect("a scenario")
    }

    fn is_usage(&self) -> bool {
        self.result.as_ref().is_err_and(LoadError::is_usage)
    }
}

fn no_files(_: Option<&str>, _: &str) -> std::io::Result<File> {
    Err(std::io::ErrorKind::NotFound.into())
}

fn from_toml(text: impl AsRef<[u8]>) -> Loaded {
    Inputs { toml: Some(text.as_ref()), ..Inputs::default() }.load()
}

fn from_csv(text: impl AsRef<[u8]>) -> Loaded {
    Inputs { csv: Some(text.as_ref()), ..Inputs::default() }.load()
}

fn from_settings(settings: &[&str]) -> Loaded {
    Inputs { settings, ..Inputs::default() }.load()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
