//! Two casual players, between whom a test carries messages by hand.

use dots_channel::live::{CasualPlayer, CasualRecord, CasualSpectator, Preset, Terms, key_of};
use dots_match::{Action, Ending, Result, Seat, State, notation};
use ed25519_dalek::{Signer, SigningKey};

pub const START_MS: u64 = 1_800_000_000_000;

pub fn secret(player: usize) -> [u8; 32] {
    [player as u8 + 1; 32]
}

/// Connect Four, with a minute each.
pub fn blitz() -> Preset {
    Preset { game: "connect-four".into(), game_seconds: Some(60), ..Preset::default() }
}

/// Seat 0 hosts, and starts.
pub fn terms(preset: &Preset) -> Terms {
    Terms::new(key_of(&secret(0)), [7; 16], preset, Some(Seat::Zero)).unwrap()
}

#[derive(Clone)]
pub struct Room {
    pub terms: Terms,
    pub players: [CasualPlayer; 2],
    pub now: u64,
}

impl Room {
    /// Both are seated and listening, and have played and heard these turns.
    pub fn new(preset: &Preset, turns: &[&str]) -> Self {
        let terms = terms(preset);
        let players =
            [0, 1].map(|seat| CasualPlayer::begin(&secret(seat), terms.clone(), None, START_MS).unwrap());
        let mut room = Self { terms, players, now: START_MS };
        room.players.iter_mut().for_each(|player| player.relay(true, START_MS));
        room.exchange();
        for turn in turns {
            room.play(room.view(0).turn().unwrap().index(), turn).unwrap();
            room.exchange();
        }
        room
    }

    pub fn view(&self, seat: usize) -> State {
        self.players[seat].view(self.now).unwrap()
    }

    pub fn endings(&self) -> [Option<Ending>; 2] {
        [0, 1].map(|seat| self.view(seat).ending)
    }

    pub fn left(&self, seat: usize) -> [u32; 2] {
        self.view(seat).ruling.unwrap().clock.unwrap().left_ms
    }

    pub fn act(&mut self, seat: usize, action: Action) -> Result<()> {
        self.players[seat].act(&action, None, self.now)
    }

    pub fn play(&mut self, seat: usize, turn: &str) -> Result<()> {
        self.act(seat, Action::Play(notation::moves(turn, &self.view(seat).board)?))
    }

    pub fn said(&self, seat: usize) -> Vec<u8> {
        self.players[seat].message().unwrap().into()
    }

    pub fn carry(&mut self, from: usize) {
        let message = self.said(from);
        assert!(self.players[1 - from].hear(&message, self.now));
    }

    /// Until neither has anything new to say.
    pub fn exchange(&mut self) {
        [1, 0, 1, 0].into_iter().for_each(|from| self.carry(from));
    }

    /// Time passes, in which only these seats' clients run.
    pub fn wait(&mut self, milliseconds: u64, seats: &[usize]) {
        self.now += milliseconds;
        seats.iter().for_each(|seat| self.players[*seat].tick(self.now));
    }

    /// It has yet to be told of a relay.
    pub fn reload(&mut self, seat: usize) {
        let record = CasualRecord::from_text(&self.players[seat].record().to_text()).unwrap();
        self.players[seat] = CasualPlayer::resume(&secret(seat), record).unwrap();
    }

    /// A spectator who arrives now, and hears these messages.
    pub fn watch(&self, messages: [Vec<u8>; 2]) -> Option<State> {
        let mut spectator = CasualSpectator::new(self.terms.room());
        messages.iter().for_each(|message| _ = spectator.hear(message, self.now));
        spectator.view(self.now)
    }

    /// `message` as `seat` would sign it, with the highest count and after `edit` of its game's bytes.
    pub fn forged(&self, seat: usize, message: &[u8], edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
        let mut body = message[..message.len() - 64].to_vec();
        let count_at = 3 + usize::from(body[2]) + 33;
        body[1] = seat as u8;
        body[count_at..count_at + 4].fill(255);
        edit(&mut body[count_at + 4..]);
        let text =
            [b"dots-live-message-v1, which no contract accepts\0", &self.terms.room()[..], &body].concat();
        [body, SigningKey::from_bytes(&secret(seat)).sign(&text).to_bytes().to_vec()].concat()
    }
}
