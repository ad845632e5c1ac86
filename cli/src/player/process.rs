//! A child that is spoken to in lines. It can neither hold this program up nor outlive it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use dots_match::notation::MAX_TEXT_BYTES;

/// How long it has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);
const GLANCE: Duration = Duration::from_millis(5);

pub enum Heard {
    /// Trimmed.
    Line(String),
    TooLong,
    Nothing,
    /// Its output has closed. There is no status if it still runs.
    End(Option<ExitStatus>),
}

pub struct Process {
    child: RefCell<Child>,
    input: Option<Sender<String>>,
    /// The lines that came together stay together, so that one too many is seen as soon as the first.
    output: Receiver<Vec<Heard>>,
    unread: RefCell<VecDeque<Heard>>,
    _guard: Guard,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // The CLI's variables can hold a secret key, or a provider's.
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("STELLAR_") || name.starts_with("SOROBAN_"))
            {
                command.env_remove(name);
            }
        }
        let guard = Guard::over(&mut command)?;
        let mut child = command.spawn()?;

        // Threads, since a pipe blocks when the child does not read or write.
        let (input, lines) = mpsc::channel::<String>();
        if let Some(mut pipe) = child.stdin.take() {
            thread::spawn(move || lines.iter().try_for_each(|line| pipe.write_all((line + "\n").as_bytes())));
        }
        let (heard, output) = mpsc::sync_channel(0);
        if let Some(mut pipe) = child.stdout.take().map(BufReader::new) {
            thread::spawn(
                move || while read_lines(&mut pipe).is_some_and(|lines| heard.send(lines).is_ok()) {},
            );
        }
        Ok(Self {
            child: child.into(),
            input: Some(input),
            output,
            unread: RefCell::default(),
            _guard: guard,
        })
    }

    /// A child that has stopped reading shows in what is heard from it.
    pub fn tell(&self, line: String) {
        let _ = self.input.as_ref().map(|input| input.send(line));
    }

    pub fn hear(&self, deadline: Instant) -> Heard {
        let mut unread = self.unread.borrow_mut();
        if let Some(patience) = deadline.checked_duration_since(Instant::now()).filter(|_| unread.is_empty())
        {
            match self.output.recv_timeout(patience) {
                Ok(lines) => unread.extend(lines),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Heard::End(self.await_exit()),
            }
        }
        unread.pop_front().unwrap_or(Heard::Nothing)
    }

    fn await_exit(&self) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.borrow_mut().try_wait() {
                Ok(None) if started.elapsed() < GRACE => thread::sleep(GLANCE),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if self.await_exit().is_none() {
            let child = self.child.get_mut();
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Waits for one line, and adds the whole ones that are there already.
fn read_lines(pipe: &mut BufReader<impl Read>) -> Option<Vec<Heard>> {
    let mut lines = vec![read_line(pipe)?];
    while pipe.buffer().contains(&b'\n') {
        lines.push(read_line(pipe)?);
    }
    Some(lines)
}

fn read_line(pipe: &mut impl BufRead) -> Option<Heard> {
    let mut bytes = Vec::new();
    Some(match pipe.take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok()? {
        0 => return None,
        length if length > MAX_TEXT_BYTES && !bytes.ends_with(b"\n") => Heard::TooLong,
        _ => Heard::Line(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()),
    })
}

/// A shell that leads a new process group, and kills that group once its input closes. The child joins the
/// group, so it and all that it starts end with this program, even after a signal that cannot be caught.
struct Guard(Option<Child>);

impl Guard {
    #[cfg(unix)]
    fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        // A terminal stops the whole group when one of it reads there, and a stopped shell would never end.
        let script = "trap '' HUP INT TERM TSTP TTIN TTOU; echo; read -r _; kill -s KILL 0";
        shell.args(["-c", script]).env_clear().process_group(0);
        let mut leader = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        // Its empty line says that the traps are set.
        leader.stdout.take().map_or(Ok(()), |mut pipe| pipe.read_exact(&mut [0]))?;
        command.process_group(leader.id().cast_signed());
        Ok(Self(Some(leader)))
    }

    #[cfg(not(unix))]
    fn over(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
