//! The manual: its commands print what it shows, and its links lead somewhere.

use crate::support::{Sandbox, repository};
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs"))
        .expect("the manual")
        .map(|entry| entry.expect("a page").path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([repository().join("README.md")]).map(|path| (path.clone(), read(&path)))
}

/// With `\n` for line ends, whatever the clone has.
fn read(path: &Path) -> String {
    fs::read_to_string(path).expect("text").replace("\r\n", "\n")
}

/// A line of `...` stands for any lines.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Runs `[printf 'INPUT' |] COMMAND [> FILE]`, and gives what a terminal would show of stdout.
fn shell(sandbox: &Sandbox, line: &str) -> String {
    let (typed, line) =
        line.strip_prefix("printf '").and_then(|rest| rest.split_once("' | ")).unwrap_or(("", line));
    let (line, file) = line.rsplit_once(" > ").map_or((line, None), |(line, file)| (line, Some(file)));
    let printed = match line.strip_prefix("cat ") {
        Some(file) => sandbox.read(file),
        None => sandbox.play(line, typed.replace("\\n", "\n")).ok(),
    };
    let Some(file) = file else { return printed };
    sandbox.write(file, printed);
    String::new()
}

#[test]
fn commands_print_what_the_manual_shows() {
    run_blocks("console");
}

#[test]
#[ignore = "too slow without optimisation"]
fn slow_commands_print_what_the_manual_shows() {
    run_blocks("console slow");
}

/// Runs the code blocks of this kind, each page's in a folder of their own.
fn run_blocks(kind: &str) {
    let (mut commands, mut faults) = (0, Vec::new());
    for (path, page) in pages() {
        let sandbox = Sandbox::with_fixtures();
        for block in page.split(&format!("```{kind}\n")).skip(1).filter_map(|rest| rest.split("```").next()) {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = shell(&sandbox, line);
                if !fits(&lines(shown), &lines(&printed)) {
                    faults.push(format!("{}: `{line}` prints:\n{printed}", path.display()));
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

/// The anchors that a page's headings get where Markdown is shown.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    headings
        .map(|heading| heading.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-"))
        .collect()
}

#[test]
fn links_lead_to_files_and_headings() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) =
                link.split_once('#').map_or((link, None), |(file, anchor)| (file, Some(anchor)));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name("").join(file) };
            let is_there = target.exists()
                && anchor.is_none_or(|anchor| anchors(&read(&target)).contains(&anchor.into()));
            assert!(is_there, "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_tutorial_quotes_the_example_as_it_is() {
    let read = |path| read(&repository().join(path));
    let (tutorial, source) = (read("docs/tutorial.md"), read("bins/examples/pig.rs"));
    let quotes: Vec<_> =
        tutorial.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(quotes.join("\n"), source);
}
