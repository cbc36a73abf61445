//! RON as all of our files use it.

use itertools::Itertools;
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

use super::{FileError, Source, outline};
use crate::rules::Fault;

/// How deep the reader may go, in its own steps. It keeps a file of brackets from overflowing the stack.
pub(super) const DEEPEST: usize = 128;

/// Whatever could be read can be written, however deep it is.
pub(super) fn dialect() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME).without_recursion_limit()
}

impl Source {
    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.parse_to_depth(DEEPEST)
    }

    pub(super) fn parse_to_depth<T: DeserializeOwned>(&self, deepest: usize) -> Result<T, FileError> {
        dialect().with_recursion_limit(deepest).from_str(&self.text).map_err(|error| {
            let line = error.span.end.line;
            let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
            let stopped_at =
                text.chars().skip(error.span.start.col.saturating_sub(1)).find(|c| !c.is_ascii_whitespace());
            let cause = match stopped_at {
                _ if error.code == ron::Error::ExceededRecursionLimit => "this is nested too deeply".into(),
                Some(dash @ ('−' | '–' | '—')) => format!("write a minus as - and not as {dash}"),
                Some(quote @ ('“' | '”' | '‘' | '’')) => format!("write straight quotes, not {quote}"),
                Some('\u{a0}') => "write an ordinary space, not a no-break space".into(),
                _ => error.code.to_string(),
            };
            self.fault_at(line, cause)
        })
    }

    /// Gives each fault the line of its part. `within` is the path of the data that was validated.
    pub(super) fn locate(&self, within: &str, faults: Vec<Fault>) -> FileError {
        let paths = faults.iter().map(|fault| format!("{within}{}", fault.path)).collect_vec();
        let located = outline::lines_of(&self.text, &paths)
            .into_iter()
            .zip(faults)
            .map(|(line, fault)| (Some(line), fault.cause));
        FileError { file: self.name.clone(), faults: located.sorted_by_key(|(line, _)| *line).collect() }
    }

    /// Checked before parsing, since a newer format may not parse at all.
    pub(super) fn require_version(&self, what: &str, found: Option<u64>, newest: u32) -> Result<(), FileError> {
        match found.filter(|&found| found > u64::from(newest)) {
            None => Ok(()),
            Some(found) => Err(FileError::new(
                &self.name,
                format!(
                    "this {what} is from a newer Hexmarch (format {found}; this one reads up to {newest}): update the game to open it"
                ),
            )),
        }
    }
}

/// Parts nested deeper than `depth` go on one line.
pub(super) fn encode(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).indentor("  ").new_line("\n");
    dialect().to_string_pretty(value, layout).expect("game data is plain data")
}
