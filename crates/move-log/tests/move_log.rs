use dots_match::games::dots::{Dots, Ends};
use dots_match::{Board, Finish, GameInfo, State};
use dots_move_log::{Ending, Error, Grid, MAX_FILE_BYTES, MAX_NAME_BYTES, Seat, write};
use serde_json::{Value, json};

const DOTS: &str = include_str!("../samples/dots.json");
const CONNECT_FOUR: &str = include_str!("../samples/connect-four.json");
const DOTS_ENGINE: &str = include_str!("../samples/dots-engine.json");

fn read(text: &str) -> Result<State, Error> {
    dots_move_log::read(text.as_bytes(), None)
}

fn read_engine(text: &str, dots: u32) -> Result<State, Error> {
    dots_move_log::read(text.as_bytes(), Grid::new(dots, dots).ok())
}

fn edited(sample: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut json = serde_json::from_str(sample).unwrap();
    edit(&mut json);
    json.to_string()
}

fn with(sample: &str, field: &str, value: Value) -> Result<State, String> {
    read(&edited(sample, |file| file[field] = value)).map_err(|error| error.to_string())
}

fn score(read: &State) -> [u32; 2] {
    read.board.score().unwrap()
}

#[test]
fn the_samples_open_and_are_written_back_to_the_byte() {
    let dots = read(DOTS).unwrap();
    assert_eq!(
        (dots.match_id.as_deref(), dots.board.standing().first_seat, dots.ending),
        (Some("friday"), Seat::One, None)
    );
    assert_eq!(dots.players, Some(["alice".into(), "bob".into()]));
    assert_eq!(score(&dots), [1, 0]);
    assert_eq!(write(&dots), DOTS);

    let four = read(CONNECT_FOUR).unwrap();
    assert_eq!(four.board.game().name, "connect-four");
    assert_eq!(json!(Vec::from_iter(four.board.moves())), json!([3, 3, 4, 2, 5, 6, 4, 4, 5, 0, 5, 1, 5]));
    assert_eq!(four.ending, Some(Ending::Played(Finish::Won(Seat::Zero))));
    assert_eq!(write(&four), CONNECT_FOUR);
}

#[test]
fn a_dots_engine_log_gives_its_players_and_result() {
    let log = read_engine(DOTS_ENGINE, 3).unwrap();
    assert_eq!(log.players, Some(["0xaaa1".into(), "0xbbb2".into()]));
    assert_eq!(log.match_id.as_deref(), Some("sample"));
    assert_eq!(score(&log), [3, 1]);
    assert_eq!(log.ending, Some(Ending::Played(Finish::Won(Seat::Zero))));
    assert_eq!(score(&read_engine("[]", 3).unwrap()), [0, 0]);
    assert_eq!(read(DOTS_ENGINE), Err(Error::GridNeeded));
    assert_eq!(read_engine(DOTS, 3), Err(Error::OtherGrid(Grid::new(4, 3).unwrap())));
}

#[test]
fn a_dots_engine_record_must_follow_from_those_before_it() {
    let changed = |index: usize, field: &str, value: Value| {
        read_engine(&edited(DOTS_ENGINE, |records| records[index][field] = value), 3)
    };
    for (field, value) in [
        ("moveIndex", json!(9)),
        ("matchId", json!("other")),
        ("squaresClosed", json!(1)),
        ("turnAfter", json!("0xaaa1")),
    ] {
        assert_eq!(changed(2, field, value), Err(Error::WrongRecord { number: 3, field }));
    }
    for intruder in ["0xaaa1", "0xccc3"] {
        assert_eq!(
            changed(1, "submitter", json!(intruder)).unwrap_err().to_string(),
            "Move 2 ([1,2] to [2,2]) is illegal. It is the other player's turn."
        );
    }
    assert_eq!(changed(1, "submitter", json!("0xBBB2")), read_engine(DOTS_ENGINE, 3));
    assert!(matches!(changed(4, "edge", json!(null)), Err(Error::BadMove { number: 5, .. })));
}

#[test]
fn marks_encodings_and_whitespace_change_nothing() {
    let marked = format!("\u{feff}{}", DOTS.replace('\n', "\r\n"));
    let variants: [Vec<u8>; 6] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        DOTS.replace([' ', '\n'], "").into(),
        format!("\n\t {}\r\r", DOTS.replace(' ', "\t")).into(),
        DOTS.replace("[4, 3]", "[4.0, 3e0]").into(),
    ];
    for bytes in variants {
        assert_eq!(dots_move_log::read(&bytes, None), read(DOTS));
    }
}

