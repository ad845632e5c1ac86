use wild_dots_rules::{
    Action, Answerable, Decision, FACE_DOWN, Finish, Grid, Mode, Position, Refusal, Seat, log,
};

use crate::Script;

fn small(hands: [&str; 2]) -> Script {
    Script::new((3, 2), &[], hands)
}

/// Seat 0 draws the last edge, which closes both squares.
const FILLED: &str = "0 1 2 3 4 6 5";

#[test]
fn hands_are_sealed_in_turn_before_anything_else() {
    let grid = Grid::new(3, 2).unwrap();
    let start = Script(Position::new(grid, Mode::Cards, Seat::One).unwrap());
    assert_eq!((start.0.turn(), start.0.decision()), (Seat::One, Some(Decision::Seal)));
    assert_eq!(["0", "V", "ok"].map(|word| start.refusal(word)), [Refusal::SealFirst; 3]);
    assert_eq!(start.0.check(Seat::Zero, Action::Seal(FACE_DOWN)), Err(Refusal::NotYourTurn));
    for hand in ["P S V", "V V M0", "P P P", "M0 M0 M0"] {
        assert_eq!(start.0.check(Seat::One, start.seal(hand)), Ok(()), "{hand}");
    }
    let sealed = small(["M0 M0 M1", "P V M1"]);
    assert_eq!((sealed.0.turn(), sealed.0.decision()), (Seat::Zero, Some(Decision::Move)));
    assert_eq!(sealed.0.check(Seat::Zero, Action::Seal(FACE_DOWN)), Err(Refusal::AlreadyChosen));
}

#[test]
fn a_board_has_at_most_eight_dots_each_way() {
    let start =
        |width, height| Position::new(Grid::new(width, height).unwrap(), Mode::Cards, Seat::Zero).err();
    assert_eq!(
        [start(8, 8), start(9, 2), start(2, 9)],
        [None, Some(Refusal::InvalidGridSize), Some(Refusal::InvalidGridSize)]
    );
    assert!(log::capacity(Grid::new(8, 8).unwrap()) <= log::MAX_LEN);
}

#[test]
fn a_veto_rewinds_a_turn_which_must_then_begin_elsewhere() {
    let start = small(["V S M0", "V S M0"]);
    let vetoed = start.then("0 V");
    assert_eq!(vetoed.0.board(), start.0.board());
    assert_eq!(vetoed.refusal("0"), Refusal::EdgeVetoed);
    assert_eq!(vetoed.then("1").refusal("V"), Refusal::CardSpent);
    assert_eq!(vetoed.then("1 0").0.board().move_count(), 2);
    assert_eq!(vetoed.0.standing().move_count, 4);
}

#[test]
fn a_veto_of_a_veto_puts_the_turn_back() {
    let drawn = small(["V S M0", "V S M0"]).then("0");
    let restored = drawn.then("V V");
    assert_eq!((restored.0.board(), restored.0.turn()), (drawn.0.board(), Seat::One));
    assert_eq!(restored.refusal("0"), Refusal::EdgeDrawn);
}

#[test]
fn the_last_edge_can_be_vetoed_and_then_drawn_again() {
    let full = small(["P S M0", "V S M0"]).then(FILLED);
    assert_eq!((full.score(), full.0.finish(), full.0.turn()), ([2, 0], None, Seat::One));
    let vetoed = full.then("V");
    assert_eq!((vetoed.score(), vetoed.0.board().longest_chain(Seat::Zero)), ([0, 0], 0));
    let over = vetoed.then("5 ok ok");
    assert_eq!((over.0.finish(), over.refusal("ok")), (Some(Finish::Won(Seat::Zero)), Refusal::GameOver));
}

