//! Wild Dots: views, bots, words and card keys. The client's and the plugin's tests hold these to the real contract.

use dots_match::games::WildDots;
use dots_match::{
    Action, Argument, Board, Budget, CardKey, Ending, GameInfo, LocalMatch, Move, Seat, SeatKey, State,
    Terms, Viewer, notation,
};
use serde_json::{Value, json};

use crate::board;

const GAME: &GameInfo = GameInfo::of::<WildDots>();

fn wild(turns: &[&str]) -> Board {
    board("wild-dots", Some("3x3"), turns)
}

fn typed(text: &str) -> Move {
    GAME.read_move(&text.into()).unwrap()
}

fn self_play(seed: u64) -> Board {
    let size = notation::size(["2x2", "3x2", "3x3", "4x4", "5x5", "8x3", "8x8"][seed as usize % 7]).unwrap();
    let empty = Board::new(GAME, Some(size), Seat::BOTH[seed as usize / 2 % 2]).unwrap();
    let mut board = empty.in_mode(GAME.modes[seed as usize % 2]).unwrap();
    while board.ending().is_none() {
        let seat = board.standing().turn;
        let level = ["random", "greedy", "chain"][(seed as usize + seat.index()) % 3];
        let bot =
            GAME.bot(Some(level), 2 * seed + seat.index() as u64, Budget::BROWSER.with_nodes(200)).unwrap();
        board = board.after_turn(&board.view(Viewer::Seat(seat)).unwrap().bot_turn(bot)).unwrap();
    }
    board
}

#[test]
fn bots_play_legally_from_their_views_and_a_seed_replays() {
    let mut seen = String::new();
    for seed in 0..84 {
        let board = self_play(seed);
        assert_eq!(board, self_play(seed));
        assert_eq!(board.score().unwrap().iter().sum::<u32>(), board.size().unwrap().square_count());
        seen.extend(board.moves().map(|made| format!("|{made}")));
    }
    for word in ["pick drifter", "pick judge", "pick sapper", "mine", "pass", "shield", "veto", "allow"] {
        assert!(seen.contains(&format!("|{word}")), "{word}");
    }
}

#[test]
fn at_every_decision_the_waiting_player_alone_can_end_a_clocked_match() {
    for board in (0..28).map(self_play) {
        let mut game = LocalMatch::new(board.rewound(0).unwrap(), Terms::new(Some(60), false).unwrap(), 0);
        for (count, step) in board.steps().iter().enumerate() {
            let (mut left, winner) = (game.clone(), step.seat.other());
            let foretold = left.state(Viewer::Spectator, 0).unwrap();
            let ending = (1..=2).find_map(|claims| {
                left.act(winner, &Action::ClaimTimeout, None, 61 * claims).unwrap();
                left.state(Viewer::Spectator, 0).unwrap().ending
            });
            assert_eq!(ending, Some(foretold.ending_on_time()));
            if foretold.board.score().unwrap().iter().sum::<u32>() == board.size().unwrap().square_count() {
                assert!(matches!(ending, Some(Ending::Played(_))));
            } else {
                assert_eq!(
                    ending,
                    Some(if count < 2 { Ending::Aborted } else { Ending::Timeout { winner } })
                );
            }
            game.act(step.seat, &Action::Play(vec![step.made]), None, 0).unwrap();
        }
    }
}

