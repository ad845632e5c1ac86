use dots_bots::Budget;
use dots_bots::dots::{Level, Review, losing_move};
use dots_rules::{Edge, Finish, Position, Refusal, Seat};
use testkit_bots::games::{empty, play_out};
use testkit_bots::plain;

/// Whether `seat` can still draw, by the plain table.
fn has_a_chance(start: &Position, edges: impl IntoIterator<Item = Edge>, seat: Seat) -> bool {
    let mut position = start.clone();
    for edge in edges {
        position.play_edge(edge).unwrap();
    }
    let value = plain::solve(&position).0 * if position.turn() == seat { 1 } else { -1 };
    position.score(seat) as i32 + value >= position.score(seat.other()) as i32
}

#[test]
fn the_marked_move_is_the_losers_last_chance() {
    let start = empty(4, 3);
    let mut marked = 0;
    for seed in 0..30 {
        let (end, edges) = play_out(&start, [Level::Greedy; 2], seed, Budget::DEFAULT);
        let Some(Finish::Won(winner)) = end.finish() else { continue };
        let loser = winner.other();
        let before = |index| edges.iter().copied().take(index);
        let last_chance = (0..edges.len()).rev().find(|&index| has_a_chance(&start, before(index), loser));
        match losing_move(&start, &edges, loser, Budget::DEFAULT).unwrap() {
            Review::LostAt { index, better } => {
                assert_eq!(Some(index), last_chance);
                assert!(has_a_chance(&start, before(index).chain([better]), loser));
                marked += 1;
            }
            review => assert_eq!((review, last_chance), (Review::NoMistake, None)),
        }
    }
    assert!(marked >= 10);
}

#[test]
fn nobody_is_blamed_for_a_game_lost_from_the_start_or_not_lost() {
    let start = empty(3, 3);
    let (_, edges) = play_out(&start, [Level::Expert; 2], 0, Budget::DEFAULT);
    for played in 0..=edges.len() {
        for seat in Seat::BOTH {
            assert_eq!(losing_move(&start, &edges[..played], seat, Budget::DEFAULT), Ok(Review::NoMistake));
        }
    }
}

#[test]
fn a_review_says_how_far_its_budget_reached() {
    let (start, budget) = (empty(9, 9), Budget::DEFAULT.with_nodes(5_000));
    let (_, edges) = play_out(&start, [Level::Random, Level::Greedy], 0, budget);
    let review = losing_move(&start, &edges, Seat::Zero, budget).unwrap();
    assert!(matches!(review, Review::LostBefore { index } if index < edges.len() - 10), "{review:?}");
    assert_eq!(losing_move(&start, &edges[..5], Seat::Zero, budget), Ok(Review::Unknown));
}

#[test]
fn an_illegal_game_is_refused() {
    let start = empty(3, 3);
    let edge = start.free_edges().next().unwrap();
    assert_eq!(losing_move(&start, &[edge, edge], Seat::Zero, Budget::DEFAULT), Err(Refusal::EdgeDrawn));
}