#[test]
fn a_mine_takes_the_squares_beside_it_unless_a_shield_stands() {
    let start = small(["S V M0", "V P M0"]);
    assert_eq!(start.then("0").refusal("M0"), Refusal::NotTheirSquare);
    let mined = start.then(FILLED).then("M0");
    assert_eq!((mined.score(), mined.refusal("V")), ([0, 2], Refusal::NothingToAnswer));
    assert_eq!(mined.then("S").score(), [2, 0]);
    assert_eq!(mined.then("S V").score(), [0, 2]);
    assert_eq!(mined.then("S V V").score(), [2, 0]);
    assert_eq!(mined.then("ok ok").0.finish(), Some(Finish::Won(Seat::One)));
}

#[test]
fn a_mine_costs_no_turn_and_outlasts_a_veto_of_that_turn() {
    // Seat 1 closes square 0 and draws edge 1.
    let mined = small(["M0 M1 M1", "V S M1"]).then("0 2 4 5 1 M0");
    assert_eq!(
        (mined.score(), mined.0.turn(), mined.refusal("3")),
        ([1, 0], Seat::One, Refusal::AnswerFirst)
    );
    let vetoed = mined.then("ok 3 V");
    assert_eq!((vetoed.score(), vetoed.0.board().move_count()), ([1, 0], 5));
}

#[test]
fn a_pass_takes_the_place_of_a_whole_turn() {
    let start = small(["P S M0", "V P M0"]);
    let passed = start.then("P");
    assert_eq!(
        (passed.0.board().turn(), passed.0.decision()),
        (Seat::One, Some(Decision::Answer(Answerable::Pass)))
    );
    assert_eq!(passed.then("V").0.board(), start.0.board());
    assert_eq!(start.then("0 2 4 5").refusal("P"), Refusal::CannotPass);
    assert_eq!(start.then(FILLED).refusal("P"), Refusal::CannotPass);
}

#[test]
fn a_card_needs_to_be_held_and_something_to_answer() {
    let start = small(["S V M0", "M0 M1 M1"]);
    assert_eq!(["S", "V", "ok"].map(|word| start.refusal(word)), [Refusal::NothingToAnswer; 3]);
    assert_eq!(["P", "M1"].map(|word| start.refusal(word)), [Refusal::CardNotHeld; 2]);
}

#[test]
fn face_up_or_down_a_hand_plays_two_of_pass_shield_and_veto_and_each_once() {
    for hand in ["P S V", "? ? ?"] {
        let mined = small([hand, "M0 M0 M0"]).then("P 0 V 2 4 0 5 1 M0");
        assert_eq!((mined.score(), mined.refusal("S")), ([0, 1], Refusal::InvalidHand), "{hand}");
        assert_eq!(mined.then("ok 3").refusal("V"), Refusal::CardSpent, "{hand}");
    }
    assert_eq!(small(["P P M0", "M0 M0 M0"]).then("P 0").refusal("P"), Refusal::CardSpent);
}

#[test]
fn silence_allows_on_a_full_board_and_nowhere_else() {
    let start = small(["P S M0", "V S M0"]);
    let silence = |words: &str| start.then(words).0.silence();
    assert_eq!(
        ["", " ok", " M0", " M0 S"].map(|then| silence(&[FILLED, then].concat())),
        [Some(Action::Allow); 4]
    );
    assert_eq!(
        [silence("0"), silence(&[FILLED, " V"].concat()), silence(&[FILLED, " ok ok"].concat())],
        [None; 3]
    );
}

#[test]
fn a_takeback_goes_to_the_askers_last_edge_or_card_or_else_to_the_start() {
    let script = small(["V S M0", "V S M0"]);
    let start = Position::new(script.0.grid(), Mode::Cards, Seat::Zero).unwrap();
    let kept = |words: &str, asker| {
        let seals = [Action::Seal(FACE_DOWN); 2];
        let actions = seals.into_iter().chain(words.split(' ').map(|word| script.action(word)));
        log::take_back(&start, actions, asker).unwrap().standing().move_count
    };
    assert_eq!([kept("0 V ok", Seat::Zero), kept("0 V ok", Seat::One), kept("0 ok", Seat::One)], [2, 3, 0]);
}
