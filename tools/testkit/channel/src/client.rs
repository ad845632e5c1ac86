//! The honest seat: a user, and tabs that each run a [`Player`] and share one saved [`Record`].

use dots_channel::{Player, Record};
use dots_match::{Action, AgreedDraw, Board, Call, OfferKind, Retreat, Seat, Stage};

use crate::ALLOWANCE;
use crate::chain::PLAYERS;
use crate::pen::Pen;
use crate::witness::{Path, Violation, Witness, whole_turns};
use crate::world::{World, call_of};

/// How well the seat's surroundings serve it.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub tabs: usize,
    /// The most seconds that a transaction takes to land, and that a read is behind.
    pub latency: u64,
    pub staleness: u64,
    pub relay: Relay,
    /// The user moves in one second of this many, and otherwise only as the time that is shown runs out.
    pub thinking: u32,
    /// Whether tabs restart, and the user asks for draws, agrees to them, and asks for the chain.
    pub is_restless: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relay {
    Sound,
    /// It drops, delays and repeats, and is now and then away.
    Lossy,
    /// It comes and goes every second or two.
    Flapping,
}

impl Conditions {
    pub const GOOD: Self =
        Self { tabs: 1, latency: 5, staleness: 0, relay: Relay::Sound, thinking: 2, is_restless: false };

    pub fn random(world: &mut World) -> Self {
        let conditions = Self {
            tabs: world.pick(&[1, 1, 2]),
            latency: world.pick(&[1, 5, 5, 12, 23]),
            staleness: world.pick(&[0, 3, 10]),
            relay: world.pick(&[Relay::Sound, Relay::Sound, Relay::Lossy, Relay::Lossy, Relay::Flapping]),
            thinking: world.pick(&[1, 3, 10, 1000]),
            is_restless: world.random.bool(),
        };
        assert!(conditions.reaction_seconds() <= ALLOWANCE);
        conditions
    }

    /// A tab sends one transaction at a time, so the one that matters can wait behind one from an old read.
    pub fn reaction_seconds(&self) -> u64 {
        self.staleness + 2 * self.latency + 2
    }
}

/// A message on its way, with what only the test knows of it.
#[derive(Clone)]
pub struct Letter {
    pub bytes: Vec<u8>,
    /// The board, if the message ends a turn of its sender's and signs it soundly.
    pub signed_turn: Option<Board>,
    pub is_lax: bool,
}

impl From<Vec<u8>> for Letter {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, signed_turn: None, is_lax: false }
    }
}

/// How far a tab is with offering a draw on chain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OwnOffer {
    CatchingUp,
    Sent,
}

struct Tab {
    player: Player,
    inbox: Vec<(u64, Letter)>,
    /// What the relay was last told, and what the tab knew when it last had a message made.
    said: Option<Vec<u8>>,
    considered: Option<(Record, u64)>,
    offer: Option<OwnOffer>,
    /// When its latest transaction lands.
    lands_at: u64,
    revision_read: u32,
}

/// What the seat has let out in one second.
#[derive(Default)]
pub struct Output {
    pub messages: Vec<Vec<u8>>,
    pub calls: Vec<Call>,
}

pub struct Client {
    pub key: [u8; 32],
    seat: Seat,
    secret: [u8; 32],
    conditions: Conditions,
    saved: Record,
    tabs: Vec<Tab>,
    is_relay_up: bool,
}

impl Client {
    pub fn new(seat: Seat, conditions: Conditions, world: &World) -> Self {
        let secret = [11 + seat as u8; 32];
        let saved = Player::begin(seat, &secret, world.state().clone(), world.site(), world.now)
            .unwrap()
            .record()
            .clone();
        let key = Pen::new(&secret).key();
        let mut client = Self { key, seat, secret, conditions, saved, tabs: Vec::new(), is_relay_up: true };
        for _ in 0..conditions.tabs {
            let player = client.resume(world, world.now);
            client.tabs.push(Tab {
                player,
                inbox: Vec::new(),
                said: None,
                considered: None,
                offer: None,
                lands_at: 0,
                revision_read: 0,
            });
        }
        client
    }

    pub fn post(&mut self, letter: &Letter, world: &mut World) {
        for tab in &mut self.tabs {
            let is_lossy = self.conditions.relay == Relay::Lossy;
            for _ in 0..if is_lossy { world.pick(&[0, 1, 1, 1, 1, 1, 1, 2]) } else { 1 } {
                let delay = if is_lossy { world.pick(&[0, 0, 0, 2, 9, 50]) } else { 0 };
                tab.inbox.push((world.now + delay, letter.clone()));
            }
        }
    }

