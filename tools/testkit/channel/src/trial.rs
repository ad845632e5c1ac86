//! One match, second by second.

use std::collections::BTreeSet;
use std::ops::Range;

use dots_channel::Spectator;
use dots_match::Seat;

use crate::absence::Absence;
use crate::chain::{Chain, signed_in_call, signed_in_message};
use crate::cheat::Cheat;
use crate::client::{Client, Conditions, Output};
use crate::pen::Note;
use crate::witness::{Path, Tally, Violation, Witness};
use crate::world::World;
use crate::{ALLOWANCE, PureChain, START, Setup, Shortcut};

/// Three allowances for each move of the longest game that is played here.
const END: u64 = START + 3 * ALLOWANCE * 60;

/// Plays to the end on a `chain` that holds the new match of `setup`.
pub fn against_cheat(setup: &Setup, chain: &mut dyn Chain) -> Result<BTreeSet<Path>, Violation> {
    let world = &mut World::new(chain, setup.seed);
    let (seat, conditions) = (world.pick(&Seat::BOTH), Conditions::random(world));
    let mut client = Client::new(seat, conditions, world);
    let mut cheat = Cheat::new(seat.other(), client.key, world);
    let mut witness = Witness::new(seat, &setup.board, conditions.reaction_seconds());
    let mut spectator = world.one_in(8).then(|| Spectator::new(world.state().clone(), START));
    let mut absence = Absence::new(seat, world);
    for now in START + 1..END {
        world.now = now;
        let mut letters = cheat.tick(world);
        letters.iter().for_each(|letter| client.post(letter, world));
        for transaction in world.take_due() {
            let before = world.state().clone();
            match world.apply(&transaction.call) {
                Ok(()) => {
                    witness.applied(transaction.sender, &transaction.call, &before, world.state(), now)?
                }
                Err(failure) => witness.refused(transaction.sender, failure)?,
            }
            if world.state().ending.is_some() {
                return Ok(witness.paths);
            }
        }

        let output = match absence.is_away(&mut client, world, &mut witness) {
            true => Output::default(),
            false => client.tick(world, &mut witness)?,
        };
        absence.tick(&letters, &output.messages, world, &mut witness);
        let said = output.messages.iter().filter_map(|message| signed_in_message(message, &setup.board));
        let submitted = output.calls.iter().filter_map(|call| signed_in_call(call, seat, &setup.board));
        for (board, signature) in said.chain(submitted) {
            witness.commit(&board, now)?;
            cheat.learn(board, signature);
        }
        for message in output.messages {
            witness.said(&Note::of(&message, &setup.board).board);
            letters.push(message.clone().into());
            cheat.overhear(message);
        }
        if let Some(spectator) = &mut spectator {
            spectator.read(world.state().clone(), now);
            letters.iter().for_each(|letter| _ = spectator.hear(&letter.bytes, None, now));
            witness.spectated(&spectator.view().board)?;
        }
    }
    Err(Violation::Frozen)
}

/// A random match for each seed. It stops at the first violation, and gives its seed.
pub fn on_pure_chains(seeds: Range<u64>, shortcuts: &[Shortcut]) -> Result<Tally, (u64, Violation)> {
    let mut tally = Tally::default();
    for setup in seeds.map(Setup::random) {
        let paths = against_cheat(&setup, &mut PureChain::with(&setup, shortcuts));
        tally.add(&paths.map_err(|violation| (setup.seed, violation))?);
    }
    Ok(tally)
}

/// Two honest seats on a good network. Gives the function of every transaction that either has sent.
pub fn between_honest(setup: &Setup, chain: &mut dyn Chain) -> Vec<&'static str> {
    let world = &mut World::new(chain, setup.seed);
    let mut seats = Seat::BOTH
        .map(|seat| (Client::new(seat, Conditions::GOOD, world), Witness::new(seat, &setup.board, 0)));
    let mut sent = Vec::new();
    while world.state().ending.is_none() {
        world.now += 1;
        assert!(world.now < END);
        world.take_due().iter().for_each(|transaction| world.apply(&transaction.call).unwrap());
        for at in 0..2 {
            let (client, witness) = &mut seats[at];
            let output = client.tick(world, witness).unwrap();
            sent.extend(output.calls.iter().map(|call| call.function));
            output.messages.into_iter().for_each(|message| seats[1 - at].0.post(&message.into(), world));
        }
    }
    sent
}
