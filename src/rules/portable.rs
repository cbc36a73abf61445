//! Functions that give the same bits on every system, so that a seed gives the same map and the same game everywhere.
//! The standard library's are the platform's own, and differ in their last digit.
//!
//! Each works in double precision, which all but always gives the nearest single-precision result.

#[must_use]
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::pow(base.into(), exponent.into()) as f32
}

#[must_use]
pub fn exp(power: f32) -> f32 {
    libm::exp(power.into()) as f32
}

#[must_use]
pub fn ln(value: f32) -> f32 {
    libm::log(value.into()) as f32
}

/// The cosine and the sine.
#[must_use]
pub fn direction(radians: f32) -> [f32; 2] {
    [libm::cos(radians.into()) as f32, libm::sin(radians.into()) as f32]
}
