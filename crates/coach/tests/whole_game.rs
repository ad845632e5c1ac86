//! The review of a whole game: its estimates, its summary and its progress. Any trained network passes.

mod support;

use std::collections::BTreeSet;

use dots_coach::{Mistake, Report, review, review_match};
use dots_match::{Board, Budget, Ending, GameInfo, Review, Seat, State, notation};
use support::{empty, played_out};

const SMALL: Budget = Budget::BROWSER.with_nodes(30_000);

fn reviewed(board: &Board, ending: Option<Ending>, budget: Budget) -> Report {
    let mut state = State::of(board.clone());
    state.ending = state.ending.or(ending);
    review_match(&state, ["Ann", "Bo"], budget, &mut |_| {}).unwrap()
}

fn listed(size: &str, moves: &str) -> Board {
    let play = |board: Board, name| board.after_turn(&notation::moves(name, &board).unwrap()).unwrap();
    moves.split(' ').fold(empty(size), play)
}

/// A seat's chance after so many moves. A proved result is 0, 50 or 100.
fn chance(report: &Report, seat: Seat, moves: usize) -> Option<i32> {
    let first = report.values[moves].map(|value| 50 + 50 * value.signum());
    let first = first.or(report.chances[moves].map(i32::from))?;
    Some(if seat == Seat::Zero { first } else { 100 - first })
}

fn all_mistakes(report: &Report) -> impl Iterator<Item = &Mistake> {
    report.estimated_mistakes.iter().chain(&report.mistakes)
}

fn assert_estimates_agree_with_proofs(board: &Board, report: &Report) {
    for moves in 0..report.unreached {
        assert_eq!((report.values[moves], report.chances[moves].is_some()), (None, moves >= report.unjudged));
    }
    assert!(report.values.iter().zip(&report.chances).all(|(value, chance)| value.and(*chance).is_none()));
    for (index, step) in board.steps().iter().enumerate().skip(report.unjudged) {
        assert!(chance(report, step.seat, index) >= chance(report, step.seat, index + 1), "move {index}");
    }
    for mistake in &report.estimated_mistakes {
        let Mistake { index, seat, before, after, .. } = *mistake;
        assert!(index < report.unreached && before >= 50 && before - after >= 30, "{mistake:?}");
        assert_eq!([index, index + 1].map(|at| chance(report, seat, at)), [Some(before), Some(after)]);
        let is_proved = mistake.cost.contains("proved");
        assert!(is_proved || mistake.cost.contains("estimate") && mistake.why.contains("estimate"));
    }
    for mistake in all_mistakes(report) {
        assert!(mistake.better != mistake.played && !mistake.why.contains("too far off"), "{mistake:?}");
        board.rewound(mistake.index).unwrap().after_turn(&[mistake.better]).unwrap();
    }
}

/// Gives the words by which the kind of summary is known.
fn assert_summary_agrees_with_list(board: &Board, loser: Option<Seat>, report: &Report) -> &'static str {
    let (summary, last) = (&report.summary, board.steps().len());
    assert!(summary.ends_with('.') && !summary.contains(". "));
    let named = report.decisive.map(|index| all_mistakes(report).find(|it| it.index == index).unwrap());
    assert!(named.is_none_or(|it| summary.to_lowercase().contains(&format!("move {} ", it.index + 1))));
    let losers_best = |from| (from..=last).filter_map(|at| chance(report, loser.unwrap(), at)).max().unwrap();
    let kinds = [
        "probably lost",
        "lost the game",
        "never had",
        "would still have given",
        "fell behind",
        "could not be judged",
        "let the win go",
        "where the game stops",
    ];
    let kind = kinds.into_iter().find(|words| summary.contains(words)).unwrap_or("other");
    match (kind, named) {
        ("probably lost" | "lost the game", Some(mistake)) => {
            assert!(
                summary.contains(&mistake.played.to_string())
                    && summary.contains(&mistake.better.to_string())
            );
            assert!(Some(mistake.seat) == loser && losers_best(mistake.index) >= 50);
            assert!(losers_best(mistake.index + 1) <= if kind == "probably lost" { 65 } else { 0 });
        }
        ("never had", _) => assert_eq!(losers_best(0), 0),
        ("would still have given", None) => assert!(report.values[last].is_none() || losers_best(last) >= 50),
        ("fell behind" | "could not be judged", None) => assert!(losers_best(last) <= 35),
        ("let the win go", Some(mistake)) => {
            assert!(mistake.before > 0 && report.values[mistake.index + 1..].iter().all(|it| *it == Some(0)));
        }
        ("where the game stops" | "other", None) => {}
        _ => panic!("the summary and its move do not go together"),
    }
    kind
}

