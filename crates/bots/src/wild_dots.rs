//! Wild Dots: a Dots bot draws the edges, and a card is played when playing the game out shows a gain.
//!
//! A bot gets a [`View`], so it cannot know the other hand. Its own follows from its seed: keep that secret.

use alloc::vec::Vec;

use dots_rules::Position as Board;
use wild_dots_rules::{Action, Answerable, Card, Decision, Edge, Grid, LastTurn, Picks, View};

use crate::Budget;
use crate::chance::shuffle;
pub use crate::dots::Level;
use crate::dots::choose_with;

/// The least margin for which a Pass, or a Veto of a turn, is spent.
const WORTH_A_CARD: i32 = 2;
/// With more safe edges than this, a playout says little about who will have control.
const HORIZON: usize = 4;
/// For each move of a playout.
const PLAYOUT_NODES: u64 = 1_000;

/// One action for the seat on turn, whose view it must be. None when the game is over.
pub fn choose(view: &View, level: Level, seed: u64, budget: Budget) -> Option<Action> {
    let decision = view.decision()?;
    let stream = view.standing().move_count;
    let mut legal: Vec<_> = view.legal_actions().collect();
    shuffle(&mut legal, seed, stream);
    if decision == Decision::Seal {
        return Some(Action::Seal(hand(view.grid(), seed, stream)));
    }
    if level == Level::Random || legal.iter().any(|action| matches!(action, Action::Pick(_))) {
        return legal.first().copied();
    }
    let playout = Playout { seed, budget: budget.with_nodes(budget.nodes.min(PLAYOUT_NODES)) };
    let (board, vetoed) = (view.board(), view.vetoed_edge());
    let is_wanted = |action: &&Action| match (**action, decision) {
        (Action::Card(Card::Veto), Decision::Answer(Answerable::Turn)) => {
            view.last_turn().is_some_and(|turn| playout.gain_by_veto(board, turn) >= WORTH_A_CARD)
        }
        // The opponent thought that it was worth a card.
        (Action::Card(Card::Shield | Card::Veto), _) => true,
        _ => false,
    };
    let is_due = |action: &&Action| match **action {
        // A Mine takes its square as well at the end, and until then it may be anything.
        Action::Card(Card::Mine(_)) => board.finish().is_some(),
        Action::Card(Card::Pass) => playout.gain_by_pass(board, vetoed) >= WORTH_A_CARD,
        _ => false,
    };
    if let Some(card) = legal.iter().find(is_wanted).or_else(|| legal.iter().find(is_due)) {
        return Some(*card);
    }
    if board.turn() != view.turn() || board.finish().is_some() {
        return Some(Action::Allow);
    }
    let edge = choose_with(board, level, seed, budget)?.edge;
    Some(Action::Edge(if Some(edge) == vetoed { playout.best_but(board, edge)?.1 } else { edge }))
}

/// Each of the eight kinds of hand is as likely as another, and so is each square for a Mine.
fn hand(grid: Grid, seed: u64, stream: u32) -> Picks {
    let mut squares: Vec<_> = grid.squares().collect();
    let mut kinds: Vec<u8> = (0..Card::KINDS_OF_HAND).collect();
    shuffle(&mut squares, seed, stream);
    shuffle(&mut kinds, !seed, stream);
    Card::hand_of_kind(kinds[0], |slot| Card::Mine(squares[slot % squares.len()]))
}

/// Judges a board by letting the `chain` bot play both sides to the end, with no cards.
struct Playout {
    seed: u64,
    budget: Budget,
}

impl Playout {
    fn gain_by_pass(&self, board: &Board, vetoed: Option<Edge>) -> i32 {
        if !is_near_the_end(board) {
            return 0;
        }
        let passed = self.margin(board, None);
        let drawn = vetoed.and_then(|edge| self.best_but(board, edge)).map_or(passed, |(margin, _)| margin);
        -passed - drawn
    }

    /// For the seat that did not make the turn.
    fn gain_by_veto(&self, board: &Board, turn: LastTurn) -> i32 {
        if !is_near_the_end(board) {
            return 0;
        }
        let mut before = Board::new(board.grid(), board.first_seat());
        for edge in board.grid().edges().filter(|edge| board.is_drawn(*edge) && !turn.drew(*edge)) {
            let _ = before.play_edge(edge);
        }
        let closed = |board: &Board| board.grid().squares().filter_map(|it| board.owner(it)).count() as i32;
        let made = closed(board) - closed(&before) - self.margin(board, None);
        self.best_but(&before, turn.first).map_or(0, |(margin, _)| made - margin)
    }

    fn best_but(&self, board: &Board, vetoed: Edge) -> Option<(i32, Edge)> {
        let mut edges: Vec<_> = board.free_edges().filter(|edge| *edge != vetoed).collect();
        shuffle(&mut edges, self.seed, board.move_count());
        if !is_near_the_end(board) {
            edges.retain(|edge| is_safe(board, *edge));
            edges.truncate(1);
        }
        edges.into_iter().map(|edge| (self.margin(board, Some(edge)), edge)).max_by_key(|(margin, _)| *margin)
    }

    /// The open squares that the seat on turn gets, less the other's.
    fn margin(&self, board: &Board, first: Option<Edge>) -> i32 {
        let (seat, mut board, mut margin) = (board.turn(), board.clone(), 0);
        let choice = |board: &Board| Some(choose_with(board, Level::Chain, self.seed, self.budget)?.edge);
        let mut next = first.or_else(|| choice(&board));
        while let Some(played) = next.and_then(|edge| board.play_edge(edge).ok()) {
            margin += played.squares_closed as i32 * if played.seat == seat { 1 } else { -1 };
            next = choice(&board);
        }
        margin
    }
}

fn is_safe(board: &Board, edge: Edge) -> bool {
    board.grid().squares_beside(edge).into_iter().flatten().all(|square| board.sides_drawn(square) < 2)
}

fn is_near_the_end(board: &Board) -> bool {
    board.free_edges().filter(|edge| is_safe(board, *edge)).count() <= HORIZON
}
