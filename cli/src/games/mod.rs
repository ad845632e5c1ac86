//! How each game looks. A new game adds a file here, and a line to `LOOKS`.

mod connect_four;
mod dots;
mod wild_dots;

use dots_match::{Board, Game, games};
use serde_json::Value;

const LOOKS: &[Finder] = &[look_as::<games::Dots>, look_as::<games::ConnectFour>, look_as::<games::WildDots>];

/// Gives None for another game's board.
type Finder = fn(&Board) -> Option<&dyn Look>;

/// What the plugin adds to a game of `dots_match`. It is implemented on the game's position.
pub trait Look {
    /// Lines of text, with the labels that moves are named by. `board` holds this position.
    fn draw(&self, board: &Board) -> Vec<String>;
    /// What the seat on turn must decide, if it is more than a move. It is not shown once the match is over.
    fn question(&self) -> Vec<String> {
        Vec::new()
    }
    /// The fields that `--json` gives for this game only.
    fn fields(&self, board: &Board) -> Value;
}

pub fn look(board: &Board) -> Option<&dyn Look> {
    LOOKS.iter().find_map(|look| look(board))
}

fn look_as<G: Game + Look>(board: &Board) -> Option<&dyn Look> {
    Some(board.downcast::<G>()?)
}
