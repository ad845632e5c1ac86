//! `replay`: a file's game, turn by turn.

use std::thread::sleep;
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::options::Format;
use crate::error::Result;
use crate::game::Step;
use crate::log_file::LogFile;
use crate::snapshot::Snapshot;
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
        let snapshot = self.log.open()?;
        if self.format.json {
            let mut state = view::json::state(&snapshot, None)?;
            state["steps"] = snapshot.game.steps().iter().map(step).collect();
            return output::json(&state);
        }
        let names = Names::of(&snapshot);
        if self.boards {
            self.draw_earlier_boards(&snapshot, &names)?;
        } else if !snapshot.game.steps().is_empty() {
            list_turns(&snapshot, &names)?;
        }
        output::line(view::draw(&snapshot, &names, None))
    }

    fn draw_earlier_boards(&self, snapshot: &Snapshot, names: &Names) -> Result<()> {
        let mut shown = snapshot.with_game(snapshot.game.rewound(0)?);
        for turn in view::turns(&snapshot.game) {
            output::line(view::draw(&shown, names, None) + "\n")?;
            sleep(self.delay.unwrap_or_default());
            shown = shown.after(&turn.iter().map(|step| step.made).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

/// Each turn goes by the number of its first move, which is how `--at` and errors count.
fn list_turns(snapshot: &Snapshot, names: &Names) -> Result<()> {
    let mut number = 1;
    for turn in view::turns(&snapshot.game) {
        output::line(format_args!("{number:>4}. {}", view::turn(turn, names)))?;
        number += turn.len();
    }
    output::line("")
}

fn step(step: &Step) -> Value {
    json!({"seat": step.seat.number(), "move": step.made.to_json(), "squares_closed": step.squares_closed})
}
