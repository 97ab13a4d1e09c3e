//! What the page asks, and what the engine replies. A test generates the page's `protocol.ts` from these types.

use crate::edit::Edit;
use crate::files::{IdentifiedFile, LoadedScenario};
use crate::frame::Frame;
use crate::game::GameInfo;
use crate::import::{Changes, FightOdds, OpenedProject, PastedMonsters};
use crate::play::{Asking, Help, Input, Origin};
use crate::scenario::{SheetPreview, SheetRequest, Validation};
use crate::study::{Flags, Headline, Hint, ReportFiles, Study};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Catalog,
    Identify,
    Game { name: String, task: Box<Task> },
}

/// A request to one game. A `text` is a scenario file, and a `record` is a record file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    BuiltIn { scenario: String },
    Validate { text: String },
    Set { text: String, setting: String },
    Edit { text: String, edits: Vec<Edit> },
    Embed { text: String },
    PreviewSheet(SheetRequest),
    ImportSheet(SheetRequest),
    ReadMonsters { pasted: String },
    OpenProject {},
    Changes { before: String, text: String },
    OneFight { text: String, fight: String, level: u32 },
    FightOdds { text: String, fight: String, levels: Vec<u32>, method: Flags },
    Start { text: String, seed: u64, asking: Asking },
    Resume { record: String },
    Act { input: Input },
    Help {},
    Origin { record: String },
    Hint { record: String },
    Review { name: String, record: String },
    Odds { text: String, method: Flags },
    Study(Study),
}

/// Each variant has the name of the request or task that it answers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "to", content = "answer", rename_all = "snake_case")]
pub(crate) enum Answer {
    Catalog(Vec<GameInfo>),
    Identify(Vec<IdentifiedFile>),
    BuiltIn(String),
    Validate(Validation),
    Set(String),
    Edit(String),
    Embed(LoadedScenario),
    PreviewSheet(SheetPreview),
    ImportSheet(LoadedScenario),
    ReadMonsters(PastedMonsters),
    OpenProject(OpenedProject),
    Changes(Changes),
    OneFight(String),
    FightOdds(FightOdds),
    Start(Frame),
    Resume(Frame),
    Act(Frame),
    Help(Help),
    Origin(Origin),
    Hint(Hint),
    Review(ReportFiles),
    Odds(Headline),
    Study(ReportFiles),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum Reply {
    Answered(Box<Answer>),
    Failed { error: String },
}

#[cfg(test)]
mod tests {
    use super::{Reply, Request};
    use std::{collections::BTreeMap, env, fs};
    use ts_rs::{Config, TS, TypeVisitor};

    const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bins/web/src/engine/protocol.ts");
    const COMMAND: &str = "UPDATE_PROTOCOL=1 cargo test -p rpg-web --lib";

    /// The TypeScript of each visited type and of all that it refers to, by name.
    #[derive(Default)]
    struct Declarations(BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_none() {
                return;
            }
            let config = Config::new().with_large_int("number");
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            match self.0.insert(T::ident(&config), text.clone()) {
                Some(namesake) => assert_eq!(namesake, text, "two types have the same name"),
                None => T::visit_dependencies(self),
            }
        }
    }

    #[test]
    fn the_typescript_is_up_to_date() {
        let mut declarations = Declarations::default();
        declarations.visit::<Request>();
        declarations.visit::<Reply>();
        declarations.visit::<crate::study::EarlyPart>();
        let types = String::from_iter(declarations.0.into_values()).replace(" \n", "\n");
        let expected = format!("// Generated from crates/rpg-web by `{COMMAND}`. Do not edit.\n{types}");
        if env::var_os("UPDATE_PROTOCOL").is_some() {
            fs::write(PATH, &expected).unwrap();
        }
        let committed = fs::read_to_string(PATH).unwrap();
        assert!(committed.lines().eq(expected.lines()), "protocol.ts is out of date; run `{COMMAND}`");
    }
}
