//! What validation finds wrong, and in which part of the data.

use std::{fmt::Display, ops::RangeInclusive};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Field names and list positions, as in `/armies/3/at`. A reader turns it into a line number.
    pub path: String,
    pub cause: String,
}

/// Collects every fault, so that a file can be mended in one go.
#[derive(Debug, Default)]
pub struct Faults {
    path: String,
    found: Vec<Fault>,
}

impl Faults {
    pub fn add(&mut self, part: impl Display, cause: impl Into<String>) {
        self.found.push(Fault { path: format!("{}/{part}", self.path), cause: cause.into() });
    }

    /// Runs `check` with its faults placed inside `part`.
    pub fn within<T>(&mut self, part: impl Display, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path.len();
        self.path += &format!("/{part}");
        let result = check(self);
        self.path.truncate(outer);
        result
    }

    /// Checks each item of the list `field`.
    pub fn each<'a, T>(&mut self, field: &str, items: &'a [T], mut check: impl FnMut(&mut Self, &'a T)) {
        for (index, item) in items.iter().enumerate() {
            self.within(format_args!("{field}/{index}"), |faults| check(faults, item));
        }
    }

    pub fn in_range<T: PartialOrd + Display>(
        &mut self,
        field: &str,
        value: impl Into<Option<T>>,
        range: RangeInclusive<T>,
    ) {
        if let Some(value) = value.into().filter(|value| !range.contains(value)) {
            self.add(field, format!("{field} is {value}, but must be from {} to {}", range.start(), range.end()));
        }
    }

    #[must_use]
    pub fn any(&self) -> bool {
        !self.found.is_empty()
    }

    pub fn finish<T>(self, value: T) -> Result<T, Vec<Fault>> {
        if self.found.is_empty() { Ok(value) } else { Err(self.found) }
    }
}
