//! The Wild Dots board: that of Dots, then each hand and the open decision.

use dots_match::games::dots::Ends;
use dots_match::games::wild_dots::Face;
use dots_match::{Board, Seat};
use serde_json::{Value, json};
use wild_dots_rules::{Answerable, Card, Character, Decision, Position};

use super::Look;
use crate::style::{colour, mark, paint};

impl Look for Position {
    fn draw(&self, board: &Board) -> Vec<String> {
        let edges = board.own_steps::<Self>().iter().map(|step| step.with(step.made.edge())).collect();
        let mut lines = super::dots::draw(self.board(), edges);
        lines.push(String::new());
        lines.extend(Seat::BOTH.into_iter().filter_map(|seat| holding(self, seat)));
        lines
    }

    fn question(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.decision().and_then(|decision| question(self, decision)));
        let vetoed = self.vetoed_edge().map(|edge| Ends::of(self.grid(), edge));
        lines.extend(vetoed.map(|edge| format!("{edge} is vetoed: the turn must begin with another edge.")));
        lines
    }

    fn fields(&self, board: &Board) -> Value {
        let (mut fields, drawn) = (self.board().fields(board), json!(board.position()));
        for name in ["decision", "hands", "vetoed", "drawn"] {
            fields[name] = drawn[name].clone();
        }
        fields
    }
}

fn holding(position: &Position, seat: Seat) -> Option<String> {
    let name = |card: Card| Face::of(position.grid(), card).to_string();
    let mut parts = Vec::from_iter(position.ruleset().character(seat).map(power));
    if let Some(hand) = position.hand(seat) {
        let sealed: Vec<_> =
            hand.sealed().map(|card| format!("[{}]", card.map_or("?".to_owned(), name))).collect();
        let played: Vec<_> = hand.played().map(name).collect();
        parts.extend((!sealed.is_empty()).then(|| format!("holds {}", sealed.join(" "))));
        parts.extend((!played.is_empty()).then(|| format!("played {}", played.join(", "))));
    }
    (!parts.is_empty()).then(|| format!("{} {}", paint(colour(seat).bold(), mark(seat)), parts.join("; ")))
}

fn power(character: Character) -> String {
    format!("{} ({})", character.name(), character.power())
}

fn question(position: &Position, decision: Decision) -> Option<String> {
    let or_else = match position.board() {
        board if board.finish().is_some() => "play a Mine, or allow",
        board if board.turn() == position.turn() => "or just move",
        _ => "or allow",
    };
    let words = match decision {
        Decision::Move => return None,
        Decision::Pick => format!("picks a character:\n  {}", Character::ALL.map(power).join("\n  ")),
        Decision::Seal => "seals three cards, like: seal pass veto mine B2".to_owned(),
        Decision::LastCall => "may play a Mine before the count, or allow.".to_owned(),
        Decision::Answer(Answerable::Mine(_)) => format!("may shield that Mine, {or_else}."),
        Decision::Answer(Answerable::Turn) => format!("may veto that turn, {or_else}."),
        Decision::Answer(_) => format!("may veto that card, {or_else}."),
    };
    Some(format!("{} {words}", mark(position.turn())))
}
