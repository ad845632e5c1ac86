//! Other people's programs in a seat. Each program here shares the plugin's standard error, so a run is
//! finished only once every one of them has ended.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Finished, finish, program};

fn against(options: &str, script: &str) -> Command {
    let mut command = program(&format!("play {options} --bot-command"));
    command.arg(format!("sh -c '{script}'")).env("PATH", "/usr/bin:/bin");
    command
}

/// The program starts, at Connect Four.
fn opening(time: &str, script: &str) -> Finished {
    finish(&mut against(&format!("--game connect-four --second --bot-time {time}"), script), "")
}

#[test]
fn a_program_is_told_the_match_and_is_asked_again_after_a_capture() {
    let script = r#"for answer in B1r A2r B1d take; do read -r line; echo "$line" >&2; printf "\n# hm\n$answer\r\n"; done"#;
    let played = finish(&mut against("--size 3x2 --bot-time 1m", script), "A1r\nB2r\nA1d\n");
    let asked: Vec<Value> = played.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let counts: Vec<_> = asked.iter().map(|question| question["move_count"].clone()).collect();
    assert_eq!(json!(counts), json!([1, 3, 5, 6]));
    let fields =
        ["protocol", "game", "dots", "turn", "time_ms", "score", "legal"].map(|name| &asked[3][name]);
    assert_eq!(json!(fields), json!([1, "dots", [3, 2], 1, 60_000, [0, 1], [[[2, 0], [2, 1]]]]));
    assert!(played.text().ends_with("The program sh wins.\n"));
}

#[test]
fn a_program_can_take_your_seat_against_a_bot() {
    let script = r#"while read -r line; do echo "$line" | sed "s/.*\"legal\":\[\(.\).*/\1/"; done"#;
    let text =
        finish(&mut against("--game connect-four --bot medium --seed 1 --bot-time 1m", script), "").text();
    assert!(text.contains("The program sh: a") && text.ends_with("The medium bot wins.\n"), "{text}");
}

#[test]
fn an_illegal_answer_is_a_refusal_and_nonsense_is_a_failure() {
    opening("1m", "echo 7").assert_fails(3, "The program sh gave an illegal answer. 7: ");
    opening("1m", "echo d e").assert_fails(3, "gave an illegal answer. e: ");
    opening("1m", "echo thinking").assert_fails(1, "\"thinking\" is not a move.");
}

#[test]
fn a_late_endless_or_missing_answer_is_named_and_leaves_no_process() {
    opening("50ms", "sleep 1000 & trap \"\" TERM; sleep 1000").assert_fails(1, "did not answer in 50 ms.");
    opening("50ms", "yes \"#\"").assert_fails(1, "did not answer in 50 ms.");
    opening("1m", "cat /dev/zero").assert_fails(1, "wrote a line of more than 63488 bytes.");
    opening("1m", "exit 9").assert_fails(1, "without an answer");
    opening("1m", "exec >&-; sleep 1000").assert_fails(1, "closed its output without an answer.");
    finish(&mut program("play --bot-command ./absent"), "").assert_fails(1, "Cannot start ./absent: ");
    finish(&mut program("play --bot-command 'open"), "").assert_fails(2, "A quote is not closed.");
}

#[test]
fn a_program_that_never_reads_holds_nothing_up() {
    let script = "echo A1r; sleep 1000";
    let text = finish(&mut against("--size 32 --bot-time 1m", script), "E1r\nresign\n").text();
    assert!(text.ends_with("The program sh wins by resignation.\n"), "{text}");
}

#[test]
fn a_line_too_many_is_an_error_and_neither_line_is_played() {
    let played = opening("1m", r#"read -r line; printf "3\n# hm\n4\n"; sleep 1000"#);
    played.assert_fails(1, "The program sh printed more than one line for a question.");
    assert!(!played.stdout.contains("The program sh: "), "{}", played.stdout);
}

#[test]
fn a_program_that_its_terminal_stops_is_late_and_is_killed() {
    opening("500ms", "kill -s TTIN 0; sleep 1000").assert_fails(1, "did not answer in 500 ms.");
}

#[test]
fn a_killed_plugin_takes_the_program_and_its_children_along() {
    let script = "sleep 1000 & echo \"key:$STELLAR_ACCOUNT\" >&2; wait";
    let mut plugin =
        against("--second --bot-time 1h", script).env("STELLAR_ACCOUNT", "alice").spawn().unwrap();
    let (mut said, mut stderr) = (String::new(), BufReader::new(plugin.stderr.take().unwrap()));
    stderr.read_line(&mut said).unwrap();
    plugin.kill().and_then(|()| plugin.wait()).unwrap();
    stderr.read_to_string(&mut said).unwrap();
    assert_eq!(said, "key:\n");
}