#[test]
fn an_illegal_move_is_named_with_its_reason() {
    let top = json!([[0, 0], [1, 0]]);
    for (sample, moves, message) in [
        (
            DOTS,
            json!([top, [[1, 0], [0, 0]]]),
            "Move 2 ([1,0] to [0,0]) is illegal. That edge is already drawn.",
        ),
        (DOTS, json!([[[3, 0], [4, 0]]]), "Move 1 ([3,0] to [4,0]) is illegal. That dot is off the board."),
        (DOTS, json!([top, [[0, -1], [0, 0]]]), "Move 2 must be [[x, y], [x, y]], in whole numbers from 0."),
        (DOTS, json!([[[0, 0, 0], [1, 0]]]), "Move 1 must be [[x, y], [x, y]], in whole numbers from 0."),
        (CONNECT_FOUR, json!([0, 0, 0, 0, 0, 0, 0]), "Move 7 (column 0) is illegal. That column is full."),
        (CONNECT_FOUR, json!([256]), "Move 1 (column 256) is illegal. Columns run from 0 to 6."),
        (CONNECT_FOUR, json!([1.5]), "Move 1 must be a column from 0 to 6."),
        (CONNECT_FOUR, json!([4_294_967_296_u64]), "Move 1 must be a column from 0 to 6."),
        (CONNECT_FOUR, json!([0, 1, 0, 1, 0, 1, 0, 1]), "Move 8 (column 1) is illegal. The match is over."),
    ] {
        assert_eq!(with(sample, "moves", moves).unwrap_err(), message);
    }
}

#[test]
fn a_bad_field_is_named() {
    for (field, value) in [
        ("version", json!("1")),
        ("game", json!("chess")),
        ("dots", json!([33, 3])),
        ("dots", json!(null)),
        ("moves", json!({})),
        ("first_seat", json!(2)),
        ("players", json!(["alice"])),
        ("match_id", json!("x".repeat(MAX_NAME_BYTES + 1))),
        ("outcome", json!("won")),
        ("outcome", json!({"status": 4, "winner": 0, "reason": "Resigned"})),
    ] {
        let message = with(DOTS, field, value).unwrap_err();
        assert!(message.starts_with(&format!("\"{field}\" must be")), "{message}");
    }
    assert_eq!(with(DOTS, "version", json!(2)), Err(Error::UnknownVersion.to_string()));
    assert_eq!(with(DOTS, "comment", json!("ignored")).ok(), read(DOTS).ok());
}

#[test]
fn an_outcome_must_follow_from_the_moves() {
    let ending = |sample, status: u32, winner: Value, reason: &str| {
        let outcome = json!({"status": status, "winner": winner, "reason": reason});
        with(sample, "outcome", outcome).map(|log| log.ending)
    };
    let wrong = Err(Error::WrongOutcome.to_string());
    assert_eq!(
        ending(DOTS, 3, json!("bob"), "Resigned"),
        Ok(Some(Ending::Resignation { winner: Seat::One }))
    );
    assert_eq!(ending(DOTS, 3, json!(0), "Timeout"), Ok(Some(Ending::Timeout { winner: Seat::Zero })));
    assert_eq!(ending(DOTS, 2, json!(null), "NotOver"), Ok(None));
    assert_eq!(ending(DOTS, 3, json!(1), "Timeout"), wrong);
    assert_eq!(ending(DOTS, 3, json!(0), "Played"), wrong);
    assert_eq!(ending(CONNECT_FOUR, 3, json!(1), "Played"), wrong);
    assert_eq!(ending(CONNECT_FOUR, 3, json!(0), "Timeout"), wrong);
    assert_eq!(ending(CONNECT_FOUR, 3, json!(1), "Timeout"), wrong);
    assert_eq!(ending(CONNECT_FOUR, 5, json!(null), "NoShow"), wrong);
    assert_eq!(with(CONNECT_FOUR, "outcome", json!(null)).ok(), read(CONNECT_FOUR).ok());
}

