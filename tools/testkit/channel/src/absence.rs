//! The ways in which the honest seat stops looking after itself, and what then stands in for it.

use dots_channel::{DueCall, Spectator, Tower};
use dots_match::{Action, Seat, Stage};
use dots_table_rules::ANSWER_SECONDS;

use crate::chain::PLAYERS;
use crate::client::{Client, Letter};
use crate::pen::Note;
use crate::witness::{Path, Presence, Witness};
use crate::world::{World, call_of};
use crate::{ALLOWANCE, START};

/// The most that a stand-in's transaction takes to land.
const LATENCY: u64 = 8;
/// A tower cannot start the clock, so a winner whose opponent never does comes back in the end.
const GONE_SECONDS: u64 = 900;
/// The tower's account, which is no player's and no seat's key.
const TOWER: [u8; 32] = [0x70; 32];

enum Fate {
    Stays,
    /// It sleeps through the start of the clock, for all of the answer window but one allowance.
    Naps,
    /// It goes as soon as it has said that it has won.
    Leaves(Tower),
    /// It loses its record just after a turn of its own.
    LosesStore(Spectator),
}

pub struct Absence {
    seat: Seat,
    fate: Fate,
    back_at: Option<u64>,
    /// When the stand-in's latest transaction lands.
    lands_at: u64,
}

impl Absence {
    pub fn new(seat: Seat, world: &mut World) -> Self {
        let (state, now) = (world.state().clone(), world.now);
        // Released code has no window, and takes no post of a tower's.
        let fate = match world.random.u32(..8) {
            0 if world.forgives_late_posts() => Fate::Naps,
            1..3 if world.forgives_late_posts() => Fate::Leaves(Tower::new(state, now)),
            3..5 => Fate::LosesStore(Spectator::new(state, now)),
            _ => Fate::Stays,
        };
        Self { seat, fate, back_at: None, lands_at: 0 }
    }

    /// Whether the client sits this second out.
    pub fn is_away(&mut self, client: &mut Client, world: &World, witness: &mut Witness) -> bool {
        let is_surprise =
            (world.state_at(world.now - 1).stage(), world.state().stage()) == (Stage::Open, Stage::OnChain);
        if is_surprise && matches!(self.fate, Fate::Naps) {
            self.back_at = Some(world.now + u64::from(ANSWER_SECONDS) - ALLOWANCE);
            witness.saw(Path::SleptThroughSurprise);
        }
        if self
            .back_at
            .take_if(|at| {
                *at <= world.now
                    && (witness.presence == Presence::Playing || world.state().stage() == Stage::Open)
            })
            .is_some()
        {
            (self.fate, witness.presence) = (Fate::Stays, Presence::Playing);
            client.wake(world.now);
        }
        self.back_at.is_some() || witness.presence == Presence::Storeless
    }

    /// One second of the stand-in, which hears the cheat's `letters` and what the seat has `said`.
    pub fn tick(&mut self, letters: &[Letter], said: &[Vec<u8>], world: &mut World, witness: &mut Witness) {
        let (now, seat) = (world.now, self.seat);
        let heard = letters.iter().map(|letter| &letter.bytes).chain(said);
        // It goes only when the relay holds all that it has played, and there is time to post that.
        let has_time = world.state().deadline().is_none_or(|deadline| deadline > now + 3 * LATENCY);
        let last_word = said.last().map(|message| Note::of(message, &world.state().board)).filter(|note| {
            has_time
                && note.board == *witness.committed()
                && note.last.and(note.previous.or(note.endorsement)).is_some()
        });
        let is_idle = self.lands_at <= now;
        match &mut self.fate {
            Fate::Stays | Fate::Naps => {}
            Fate::Leaves(tower) => {
                tower.read(world.state().clone(), world.is_overdue_at(now), now);
                heard.for_each(|bytes| _ = tower.hear(bytes, now));
                if last_word.and_then(|note| note.board.ending()?.winner()) == Some(seat) {
                    (self.back_at, witness.presence) = (Some(now + GONE_SECONDS), Presence::Gone);
                }
                let due = is_idle.then(|| tower.next(now)).flatten();
                self.send(due, &hex::encode(TOWER), world);
            }
            Fate::LosesStore(spectator) => {
                spectator.read(world.state().clone(), now);
                heard.for_each(|bytes| _ = spectator.hear(bytes, None, now));
                if last_word.is_some_and(|note| note.board.ending().is_some() || world.one_in(4)) {
                    witness.presence = Presence::Storeless;
                }
                if witness.presence != Presence::Storeless || !is_idle {
                    return;
                }
                let (due, view) = (spectator.rescue(seat, now), spectator.view());
                // It cannot move, so with the clock stopped on its own turn it gives up in the end. It may be shown another
                // turn of the cheat's, which finishes the board.
                let is_stuck =
                    view.turn() == Some(seat) || (view.turn().is_none() && now > START + GONE_SECONDS);
                if view.stage() == Stage::Open && is_stuck && world.one_in(200) {
                    world.submit(seat, call_of(Action::Resign, seat, &view), now + 1);
                }
                self.send(due, PLAYERS[seat.index()], world);
            }
        }
    }

    fn send(&mut self, due: Option<DueCall>, signer: &str, world: &mut World) {
        if let Some(due) = due {
            self.lands_at = world.now + world.random.u64(1..=LATENCY);
            world.submit(self.seat, due.call(signer).unwrap(), self.lands_at);
        }
    }
}
