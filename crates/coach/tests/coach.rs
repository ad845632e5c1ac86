mod support;

use std::collections::HashSet;

use dots_coach::{PUZZLES, explain, judge, lessons, puzzle, review};
use dots_match::games::connect_four::Column;
use dots_match::{Board, Budget, GameInfo, Move, Seat, notation};
use dots_rules::Position;
use support::{empty, played_out};
use testkit_bots::plain;

fn four(columns: &[u32]) -> Board {
    let board = Board::new(GameInfo::named("connect-four").unwrap(), None, Seat::Zero).unwrap();
    board.then(columns.iter().copied().map(Column)).unwrap()
}

fn named(board: &Board, name: &str) -> Move {
    notation::moves(name, board).unwrap()[0]
}

fn then(board: &Board, name: &str) -> Board {
    board.after_turn(&[named(board, name)]).unwrap()
}

/// Seat 0's final margin, by the brute-force table.
fn margin(board: &Board) -> i32 {
    let position: &Position = board.downcast().unwrap();
    let to_come = plain::solve(position).0 * if position.turn() == Seat::Zero { 1 } else { -1 };
    position.score(Seat::Zero) as i32 - position.score(Seat::One) as i32 + to_come
}

fn winning_moves(board: &Board) -> Vec<Move> {
    assert_eq!(board.standing().turn, Seat::Zero);
    let mut moves = board.legal_moves();
    moves.retain(|next| margin(&board.after_turn(&[*next]).unwrap()) > 0);
    moves
}

/// The squares that have four sides once the move is made and all on offer is taken.
fn squares_lost_or_won(board: &Board, next: Move) -> (Seat, Vec<bool>) {
    let mut board = board.after_turn(&[next]).unwrap();
    let taker = board.standing().turn;
    if let Ok(moves) = notation::moves("take", &board) {
        board = board.after_turn(&moves).unwrap();
    }
    let position: &Position = board.downcast().unwrap();
    (taker, position.grid().squares().map(|square| position.owner(square).is_some()).collect())
}

#[test]
fn a_review_has_the_values_of_the_brute_force_table_and_marks_every_drop() {
    let mut faults = HashSet::new();
    for seed in 0..16 {
        let whole = played_out(empty("4x3"), [["greedy", "random"][seed as usize % 2]; 2], seed);
        let game = whole.rewound(17 - seed as usize % 4).unwrap();
        let report = review(&game, Budget::DEFAULT).unwrap();
        let values: Vec<_> =
            (0..=game.steps().len()).map(|count| margin(&game.rewound(count).unwrap())).collect();
        assert_eq!(report.values, values.iter().copied().map(Some).collect::<Vec<_>>());
        let drops = (0..game.steps().len()).filter(|&index| values[index] != values[index + 1]);
        assert!(drops.eq(report.mistakes.iter().map(|mistake| mistake.index)));
        for mistake in report.mistakes {
            let before = game.rewound(mistake.index).unwrap();
            assert_eq!(margin(&before.after_turn(&[mistake.better]).unwrap()), values[mistake.index]);
            assert_eq!(explain(&before, mistake.better).unwrap(), mistake.why);
            let ending = match mistake.before {
                0 => "draws.".to_owned(),
                margin => format!("{} by {}.", if margin > 0 { "wins" } else { "loses" }, margin.abs()),
            };
            assert!(mistake.why.ends_with(&ending), "{mistake:?}");
            faults.insert(mistake.fault);
        }
    }
    assert!(faults.len() >= 5, "{faults:?}");
}

#[test]
fn a_review_says_where_the_search_did_not_reach() {
    let game = played_out(empty("9x9"), ["greedy"; 2], 0);
    let report = review(&game, Budget::DEFAULT.with_nodes(20_000)).unwrap();
    assert!((1..game.steps().len()).contains(&report.unreached));
    assert_eq!(report.values.iter().position(Option::is_some), Some(report.unreached));
    let start = empty("9x9");
    let why = explain(&start, named(&start, "A1r")).unwrap();
    assert_eq!(why, "A1-B1 gives nothing away; the end is too far off to search.");
}

