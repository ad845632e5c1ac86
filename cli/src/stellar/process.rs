//! One run of `stellar`. No shell is involved, so users' text stays text.

use std::ffi::{OsStr, OsString};
use std::io::{ErrorKind, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::failure::Failure;

/// The CLI would wait a minute for a server that hangs, which is longer than the shortest clock.
const PATIENCE: Duration = Duration::from_secs(20);
/// For runs that wait on ledgers, or on a person and their key store.
const LONG_PATIENCE: Duration = Duration::from_secs(300);

pub struct Run {
    command: Command,
    patience: Duration,
}

/// What a run that succeeded printed.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn new(command: Command) -> Self {
        Self { command, patience: PATIENCE }
    }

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

    pub fn within(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub fn unhurried(self) -> Self {
        self.within(LONG_PATIENCE)
    }

    pub fn stdout(self) -> Result<String, Failure> {
        self.printed().map(|printed| printed.stdout)
    }

    pub fn printed(mut self) -> Result<Printed, Failure> {
        // Standard input is the player's.
        let command = self.command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let cannot_run = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => Failure::NoCli,
            _ => Failure::Said(format!("cannot run stellar: {error}")),
        };
        let mut child = command.spawn().map_err(cannot_run)?;
        let (stdout, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
        let Ok(stdout) = stdout.recv_timeout(self.patience) else {
            child.kill().and_then(|()| child.wait()).map_err(cannot_run)?;
            return Err(Failure::Silent);
        };
        let succeeded = child.wait().map_err(cannot_run)?.success();
        let stderr = stderr.recv().unwrap_or_default();
        if succeeded { Ok(Printed { stdout, stderr }) } else { Err(Failure::Said(stderr)) }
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