    /// One second in the life of each tab.
    pub fn tick(&mut self, world: &mut World, witness: &mut Witness) -> Result<Output, Violation> {
        let flips = match self.conditions.relay {
            Relay::Sound => false,
            Relay::Lossy => world.one_in(if self.is_relay_up { 200 } else { 10 }),
            Relay::Flapping => self.is_relay_up || world.now.is_multiple_of(3),
        };
        self.is_relay_up ^= flips;
        let (mut output, in_use) = (Output::default(), world.random.usize(..self.tabs.len()));
        for at in 0..self.tabs.len() {
            self.read(at, world, witness);
            if flips {
                self.tabs[at].player.relay(self.is_relay_up, world.now);
            }
            self.listen(at, world, witness);
            if at == in_use {
                self.act(at, world, witness)?;
            }
            self.saved.clone_from(self.tabs[at].player.record());
            self.speak(at, world, witness, &mut output);
        }
        Ok(output)
    }

    /// The device has been away.
    pub fn wake(&mut self, now: u64) {
        for tab in &mut self.tabs {
            tab.player.absent(now);
            tab.player.relay(self.is_relay_up, now);
        }
    }

    fn resume(&self, world: &World, read_at: u64) -> Player {
        let (record, chain) =
            (Record::from_text(&self.saved.to_text()).unwrap(), world.state_at(read_at).clone());
        let mut player =
            Player::resume(self.seat, &self.secret, record, chain, world.site(), world.now).unwrap();
        player.relay(self.is_relay_up, world.now);
        player.forgive_late_posts(world.forgives_late_posts());
        player
    }

    /// A read can be older than the last one, except that the server which confirms a transaction has its ledger.
    fn read(&mut self, at: usize, world: &mut World, witness: &mut Witness) {
        let Tab { lands_at, offer, .. } = self.tabs[at];
        let has_offered = offer == Some(OwnOffer::Sent) && lands_at <= world.now;
        let staleness = if lands_at == world.now || has_offered { 0 } else { self.conditions.staleness };
        let read_at = world.now - world.pick(&[0, staleness / 2, staleness, staleness]);
        if self.conditions.is_restless && world.one_in(60) {
            let player = self.resume(world, read_at);
            let tab = &mut self.tabs[at];
            (tab.player, tab.said, tab.considered, tab.offer) = (player, None, None, None);
            witness.saw(Path::Restarted);
        }
        let (tab, chain) = (&mut self.tabs[at], world.state_at(read_at));
        if std::mem::replace(&mut tab.revision_read, chain.revision()) > chain.revision() {
            witness.saw(Path::ReadOldState);
        }
        tab.player.adopt(self.saved.clone(), world.now).unwrap();
        if tab.offer.take_if(|_| has_offered).is_some() {
            tab.player.offering(false, world.now);
        }
        tab.player.read(chain.clone(), world.is_overdue_at(read_at), world.now);
    }

    /// A tab tunes in once it knows the domain, and the relay keeps what was said until then.
    fn listen(&mut self, at: usize, world: &mut World, witness: &mut Witness) {
        let (Tab { player, inbox, .. }, now) = (&mut self.tabs[at], world.now);
        if inbox.is_empty() || !self.is_relay_up || !player.view().stage().takes_signatures() {
            return;
        }
        for (_, letter) in inbox.extract_if(.., |(due, _)| *due <= now) {
            let is_sealed =
                player.hear(&letter.bytes, world.pick(&[None, Some(0), Some(now), Some(u64::MAX)]), now);
            let (view, is_offered) =
                (player.view(), world.state().offer().is_some_and(|offer| offer.by == self.seat));
            if is_offered
                && letter
                    .signed_turn
                    .as_ref()
                    .is_some_and(|board| board.line().turns > view.board.line().turns)
            {
                witness.saw(Path::RefusedTurnWhileOffering);
            }
            if is_sealed && letter.is_lax {
                witness.saw(Path::HeardLaxSignature);
            }
            if let Some(board) = letter.signed_turn.filter(|board| is_sealed && *board == view.board) {
                witness.took_signed_turn(board.line().turns, now);
            }
        }
    }

