//! The brackets of RON that we wrote ourselves, as a tree. The library's own tree forgets order and variant names.

use std::{iter::Peekable, sync::LazyLock};

use regex::Regex;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::files::ron_file::dialect;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^\\])'|[()\[\]{},:]|[^\s()\[\]{},:]+"#).expect("the pattern is valid")
});

#[derive(Debug, PartialEq)]
pub(super) enum Node<'a> {
    Atom(&'a str),
    Group(Group<'a>),
}

#[derive(Debug, PartialEq)]
pub(super) struct Group<'a> {
    /// Its type or its variant, if it has one.
    pub name: &'a str,
    pub brackets: (&'a str, &'a str),
    pub parts: Vec<Part<'a>>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Part<'a> {
    pub key: Option<&'a str>,
    pub value: Node<'a>,
}

pub(super) fn with_type_names(value: &impl Serialize) -> String {
    let layout = PrettyConfig::new().depth_limit(0).struct_names(true);
    dialect().to_string_pretty(value, layout).expect("game data is plain data")
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self::next(&mut TOKEN.find_iter(text).map(|token| token.as_str()).peekable())
    }

    fn next(tokens: &mut Peekable<impl Iterator<Item = &'a str>>) -> Self {
        let (name, brackets) = match tokens.next().unwrap_or_default() {
            "(" => ("", ("(", ")")),
            "[" => ("", ("[", "]")),
            "{" => ("", ("{", "}")),
            name if tokens.next_if_eq(&"(").is_some() => (name, ("(", ")")),
            atom => return Self::Atom(atom),
        };
        let mut parts = Vec::new();
        while tokens.next_if_eq(&brackets.1).is_none() && tokens.peek().is_some() {
            parts.push(match (Self::next(tokens), tokens.next_if_eq(&":")) {
                (Self::Atom(key), Some(_)) => Part { key: Some(key), value: Self::next(tokens) },
                (value, _) => Part { key: None, value },
            });
            tokens.next_if_eq(&",");
        }
        Self::Group(Group { name, brackets, parts })
    }
}
