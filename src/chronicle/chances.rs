//! Odds in words.

use crate::{odds::Odds, rules::count};

/// A chance with no more digits than its `margin` supports. What is not certain is never shown as if it were.
///
/// ```
/// # use hexmarch::chronicle::percent;
/// let exact = [0.0, 0.0002, 0.4714, 0.9999, 1.0].map(|chance| percent(chance, 0.0));
/// assert_eq!(exact, ["0%", "<0.1%", "47.1%", ">99.9%", "100%"]);
/// assert_eq!([0.0, 0.4714, 1.0].map(|chance| percent(chance, 0.01)), ["<1%", "47%", ">99%"]);
/// assert_eq!([0.0, 0.68, 1.0].map(|chance| percent(chance, 0.26)), ["<30%", "~70%", ">70%"]);
/// ```
pub fn percent(chance: f64, margin: f64) -> String {
    if margin > 0.0 {
        return sampled_percent(100.0 * chance, 100.0 * margin);
    }
    match chance {
        ..1e-9 => "0%".into(),
        ..0.0005 => "<0.1%".into(),
        ..0.9995 => format!("{:.1}%", 100.0 * chance),
        ..0.999_999_999 => ">99.9%".into(),
        _ => "100%".into(),
    }
}

/// Both figures are in points.
fn sampled_percent(chance: f64, margin: f64) -> String {
    let (step, about) = if margin < 5.0 { (1.0, "") } else { (10.0, "~") };
    let rounded = (chance / step).round() * step;
    // What never came up in a sample may still be as likely as the margin.
    let bound = (margin / step).ceil() * step;
    match rounded {
        ..=0.0 => format!("<{bound}%"),
        100.0.. => format!(">{}%", 100.0 - bound),
        _ => format!("{about}{rounded}%"),
    }
}

/// "Exact", or how far a sample can be trusted.
pub fn certainty(odds: &Odds) -> String {
    let points = (100.0 * odds.margin()).round().max(1.0) as i32;
    odds.samples.map_or("Exact".into(), |_| format!("Sampled, ±{}", count(points, "point", "points")))
}