#[test]
fn a_review_never_contradicts_itself_or_the_search_for_a_losing_move() {
    let four = Board::new(GameInfo::named("connect-four").unwrap(), None, Seat::Zero).unwrap();
    let boards = ["3", "4x3", "4", "5", "6", "6", "7x6", "8", "10"].map(empty);
    let pairs = [["chain", "chain"], ["greedy", "chain"], ["chain", "greedy"], ["greedy", "random"]];
    let (mut random, mut kinds) = (fastrand::Rng::with_seed(27), BTreeSet::new());
    for seed in 0..200 {
        let whole = match boards.get(seed as usize % 10) {
            Some(board) => played_out(board.clone(), random.choice(pairs).unwrap(), seed),
            None => played_out(four.clone(), ["easy", "medium"], seed),
        };
        let stop = if random.u8(..3) == 0 { random.usize(1..=whole.steps().len()) } else { usize::MAX };
        let (board, winner) = (whole.rewound(stop).unwrap(), random.choice(Seat::BOTH).unwrap());
        let early = [Ending::Resignation { winner }, Ending::Timeout { winner }, Ending::AgreedDraw];
        let ending = board.ending().or(early.get(random.usize(..4)).copied());
        let report = reviewed(&board, ending, SMALL);
        println!("seed {seed}: {}", report.summary);

        let loser = ending.and_then(Ending::winner).map(Seat::other);
        assert_estimates_agree_with_proofs(&board, &report);
        let kind = assert_summary_agrees_with_list(&board, loser, &report);
        match loser.map(|loser| board.review(loser, SMALL).unwrap()) {
            Some(Review::Blames { mistake }) => {
                assert_eq!((kind, report.decisive), ("lost the game", Some(mistake.index)));
            }
            Some(Review::NoMistake) => assert!(["never had", "would still have given"].contains(&kind)),
            Some(Review::GaveUp) | None => {}
        }
        kinds.insert(kind);
    }
    assert!(kinds.len() >= 8, "{kinds:?}");
}

#[test]
fn every_move_is_judged_on_a_board_that_the_network_knows() {
    let mut estimated_mistakes = 0;
    for seed in 0..22 {
        let report = review(&played_out(empty("6"), ["chain", "greedy"], seed), SMALL).unwrap();
        assert!(report.unjudged == 0 && report.unreached > 16);
        let (reach, total) = (report.unreached, 60);
        let words = format!(
            "Moves 1 to {reach} are only estimated. Moves {} to {total} are solved exactly.",
            reach + 1
        );
        assert_eq!(report.coverage, words);
        assert!(
            report.decisive.is_some() || report.summary.contains("by the network's estimate"),
            "{report:?}"
        );
        estimated_mistakes += report.estimated_mistakes.len();
    }
    assert!(estimated_mistakes > 0);
}

#[test]
fn most_estimated_mistakes_are_ones_that_the_solver_confirms() {
    let (mut blamed, mut confirmed) = (0, 0);
    for seed in 0..30 {
        let game = played_out(empty("6x4"), ["chain", "greedy"], seed);
        for Mistake { index, played, better, seat, cost, .. } in
            review(&game, SMALL).unwrap().estimated_mistakes
        {
            let result = |next| {
                let after = game.rewound(index).unwrap().after_turn(&[next]).unwrap();
                let position: &dots_rules::Position = after.downcast().unwrap();
                let lead = position.score(seat).cast_signed() - position.score(seat.other()).cast_signed();
                let value = dots_bots::dots::solve(position, Budget::DEFAULT, |_| {}).ok()?.value;
                Some((lead + if position.turn() == seat { value } else { -value }).signum())
            };
            if let Some((better, played)) =
                cost.contains("estimate").then(|| result(better).zip(result(played))).flatten()
            {
                blamed += 1;
                confirmed += usize::from(better > played);
            }
        }
    }
    assert!(blamed >= 5 && 2 * confirmed > blamed, "{confirmed} of {blamed}");
}

