use rpg_core::Amount;
use rpg_core::front::{Gauge, Menu, Panel, Row, Text, Then, Tone, Track, View};
use rpg_tui::{Action, HintJob, Log, Phase, Screen, Stage, StageError};

pub(crate) struct Puppet {
    pub(crate) screen: Screen<u32>,
    pub(crate) actions: Vec<Action<u32>>,
}

impl Puppet {
    pub(crate) fn new(phase: Phase<u32>) -> Self {
        let mut screen = Screen::new("puppet", View::default(), phase);
        screen.can_undo = true;
        Self { screen, actions: Vec::new() }
    }

    /// A stage whose view is larger in every way than a screen.
    pub(crate) fn crowded(phase: Phase<u32>) -> Self {
        let mut puppet = Self::new(phase);
        let names = ["Ann", "勇者ロト", "Zoe\u{308}", "🐉 Rider", &"長".repeat(64), "bad\x1b[2Jname"];
        let rows = names.iter().cycle().take(30).zip(0..).map(|(name, index)| {
            let mut row = Row::new(*name);
            row.gauges.push(Gauge::vital("HP", Amount::new(index * 4), Amount::new(100)));
            row.mark(Tone::Notice, "a remark that is far too long for its row");
            row.active = index == 12;
            row
        });
        let mut giant = Row::new("Giant");
        giant.gauges = vec![Gauge::progress("XP", Amount::MAX, Amount::MAX); 3];
        puppet.screen.view.panels =
            vec![Panel::new("Crowd", rows.collect()), Panel::new("Giants", vec![giant])];
        puppet.screen.view.track = Some(Track::new("Path", 5_000, 10_000));
        puppet
    }
}

impl Stage for Puppet {
    type Move = u32;

    fn act(&mut self, action: Action<u32>, log: &mut Log) -> Result<Screen<u32>, StageError> {
        let mut text = Text::default();
        text.plain(format_args!("{action:?}"));
        log.add(&text);
        match (&action, &self.screen.phase) {
            (Action::Open, _) => return Ok(self.screen.clone()),
            (Action::Answer(answer), _) if answer == "fail" => return Err("the disk is full".into()),
            (&Action::Seek(to), &Phase::Replaying { last, .. }) => {
                self.screen.phase = Phase::replaying(to, last)
            }
            _ => {}
        }
        self.actions.push(action);
        Ok(self.screen.clone())
    }

    fn hint(&mut self) -> Option<HintJob> {
        Some(Box::new(|| {
            let mut text = Text::default();
            (1..=64).for_each(|rank| text.plain(format_args!("Advice {rank}.")));
            text
        }))
    }
}

/// A menu in which each number plays itself.
pub(crate) fn numbers(count: u32, label: &str) -> Menu<u32> {
    let mut menu = Menu::new("Which number?");
    (1..=count).for_each(|number| menu.add(label, Then::Play(number)));
    menu
}
