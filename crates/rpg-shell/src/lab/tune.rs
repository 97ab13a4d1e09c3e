//! `tune`: the smallest change to each stat that gives a target chance.

use super::figures::{grouped, number};
use super::method::{self, Method, Quoted};
use super::table::{Align, Table, wrap};
use super::{Subject, progress, span};
use crate::console::Console;
use crate::scenario::{Editor, Number};
use crate::{Playable, Usage};
use anyhow::bail;
use rpg_core::front::{Text, Tone};
use rpg_lab::Tunable;
use serde::Serialize;
use serde_json::Value;

const MAX_KEYS: usize = 1_000;
/// More keys than this get smaller samples: enough to pick the few that are worth a closer look.
const FEW_KEYS: usize = 20;
const SURVEY_GAMES: u64 = 2_000;

pub(super) const EXAMPLES: &str = "\
Each key is changed alone, both up and down: down to its least value, and up to 100 times its value or by \
1,000, whichever is more. The keys are those of --set; `scenario` prints them.

Examples:
  tune --target 50%                       # try every stat
  tune --target 80% KEY OTHER             # only these two
  tune --target 50% --policy random       # for a player who does not think";

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The chance to win to go up or down to, such as 50% or 0.5
    #[arg(long, value_name = "CHANCE", value_parser = span::chance)]
    target: f64,
    /// The keys to try [default: every stat]
    #[arg(value_name = "KEY")]
    keys: Vec<String>,
    #[command(flatten)]
    method: Method,
}

#[derive(Serialize)]
struct Report {
    target: f64,
    seed: u64,
    #[serde(flatten)]
    now: Quoted,
    on_target: bool,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    key: String,
    from: Value,
    to: Option<Value>,
    /// The value that `chance` belongs to.
    closest: Value,
    #[serde(flatten)]
    chance: Quoted,
    range: [Value; 2],
    exhaustive: bool,
    /// The change as a share of the old value; not finite if that was 0.
    #[serde(skip)]
    relative: f64,
}

pub(super) fn run<S: Playable>(
    options: &Options,
    Subject { scenario, game, seed, has_luck_flag }: Subject<'_, S>,
    console: &mut Console,
) -> anyhow::Result<()> {
    let editor = Editor::new(scenario);
    let numbers = chosen(&editor, &options.keys)?;
    let games = if numbers.len() > FEW_KEYS { SURVEY_GAMES } else { method::GAMES };
    let (policy, mut effort) = options.method.settle(game, seed, games)?;
    numbers.iter().for_each(|number| method::sample_if_cap(number.limit, &mut effort));
    let stats: Vec<_> = numbers.iter().map(|number| Tunable::new(number.value, number.limit)).collect();
    let build = |stat: usize, value| editor.build_with(&[(numbers[stat].key.clone(), value)]).ok();
    let tuning = progress::watch("keys", Some(stats.len() as u64), |bar| {
        rpg_lab::tune(game, &stats, build, options.target, policy, &effort, || bar.inc(1))
    })?;
    let change = |change: rpg_lab::Change| {
        let Number { key, value: from, .. } = &numbers[change.stat];
        Change {
            key: editor.name(key),
            from: number(*from),
            to: change.reaches.then(|| number(change.value)),
            closest: number(change.value),
            chance: change.odds.into(),
            range: [*change.range.start(), *change.range.end()].map(number),
            exhaustive: change.exhaustive,
            relative: (change.value - from) / from.abs(),
        }
    };
    let changes = tuning.changes.into_iter().map(change).collect();
    let report =
        Report { target: options.target, seed, now: tuning.now.into(), on_target: tuning.on_target, changes };
    super::print(&report, Report::text, console)?;
    if has_luck_flag {
        method::suggest_luck(report.chances(), console);
    }
    Ok(())
}

