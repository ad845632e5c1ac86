//! Reading takes memory for what a log can hold, not for what a file does. One test, since the count is global.

use dots_move_log::{Grid, MAX_FILE_BYTES};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn a_full_file_of_junk_takes_no_more_than_a_few_times_its_size() {
    let junk = [r#"{"a":{"a":{"a":{}}}}"#, r#"{"edge":[[0,0],[0,0]]}"#, "[[[[0]]]]", "0"];
    let places = [
        r#"{"dots":[3,3],"moves":[],"notes":[@]}"#,
        r#"{"dots":[3,3],"moves":[@]}"#,
        r#"{"outcome":[@]}"#,
        "[@]",
    ];
    let slips = [(r#""outcom":0"#, "{@}")];
    for (item, place) in junk.into_iter().flat_map(|item| places.map(|place| (item, place))).chain(slips) {
        let text = place.replace('@', &vec![item; (MAX_FILE_BYTES - 64) / (item.len() + 1)].join(","));
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        let read = dots_move_log::read(text.as_bytes(), Grid::new(3, 3).ok());
        assert_eq!(read.is_ok(), place.contains("notes"), "{item} in {place}");
        let taken = HEAP.peak_usage() - before;
        assert!(taken < 2 * MAX_FILE_BYTES, "{taken} bytes for {item} in {place}");
    }
}
