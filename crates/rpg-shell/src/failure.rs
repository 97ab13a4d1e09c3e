//! How a command fails, and the exit status that says so.

use crate::console::remark;
use rpg_scenario::LoadError;
use std::io;
use std::process::ExitCode;

/// A wrong command line: exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// Prints an error, and gives its exit status.
pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(answer) = error.downcast_ref::<clap::Error>() {
        return match answer.print() {
            _ if answer.use_stderr() => ExitCode::from(2),
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
            _ => ExitCode::SUCCESS,
        };
    }
    if is_broken_pipe(error) {
        return ExitCode::SUCCESS;
    }
    remark("error", format_args!("{error:#}"));
    if is_usage(error) { ExitCode::from(2) } else { ExitCode::FAILURE }
}

/// Whether the reader of the output has left, which is no failure.
pub(crate) fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether the fault is in the command line.
fn is_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>()
        || error.downcast_ref().is_some_and(LoadError::is_usage)
        || error.downcast_ref().is_some_and(rpg_report::Error::is_usage)
        || matches!(error.downcast_ref(), Some(rpg_session::Error::ImpossibleRoll { .. }))
}
