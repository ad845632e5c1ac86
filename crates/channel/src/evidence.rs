//! What the relay's messages prove to someone without a key. Each part only gets better, so a cheat cannot displace it.

use alloc::vec::Vec;

use dots_match::{Board, Ending, Offer, OfferKind, Seat, State};

use crate::due_call::Kind;
use crate::keys::{Keys, Signature, Text};
use crate::message::Message;

/// A log with the two signatures that a call takes.
#[derive(Clone, Debug)]
pub(crate) struct SignedLog {
    pub board: Board,
    /// The last mover's, then the other seat's.
    signatures: [Signature; 2],
    pub heard_at: u64,
    /// The message that brought it.
    pub bytes: Vec<u8>,
}

/// A resignation that `resign_channel` would take.
#[derive(Clone, Debug)]
pub(crate) struct Resigned {
    pub board: Board,
    pub loser: Seat,
    by_seat: [Signature; 2],
    pub heard_at: u64,
}

/// The evidence of one match, with the contract's latest state.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub chain: State,
    /// The keys of the round that the other fields belong to.
    keys: Option<Keys>,
    /// The postable log of the highest rank. Of equals, the first.
    pub best: Option<SignedLog>,
    /// A finished log that both have signed.
    pub finished: Option<SignedLog>,
    /// Only a pooled match takes a resignation, so any other has none.
    pub is_pooled: bool,
    pub resigned: Option<Resigned>,
    /// The highest move count at which each seat has asked for a draw, and has agreed to one.
    asked_draw_at: [Option<usize>; 2],
    agreed_draw_at: [Option<usize>; 2],
}

impl Evidence {
    pub fn new(chain: State) -> Self {
        let keys = Keys::of(&chain);
        let mut evidence = Self {
            chain,
            keys,
            best: None,
            finished: None,
            is_pooled: false,
            resigned: None,
            asked_draw_at: [None; 2],
            agreed_draw_at: [None; 2],
        };
        evidence.note_offer();
        evidence
    }

    /// Whether this begins another round. A read from before the channel opened, or of an older revision, is passed over.
    pub fn read(&mut self, chain: State) -> bool {
        let (keys, revision) = (Keys::of(&chain), self.chain.revision());
        if chain.revision() < revision
            || (chain.revision() == revision && keys.is_none() && self.keys.is_some())
        {
            return false;
        }
        if keys != self.keys {
            *self = Self { is_pooled: self.is_pooled, ..Self::new(chain) };
            return true;
        }
        self.chain = chain;
        self.note_offer();
        false
    }

    /// None unless a seat of this channel signed these bytes.
    pub fn hear(&mut self, bytes: &[u8], now: u64) -> Option<Message> {
        let keys = self.keys?;
        let message = Message::read(bytes, &keys, &self.chain.board)?;
        let (board, line, sender) = (&message.board, message.board.line(), message.sender.index());
        let moves = Some(board.steps().len());
        self.asked_draw_at[sender] = self.asked_draw_at[sender].max(moves.filter(|_| message.asks_draw));
        self.agreed_draw_at[sender] = self.agreed_draw_at[sender].max(moves.filter(|_| message.agrees_draw));

        let signed = |others: Option<Signature>, others_moves: u32| {
            let (mover, signatures) = (line.last_mover?, [message.last?, others?]);
            let is_sound = keys.has_signed(mover, Text::Log(board), signatures[0])
                && keys.has_signed(
                    mover.other(),
                    Text::Log(&board.rewound(others_moves as usize).ok()?),
                    signatures[1],
                );
            is_sound.then(|| SignedLog {
                board: board.clone(),
                signatures,
                heard_at: now,
                bytes: bytes.into(),
            })
        };
        if line.ends_turn() && line.turns > self.best.as_ref().map_or(1, |best| best.board.line().turns) {
            self.best = signed(message.previous, line.last_turn_at).or(self.best.take());
        }
        if board.ending().is_some() && self.finished.is_none() {
            self.finished = signed(message.endorsement, line.standing.move_count);
        }
        if self.is_pooled && self.resigned.is_none() {
            self.resigned = Resigned::of(&message, &keys, now);
        }
        Some(message)
    }

    /// Whether the other seat has signed every move that the message says it made.
    pub fn is_shared(&self, message: &Message) -> bool {
        let (line, other) = (message.board.line(), message.sender.other());
        let (moves, signature) = match line.last_mover {
            None => return false,
            Some(mover) if mover == other => (line.standing.move_count, message.last),
            Some(_) if line.last_turn_at == 0 => return true,
            Some(_) => (line.last_turn_at, message.previous),
        };
        let signed = message.board.rewound(moves as usize).ok().zip(signature).zip(self.keys);
        signed.is_some_and(|((board, signature), keys)| keys.has_signed(other, Text::Log(&board), signature))
    }

    /// Whether signed logs still count.
    pub fn is_live(&self) -> bool {
        self.chain.ending.is_none() && self.chain.stage().takes_signatures()
    }

    /// The best log, if `post_turns` would take it in place of the contract's.
    pub fn outranking(&self) -> Option<&SignedLog> {
        self.best.as_ref().filter(|best| best.board.line().turns > self.chain.board.line().turns)
    }

    /// Whether the seat on turn agreed to the draw that the other asked for, so that a claim would punish it for waiting.
    pub fn is_draw_agreed(&self) -> bool {
        let Ending::Timeout { winner } = self.chain.ending_on_time() else { return false };
        let here = Some(self.chain.board.steps().len());
        self.asked_draw_at[winner.index()] == here && self.agreed_draw_at[winner.other().index()] == here
    }

    /// An offer on chain counts as agreeing, since the first release's clients send no agreement over the relay.
    fn note_offer(&mut self) {
        if let Some(Offer { by, kind: OfferKind::Draw }) = self.chain.offer() {
            let agreed = &mut self.agreed_draw_at[by.index()];
            *agreed = (*agreed).max(Some(self.chain.board.steps().len()));
        }
    }
}

impl Resigned {
    fn of(message: &Message, keys: &Keys, now: u64) -> Option<Self> {
        let (board, loser, winner) = (message.board.clone(), message.sender, message.sender.other());
        let mut by_seat = [Signature::NONE; 2];
        by_seat[loser.index()] = message.sound_resignation(keys)?;
        let signed = board.rewound(board.line().moves_signed_by(winner) as usize).ok()?;
        if !signed.steps().is_empty() {
            let given = if board.line().last_mover == Some(winner) { message.last } else { message.previous };
            by_seat[winner.index()] = given.filter(|it| keys.has_signed(winner, Text::Log(&signed), *it))?;
        }
        Some(Self { board, loser, by_seat, heard_at: now })
    }

    pub fn call(&self) -> Kind {
        Kind::Resign { board: self.board.clone(), by_seat: self.by_seat, loser: self.loser }
    }
}

impl SignedLog {
    pub fn post(&self) -> Kind {
        let [last, previous] = self.signatures;
        Kind::Post { board: self.board.clone(), last, previous }
    }

    pub fn finish(&self) -> Kind {
        let mut by_seat = self.signatures;
        if self.board.line().last_mover == Some(Seat::One) {
            by_seat.reverse();
        }
        Kind::Finish { board: self.board.clone(), by_seat }
    }
}
