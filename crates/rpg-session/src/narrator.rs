//! Puts a game's moments into words and into JSON events.

use crate::erased::{AnyScenario, Events, Passage, Rules};
use crate::spec::GameSpec;
use rpg_core::Ending;
use rpg_core::front::{Text, Tone, View};
use rpg_lab::Position;
use serde_json::{Map, Value, json};

/// How a game is narrated. Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Narration {
    /// Whether everything is worded, or only what matters most.
    pub verbose: bool,
    /// Whether each of the game's events also comes as JSON.
    pub json: bool,
    /// Whether the view is in sight, so that the words need not repeat it.
    pub full_screen: bool,
}

/// One thing to tell the player.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Message {
    /// Its words.
    pub text: Text,
    /// Its JSON object, if it has one.
    pub event: Option<Value>,
}

impl Message {
    pub(crate) fn new(tone: Tone, words: impl std::fmt::Display, event: Value) -> Self {
        let mut text = Text::default();
        text.say(tone, words);
        Self { text, event: Some(event) }
    }

    /// The first line of a game with luck.
    pub(crate) fn luck(spec: &GameSpec, scenario: &mut AnyScenario, seed: u64) -> Option<Self> {
        let luck = *spec.luck(scenario)?;
        let event = json!({ "event": "luck", "seed": seed, "luck": luck });
        luck.is_on()
            .then(|| Self::new(Tone::Notice, format_args!("Luck is on, with seed {seed}: {luck}."), event))
    }
}

pub(crate) struct Narrator {
    pub(crate) spec: GameSpec,
    pub(crate) narration: Narration,
    /// What is waiting to be shown.
    pub(crate) messages: Vec<Message>,
}

impl Narrator {
    fn narrate(
        &mut self,
        rules: &dyn Rules,
        passage: Passage<'_>,
        position: &Position,
        round: u32,
        event: Option<Value>,
    ) {
        // JSON lists every event, so each gets its words.
        let text = rules.narrate(passage, position, round, self.narration.verbose || self.narration.json);
        if event.is_some() || !text.lines().is_empty() {
            self.messages.push(Message { text, event });
        }
    }

    pub(crate) fn refuse(&mut self, reason: impl std::fmt::Display) {
        self.messages.push(Message::new(Tone::Notice, reason, json!({ "event": "refused" })));
    }

    pub(crate) fn introduce(&mut self, rules: &dyn Rules, position: &Position, seed: u64, resumed: bool) {
        let event = json!({ "event": "start", "game": self.spec.name, "seed": seed, "resumed": resumed });
        let round = position.rounds_done().saturating_add(1);
        let passage = Passage::Introduce { resumed, has_view: self.narration.full_screen };
        self.narrate(rules, passage, position, round, Some(event));
    }

    pub(crate) fn open_round(&mut self, rules: &dyn Rules, position: &Position, round: u32) {
        self.narrate(rules, Passage::OpenRound, position, round, None);
    }

    pub(crate) fn close_round(&mut self, rules: &dyn Rules, position: &Position, round: u32) {
        if !self.narration.full_screen || rules.view(position, &Events::default()) == View::default() {
            self.narrate(rules, Passage::CloseRound, position, round, None);
        }
    }

    pub(crate) fn events(
        &mut self,
        rules: &dyn Rules,
        events: &Events,
        position: &Position,
        round: u32,
    ) -> serde_json::Result<()> {
        for index in 0..events.count {
            let event =
                self.narration.json.then(|| serde_json::to_value(rules.event(events, index))).transpose()?;
            self.narrate(
                rules,
                Passage::Describe(events, index),
                position,
                round,
                event.map(|it| tagged(it, round)),
            );
        }
        Ok(())
    }

    /// Lists the rows of the view under a headline, after an undo or a resume.
    pub(crate) fn recap(&mut self, headline: &str, event: Value, view: &View) {
        let panels = if self.narration.full_screen { &[] } else { view.panels.as_slice() };
        let mut message = Message::new(Tone::Notice, headline, event);
        for row in panels.iter().flat_map(|panel| &panel.rows).filter(|row| !row.faded) {
            let gauges =
                row.gauges.iter().map(|gauge| format!("{} {}/{}", gauge.label, gauge.value, gauge.max));
            let facts: Vec<_> = gauges.chain(row.marks.iter().map(|mark| mark.words.clone())).collect();
            message.text.plain(format_args!("  {}: {}", row.name, facts.join(", ")));
        }
        self.messages.push(message);
    }

    /// The last message of a game. With no ending, the player left.
    pub(crate) fn end(
        &mut self,
        rules: &dyn Rules,
        position: &Position,
        ending: Option<Ending>,
    ) -> serde_json::Result<()> {
        let outcome = ending.map_or_else(|| json!("quit"), |ending| json!(ending.outcome()));
        let mut event = json!({ "event": "end", "outcome": outcome, "rounds": position.rounds() });
        if let (true, Some(summarize), Value::Object(fields)) =
            (self.narration.json, &self.spec.summary, &mut event)
            && let Value::Object(summary) = summarize(rules, position)?
        {
            fields.extend(summary);
        }
        match ending {
            Some(ending) => {
                self.narrate(rules, Passage::Conclude(ending), position, position.rounds(), Some(event))
            }
            None => self.messages.push(Message { text: Text::default(), event: Some(event) }),
        }
        Ok(())
    }
}

/// The kinds of event that sessions and front ends send themselves.
const RESERVED_EVENTS: [&str; 10] =
    ["luck", "start", "prompt", "invalid", "refused", "hint", "undo", "resume", "edit", "end"];

/// Makes any serialized event an object with its round, and with an `event` that is not a reserved one.
fn tagged(event: Value, round: u32) -> Value {
    let named = |name: &str, data: Value| match data {
        Value::Object(fields) => [("event".into(), name.into())].into_iter().chain(fields).collect(),
        data => Map::from_iter([("event".into(), name.into()), ("data".into(), data)]),
    };
    let mut fields = match event {
        Value::Object(fields) if fields.contains_key("event") => fields,
        Value::String(variant) => named(&variant, json!({})),
        Value::Object(fields) if fields.len() == 1 => {
            fields.into_iter().flat_map(|(variant, data)| named(&variant, data)).collect()
        }
        data => named("game", data),
    };
    if let Some(Value::String(name)) = fields.get_mut("event")
        && RESERVED_EVENTS.contains(&name.as_str())
    {
        name.insert_str(0, "game_");
    }
    fields.entry("round").or_insert(round.into());
    fields.into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn any_event_gets_a_kind_of_its_own() {
        for (event, expected) in [
            (json!({ "event": "hit", "by": 1 }), json!({ "event": "hit", "by": 1, "round": 3 })),
            (json!({ "Hit": { "by": 1 } }), json!({ "event": "Hit", "by": 1, "round": 3 })),
            (json!({ "Rolled": 6 }), json!({ "event": "Rolled", "data": 6, "round": 3 })),
            (json!("end"), json!({ "event": "game_end", "round": 3 })),
            (json!(true), json!({ "event": "game", "data": true, "round": 3 })),
        ] {
            assert_eq!(super::tagged(event, 3), expected);
        }
    }
}
