use dots_bots::Budget;
use dots_bots::dots::{Level, Solution, choose, choose_turn, choose_with, solve};
use dots_rules::{Dot, Finish, Position, Seat};
use testkit_bots::games::{LADDER, SMALL, empty, play_out, wins};
use testkit_bots::plain;

use crate::support::{drawn, played_down_to, small_positions};

fn chosen(position: &Position, level: Level, seed: u64) -> (Dot, Dot) {
    position.grid().ends(choose(position, level, seed).unwrap())
}

#[test]
fn each_level_without_the_network_beats_the_one_below_in_most_games_but_not_all() {
    for pair in LADDER.windows(2).filter(|pair| pair[1] <= Level::Club) {
        let wins = wins(&empty(6, 6), pair[1], pair[0], 400, Budget::DEFAULT);
        assert!((260..=340).contains(&wins), "{} won {wins} of 400 against {}", pair[1], pair[0]);
    }
}

#[test]
fn each_level_with_the_network_beats_the_second_below_even_on_a_small_budget() {
    for levels in LADDER.windows(3).filter(|levels| levels[2] > Level::Club) {
        let wins = wins(&empty(6, 6), levels[2], levels[0], 40, SMALL);
        assert!(wins >= 26, "{} won {wins} of 40 against {}", levels[2], levels[0]);
    }
}

#[test]
fn each_of_the_four_landmark_levels_beats_the_one_below_in_three_of_four_games() {
    for pair in [Level::Random, Level::Greedy, Level::Chain, Level::Expert].windows(2) {
        let wins = wins(&empty(6, 6), pair[1], pair[0], 200, SMALL);
        assert!(wins >= 150, "{} won {wins} of 200 against {}", pair[1], pair[0]);
    }
}

#[test]
fn every_pairing_plays_legally_on_every_shape_and_a_seed_replays() {
    for (seed, (width, height)) in (0..).zip([(2, 2), (2, 3), (3, 3), (32, 2), (2, 17), (4, 7), (9, 8)]) {
        for &first in Level::ALL {
            for &second in Level::ALL {
                let game = || play_out(&empty(width, height), [first, second], seed, SMALL);
                assert_eq!(game(), game());
            }
        }
    }
}

#[test]
fn every_level_finishes_the_largest_board_and_the_stronger_wins() {
    assert_eq!(wins(&empty(32, 32), Level::Greedy, Level::Random, 1, SMALL), 1);
    assert_eq!(wins(&empty(32, 32), Level::Chain, Level::Greedy, 1, SMALL), 1);
    assert_eq!(wins(&empty(32, 32), Level::Expert, Level::Greedy, 1, SMALL), 1);
}

#[test]
fn seeds_give_different_games() {
    for &level in Level::ALL {
        let game = |seed| play_out(&empty(6, 6), [level; 2], seed, SMALL).1;
        assert_ne!(game(0), game(1), "{level}");
    }
}

#[test]
fn a_bot_with_no_budget_still_plays_legally() {
    let nothing = Budget { nodes: 0, table_bytes: 0 };
    let (_, edges) = play_out(&empty(6, 6), [Level::Expert, Level::Chain], 3, nothing);
    assert_eq!(edges.len(), 60);
}

#[test]
fn the_expert_plays_a_best_edge_and_says_so() {
    for (seed, position) in (0..).zip(small_positions(300)) {
        let choice = choose_with(&position, Level::Expert, seed, Budget::DEFAULT).unwrap();
        assert!(choice.exact && plain::solve(&position).1.contains(&choice.edge), "{position:?}");
    }
    assert!(!choose_with(&empty(6, 6), Level::Expert, 0, Budget::DEFAULT).unwrap().exact);
}

#[test]
fn greedy_takes_a_square_or_else_draws_no_third_side() {
    for (seed, position) in (0..).zip(small_positions(200)) {
        let touches = |edge, sides| {
            let beside = position.grid().squares_beside(edge);
            beside.into_iter().flatten().any(|square| position.sides_drawn(square) == sides)
        };
        let edge = choose(&position, Level::Greedy, seed).unwrap();
        if position.free_edges().any(|edge| touches(edge, 3)) {
            assert!(touches(edge, 3));
        } else if position.free_edges().any(|edge| !touches(edge, 2)) {
            assert!(!touches(edge, 2));
        }
    }
}

#[test]
fn chain_gives_away_the_shortest_chain_by_its_middle() {
    let position = drawn(&["+-+ + +-+-+", "    |      ", "+-+-+-+-+-+", "           ", "+-+-+-+-+-+"]);
    assert_eq!(chosen(&position, Level::Chain, 0), ((1, 0), (1, 1)));
}

