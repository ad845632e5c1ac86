//! The cheat. It hears all that the honest seat says or submits at once, and its own calls land at once.

use dots_match::{Action, Board, Call, OfferKind, Seat, Stage};

use crate::chain::{finish_channel, open_channel, post_turns, start_clock};
use crate::client::Letter;
use crate::pen::{Note, Pen, Signature, log_text};
use crate::world::{World, call_of};
use crate::{ALLOWANCE, START};

#[derive(Clone, Copy)]
enum Trick {
    /// Signs another answer to the latest turn, or to an earlier one.
    Fork,
    /// Shows the start of a turn.
    Tease,
    SignLaxly,
    /// Sends again what either seat has said, sometimes damaged.
    Replay,
    /// Posts a log that the honest seat has signed, or an answer to one that it has never shown.
    Post,
    PostLaxly,
    /// Posts a log with the honest seat's signature of another.
    PostForgery,
    Finish,
    MoveOnChain,
    StartClock,
    Offer,
    /// Takes the position on chain, and offers a draw there.
    PostAndOffer,
    /// Asks for a draw. Once it is offered, it goes on signing turns, and accepts at any time.
    AskDraw,
    /// Says that it agrees to a draw, and may offer it.
    AgreeToDraw,
    RevokeKey,
    Resign,
    /// Says nothing until just before the deadline, or for an allowance or two.
    Stall,
    Leave,
}

use Trick::*;

/// Each as often as it should be chosen.
const TRICKS: &[Trick] = &[
    Fork,
    Fork,
    Tease,
    SignLaxly,
    SignLaxly,
    Replay,
    Post,
    Post,
    Post,
    Post,
    Post,
    PostLaxly,
    PostForgery,
    Finish,
    MoveOnChain,
    MoveOnChain,
    MoveOnChain,
    StartClock,
    Offer,
    PostAndOffer,
    PostAndOffer,
    AskDraw,
    AskDraw,
    AskDraw,
    AgreeToDraw,
    AgreeToDraw,
    RevokeKey,
    Resign,
    Stall,
    Stall,
    Leave,
];

pub struct Cheat {
    seat: Seat,
    pen: Pen,
    /// The key that it opens with, and when.
    opening: Option<([u8; 32], u64)>,
    /// The few that this cheat is given to, and the seconds in which it plays one.
    tricks: Vec<Trick>,
    trick_odds: u32,
    /// It answers in one second of this many, as an honest opponent would.
    answer_odds: u32,
    silent_until: u64,
    /// The logs that the honest seat has signed, oldest first.
    signed: Vec<(Board, Signature)>,
    answered: Option<Board>,
    /// All that has crossed the relay.
    heard: Vec<Letter>,
    letters: Vec<Letter>,
}

impl Cheat {
    pub fn new(seat: Seat, honest_key: [u8; 32], world: &mut World) -> Self {
        let pen = if world.one_in(40) { Pen::WEAK } else { Pen::new(&[7; 32]) };
        let key = if world.one_in(60) { honest_key } else { pen.key() };
        Self {
            seat,
            pen,
            opening: (!world.one_in(40))
                .then_some((key, START + world.pick(&[1, 1, 1, 4, 4, 4, 4, 25, ALLOWANCE]))),
            tricks: (0..world.random.u32(1..6)).map(|_| world.pick(TRICKS)).collect(),
            trick_odds: world.pick(&[4, 12, 40, 120]),
            answer_odds: world.pick(&[1, 1, 3, 20]),
            silent_until: 0,
            signed: Vec::new(),
            answered: None,
            heard: Vec::new(),
            letters: Vec::new(),
        }
    }

    pub fn overhear(&mut self, message: Vec<u8>) {
        self.heard.push(message.into());
    }

    pub fn learn(&mut self, board: Board, signature: Signature) {
        if self.signed.last().is_none_or(|(latest, _)| board.steps().len() > latest.steps().len()) {
            self.signed.push((board, signature));
        }
    }

