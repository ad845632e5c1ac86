//! Each contract, built for protocol 28, gives on protocol 30 the answers that other implementations give.

use chain_link_rules::{Game, presets};
use dots_protocol_30::{Ledger, NOW, STARTING_BALANCE};
use dots_table_rules::{Statement, domain_parts};
use dots_vectors::DotsAnswer;
use ed25519_dalek::{Signer, SigningKey};
use sha2::{Digest, Sha256};
use soroban_env_host::xdr::{ScAddress, ScError, ScMap, ScString, ScSymbol, ScVal};
use wild_dots_rules::seal::{FIRST_ROUND, Place};
use wild_dots_rules::{Action, Card, Decision, Finish, Grid, Mode, Position, Refusal, Seat};

/// Of each game's test vectors. This host is built unoptimised, which compiles far sooner.
const MATCHES: usize = 3;
const NONE: ScVal = ScVal::Void;

fn list(items: impl IntoIterator<Item = ScVal>) -> ScVal {
    items.into_iter().collect::<Vec<_>>().try_into().unwrap()
}

fn pair((x, y): (u32, u32)) -> ScVal {
    list([x.into(), y.into()])
}

fn symbol(name: &str) -> ScVal {
    ScVal::Symbol(ScSymbol(name.try_into().unwrap()))
}

fn field(value: &ScVal, name: &str) -> ScVal {
    let ScVal::Map(Some(fields)) = value else { panic!("{value:?} is not a struct") };
    fields.iter().find(|entry| entry.key == symbol(name)).unwrap().val.clone()
}

fn two_players() -> (Ledger, [ScVal; 2]) {
    let mut ledger = Ledger::default();
    let players = [ledger.account(1), ledger.account(2)];
    (ledger, players)
}

#[test]
#[ignore = "needs the built Wasm"]
fn whole_matches_of_dots() {
    let (mut ledger, players) = two_players();
    let seat = |number: u32| players[number as usize].clone();
    let games =
        dots_vectors::dots().into_iter().filter(|game| (9..=16).contains(&(game.dots.0 * game.dots.1)));
    let games: Vec<_> = games.take(MATCHES).collect();
    assert_eq!(games.len(), MATCHES);
    for game in games {
        let id = ScVal::String(ScString("match-1".try_into().unwrap()));
        let terms = [game.dots.0.into(), seat(0), seat(1), id, game.dots.1.into(), NONE, NONE];
        let table = ledger.deploy("dots", &terms);
        for step in game.steps {
            let played = ledger.try_call(&table, "play", &[seat(step.seat), pair(step.from), pair(step.to)]);
            match step.answer {
                DotsAnswer::Accepted { closed, .. } => {
                    assert_eq!(field(&played.unwrap(), "squares_closed"), closed.into());
                    assert_eq!(ledger.signers, [seat(step.seat)]);
                }
                DotsAnswer::Refused { refused } => assert_eq!(played, Err(ScError::Contract(refused as u32))),
            }
        }
        assert_eq!(field(&ledger.call(&table, "get_state", &[]), "score"), list(game.score.map(ScVal::U32)));
        assert_eq!(ledger.call(&table, "get_winner", &[]), game.winner.map_or(NONE, seat));
    }
}

#[test]
#[ignore = "needs the built Wasm"]
fn whole_matches_of_connect_four() {
    let (mut ledger, players) = two_players();
    let seat = |number: u32| players[number as usize % 2].clone();
    for game in &dots_vectors::connect_four()[..MATCHES] {
        let table = ledger.deploy("connect_four", &[seat(0), seat(1), NONE, NONE]);
        for (turn, (&column, &row)) in (0..).zip(game.columns.iter().zip(&game.rows)) {
            let dropped = ledger.call(&table, "drop_piece", &[seat(turn), column.into(), NONE]);
            assert_eq!(field(&dropped, "row_placed"), row.into());
            assert_eq!(ledger.signers, [seat(turn)]);
        }
        assert_eq!(ledger.call(&table, "get_winner", &[]), game.winner.map_or(NONE, seat));
    }
}

