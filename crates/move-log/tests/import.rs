//! Other programs' games, as they are written and as people save them.

use dots_match::games::dots::{Dots, Ends};
use dots_match::{Ending, Grid, Seat, State, notation};
use dots_move_log::{Error, ImportError, ImportOptions, import, read, write};

const LITTLE_GOLEM: &str = include_str!("../samples/little-golem.txt");
const KSQUARES: &str = include_str!("../samples/ksquares.dbl");
const LIST: &str = include_str!("../samples/move-list.txt");
const COLUMNS: &str = include_str!("../samples/connect-four.txt");

fn open_with(text: &str, set: impl FnOnce(&mut ImportOptions)) -> Result<State, ImportError> {
    let mut options = ImportOptions::default();
    set(&mut options);
    import(text.as_bytes(), options)
}

fn open(text: &str) -> Result<State, ImportError> {
    open_with(text, |_| {})
}

fn moves(state: &State) -> String {
    notation::list(&state.board.moves().collect::<Vec<_>>())
}

fn size(text: &str) -> Option<Grid> {
    open(text).unwrap().board.size()
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let said = open(text).unwrap_err().to_string();
    assert!(said.contains(words), "{text}: {said}");
}

#[test]
fn a_little_golem_edge_is_a_way_a_row_and_a_column() {
    let state = open(";b[hdb];r[vce]").unwrap();
    assert_eq!((moves(&state).as_str(), state.board.size()), ("B4-C4 E3-E4", Grid::new(6, 6).ok()));
    for text in [
        "b[hdb] r[vce]",
        "';b[hdb];r[vce]'",
        "(;FF[4]C[a \\] b]SZ[5]\n;B[HDB];R[vce])",
        "# mine\n;b[hdb]\n;r[v\nce] *",
    ] {
        assert_eq!(open(text).as_ref(), Ok(&state), "{text}");
    }
}

#[test]
fn a_little_golem_record_gives_its_players_and_its_end() {
    let state = open(LITTLE_GOLEM).unwrap();
    assert_eq!(state.players, Some(["alice".into(), "bob".into()]));
    assert_eq!((state.board.score(), state.turn()), (Some([0, 4]), None));
    let resigned = open("(;PB[alice]PW[bob];b[haa];r[resign])").unwrap();
    assert_eq!(resigned.ending, Some(Ending::Resignation { winner: Seat::Zero }));
    assert_eq!(resigned.players, state.players);
}

#[test]
fn a_players_colour_gives_their_seat_whatever_the_order_of_the_tags() {
    let red_first =
        LITTLE_GOLEM.replace("[Yellow \"alice\"]\n[Red \"bob\"]", "[Red \"bob\"]\n[Yellow \"alice\"]");
    assert_ne!(red_first, LITTLE_GOLEM);
    for text in [&red_first, &red_first.replace("Yellow", "Blue")] {
        assert_eq!(open(text), open(LITTLE_GOLEM));
    }
}

#[test]
fn records_with_no_tags_between_them_are_separate_games() {
    for first in [
        ";b[haa];r[hab] 1-0 ",
        ";b[haa];r[hab]\n\n",
        ";b[haa]\r\n;r[hab]\r\n\r\n# the next\r\n",
        ";b[haa];r[hab];b[resign]\n",
        "(;b[haa];r[hab])",
        ";b[hdb];r[hab]\n",
    ] {
        let text = format!("{first};b[hdb];r[vce]");
        let nth = |record| open_with(&text, |options| options.record = Some(record));
        assert_eq!(open(&text), Err(ImportError::SeveralGames(2)), "{text}");
        assert_eq!([nth(1), nth(2)], [open(first), open(";b[hdb];r[vce]")], "{text}");
    }
    let one = open(";b[haa];r[hab];b[hdb];r[vce]").unwrap();
    for text in [
        ";b[haa];r[hab]\n;b[hdb];r[vce]",
        ";b[haa];r[hab]\r\n# hm\r\n;b[hdb];r[vce] *",
        ";b[haa]\n\n;r[hab]\n\n;b[hdb]\n\n;r[vce]",
        "(;b[haa];r[hab]\n\n;b[hdb];r[vce])",
    ] {
        assert_eq!(open(text).as_ref(), Ok(&one), "{text}");
    }
}

