use dots_interface::table::{Ended, Reason, Status};
use dots_testkit::{Account, Build, constructor_refusal, mainnet_env};
use soroban_sdk::testutils::Events;
use soroban_sdk::{Event, IntoVal, Symbol, vec};
use wild_dots::{Error, WildDots};
use wild_dots_interface::{Acted, Action, Created, Decision, Mode};

use crate::fixture::{Fixture, MOVE_SECONDS, edge};

#[test]
fn a_fresh_match_is_announced_and_a_board_over_eight_dots_is_refused() {
    let Fixture { env, client, players: [player_one, player_two] } = Fixture::new(Build::Native, Mode::Cards);
    let (mode, move_seconds) = (Mode::Cards, Some(MOVE_SECONDS));
    let created = Created { player_one, player_two, width: 3, height: 2, mode, move_seconds, ranked: false };
    assert_eq!(env.events().all(), [created.to_xdr(&env, &client.address)]);
    assert_eq!(
        (client.get_state().status, client.get_state().decision),
        (Status::NotStarted, Decision::Seal)
    );

    for size in [1_u32, 9, u32::MAX] {
        let env = mainnet_env();
        let [one, two] = [0, 1].map(|number| Account::create(&env, number).address);
        let terms = (size, one, two, None::<u32>, mode, None::<u32>, None::<bool>);
        assert_eq!(constructor_refusal(|| env.register(WildDots, terms)), Error::InvalidGridSize as u32);
    }
}

fn play_a_whole_match(build: Build) {
    let game = Fixture::new(build, Mode::Characters);
    game.take(&[Action::Judge, Action::Sapper]);
    game.seal_both();
    let steps = [
        (edge(0), Decision::AnswerTurn),
        (game.veto(), Decision::AnswerVeto),
        (game.veto(), Decision::AnswerVeto),
        (game.pass(), Decision::AnswerPass),
        (game.pass(), Decision::AnswerPass),
    ];
    for (action, decision) in steps {
        game.take(&[action]);
        assert_eq!(game.state().decision, decision);
    }
    game.take(&[1, 2, 3, 4, 6, 5].map(edge));
    assert_eq!((game.state().score, game.state().status), (vec![&game.env, 2, 0], Status::InProgress));
    game.take(&[game.mine()]);
    assert_eq!((game.state().decision, game.state().opened), (Decision::AnswerMine, 0b111_011));

    game.take(&[Action::Allow]);
    let acted = Acted { seat: 0, action: 113, revision: 17 };
    let ended = Ended { status: Status::Won, winner_seat: Some(1), reason: Reason::Played };
    let (env, contract) = (&game.env, &game.client.address);
    assert_eq!(env.events().all(), [acted.to_xdr(env, contract), ended.to_xdr(env, contract)]);
    let state = game.state();
    assert_eq!((state.score, state.decision, state.actions.len()), (vec![env, 0, 2], Decision::Nothing, 17));
    assert_eq!(game.try_one(Action::Allow), Err(Error::GameOver));
}

#[test]
fn a_match_with_a_veto_of_a_veto_is_won_by_a_mine_after_the_last_edge() {
    play_a_whole_match(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn so_it_is_in_the_wasm() {
    play_a_whole_match(Build::Wasm);
}

#[test]
fn each_bad_call_gets_its_own_error_and_a_run_is_all_or_nothing() {
    let game = Fixture::sealed();
    let [alice, bob] = &game.players;
    let stranger = &Account::create(&game.env, 2).address;
    for (signer, actions, revision, error) in [
        (stranger, &[edge(0)][..], None, Error::NotAPlayer),
        (bob, &[edge(0)], None, Error::NotYourTurn),
        (alice, &[edge(0)], Some(1), Error::StaleRevision),
        (alice, &[edge(0), edge(1)], None, Error::NotYourTurn),
        (alice, &[], None, Error::InvalidActionCount),
        (alice, &std::vec![Action::Allow; 65], None, Error::InvalidActionCount),
        (alice, &[Action::Edge(2, 0, u32::MAX, 0)], None, Error::OutOfBounds),
        (alice, &[Action::Edge(0, 0, 1, 1)], None, Error::NotAdjacent),
        (alice, &[Action::Mine(2, game.salt(), u32::MAX)], None, Error::InvalidSquare),
        (alice, &[Action::Judge], None, Error::AlreadyChosen),
        (alice, &[game.mine()], None, Error::NotTheirSquare),
    ] {
        assert_eq!(game.act(signer, actions, revision), Err(error), "{actions:?}");
    }
}

fn send_what_is_no_action(build: Build) {
    let Fixture { env, client, players: [alice, _] } = Fixture::new(build, Mode::Cards);
    let name = |text| Symbol::new(&env, text).to_val();
    for junk in [
        7_u32.into_val(&env),
        vec![&env, name("Bomb")].to_val(),
        vec![&env, name("allow")].to_val(),
        vec![&env, name("ANameTooLongToBeASmallSymbol")].to_val(),
        vec![&env, 7_u32].to_val(),
        vec![&env, name("Edge")].to_val(),
        vec![&env, name("Veto"), name("Veto"), name("Veto")].to_val(),
        soroban_sdk::Vec::<u32>::new(&env).to_val(),
    ] {
        let arguments = (&alice, vec![&env, junk], None::<u32>).into_val(&env);
        let answer =
            env.try_invoke_contract::<(), Error>(&client.address, &Symbol::new(&env, "act"), arguments);
        assert_eq!(answer, Err(Ok(Error::MalformedAction)), "{junk:?}");
    }
}

#[test]
fn an_unknown_action_or_one_of_the_wrong_shape_is_refused_by_name() {
    send_what_is_no_action(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn the_wasm_refuses_them_by_name_too() {
    send_what_is_no_action(Build::Wasm);
}
