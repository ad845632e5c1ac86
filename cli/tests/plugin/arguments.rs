use std::fs;

use crate::support::{run, scratch};

#[test]
fn every_command_has_help_and_the_readers_take_json() {
    let overview = run("--help").text();
    let listed =
        overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 12, "{overview}");
    for command in commands.iter().filter(|command| **command != "help") {
        assert!(run(&format!("{command} --help")).text().contains(&format!("Usage: stellar dots {command}")));
    }
    for command in ["show", "watch", "hint", "export", "replay", "solve"] {
        assert!(run(&format!("{command} --help")).text().contains("--json"), "{command}");
    }
}

#[test]
fn a_missing_cli_is_named() {
    run("resign friday -s alice --rpc-url http://unused.invalid --network-passphrase x")
        .assert_fails(1, "`stellar` is not on PATH");
}

#[test]
fn new_says_where_to_get_the_contract() {
    // Installed: a copy with no checkout around it.
    let installed = scratch("installed/bin/stellar-dots");
    fs::create_dir_all(installed.parent().unwrap()).unwrap();
    let _ = fs::remove_file(&installed);
    fs::hard_link(env!("CARGO_BIN_EXE_stellar-dots"), &installed).unwrap();
    let mut command = std::process::Command::new(installed);
    let output = command
        .args(["new", "--opponent", "bob", "--game", "connect-four"])
        .env_clear()
        .env("PATH", scratch("installed"))
        .output()
        .unwrap();
    let advice = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    for words in ["--wasm FILE", "--wasm-hash HEX", "DOTS_WASM_DIR", "connect_four.wasm"] {
        assert!(advice.contains(words), "{advice}");
    }
}

#[test]
fn bad_terms_are_refused_before_anything_is_sent() {
    let new = |options: &str| run(&format!("new --opponent bob {options}"));
    new("--clock 29s").assert_fails(3, "The clock must give 30 seconds to 14 days a move.");
    new("--ranked").assert_fails(3, "A ranked match needs a clock.");
    new("--size 33").assert_fails(2, "A board has 2 to 32 dots each way.");
    new("--game connect-four --size 4").assert_fails(1, "Connect Four takes no --size.");
    new("--game connect-four --match-id x").assert_fails(1, "Connect Four takes no --match-id.");
    new("--alias ../x").assert_fails(2, "An alias has");
    new("--wasm-hash abc").assert_fails(2, "64 hexadecimal digits");
    run("autoplay friday --when-low 5s").assert_fails(2, "at least 15s");
    run("watch friday --poll 0").assert_fails(2, "at least 100ms");
    run("play --save -").assert_fails(1, "--save takes a file");
    run("show friday --network=").assert_fails(2, "It is empty.");
    run("offer friday tie").assert_fails(2, "An offer is draw, takeback or rematch.");
    run("play friday --bot expert").assert_fails(1, "add --bot-source");
}