#[test]
#[ignore = "needs the built Wasm"]
fn a_whole_match_of_wild_dots_opens_its_seals() {
    const SALT: [u8; 32] = [7; 32];
    let (mut ledger, players) = two_players();
    let seat = |seat: Seat| players[seat.index()].clone();
    let terms = [3_u32.into(), seat(Seat::Zero), seat(Seat::One), NONE, list([symbol("Cards")]), NONE, NONE];
    let table = ledger.deploy("wild_dots", &terms);
    let ScVal::Address(address) = &table else { panic!("a deployment gives an address") };
    let address = address.to_string().as_bytes().try_into().unwrap();
    let bytes = |bytes: &[u8]| ScVal::Bytes(bytes.to_vec().try_into().unwrap());

    let grid = Grid::new(3, 3).unwrap();
    let mine = Card::Mine(grid.square(0, 0).unwrap());
    let hands = [[mine, Card::Veto, Card::Pass], [mine, Card::Shield, Card::Pass]];
    let (mut position, mut cards_played) = (Position::new(grid, Mode::Cards, Seat::Zero).unwrap(), 0);
    while let Some(decision) = position.decision() {
        let (turn, hand) = (position.turn(), hands[position.turn().index()]);
        // Cards are listed last, so each is played as soon as it can be.
        let sealing = (decision == Decision::Seal).then_some(Action::Seal(hand.map(Some)));
        let action = sealing.or(position.legal_actions().last()).unwrap();
        let mut act = |name: &str, values: Vec<ScVal>| {
            let call = list([symbol(name)].into_iter().chain(values));
            ledger.try_call(&table, "act", &[seat(turn), list([call]), NONE])
        };
        let answer = match action {
            Action::Seal(_) => {
                let place = |slot| Place { address, round: FIRST_ROUND, seat: turn, slot };
                let seal = |(slot, card)| bytes(&Sha256::digest(place(slot).preimage(card, &SALT)));
                act("Seal", (0..).zip(hand).map(seal).collect())
            }
            Action::Edge(edge) => {
                let ((x, y), (to_x, to_y)) = grid.ends(edge);
                act("Edge", [x, y, to_x, to_y].map(ScVal::U32).into())
            }
            Action::Card(card) => {
                let slot = hand.iter().position(|held| *held == card).unwrap() as u32;
                let (name, square) = if card == mine {
                    ("Mine".into(), Some(0_u32.into()))
                } else {
                    (format!("{card:?}"), None)
                };
                let opening = |salt| [slot.into(), bytes(salt)].into_iter().chain(square.clone()).collect();
                assert_eq!(act(&name, opening(&[0; 32])), Err(ScError::Contract(Refusal::WrongSalt.code())));
                cards_played += 1;
                act(&name, opening(&SALT))
            }
            Action::Allow | Action::Pick(_) => act("Allow", vec![]),
        };
        assert_eq!((answer, &ledger.signers[..]), (Ok(NONE), &[seat(turn)][..]), "{action:?}");
        position.act(turn, action).unwrap();
    }
    assert!(cards_played >= 4, "{cards_played}");
    let score = list(Seat::BOTH.map(|seat| position.board().score(seat).into()));
    assert_eq!(field(&ledger.call(&table, "get_state", &[]), "score"), score);
    let winner = if let Some(Finish::Won(winner)) = position.finish() { seat(winner) } else { NONE };
    let outcome = ledger.call(&table, "get_outcome", &[]);
    assert_eq!((field(&outcome, "winner"), field(&outcome, "reason")), (winner, list([symbol("Played")])));
}

#[test]
#[ignore = "needs the built Wasm"]
fn the_arena_pays_both_stakes_to_the_winner() {
    const STAKE: i128 = 50_000_000;
    let (mut ledger, [alice, bob]) = two_players();
    let lumens = ledger.lumens();
    let config = [lumens.clone(), ledger.upload("dots"), ledger.upload("connect_four")];
    let arena = ledger.deploy("arena", &config);

    let (game, expiry) = (list([symbol("ConnectFour")]), (NOW + 3_600).into());
    let terms = [alice.clone(), game, STAKE.into(), 60_u32.into(), expiry, NONE, NONE, true.into()];
    let id = ledger.call(&arena, "challenge", &terms);
    assert_eq!(ledger.signers, std::slice::from_ref(&alice));
    let table = ledger.call(&arena, "accept", &[bob.clone(), id]);
    assert_eq!(ledger.signers, std::slice::from_ref(&bob));
    for (player, column) in [(&alice, 0_u32), (&bob, 1)].into_iter().cycle().take(7) {
        ledger.call(&table, "drop_piece", &[player.clone(), column.into(), NONE]);
    }
    ledger.call(&arena, "settle", &[table]);
    assert_eq!(ledger.call(&arena, "withdraw", std::slice::from_ref(&alice)), (2 * STAKE).into());

    for (player, gain) in [(alice, STAKE), (bob, -STAKE)] {
        assert_eq!(ledger.call(&lumens, "balance", &[player]), (i128::from(STARTING_BALANCE) + gain).into());
    }
}

