use std::fs;

use serde_json::{Value, json};

use crate::support::{feed, finish, program, scratch};

/// Plays a script, and gives what was printed and the saved game.
fn play(options: &str, script: &str, name: &str) -> (String, Value) {
    let path = scratch(name);
    let _ = fs::remove_file(&path);
    let text = finish(program(&format!("play {options} --save")).arg(&path), script).text();
    (text, finish(program("replay --json").arg(&path), "").json())
}

#[test]
fn two_people_play_dots_to_the_end() {
    let (text, saved) = play("--size 3x2", "0,0r\r\n1,0r\n\n0,1r\n1,1r\n0,0d\ntake\n", "two-people.json");
    assert!(text.ends_with("Player two wins.\n"), "{text}");
    assert_eq!(saved["score"], json!([0, 2]));
}

#[test]
fn the_bot_answers_and_its_seed_repeats_the_game() {
    let game = |name| play("--game connect-four --bot medium --seed 3", "0\n6\n0\nresign\n", name);
    let (text, saved) = game("seeded.json");
    assert_eq!(saved["players"], json!(["Player", "The medium bot"]));
    assert_eq!((&saved["move_count"], &saved["outcome"]["reason"]), (&json!(6), &json!("Resigned")));
    assert!(text.ends_with("The medium bot wins by resignation.\n"), "{text}");
    assert_eq!(game("seeded-again.json").1, saved);
}

#[test]
fn the_bot_can_start_and_a_takeback_undoes_its_answer_too() {
    let (_, saved) =
        play("--game connect-four --bot easy --second", "3\ntakeback\nquit\n4\n", "takeback.json");
    assert_eq!(saved["players"], json!(["The easy bot", "Player"]));
    assert_eq!((&saved["move_count"], &saved["turn"]), (&json!(1), &json!(1)));
}

#[test]
fn two_people_agree_a_draw_by_accepting_or_by_offering_it_back() {
    for answer in ["Accept  Draw", "draw"] {
        let (text, saved) = play("--size 3", &format!("A1r\ndraw\n{answer}\n"), "drawn.json");
        assert!(
            text.contains("your own move will void") && text.contains("Player two offers a draw."),
            "{text}"
        );
        assert_eq!(text.contains("so you accepted"), answer == "draw");
        assert_eq!(saved["outcome"]["reason"], "Agreed");
    }
}

#[test]
fn a_draw_is_declined_by_a_person_or_a_bot_or_voided_by_a_move() {
    for (options, script) in [("--size 3", "decline\n"), ("--size 3", "A1r\n"), ("--bot random", "")] {
        let finished = feed(&format!("play {options}"), format!("draw\n{script}accept draw\n"));
        finished.assert_fails(3, "There is no such offer.");
        assert_eq!(finished.stdout.contains("The bot declines"), script.is_empty());
    }
}

#[test]
fn a_new_game_does_not_overwrite_a_saved_one() {
    play("--size 3", "0,0r\n", "kept.json");
    let path = scratch("kept.json");
    finish(program("play --save").arg(&path), "").assert_fails(1, "exists already");
    assert_eq!(finish(program("replay --json").arg(&path), "").json()["move_count"], 1);
}

#[test]
fn a_script_stops_at_its_first_bad_line() {
    feed("play", "0,0r\n0,0r\n1,0r\n").assert_fails(3, "0,0r: That edge is already drawn.");
    feed("play", "takeback\n").assert_fails(3, "You have no move to take back.");
    feed("play", "claim\n").assert_fails(3, "This match has no clock.");
    feed("play", "accept draw\n").assert_fails(3, "There is no such offer.");
    feed("play", "rematch\n").assert_fails(1, "A rematch comes after the end");
    feed("play", "accept\n").assert_fails(1, "Say which");
    feed("play", b"\xff\n").assert_fails(1, "is not a move");
    feed("play", "0".repeat(100_000)).assert_fails(1, "Moves take at most");
}
