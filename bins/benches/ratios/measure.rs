//! Times whole commands side by side.

use serde_json::Value;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

/// The fastest of a command's runs.
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) processor_seconds: f64,
    pub(crate) megabytes: f64,
    printed: String,
}

impl Cost {
    /// What the command printed.
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.printed).expect("one JSON object")
    }

    /// A number from that.
    pub(crate) fn field(&self, name: &str) -> f64 {
        self.json()[name].as_f64().expect("a number")
    }

    pub(crate) fn last_line(&self) -> &str {
        self.printed.lines().last().unwrap_or_default()
    }
}

pub(crate) fn command(program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(shlex::split(arguments).expect("balanced quotes"));
    command
}

/// Runs the commands in turn, several times over, so that a busy spell of the machine hits them all.
pub(crate) fn side_by_side<const N: usize>(runs: u32, mut commands: [Command; N]) -> [Cost; N] {
    let mut best = commands.each_mut().map(once);
    for _ in 1..runs {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let cost = once(command);
            if cost.seconds < best.seconds {
                *best = cost;
            }
        }
    }
    best
}

fn once(command: &mut Command) -> Cost {
    let started = Instant::now();
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().expect("the program starts");
    // Only the end is kept: a child's peak memory counts that of the process that started it.
    let (mut stdout, mut tail) = (child.stdout.take().expect("a pipe"), Vec::new());
    while (&mut stdout).take(1 << 16).read_to_end(&mut tail).expect("a readable pipe") > 0 {
        tail.drain(..tail.len().saturating_sub(1 << 17));
    }
    let usage = child.wait4().expect("the program ends");
    assert!(usage.status.success(), "{command:?} failed");
    let printed = String::from_utf8_lossy(&tail).into_owned();
    let processor_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Cost {
        seconds: started.elapsed().as_secs_f64(),
        processor_seconds,
        megabytes: usage.rusage.maxrss as f64 / 1e6,
        printed,
    }
}
