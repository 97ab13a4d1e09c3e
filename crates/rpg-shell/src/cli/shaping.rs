//! The flags that shape a scenario.

use super::Given;
use crate::console::Console;
use crate::scenario::{self, Request, SheetFile};
use crate::{App, Playable, Usage};

pub(crate) struct Shaping<'a, S: Playable> {
    app: &'a App<S>,
    given: &'a Given<'a>,
    request: Request,
}

impl<'a, S: Playable> Shaping<'a, S> {
    pub(crate) fn new(app: &'a App<S>, given: &'a Given<'a>) -> Self {
        let sheets =
            app.sheets.iter().filter_map(|&sheet| Some(SheetFile { sheet, path: given.last(sheet.key)? }));
        let request = Request {
            scenario: given.last("scenario"),
            sheets: sheets.collect(),
            settings: given.all("set"),
        };
        Self { app, given, request }
    }

    /// The scenario that the command line describes.
    pub(crate) fn load(&self, console: &mut Console) -> anyhow::Result<S> {
        self.with_flags(scenario::load(&self.request, &mut |note| console.note(note))?)
    }

    /// Whether the command line, which [`load`](Self::load)ed as `given`, asks for another game than `saved`.
    pub(crate) fn contradicts(&self, given: &S, saved: &S) -> anyhow::Result<bool> {
        let Request { scenario, sheets, settings } = &self.request;
        if scenario.is_some() || !sheets.is_empty() || !settings.is_empty() {
            return Ok(scenario::differs(given, saved));
        }
        Ok(scenario::differs(&self.with_flags(saved.clone())?, saved))
    }

    fn with_flags(&self, mut scenario: S) -> anyhow::Result<S> {
        for flags in &self.app.flags {
            (flags.apply)(&self.given.levels, &mut scenario)?;
            scenario.build().map_err(|error| Usage(error.to_string()))?;
        }
        match (self.app.luck, self.given.has("luck"), self.given.has("no-luck")) {
            (_, true, true) => return Err(Usage("--luck cannot be used with --no-luck".into()).into()),
            (Some(luck), on, off) if on || off => luck(&mut scenario).on = Some(on),
            _ => {}
        }
        Ok(scenario)
    }
}