#[test]
fn chain_double_deals_where_greedy_takes_all() {
    let position = drawn(&["+-+-+-+-+-+", "|          ", "+-+-+-+-+-+", "           ", "+-+-+-+-+-+"]);
    let turn = |level| choose_turn(&position, level, 0, SMALL);
    let dots: Vec<_> = turn(Level::Chain).into_iter().map(|edge| position.grid().ends(edge).0).collect();
    assert_eq!(dots, [(1, 0), (2, 0), (3, 0), (5, 0)]);
    assert_eq!(turn(Level::Greedy).len(), 6);
}

#[test]
fn whole_turns_make_the_same_game_as_single_edges() {
    for &level in Level::ALL {
        let (mut position, mut edges) = (empty(5, 5), Vec::new());
        while position.finish().is_none() {
            let seat = position.turn();
            for edge in choose_turn(&position, level, 9, SMALL) {
                assert_eq!(position.play_edge(edge).unwrap().seat, seat);
                edges.push(edge);
            }
            assert!(position.turn() != seat || position.finish().is_some());
        }
        assert_eq!(edges, play_out(&empty(5, 5), [level; 2], 9, SMALL).1);
        assert_eq!(choose_turn(&position, level, 9, SMALL), []);
    }
}

#[test]
fn levels_print_and_parse_by_name() {
    for &level in Level::ALL {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    assert_eq!("Expert".parse(), Ok(Level::Expert));
    let refusal = "hard".parse::<Level>().unwrap_err();
    let names = "random, greedy, novice, amateur, chain, club, skilled, veteran, expert";
    assert_eq!(refusal.to_string(), format!("The levels are: {names}."));
}

/// The budget is a fraction of what a proof takes, so this is the network and the tree search at work.
#[test]
fn short_of_a_proof_the_expert_finds_a_narrow_win_four_times_as_often_as_luck() {
    let (mut found, mut by_luck, mut asked) = (0, 0.0, 0);
    for seed in 0..60 {
        let position = played_down_to(empty(6, 6), 37, Level::Greedy, seed);
        let choice = choose_with(&position, Level::Expert, seed, SMALL.with_nodes(3_000)).unwrap();
        let Solution { value, best, .. } = solve(&position, Budget::DEFAULT, |_| {}).unwrap();
        // With a value of 1, the best edges are just the winning ones.
        if value == 1 && !choice.exact {
            found += usize::from(best.contains(&choice.edge));
            by_luck += best.len() as f64 / 37.0;
            asked += 1;
        }
    }
    assert!(asked >= 10 && found as f64 > 4.0 * by_luck, "{found} of {asked}, against {by_luck:.1} by luck");
}

#[test]
fn the_expert_gives_up_margin_for_a_trap_only_when_it_is_lost() {
    let mut traps = 0;
    for seed in 0..30 {
        let position = played_down_to(empty(6, 6), 35, Level::Greedy, seed);
        let solution = solve(&position, Budget::DEFAULT, |_| {}).unwrap();
        let choice = choose_with(&position, Level::Expert, seed, Budget::DEFAULT).unwrap();
        assert!(if choice.exact { solution.best.contains(&choice.edge) } else { solution.value < 0 });
        traps += usize::from(!choice.exact);
    }
    assert!(traps > 0);
}

#[test]
fn on_five_by_five_dots_the_expert_opens_from_its_book_whatever_the_opponent_draws() {
    let nothing = Budget { nodes: 0, table_bytes: 0 };
    for seed in 0..100 {
        let mut position = empty(5, 5);
        while position.move_count() < 5 {
            let is_expert = position.turn().index() as u64 == seed % 2;
            let level = if is_expert { Level::Expert } else { Level::Random };
            let choice = choose_with(&position, level, seed, nothing).unwrap();
            assert_eq!(choice.exact, is_expert, "{position:?}");
            position.play_edge(choice.edge).unwrap();
        }
    }
}

#[test]
fn past_that_book_it_proves_every_move_and_wins_against_a_weak_player() {
    for seed in 0..4 {
        let (mut position, seat) = (empty(5, 5), Seat::BOTH[seed as usize % 2]);
        while position.finish().is_none() {
            let level = if position.turn() == seat { Level::Expert } else { Level::Novice };
            let choice = choose_with(&position, level, seed, Budget::DEFAULT).unwrap();
            assert_eq!(choice.exact, level == Level::Expert, "{position:?}");
            position.play_edge(choice.edge).unwrap();
        }
        assert_eq!(position.finish(), Some(Finish::Won(seat)));
    }
}
