//! Line mode: a game or a replay as lines of text or JSON.

mod dialogue;

use super::{Entry, Launch, Next, Played, Session, Undone};
use crate::console::Console;
use crate::record::{Mover, Replay, Upcoming};
use crate::{Move, Playable};
use dialogue::{Dialogue, Reply};
use rpg_core::front::{Menu, Present, Then, Tone};
use serde_json::json;

pub(crate) fn play<S: Playable>(mut launch: Launch<'_, S>, console: &mut Console) -> anyhow::Result<()> {
    let mut dialogue = Dialogue::new(console);
    dialogue.tell_all(launch.take_told())?;
    while let Some(question) = launch.question() {
        match dialogue.ask(&question)? {
            // A name may be "q", so the game gets the answer first.
            Reply::Answer(answer) if launch.answer(&answer).is_ok() => {}
            reply if reply.is_quit() => return Ok(dialogue.leave_unstarted()?),
            _ => dialogue.invalid()?,
        }
    }
    let seed_is_untold = launch.seed_is_untold();
    let mut session = launch.begin()?;
    take_turns(&mut session, &mut dialogue)?;
    if seed_is_untold && session.used_its_seed() {
        console.note(format_args!("--seed {} gives these dice again", session.seed()));
    }
    Ok(())
}

fn take_turns<S: Playable>(session: &mut Session<'_, S>, dialogue: &mut Dialogue<'_>) -> anyhow::Result<()> {
    loop {
        let next = session.next()?;
        dialogue.tell_all(session.take_told())?;
        match next {
            Next::Over(_) => return Ok(()),
            Next::Automatic(choice) => session.play_unasked(&choice)?,
            Next::Ask(menu) => match choose(session, &menu, dialogue)? {
                Decision::Play(choice) => {
                    if let Played::Refused(refusal) = session.play(&choice, Mover::Player)? {
                        dialogue.tell_all(session.take_told())?;
                        dialogue.tell(refused(refusal))?;
                    }
                }
                Decision::Back => {
                    if let Undone::Refused(reason) = session.undo()? {
                        dialogue.tell(refused(reason))?;
                    }
                }
                Decision::Quit => {
                    session.quit()?;
                    return Ok(dialogue.tell_all(session.take_told())?);
                }
            },
        }
    }
}

fn refused(reason: impl std::fmt::Display) -> Entry {
    Entry::new(Tone::Notice, reason, json!({ "event": "refused" }))
}

enum Decision<M> {
    Play(M),
    /// `undo`: out of an inner menu, or back a move from the first.
    Back,
    Quit,
}

fn choose<S: Playable>(
    session: &mut Session<'_, S>,
    menu: &Menu<Move<S>>,
    dialogue: &mut Dialogue<'_>,
) -> anyhow::Result<Decision<Move<S>>> {
    loop {
        let choice = match dialogue.offer(menu)? {
            None => menu.choices.first(),
            Some(reply) if reply.is_quit() => return Ok(Decision::Quit),
            Some(reply) if reply.is("undo") && session.can_undo() => return Ok(Decision::Back),
            Some(reply) if reply.is("hint") => {
                let hint = session.hint_job()();
                let mut event = json!({ "event": "hint" });
                if let (Some(event), serde_json::Value::Object(fields)) =
                    (event.as_object_mut(), serde_json::to_value(&hint)?)
                {
                    event.extend(fields);
                }
                dialogue.tell(Entry { text: hint.text(), event: Some(event) })?;
                continue;
            }
            Some(reply) => menu.choices.iter().find(|choice| reply.is(&choice.key)),
        };
        match choice.map(|choice| &choice.then) {
            Some(Then::Play(choice)) => return Ok(Decision::Play(choice.clone())),
            Some(Then::Ask(inner)) => match choose(session, inner, dialogue)? {
                Decision::Back => {}
                decision => return Ok(decision),
            },
            None if menu.question.is_none() => anyhow::bail!("the game offers a menu with no choice"),
            None => dialogue.invalid_choice(menu)?,
        }
    }
}

pub(crate) fn replay<S: Playable>(mut replay: Replay<'_, S>, console: &mut Console) -> anyhow::Result<()> {
    let mut dialogue = Dialogue::new(console);
    dialogue.tell_all(replay.take_told())?;
    while let Some(upcoming) = replay.peek()? {
        dialogue.tell_all(replay.take_told())?;
        let menu = || replay.session().game().menu(replay.session().state());
        match upcoming {
            Upcoming::Move(choice, Mover::Player) => {
                menu().map_or(Ok(()), |menu| dialogue.reenact(&menu, &choice))?
            }
            Upcoming::Undo => menu().map_or(Ok(()), |menu| dialogue.answered(&menu, "undo"))?,
            _ => {}
        }
        replay.step()?;
        dialogue.tell_all(replay.take_told())?;
    }
    let is_over = replay.finish()?;
    dialogue.tell_all(replay.take_told())?;
    if let Some(note) = replay.cut_short() {
        console.note(note);
    }
    let rest = if is_over { "" } else { "; the game is not over" };
    console.note(format_args!("every turn agrees with the record{rest}"));
    Ok(())
}
