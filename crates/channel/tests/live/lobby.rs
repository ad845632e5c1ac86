//! Seeks and pairing, on a relay that takes a random time over each message.

use dots_channel::live::{Lobby, MAX_SEEKS, Pairing, Preset, Rated};
use ed25519_dalek::{Signer, SigningKey};

use crate::room::{START_MS, blitz, secret};

fn lobby(player: usize) -> Lobby {
    let mut secret = secret(0);
    secret[..8].copy_from_slice(&(player as u64).to_le_bytes());
    let mut lobby = Lobby::new(&secret, "").unwrap();
    lobby.relay(true);
    lobby
}

fn seeker(player: usize, presets: &[Preset]) -> Lobby {
    let mut lobby = lobby(player);
    lobby.seek(presets, (player as u64).to_le_bytes(), START_MS).unwrap();
    lobby
}

/// Seekers and their relay. A game begins once both its seats are in its room.
struct Crowd {
    lobbies: Vec<Lobby>,
    in_flight: Vec<(u64, usize, Vec<u8>)>,
    games: Vec<([usize; 2], Pairing)>,
    messages: usize,
    now: u64,
    random: fastrand::Rng,
}

impl Crowd {
    fn new(lobbies: Vec<Lobby>, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { lobbies, in_flight: Vec::new(), games: Vec::new(), messages: 0, now: START_MS, random }
    }

    /// Until there are this many games. Gives how long that took.
    fn run(&mut self, games: usize, most_delay_ms: u64) -> u64 {
        let began = self.now;
        while self.games.len() < games {
            assert!(self.now - began < 60_000, "only {} of {games} games began", self.games.len());
            self.now += 50;
            for (_, to, message) in self.in_flight.extract_if(.., |(at, ..)| *at <= self.now) {
                assert!(self.lobbies[to].hear(&message, self.now));
            }
            for from in 0..self.lobbies.len() {
                let Some(message) = self.lobbies[from].step(self.now) else { continue };
                self.messages += 1;
                for to in 0..self.lobbies.len() {
                    self.in_flight.push((self.now + self.random.u64(..most_delay_ms), to, message.clone()));
                }
            }
            let pairings: Vec<_> = self.lobbies.iter().map(Lobby::pairing).collect();
            for (one, pairing) in pairings.iter().enumerate() {
                let room = |pairing: &Option<Pairing>| pairing.clone().map(|it| (it.terms, it.guest));
                let other = pairings[..one].iter().position(|other| room(other) == room(pairing));
                if let Some((other, pairing)) = other.zip(pairing.clone()) {
                    [one, other].into_iter().for_each(|player| self.lobbies[player].paired());
                    self.games.push(([one, other], pairing));
                }
            }
        }
        self.now - began
    }
}

#[test]
fn a_crowd_that_seeks_at_once_is_paired_in_seconds_with_few_messages() {
    for (seed, players, most_delay_ms) in [(1, 2, 50), (2, 7, 100), (3, 40, 100), (4, 24, 600), (5, 12, 1400)]
    {
        let mut crowd = Crowd::new((0..players).map(|player| seeker(player, &[blitz()])).collect(), seed);
        let took = crowd.run(players / 2, most_delay_ms);
        assert!(took <= 500 + 10 * most_delay_ms && crowd.messages <= 6 * players, "seed {seed}");
    }
}

#[test]
fn the_closest_ratings_are_paired_and_each_is_told_the_others() {
    let rated = Preset { rated: Some(Rated { arena: [7; 32], stake: 0 }), ..blitz() };
    let ratings = [1200, 1910, 1500, 1900, 1530];
    let lobbies = ratings.into_iter().enumerate().map(|(player, rating)| {
        let mut lobby = seeker(player, std::slice::from_ref(&rated));
        lobby.rate(rating);
        lobby
    });
    let mut crowd = Crowd::new(lobbies.collect(), 1);
    crowd.run(2, 50);
    let mut games: Vec<_> = crowd.games.iter().map(|(players, pairing)| (*players, pairing.rating)).collect();
    games.sort_unstable();
    assert_eq!(games, [([3, 1], Some(1910)), ([4, 2], Some(1500))]);
    assert!(crowd.lobbies[1].seekers(crowd.now).iter().any(|it| it.rating == Some(1200)));
}

#[test]
fn a_rated_seeker_whose_asks_go_unanswered_waits_longer_for_each_and_makes_fewer() {
    let asks_in_two_minutes = |rated: Option<Rated>| {
        let presets = [Preset { rated, ..blitz() }];
        let mut lobbies: Vec<_> = (0..12).map(|player| seeker(player, &presets)).collect();
        lobbies.iter_mut().filter(|_| rated.is_some()).for_each(|lobby| lobby.rate(1500));
        let (own, deaf) = lobbies.split_first_mut().unwrap();
        let mut rooms = std::collections::BTreeSet::new();
        for now in (START_MS..START_MS + 120_000).step_by(100) {
            deaf.iter_mut()
                .filter_map(|lobby| lobby.step(now))
                .for_each(|said| assert!(own.hear(&said, now)));
            own.step(now);
            rooms.extend(own.pairing().map(|pairing| pairing.terms));
        }
        rooms.len()
    };
    let (casual, rated) =
        (asks_in_two_minutes(None), asks_in_two_minutes(Some(Rated { arena: [7; 32], stake: 0 })));
    assert!(casual >= 24 && (3..=10).contains(&rated), "{casual} and {rated}");
}

