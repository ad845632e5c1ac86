//! Why an edge is played: what it does now, and what perfect play makes of it.

use dots_bots::dots::{Level, choose_with};
use dots_rules::{Edge, Position};

use super::idea::{Haul, Idea, Kind, after, can_double_deal, safe_edges};
use crate::prelude::*;
use crate::tutor::{EXPLAINING, Outlook, counted};

/// From this length on, whoever takes a chain can double-deal.
const LONG_CHAIN: usize = 3;

/// What happens in one line of perfect play after the edge.
struct Sequel {
    /// The mover's, at the end.
    margin: i32,
    /// Whether the mover's present turn ends with a double-deal.
    double_deals: bool,
    /// Whether the first long chain or loop after the edge is opened by the opponent.
    wins_control: bool,
}

impl Sequel {
    /// None if a move of the line cannot be proved best.
    fn of(start: &Position, edge: Edge) -> Option<Self> {
        let (seat, mut position, mut nodes) = (start.turn(), after(start, edge), EXPLAINING.nodes);
        let (mut is_same_turn, mut double_deals, mut opener) = (true, false, None);
        while let Some(choice) = choose_with(&position, Level::Expert, 0, EXPLAINING.with_nodes(nodes)) {
            nodes = nodes.checked_sub(choice.nodes).filter(|_| choice.exact)?;
            is_same_turn &= position.turn() == seat;
            if opener.is_none() {
                let Idea { kind, squares } = Idea::of(&position, choice.edge);
                double_deals |= is_same_turn && kind == Kind::DoubleDeal;
                opener = (kind == Kind::Sacrifice && squares.len() >= LONG_CHAIN).then_some(position.turn());
            }
            position.play_edge(choice.edge).ok()?;
        }
        let margin = position.score(seat).cast_signed() - position.score(seat.other()).cast_signed();
        Some(Self { margin, double_deals, wins_control: opener == Some(seat.other()) })
    }
}

/// The sentence, without the edge's name at its start or a full stop.
pub fn of(position: &Position, edge: Edge, known: Outlook) -> String {
    let sequel = known.allows_search().then(|| Sequel::of(position, edge)).flatten();
    let outlook = sequel.as_ref().map_or(known, |sequel| Outlook::Value(sequel.margin));
    format!("{}; {}", purpose(position, edge, sequel.as_ref()), outlook.words(true))
}

fn purpose(position: &Position, edge: Edge, sequel: Option<&Sequel>) -> String {
    let Idea { kind, squares } = Idea::of(position, edge);
    let (amount, next) = (counted(squares.len(), "square"), after(position, edge));
    let has_safe_edge = |position: &Position| safe_edges(position).next().is_some();
    let wins_control = sequel.is_some_and(|sequel| sequel.wins_control);
    let control = if wins_control { ", and leaves the opponent to open the next long chain" } else { "" };
    match kind {
        Kind::Safe => format!("gives nothing away{control}"),
        Kind::Neglect => format!("leaves {amount} for the opponent"),
        Kind::DoubleDeal => {
            let duty = if has_safe_edge(&Haul::of(&next).rest) { "move" } else { "open the next chain" };
            format!("is a double-deal: it hands back {amount}, so that the opponent must {duty}")
        }
        Kind::Capture if sequel.is_some_and(|sequel| sequel.double_deals) => {
            "takes what can be taken before a double-deal, which keeps control".into()
        }
        Kind::Capture if can_double_deal(position) => {
            let rest = Haul::of(position).rest;
            let left = rest.grid().squares().filter(|square| rest.owner(*square).is_none()).count();
            format!("takes {amount} rather than double-deal, with {left} left to play for")
        }
        Kind::Capture if squares.len() == 1 => "takes the square on offer".into(),
        Kind::Capture => format!("starts on the {amount} on offer"),
        Kind::Sacrifice if has_safe_edge(position) => format!("sacrifices {amount}{control}"),
        Kind::Sacrifice if squares.len() == 2 && !can_double_deal(&next) => {
            format!("opens a pair in the middle, where it cannot be handed back{control}")
        }
        Kind::Sacrifice => format!("gives away {amount}, as no edge is safe{control}"),
    }
}
