//! Line mode: a game or a replay as lines of text or JSON.

mod dialogue;
mod help;
mod input;

use crate::console::Console;
use crate::hints::{self, Hints};
use crate::record_file::FileReplay;
use dialogue::{Dialogue, Reply};
use help::Inquiry;
use rpg_core::front::{Menu, Then, Unmatched};
use rpg_session::{AnyMove, Launch, Mover, Next, NextLine, Session};

pub(crate) fn play(mut launch: Launch, seed_was_given: bool, console: &mut Console) -> anyhow::Result<()> {
    let mut dialogue = Dialogue::new(console);
    let banner = launch.take_banner();
    let seed_is_known =
        seed_was_given || banner.is_some() || launch.store.is_some() || launch.recorder.is_some();
    dialogue.tell_all(banner)?;
    while let Some(question) = launch.question() {
        match dialogue.ask(&question)? {
            // A name may be "q", so the game gets the answer first.
            Reply::Answer(answer) if launch.answer(&answer).is_ok() => {}
            reply if reply.is_quit() => return Ok(dialogue.leave_unstarted()?),
            reply if reply.is("help") || reply.is("?") => {
                dialogue.help(&help::page(&launch.help().rules, launch.store.is_none()))?
            }
            _ => dialogue.invalid(&Unmatched::Unknown)?,
        }
    }
    let mut session = launch.begin()?;
    dialogue.note(session.take_note());
    take_turns(&mut session, &mut dialogue)?;
    if !seed_is_known && session.used_its_seed() {
        console.note(format_args!("--seed {} gives these dice again", session.seed()));
    }
    Ok(())
}

fn take_turns(session: &mut Session, dialogue: &mut Dialogue<'_>) -> anyhow::Result<()> {
    let mut hints = Hints::default();
    let mut reminder = dialogue.at_terminal.then(|| help::reminder(session.can_undo()));
    loop {
        let next = session.next_turn()?;
        dialogue.note(reminder.take_if(|_| matches!(next, Next::Ask(_))));
        dialogue.tell_all(session.take_messages())?;
        match next {
            Next::Over(_) => return Ok(()),
            Next::Automatic(choice) => session.play_unasked(&choice)?,
            Next::Ask(menu) => match choose(session, &menu, dialogue, &mut hints)? {
                Decision::Play(choice) => session.play(&choice)?,
                Decision::Back => session.undo()?,
                Decision::Quit => {
                    session.quit()?;
                    return Ok(dialogue.tell_all(session.take_messages())?);
                }
            },
        }
    }
}

enum Decision {
    Play(AnyMove),
    /// `undo`: out of an inner menu, or back a move from the first.
    Back,
    Quit,
}

fn choose(
    session: &mut Session,
    menu: &Menu<AnyMove>,
    dialogue: &mut Dialogue<'_>,
    hints: &mut Hints,
) -> anyhow::Result<Decision> {
    // Piped input leaves no time to think, and must always get the same hints.
    if dialogue.at_terminal {
        hints.prepare(|| session.position().ok());
    }
    loop {
        let choice = match dialogue.offer(menu)? {
            None => Ok(menu.choices.first().ok_or(rpg_session::Error::NoMoves)?),
            Some(reply) if reply.is_quit() => return Ok(Decision::Quit),
            Some(reply) if reply.is("undo") && session.can_undo() => return Ok(Decision::Back),
            Some(reply) if reply.is("hint") => {
                dialogue.hint(&hints::interruptible(session.position())?)?;
                continue;
            }
            Some(reply) => match inquiry(menu, &reply) {
                Some(Inquiry::Help) => {
                    dialogue.help(&help::page(&session.help().rules, session.can_undo()))?;
                    continue;
                }
                Some(Inquiry::Look(name)) => {
                    dialogue.tell_all([session.help().look(name)])?;
                    continue;
                }
                None => menu.find(reply.answer()),
            },
        };
        match choice.map(|choice| &choice.then) {
            Ok(Then::Play(choice)) => return Ok(Decision::Play(choice.clone())),
            Ok(Then::Ask(inner)) => match choose(session, inner, dialogue, hints)? {
                Decision::Back => {}
                decision => return Ok(decision),
            },
            Err(why) => dialogue.invalid_choice(menu, &why)?,
        }
    }
}

/// A game's own key goes before `help` and `look`, and so does a move that is named with its target.
fn inquiry<'a, M>(menu: &Menu<M>, reply: &'a Reply) -> Option<Inquiry<'a>> {
    let is_key = menu.choices.iter().any(|choice| reply.is(&choice.key));
    let is_aimed = reply.answer().contains(' ') && menu.find(reply.answer()).is_ok();
    Inquiry::parse(reply.answer()).filter(|_| !is_key && !is_aimed)
}

pub(crate) fn replay(mut replay: FileReplay, console: &mut Console) -> anyhow::Result<()> {
    let mut dialogue = Dialogue::new(console);
    dialogue.tell_all(replay.take_messages())?;
    while let Some(line) = replay.peek()? {
        dialogue.tell_all(replay.take_messages())?;
        let menu = || replay.session().rules().menu(replay.session().now());
        match line {
            NextLine::Move(choice, Mover::Player) => {
                menu().map_or(Ok(()), |menu| dialogue.reenact(&menu, &choice))?
            }
            NextLine::Undo => menu().map_or(Ok(()), |menu| dialogue.answered(&menu, "undo"))?,
            _ => {}
        }
        replay.step()?;
        dialogue.tell_all(replay.take_messages())?;
    }
    let is_over = replay.finish()?;
    dialogue.tell_all(replay.take_messages())?;
    console.notes(replay.cut_short());
    let rest = if is_over { "" } else { "; the game is not over" };
    console.note(format_args!("every turn agrees with the record{rest}"));
    Ok(())
}