#[test]
fn a_finished_board_may_be_provisional_resigned_or_agreed() {
    let mut state = dots_move_log::read(CONNECT_FOUR.as_bytes(), None).unwrap();
    let played = state.ending;
    assert_eq!(played, state.board.ending().filter(|ending| ending.winner() == Some(Seat::Zero)));
    for ending in [Some(Ending::Resignation { winner: Seat::One }), Some(Ending::AgreedDraw), None] {
        state.ending = ending;
        assert_eq!(dots_move_log::read(write(&state).as_bytes(), None).as_ref(), Ok(&state));
    }

    let sample = include_str!("../samples/provisional.json");
    assert_eq!(write(&state), sample);
    let ending = |field: &str| read(&sample.replace("\"provisional\": true", field)).unwrap().ending;
    assert_eq!(ending(r#""channel": {"stage": "on-chain", "provisional": true}"#), None);
    assert_eq!(ending(r#""outcome": {"status": 2, "winner": null, "reason": "NotOver"}"#), None);
    assert_eq!(ending(r#""provisional": false"#), played);
}

#[test]
fn what_is_no_log_is_refused_by_name() {
    let padded = |length: usize| DOTS.to_owned() + &" ".repeat(length - DOTS.len());
    assert_eq!(read(&padded(MAX_FILE_BYTES)), read(DOTS));
    assert_eq!(read(&padded(MAX_FILE_BYTES + 1)), Err(Error::TooLarge));
    assert_eq!(read("\u{feff} \n"), Err(Error::Empty));
    assert_eq!(read("7"), Err(Error::NotALog));
    assert_eq!(dots_move_log::read(b"\x89PNG", None), Err(Error::NotText));
    assert_eq!(dots_move_log::read(b"\xFF\xFE{", None), Err(Error::NotText));
    assert!(matches!(read(&"[".repeat(100_000)), Err(Error::NotJson(_))));
    assert!(read(&DOTS[..40]).unwrap_err().to_string().contains("line 4"));
}

#[test]
fn any_game_and_any_name_survive_a_round_trip() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..60 {
        let grid = Grid::new(random.u32(2..=32), random.u32(2..=32)).unwrap();
        let mut edges: Vec<_> = grid.edges().collect();
        random.shuffle(&mut edges);
        edges.truncate(random.usize(..edges.len()));
        let name = format!("\"\\\u{1b}[2J\u{9b}{}", random.char(..));
        let empty =
            Board::new(GameInfo::of::<Dots>(), Some(grid), random.choice(Seat::BOTH).unwrap()).unwrap();
        let mut log = State::of(empty.then(edges.into_iter().map(|edge| Ends::of(grid, edge))).unwrap());
        log.match_id = Some(name.clone());
        log.players = Some([name, String::new()]);
        log.ending = random.choice([None, Some(Ending::AgreedDraw), Some(Ending::Aborted)]).unwrap();
        let text = write(&log);
        assert!(text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')));
        assert_eq!(read(&text), Ok(log));
    }
}

#[test]
fn a_damaged_file_is_refused_or_still_legal() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut still_legal = 0;
    for sample in [DOTS, CONNECT_FOUR, DOTS_ENGINE].repeat(500) {
        let mut bytes = sample.as_bytes().to_vec();
        bytes[random.usize(..sample.len())] = *random.choice(b"0123456789[]{},\" -\xFF").unwrap();
        let grid = Grid::new(3, 3).ok().filter(|_| sample == DOTS_ENGINE);
        if let Ok(log) = dots_move_log::read(&bytes, grid) {
            assert_eq!(read(&write(&log)), Ok(log));
            still_legal += 1;
        }
    }
    assert!((50..1_000).contains(&still_legal), "{still_legal}");
}

#[test]
fn a_field_is_read_however_it_is_spelled() {
    for (ours, theirs) in [
        ("first_seat", "firstSeat"),
        ("first_seat", "First-Seat"),
        ("match_id", "matchId"),
        ("moves", "Moves"),
    ] {
        assert_eq!(read(&DOTS.replace(ours, theirs)), read(DOTS), "{theirs}");
    }
    assert_eq!(read(&CONNECT_FOUR.replace("connect-four", "ConnectFour")), read(CONNECT_FOUR));
    let wrong_count = DOTS_ENGINE.replace("squaresClosed\":1", "squares_closed\":2");
    assert_eq!(read_engine(&wrong_count, 3), Err(Error::WrongRecord { number: 6, field: "squaresClosed" }));
    let as_the_client_gives_it = with(DOTS, "outcome", json!({"winner": null, "reason": "no-show"}));
    assert_eq!(as_the_client_gives_it.unwrap().ending, Some(Ending::Aborted));
}

#[test]
fn a_reason_is_read_however_it_is_spelled() {
    let ending = |winner, reason| {
        with(DOTS, "outcome", json!({"winner": winner, "reason": reason})).map(|log| log.ending)
    };
    for reason in ["resigned", "RESIGNED", " Resigned "] {
        assert_eq!(ending(Some(1), reason), Ok(Some(Ending::Resignation { winner: Seat::One })));
    }
    assert_eq!(ending(None, "No Show"), Ok(Some(Ending::Aborted)));
    assert_eq!(ending(None, "not_over"), Ok(None));
    assert!(ending(Some(1), "resign").is_err());
}

#[test]
fn moves_and_sizes_may_be_written_as_they_are_printed() {
    assert_eq!(
        read(&DOTS.replace("[[2, 2], [3, 2]]", "\"C3 to D3\"").replace("[4, 3]", "\"4×3\"")),
        read(DOTS)
    );
    assert_eq!(read(&CONNECT_FOUR.replace("[3, 3,", "[\"d\", \"column D\",")), read(CONNECT_FOUR));
    assert!(with(DOTS, "moves", json!(["A1-B1 B1-C1"])).unwrap_err().starts_with("Move 1 must be"));
}

#[test]
fn a_slip_that_would_change_the_result_is_named() {
    for slip in ["frist_seat", "first_set", "firstSeats"] {
        let message = read(&DOTS.replace("first_seat", slip)).unwrap_err().to_string();
        assert_eq!(message, "\"first_seat\" must be spelled so: a field has almost that name.");
        assert_eq!(with(DOTS, slip, json!(0)).ok(), read(DOTS).ok());
    }
    assert!(with(DOTS, "outcom", json!({})).unwrap_err().starts_with("\"outcome\" must be spelled so"));
    assert_eq!(
        with(DOTS, "firstSeat", json!(0)).unwrap_err(),
        "\"first_seat\" must be given once, in one spelling."
    );
    assert_eq!(with(DOTS, "firstSeat", json!(1)).ok(), read(DOTS).ok());
}
