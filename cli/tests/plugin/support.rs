use std::io::Write;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::stand_in::{self, CONTRACT, Token, XLM};

pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, words: &str) {
        assert!(self.status == status && self.stderr.contains(words), "{}: {}", self.status, self.stderr);
    }
}

/// The program in the samples' folder, with a PATH that holds nothing and no network to fall back on.
pub fn program(arguments: &str) -> Command {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/move-log/samples");
    let mut command = Command::new(env!("CARGO_BIN_EXE_stellar-dots"));
    command.args(arguments.split(' ')).env_clear().env("PATH", &samples).current_dir(samples);
    command.env("STELLAR_CONFIG_HOME", scratch("no-config")).env("STELLAR_NETWORK", "none");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may stop reading before the end.
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: output.status.code().unwrap(), stdout, stderr }
}

pub fn run(arguments: &str) -> Finished {
    feed(arguments, "")
}

pub fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    finish(&mut program(arguments), input)
}

/// Runs it with stand-ins for the CLI and the RPC, and also gives all that they got, an argument to a line.
pub fn spy(command: &mut Command) -> (Finished, String) {
    spy_with(XLM, command)
}

pub fn spy_with(token: Token, command: &mut Command) -> (Finished, String) {
    let config = tempfile::tempdir().unwrap();
    let (calls, aliases) = (config.path().join("calls"), config.path().join("contract-ids"));
    fs::write(&calls, "").unwrap();
    fs::create_dir(&aliases).unwrap();
    for alias in ["friday.json", "arena.json"] {
        fs::write(aliases.join(alias), json!({"ids": {"Stand-in": CONTRACT}}).to_string()).unwrap();
    }
    let (url, simulated) = stand_in::serve(token);
    command
        .env("PATH", Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/plugin/stand-in"))
        .env("CALLS", &calls);
    command.env("STELLAR_CONFIG_HOME", config.path()).env("STELLAR_RPC_URL", &url);
    let finished = finish(command.env("STELLAR_NETWORK_PASSPHRASE", "Stand-in"), "");
    drop(TcpStream::connect(url.trim_start_matches("http://")));
    let simulated: String = simulated.iter().map(|line| line + "\n").collect();
    (finished, fs::read_to_string(&calls).unwrap() + &simulated)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}
