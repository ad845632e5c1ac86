//! Moves as they are typed, and as boards label them.

use dots_match::GAMES;
use serde_json::json;

use crate::support::{feed, finish, program, run};

/// The last turn that a script made, as the plugin prints it.
fn played(options: &str, script: &str) -> String {
    let text = feed(&format!("play {options}"), script).text();
    let line = text.lines().rfind(|line| line.starts_with("Last turn")).unwrap();
    line.split_once(": ").unwrap().1.to_owned()
}

#[test]
fn every_spelling_names_the_same_edge() {
    let released =
        ["1,0-2,0", "2,0-1,0", "1,0 2,0", "1,0r", "1,0 Right", "2,0L", "[1,0] [2,0]", "[[1,0],[2,0]]"];
    for text in released.into_iter().chain(["B1-C1", "c1 to b1", "B1–C1", "b1r", "[[1, 0], [2, 0]]"]) {
        assert_eq!(played("--size 4x2", text), "B1-C1", "{text}");
    }
    assert_eq!(["1,0d", "1,1u"].map(|text| played("--size 4x2", text)), ["B1-B2"; 2]);
}

#[test]
fn what_is_no_move_is_not_guessed_at() {
    for text in ["1,0", "3", "-1,0-0,0", "0,0--1,0", "0,0x", "0,0,0-1,0", "4294967296,0r", "é", "0.5,0r"] {
        feed("play", text).assert_fails(1, "is not a move");
    }
}

#[test]
fn a_refusal_names_its_move() {
    feed("play", "0,0l").assert_fails(3, "0,0l: That dot is off the board.");
    feed("play", "4294967295,0r").assert_fails(3, "4294967295,0r: That dot is off the board.");
    feed("play", "A1r B1r").assert_fails(3, "B1r: It is the other player's turn.");
}

#[test]
fn take_runs_down_a_chain() {
    let script = "0,0r\n1,0r\n0,1r\n1,1r\n0,0d\ntake 2,0r";
    assert_eq!(played("--size 4x2", script), "B1-B2 C1-C2 C1-D1 (2 squares)");
    feed("play", "take").assert_fails(1, "There is no square to take.");
}

#[test]
fn a_column_is_a_letter_or_the_contracts_number() {
    assert_eq!(
        ["d", "D", "column d", "3", "column 3"].map(|text| played("--game connect-four", text)),
        ["d"; 5]
    );
    feed("play --game connect-four", "7").assert_fails(3, "7: Columns run from a to g.");
    feed("play --game connect-four", "take")
        .assert_fails(1, "\"take\" is not a move. A move is a column, a to g.");
}

#[test]
fn the_largest_board_has_each_label_over_its_dots() {
    let text = feed("replay -", r#"{"dots": [32, 32], "moves": ["AE32-AF32"]}"#).text();
    let line = |start: &str| text.lines().find(|line| line.starts_with(start)).unwrap();
    let (letters, bottom) = (line("    A "), line("32 "));
    assert_eq!(letters.split_whitespace().count(), 32);
    assert!(letters.ends_with("Z  AA AB AC AD AE AF") && bottom.ends_with("•══•"), "{text}");
    assert_eq!(letters.find("AF"), Some(bottom.chars().count() - 1));
}

#[test]
fn every_game_is_drawn_is_in_the_help_and_reads_its_own_hint() {
    for game in GAMES {
        assert!(
            run("--help").text().contains(game.title) && run("move --help").text().contains(game.how_to_move)
        );
        let empty = json!({"game": game.name, "dots": [3, 3], "moves": []}).to_string();
        assert!(feed("replay - --json", &empty).json()["owners"].is_array(), "{}", game.name);
        let hint = feed(&format!("hint --file - --bot {}", game.levels[0]), &empty).text();
        for name in [game.name, game.title, &game.title.replace(' ', "")] {
            let text = finish(program("play --game").arg(name), &hint).text();
            // The next player is not told what was sealed.
            let first_word = format!("{}\n", hint.split(' ').next().unwrap());
            let told = if game.has_secrets { &first_word } else { &hint };
            assert!(text.contains(game.title) && text.contains(&format!("Player one: {told}")), "{text}");
        }
    }
}
