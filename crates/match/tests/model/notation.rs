use dots_match::games::connect_four::Column;
use dots_match::games::dots::Ends;
use dots_match::games::{ConnectFour, Dots};
use dots_match::notation::{self, MAX_TEXT_BYTES};
use dots_match::{Board, Grid, Move};

use crate::{board, dots, four};

fn read(text: &str, board: &Board) -> String {
    notation::moves(text, board).map_or_else(|error| error.to_string(), |moves| notation::list(&moves))
}

#[test]
fn every_spelling_names_the_same_edge() {
    let lettered = [
        "B1-C1",
        "c1-b1",
        "B1 to C1",
        "b1 TO c1.",
        "B1–C1",
        "B1 → C1",
        "B1C1",
        "B1 C1",
        "“B1-C1”",
        "B1r",
        "C1 left",
    ];
    let numbered =
        ["1,0-2,0", "2,0-1,0", "1,0 2,0", "1,0r", "1,0 Right", "2,0L", "1,0-r", "+1,0r", "(1, 0) - (2, 0)"];
    let printed = [
        "[1,0] [2,0]",
        "[[1,0],[2,0]]",
        "[[1, 0], [2, 0]]",
        "[1,0] to [2,0]",
        "[\n  [[1, 0], [2, 0]]\n]\r\n",
    ];
    for text in [&lettered[..], &numbered, &printed].concat() {
        assert_eq!(read(text, &dots(&[])), "B1-C1", "{text}");
    }
    assert_eq!(["1,0d", "1,1u", "B1d", "b2 u"].map(|text| read(text, &dots(&[]))), ["B1-B2"; 4]);
}

#[test]
fn a_way_is_not_taken_for_a_column() {
    let wide = board("dots", Some("32"), &[]);
    assert_eq!(
        ["C1d", "C1 D1", "C1D1", "Q1r", "Q1R1"].map(|text| read(text, &wide)),
        ["C1-C2", "C1-D1", "C1-D1", "Q1-R1", "Q1-R1"]
    );
    assert_eq!(read("z32-aa32", &wide), "Z32-AA32");
}

#[test]
fn what_is_no_move_is_not_guessed_at() {
    let slips =
        ["1,0", "3", "A1", "-1,0-0,0", "0,0--1,0", "0,0x", "0,0,0-1,0", "4294967296,0r", "é", "0.5,0r"];
    for text in
        slips.into_iter().chain(["A1-1,0", "0,0-B1", "A 1-B 1", "A1-B1x", "A1-B1-C1", "1A-1B", "takes"])
    {
        assert!(read(text, &dots(&[])).contains("is not a move"), "{text}");
    }
    assert_eq!(read(" [] ", &dots(&[])), dots(&[]).game().how_to_move);
    assert!(read(&"0,0r ".repeat(MAX_TEXT_BYTES), &dots(&[])).contains("at most"));
}

#[test]
fn a_secret_or_a_control_character_is_not_quoted() {
    for text in ["SBQWY3DNPFWGSZTFNV4WQZLBOJ2GQYLTMJSWK3TTMVZXI2LUOVZHI4D", "\u{1b}[2J"] {
        assert!(read(text, &dots(&[])).starts_with("That is not a move."));
    }
}

#[test]
fn a_refusal_quotes_its_move() {
    for text in ["0,0l", "A0-A1", "4294967295,0r", "D1-E1"] {
        assert_eq!(read(text, &dots(&[])), format!("{text}: That dot is off the board."));
    }
    assert_eq!(read("a1 to\nb1", &dots(&["A1r"])), "a1 to b1: That edge is already drawn.");
    assert_eq!(read("A1-B1, B1-C1", &dots(&[])), "B1-C1: It is the other player's turn.");
}

#[test]
fn take_runs_down_a_chain() {
    let opened = dots(&["A1r", "B1r", "A2r", "B2r", "A1d"]);
    assert_eq!(read("TAKE C1r", &opened), "B1-B2 C1-C2 C1-D1");
    assert_eq!(read("[[[1, 0], [1, 1]], [[2, 0], [2, 1]]]", &opened), "B1-B2 C1-C2");
    assert_eq!(read("take", &dots(&[])), "There is no square to take.");
}

#[test]
fn a_column_is_a_letter_or_the_contracts_number() {
    for text in ["d", "D\n", "column d", "Column D.", "3", "column 3", "[3]", "+3"] {
        assert_eq!(notation::moves(text, &four(&[])), Ok(vec![Move::from(Column(3))]), "{text}");
    }
    assert_eq!(read("7", &four(&[])), "7: Columns run from a to g. Bare numbers count from 0, so g is 6.");
    assert_eq!(notation::moves("9", &four(&[])).unwrap_err().code(), Some(300));
    for text in ["h", "dd", "d4", "take", "-1", "column", "1.5"] {
        assert_eq!(read(text, &four(&[])), format!("\"{text}\" is not a move. A move is a column, a to g."));
    }
}

#[test]
fn every_move_is_read_back_from_its_name_its_json_and_the_boards_labels() {
    for board in [board("dots", Some("32"), &[]), four(&[])] {
        let labels = board.labels();
        for next in board.legal_moves() {
            let dot =
                |(x, y): (u32, u32)| format!("{}{}", labels.columns[x as usize], labels.rows[y as usize]);
            let labelled = match next.own::<Dots>() {
                Ok(Ends(from, to)) => format!("{}-{}", dot(from), dot(to)),
                Err(_) => labels.columns[next.own::<ConnectFour>().unwrap().0 as usize].clone(),
            };
            assert_eq!(labelled, next.to_string());
            for text in [labelled, serde_json::to_string_pretty(&next).unwrap()] {
                assert_eq!(notation::moves(&text, &board), Ok(vec![next]));
            }
        }
    }
}

#[test]
fn a_size_is_one_number_or_two() {
    for text in ["8x5", "8X5", "8×5", " 8 × 5\n", "8 by 5 dots", "8,5", "[8, 5]", "8*5"] {
        assert_eq!(notation::size(text).ok(), Grid::new(8, 5).ok(), "{text}");
    }
    assert_eq!(notation::size("6").ok(), Grid::new(6, 6).ok());
    assert_eq!(notation::size("33").unwrap_err().to_string(), "A board has 2 to 32 dots each way.");
    for text in ["", "x", "3x", "3x3x3", "-3", "4294967299", "5.5", "5 5", "5x5 squares"] {
        assert_eq!(notation::size(text).unwrap_err().code(), None, "{text}");
    }
}

#[test]
fn any_text_is_refused_or_gives_legal_moves() {
    let pieces =
        ["A", "b", "1", "0", "2", ",", "-", " ", "[", "]", "to", "r", "d", "take", "é", "–", ".", "column"];
    let (mut random, mut legal) = (fastrand::Rng::with_seed(11), 0);
    for board in [dots(&[]), four(&[])].iter().cycle().take(40_000) {
        let text: String = (0..random.usize(..8)).map(|_| random.choice(pieces).unwrap()).collect();
        if let Ok(moves) = notation::moves(&text, board) {
            assert!(board.after_turn(&moves).is_ok(), "{text}");
            legal += 1;
        }
    }
    assert!(legal > 500, "{legal}");
}
