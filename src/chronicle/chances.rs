//! Odds in words.

use crate::odds::Odds;

/// What is not certain is never shown as if it were.
///
/// ```
/// # use hexmarch::chronicle::percent;
/// assert_eq!([0.0, 0.0002, 0.4714, 0.9999, 1.0].map(percent), ["0%", "<0.1%", "47.1%", ">99.9%", "100%"]);
/// ```
pub fn percent(chance: f64) -> String {
    match chance {
        ..1e-9 => "0%".into(),
        ..0.0005 => "<0.1%".into(),
        ..0.9995 => format!("{:.1}%", 100.0 * chance),
        ..0.999_999_999 => ">99.9%".into(),
        _ => "100%".into(),
    }
}

/// "Exact", or how far a sample can be trusted.
pub fn certainty(odds: &Odds) -> String {
    odds.samples.map_or("Exact".into(), |_| format!("Sampled, ±{:.1} points", 100.0 * odds.margin()))
}
