//! The figures of `docs/performance.md`. Run with `scripts/measure`, and name parts to run only those.

mod balance;
#[cfg(target_os = "linux")]
#[path = "../../tests/suite/support/desktop.rs"]
#[expect(dead_code, reason = "the tests use the rest of it")]
mod desktop;
mod odds;
mod readers;
mod soak;
mod speed;
#[cfg(target_os = "linux")]
mod window;
#[path = "../../tests/suite/support/workbooks.rs"]
mod workbooks;

fn main() {
    let parts: &[(&str, fn())] = &[
        #[cfg(target_os = "linux")]
        ("window", window::report),
        ("speed", speed::report),
        ("readers", readers::report),
        ("odds", odds::odds),
        ("players", odds::players),
        ("levels", odds::levels),
        ("heroes", balance::report),
        ("soak", soak::games),
        ("crashes", soak::crashes),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    parts
        .iter()
        .filter(|(name, _)| {
            (wanted.is_empty() && !["soak", "crashes"].contains(name)) || wanted.iter().any(|word| word == name)
        })
        .for_each(|(_, report)| report());
}
