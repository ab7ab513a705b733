//! A level's clock counts units of 0.4 s. People think in seconds.

const TENTHS_PER_UNIT: u32 = 4;

/// A clock in seconds, such as `120` or `0.4`.
pub fn clock_seconds(units: u32) -> String {
    let tenths = u64::from(units) * u64::from(TENTHS_PER_UNIT);
    match tenths % 10 {
        0 => (tenths / 10).to_string(),
        tenth => format!("{}.{tenth}", tenths / 10),
    }
}

/// The shortest clock that lasts for `seconds`, which may have one decimal after a point or a comma.
pub fn clock_units(seconds: &str) -> Option<u32> {
    let seconds = seconds.trim().trim_end_matches('s').trim_end();
    let (whole, tenth) = seconds.split_once(['.', ',']).unwrap_or((seconds, "0"));
    let tenths = format!("{whole}{tenth}").parse::<u32>().ok();
    Some(
        tenths
            .filter(|_| tenth.len() == 1 && !seconds.is_empty())?
            .div_ceil(TENTHS_PER_UNIT),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{level::MAX_TIME, run::TICKS_PER_CLOCK_UNIT, sim::TICKS_PER_SECOND};

    #[test]
    fn seconds_are_those_that_a_run_gets() {
        assert_eq!(
            TENTHS_PER_UNIT * TICKS_PER_SECOND,
            10 * TICKS_PER_CLOCK_UNIT
        );
        assert_eq!([300, 1].map(clock_seconds), ["120", "0.4"]);
    }

    #[test]
    fn typed_seconds_are_rounded_up_to_a_unit() {
        assert!((1..=MAX_TIME).all(|units| clock_units(&clock_seconds(units)) == Some(units)));
        let typed = ["45", " 2,4 s", "1.200", "", "-4", "soon"].map(clock_units);
        assert_eq!(typed, [Some(113), Some(6), None, None, None, None]);
    }
}
