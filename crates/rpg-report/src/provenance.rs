//! Where a report came from.

/// What an HTML page says of where it came from.
#[derive(Clone, Debug)]
pub struct Provenance {
    pub(crate) title: String,
    pub(crate) command: String,
    pub(crate) scenarios: Vec<PrintedScenario>,
}

#[derive(Clone, Debug)]
pub(crate) struct PrintedScenario {
    pub(crate) name: String,
    pub(crate) toml: String,
}

impl Provenance {
    /// The page's title, and the command that makes it again.
    pub fn new(title: impl Into<String>, command: impl Into<String>) -> Self {
        Self { title: title.into(), command: command.into(), scenarios: Vec::new() }
    }

    /// Adds a scenario that the report is about, as TOML. Two that are the same are shown once.
    pub fn add_scenario(&mut self, name: impl Into<String>, toml: String) {
        match self.scenarios.iter_mut().find(|known| known.toml == toml) {
            Some(known) => known.name = format!("{}, {}", known.name, name.into()),
            None => self.scenarios.push(PrintedScenario { name: name.into(), toml }),
        }
    }
}
