use dots_testkit::{Build, Cost, DAY_SECONDS, advance, instance_entry, ledger_entries};
use soroban_sdk::testutils::Ledger;
use soroban_sdk::xdr::LedgerEntryData;
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, Terms, UNCLOCKED};

const DAY_LEDGERS: u32 = 17_280;

fn ledgers_left(table: &Fixture) -> u32 {
    instance_entry(&table.env, &table.contract).1 - table.env.ledger().sequence()
}

/// Moves the ledger number on, but not the clock, until the instance has this long to live.
fn age(table: &Fixture, left: u32) {
    table.env.ledger().set_sequence_number(instance_entry(&table.env, &table.contract).1 - left);
}

fn code_live_until(table: &Fixture) -> Option<u32> {
    let mut entries = ledger_entries(&table.env).into_iter();
    entries.find(|(entry, _)| matches!(entry.data, LedgerEntryData::ContractCode(_))).unwrap().1
}

#[test]
fn a_live_match_renews_its_instance_only_near_expiry_and_never_the_code() {
    let week_a_move = Terms { move_seconds: Some(7 * DAY_SECONDS as u32), ranked: false };
    for game in GAMES {
        for (terms, threshold) in [(UNCLOCKED, 3 * DAY_LEDGERS), (week_a_move, 10 * DAY_LEDGERS)] {
            let table = Fixture::new(game, terms);
            let code = code_live_until(&table);
            age(&table, threshold + 1);
            let table = table.after(1);
            assert_eq!((Cost::of_last_call(&table.env).rent, ledgers_left(&table)), (0, threshold + 1));

            age(&table, threshold);
            let table = table.after(1);
            assert_eq!((ledgers_left(&table), code_live_until(&table)), (threshold + 14 * DAY_LEDGERS, code));
        }
    }
}

#[test]
fn the_step_that_starts_a_channels_clock_keeps_the_match_three_days_past_the_answer_window() {
    for game in GAMES {
        let (table, threshold) = (Fixture::new(game, CLOCKED).opened(), 300 / 5 + 3 * DAY_LEDGERS);
        age(&table, threshold);
        table.start_clock(&table.players[0]).unwrap();
        assert_eq!(ledgers_left(&table), threshold + 14 * DAY_LEDGERS);
    }
}

#[test]
fn an_ended_match_pays_no_more_rent() {
    for game in GAMES {
        let table = Fixture::new(game, UNCLOCKED);
        age(&table, 5);
        table.resign(&table.players[0]).unwrap();
        assert_eq!(ledgers_left(&table), 5);
    }
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn an_archived_match_is_restored_by_the_next_move_and_plays_on() {
    for game in GAMES {
        let table = Fixture::on(Build::Wasm, game, UNCLOCKED).after(2);
        let (function, arguments) = table.move_call(&table.players[0], table.next_move(), None);
        advance(&table.env, 365 * DAY_SECONDS);
        table.env.invoke_contract::<soroban_sdk::Val>(
            &table.contract,
            &soroban_sdk::Symbol::new(&table.env, function),
            arguments.clone(),
        );
        assert!(Cost::of_last_call(&table.env).rent > 0);
        dots_testkit::assert_signed(&table.players[0], &table.contract, function, arguments);
        assert_eq!(table.after(2).seen().moves.len(), 5);
    }
}
