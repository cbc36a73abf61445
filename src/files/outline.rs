//! The shape of RON text: what kind of file it is, and the line of each part. The parser keeps no positions.

use std::{collections::HashMap, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r##"//.*|(?s:/\*.*?\*/|r#".*?"#|"(?:\\.|[^"\\])*")|'\\?.'|#!\[.*\]|[A-Za-z0-9_]+(?:[ \t]*:)?|[()\[\]{},]"##;
    Regex::new(pattern).expect("the pattern is valid")
});

/// The tokens that give the text its structure, each with its offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    TOKEN
        .find_iter(text)
        .map(|token| (token.start(), token.as_str()))
        .filter(|(_, token)| !token.starts_with(['/', '#']))
}

fn key(token: &str) -> Option<&str> {
    token.strip_suffix(':').map(str::trim_end)
}

/// What a file is, by its outermost fields, with the format version that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Head {
    Save(Option<u64>),
    Level(Option<u64>),
    /// Armies under a version, a commander or the settings, which only their readers tell apart.
    Versioned(Option<u64>),
    Muster(Option<u64>),
    ArmyList,
    Army,
    NotRon,
}

impl Head {
    pub fn of(text: &str) -> Self {
        match tokens(text).map(|(_, token)| token).take(3).collect_vec()[..] {
            ["[", "(", field] if key(field).is_some() => return Self::ArmyList,
            ["(", field, _] if key(field).is_some() => {}
            _ => return Self::NotRon,
        }
        let (mut depth, mut version, mut fields) = (0, None, Vec::new());
        for ((_, token), (_, next)) in tokens(text).tuple_windows() {
            match (token, key(token).filter(|_| depth == 1)) {
                ("(" | "[" | "{", _) => depth += 1,
                (")" | "]" | "}", _) => depth -= 1,
                (_, Some("save_version")) => return Self::Save(next.parse().ok()),
                (_, Some("muster_version")) => return Self::Muster(next.parse().ok()),
                (_, Some("version")) => version = next.parse().ok(),
                (_, Some("title" | "map" | "sides")) if version.is_some() => return Self::Level(version),
                (_, field) => fields.extend(field),
            }
        }
        let has = |wanted: &[&str]| fields.iter().any(|field| wanted.contains(field));
        match () {
            () if has(&["title", "map", "sides"]) => Self::Level(version),
            () if has(&["armies"]) || version.is_some() => Self::Versioned(version),
            () => Self::Army,
        }
    }
}

/// The line on which each of `paths` begins. A part that is not written gets the line of the part around it.
pub(super) fn lines_of(text: &str, paths: &[String]) -> Vec<usize> {
    let around = |path: &String| path.rmatch_indices('/').map(|(end, _)| path[..end].to_owned()).collect_vec();
    let inside_out = |path: &String| [vec![path.clone()], around(path)].concat();
    let mut lines: HashMap<String, Option<usize>> =
        paths.iter().flat_map(inside_out).map(|path| (path, None)).collect();
    // For each open bracket: how much of the path leads to it, and how many commas it has had.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (mut path, mut part_begins) = (String::new(), true);
    let (mut line, mut counted) = (1, 0);
    for (offset, token) in tokens(text) {
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        if std::mem::take(&mut part_begins) {
            if let Some(&(length, position)) = open.last() {
                path.truncate(length);
                path += &format!("/{}", key(token).map_or(position.to_string(), str::to_owned));
            }
            lines.get_mut(&path).map(|found| found.get_or_insert(line));
        }
        match (token, open.last_mut()) {
            ("(" | "[" | "{", _) => open.push((path.len(), 0)),
            (",", Some((_, position))) => *position += 1,
            (")" | "]" | "}", _) => drop(open.pop()),
            _ => {}
        }
        part_begins = matches!(token, "(" | "[" | "{" | ",");
    }
    paths.iter().map(|path| inside_out(path).iter().find_map(|part| lines[part]).unwrap_or(1)).collect()
}
