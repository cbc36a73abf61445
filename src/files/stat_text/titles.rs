//! Which of the loose lines above a block is the army's name.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    Piece,
    markup::{Look, pattern},
    prose::is_a_sentence,
};

const LONGEST_TITLE: usize = 80;

/// A heading over several armies.
static SECTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:armies|forces|roster|units|troops|allies|enemies|stat ?blocks?|chapter)\b|:$"));
static BEGINS_LIKE_A_SUBTITLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)^(?:an? |["“]|aka\b|also known)"#));

pub(super) fn is_a_title(text: &str) -> bool {
    let has_a_label = text.split_once(':').is_some_and(|(_, value)| value.trim().parse::<i32>().is_ok());
    text.chars().count() <= LONGEST_TITLE && !is_a_sentence(text) && !text.starts_with('(') && !has_a_label
}

/// The place of the name in a run of loose lines, and of another line that might be it.
pub(super) fn name_among(run: &[Piece]) -> Option<(usize, Option<usize>)> {
    let last = run.iter().rposition(|piece| is_a_title(&piece.text))?;
    let could_be_it = |&above: &usize| {
        let piece = &run[above];
        piece.look != Look::Plain && is_a_title(&piece.text) && !SECTION.is_match(&piece.text)
    };
    let Some(above) = last.checked_sub(1).filter(could_be_it) else { return Some((last, None)) };
    let (upper, lower) = (&run[above], &run[last]);
    let is_a_subtitle = match (upper.look, lower.look) {
        (_, Look::Strong) => false,
        (_, Look::Aside) | (Look::Strong, Look::Plain) => true,
        (_, Look::AfterAGap) if upper.look != Look::Strong => false,
        _ => {
            BEGINS_LIKE_A_SUBTITLE.is_match(&lower.text)
                || (is_like_a_name(&upper.text) && !is_like_a_name(&lower.text))
        }
    };
    Some(if is_a_subtitle { (above, Some(last)) } else { (last, Some(above)) })
}

/// Every long word of it has a capital.
fn is_like_a_name(text: &str) -> bool {
    text.split_whitespace().all(|word| word.len() < 4 || !word.starts_with(char::is_lowercase))
}