#[test]
fn the_classic_dots_mistakes_are_named() {
    let lessons = lessons().unwrap();
    let words = |board: &Board, name| {
        let found = judge(board, named(board, name), Budget::DEFAULT).unwrap().unwrap();
        format!("{}: {}. {}", found.fault, found.cost, found.why)
    };
    assert_eq!(
        words(&then(&lessons[1].board, "B1d"), "C1d"),
        "A double-deal missed: turns a win by 5 into a loss by 3. D1-D2 is a double-deal: it hands back 2 \
         squares, so that the opponent must open the next chain; with best play it wins by 5."
    );
    assert!(words(&lessons[2].board, "A1d").starts_with("A chain opened too early"));
    assert!(words(&lessons[2].board, "D1d").ends_with(
        "C2-D2 gives nothing away, and leaves the opponent to open the next long chain; with best play it wins by 2."
    ));
    assert!(words(&lessons[0].board, "A2d").starts_with("The wrong chain opened"));
    assert_eq!(judge(&lessons[2].board, named(&lessons[2].board, "C2r"), Budget::DEFAULT), Ok(None));
}

#[test]
fn the_classic_connect_four_mistakes_are_named() {
    let fault =
        |columns, next| judge(&four(columns), Move::from(Column(next)), Budget::DEFAULT).unwrap().unwrap();
    let ignored = fault(&[0, 3, 0, 3, 0], 3);
    assert_eq!((ignored.fault, ignored.better), ("A threat ignored", Move::from(Column(0))));
    assert!(ignored.why.starts_with("Column a blocks the opponent's four in a row; "));
    let missed = fault(&[0, 6, 0, 6, 0, 6], 3);
    assert_eq!((missed.fault, &*missed.why), ("Four in a row missed", "Column a completes four in a row."));
    assert_eq!(
        explain(&four(&[3, 3, 2, 2]), Move::from(Column(4))).unwrap(),
        "Column e makes two threats, and only one can be stopped; with best play it wins."
    );
    assert_eq!(
        fault(&[], 0).why,
        "Column d builds on 7 possible fours and cuts 7 of the opponent's; with best play no other column wins."
    );
}

#[test]
fn an_illegal_move_is_refused() {
    let board = four(&[0; 6]);
    assert_eq!(explain(&board, Move::from(Column(0))).unwrap_err().code(), Some(301));
    assert_eq!(judge(&board, Move::from(Column(259)), Budget::DEFAULT).unwrap_err().code(), Some(300));
}

#[test]
fn each_lesson_is_won_by_what_it_teaches() {
    let lessons = lessons().unwrap();
    let winners = |index: usize| notation::list(&winning_moves(&lessons[index].board));
    assert_eq!([winners(0), winners(2)], ["A1-B1 A1-A2", "C2-D2"]);
    assert_eq!(notation::list(&winning_moves(&then(&lessons[1].board, "B1d"))), "D1-D2");
    assert_eq!(lessons[2].board.standing().first_seat, Seat::Zero);
    let sacrifices = winning_moves(&lessons[3].board);
    assert!(!sacrifices.is_empty());
    for next in sacrifices {
        assert!(explain(&lessons[3].board, next).unwrap().contains(" sacrifices "));
    }
}

#[test]
fn the_brute_force_table_finds_one_winning_idea_in_every_puzzle() {
    let mut seen = HashSet::new();
    for number in 1..=PUZZLES {
        let board = puzzle(number).unwrap().board;
        let winners = winning_moves(&board);
        let effects: HashSet<_> = winners.iter().map(|next| squares_lost_or_won(&board, *next)).collect();
        assert_eq!(effects.len(), 1, "puzzle {number}");
        // Only a corner square's two outer sides are the same safe move.
        let is_safe = notation::moves("take", &board.after_turn(&winners[..1]).unwrap()).is_err();
        assert!(!is_safe || winners.len() <= 2, "puzzle {number}");
        assert!(seen.insert(notation::list(&board.legal_moves())), "puzzle {number}");
    }
    for number in [0, PUZZLES + 1] {
        assert_eq!(puzzle(number).unwrap_err().to_string(), "The puzzles run from 1 to 40.");
    }
}