    /// One second. It is keener while a transaction of the honest seat's is about to land.
    pub fn tick(&mut self, world: &mut World) -> Vec<Letter> {
        let state = world.state();
        let gains = state.ending_on_time().winner() != Some(self.seat.other());
        // Sooner or later somebody ends any match whose deadline has passed.
        if world.is_overdue_at(world.now) && (gains || world.one_in(40)) {
            self.act(Action::ClaimTimeout, world);
        }
        // With a draw to fall back on, a turn costs it nothing.
        if world.state().offer().is_some_and(|offer| offer.by != self.seat) && world.one_in(5) {
            match self.latest(world).filter(|_| !world.one_in(4)) {
                Some(latest) => _ = self.sign_after(&latest, false, world),
                None => self.act(Action::Accept(OfferKind::Draw), world),
            }
        }
        if let Some((key, _)) = self.opening.take_if(|(_, at)| *at <= world.now) {
            self.send(open_channel(self.seat, key), world);
        }
        if world.now >= self.silent_until {
            if world.one_in(if world.has_due() { self.trick_odds.min(4) } else { self.trick_odds }) {
                let trick = world.pick(&self.tricks);
                self.play(trick, world);
            } else if world.one_in(self.answer_odds) {
                self.answer(world);
            }
        }
        self.heard.extend(self.letters.iter().cloned());
        std::mem::take(&mut self.letters)
    }

    fn answer(&mut self, world: &mut World) -> Option<()> {
        let (stage, latest) = (world.state().stage(), self.latest(world));
        if stage.takes_signatures() && latest.is_some() && latest != self.answered {
            self.answered.clone_from(&latest);
            return self.sign_after(&latest?, false, world);
        }
        let is_due = stage == Stage::OnChain || (stage != Stage::Open && self.opening.is_none());
        if is_due && world.one_in(20) { self.play(MoveOnChain, world) } else { None }
    }

    fn play(&mut self, trick: Trick, world: &mut World) -> Option<()> {
        match trick {
            Fork => {
                let base = self.any_signed(world).map(|(board, _)| board).or_else(|| self.latest(world))?;
                self.sign_after(&base, false, world)?;
            }
            SignLaxly => {
                self.answered = self.latest(world);
                self.sign_after(&self.answered.clone()?, true, world)?;
            }
            Tease => {
                let base = self.latest(world)?;
                let board = base.after_turn(world.random_turn(&base).get(..1)?).unwrap();
                let note = Note { asks_draw: world.random.bool(), ..Note::new(self.seat, &board) };
                self.letters.push(self.pen.seal(&domain(world)?, &note.body()).into());
            }
            Replay => {
                let mut letter = world.random.choice(&self.heard)?.clone();
                if world.one_in(3) {
                    let at = world.random.usize(..letter.bytes.len());
                    letter.bytes[at] ^= 1;
                }
                self.letters.push(letter);
            }
            Post | PostLaxly | PostForgery => {
                let (base, theirs) = self.any_signed(world)?;
                let theirs = if let PostForgery = trick { self.signed[0].1 } else { theirs };
                let board = if world.one_in(4) { base.clone() } else { longest_answer(&base, world) };
                self.post(&board, theirs, matches!(trick, PostLaxly), world)?;
            }
            PostAndOffer => {
                let (board, theirs) = self.signed.last()?.clone();
                if world.state().board.line().turns < board.line().turns {
                    self.post(&board, theirs, false, world)?;
                }
                self.act(Action::Offer(OfferKind::Draw), world);
            }
            AskDraw | AgreeToDraw => {
                // The honest seat's line ends in its own turn, or in the answer to that.
                let sent = self.heard.iter().rev().find_map(|letter| letter.signed_turn.clone());
                let board =
                    self.latest(world).into_iter().chain(sent).max_by_key(|board| board.line().turns)?;
                let agrees_draw = matches!(trick, AgreeToDraw);
                let note = Note { asks_draw: !agrees_draw, agrees_draw, ..Note::new(self.seat, &board) };
                self.letters.push(self.pen.seal(&domain(world)?, &note.body()).into());
                if agrees_draw && world.random.bool() {
                    self.play(PostAndOffer, world);
                }
            }
            Finish => {
                let (board, theirs) = self.signed.last()?.clone();
                let mut by_seat = [theirs; 2];
                by_seat[self.seat.index()] = self.sign(&board, false, world)?;
                self.send(finish_channel(&board, by_seat), world);
            }
            MoveOnChain => {
                let board =
                    Some(world.state()).filter(|state| state.turn() == Some(self.seat))?.board.clone();
                let mut moves = world.random_turn(&board);
                moves.truncate(world.pick(&[1, usize::MAX]));
                self.act(Action::Play(moves), world);
            }
            StartClock => self.send(start_clock(self.seat), world),
            Offer => {
                let kind = world.pick(&[OfferKind::Draw, OfferKind::Draw, OfferKind::Takeback]);
                self.act(Action::Offer(kind), world);
                self.act(Action::Accept(kind), world);
                self.act(Action::ClaimTimeout, world);
            }
            RevokeKey => self.act(Action::RevokeDelegate, world),
            Resign if world.one_in(4) => self.act(Action::Resign, world),
            Resign => {}
            Stall => {
                let deadline = world.state().deadline().unwrap_or(world.now + ALLOWANCE);
                self.silent_until = deadline - world.pick(&[0, 1, 8, 16]) + world.pick(&[0, 0, 0, ALLOWANCE]);
            }
            Leave => self.silent_until = u64::MAX,
        }
        Some(())
    }

