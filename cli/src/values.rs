//! Parsers for the values of options.

use std::time::Duration;

use dots_rules::Grid;

/// `6` or `8x5`, in dots.
pub fn grid(text: &str) -> Result<Grid, String> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) else {
        return Err("Give the dots each way, like 6 or 8x5.".to_owned());
    };
    Grid::new(width, height).map_err(|refusal| refusal.to_string())
}

/// Bare seconds, or a time like `5m` or `1h 30m`, of at most a year.
pub fn duration(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(366 * 24 * 60 * 60);
    let parsed = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text));
    match parsed {
        Ok(duration) if duration <= YEAR => Ok(duration),
        Ok(_) => Err("That is longer than a year.".to_owned()),
        Err(_) => Err("Give a time like 90s, 5m, 2h or 3d.".to_owned()),
    }
}

/// A [`duration`] in whole seconds.
pub fn seconds(text: &str) -> Result<u32, String> {
    let duration = duration(text)?;
    let seconds = u32::try_from(duration.as_secs()).ok().filter(|_| duration.subsec_nanos() == 0);
    seconds.ok_or_else(|| "Give whole seconds.".to_owned())
}

/// A hash or an id of 32 bytes, in lower-case hex.
pub fn hash(text: &str) -> Result<String, String> {
    let mut bytes = [0; 32];
    hex::decode_to_slice(text, &mut bytes).or(Err("A hash has 64 hexadecimal digits."))?;
    Ok(hex::encode(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_one_number_or_two() {
        assert_eq!(grid("6").ok(), Grid::new(6, 6).ok());
        assert_eq!(grid("8x5").ok(), Grid::new(8, 5).ok());
        assert_eq!(grid("33"), Err("A board has 2 to 32 dots each way.".to_owned()));
        for text in ["", "x", "3x", "3x3x3", "-3", "4294967299"] {
            assert!(grid(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_time_has_a_unit_or_is_in_seconds() {
        assert_eq!(["90", "90s", "1m 30s", "14d"].map(seconds), [Ok(90), Ok(90), Ok(90), Ok(1_209_600)]);
        for text in ["", "soon", "-1", "1500ms", "2y", "18446744073709551615"] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }
}