#[test]
fn matches_that_differ_in_one_seats_unplayed_cards_look_alike_to_the_other_seat_and_its_bot() {
    let mut compared = 0;
    for board in (0..42).map(self_play) {
        for (at, seal) in
            board.steps().iter().enumerate().filter(|(_, step)| step.made.to_string().starts_with("seal "))
        {
            let watcher = seal.seat.other();
            let bot = GAME.bot(Some("chain"), 5, Budget::BROWSER.with_nodes(200)).unwrap();
            let with_hand = |hand: Move, count: usize| {
                let moves = board
                    .moves()
                    .take(count)
                    .enumerate()
                    .map(|(index, made)| if index == at { hand } else { made });
                board.rewound(0).unwrap().then(moves)
            };
            let other = typed("seal mine A1 mine A1 mine A1");
            for count in (at + 1..board.steps().len()).step_by(3).take(12).filter(|_| other != seal.made) {
                // The twin ends where a card is played that it does not hold.
                let (Ok(real), Ok(twin)) = (with_hand(seal.made, count), with_hand(other, count)) else {
                    break;
                };
                assert_ne!(real.view(Viewer::Seat(seal.seat)), twin.view(Viewer::Seat(seal.seat)));
                for viewer in [Viewer::Seat(watcher), Viewer::Spectator] {
                    let shown =
                        |board: &Board| serde_json::to_value(board.view(viewer).unwrap().position()).unwrap();
                    assert_eq!(shown(&real), shown(&twin));
                }
                if real.standing().turn == watcher {
                    assert_eq!(real.bot_turn(bot), twin.bot_turn(bot));
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_local_match_shows_each_viewer_only_their_own_hand_and_takes_no_unnamed_one() {
    let mut local = LocalMatch::new(wild(&[]), Terms::CASUAL, 0);
    let mut seal = |seat, text| local.act(seat, &Action::Play(vec![typed(text)]), None, 0);
    assert!(seal(Seat::Zero, "seal").unwrap_err().to_string().starts_with("Name three cards"));
    let (first, second) = ("seal pass veto mine B2", "seal pass shield mine A1");
    seal(Seat::Zero, first).and_then(|()| seal(Seat::One, second)).unwrap();
    for (viewer, seen) in [
        (Viewer::Spectator, ["seal", "seal"]),
        (Viewer::Seat(Seat::Zero), [first, "seal"]),
        (Viewer::Seat(Seat::One), ["seal", second]),
        (Viewer::Referee, [first, second]),
    ] {
        assert_eq!(Vec::from_iter(local.state(viewer, 0).unwrap().board.moves()), seen.map(typed));
    }
}

#[test]
fn cards_are_read_as_people_type_them() {
    for text in ["seal pass veto mine B2", "SEAL: Pass, Veto and Mine b2.", "seal pass + veto + mine 1,1"] {
        assert_eq!(wild(&[text]).steps()[0].made.to_string(), "seal pass veto mine B2", "{text}");
    }
    let picking = wild(&[]).in_mode("Characters").unwrap();
    assert_eq!(
        ["Judge", "pick judge"].map(|text| notation::moves(text, &picking).unwrap()),
        [[typed("pick judge")]; 2]
    );
    let refusal = |text| notation::moves(text, &wild(&[])).unwrap_err().to_string();
    for text in ["seal pass veto", "seal pass, veto, mine A1, shield"] {
        assert!(refusal(text).contains("Name three cards"), "{text}");
    }
    assert!(["mine", "pick veto", "bomb"].into_iter().all(|text| refusal(text).contains("is not a move")));
}

#[test]
fn a_picture_tells_what_each_card_took_and_which_mines_would_win() {
    let shown = |turns: &[&str], field: &str| {
        serde_json::to_value(board("wild-dots", Some("4x2"), turns).position()).unwrap()[field].clone()
    };
    let filled = |hand| {
        let ladder = ["A1-B1", "B1-C1", "C1-D1", "A2-B2", "B2-C2", "C2-D2", "A1-A2", "B1-B2 C1-C2 D1-D2"];
        [&[hand, "seal shield veto mine A1"], &ladder[..]].concat()
    };
    let middle = filled("seal veto mine A1 mine B1");
    assert_eq!(shown(&middle, "winningMines"), json!(["mine A1"]));
    assert_eq!(shown(&filled("seal pass shield veto"), "winningMines"), json!([]));
    assert_eq!(shown(&middle[..9], "winningMines"), json!([]));
    assert_eq!([shown(&middle[..9], "mayDraw"), shown(&middle, "mayDraw")], [true, false]);

    let fought = [&middle[..], &["mine A1", "shield", "veto"]].concat();
    assert_eq!(shown(&fought, "taken").as_array().unwrap()[11..], [0, 2, 2, 2]);
    let restored = [&middle[..], &["veto", "veto"]].concat();
    assert_eq!(shown(&restored, "taken").as_array().unwrap()[12..], [0, 0]);
    assert_eq!(shown(&middle[..3], "takebackReseals"), json!([false, true]));
}

const ADDRESS: &str = "CAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD2KM";

/// As the contract has it once both seats have sealed these hashes.
fn stored(hashes: &[String]) -> State {
    let mut stored = crate::contract::stored("NotOver", None);
    let own = json!({"width": 3, "height": 3, "mode": "Cards", "actions": "7070", "round": 0, "opened": 0});
    stored.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    stored.as_object_mut().unwrap().remove("moves");
    stored["seals"] = Value::from([hashes, hashes].concat());
    State::from_contract(&stored).unwrap()
}

fn opened(state: &State, seat: Seat, key: u8) -> Board {
    state.opened(&SeatKey { address: ADDRESS, seat, key: CardKey([key; 32]) }).unwrap().board
}

fn values(state: &State, key: u8, text: &str) -> Result<Vec<Argument>, String> {
    let action = Action::Play(vec![typed(text)]);
    let calls = opened(state, Seat::Zero, key).calls(&action, "GA", 0).map_err(|error| error.to_string())?;
    let Argument::List(actions) = &calls[0].arguments[1].1 else { panic!("no list") };
    let Argument::Variant { values, .. } = &actions[0] else { panic!("no case") };
    Ok(values.clone())
}

#[test]
fn a_card_key_finds_its_hand_again_and_no_other_key_does() {
    let blank = stored(&vec!["00".repeat(32); 3]);
    let as_hex =
        |hash: Argument| if let Argument::Bytes(bytes) = hash { hex::encode(bytes) } else { panic!() };
    let hashes: Vec<_> =
        values(&blank, 1, "seal veto mine B2 mine B2").unwrap().into_iter().map(as_hex).collect();
    let state = stored(&hashes);
    let shown = |key, seat| {
        let board = opened(&state, seat, key);
        board.moves().map(|made| made.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(shown(1, Seat::Zero), ["seal veto mine B2 mine B2", "seal"]);
    assert_eq!([shown(2, Seat::Zero), shown(1, Seat::One)], [["seal", "seal"]; 2]);
    assert_eq!(values(&state, 1, "pass").unwrap_err(), "You hold no such card.");
    assert!(values(&state, 2, "veto").unwrap_err().starts_with("Another card key"));
    let unopened = state.board.calls(&Action::Play(vec![typed("veto")]), "GA", 0);
    assert!(unopened.unwrap_err().to_string().ends_with("takes a card key."));
    assert_eq!(values(&blank, 1, "seal veto pass shield").unwrap().len(), 3);
}