    /// The furthest board on which it is to move or to countersign.
    fn latest(&self, world: &World) -> Option<Board> {
        let stored = Some(&world.state().board)
            .filter(|board| board.standing().turn == self.seat && board.line().ends_turn());
        stored
            .into_iter()
            .chain(self.signed.last().map(|(board, _)| board))
            .max_by_key(|board| board.line().turns)
            .cloned()
    }

    /// Mostly one of the last two.
    fn any_signed(&self, world: &mut World) -> Option<(Board, Signature)> {
        let newest = self.signed.len().checked_sub(1)?;
        let any = world.random.usize(..=newest);
        Some(self.signed[world.pick(&[newest, newest, newest.saturating_sub(1), any])].clone())
    }

    /// Sends a turn after `base`, or its countersignature if that is finished.
    fn sign_after(&mut self, base: &Board, is_lax: bool, world: &mut World) -> Option<()> {
        let board = base.after_turn(&world.random_turn(base)).unwrap();
        let (own, mut note) = (Some(self.sign(&board, is_lax, world)?), Note::new(self.seat, &board));
        let theirs = self.signed.iter().find(|(signed, _)| signed == base).map(|(_, signature)| *signature);
        let is_turn = board.line().last_mover == Some(self.seat);
        (note.last, note.previous, note.endorsement) =
            if is_turn { (own, theirs, None) } else { (theirs, None, own) };
        let signed_turn = (is_turn && !is_lax && !self.pen.is_weak()).then_some(board);
        self.letters.push(Letter {
            bytes: self.pen.seal(&domain(world)?, &note.body()),
            signed_turn,
            is_lax,
        });
        Some(())
    }

    fn post(&self, board: &Board, theirs: Signature, is_lax: bool, world: &mut World) -> Option<()> {
        let line = board.line();
        let (last, previous) = match line.last_mover == Some(self.seat) {
            true => (self.sign(board, is_lax, world)?, theirs),
            false => (theirs, self.sign(&board.rewound(line.last_turn_at as usize).unwrap(), is_lax, world)?),
        };
        self.send(post_turns(self.seat, board, last, previous), world);
        Some(())
    }

    fn sign(&self, board: &Board, is_lax: bool, world: &World) -> Option<Signature> {
        let text = log_text(&domain(world)?, &board.packed_log());
        Some(if is_lax { self.pen.sign_laxly(&text) } else { self.pen.sign(&text) })
    }

    fn act(&self, action: Action, world: &mut World) {
        self.send(call_of(action, self.seat, world.state()), world);
    }

    fn send(&self, call: Call, world: &mut World) {
        world.submit(self.seat, call, world.now);
    }
}

fn domain(world: &World) -> Option<[u8; 32]> {
    world.state().channel()?.domain
}

/// The longest of a few random turns, which sweeps the board where it can.
fn longest_answer(base: &Board, world: &mut World) -> Board {
    base.after_turn(&(0..3).map(|_| world.random_turn(base)).max_by_key(Vec::len).unwrap()).unwrap()
}
