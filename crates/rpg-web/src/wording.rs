//! Rewords what the libraries say about the command line's flags, which a page does not have.

/// Each flag that the page has a control for, and that control's label.
const CONTROLS: [(&str, &str); 12] = [
    ("--each-fight", "“Each fight on its own”"),
    ("--effort", "“Effort”"),
    ("--encoding", "“Encoding”"),
    ("--format json", "the JSON download"),
    ("--games", "“Games”"),
    ("--luck", "“Misses and critical hits”"),
    ("--max-states", "“Most states”"),
    ("--outcome", "“Outcome”"),
    ("--policy", "“Player”"),
    ("--seed", "“Seed”"),
    ("--set", "the editor"),
    ("--target", "“Target”"),
];

/// The text with the page's controls in place of flags. It may be HTML.
fn with_option_names(text: &str) -> String {
    CONTROLS.iter().fold(text.into(), |text: String, (flag, label)| text.replace(flag, label))
}

/// The same for a report, in which the outcomes of every game also get plain words.
pub(crate) fn for_the_screen(html: &str) -> String {
    with_option_names(html).replace("any_fall", "any fall").replace("hp_left", "hp left")
}

/// The same for a message, which also loses any advice about other flags, such as those that read a sheet.
pub(crate) fn without_flags(message: &str) -> String {
    let is_flag =
        |word: &str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    let line = |line: &str| {
        // A flag with its value, as the place of a problem.
        let line = line.split_once(": ").filter(|(place, _)| is_flag(place)).map_or(line, |(_, rest)| rest);
        let line = with_option_names(line);
        let flag = line.match_indices(" --").map(|(at, _)| at).find(|&at| is_flag(&line[at + 1..]));
        let advice =
            flag.and_then(|at| [", or ", "; ", ". "].iter().filter_map(|mark| line[..at].rfind(mark)).max());
        line[..advice.unwrap_or(line.len())].to_owned()
    };
    Vec::from_iter(message.lines().map(line)).join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_flag_is_left() {
        for (message, shown) in [
            ("too large; raise --max-states", "too large; raise “Most states”"),
            ("--column enemies.hp=#9: the sheet has no column `#9`", "the sheet has no column `#9`"),
            (
                "a.csv: no column for hp. Say which, as with --column hp=X; or --fill hp=1",
                "a.csv: no column for hp",
            ),
            ("it is empty; fill it, or add --fill hp=VALUE\nsee a--b", "it is empty; fill it\nsee a--b"),
        ] {
            assert_eq!(super::without_flags(message), shown);
        }
    }
}