    /// The user goes by the view alone, and by the time that it shows.
    fn act(&mut self, at: usize, world: &mut World, witness: &mut Witness) -> Result<(), Violation> {
        let (tab, now) = (&mut self.tabs[at], world.now);
        let view = tab.player.view();
        if view.channel().is_some_and(|channel| channel.draw == Some(AgreedDraw::Accepting)) {
            witness.saw(Path::CheatAgreedToDraw);
            witness.was_granted_draw(whole_turns(&view.board));
        }
        if self.conditions.is_restless {
            let is_asked = view.stage() == Stage::Open && tab.player.require_draw_asked().is_ok();
            let may_offer = tab.offer.is_none() && tab.player.is_active();
            match world.random.u32(..400) {
                0 => tab.player.go_on_chain(),
                1..6 => drop(tab.player.decline_draw()),
                6..16 if tab.player.ask_draw().is_ok() => witness.asked_draw(whole_turns(&view.board)),
                roll @ 16..200
                    if may_offer && (is_asked || (roll == 16 && view.stage() == Stage::OnChain)) =>
                {
                    tab.player.offering(true, now);
                    tab.offer = Some(OwnOffer::CatchingUp);
                    witness.offered_draw(&view.board);
                    witness.paths.extend(is_asked.then_some(Path::AgreedToDraw));
                }
                _ => {}
            }
        }
        if view.turn() != Some(self.seat) {
            return Ok(());
        }
        if !tab.player.is_active() {
            if tab.lands_at <= now {
                tab.lands_at = now + world.random.u64(1..=self.conditions.latency);
                let call = call_of(Action::Play(world.random_turn(&view.board)), self.seat, &view);
                world.submit(self.seat, call, tab.lands_at);
            }
            return Ok(());
        }
        let is_urgent = view.deadline().is_some_and(|at| at <= now + self.conditions.reaction_seconds());
        if is_urgent || world.one_in(self.conditions.thinking) {
            let mut moves = world.random_turn(&view.board);
            moves.truncate(if is_urgent { usize::MAX } else { 1 });
            if tab.player.play(&moves, now).is_ok() {
                witness.paths.extend((at > 0).then_some(Path::MovedInSecondTab));
                return witness.commit(&view.board.after_turn(&moves).unwrap(), now);
            }
        }
        Ok(())
    }

    fn speak(&mut self, at: usize, world: &mut World, witness: &mut Witness, output: &mut Output) {
        let tab = &mut self.tabs[at];
        // Signing is slow, so a message is made only after a change, and every ten seconds.
        let known = Some((self.saved.clone(), world.now / 10));
        if self.is_relay_up && std::mem::replace(&mut tab.considered, known.clone()) != known {
            let message = tab.player.message().filter(|message| tab.said.as_ref() != Some(message));
            output.messages.extend(message.inspect(|message| tab.said = Some(message.clone())));
        }
        if tab.lands_at > world.now {
            return;
        }
        let is_catching_up = tab.offer == Some(OwnOffer::CatchingUp);
        let due =
            tab.player.next(world.now).or_else(|| is_catching_up.then(|| tab.player.catch_up()).flatten());
        let Some(due) = due else {
            if is_catching_up {
                (tab.offer, tab.lands_at) =
                    (Some(OwnOffer::Sent), world.now + world.random.u64(1..=self.conditions.latency));
                world.submit(
                    self.seat,
                    call_of(Action::Offer(OfferKind::Draw), self.seat, world.state()),
                    tab.lands_at,
                );
            }
            return;
        };
        let signer =
            if due.needs_player() { PLAYERS[self.seat.index()].into() } else { hex::encode(self.key) };
        let (call, latency) = (due.call(&signer).unwrap(), self.conditions.latency);
        tab.lands_at = world.now + world.pick(&[1, latency.div_ceil(2), latency, latency]);
        world.submit(self.seat, call.clone(), tab.lands_at);
        output.calls.push(call);

        let view = tab.player.view();
        let retreat = view
            .channel()
            .filter(|channel| channel.stage != Stage::OnChain)
            .and_then(|channel| channel.retreat);
        witness.paths.extend(retreat.map(|retreat| match retreat {
            Retreat::RelayAway => Path::LeftWithoutRelay,
            Retreat::Overrun => Path::LeftAfterOverrun,
            Retreat::Unopened => Path::LeftUnopened,
            Retreat::Unsigned => Path::LeftUnsigned,
            _ => Path::LeftWhenAsked,
        }));
    }
}
