//! All that the cheat can say and call.

use dots_match::games::dots::{Dots, Ends};
use dots_match::{Action, Board, Call, Move, OfferKind, Seat, State};
use testkit_channel::call_of;
use testkit_channel::chain::{finish_channel, post_turns, start_clock};
use testkit_channel::pen::{Note, Pen, Signature, log_text};

use crate::ledger::secret;
use crate::{Draw, Scope};

/// The edges that the cheat chooses from. On 3x2 dots it takes the first of those that border the same squares.
fn choices(board: &Board) -> Vec<Move> {
    let mut moves = if board.ending().is_some() { Vec::new() } else { board.legal_moves() };
    if board.size().is_some_and(|grid| grid.square_count() == 2) {
        let side = |next: &Move| next.own::<Dots>().ok().map(|Ends(from, to)| (from.0 + to.0).cmp(&2));
        moves.sort_by_key(side);
        moves.dedup_by_key(|next| side(next));
    }
    moves
}

/// Every board on the way through any turn that follows `board`.
fn runs(board: &Board) -> Vec<Board> {
    let boards = choices(board).into_iter().map(|next| board.after_turn(&[next]).unwrap());
    boards
        .flat_map(|next| {
            [if next.line().ends_turn() { Vec::new() } else { runs(&next) }, vec![next]].concat()
        })
        .collect()
}

/// A message of the cheat's.
pub struct Word {
    pub text: String,
    pub note: Note,
    pub bytes: Vec<u8>,
}

pub struct Cheat {
    pub seat: Seat,
    pen: Pen,
    domain: [u8; 32],
}

impl Cheat {
    pub fn new(seat: Seat, open: &State) -> Self {
        Self { seat, pen: Pen::new(&secret(seat)), domain: open.channel().unwrap().domain.unwrap() }
    }

    fn sign(&self, board: &Board) -> Signature {
        self.pen.sign(&log_text(&self.domain, &board.packed_log()))
    }

    /// The messages that have `line` or continue it. The player looks at no other.
    pub fn words(&self, line: &Board, scope: &Scope) -> Vec<Word> {
        let turns = if line.standing().turn == self.seat { runs(line) } else { Vec::new() };
        let flags = |board| match (scope.has(Draw::Asks, board), scope.has(Draw::Offers, board)) {
            (true, _) => ["", " and agrees", " and declines"].iter(),
            (_, true) => ["", " and asks"].iter(),
            _ => [""].iter(),
        };
        let word = |board: &Board, flag: &str| {
            let own = (board.line().ends_turn() && !board.steps().is_empty()).then(|| self.sign(board));
            let is_turn = board.line().last_mover == Some(self.seat);
            let note = Note {
                last: own.filter(|_| is_turn),
                endorsement: own.filter(|_| !is_turn),
                asks_draw: flag == " and asks",
                agrees_draw: flag == " and agrees",
                declines_draw: flag == " and declines",
                ..Note::new(self.seat, board)
            };
            let text = format!("the cheat says {:?}{flag}", board.packed_log());
            Word { text, bytes: self.pen.seal(&self.domain, &note.body()), note }
        };
        turns.iter().chain([line]).flat_map(|board| flags(board).map(|flag| word(board, flag))).collect()
    }

    /// The calls that take the honest seat's signature of `board`.
    pub fn calls_with(&self, board: &Board, theirs: Signature) -> Vec<Call> {
        let answers = runs(board).into_iter().filter(|answer| answer.line().ends_turn());
        let mut calls: Vec<_> =
            answers.map(|answer| post_turns(self.seat, &answer, self.sign(&answer), theirs)).collect();
        let before = board.rewound(board.line().last_turn_at as usize).unwrap();
        if board.line().last_mover != Some(self.seat) {
            calls.push(post_turns(self.seat, board, theirs, self.sign(&before)));
        }
        if board.ending().is_some() {
            calls.push(finish_channel(
                board,
                Seat::BOTH.map(|seat| if seat == self.seat { self.sign(board) } else { theirs }),
            ));
        }
        calls
    }

    /// Those that take none.
    pub fn plain_calls(&self, state: &State, draws: bool) -> Vec<Call> {
        let moves = if state.turn() == Some(self.seat) { choices(&state.board) } else { Vec::new() };
        let mut actions: Vec<_> = moves.into_iter().map(|next| Action::Play(vec![next])).collect();
        actions.extend([
            Action::ClaimTimeout,
            Action::Resign,
            Action::RevokeDelegate,
            Action::Offer(OfferKind::Takeback),
        ]);
        if draws {
            actions.extend([
                Action::Offer(OfferKind::Draw),
                Action::Accept(OfferKind::Draw),
                Action::Decline,
            ]);
        }
        actions
            .into_iter()
            .map(|action| call_of(action, self.seat, state))
            .chain([start_clock(self.seat)])
            .collect()
    }
}
