use dots_interface::dots::DotsClient;
use dots_interface::table::{DelegateRevoked, DelegateSet, OfferKind};
use dots_table_rules::Refusal;
use dots_testkit::{Account, START_TIME, signers};
use soroban_sdk::Address;
use soroban_sdk::testutils::Address as _;
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, Game};

const EXPIRY: u64 = START_TIME + 20;

#[test]
fn an_account_or_a_contract_moves_for_its_seat_until_it_expires() {
    for game in GAMES {
        let table = Fixture::new(game, CLOCKED);
        let [alice, bob] = &table.players;
        for delegate in [Account::create(&table.env, 2).address, Address::generate(&table.env)] {
            table.set_time(EXPIRY);
            table.set_delegate(alice, &delegate, EXPIRY).unwrap();
            table.assert_announced(&[&DelegateSet {
                seat: 0,
                delegate: delegate.clone(),
                expires_at: EXPIRY,
            }]);
            let seat = table.seen().table.seats.get_unchecked(0);
            assert_eq!((seat.delegate, seat.delegate_expires_at), (Some(delegate.clone()), Some(EXPIRY)));

            table.set_time(EXPIRY + 1);
            assert_eq!(table.play(&delegate), Err(Refusal::DelegateExpired));
            table.set_time(EXPIRY);
            assert_eq!([table.play(&delegate), table.play(&delegate)], [Ok(()), Err(Refusal::NotYourTurn)]);
            table.play(bob).unwrap();
        }
        assert_eq!(table.play(alice), Ok(()));
    }
}

#[test]
fn a_delegate_can_do_nothing_else_and_can_be_revoked() {
    for game in GAMES {
        let table = Fixture::new(game, CLOCKED);
        let [alice, bob] = &table.players;
        let delegate = &Account::create(&table.env, 2).address;
        table.set_delegate(alice, delegate, EXPIRY).unwrap();
        table.offer(bob, OfferKind::Draw).unwrap();
        let attempts = [
            table.resign(delegate),
            table.offer(delegate, OfferKind::Draw),
            table.accept(delegate, OfferKind::Draw, None),
            table.decline(delegate),
            table.set_delegate(delegate, delegate, u64::MAX),
            table.revoke_delegate(delegate),
        ];
        assert_eq!(attempts, [Err(Refusal::NotAPlayer); 6]);

        table.revoke_delegate(alice).unwrap();
        table.assert_announced(&[&DelegateRevoked { seat: 0 }]);
        assert_eq!(table.play(delegate), Err(Refusal::NotAPlayer));
        assert_eq!(table.revoke_delegate(alice), Err(Refusal::NoDelegate));
        assert_eq!(table.set_delegate(alice, bob, EXPIRY), Err(Refusal::InvalidDelegate));
        assert_eq!(table.set_delegate(alice, delegate, START_TIME - 1), Err(Refusal::InvalidExpiry));
    }
}

#[test]
fn results_and_logs_name_the_seats_player() {
    let table = Fixture::new(Game::Dots, CLOCKED);
    let (alice, delegate) = (&table.players[0], Account::create(&table.env, 2).address);
    table.set_delegate(alice, &delegate, EXPIRY).unwrap();
    let client = DotsClient::new(&table.env, &table.contract);
    assert_eq!(client.play(&delegate, &(0, 0), &(1, 0)).submitter, *alice);
    assert_eq!(signers(&table.env), [delegate]);
    assert_eq!(client.get_move_log(&None, &None).get_unchecked(0).submitter, *alice);
    assert_eq!(client.get_score().len(), 2);
}
