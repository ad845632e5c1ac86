//! Signatures, sound and unsound, and the relay's messages. This is written from the documented formats, and
//! shares no code with the player.

use curve25519_dalek::traits::Identity;
use curve25519_dalek::{EdwardsPoint, Scalar};
use dots_match::{Board, Seat};
use ed25519_dalek::{Signer, SigningKey, Verifier, VerifyingKey};
use sha2::{Digest, Sha512};

pub type Signature = [u8; 64];

/// Whether the bare equation of ed25519 holds, which is all that many verifiers ask.
pub fn lax_verifier_accepts(key: &[u8; 32], text: &[u8], signature: &Signature) -> bool {
    VerifyingKey::from_bytes(key).is_ok_and(|key| key.verify(text, &signature.into()).is_ok())
}

pub fn log_text(domain: &[u8; 32], log: &[u8]) -> Vec<u8> {
    [domain, log].concat()
}

#[derive(Clone)]
pub struct Pen {
    /// None for the weak key: the curve's identity, whose secret is zero.
    secret: Option<SigningKey>,
}

impl Pen {
    pub const WEAK: Self = Self { secret: None };

    pub fn new(secret: &[u8; 32]) -> Self {
        Self { secret: Some(SigningKey::from_bytes(secret)) }
    }

    pub fn key(&self) -> [u8; 32] {
        self.secret.as_ref().map_or_else(identity, |secret| secret.verifying_key().to_bytes())
    }

    pub fn is_weak(&self) -> bool {
        self.secret.is_none()
    }

    /// The weak key has no sound signature, and gives its lax one.
    pub fn sign(&self, text: &[u8]) -> Signature {
        self.secret.as_ref().map_or_else(|| self.sign_laxly(text), |secret| secret.sign(text).to_bytes())
    }

    /// A signature that satisfies `sB = R + kA`, where either `R` or the key `A` is of small order.
    pub fn sign_laxly(&self, text: &[u8]) -> Signature {
        let (r, s) = match &self.secret {
            Some(secret) => {
                let hash = Sha512::new().chain_update(identity()).chain_update(self.key()).chain_update(text);
                (identity(), Scalar::from_bytes_mod_order_wide(&hash.finalize().into()) * secret.to_scalar())
            }
            None => (curve25519_dalek::constants::ED25519_BASEPOINT_COMPRESSED.to_bytes(), Scalar::ONE),
        };
        [r, s.to_bytes()].concat().try_into().unwrap()
    }

    /// `body` with the signature that makes it a message.
    pub fn seal(&self, domain: &[u8; 32], body: &[u8]) -> Vec<u8> {
        [body, &self.sign(&[b"dots-channel-message-v1\0", &domain[..], body].concat())].concat()
    }
}

fn identity() -> [u8; 32] {
    EdwardsPoint::identity().compress().to_bytes()
}

/// A message without its seal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub sender: Seat,
    pub board: Board,
    pub last: Option<Signature>,
    pub previous: Option<Signature>,
    pub endorsement: Option<Signature>,
    pub asks_draw: bool,
    pub declines_draw: bool,
    pub agrees_draw: bool,
}

impl Note {
    pub fn new(sender: Seat, board: &Board) -> Self {
        let board = board.clone();
        Self {
            sender,
            board,
            last: None,
            previous: None,
            endorsement: None,
            asks_draw: false,
            declines_draw: false,
            agrees_draw: false,
        }
    }

    pub fn body(&self) -> Vec<u8> {
        let signatures = [self.last, self.previous, self.endorsement];
        let flags = signatures.iter().map(Option::is_some).chain([
            self.asks_draw,
            self.declines_draw,
            self.agrees_draw,
        ]);
        let flags = flags.rev().fold(0, |byte, flag| 2 * byte + u8::from(flag));
        let signatures = signatures.into_iter().flatten().flatten();
        [1, self.sender as u8, flags].into_iter().chain(signatures).chain(self.board.packed_log()).collect()
    }

    /// Panics unless `message` is well formed. It checks no signature.
    pub fn of(message: &[u8], like: &Board) -> Self {
        let [1, sender, flags, rest @ ..] = &message[..message.len() - 64] else { panic!("{message:?}") };
        let (mut rest, has) = (rest, |bit: u8| flags >> bit & 1 == 1);
        let [last, previous, endorsement] =
            [0, 1, 2].map(|bit| has(bit).then(|| rest.split_off(..64).unwrap().try_into().unwrap()));
        let (sender, board) = (Seat::BOTH[usize::from(*sender)], like.with_log(rest).unwrap());
        Self {
            sender,
            board,
            last,
            previous,
            endorsement,
            asks_draw: has(3),
            declines_draw: has(4),
            agrees_draw: has(5),
        }
    }
}