#[test]
fn a_record_without_a_size_is_on_the_board_that_it_fills_or_is_given() {
    let three = Grid::new(4, 4).ok();
    let mut board = open("[Size \"3\"]").unwrap().board;
    let mut record = String::new();
    while let Some(&next) = board.legal_moves().first() {
        let Ends((x, y), (_, to_y)) = next.own::<Dots>().unwrap();
        let (seat, letter) = (board.standing().turn, |place| notation::letters(place).to_lowercase());
        let way = if y == to_y { 'h' } else { 'v' };
        record += &format!(";{}[{way}{}{}]", ["b", "r"][seat.index()], letter(y), letter(x));
        board.play(seat, next).unwrap();
    }
    assert_eq!((size(&record), open(&record).unwrap().board), (three, board));
    assert_eq!(open_with(";b[haa]", |options| options.grid = three).unwrap().board.size(), three);
    assert_eq!(open(";b[hgg]"), Err(ImportError::SizeNeeded));
    let other = open_with(LITTLE_GOLEM, |options| options.grid = three);
    assert_eq!(other, Err(Error::OtherGrid(Grid::new(3, 3).unwrap()).into()));
}

#[test]
fn a_pasted_list_opens_in_any_style_on_the_usual_board() {
    for text in [
        "b1-c1 b1-b2 d2-d3",
        "B1–C1, B2–B1, D2–D3.",
        "1. b1-c1 2. b1-b2 3. d2-d3",
        "1.b1-c1 b1-b2\n2.d2-d3 # hm",
        "1) b1-c1\n2) b1-b2\n3) d2-d3",
        "1\tb1 c1\n2\tb1 b2\n3\td2 d3",
        "1: b1r 1... b1d 2: d2 to d3",
        "\"b1c1\";\"b1b2\";\"d2d3\"",
        "d1c2g4",
        "D1 C2, G4",
        "1.d1 2.c2 3.g4",
        "1. d1\n2. c2\n3. g4",
    ] {
        let state = open(text).unwrap();
        assert_eq!(
            (&*moves(&state), state.board.size()),
            ("B1-C1 B1-B2 D2-D3", Grid::new(6, 6).ok()),
            "{text}"
        );
    }
    assert_eq!(moves(&open("j11k10").unwrap()), "E6-F6 F5-F6");
    let resigned = open("1.d1 2.c2 3.resign").unwrap();
    assert_eq!(resigned.ending, Some(Ending::Resignation { winner: Seat::One }));
}

#[test]
fn a_list_is_on_the_board_that_it_fills_or_else_its_size_is_not_guessed_at() {
    for (width, height) in [(2, 2), (4, 4), (5, 3), (6, 6), (4, 6), (8, 8), (32, 32)] {
        let grid = Grid::new(width, height).ok();
        let mut edges =
            open_with("a1r", |options| options.grid = grid).unwrap().board.rewound(0).unwrap().legal_moves();
        fastrand::Rng::with_seed(1).shuffle(&mut edges);
        let (whole, part) = (notation::list(&edges), notation::list(&edges[1..]));
        assert_eq!((size(&whole), moves(&open(&whole).unwrap())), (grid, whole.clone()));
        assert_eq!(open_with(&part, |options| options.grid = grid).unwrap().board.size(), grid);
        let is_usual = [(2, 2), (6, 6)].contains(&(width, height));
        let unasked = if is_usual { Ok(Grid::new(6, 6).ok()) } else { Err(ImportError::SizeNeeded) };
        assert_eq!(open(&part).map(|state| state.board.size()), unasked, "{width}x{height}");
    }
}

#[test]
fn a_fault_in_a_list_is_named_with_its_line() {
    assert_refused("1. b1-c1\n2. c1-b1", "Move 2, on line 2, is illegal. That edge is already drawn.");
    assert_refused("a1-c1", "Move 1, on line 1, is illegal. An edge joins two dots side by side");
    assert_refused("b1-c1 zz9-zz10", "off the board");
    assert_refused("d1c2a0", "off the board");
    for text in ["b1-c1 b1", "d1c2g5", "d1 c2 b1-c1", "b1-c1 resign b1-b2", "My game\nb1-c1"] {
        assert_refused(text, "Line 1 must hold edges in one style");
    }
    let small = open_with("d1c2g4", |options| options.grid = Grid::new(3, 3).ok());
    assert!(matches!(small, Err(ImportError::Illegal { number: 3, .. })));
}

