mod arena;
mod chain_link;
mod games;
mod live;

use dots_bench::report::grouped;

#[test]
fn figures_are_grouped_in_threes() {
    let groups = [0, 999, 1000, -999, -1000, 123_456, 1_234_567].map(grouped);
    assert_eq!(groups, ["0", "999", "1,000", "-999", "-1,000", "123,456", "1,234,567"]);
}
