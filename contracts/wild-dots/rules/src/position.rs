use core::cmp::Ordering;

use dots_rules::Position as Board;

use crate::ruleset::Question;
use crate::{
    Card, Character, Edge, Finish, Grid, Hand, Mode, Picks, Refusal, Ruleset, Seat, Square, Standing,
};

/// With at most this many dots each way, every action fits one byte of the log.
pub const MAX_DOTS: u32 = 8;

/// An answer to a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Chooses a character.
    Pick(Character),
    /// Seals the hand.
    Seal(Picks),
    /// Draws an edge.
    Edge(Edge),
    /// Plays a sealed card.
    Card(Card),
    /// Lets the opponent's action stand. On a full board it also means "I have no more cards to play".
    Allow,
}

/// What the seat on turn must decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Which character to be.
    Pick,
    /// Which three cards to hold.
    Seal,
    /// Which edge to draw or card to play.
    Move,
    /// Whether to undo the opponent's last action. A seat whose move is next may simply make it, which allows.
    Answer(Answerable),
    /// The board is full: whether to play a Mine before the count.
    LastCall,
}

/// An action that can be answered. A Shield or a Veto that is about a Mine names what that took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answerable {
    /// A whole turn of edges.
    Turn,
    /// A Pass.
    Pass,
    /// A Mine, and what it took.
    Mine(Blast),
    /// A Shield against the Mine that took these.
    Shield(Blast),
    /// A Veto.
    Veto(Option<Blast>),
}

/// The squares that a Mine took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blast(pub(crate) u64);

impl Blast {
    /// Its squares, row by row.
    pub fn squares(self, grid: Grid) -> impl Iterator<Item = Square> {
        grid.squares().filter(move |square| self.0 >> square.id() & 1 == 1)
    }
}

/// All that a Veto rewinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub(crate) board: Board,
    /// The edge with which the turn may not begin.
    pub(crate) vetoed: Option<Edge>,
    /// Whether the seat on turn has closed a square in this turn.
    pub(crate) mid_turn: bool,
}

/// A game at one moment. Only [`Self::act`] changes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) ruleset: Ruleset,
    pub(crate) now: Moment,
    /// What a Veto of the last turn or Pass puts in the place of `now`. The two swap, so a second Veto undoes the first.
    pub(crate) journal: Option<Moment>,
    /// None until it is sealed.
    pub(crate) hands: [Option<Hand>; 2],
    /// The seat that decides. After the end, the one that decided last.
    pub(crate) turn: Seat,
    /// None once the game is over.
    pub(crate) decision: Option<Decision>,
    /// Which seats have let a full board stand since the last card.
    pub(crate) content: [bool; 2],
    /// It never falls, so that no Veto takes a seat back to not having moved.
    pub(crate) action_count: u16,
}

impl Position {
    /// An empty board with no hand sealed. Refuses more than [`MAX_DOTS`] each way.
    pub fn new(grid: Grid, mode: Mode, first_seat: Seat) -> Result<Self, Refusal> {
        if grid.width().max(grid.height()) > MAX_DOTS {
            return Err(Refusal::InvalidGridSize);
        }
        let ruleset = Ruleset::new(mode);
        Ok(Self {
            ruleset,
            now: Moment { board: Board::new(grid, first_seat), vetoed: None, mid_turn: false },
            journal: None,
            hands: [None; 2],
            turn: first_seat,
            decision: Some(if ruleset.awaits_character(first_seat) {
                Decision::Pick
            } else {
                Decision::Seal
            }),
            content: [false; 2],
            action_count: 0,
        })
    }

    /// The mode, and the characters picked.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The edges, the squares as Mines have left them, and whose move is next.
    pub fn board(&self) -> &Board {
        &self.now.board
    }

    /// The board's size.
    pub fn grid(&self) -> Grid {
        self.board().grid()
    }

    /// None until the seat has sealed.
    pub fn hand(&self, seat: Seat) -> Option<&Hand> {
        self.hands[seat.index()].as_ref()
    }

    /// None once the game is over.
    pub fn decision(&self) -> Option<Decision> {
        self.decision
    }

    /// The seat that decides, which need not be the one whose move is next.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// The edge with which this turn may not begin.
    pub fn vetoed_edge(&self) -> Option<Edge> {
        self.now.vetoed.filter(|_| self.board().move_count() + 1 < self.grid().edge_count())
    }

    /// The squares that an answer would hand over.
    pub fn contested(&self) -> Option<Blast> {
        match self.decision? {
            Decision::Answer(Answerable::Mine(blast) | Answerable::Shield(blast)) => Some(blast),
            Decision::Answer(Answerable::Veto(blast)) => blast,
            _ => None,
        }
    }

    /// None until the board is full and nobody answers.
    pub fn finish(&self) -> Option<Finish> {
        let strength = |seat| (self.board().score(seat), self.ruleset.ask(seat, Question::WinsTie));
        self.decision.is_none().then(|| match strength(Seat::Zero).cmp(&strength(Seat::One)) {
            Ordering::Greater => Finish::Won(Seat::Zero),
            Ordering::Less => Finish::Won(Seat::One),
            Ordering::Equal => Finish::Drawn,
        })
    }

    /// What the seat on turn is taken to do when its time runs out. None where that loses the game.
    ///
    /// It is an action and not the end, or the leader could keep silent to deny the opponent their last call.
    pub fn silence(&self) -> Option<Action> {
        (self.decision.is_some() && self.is_full()).then_some(Action::Allow)
    }

    /// What the table's referee needs to know. Every action counts as a move.
    pub fn standing(&self) -> Standing {
        Standing {
            first_seat: self.board().first_seat(),
            turn: self.turn,
            move_count: self.action_count.into(),
            finish: self.finish(),
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.board().move_count() == self.grid().edge_count()
    }

    pub(crate) fn holds_cards(&self, seat: Seat) -> bool {
        self.hand(seat).is_some_and(|hand| hand.sealed().next().is_some())
    }
}