#[test]
fn only_those_who_share_a_preset_are_paired() {
    let minutes = |minutes: u32| Preset { game_seconds: Some(60 * minutes), ..blitz() };
    let wishes = [&[1, 2][..], &[3], &[4, 2], &[5], &[3, 6]];
    let presets = wishes.map(|wish| wish.iter().copied().map(minutes).collect::<Vec<_>>());
    let mut crowd = Crowd::new((0..5).map(|player| seeker(player, &presets[player])).collect(), 1);
    crowd.run(2, 100);
    let mut pairs: Vec<_> = crowd.games.iter().map(|(players, _)| *players).collect();
    pairs.sort_unstable();
    assert_eq!((pairs, crowd.lobbies[3].pairing()), (vec![[2, 0], [4, 1]], None));
}

#[test]
fn seekers_who_have_gone_are_skipped() {
    for seed in 0..10 {
        let first = 10 * seed as usize;
        let mut crowd = Crowd::new([first, first + 1].map(|player| seeker(player, &[blitz()])).into(), seed);
        for ghost in first + 2..first + 5 {
            let message = seeker(ghost, &[blitz()]).step(START_MS).unwrap();
            crowd.lobbies.iter_mut().for_each(|lobby| assert!(lobby.hear(&message, START_MS)));
        }
        let took = crowd.run(1, 100);
        assert!(took <= 3 * 4600 + 2000, "seed {seed}: {took}");
    }
}

#[test]
fn a_seek_is_listed_until_it_lapses_or_is_withdrawn_and_a_replay_does_not_revive_it() {
    let (mut watcher, mut other) = (lobby(0), seeker(1, &[blitz()]));
    let first = other.step(START_MS).unwrap();
    watcher.hear(&first, START_MS);
    assert_eq!(watcher.seekers(START_MS + 34_999)[0].presets, [blitz()]);
    assert_eq!(watcher.seekers(START_MS + 35_000), []);

    assert_eq!(other.step(START_MS + 14_999), None);
    watcher.hear(&other.step(START_MS + 15_000).unwrap(), START_MS + 15_000);
    assert_eq!(watcher.seekers(START_MS + 35_000).len(), 1);
    watcher.hear(&other.withdraw(START_MS).unwrap(), START_MS + 16_000);
    watcher.hear(&first, START_MS + 17_000);
    assert_eq!(watcher.seekers(START_MS + 17_000), []);
}

#[test]
fn a_wrong_date_is_allowed_for_only_in_a_seek_that_is_heard_live() {
    let message = seeker(1, &[blitz()]).step(START_MS).unwrap();
    let hears = |is_live, now_ms| {
        let mut watcher = lobby(0);
        watcher.relay(is_live);
        watcher.hear(&message, now_ms)
    };
    assert!(
        hears(true, START_MS + 600_000) && hears(true, START_MS - 600_000) && hears(false, START_MS + 35_000)
    );
    assert!(
        !hears(true, START_MS + 600_001)
            && !hears(true, START_MS - 600_001)
            && !hears(false, START_MS + 35_001)
    );
}

#[test]
fn junk_and_other_lobbies_are_dropped_and_a_flood_is_cut_to_the_limit() {
    let (mut watcher, message) = (lobby(0), seeker(1, &[blitz()]).step(START_MS).unwrap());
    for at in 0..message.len() {
        let mut changed = message.clone();
        changed[at] ^= 1;
        assert!(!watcher.hear(&changed, START_MS) && !watcher.hear(&message[..at], START_MS));
    }
    assert!(!Lobby::new(&secret(0), "elsewhere").unwrap().hear(&message, START_MS));
    for player in 1..MAX_SEEKS + 20 {
        assert!(watcher.hear(&seeker(player, &[blitz()]).step(START_MS).unwrap(), START_MS));
    }
    assert_eq!(watcher.seekers(START_MS).len(), MAX_SEEKS);
    assert!(
        watcher.seek(&[], [0; 8], START_MS).is_err()
            && watcher.seek(&vec![blitz(); 9], [0; 8], START_MS).is_err()
    );
    assert!(Lobby::new(&secret(0), &"a".repeat(257)).is_err());
}

#[test]
fn a_preset_of_an_unknown_kind_is_passed_over() {
    let mut other = Lobby::new(&secret(5), "").unwrap();
    other.seek(&[Preset { game_seconds: Some(99), ..blitz() }, blitz()], [0; 8], START_MS).unwrap();
    let mut body = other.step(START_MS).unwrap();
    body.truncate(body.len() - 64);
    body[52] = 1;
    let text = [b"dots-live-message-v1, which no contract accepts\0", &other.topic()[..], &body].concat();
    body.extend(SigningKey::from_bytes(&secret(5)).sign(&text).to_bytes().to_vec());
    let mut watcher = lobby(0);
    assert!(watcher.hear(&body, START_MS));
    assert_eq!(watcher.seekers(START_MS)[0].presets, [blitz()]);
}
