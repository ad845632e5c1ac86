//! Keys and their budgets.

use arena::Error;
use dots_interface::arena::{KeyRevoked, KeySet, MAX_KEY_SECONDS, MAX_STAKE};
use dots_testkit::{Account, DAY_SECONDS};
use soroban_sdk::token::TokenClient;
use soroban_sdk::{Bytes, BytesN};
use testkit_contracts::arena::live::{BUDGET, KEY_SECONDS, Offer, pen};
use testkit_contracts::arena::*;

#[test]
fn a_budget_comes_from_credit_and_the_wallet_and_returns_as_credit() {
    let f = Fixture::default();
    f.beat(ALICE, BOB, DOTS);
    f.try_set_key(ALICE, ALICE, 300, 40).unwrap();
    let (player, key) = (f.players[ALICE].clone(), BytesN::from_array(&f.env, &pen(ALICE).key()));
    let expires_at = f.now() + KEY_SECONDS;
    f.assert_announced(&KeySet { player: player.clone(), key: key.clone(), expires_at, budget: 340 });
    let live = f.live(ALICE);
    assert_eq!((live.key, live.expires_at, live.budget, live.limit), (Some(key), expires_at, 340, 340));
    assert_eq!((f.credit(ALICE), f.wallet(ALICE)), (700, FUNDS - STAKE - 40));

    f.try_set_key(ALICE, 7, 1_040, 0).unwrap();
    assert_eq!((f.live(ALICE).budget, f.credit(ALICE)), (1_040, 0));
    assert_eq!(f.try_withdraw(ALICE), refused(Error::NoCredit));

    f.try_revoke_key(ALICE).unwrap();
    f.assert_announced(&KeyRevoked { player });
    let live = f.live(ALICE);
    assert_eq!((live.key, live.expires_at, live.budget, live.limit), (None, 0, 0, 0));
    assert_eq!(f.try_revoke_key(ALICE), refused(Error::UnknownKey));
    assert_eq!((f.try_withdraw(ALICE), f.held()), (Ok(1_040), 0));
}

#[test]
fn one_signature_also_opens_the_keys_account_with_lumens_that_the_arena_never_holds() {
    const FOR_FEES: i128 = 30_000_000;
    let f = Fixture::default();
    let lumens = TokenClient::new(
        &f.env,
        &f.env.deployer().with_stellar_asset(Bytes::from_array(&f.env, &[0; 4])).deploy(),
    );
    let (player, key) = (&f.players[ALICE], BytesN::from_array(&f.env, &pen(ALICE).key()));
    let set = |from_credit, for_fees| {
        flatten(f.arena.try_set_funded_key(
            player,
            &key,
            &(f.now() + KEY_SECONDS),
            &from_credit,
            &40,
            &for_fees,
        ))
    };
    let before = lumens.balance(player);
    assert_eq!([set(0, 0), set(0, -1)], [refused(Error::InvalidAmount); 2]);
    assert_eq!(set(1, FOR_FEES), refused(Error::CreditTooLow));

    set(0, FOR_FEES).unwrap();
    let signed: Vec<_> =
        f.env.auths().into_iter().map(|(who, call)| (who, call.sub_invocations.len())).collect();
    assert_eq!(signed, [(player.clone(), 2)]);
    assert_eq!(
        [lumens.balance(player), lumens.balance(&f.key_account(ALICE))],
        [before - FOR_FEES, FOR_FEES]
    );
    assert_eq!((f.live(ALICE).budget, f.held(), lumens.balance(&f.arena.address)), (40, 40, 0));
}

#[test]
fn a_key_is_refused_by_name() {
    let f = Fixture::default();
    for (from_credit, from_wallet, failure) in [
        (-1, 5, Failure::Arena(Error::InvalidAmount)),
        (5, -1, Failure::Arena(Error::InvalidAmount)),
        (1, MAX_STAKE, Failure::Arena(Error::InvalidAmount)),
        (i128::MAX, i128::MAX, Failure::Arena(Error::InvalidAmount)),
        (MAX_STAKE, 0, Failure::Arena(Error::CreditTooLow)),
        (0, FUNDS + 1, TOO_POOR),
    ] {
        assert_eq!(f.try_set_key(ALICE, ALICE, from_credit, from_wallet), Err(failure));
    }
    let set = |key: &BytesN<32>, seconds| {
        flatten(f.arena.try_set_key(f.sender(ALICE), key, &(f.now() + seconds), &0, &0))
    };
    let key = BytesN::from_array(&f.env, &pen(ALICE).key());
    assert_eq!([set(&key, 0), set(&key, MAX_KEY_SECONDS + 1)], [refused(Error::InvalidKeyExpiry); 2]);
    assert_eq!(set(&Account::create(&f.env, 0).public_key(&f.env), 1), refused(Error::InvalidKey));
    assert_eq!([set(&key, 1), set(&key, 90 * DAY_SECONDS)], [Ok(()); 2]);
}

#[test]
fn a_game_without_a_stake_needs_no_trustline() {
    let mut f = Fixture::default().keyed();
    let dave = f.add_player();
    f.try_set_key(dave, dave, 0, 0).unwrap();
    f.try_finish(&f.start_live([dave, BOB], Terms { stake: 0, ..DOTS })).unwrap();
    assert_eq!(f.elo(dave, DOTS.game), 1516);
}

#[test]
fn a_stolen_key_loses_its_budget_and_no_more() {
    let f = Fixture::default().keyed();
    // Winnings before the theft, and a game that an earlier budget staked.
    let all_in = Terms { stake: BUDGET, ..DOTS };
    f.try_finish(&f.start_live([ALICE, CAROL], DOTS)).unwrap();
    let earlier = f.start_live([ALICE, CAROL], DOTS);
    f.try_set_key(ALICE, ALICE, BUDGET, 0).unwrap();
    let (credit, wallet) = (f.credit(ALICE), f.wallet(ALICE));

    f.try_finish(&f.start_live([BOB, ALICE], all_in)).unwrap();
    f.try_finish(&earlier).unwrap();
    let (table, one_more) = (f.add_match(DOTS), f.offer([BOB, ALICE], Terms { stake: 1, ..DOTS }));
    assert_eq!(f.try_start(one_more, &table).map(drop), refused(Error::BudgetTooLow));
    assert_eq!(flatten(f.arena.try_withdraw(&f.key_account(ALICE))), refused(Error::NoCredit));
    assert_eq!((f.credit(ALICE), f.wallet(ALICE)), (credit + 2 * STAKE, wallet));
}

#[test]
fn a_key_that_is_revoked_replaced_or_expired_starts_nothing_but_its_games_go_on() {
    let changes: [fn(&Fixture); 3] = [
        |f| f.try_revoke_key(ALICE).unwrap(),
        |f| f.try_set_key(ALICE, 7, 0, BUDGET).unwrap(),
        |f| f.wait(KEY_SECONDS + 1),
    ];
    for (change, credit) in changes.into_iter().zip([BUDGET + STAKE, BUDGET + STAKE, STAKE]) {
        let f = Fixture::default().keyed();
        let (round, table) = (f.start_live([ALICE, BOB], DOTS), f.add_match(DOTS));
        let signed = Offer { expires_at: u64::MAX, ..f.offer([ALICE, CAROL], DOTS) };
        change(&f);
        assert_eq!(f.try_start(signed, &table).map(drop), refused(Error::UnknownKey));
        f.try_finish(&round).unwrap();
        assert_eq!((f.credit(ALICE), f.live(ALICE).starts), (credit, 1));
    }
}
