//! Breaks a tree of RON into lines.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::tree::{Group, Node, Part};

const WIDTH: usize = 120;
const INDENT: usize = 4;
/// These have a line for each part, however short they are.
const TABLES: [&str; 3] = ["map", "terrain", "backdrop"];

pub(super) fn lay_out(root: &Node) -> String {
    let mut page = Page::default();
    match root {
        Node::Group(group) => page.group(group, 0, true),
        Node::Atom(atom) => page.text += atom,
    }
    page.text + "\n"
}

#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
}

impl Page {
    /// Leaves room for a comma.
    fn fits(&self, more: &str) -> bool {
        self.text.len() - self.line_start + more.len() < WIDTH
    }

    fn new_line(&mut self, indent: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        self.text.extend(std::iter::repeat_n(' ', indent));
    }

    fn part(&mut self, part: &Part, indent: usize) {
        self.text.extend(part.key.map(|key| format!("{key}: ")));
        let is_table = part.key.is_some_and(|key| TABLES.contains(&key));
        match &part.value {
            Node::Group(group) if is_table || !self.fits(&part.value.to_string()) => {
                self.group(group, indent, is_table)
            }
            value => self.text += &value.to_string(),
        }
    }

    fn group(&mut self, Group { name, brackets: (open, close), parts }: &Group, indent: usize, is_table: bool) {
        self.text.extend([*name, *open]);
        let is_list = *open == "[";
        if !is_table
            && !is_list
            && let Some((last @ Part { value: Node::Group(_), .. }, before)) = parts.split_last()
            && let opening = before.iter().map(|part| format!("{part}, ")).join("")
            && self.fits(&format!("{opening}{}: (", last.key.unwrap_or_default()))
        {
            // Only the last part is broken, as an army is after its side and hex.
            self.text += &opening;
            self.part(last, indent);
        } else {
            let mut line_is_closed = true;
            for part in parts {
                let (flat, stands_alone) =
                    (format!(" {part}"), is_table || (is_list && matches!(part.value, Node::Group(_))));
                if line_is_closed || stands_alone || !self.fits(&flat) {
                    self.new_line(indent + INDENT);
                    let line = self.line_start;
                    self.part(part, indent + INDENT);
                    line_is_closed = line != self.line_start;
                } else {
                    self.text += &flat;
                }
                self.text.push(',');
            }
            self.new_line(indent);
        }
        self.text += close;
    }
}

impl Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Atom(atom) => f.write_str(atom),
            Self::Group(Group { name, brackets: (open, close), parts }) => {
                write!(f, "{name}{open}{}{close}", parts.iter().format(", "))
            }
        }
    }
}

impl Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.key {
            Some(key) => write!(f, "{key}: {}", self.value),
            None => self.value.fmt(f),
        }
    }
}
