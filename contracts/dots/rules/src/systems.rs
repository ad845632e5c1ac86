//! A move, as five steps. Each takes what the one before it returns, and nothing else can make
//! those values, so the steps run in this order or not at all. Only the first can refuse.

use crate::{Dot, Edge, Position, Refusal, Seat, Square, Status};

impl Position {
    /// Runs the five systems. A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, from: Dot, to: Dot) -> Result<Move, Refusal> {
        let legal = validation(self, seat, from, to)?;
        let placed = edge_placement(self, legal);
        let closed = square_closure(self, placed);
        let turned = extra_turn(self, closed);
        Ok(status(self, turned))
    }

    /// Plays an edge for the seat on turn.
    pub fn play_edge(&mut self, edge: Edge) -> Result<Move, Refusal> {
        let (from, to) = self.grid.ends(edge);
        self.play(self.turn, from, to)
    }
}

/// An edge that the seat on turn may draw.
#[must_use]
pub struct Legal(Edge);

/// An edge just drawn.
#[must_use]
pub struct Placed(Edge);

/// An edge just drawn, and the squares that it closed.
#[must_use]
pub struct Closed {
    edge: Edge,
    squares: [Option<Square>; 2],
    count: u16,
}

/// A move whose turn is settled.
#[must_use]
pub struct Turned {
    closed: Closed,
    mover: Seat,
}

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who made it.
    pub seat: Seat,
    /// The edge drawn.
    pub edge: Edge,
    /// The squares that it closed, in the order of [`Grid::squares_beside`](crate::Grid::squares_beside).
    pub squares: [Option<Square>; 2],
    /// 0 to 2.
    pub squares_closed: u32,
    /// The seat that moves next.
    pub turn_after: Seat,
    /// The game's status after it.
    pub status: Status,
}

/// Checks, in order: the game is on, it is this seat's turn, the dots are on the board and
/// adjacent, and the edge is free.
pub fn validation(position: &Position, seat: Seat, from: Dot, to: Dot) -> Result<Legal, Refusal> {
    if position.finish().is_some() {
        return Err(Refusal::GameOver);
    }
    if seat != position.turn {
        return Err(Refusal::NotYourTurn);
    }
    let edge = position.grid.edge(from, to)?;
    if position.is_drawn(edge) {
        return Err(Refusal::EdgeDrawn);
    }
    Ok(Legal(edge))
}

/// Draws the edge and counts the move.
pub fn edge_placement(position: &mut Position, Legal(edge): Legal) -> Placed {
    position.drawn.insert(edge.index());
    position.move_count += 1;
    Placed(edge)
}

/// Gives the mover whichever of the two squares beside the edge now have four sides.
pub fn square_closure(position: &mut Position, Placed(edge): Placed) -> Closed {
    let mut squares = position.grid.squares_beside(edge);
    let mut count = 0;
    for beside in &mut squares {
        match *beside {
            Some(square) if position.sides_drawn(square) == 4 => {
                count += 1;
                if position.turn == Seat::One {
                    position.closed_by_one.insert(square.index());
                }
            }
            _ => *beside = None,
        }
    }
    position.score[position.turn.index()] += count;
    Closed { edge, squares, count }
}

/// Closing a square keeps the turn and lengthens the chain; anything else passes the turn.
pub fn extra_turn(position: &mut Position, closed: Closed) -> Turned {
    let mover = position.turn;
    if closed.count == 0 {
        position.turn = mover.other();
        position.chain = 0;
    } else {
        position.chain += closed.count;
        let longest = &mut position.longest_chain[mover.index()];
        *longest = position.chain.max(*longest);
    }
    Turned { closed, mover }
}

/// Decides whether the game goes on, is won or is drawn.
pub fn status(position: &Position, Turned { closed, mover }: Turned) -> Move {
    Move {
        seat: mover,
        edge: closed.edge,
        squares: closed.squares,
        squares_closed: closed.count.into(),
        turn_after: position.turn,
        status: position.status(),
    }
}