#[test]
fn a_board_beyond_the_network_says_what_was_not_judged() {
    let game = played_out(empty("12"), ["chain", "chain"], 1);
    let Report { summary, coverage, unjudged, chances, .. } = review(&game, SMALL).unwrap();
    assert!(unjudged > 100 && chances[..unjudged].iter().all(Option::is_none));
    assert!(coverage.starts_with(&format!("Moves 1 to {unjudged} are not judged: ")), "{coverage}");
    assert!(summary.ends_with("and the moves up to it could not be judged."), "{summary}");
}

#[test]
fn a_mistake_in_the_opening_is_explained_by_what_the_review_proved() {
    let beyond_a_hint = |seed| {
        let game = played_out(empty("6"), ["chain", "chain"], seed);
        review(&game, Budget::DEFAULT).unwrap().mistakes.into_iter().find(|mistake| {
            let hint = dots_coach::explain(&game.rewound(mistake.index).unwrap(), mistake.better).unwrap();
            hint.contains("too far off")
        })
    };
    let Mistake { before, why, .. } = (0..10).find_map(beyond_a_hint).unwrap();
    let ending = if before == 0 { "it draws.".into() } else { format!("s by {}.", before.abs()) };
    assert!(why.contains("best play") && why.ends_with(&ending), "{why}");
}

#[test]
fn a_loser_who_never_had_a_win_is_told_so_and_shown_the_costliest_move() {
    let games = (0..).map(|seed| played_out(empty("4"), ["random", "expert"], seed));
    let game = games.take(20).find(|game| game.score() == Some([0, 9])).unwrap();
    let Report { summary, decisive, mistakes, values, .. } = reviewed(&game, None, Budget::DEFAULT);
    assert_eq!((values[0], values[24]), (Some(-3), Some(-9)));
    let most = mistakes.iter().map(|it| it.before - it.after).max();
    let named = mistakes.iter().find(|it| Some(it.index) == decisive).unwrap();
    assert_eq!((named.seat, Some(named.before - named.after)), (Seat::Zero, most));
    let (number, before, after) = (named.index + 1, -named.before, -named.after);
    assert_eq!(
        summary,
        format!(
            "Ann never had a win or a draw against best play, and move {number} cost the most, turning a loss by \
             {before} into a loss by {after}."
        )
    );
}

#[test]
fn each_way_to_end_has_its_sentence() {
    let resigns = |seat: Seat| Some(Ending::Resignation { winner: seat.other() });
    let late = Some(Ending::Timeout { winner: Seat::One });
    for (size, moves, ending, words) in [
        (
            "2",
            "A1r A1d B1d A2r",
            None,
            "Ann never had a win or a draw against best play: the empty board is a loss by 1.",
        ),
        ("2", "A1r", resigns(Seat::One), "Bo resigned, though best play would still have given a win by 1."),
        (
            "2",
            "A1r",
            Some(Ending::AgreedDraw),
            "Bo agreed to a draw, though best play would have given a win by 1.",
        ),
        ("2", "A1r", None, "Bo could force a win by 1 after move 1, where the game stops."),
        ("20", "A1r", late, "Ann ran out of time after move 1, too early for the game to be judged."),
        ("20", "A1r", None, "It is too early to say who stands better after move 1, where the game stops."),
        (
            "3x2",
            "A1r B1r A1d C1d A2r B2r B1d",
            None,
            "Move 6 lost the game: Bo played B2-C2, where B1-B2 would have saved it.",
        ),
    ] {
        assert_eq!(reviewed(&listed(size, moves), ending, SMALL).summary, words);
    }
    assert_eq!(reviewed(&empty("6"), resigns(Seat::Zero), SMALL).summary, "No move was played.");
    let early = reviewed(&listed("6", "A1r"), None, SMALL);
    let chance = early.chances[1].unwrap();
    assert!(early.summary.starts_with(&format!("Ann had an estimated {chance}% chance")), "{early:?}");
}

#[test]
fn progress_rises_from_nothing_to_the_whole() {
    let (state, mut told) = (State::of(played_out(empty("6"), ["chain", "chain"], 0)), Vec::new());
    review_match(&state, ["Ann", "Bo"], Budget::DEFAULT, &mut |percent| told.push(percent)).unwrap();
    assert_eq!((told.first(), told.last()), (Some(&0), Some(&100)));
    assert!(told.windows(2).all(|pair| pair[0] < pair[1] && pair[1] - pair[0] <= 25), "{told:?}");
}
