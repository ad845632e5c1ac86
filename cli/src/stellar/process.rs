//! One run of `stellar`. No shell is involved, so users' text stays text.

use std::ffi::{OsStr, OsString};
use std::io::{ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::Stellar;
use crate::error::{Error, Result};
use crate::output::quoted;

/// A run may wait on a person and their key store.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Run {
    command: Command,
    input: String,
}

impl Stellar {
    pub(super) fn command(&self, words: &[&str]) -> Run {
        self.runs.set(self.runs.get() + 1);
        let mut command = Command::new("stellar");
        command.args(words).env("STELLAR_NO_UPDATE_CHECK", "1");
        Run { command, input: String::new() }.option("config-dir", &self.settings.folder)
    }

    /// For a command that needs to know the network, though none of ours connects to it. The passphrase is
    /// an option, since no variable or `.env` file beats one.
    pub(super) fn on_network(&self, words: &[&str]) -> Run {
        let run = self.command(words).option("network-passphrase", &self.network.passphrase);
        // The CLI wants a URL with it, and the real one may hold a key.
        run.option("rpc-url", "http://unused.invalid")
    }
}

impl Run {
    pub fn word(mut self, word: &str) -> Self {
        self.command.arg(word);
        self
    }

    /// As one argument, so that a value with a leading dash is not taken for an option.
    pub fn option(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        let mut argument = OsString::from(format!("--{name}="));
        argument.push(value);
        self.command.arg(argument);
        self
    }

    /// For standard input. An upload is too long for an argument.
    pub fn input(self, input: String) -> Self {
        Self { input, ..self }
    }

    pub fn stdout(self) -> Result<String> {
        let Self { mut command, input } = self;
        let cannot_run = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => Error::failed("This needs the Stellar CLI: `stellar` is not on PATH."),
            _ => Error::Failed(format!("Cannot run stellar: {error}")),
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot_run)?;
        let stdin = child.stdin.take();
        thread::spawn(move || stdin.map(|mut pipe| pipe.write_all(input.as_bytes())));
        let (stdout, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
        let Ok(stdout) = stdout.recv_timeout(PATIENCE) else {
            child.kill().and_then(|()| child.wait()).map_err(cannot_run)?;
            return Err(Error::failed("The Stellar CLI did not finish in five minutes."));
        };
        if child.wait().map_err(cannot_run)?.success() {
            return Ok(stdout);
        }
        Err(Error::Failed(format!("The Stellar CLI says: {}", quoted(&stderr.recv().unwrap_or_default()))))
    }
}

/// Gives a pipe's trimmed text once it closes.
fn drain(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            // A pipe that breaks leaves what came before, and the exit status tells the rest.
            let _ = pipe.read_to_end(&mut bytes);
        }
        sender.send(String::from_utf8_lossy(&bytes).trim().to_owned())
    });
    receiver
}
