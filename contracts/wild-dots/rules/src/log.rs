//! The log: a byte for each action, vetoed ones included. It holds no sealed card.
//!
//! ```text
//!   0..112  an edge, by its number
//! 112       Seal
//! 113       Allow
//! 114..117  Pick: Drifter, Judge, Sapper
//! 128..     128 + a card's code
//! ```

use crate::{Action, Card, Character, Decision, FACE_DOWN, Grid, HAND, Position, Refusal, Seat};

const SEAL: u8 = 112;
const ALLOW: u8 = 113;
const PICK: u8 = 114;
const CARD: u8 = 128;

/// At least [`capacity`] on any grid.
pub const MAX_LEN: usize = 384;

/// The most actions that a game can have.
pub fn capacity(grid: Grid) -> usize {
    let (edges, squares, cards) = (grid.edge_count() as usize, grid.square_count() as usize, 2 * HAND);
    // Each seat's Veto can have one turn drawn again, and every edge of a turn but its last closes a square.
    let drawn = edges + 2 * (squares + 1);
    // One Allow follows a turn or a card, and on a full board the other seat may add one.
    let allowed = (edges + 2) + cards + (2 + cards);
    4 + drawn + cards + allowed
}

/// An action's byte. A seal's cards are left out.
pub fn encode(action: Action) -> u8 {
    match action {
        Action::Edge(edge) => edge.index() as u8,
        Action::Seal(_) => SEAL,
        Action::Allow => ALLOW,
        Action::Pick(character) => PICK + character as u8,
        Action::Card(card) => CARD + card.code(),
    }
}

/// The actions of a log, up to the first byte that names none.
pub fn decode(grid: Grid, bytes: &[u8]) -> impl Iterator<Item = Action> + Clone {
    bytes.iter().map_while(move |byte| action(grid, *byte))
}

fn action(grid: Grid, byte: u8) -> Option<Action> {
    match byte {
        ..SEAL => grid.edge_at(usize::from(byte)).map(Action::Edge),
        SEAL => Some(Action::Seal(FACE_DOWN)),
        ALLOW => Some(Action::Allow),
        PICK..CARD => Character::ALL.get(usize::from(byte - PICK)).copied().map(Action::Pick),
        CARD.. => Card::from_code(grid, byte - CARD).map(Action::Card),
    }
}

// Every action has a byte, so trying each byte lists them all.
impl Position {
    /// What the seat on turn may do with the cards that this position knows. It leaves out the many hands to seal.
    pub fn legal_actions(&self) -> impl Iterator<Item = Action> {
        (0..u8::MAX).filter_map(|byte| self.legal_action(byte))
    }

    fn legal_action(&self, byte: u8) -> Option<Action> {
        let action = action(self.grid(), byte)?;
        let is_listed = match action {
            Action::Card(card) => self.hand(self.turn())?.sealed().any(|held| held == Some(card)),
            _ => !matches!(action, Action::Seal(_)),
        };
        (is_listed && self.check(self.turn(), action).is_ok()).then_some(action)
    }
}

/// The position just before `asker` last drew an edge or played a card. If they have done neither, it is `start`:
/// the hands are sealed anew.
pub fn take_back(
    start: &Position,
    actions: impl IntoIterator<Item = Action>,
    asker: Seat,
) -> Result<Position, Refusal> {
    let (mut position, mut before) = (start.clone(), start.clone());
    for action in actions {
        let is_under_way = !matches!(position.decision(), Some(Decision::Pick | Decision::Seal));
        if position.turn() == asker && is_under_way && action != Action::Allow {
            before.clone_from(&position);
        }
        position.act(position.turn(), action)?;
    }
    Ok(before)
}
