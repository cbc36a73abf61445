//! Armies as JSON, and as the YAML at the head of a note.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::{Map, Value};

use super::{
    Block, DERIVED, Remark, foundry,
    languages::Language,
    markup::{self, pattern},
    record::{self, Column},
    too_many_armies,
};
use crate::{
    files::cells::LineCounter,
    rules::{Commander, limits},
};

type Object = Map<String, Value>;

const LONGEST_FRONT_MATTER: usize = 1 << 16;

static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\s*(?:\[\s*)?\{\s*["}]"#));

/// The text if it is JSON, without any Markdown fence round it.
pub(super) fn within(text: &str) -> Option<&str> {
    let unfenced =
        text.strip_prefix("```").map_or(text, |rest| rest.trim_start_matches("json").trim_end().trim_end_matches('`'));
    OPENING.is_match(unfenced).then_some(unfenced)
}

/// From one army, or from several in a list or under their names. Those may be under `armies`.
pub(super) fn blocks_in(text: &str, language: Language) -> Result<Vec<Block>, Remark> {
    let mut whole: Value = serde_json::from_str(text)
        .map_err(|cause| (cause.line(), format!("the JSON is damaged or cut short: {cause}")))?;
    let armies = match whole.get_mut("armies").map(Value::take).unwrap_or(whole) {
        Value::Array(armies) => armies,
        Value::Object(by_name) if !by_name.is_empty() && by_name.values().all(Value::is_object) => {
            by_name.into_iter().map(named).collect()
        }
        army => vec![army],
    };
    if armies.len() > limits::ARMIES_IN_LEVEL {
        return Err((1, too_many_armies()));
    }
    // The parser keeps no positions, so an army's line is the next on which its name stands.
    let (mut lines, mut searched) = (LineCounter::new(text, 1), 0);
    let block_of = |army: Value| {
        let name = army.get("name").map(Value::to_string).unwrap_or_default();
        let nearby = &text[searched..text.floor_char_boundary(searched + 4 * army.to_string().len() + 4096)];
        searched += nearby.find(&name).map_or(0, |at| at + name.len());
        let line = lines.line_at(searched);
        match army {
            Value::Object(actor) if foundry::is_an_army(&actor) => foundry::block_of(&actor.into(), line),
            Value::Object(army) => block_of(tidied(army), |_| line, language),
            other => block_of(Object::from_iter([("name".into(), other)]), |_| line, language),
        }
    };
    Ok(armies.into_iter().map(block_of).collect())
}

fn named((name, mut army): (String, Value)) -> Value {
    army.as_object_mut().map(|army| army.entry("name").or_insert(name.into()));
    army
}

/// The properties between two lines of dashes, and the text with blank lines in their place.
pub(super) fn front_matter(text: &str, language: Language) -> Option<(Block, String)> {
    let (yaml, body) =
        text.strip_prefix("---")?.trim_start_matches([' ', '\t']).strip_prefix('\n')?.split_once("\n---")?;
    let mut properties: Object =
        serde_saphyr::from_str(Some(yaml).filter(|yaml| yaml.len() < LONGEST_FRONT_MATTER)?).ok()?;
    properties.retain(|key, _| !["tags", "aliases", "cssclasses"].contains(&key.to_lowercase().as_str()));
    let line_of = |key: &str| 2 + yaml.lines().position(|line| line.starts_with(&format!("{key}:"))).unwrap_or(0);
    let mut block = block_of(tidied(properties), line_of, language);
    block.fields.values_mut().for_each(|piece| piece.text = markup::unlinked(&piece.text));
    Some((block, "\n".repeat(yaml.lines().count() + 1) + body.trim_start_matches('-')))
}

/// Folds away what `army --json` adds to an army's own figures, and a `type` that only says that it is an army.
fn tidied(mut army: Object) -> Object {
    army.remove("no_effect");
    army.retain(|key, value| {
        !(key.eq_ignore_ascii_case("type") && value.as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("army")))
    });
    for (echo, figure) in [("current_hp", "hp"), ("ranged_om", "om")] {
        if army.get(echo) == army.get(figure) {
            army.remove(echo);
        }
    }
    if let Some(Value::Array(gained)) = army.remove("gained") {
        army.insert("resources 2".into(), gained.into());
    }
    for figure in army.remove("derived").iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str) {
        if let Some(value) = army.get_mut(figure) {
            *value = format!("{} {DERIVED}", text_of(value)).into();
        }
    }
    army
}

fn block_of(army: Object, line_of: impl Fn(&str) -> usize, language: Language) -> Block {
    let cell = |(key, value): (&String, &Value)| (Column::headed(key, language), line_of(key), text_of(value));
    let mut cells = army.iter().map(cell).collect_vec();
    record::tell_wounds_from_strength(cells.iter_mut().map(|(column, ..)| column));
    record::block_of(cells.iter().map(|(column, line, text)| (column, *line, text.as_str())), language)
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        Value::Array(items) => items.iter().map(text_of).join("\n"),
        Value::Object(parts) => match serde_json::from_value::<Commander>(value.clone()) {
            Ok(commander) if parts.len() > 1 => format!(
                "{}; boons: {}",
                super::write::commander_as_text(&commander, str::to_owned),
                commander.boons.join(", ")
            )
            .trim_end_matches("; boons: ")
            .into(),
            _ => {
                let others = parts.iter().filter(|(key, _)| *key != "name");
                let others = others.map(|(key, value)| format!("{}: {}", key.replace('_', " "), text_of(value)));
                parts.get("name").map(text_of).into_iter().chain(others).join(", ")
            }
        },
        number_or_answer => number_or_answer.to_string(),
    }
}