/// The numbers that were named, or else every stat.
fn chosen<S: Playable>(editor: &Editor<S>, keys: &[String]) -> anyhow::Result<Vec<Number>> {
    let listed = editor.numbers();
    let mut chosen: Vec<Number> = Vec::new();
    for written in keys {
        let key = editor.find(written)?;
        let Some(number) = listed.iter().find(|number| number.key == key) else {
            bail!(Usage(format!(
                "`{written}` has no value to start from in this scenario; give it one with --set"
            )));
        };
        if chosen.iter().all(|earlier| earlier.key != key) {
            chosen.push(number.clone());
        }
    }
    if keys.is_empty() {
        chosen.extend(listed.iter().filter(|number| number.limit.step.is_some()).cloned());
    }
    match chosen.len() {
        0 => bail!("this game lists no stats to tune"),
        1..=MAX_KEYS => Ok(chosen),
        keys => {
            let (keys, most) = (grouped(keys as u64), grouped(MAX_KEYS as u64));
            bail!(Usage(format!("that is {keys} keys, and the limit is {most}; name the keys to tune")))
        }
    }
}

impl Report {
    fn chances(&self) -> impl Iterator<Item = &Quoted> + Clone {
        std::iter::once(&self.now).chain(self.changes.iter().map(|change| &change.chance))
    }

    fn text(&self) -> Text {
        let mut text = Text::default();
        let target = format!("{}%", (self.target * 1e6).round() / 1e4);
        let now = self.now.win.marked(2);
        let way = if self.now.win.value < self.target { "up" } else { "down" };
        let heading = match (self.on_target, self.now.win.exact) {
            (true, true) => format!("The chance to win is {target} already."),
            (true, false) => {
                format!("The chance to win is {now}: {target} already, as nearly as can be told.")
            }
            (false, _) => format!("The chance to win is {now}. To bring it {way} to {target}:"),
        };
        text.say(Tone::Heading, heading);
        let (reaching, others): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|change| change.to.is_some());
        let (idle, closer): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|change| change.closest == change.from);
        if !self.on_target {
            text.blank();
            write_reaching(&reaching, &mut text);
        }
        write_closer(&closer, &mut text);
        if !idle.is_empty() {
            text.blank();
            text.say(Tone::Heading, "No value that was tried comes closer");
            wrap(idle.iter().map(|change| change.key.as_str()), &mut text);
        }
        text.blank();
        if reaching.iter().chain(&closer).any(|change| !change.exhaustive) {
            text.say(Tone::Faint, "* Not every value on the way was tried.");
        }
        method::notes(self.chances(), self.seed).iter().for_each(|note| text.say(Tone::Faint, note));
        text
    }
}

const COLUMNS: [Align; 6] =
    [Align::Left, Align::Right, Align::Right, Align::Right, Align::Right, Align::Left];

impl Change {
    fn cells(&self, detail: String) -> [String; 6] {
        let gaps = if self.exhaustive { "" } else { "*" };
        let [from, to] = [&self.from, &self.closest].map(Value::to_string);
        [self.key.clone(), from, to, detail, self.chance.win.marked(2), gaps.into()]
    }
}

fn write_reaching(changes: &[&Change], text: &mut Text) {
    if changes.is_empty() {
        return text.say(Tone::Bad, "  No change to a single key was found that gets there.");
    }
    let mut table = Table::new(COLUMNS);
    table.row(Tone::Faint, ["key", "from", "to", "change", "chance"]);
    for change in changes {
        let percent = change.relative * 100.0;
        let decimals = usize::from(percent.abs() < 10.0);
        let relative = if percent.is_finite() { format!("{percent:+.decimals$}%") } else { "new".into() };
        table.row(Tone::Plain, change.cells(relative));
    }
    table.write(text);
}

fn write_closer(changes: &[&Change], text: &mut Text) {
    if changes.is_empty() {
        return;
    }
    text.blank();
    text.say(Tone::Heading, "These cannot get there alone");
    let mut table = Table::new(COLUMNS);
    table.row(Tone::Faint, ["key", "from", "closest", "searched", "chance"]);
    for change in changes {
        table.row(Tone::Plain, change.cells(format!("{}..{}", change.range[0], change.range[1])));
    }
    table.write(text);
}
