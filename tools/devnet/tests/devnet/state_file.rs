//! The state file: what it keeps, and what is refused without being touched.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

use dots_devnet::{Devnet, Network, Options};
use redb::{Database, TableDefinition};
use serde_json::json;
use tempfile::tempdir;
use testkit_devnet::client::{Player, result};
use testkit_devnet::sample::{SAMPLE, events, state_with, third_move};

fn write_fact(path: &Path, table: &str, name: &str, value: u64) {
    let database = Database::create(path).unwrap();
    let write = database.begin_write().unwrap();
    write.open_table(TableDefinition::<&str, u64>::new(table)).unwrap().insert(name, value).unwrap();
    write.commit().unwrap();
}

fn close_time(network: &Network) -> u64 {
    result(network, "getLatestLedger", json!({}))["closeTime"].as_str().unwrap().parse().unwrap()
}

fn assert_refused_untouched(path: &Path, words: &str) {
    let before = fs::read(path).unwrap();
    let message = format!("{:#}", Network::open(Some(path)).err().expect("the file was accepted"));
    assert!(message.contains(words) && message.contains(path.to_str().unwrap()), "{message}");
    assert!(fs::read(path).unwrap() == before, "the file was changed");
}

#[test]
fn the_sample_of_format_1_opens_and_its_match_plays_on() {
    let started = UNIX_EPOCH.elapsed().unwrap().as_secs();
    let (_folder, path) = state_with(SAMPLE);
    let network = Network::open(Some(&path)).unwrap();
    assert_eq!(events(&network).len(), 3, "the creation, the move in a ledger and the one that waited");
    assert!(close_time(&network) >= started + 86_400);

    let alice = Player::new(1);
    let sent = result(&network, "sendTransaction", alice.sign(alice.prepare(&network, third_move(&network))));
    assert_eq!(events(&network)[3]["txHash"], sent["hash"]);
}

#[test]
fn time_passes_in_a_state_from_a_machine_whose_clock_was_ahead() {
    let (_folder, path) = state_with(b"");
    result(&Network::open(Some(&path)).unwrap(), "devnet_advance", json!({ "seconds": 1_000_000 }));
    write_fact(&path, "dots-devnet", "clock_offset_seconds", 0);

    let network = Network::open(Some(&path)).unwrap();
    let opened = close_time(&network);
    let moves_on = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(100));
        close_time(&network) > opened
    });
    assert!(moves_on);
}

#[test]
fn a_server_holds_its_state_file_until_it_is_dropped() {
    let (_folder, path) = state_with(b"");
    let devnet = Devnet::start(Options { state: Some(path.clone()), ..Options::default() }).unwrap();
    assert_refused_untouched(&path, "another devnet is using it");
    drop(devnet);
    Network::open(Some(&path)).unwrap();
}

#[test]
fn a_new_or_empty_file_starts_a_network_that_is_there_next_time() {
    let (folder, empty) = state_with(b"");
    for path in [empty, folder.path().join("new folder/state")] {
        let alice = Player::funded(&Network::open(Some(&path)).unwrap(), 1);
        assert!(alice.account(&Network::open(Some(&path)).unwrap()).is_some());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "a temporary file was left behind");
}

#[test]
fn a_file_that_is_not_a_whole_state_is_left_as_it_is() {
    let with_windows_line_ends: Vec<u8> =
        SAMPLE.iter().flat_map(|&byte| if byte == b'\n' { vec![b'\r', byte] } else { vec![byte] }).collect();
    let mut flipped = SAMPLE.to_vec();
    let wasm = SAMPLE.windows(4).enumerate().filter(|(_, bytes)| bytes == b"\0asm");
    wasm.for_each(|(at, _)| flipped[at + 100] ^= 1);

    let text = b"{\"version\": 1}\n";
    for bytes in [text, &SAMPLE[..100], &SAMPLE[..SAMPLE.len() / 2], &with_windows_line_ends, &flipped] {
        let (_folder, path) = state_with(bytes);
        assert_refused_untouched(&path, "damaged, or is not a devnet's state");
    }
}

#[test]
fn another_programs_database_and_a_later_format_are_left_as_they_are() {
    for (table, words) in [("notes", "another program's database"), ("dots-devnet", "it is in format 2")] {
        let (_folder, path) = state_with(b"");
        write_fact(&path, table, "format", 2);
        assert_refused_untouched(&path, words);
    }
}

#[test]
fn a_folder_is_not_a_state_file() {
    let error = Network::open(Some(tempdir().unwrap().path())).err().unwrap();
    assert!(format!("{error:#}").contains("not a regular file"));
}