#[test]
#[ignore = "needs the built Wasm"]
fn a_live_game_starts_and_concludes_on_its_keys_signatures() {
    const STAKE: i128 = 50_000_000;
    const NETWORK: [u8; 32] = [0; 32];
    let bytes = |bytes: &[u8]| ScVal::Bytes(bytes.to_vec().try_into().unwrap());
    let record = |fields: Vec<(&str, ScVal)>| {
        ScVal::Map(Some(
            ScMap::sorted_from(fields.into_iter().map(|(name, value)| (symbol(name), value))).unwrap(),
        ))
    };
    let id = |contract: &ScVal| match contract {
        ScVal::Address(ScAddress::Contract(id)) => id.0.0,
        _ => panic!("{contract:?} is not a contract"),
    };
    let (mut ledger, players) = two_players();
    let config = [ledger.lumens(), ledger.upload("dots"), ledger.upload("connect_four")];
    let (arena, game) = (ledger.deploy("arena", &config), list([symbol("ConnectFour")]));
    let table = ledger.call(&arena, "add_match", &[game.clone(), NONE, 0_u32.into()]);

    let secrets = [[11; 32], [12; 32]].map(|secret| SigningKey::from_bytes(&secret));
    let keys = secrets.each_ref().map(|secret| secret.verifying_key().to_bytes());
    let sign =
        |parts: &[&[u8]]| secrets.each_ref().map(|secret| bytes(&secret.sign(&parts.concat()).to_bytes()));
    let [one, two] = [0, 1].map(|seat| {
        let (player, key) = (players[seat].clone(), bytes(&keys[seat]));
        ledger.call(
            &arena,
            "set_key",
            &[player.clone(), key.clone(), (NOW + 60).into(), 0_i128.into(), STAKE.into()],
        );
        assert_eq!(ledger.signers, std::slice::from_ref(&player));
        record(vec![("player", player), ("key", key), ("starts", 0_u32.into())])
    });
    let signed = arena_rules::LiveTerms {
        seats: [0, 1].map(|seat| arena_rules::LiveSeat {
            player: std::array::from_fn(|index| if index == 0 { 0 } else { seat as u8 + 1 }),
            key: keys[seat],
            starts: 0.into(),
        }),
        board: 0,
        stake: STAKE.into(),
        move_seconds: 30.into(),
        game_seconds: 0.into(),
        increment_seconds: 0.into(),
        expires_at: NOW.into(),
    };
    let terms = record(vec![
        ("one", one),
        ("two", two),
        ("game", game),
        ("grid_size", NONE),
        ("stake", STAKE.into()),
        ("move_seconds", 30_u32.into()),
        ("game_seconds", 0_u32.into()),
        ("increment_seconds", 0_u32.into()),
        ("expires_at", NOW.into()),
    ]);
    let [one, two] = sign(&signed.parts(&NETWORK, &id(&arena)));
    assert_eq!(ledger.call(&arena, "start", &[terms, table.clone(), one, two]), 1_u32.into());
    assert_eq!(ledger.signers, []);

    let domain =
        Sha256::digest(domain_parts(&NETWORK, &id(&table), &1_u32.to_le_bytes(), keys.each_ref()).concat());
    let log = [0, 1, 0, 1, 0, 1, 0];
    let [one, two] = sign(&Statement::Moves.parts(&domain.into(), &log));
    ledger.call(&arena, "conclude", &[table, 1_u32.into(), bytes(&log), one, two, NONE]);
    assert_eq!(ledger.signers, []);
    assert_eq!(field(&ledger.call(&arena, "get_live_player", &players[..1]), "budget"), STAKE.into());
    assert_eq!(ledger.call(&arena, "withdraw", &players[..1]), STAKE.into());
}

#[test]
#[ignore = "needs the built Wasm"]
fn a_run_of_chain_link_scores_as_its_rules_do() {
    let (mut ledger, [alice, _]) = two_players();
    let contract = ledger.deploy("chain_link", &[]);
    let run = ledger.call(&contract, "start", &[alice.clone(), list([symbol("Level"), 1_u32.into()])]);
    let ScVal::U64(seed) = field(&run, "seed") else { panic!("a seed has 64 bits") };

    let mut game = Game::new(presets::level(1).unwrap(), seed).unwrap();
    while let Some(hint) = game.hint() {
        game.link(&hint).unwrap();
        ledger.call(
            &contract,
            "link",
            &[alice.clone(), list(hint.iter().map(|cell| pair((cell.x.into(), cell.y.into()))))],
        );
        assert_eq!(ledger.signers, std::slice::from_ref(&alice));
    }
    let run = ledger.call(&contract, "get_run", &[alice]);
    assert_ne!(field(&run, "status"), list([symbol("Playing")]));
    assert_eq!(field(&run, "score"), game.score().into());
    assert_eq!(field(&run, "board"), list(game.pieces().map(ScVal::U32)));
}
