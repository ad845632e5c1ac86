//! `replay`: a file's game, turn by turn.

use std::thread::sleep;
use std::time::Duration;

use clap::Args;
use dots_match::{Move, State, Step};
use serde_json::{Value, json};

use super::options::Format;
use crate::error::Result;
use crate::log_file::LogFile;
use crate::view::{self, Names};
use crate::{output, values};

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    log: LogFile,
    /// Draw the board after every turn, not only the last
    #[arg(long, conflicts_with = "json")]
    boards: bool,
    /// Wait this long after each board, like 500ms
    #[arg(long, value_name = "TIME", requires = "boards", value_parser = values::duration)]
    delay: Option<Duration>,
    #[command(flatten)]
    format: Format,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let state = self.log.open()?;
        if self.format.json {
            let mut all = view::json::state(&state, None)?;
            all["steps"] = state.board.steps().iter().map(step).collect();
            return output::json(&all);
        }
        let names = Names::of(&state);
        if self.boards {
            self.draw_earlier_boards(&state, &names)?;
        } else if !state.board.steps().is_empty() {
            list_turns(&state, &names)?;
        }
        output::line(view::draw(&state, &names, None))
    }

    fn draw_earlier_boards(&self, state: &State, names: &Names) -> Result<()> {
        let mut shown = state.with_board(state.board.rewound(0)?);
        for turn in view::turns(&state.board) {
            output::line(view::draw(&shown, names, None) + "\n")?;
            sleep(self.delay.unwrap_or_default());
            shown = shown.after(&turn.iter().map(|step| step.made).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

/// Each turn goes by the number of its first move, which is how `--at` and errors count.
fn list_turns(state: &State, names: &Names) -> Result<()> {
    let mut number = 1;
    for turn in view::turns(&state.board) {
        output::line(format_args!("{number:>4}. {}", view::turn(turn, names)))?;
        number += turn.len();
    }
    output::line("")
}

fn step(step: &Step<Move>) -> Value {
    json!({"seat": step.seat.number(), "move": step.made, "squares_closed": step.squares_closed})
}
