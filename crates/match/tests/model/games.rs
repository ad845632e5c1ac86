//! What every registered game must do.

use dots_match::games::connect_four::Column;
use dots_match::games::dots::Ends;
use dots_match::{Board, Budget, Error, GAMES, GameInfo, Move, Seat, Viewer, notation};

use crate::{dots, four};

fn empty(game: &'static GameInfo) -> Board {
    Board::new(game, game.default_size.map(|_| notation::size("4x3").unwrap()), Seat::One).unwrap()
}

#[test]
fn a_game_is_found_by_its_name_or_its_title() {
    for game in GAMES {
        for name in [game.name, game.title, &game.name.to_uppercase().replace('-', "_")] {
            assert_eq!(GameInfo::named(name), Ok(*game));
        }
        assert!(GameInfo::all_names().contains(&format!("\"{}\"", game.name)));
    }
    assert_eq!(
        GameInfo::named("chess").unwrap_err().to_string(),
        format!("The game is {}.", GameInfo::all_names())
    );
}

#[test]
fn every_bot_plays_legal_turns_to_the_end_and_the_moves_replay() {
    for (game, level) in GAMES.iter().flat_map(|game| game.levels.iter().map(move |level| (game, level))) {
        let bot = game.bot(Some(level), 3, Budget::BROWSER.with_nodes(2_000)).unwrap();
        let mut board = empty(game);
        while board.ending().is_none() {
            let turn = board.bot_turn(bot);
            // Of the many hands that can be sealed, only some are listed.
            let seen =
                |next: Move| board.after_turn(&[next]).unwrap().moves_seen_by(Viewer::Spectator).last();
            assert!(board.legal_moves().into_iter().any(|legal| seen(legal) == seen(turn[0])));
            board = board.after_turn(&turn).unwrap();
        }
        assert_eq!((board.bot_turn(bot), board.legal_moves()), (vec![], vec![]));
        assert_eq!(empty(game).then(board.moves()), Ok(board));
    }
}

/// The npm client's `moveName` is given a move's JSON and no game.
#[test]
fn a_moves_json_reads_back_and_has_one_name_in_every_game_that_takes_it() {
    for game in GAMES {
        let bot = game.bot(Some(game.levels[0]), 3, Budget::BROWSER.with_nodes(2_000)).unwrap();
        let mut board = empty(game);
        while board.ending().is_none() {
            board = board.after_turn(&board.bot_turn(bot)).unwrap();
        }
        for made in board.moves() {
            let json = serde_json::to_value(made).unwrap();
            assert_eq!(game.read_move(&json), Some(made));
            for read in GAMES.iter().filter_map(|other| other.read_move(&json)) {
                assert_eq!(read.to_string(), made.to_string());
            }
        }
    }
}

#[test]
fn the_default_bot_is_the_strongest() {
    let level = |board: Board, name| board.game().bot(name, 0, Budget::DEFAULT).map(|bot| bot.level);
    assert_eq!((level(dots(&[]), None), level(four(&[]), Some(" Easy"))), (Ok("expert"), Ok("easy")));
    assert!(level(dots(&[]), Some("hard")).unwrap_err().to_string().ends_with("skilled, veteran, expert."));
}

#[test]
fn another_games_move_or_size_is_refused() {
    assert_eq!(dots(&[]).then([Move::from(Column(0))]), Err(dots(&[]).game().misshapen()));
    assert_eq!(four(&[]).then([Move::from(Ends((0, 0), (1, 0)))]), Err(four(&[]).game().misshapen()));
    assert!(Board::new(four(&[]).game(), dots(&[]).size(), Seat::Zero).is_err());
    assert!(Board::new(dots(&[]).game(), None, Seat::Zero).is_err());
}

#[test]
fn a_contracts_error_number_finds_its_words() {
    let words = |code| Error::from_code(code).map(|error| error.to_string());
    assert_eq!(words(104).as_deref(), Some("The deadline has passed."));
    assert_eq!(words(202).as_deref(), Some("That edge is already drawn."));
    assert_eq!((words(301).as_deref(), words(10)), (Some("That column is full."), None));
}
