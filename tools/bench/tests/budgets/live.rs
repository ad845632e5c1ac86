use dots_bench::live::run;
use dots_interface::arena::REST_SECONDS;
use dots_table_rules::{ABANDONED_SECONDS, ANSWER_SECONDS};
use dots_testkit::DAY_SECONDS;

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_live_game_costs_well_under_a_fiftieth_of_a_lumen_however_large_the_arena() {
    let (few, many) = (run(5), run(50));
    // The target is 200,000, which must also cover both transactions' own size and their inclusion fees.
    assert!(few.start.fee + few.conclude.fee <= 100_000, "{:?}, {:?}", few.start, few.conclude);
    assert!(few.start.rent <= 30_000, "only the pair's temporary entry pays rent: {:?}", few.start);
    assert_eq!([few.conclude.rent, few.conclude_resigned.rent], [0; 2]);
    for (few, many) in
        [(few.start, many.start), (few.conclude, many.conclude), (few.add_match, many.add_match)]
    {
        assert!((few.fee - many.fee).abs() * 100 <= few.fee, "{few:?}, {many:?}");
        assert_eq!(few.write_bytes, many.write_bytes);
    }
}

/// The cheapest way to hold a match is to start a game and leave others to end it.
#[test]
#[ignore = "needs the built Wasm: make test"]
fn at_the_lowest_rent_holding_a_match_for_a_week_costs_more_than_adding_one() {
    const SDK_RENT_OVER_LOWEST: i64 = 12;
    let run = run(1);
    let starts = 7 * DAY_SECONDS / (ABANDONED_SECONDS + u64::from(ANSWER_SECONDS) + REST_SECONDS);
    let holding = starts as i64 * (run.start_rematch.fee - run.start_rematch.rent);
    let adding = run.add_match.fee - run.add_match.rent + run.add_match.rent / SDK_RENT_OVER_LOWEST;
    assert!(holding > adding, "{holding}, against {adding}");
}
