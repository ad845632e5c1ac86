use dots_table_interface::{Accepted, Declined, DelegateRevoked, DelegateSet, Ended, OfferKind, Offered};
use dots_table_rules::{Agreement, Key, Referee, Refusal, Seat, Signer, Standing, Terms};
use soroban_sdk::{Address, Bytes, Env, Vec, contracttype, vec};

use crate::host::Host;
use crate::key;

/// A table as stored, of one size for good.
#[contracttype]
#[derive(Clone)]
pub struct PackedTable {
    /// Both players; in a pooled match, the host alone.
    pub players: Vec<Address>,
    /// A packed [`Referee`]; in a pooled match, each player's [`Key`] follows it.
    pub referee: Bytes,
}

/// A table during one call. Its methods trust that the address given has been authorised.
pub struct Table {
    pub(crate) env: Env,
    pub(crate) players: Vec<Address>,
    pub(crate) referee: Referee,
    pub(crate) host: Option<Host>,
    pub(crate) now: u64,
}

impl Table {
    pub fn new(
        env: &Env,
        player_one: &Address,
        player_two: &Address,
        move_seconds: Option<u32>,
        ranked: bool,
    ) -> Result<Self, Refusal> {
        let players = Self::distinct(env, player_one, player_two)?;
        let now = env.ledger().timestamp();
        let referee = Referee::new(Terms::new(move_seconds, ranked)?, now);
        Ok(Self { env: env.clone(), players, referee, host: None, now })
    }

    pub(crate) fn distinct(env: &Env, one: &Address, two: &Address) -> Result<Vec<Address>, Refusal> {
        let players = vec![env, one.clone(), two.clone()];
        // Not `==`, which would import one more host function; see `empty_vec`.
        if players.first_index_of(two) == Some(0) { Err(Refusal::SamePlayer) } else { Ok(players) }
    }

    // The host runs Wasm's bulk memory instructions; without them each copy is a metered loop. LLVM
    // gives a whole module the features of any function in it. A compiler flag would do that too, but
    // leaves 4 KB of panic messages in the contract.
    #[cfg_attr(target_family = "wasm", target_feature(enable = "bulk-memory"))]
    pub fn unpack(env: &Env, packed: PackedTable) -> Option<Self> {
        let mut buffer = [0; Referee::PACKED_LEN + size_of::<[Key; 2]>()];
        let bytes = buffer.get_mut(..packed.referee.len() as usize)?;
        packed.referee.copy_into_slice(bytes);
        let (referee, seated) = bytes.split_first_chunk()?;
        let referee = Referee::unpack(referee)?;
        let (players, host) = match (referee.is_pooled(), packed.players.len(), seated.as_chunks()) {
            (false, 2, ([], [])) => (packed.players, None),
            (true, 1, (&[one, two], [])) => {
                let host = Host { address: packed.players.get_unchecked(0), seated: [one, two] };
                (host.players(env), Some(host))
            }
            _ => return None,
        };
        Some(Self { env: env.clone(), players, referee, host, now: env.ledger().timestamp() })
    }

    pub fn pack(&self) -> PackedTable {
        let mut referee = Bytes::from_slice(&self.env, &self.referee.pack());
        let Some(host) = &self.host else { return PackedTable { players: self.players.clone(), referee } };
        referee.extend_from_slice(host.seated.as_flattened());
        PackedTable { players: vec![&self.env, host.address.clone()], referee }
    }

    /// The seat for which `signer`, a player or a delegate, may move now.
    pub fn admit(
        &self,
        signer: &Address,
        standing: Standing,
        revision: Option<u32>,
    ) -> Result<Seat, Refusal> {
        let signer = self.signer(signer).ok_or(Refusal::NotAPlayer)?;
        self.referee.admit(&signer, standing, revision, self.now)
    }

    /// Notes an admitted move. Call it after publishing the move, so that the end comes last.
    pub fn moved(&mut self, standing: Standing) {
        self.referee.moved(standing, self.now);
        self.announce_any_ending();
    }

    /// The same, for a game with a channel in which closing one of `squares` keeps the turn.
    pub fn moved_with_captures(&mut self, standing: Standing, squares: u32) {
        self.referee.moved_with_captures(standing, squares, self.now);
        self.announce_any_ending();
    }

    pub fn resign(&mut self, player: &Address) -> Result<(), Refusal> {
        self.referee.resign(self.speaks_for(player)?)?;
        self.announce_any_ending();
        Ok(())
    }

    pub fn claim_timeout(&mut self, standing: Standing) -> Result<(), Refusal> {
        self.referee.claim_timeout(standing, self.now)?;
        self.announce_any_ending();
        Ok(())
    }

    pub fn offer(&mut self, player: &Address, kind: OfferKind, standing: Standing) -> Result<(), Refusal> {
        let seat = self.speaks_for(player)?;
        self.referee.offer(seat, kind.into(), standing, self.now)?;
        Offered { seat: seat.number(), kind }.publish(&self.env);
        Ok(())
    }

    pub fn accept(
        &mut self,
        player: &Address,
        kind: OfferKind,
        standing: Standing,
        revision: Option<u32>,
    ) -> Result<Agreement, Refusal> {
        let seat = self.speaks_for(player)?;
        let agreement = self.referee.accept(seat, kind.into(), standing, revision, self.now)?;
        Accepted { seat: seat.number(), kind, revision: self.referee.revision() }.publish(&self.env);
        self.announce_any_ending();
        Ok(agreement)
    }

    pub fn decline(&mut self, player: &Address) -> Result<(), Refusal> {
        let seat = self.speaks_for(player)?;
        let kind = self.referee.decline(seat, self.now)?.into();
        Declined { seat: seat.number(), kind }.publish(&self.env);
        Ok(())
    }

    /// True when the opponent has asked too, and the game must empty its board.
    pub fn ask_reset(&mut self, seat: Seat) -> Result<bool, Refusal> {
        self.referee.ask_reset(seat, self.now)
    }

    pub fn set_delegate(
        &mut self,
        player: &Address,
        delegate: Address,
        expires_at: u64,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(player)?;
        let who = self.signer(&delegate).ok_or(Refusal::InvalidDelegate)?;
        self.referee.set_delegate(seat, &who, expires_at, self.now)?;
        DelegateSet { seat: seat.number(), delegate, expires_at }.publish(&self.env);
        Ok(())
    }

    pub fn revoke_delegate(&mut self, player: &Address) -> Result<(), Refusal> {
        let seat = self.seat_of(player)?;
        self.referee.revoke_delegate(seat)?;
        DelegateRevoked { seat: seat.number() }.publish(&self.env);
        Ok(())
    }

    /// A player's own seat; a delegate has none.
    pub fn seat_of(&self, player: &Address) -> Result<Seat, Refusal> {
        self.players.first_index_of(player).and_then(Seat::from_number).ok_or(Refusal::NotAPlayer)
    }

    fn speaks_for(&self, address: &Address) -> Result<Seat, Refusal> {
        self.referee.speaks_for(&self.signer(address).ok_or(Refusal::NotAPlayer)?)
    }

    pub(crate) fn signer(&self, address: &Address) -> Option<Signer> {
        match self.seat_of(address) {
            Ok(seat) => Some(Signer::Player(seat)),
            Err(_) => key::from_address(address).map(Signer::Other),
        }
    }

    pub(crate) fn announce_any_ending(&self) {
        if let Some(ending) = self.referee.ending() {
            let winner_seat = ending.winner().map(Seat::number);
            Ended { status: ending.status().into(), winner_seat, reason: Some(ending).into() }
                .publish(&self.env);
        }
    }
}
