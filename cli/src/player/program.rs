//! The protocol of `--bot-command`: a line of JSON with the whole match, answered by a line of moves.

use std::cell::Cell;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use dots_match::notation::{self, MAX_TEXT_BYTES};
use dots_match::{Move, State};
use serde_json::json;

use super::process::{Heard, Process};
use crate::error::{Error, Result};
use crate::output::printable;
use crate::{values, view};

const PROTOCOL: u32 = 1;
const USUAL_TIME: Duration = Duration::from_secs(10);
/// What a turn leaves of the match's clock, for its transaction to land in.
const TIME_TO_LAND: Duration = Duration::from_secs(10);
/// An answer gets this much even when the clock is lower: a late move may still beat none.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// How long it must be quiet before a question and after an answer.
const QUIET: Duration = Duration::from_millis(2);
const MOST_NAME_LETTERS: usize = 40;

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct ProgramOptions {
    /// Let a program play, like "python3 bot.py": it reads a line of JSON and prints its move
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    bot_command: Option<Words>,
    /// How long the program has for each answer [default: 10s]
    #[arg(long, value_name = "TIME", requires = "bot_command", value_parser = time)]
    bot_time: Option<Duration>,
}

#[derive(Clone)]
struct Words {
    program: String,
    arguments: Vec<String>,
}

/// Quotes group words as in a shell, but no shell runs, so nothing is expanded.
fn words(text: &str) -> std::result::Result<Words, &'static str> {
    let mut words = shlex::split(text).ok_or("A quote is not closed.")?.into_iter();
    Ok(Words { program: words.next().ok_or("Name a program.")?, arguments: words.collect() })
}

fn time(text: &str) -> std::result::Result<Duration, &'static str> {
    Some(values::duration(text)?).filter(|time| time.as_millis() > 0).ok_or("Give it at least 1ms.")
}

impl ProgramOptions {
    pub fn is_given(&self) -> bool {
        self.bot_command.is_some()
    }

    pub fn start(&self) -> Result<Option<Program>> {
        let Some(Words { program, arguments }) = &self.bot_command else { return Ok(None) };
        let process = Process::start(program, arguments)
            .map_err(|error| Error::Failed(format!("Cannot start {}: {error}", printable(program))))?;
        let file = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
        let name = printable(&file).chars().take(MOST_NAME_LETTERS).collect();
        Ok(Some(Program {
            name,
            process,
            time: self.bot_time.unwrap_or(USUAL_TIME),
            was_asked: Cell::new(false),
        }))
    }
}

pub struct Program {
    pub name: String,
    process: Process,
    time: Duration,
    was_asked: Cell<bool>,
}

impl Program {
    /// Asks again for as long as captures keep the turn.
    pub fn turn(&self, state: &State, time_left: Option<Duration>) -> Result<Vec<Move>> {
        let (seat, started) = (state.require_turn()?, Instant::now());
        let (mut state, mut moves) = (state.clone(), Vec::new());
        while state.turn() == Some(seat) {
            let spare = time_left.map(|left| left.saturating_sub(TIME_TO_LAND + started.elapsed()));
            let time = spare.map_or(self.time, |spare| spare.max(LEAST_TIME).min(self.time));
            let answer = notation::moves(&self.ask(&state, time)?, &state.board).map_err(|refusal| {
                Error::from(refusal).after(format_args!("The program {} gave an illegal answer.", self.name))
            })?;
            state = state.after(&answer)?;
            moves.extend(answer);
        }
        Ok(moves)
    }

    fn ask(&self, state: &State, time: Duration) -> Result<String> {
        let mut question = view::json::state(state, None)?;
        question["protocol"] = PROTOCOL.into();
        question["time_ms"] = json!(time.as_millis());
        question["legal"] = json!(state.board.legal_moves());
        if self.was_asked.replace(true) {
            self.require_quiet()?;
        }
        self.process.tell(question.to_string());

        let fault = match self.hear(time) {
            Heard::Line(line) => return self.require_quiet().map(|()| line),
            Heard::TooLong => format!("wrote a line of more than {MAX_TEXT_BYTES} bytes."),
            Heard::Nothing => format!(
                "did not answer in {} ms. It must read only its standard input, and end its line and flush it; \
                 --bot-time sets the limit.",
                time.as_millis()
            ),
            Heard::End(Some(status)) => format!("ended without an answer ({status})."),
            Heard::End(None) => "closed its output without an answer.".to_owned(),
        };
        Err(Error::Failed(format!("The program {} {fault}", self.name)))
    }

    /// A line too many would be taken for the next answer, and each later answer would be played a turn late.
    fn require_quiet(&self) -> Result<()> {
        match self.hear(QUIET) {
            Heard::Line(_) | Heard::TooLong => Err(Error::Failed(format!(
                "The program {} printed more than one line for a question. Begin any other line with #.",
                self.name
            ))),
            Heard::Nothing | Heard::End(_) => Ok(()),
        }
    }

    /// Skips blank lines and comments.
    fn hear(&self, time: Duration) -> Heard {
        let deadline = Instant::now() + time;
        loop {
            match self.process.hear(deadline) {
                Heard::Line(line) if line.is_empty() || line.starts_with('#') => {}
                heard => return heard,
            }
        }
    }
}
