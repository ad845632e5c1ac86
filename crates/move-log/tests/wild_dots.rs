use dots_move_log::{read, write};

const SAMPLE: &str = include_str!("../samples/wild-dots.json");

fn rewritten(text: &str) -> Result<String, String> {
    read(text.as_bytes(), None).map(|state| write(&state)).map_err(|error| error.to_string())
}

#[test]
fn the_sample_is_written_back_to_the_byte() {
    assert_eq!(rewritten(SAMPLE).as_deref(), Ok(SAMPLE));
}

#[test]
fn a_written_log_names_no_card_that_is_still_sealed() {
    let open = SAMPLE.replace("\"seal\"", "\"seal pass veto mine B1\"");
    assert_eq!(rewritten(&open).as_deref(), Ok(SAMPLE));
}

#[test]
fn a_wrong_log_is_refused_with_its_cause() {
    for (right, wrong, cause) in [
        ("\"pass\"", "\"veto\"", "Move 8 is illegal. That card has been played already."),
        ("\"pass\"", "\"bomb\"", "Move 8 must be"),
        ("\"characters\"", "\"heroes\"", "\"mode\" must be"),
        ("[3, 2]", "[9, 2]", "\"dots\" must be a size that its game has."),
    ] {
        let refusal = rewritten(&SAMPLE.replace(right, wrong)).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}
