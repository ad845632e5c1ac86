use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{feed, program, run};

const SOLVED: &str = include_str!("../../../tools/testkit/vectors/dots_solved.jsonl");
const EMPTY_RACK: &str = r#"{"game": "connect-four", "moves": []}"#;

fn sorted(edges: &Value) -> Vec<String> {
    let mut edges: Vec<_> = edges.as_array().unwrap().iter().map(Value::to_string).collect();
    edges.sort();
    edges
}

#[test]
fn every_solved_position_gets_its_value_and_best_edges() {
    assert_eq!(SOLVED.lines().count(), 134);
    for line in SOLVED.lines() {
        let known: Value = serde_json::from_str(line).unwrap();
        let file = json!({"version": 1, "dots": known["dots"], "moves": known["moves"]});
        let answer = feed("solve - --json", file.to_string()).json();
        assert_eq!(answer.as_object().unwrap().len(), 2);
        assert_eq!(
            (&answer["value"], sorted(&answer["best"])),
            (&known["value"], sorted(&known["best"])),
            "{line}"
        );
    }
}

#[test]
fn a_dots_engine_log_is_solved_at_any_move() {
    assert_eq!(run("solve dots-engine.json --size 3 --at 0 --json").json()["value"], 2);
    assert_eq!(run("solve dots-engine.json --size 3 --json").json(), json!({"value": 0, "best": []}));
    let last = run("solve dots-engine.json --size 3 --at 11 --json").json();
    assert_eq!(last, json!({"value": 1, "best": [[[0, 1], [0, 2]]]}));
}

#[test]
fn the_words_count_the_squares_already_won() {
    let text = run("solve dots-engine.json --size 3 --at 10").text();
    assert!(
        text.contains("Value: +2 for 0xaaa1, over the open squares. With perfect play 0xaaa1 wins by 2."),
        "{text}"
    );
}

#[test]
fn what_cannot_be_solved_says_why_and_prints_no_answer() {
    let spent = feed("solve - --json --nodes 1000", r#"{"dots": [6, 6], "moves": []}"#);
    spent.assert_fails(5, "The budget ran out");
    assert_eq!(spent.stdout, "");
    feed("solve -", r#"{"dots": [32, 32], "moves": []}"#).assert_fails(5, "Too large to solve");
    feed("solve - --nodes 1", EMPTY_RACK).assert_fails(5, "The budget ran out");
}

#[test]
fn connect_four_is_solved_and_played_perfectly() {
    assert_eq!(feed("solve - --json", EMPTY_RACK).json(), json!({"value": 1, "best": [3]}));
    let text = feed("solve -", r#"{"game": "connect-four", "moves": [2], "players": ["Ann", "Bo"]}"#).text();
    assert!(text.contains("Value: +0 for Bo. With perfect play it is a draw."), "{text}");
    let known = r#"{"game": "connect-four", "moves": [2, 2, 5, 2, 6, 2, 2, 1, 3]}"#;
    let hint = feed("hint --file - --json", known).json();
    assert_eq!((&hint["bot"], &hint["moves"]), (&json!("perfect"), &json!([4])));
}

#[test]
fn a_long_solve_reports_its_progress() {
    let mut child = program("solve - --memory 16").spawn().unwrap();
    child.stdin.take().unwrap().write_all(br#"{"dots": [6, 6], "moves": []}"#).unwrap();
    let report = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(report.contains("million positions, value"), "{report}");
}

#[test]
fn a_hint_is_a_whole_turn() {
    let opened = r#"{"dots": [3, 2], "moves": [[[0,0],[1,0]], [[1,0],[2,0]], [[0,1],[1,1]], [[1,1],[2,1]], [[0,0],[0,1]]]}"#;
    assert_eq!(feed("hint --file -", opened).text(), "B1-B2 C1-C2\n");
    let threat = r#"{"game": "connect-four", "moves": [0, 6, 0, 6, 0]}"#;
    let block = feed("hint --file - --bot easy --json", threat).json();
    let why = "Column a blocks the opponent's four in a row; against best play it loses.";
    assert_eq!(block, json!({"seat": 1, "bot": "easy", "moves": [0], "why": why}));
    assert_eq!(feed("hint --file -", threat).stderr.trim_end(), why);
    run("hint --file connect-four.json").assert_fails(3, "The match is over.");
    run("hint --file dots.json --bot hard").assert_fails(
        1,
        "The levels are: random, greedy, novice, amateur, chain, club, skilled, veteran, expert.",
    );
}

#[test]
fn a_review_names_each_mistake_and_says_how_far_it_reached() {
    let game = r#"{"game": "connect-four", "moves": [0, 3, 0, 3, 0, 3, 0], "players": ["Ann", "Bo"]}"#;
    let text = feed("review -", game).text();
    let start = "Move 6 lost the game: Bo played column d, where column a would have saved it.\n\n\
                 Moves 1 to 7 are solved exactly.\nValue for Ann, from before move 1: +1 -1 ";
    assert!(text.starts_with(start), "{text}");
    assert!(
        text.contains("6. Bo: d turns a win into a loss. A threat ignored.\n      Column a blocks"),
        "{text}"
    );
    assert_eq!(feed("review - --json", game).json()["mistakes"][0]["better"], 3);
    assert!(feed("review - --nodes 1", game).text().contains(" are not judged: "));
}

#[test]
fn a_review_of_a_pasted_list_calls_its_estimates_so() {
    let pasted = feed("review - --nodes 10000", "1. b1-c1 2. b1-b2 3. d2-d3");
    assert_eq!(pasted.stderr, "");
    let text = pasted.text();
    assert!(text.starts_with("Player one had an estimated "), "{text}");
    assert!(text.contains("Moves 1 to 3 are only estimated.\nEstimated chance for Player one, "), "{text}");
    assert_eq!(run("review d1c2g4 --nodes 10000").text(), text);
    run("review d1c2g4.txt").assert_fails(1, "Cannot read");
}
