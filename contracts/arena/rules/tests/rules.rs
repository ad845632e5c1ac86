use arena_rules::{FIRST_ELO, LOBBY_SIZE, Lobby, Rating, TOP_SIZE, TopList, Verdict};

fn elo_after(elo: u32, verdict: Verdict, opponent_elo: u32) -> u32 {
    let mut rating = Rating { elo: elo.into(), ..Rating::FIRST };
    rating.record(verdict, elo, opponent_elo);
    rating.elo.get()
}

fn listed(list: &TopList) -> Vec<(u8, u32)> {
    list.places().map(|place| (place.player[32], place.score.get())).collect()
}

#[test]
fn elo_is_the_floating_point_value_rounded() {
    for elo in (0..=4000).step_by(97) {
        for opponent_elo in 0..=4000 {
            let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(opponent_elo) - f64::from(elo)) / 400.0));
            for (verdict, scored) in [(Verdict::Win, 1.0), (Verdict::Draw, 0.5), (Verdict::Loss, 0.0)] {
                let reference = (f64::from(elo) + 32.0 * (scored - expected)).max(0.0);
                let ours = f64::from(elo_after(elo, verdict, opponent_elo));
                assert!(
                    (ours - reference).abs() <= 0.5,
                    "{elo} {verdict:?} {opponent_elo}: {ours}, {reference}"
                );
            }
        }
    }
}

#[test]
fn one_side_gains_what_the_other_loses() {
    for other in 500..=2500 {
        for (mine, theirs) in [(Verdict::Win, Verdict::Loss), (Verdict::Draw, Verdict::Draw)] {
            assert_eq!(elo_after(1500, mine, other) + elo_after(other, theirs, 1500), 1500 + other);
        }
    }
}

#[test]
fn a_rating_stops_at_the_ends_of_its_range() {
    assert_eq!(elo_after(3, Verdict::Loss, 3), 0);
    assert_eq!(elo_after(u32::MAX, Verdict::Win, u32::MAX), u32::MAX);
    assert_eq!(elo_after(0, Verdict::Win, u32::MAX), 32);
}

#[test]
fn results_are_counted() {
    let mut rating = Rating::FIRST;
    for verdict in [Verdict::Win, Verdict::Loss, Verdict::Draw, Verdict::Win, Verdict::Loss, Verdict::Win] {
        rating.record(verdict, FIRST_ELO, FIRST_ELO);
    }
    assert_eq!([rating.wins.get(), rating.draws.get(), rating.losses.get()], [3, 1, 2]);
}

#[test]
fn a_top_list_agrees_with_a_sorted_vector() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (mut list, mut model) = (TopList::EMPTY, Vec::<(u8, u32)>::new());
        for _ in 0..100 {
            let (player, score, only_best) = (random.u8(..16), random.u32(..20), random.bool());
            let held = model.iter().find(|place| place.0 == player).map(|place| place.1);
            let counts = held.is_none_or(|held| if only_best { score > held } else { score != held });
            if counts {
                model.retain(|place| place.0 != player);
                model.extend(Some((player, score)).filter(|_| score > 0));
                model.sort_by_key(|place| std::cmp::Reverse(place.1));
                model.truncate(TOP_SIZE);
            }
            if only_best {
                list.raise(&[player; 33], score);
            } else {
                list.set(&[player; 33], score);
            }
            assert_eq!(listed(&list), model);
        }
    }
}

#[test]
fn the_lobby_keeps_the_latest_and_overwrites_the_oldest() {
    let mut lobby = Lobby::EMPTY;
    assert_eq!(lobby.newest_first().count(), 0);
    for latest in 1..=255 {
        lobby.post([latest; 32]);
        let ids: Vec<u8> = lobby.newest_first().map(|id| id[0]).collect();
        assert_eq!(ids, (1..=latest).rev().take(LOBBY_SIZE).collect::<Vec<u8>>());
    }
}
