//! Runs the real binaries in a scratch directory.

use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, thread};

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is in a workspace")
}

pub(crate) fn fixture(path: &str) -> PathBuf {
    repository().join("fixtures").join(path)
}

pub(crate) fn fixture_text(path: &str) -> String {
    fs::read_to_string(fixture(path)).expect("the fixture is text")
}

pub(crate) fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// A game's binary, or one of the examples that `cargo test` builds beside them. `RPG_COMMANDS` may name another
/// folder of binaries, from the repository's root.
fn program(name: &str) -> PathBuf {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    if let Some(folder) = std::env::var_os("RPG_COMMANDS") {
        return repository().join(folder).join(file);
    }
    let beside = Path::new(env!("CARGO_BIN_EXE_arena")).with_file_name(&file);
    if beside.exists() { beside } else { beside.with_file_name("examples").join(file) }
}

/// A scratch directory that is the working directory and the home of each command run in it.
pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().expect("a scratch directory"))
    }

    /// A sandbox that holds a copy of `fixtures/`.
    pub(crate) fn with_fixtures() -> Self {
        let sandbox = Self::new();
        copy_tree(&fixture(""), &sandbox.path("fixtures"));
        sandbox
    }

    /// A sandbox that is a copy of one folder of `fixtures/`.
    pub(crate) fn copy_of(folder: &str) -> Self {
        let sandbox = Self::new();
        copy_tree(&fixture(folder), &sandbox.path(""));
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a writable sandbox");
        fs::write(path, bytes).expect("a writable sandbox");
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the file is text")
    }

    /// A command line, split as a shell would, with all three streams piped.
    pub(crate) fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).expect("balanced quotes");
        let mut command = Command::new(program(&words[0]));
        command.args(&words[1..]).current_dir(self.0.path()).env("HOME", self.0.path());
        for variable in ["XDG_STATE_HOME", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.play(line, "")
    }

    pub(crate) fn play(&self, line: &str, typed: impl AsRef<[u8]>) -> Run {
        let mut child = self.spawn(line);
        let (mut stdin, typed) = (child.stdin.take().expect("a pipe"), typed.as_ref().to_vec());
        // A game may end before it has read everything.
        thread::spawn(move || stdin.write_all(&typed));
        Run::of(child, line)
    }

    /// Starts a game in JSON format, to be answered one prompt at a time.
    pub(crate) fn converse(&self, line: &str) -> Conversation {
        let mut child = self.spawn(&format!("{line} --format json"));
        let output = BufReader::new(child.stdout.take().expect("a pipe"));
        let mut conversation = Conversation { child, output, events: Vec::new() };
        conversation.read_to_prompt();
        conversation
    }

    fn spawn(&self, line: &str) -> Child {
        self.command(line).spawn().expect("the program is built: examples need a plain `cargo test`")
    }
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).expect("a writable sandbox");
    for entry in fs::read_dir(from).expect("a directory").map(|entry| entry.expect("an entry")) {
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).expect("a copy");
        }
    }
}

/// Runs a command line in a sandbox of its own.
pub(crate) fn run(line: &str) -> Run {
    Sandbox::new().run(line)
}

#[derive(Debug)]
pub(crate) struct Run {
    line: String,
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(child: Child, line: &str) -> Self {
        let output = child.wait_with_output().expect("the program ends");
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            line: line.into(),
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The stdout of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "`{}` failed: {}", self.line, self.stderr);
        self.stdout
    }

    /// Each line of a successful run, as JSON.
    #[track_caller]
    pub(crate) fn events(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }

    /// The last line of a successful run, as JSON.
    #[track_caller]
    pub(crate) fn json(self) -> Value {
        self.events().pop().expect("a line of output")
    }

    /// Asserts the exit status, and that stderr holds each of these phrases.
    #[track_caller]
    pub(crate) fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, Some(status), "`{}`: {}", self.line, self.stderr);
        for phrase in phrases {
            assert!(
                self.stderr.contains(phrase),
                "`{}` should say {phrase:?}, but says: {}",
                self.line,
                self.stderr
            );
        }
    }
}

pub(crate) struct Conversation {
    pub(crate) child: Child,
    output: BufReader<ChildStdout>,
    /// All that the game has printed.
    pub(crate) events: Vec<Value>,
}

impl Conversation {
    /// Answers the prompt, and waits for the next one or for the end.
    pub(crate) fn answer(&mut self, answer: &str) {
        writeln!(self.child.stdin.as_mut().expect("a pipe"), "{answer}").expect("the game is listening");
        self.read_to_prompt();
    }

    pub(crate) fn last(&self) -> &Value {
        self.events.last().expect("an event")
    }

    /// Ends the input, and waits for the game to leave.
    pub(crate) fn hang_up(mut self) -> Run {
        drop(self.child.stdin.take());
        self.read_to_prompt();
        Run::of(self.child, "a conversation")
    }

    fn read_to_prompt(&mut self) {
        for line in (&mut self.output).lines() {
            self.events.push(serde_json::from_str(&line.expect("text")).expect("a line of JSON"));
            if self.events[self.events.len() - 1]["event"] == "prompt" {
                return;
            }
        }
    }
}

#[track_caller]
pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}
