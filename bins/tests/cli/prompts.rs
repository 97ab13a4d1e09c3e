//! What happens at a prompt, whatever is typed or not typed.

use crate::support::{Run, Sandbox, fixture_text};

#[test]
fn the_end_of_input_is_a_quit_at_every_prompt() {
    let arena = fixture_text("transcripts/arena-1.in");
    for (line, typed) in
        [("arena", &*arena), ("traveller --rolls 5,5,5", "r\np\nx\nr\n"), ("campaign --play", "1\n1\n1\n1\n")]
    {
        for count in 0..typed.lines().count() {
            let typed: String = typed.split_inclusive('\n').take(count).collect();
            let end = Sandbox::new().play(&format!("{line} --format json"), &typed).json();
            assert_eq!(
                (end["event"].as_str(), end["outcome"].as_str()),
                (Some("end"), Some("quit")),
                "{line}: {typed:?}"
            );
            assert!(Sandbox::new().play(line, &typed).ok().ends_with(" \n"), "{line}: {typed:?}");
        }
    }
}

#[test]
fn answers_ignore_case_and_outer_spaces() {
    let played = Sandbox::new().play("traveller --rolls 6", "  R \r\n QUIT\nr\n").ok();
    assert_eq!(played.matches("You moved forward").count(), 1);
    assert!(played.ends_with("traveller?  QUIT\n"));
}

#[test]
fn unreadable_answers_cost_no_turn() {
    let mut typed = b"\xff\xfe\n\x1b[2J\n".to_vec();
    typed.extend(format!("{}2\n2\n", " ".repeat(5000)).bytes());
    let played = Sandbox::new().play("arena --names A,B", typed).ok();
    assert_eq!(played.matches("Invalid input.").count(), 3);
    assert_eq!(played.matches("charged.").count(), 1);
    assert!(!played.contains('\x1b'));
}

#[test]
fn traveller_lists_its_keys_after_a_bad_answer_and_has_no_undo() {
    let played = Sandbox::new().play("traveller", "undo\n").ok();
    for key in ["\nr. ", "\np. ", "\nq. "] {
        assert!(played.contains(key), "{played}");
    }
}

#[test]
fn arena_asks_again_for_a_bad_count_or_name() {
    let typed = format!("9\n0\ntwo\n2\n{}\na\x1b[31m\nq\n\n3\n3\n", "n".repeat(65));
    let played = Sandbox::new().play("arena", typed).ok();
    assert_eq!(played.matches("Invalid input.").count(), 5);
    assert!(played.contains("q is safe") && played.contains("Player 2 is safe"), "{played}");
}

#[test]
fn undo_takes_back_a_move_which_then_meets_the_same_dice() {
    let moves = "1\n1\n2\n3\n3\n2\n2\n";
    for line in
        ["arena --names A,B --seed 5 --set luck.miss=0.5", "campaign --scenario expedition --play --seed 5"]
    {
        let moves = if line.starts_with("arena") { moves } else { "1\n1\n1\n1\n1\n1\n" };
        let straight = Sandbox::new().play(&format!("{line} --format json"), moves).events();
        let typed = format!("{moves}{}{moves}", "undo\n".repeat(9));
        let undone = Sandbox::new().play(&format!("{line} --format json"), typed).events();
        let first_prompt = straight.iter().position(|event| event["event"] == "prompt").unwrap();
        assert!(undone.ends_with(&straight[first_prompt..]), "{line}");
        assert_eq!(undone.iter().filter(|event| event["event"] == "undo").count(), 6);
        assert_eq!(
            undone.iter().filter(|event| event["text"] == "There is no move to take back.").count(),
            3
        );
    }
}

#[test]
fn undo_in_a_list_of_targets_only_leaves_the_list() {
    let played = Sandbox::new().play("arena --names A,B", "2\n1\nundo\n3\n").ok();
    assert!(played.contains("B is safe") && !played.contains("taken back"), "{played}");
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for line in [
        "arena",
        "campaign --verbose",
        "traveller",
        "traveller solve",
        "arena completions zsh",
        "arena --help",
    ] {
        let sandbox = Sandbox::new();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = Run::of(sandbox.command(line).stdout(writer).spawn().unwrap(), line);
        assert_eq!((done.status, &*done.stderr), (Some(0), ""), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let sandbox = Sandbox::new();
    Run::of(sandbox.command("campaign").stdout(full).spawn().unwrap(), "campaign")
        .fails(1, &["No space left"]);
}
