//! The figures of `docs/performance.md`. Run with `scripts/measure`.

mod balance;
#[cfg(target_os = "linux")]
#[path = "../../tests/suite/support/desktop.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod desktop;
mod speed;

fn main() {
    speed::report();
    balance::report();
}