#[test]
fn a_ksquares_board_is_measured_in_squares() {
    let state = open(KSQUARES).unwrap();
    assert_eq!(moves(&state), "A2-B2 A1-B1 A1-A2 B1-B2 D2-D3");
    assert_eq!((state.board.size(), state.board.score()), (Grid::new(4, 3).ok(), Some([0, 1])));
    assert_eq!(size("5,5\n"), Grid::new(6, 6).ok());

    let for_dabble =
        "4,3\n(1, 1) - (1, 2)\n(1, 0) - (1, 1)\n(0, 1) - (1, 1)\n(1, 1) - (2, 1)\n(3, 2) - (4, 2)";
    assert_eq!(open_with(for_dabble, |options| options.file_name = "game.dabble.dbl"), Ok(state));
}

#[test]
fn a_connect_four_string_counts_from_one() {
    for text in
        ["4453", "4453 -2\n", "4453,2", "\"4453\"", "4 4 5 3", "4, 4, 5, 3", "https://example.org/?pos=4453"]
    {
        assert_eq!(moves(&open(text).unwrap()), "d d e c", "{text}");
    }
}

#[test]
fn one_of_several_games_must_be_chosen() {
    let golems = format!("{LITTLE_GOLEM}\n[Event \"Empty\"]\n\n[Event \"Last\"]\n;b[hdb]");
    for (text, last) in
        [(COLUMNS, "d d d e e e e d b b a"), (&golems, "B4-C4"), ("(;b[haa])(;)(;b[hdb])", "B4-C4")]
    {
        let nth = |record| open_with(text, |options| options.record = Some(record));
        assert_eq!(open(text), Err(ImportError::SeveralGames(3)));
        assert_eq!(moves(&nth(3).unwrap()), last);
        assert_eq!([nth(0), nth(4)], [Err(ImportError::NoSuchGame(3)), Err(ImportError::NoSuchGame(3))]);
    }
}

#[test]
fn line_ends_blanks_comments_and_encodings_change_nothing() {
    for text in [LITTLE_GOLEM, KSQUARES, LIST, "d1c2\ng4\n", "4453 2\n"] {
        let clean = open(text).unwrap();
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(import(&utf16, ImportOptions::default()).as_ref(), Ok(&clean));
        let ends = ["\r\n", "\r", " \t\n\n  "].map(|end| text.replace('\n', end));
        for saved in ends.into_iter().chain([format!("\u{feff}\n# Friday {{1}}\n{}", text.trim_end())]) {
            assert_eq!(open(&saved).as_ref(), Ok(&clean), "{saved:?}");
        }
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    assert_refused(";b[hdb]\n;b[vce]", "Move 2, on line 2, is illegal.");
    assert_refused("[Size \"5\"]\n\n;b[hd]", "Line 3 must hold Little Golem's turns");
    assert_refused("(;SZ[19];B[pd];W[dp])", "turns of Dots and Boxes");
    assert_refused("(;b[haa](;r[hab])(;r[hac]))", "Line 1 must");
    assert_refused(";b[resign];r[haa]", "Line 1 must");
    assert_refused(
        "2,2\n(0, 0) - (1, 0)\n(1, 0) - (0, 0)",
        "Move 2, on line 3, is illegal. That edge is already drawn.",
    );
    assert_refused("2,2\n(0, 0) - (-1, 0)", "Line 2 must hold one edge");
    assert_refused("(0, 0) - (1, 0)", "Line 1 must hold the board's squares");
    assert_refused("32,2\n(0, 0) - (1, 0)", "1 to 31 squares");
    assert_refused("3340", "counted from 1 to 7");
    assert_refused("44 53", "at most a score");
    assert_refused("4 4", "could be a score");
    assert_refused("4444444", "Move 7, on line 1, is illegal.");
    assert_refused("Dear Bob,", "not a move log in JSON");
    assert_refused("// mine\n{\"moves\": []}", "not JSON");
}

#[test]
fn a_damaged_file_is_refused_or_is_a_legal_game() {
    let (mut random, mut still_legal) = (fastrand::Rng::with_seed(16), 0);
    for sample in [LITTLE_GOLEM, KSQUARES, LIST, "d1c2g4", "44455554221 3"].repeat(1_000) {
        let mut letters: Vec<_> = sample.chars().collect();
        let at = random.usize(..letters.len());
        letters[at] = random.choice("[]();\\\"#é-,09abhrv\n ".chars().collect::<Vec<_>>()).unwrap();
        if let Ok(state) = open(&String::from_iter(letters)) {
            assert_eq!(read(write(&state).as_bytes(), None), Ok(state));
            still_legal += 1;
        }
    }
    assert!((100..2_000).contains(&still_legal), "{still_legal}");
}
