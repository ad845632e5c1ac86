use dots_bench::games::{Contender, Run, connect_four, dots};
use dots_bench::{channel, wild_dots};
use dots_testkit::Cost;

#[track_caller]
fn assert_at_most(what: &str, figure: i64, budget: i64) {
    assert!(0 < figure && figure <= budget, "{what}: {figure}, against a budget of {budget}");
}

#[track_caller]
fn assert_one_size_and_no_rent(run: &Run) {
    assert!(run.finished);
    assert!(run.entry_bytes.iter().all(|bytes| *bytes == run.entry_bytes[0]), "{:?}", run.entry_bytes);
    assert!(run.deploy.rent > 0);
    assert!(run.moves.iter().all(|cost| cost.rent == 0));
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn play_keeps_its_budgets_with_and_without_a_clock() {
    let floor = Cost::mean(&dots(Contender::Floor, 6).moves);
    for contender in [Contender::Dots, Contender::DotsWithClock] {
        let run = dots(contender, 6);
        let mean = Cost::mean(&run.moves);
        assert_at_most("fee", mean.fee, 5_856.min(floor.fee * 120 / 100));
        assert_at_most("instructions", mean.instructions, 500_000);
        assert_at_most("memory", run.moves.iter().map(|cost| cost.memory_bytes).max().unwrap(), 300_000);
        assert_at_most("a move's event", run.moves[0].event_bytes, 180);
        assert_at_most("entry", run.entry_bytes[0] as i64, 640);
        assert_at_most("Wasm", run.wasm_bytes as i64, 46 * 1024);
        assert_one_size_and_no_rent(&run);

        let largest = dots(contender, 32);
        assert_at_most("at 32x32", Cost::mean(&largest.moves).instructions, mean.instructions * 115 / 100);
        assert_one_size_and_no_rent(&largest);
    }
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn drop_piece_keeps_its_budgets() {
    let run = connect_four();
    let mean = Cost::mean(&run.moves);
    assert_at_most("fee", mean.fee, 5_649);
    assert_at_most("instructions", mean.instructions, 500_000);
    assert_at_most("Wasm", run.wasm_bytes as i64, 39 * 1024);
    assert_one_size_and_no_rent(&run);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn play_turn_keeps_its_budgets() {
    let run = dots(Contender::DotsByTurn, 6);
    let mean = Cost::mean(&run.moves);
    assert_at_most("fee", mean.fee, 5_856);
    assert_at_most("instructions", mean.instructions, 525_000);
    assert_at_most("memory", run.moves.iter().map(|cost| cost.memory_bytes).max().unwrap(), 300_000);
    assert_one_size_and_no_rent(&run);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_move_of_wild_dots_keeps_its_budgets() {
    let floor = Cost::mean(&dots(Contender::Floor, 6).moves);
    for size in [5, 8] {
        let (run, kinds) = wild_dots::run(size);
        assert!(wild_dots::KINDS.iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
        for cost in &run.moves {
            assert_at_most("fee", cost.fee, floor.fee * 135 / 100);
        }
        assert_at_most("Wasm", run.wasm_bytes as i64, 44 * 1024);
        assert_one_size_and_no_rent(&run);
    }
}

/// These are also the deepest calls on the Wasm's stack.
#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_whole_game_is_posted_or_finished_within_its_budget() {
    for (size, instructions) in [(Some(6), 3_000_000), (None, 3_000_000), (Some(32), 25_000_000)] {
        let run = channel::run(size);
        for cost in [run.post_turns, run.finish_channel] {
            assert_at_most("instructions", cost.instructions, instructions);
        }
        for cost in [run.open_channel, run.start_clock] {
            assert_at_most("instructions", cost.instructions, 550_000);
        }
        assert_eq!(
            [run.open_channel, run.start_clock, run.post_turns, run.finish_channel].map(|cost| cost.rent),
            [0; 4]
        );
    }
}
