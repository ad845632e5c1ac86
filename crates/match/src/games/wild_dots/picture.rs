//! A Wild Dots position as clients draw it.

use serde::Serialize;
use wild_dots_rules::{Action, Answerable, Card, Character, Decision, Edge, Position};

use super::{Face, Play, outlook};
use crate::games::dots::Ends;
use crate::prelude::*;
use crate::{Dot, Game, Seat, Step, Turns};

/// A card is text, like the move that plays it: `veto`, `mine B2`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WildDotsPosition {
    #[cfg_attr(feature = "typescript", ts(type = "'wild-dots'"))]
    game: &'static str,
    /// Width and height in dots, 2 to 8 each.
    dots: (u32, u32),
    #[cfg_attr(feature = "typescript", ts(type = "'cards' | 'characters'"))]
    mode: &'static str,
    #[serde(flatten)]
    turns: Turns,
    /// Edges, and words such as `seal` and `veto`. Those that a Veto rewound stay in the list.
    #[cfg_attr(feature = "typescript", ts(type = "Array<[[number, number], [number, number]] | string>"))]
    moves: Vec<Play>,
    /// The squares that each of `moves` closed at the time.
    closed: Vec<u32>,
    /// The places in `moves` of the edges that are on the board.
    drawn: Vec<usize>,
    /// Each square's owner, row by row.
    owners: Vec<Option<Seat>>,
    score: [u32; 2],
    longest_chain: [u32; 2],
    /// What the seat on turn must decide. `turn`, `pass`, `mine`, `shield` and `veto` ask for an answer to that.
    #[cfg_attr(
        feature = "typescript",
        ts(
            type = "'pick' | 'seal' | 'move' | 'turn' | 'pass' | 'mine' | 'shield' | 'veto' | 'last-call' | null"
        )
    )]
    decision: Option<&'static str>,
    hands: [Holding; 2],
    /// Each character that can be picked, and its power in words.
    powers: Vec<(&'static str, &'static str)>,
    /// The edge with which this turn may not begin.
    vetoed: Option<(Dot, Dot)>,
    /// The edges that a Veto would take back, if the decision is about a turn.
    last_turn: Vec<(Dot, Dot)>,
    /// The squares that an answer would hand over, if the decision is about a Mine.
    contested: Vec<u32>,
    /// The squares that each of `moves` took from the other seat.
    taken: Vec<u32>,
    /// Whether the seat on turn may draw an edge. If it has something to answer, the edge allows that.
    may_draw: bool,
    /// On a full board, the Mines that the seat on turn needs to win, if nobody answers them.
    winning_mines: Vec<String>,
    /// By the seat that asks, whether a takeback would have both hands sealed anew.
    takeback_reseals: [bool; 2],
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Holding {
    character: Option<&'static str>,
    played: Vec<String>,
    /// Null for a card that lies face down.
    sealed: Vec<Option<String>>,
}

impl Holding {
    fn new(position: &Position, seat: Seat) -> Self {
        let name = |card: Card| Face::of(position.grid(), card).to_string();
        let hand = position.hand(seat);
        Self {
            character: position.ruleset().character(seat).map(Character::name),
            played: hand.map_or(Vec::new(), |hand| hand.played().map(name).collect()),
            sealed: hand.map_or(Vec::new(), |hand| hand.sealed().map(|card| card.map(name)).collect()),
        }
    }
}

impl WildDotsPosition {
    pub(super) fn new(position: &Position, turns: Turns, steps: &[Step<Play>]) -> Self {
        let (board, grid) = (position.board(), position.grid());
        let stands = |index: &usize| {
            let made = steps[*index].made;
            let is_it = |edge: Edge| board.is_drawn(edge) && Play::Edge(Ends::of(grid, edge)) == made;
            made.edge().is_some_and(|ends| ends.on(grid).is_ok_and(is_it))
                && steps[index + 1..].iter().all(|later| later.made != made)
        };
        let last_turn = position.view(None).last_turn();
        let is_at_stake = |edge: &Edge| last_turn.is_some_and(|turn| turn.drew(*edge));
        let moves: Vec<_> = steps.iter().map(|step| step.made).collect();
        let winning_mines = outlook::winning_mines(position, position.turn()).unwrap_or_default();
        Self {
            taken: outlook::taken(position, steps),
            may_draw: position.legal_actions().any(|action| matches!(action, Action::Edge(_))),
            winning_mines: winning_mines.into_iter().map(|mine| Face::of(grid, mine).to_string()).collect(),
            takeback_reseals: Seat::BOTH.map(|asker| position.kept_by_takeback(&moves, asker) == Ok(0)),
            game: Position::FACTS.name,
            dots: (grid.width(), grid.height()),
            mode: position.ruleset().mode().name(),
            turns,
            moves,
            closed: steps.iter().map(|step| step.squares_closed).collect(),
            drawn: (0..steps.len()).filter(stands).collect(),
            owners: grid.squares().map(|square| board.owner(square)).collect(),
            score: Seat::BOTH.map(|seat| board.score(seat)),
            longest_chain: Seat::BOTH.map(|seat| board.longest_chain(seat)),
            decision: position.decision().map(decision_name),
            hands: Seat::BOTH.map(|seat| Holding::new(position, seat)),
            powers: Character::ALL.map(|character| (character.name(), character.power())).into(),
            vetoed: position.vetoed_edge().map(|edge| grid.ends(edge)),
            last_turn: grid.edges().filter(is_at_stake).map(|edge| grid.ends(edge)).collect(),
            contested: position
                .contested()
                .map_or(Vec::new(), |blast| blast.squares(grid).map(|it| it.id()).collect()),
        }
    }
}

fn decision_name(decision: Decision) -> &'static str {
    match decision {
        Decision::Pick => "pick",
        Decision::Seal => "seal",
        Decision::Move => "move",
        Decision::Answer(Answerable::Turn) => "turn",
        Decision::Answer(Answerable::Pass) => "pass",
        Decision::Answer(Answerable::Mine(_)) => "mine",
        Decision::Answer(Answerable::Shield(_)) => "shield",
        Decision::Answer(Answerable::Veto(_)) => "veto",
        Decision::LastCall => "last-call",
    }
}
