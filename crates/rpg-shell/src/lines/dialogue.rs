//! Prompts and answers, as text or as JSON events.

use super::input::read_line;
use crate::console::{Console, Format};
use rpg_core::front::{Choice, Menu, Text, Then, Tone, Unmatched, printable};
use rpg_report::Report;
use rpg_session::Message;
use serde_json::{Map, Value, json};
use std::io::{self, IsTerminal};

pub(super) enum Reply {
    Answer(String),
    /// Too long, or not UTF-8.
    Unreadable,
    /// The input has ended.
    Gone,
}

impl Reply {
    pub(super) fn is(&self, word: &str) -> bool {
        matches!(self, Self::Answer(answer) if answer.to_lowercase() == word.to_lowercase())
    }

    pub(super) fn answer(&self) -> &str {
        if let Self::Answer(answer) = self { answer } else { "" }
    }

    pub(super) fn is_quit(&self) -> bool {
        matches!(self, Self::Gone) || self.is("q") || self.is("quit")
    }
}

pub(super) struct Dialogue<'a> {
    console: &'a mut Console,
    /// A terminal echoes by itself.
    pub(super) at_terminal: bool,
}

impl<'a> Dialogue<'a> {
    pub(super) fn new(console: &'a mut Console) -> Self {
        Self { console, at_terminal: io::stdin().is_terminal() }
    }

    fn is_json(&self) -> bool {
        self.console.format == Format::Json
    }

    /// Prints the words, or in JSON format the event with the words as its `text`.
    fn tell(&mut self, text: &Text, event: Option<Value>) -> io::Result<()> {
        match event {
            _ if !self.is_json() => self.console.show(text.lines()),
            Some(mut event) => {
                event["text"] = text.to_string().trim_matches('\n').into();
                self.console.json(&event)
            }
            None => Ok(()),
        }
    }

    pub(super) fn tell_all(&mut self, messages: impl IntoIterator<Item = Message>) -> io::Result<()> {
        messages.into_iter().try_for_each(|message| self.tell(&message.text, message.event))
    }

    pub(super) fn hint(&mut self, hint: &Report) -> io::Result<()> {
        let mut event = Map::from_iter([("event".into(), "hint".into())]);
        event.extend(hint.json().as_object().cloned().unwrap_or_default());
        self.tell(&hint.text(), Some(event.into()))
    }

    pub(super) fn help(&mut self, page: &Text) -> io::Result<()> {
        self.tell(page, Some(json!({ "event": "help" })))
    }

    pub(super) fn note(&mut self, note: Option<String>) {
        self.console.notes(note);
    }

    pub(super) fn ask(&mut self, question: &str) -> io::Result<Reply> {
        self.prompt::<()>(question, &[])?;
        self.listen()
    }

    /// Shows a menu and waits for the reply. A menu with no question gets none.
    pub(super) fn offer<M>(&mut self, menu: &Menu<M>) -> io::Result<Option<Reply>> {
        self.show_menu(menu)?;
        menu.question.as_ref().map(|_| self.listen()).transpose()
    }

    /// Shows a menu as if the player had given this answer.
    pub(super) fn answered<M>(&mut self, menu: &Menu<M>, answer: &str) -> io::Result<()> {
        self.show_menu(menu)?;
        if menu.question.is_some() { self.echo(&printable(answer)) } else { Ok(()) }
    }

    /// Shows the menus and answers that lead to a move.
    pub(super) fn reenact<M: PartialEq>(&mut self, menu: &Menu<M>, made: &M) -> io::Result<()> {
        let Some(choice) = menu.choices.iter().find(|choice| leads_to(choice, made)) else { return Ok(()) };
        self.answered(menu, &choice.key)?;
        match &choice.then {
            Then::Ask(inner) => self.reenact(inner, made),
            Then::Play(_) => Ok(()),
        }
    }

    pub(super) fn invalid(&mut self, why: &Unmatched) -> io::Result<()> {
        let mut text = Text::default();
        text.say(Tone::Notice, why);
        self.tell(&text, Some(json!({ "event": "invalid" })))
    }

    pub(super) fn invalid_choice<M>(&mut self, menu: &Menu<M>, why: &Unmatched) -> io::Result<()> {
        self.invalid(why)?;
        if menu.listed {
            return Ok(());
        }
        let mut text = listing(menu);
        text.plain("q. Quit");
        self.tell(&text, None)
    }

    pub(super) fn leave_unstarted(&mut self) -> io::Result<()> {
        self.tell(&Text::default(), Some(json!({ "event": "end", "outcome": "quit", "rounds": 0 })))
    }

    fn show_menu<M>(&mut self, menu: &Menu<M>) -> io::Result<()> {
        if menu.listed {
            self.tell(&listing(menu), None)?;
        }
        menu.question.as_ref().map_or(Ok(()), |question| self.prompt(question, &menu.choices))
    }

    fn prompt<M>(&mut self, question: &str, choices: &[Choice<M>]) -> io::Result<()> {
        if self.is_json() {
            let choices: Vec<_> =
                choices.iter().map(|choice| json!({ "key": choice.key, "label": choice.label })).collect();
            return self.console.json(&json!({ "event": "prompt", "choices": choices, "text": question }));
        }
        let style = rpg_core::terminal::style(Tone::Heading);
        self.console.raw(&format!("{style}{}{style:#} ", printable(question)))
    }

    fn listen(&mut self) -> io::Result<Reply> {
        self.console.flush()?;
        let typed = match read_line(&mut io::stdin().lock()) {
            // A terminal that has closed fails to read, where a pipe just ends.
            Err(_) if self.at_terminal => None,
            Err(error) => {
                return Err(io::Error::new(error.kind(), format!("cannot read the input: {error}")));
            }
            Ok(typed) => typed,
        };
        let Some(typed) = typed else { return self.echo("").map(|()| Reply::Gone) };
        if !self.at_terminal {
            self.echo(&typed.echo)?;
        }
        Ok(typed.answer.map_or(Reply::Unreadable, Reply::Answer))
    }

    fn echo(&mut self, line: &str) -> io::Result<()> {
        if self.is_json() { Ok(()) } else { self.console.raw(&format!("{line}\n")) }
    }
}

fn listing<M>(menu: &Menu<M>) -> Text {
    let mut text = Text::default();
    menu.choices.iter().for_each(|choice| text.plain(format_args!("{}. {}", choice.key, choice.label)));
    text
}

fn leads_to<M: PartialEq>(choice: &Choice<M>, made: &M) -> bool {
    match &choice.then {
        Then::Play(offered) => offered == made,
        Then::Ask(inner) => inner.choices.iter().any(|choice| leads_to(choice, made)),
    }
}
