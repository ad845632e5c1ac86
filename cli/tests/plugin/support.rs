use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, thread};

use serde_json::Value;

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

/// The program in the samples' folder, with a PATH that holds nothing.
pub fn program(arguments: &str) -> Command {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/move-log/samples");
    let mut command = Command::new(env!("CARGO_BIN_EXE_stellar-dots"));
    command.args(arguments.split(' ')).env_clear().env("PATH", &samples).current_dir(samples);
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

/// Runs it with a stand-in for the CLI, and also gives every argument that the stand-in got, one to a line.
pub fn spy(command: &mut Command) -> (Finished, String) {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let calls = scratch(&format!("calls-{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed)));
    fs::write(&calls, "").unwrap();
    let stand_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/plugin/stand-in");
    let finished = finish(command.env("PATH", stand_in).env("CALLS", &calls), "");
    let arguments = fs::read_to_string(&calls).unwrap();
    fs::remove_file(calls).unwrap();
    (finished, arguments)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}
