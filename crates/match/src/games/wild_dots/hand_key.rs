//! Sealed cards on chain. One secret on the player's device gives every salt, so nothing is stored for a match:
//! the device finds its hand again by trying each card against the public seals.

use sha2::{Digest, Sha256};
use wild_dots_rules::seal::{Hash, Place};
use wild_dots_rules::{Action, Card, Grid, HAND, Refusal};

use super::{Play, Stored, WildDots, unnamed_hand};
use crate::games::dots::Ends;
use crate::prelude::*;
use crate::{Argument, CardKey, Error, Result, SeatKey, Secret, json};

/// One seat's seals in one match, with the key that may open them.
#[derive(Clone)]
pub struct HandKey {
    key: CardKey,
    grid: Grid,
    /// Seat 0's, then seat 1's.
    seals: [Option<Hash>; 2 * HAND],
    /// Bit n: seal n is open.
    opened: u32,
    /// Of slot 0.
    place: Place,
}

impl Secret<WildDots> for HandKey {
    fn find(stored: &Stored, SeatKey { address, seat, key }: &SeatKey) -> Option<Self> {
        Some(Self {
            key: key.clone(),
            grid: Grid::new(stored.width, stored.height).ok()?,
            seals: stored.seals.each_ref().map(|hash| json::bytes(hash)),
            opened: stored.opened,
            place: Place {
                address: address.as_bytes().try_into().ok()?,
                round: stored.round,
                seat: *seat,
                slot: 0,
            },
        })
    }

    fn face_up(&self, made: Play) -> Play {
        match made {
            Play::Seal(None) => {
                Play::of(self.grid, Action::Seal(core::array::from_fn(|slot| self.card_in(slot))))
            }
            other => other,
        }
    }

    fn face_down(made: Play) -> Play {
        if let Play::Seal(_) = made { Play::Seal(None) } else { made }
    }

    fn require_face_up(next: Play) -> Result<()> {
        if next == Play::Seal(None) { Err(unnamed_hand()) } else { Ok(()) }
    }
}

impl HandKey {
    /// The hashes of a hand. The slots are shuffled, so that opening one says nothing of the others.
    fn seal(&self, mut cards: [Card; HAND]) -> Vec<Argument> {
        let order = self.salt(HAND);
        for last in 1..HAND {
            let draw = order.as_chunks().0.get(last).map_or(0, |bytes| u32::from_le_bytes(*bytes));
            cards.swap(last, draw as usize % (last + 1));
        }
        (0..HAND).map(|slot| Argument::Bytes(self.hash(slot, cards[slot]).into())).collect()
    }

    /// The slot and the salt of a card, which then counts as open.
    fn open(&mut self, card: Card) -> Result<Vec<Argument>> {
        let holding: Vec<_> = (0..HAND).filter(|slot| self.holds(*slot, card)).collect();
        let Some(&slot) = holding.iter().find(|slot| self.opened >> self.index(**slot) & 1 == 0) else {
            return Err(match (holding.is_empty(), self.card_in(0)) {
                (false, _) => Refusal::CardSpent.into(),
                (true, Some(_)) => Refusal::CardNotHeld.into(),
                (true, None) => {
                    Error::bad_input("Another card key sealed this hand. You can play on without it.")
                }
            });
        };
        self.opened |= 1 << self.index(slot);
        Ok(vec![Argument::U32(slot as u32), Argument::Bytes(self.salt(slot).into())])
    }

    fn card_in(&self, slot: usize) -> Option<Card> {
        Card::all(self.grid).find(|card| self.holds(slot, *card))
    }

    fn holds(&self, slot: usize, card: Card) -> bool {
        self.seals[self.index(slot)] == Some(self.hash(slot, card))
    }

    fn index(&self, slot: usize) -> usize {
        self.place.seat.index() * HAND + slot
    }

    fn hash(&self, slot: usize, card: Card) -> Hash {
        Sha256::digest(Place { slot: slot as u8, ..self.place }.preimage(card, &self.salt(slot))).into()
    }

    /// A slot's salt: the hash of its place with the key for a salt. All inputs have one length, so one salt gives
    /// away no other. The slot after the last gives the order.
    fn salt(&self, slot: usize) -> Hash {
        Sha256::digest(Place { slot: slot as u8, ..self.place }.preimage(Card::Pass, &self.key.0)).into()
    }
}

/// One move as the contract's `Action`.
pub(super) fn argument(next: Play, key: &mut Option<HandKey>) -> Result<Argument> {
    let case = |tag: &str, values| Argument::Variant { tag: tag.into(), values };
    let key = key.as_mut().ok_or_else(|| Error::bad_input("Sealing or playing a card takes a card key."));
    Ok(match next {
        Play::Edge(Ends((x, y), (to_x, to_y))) => case("Edge", [x, y, to_x, to_y].map(Argument::U32).into()),
        Play::Pick(character) => Argument::case(character),
        Play::Allow => case("Allow", Vec::new()),
        _ => {
            let key = key?;
            match next.on(key.grid)? {
                Action::Card(card) => {
                    let mut values = key.open(card)?;
                    values.extend(if let Card::Mine(square) = card {
                        Some(Argument::U32(square.id()))
                    } else {
                        None
                    });
                    case(["Pass", "Shield", "Veto"].get(usize::from(card.code())).unwrap_or(&"Mine"), values)
                }
                Action::Seal([Some(one), Some(two), Some(three)]) => {
                    case("Seal", key.seal([one, two, three]))
                }
                _ => return Err(unnamed_hand()),
            }
        }
    })
}
