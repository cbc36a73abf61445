//! Past these, input is refused. They also keep every sum far from overflow.

use std::ops::RangeInclusive;

pub const MAP_SIDE: usize = 512;
pub const SIDES: RangeInclusive<usize> = 2..=6;
pub const ARMIES_IN_LEVEL: usize = 5_000;
pub const ARMIES_IN_BATTLE: usize = 200;
pub const FILE_BYTES: u64 = 64 << 20;
pub const UNPACKED_BYTES: u64 = 256 << 20;
pub const HP: RangeInclusive<i32> = 1..=10_000;
pub const ACR: i32 = 100;
pub const MODIFIER: RangeInclusive<i32> = -1_000..=1_000;
pub const DEFENSE: RangeInclusive<i32> = 0..=1_000;
pub const SPEED: RangeInclusive<i32> = 1..=1_000;
pub const CONSUMPTION: RangeInclusive<i32> = 0..=1_000;
/// Gear bought in play adds to Consumption, and levels, saves and libraries hold figures up to this.
pub const STORED_CONSUMPTION: RangeInclusive<i32> = 0..=100_000;
pub const DAYS: RangeInclusive<u32> = 1..=10_000;
pub const NIGHTFALL: RangeInclusive<u32> = 1..=500;
/// Hexes in all the rivers and roads of one map.
pub const WAY_HEXES: usize = 2 * MAP_SIDE * MAP_SIDE;
pub const ARMY_POINTS: i32 = 1_000;
pub const HERO_LEVEL: RangeInclusive<i32> = 1..=100;
pub const GOLD: RangeInclusive<i32> = 0..=1_000_000_000;
pub const ENTRIES_AN_ARMY: usize = 200;
pub const HOUSE_RULES: usize = 1_000;
