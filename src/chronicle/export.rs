//! The story of a game as a page for a campaign wiki. Whatever people have named stays text.

use std::sync::Arc;

use itertools::Itertools;

use super::{line, reforming_text, roll_lines, round_text};
use crate::game::{News, Report, View, armies::BattleNews, heroes::HostNews};

const STYLE: &str = "body{max-width:46em;margin:2em auto;padding:0 1em;font:17px/1.5 Georgia,serif;background:#f7ecd2;color:#2a1f17}\
h2{border-bottom:1px solid #7d6835}p{margin:.4em 0}.roll{margin:0 0 0 2em;font:14px/1.5 sans-serif}";

enum Block {
    Day(u32),
    Entry { headline: String, detail: String },
    Roll(String),
}

/// `reports` are newest first.
fn blocks(view: &View, reports: &[Arc<Report>]) -> Vec<Block> {
    let of_news = |news: &News| -> Vec<Block> {
        let rolls = |lines: Vec<String>| lines.into_iter().map(Block::Roll).collect();
        match (line(view, news), news) {
            (Some(line), _) => vec![Block::Entry { headline: line.headline, detail: line.detail }],
            (_, News::Battle(BattleNews::PhaseBegan(phase))) => rolls(vec![format!("{phase}:")]),
            (_, News::Battle(news)) => rolls(roll_lines(view, news).iter().map(ToString::to_string).collect()),
            (_, News::Host(HostNews::Round(round))) => {
                rolls(vec![format!("Round {}. {}.", round.number, round_text(&view.level, round).join(". "))])
            }
            (_, News::Host(HostNews::Reforming(host))) => {
                rolls(vec![format!("{} reforms: {}", view.level.team_name(host.team), reforming_text(host))])
            }
            _ => Vec::new(),
        }
    };
    let mut all = Vec::new();
    for (day, reports) in &reports.iter().rev().chunk_by(|report| report.day) {
        let told = reports.flat_map(|report| of_news(&report.news)).collect_vec();
        all.extend((!told.is_empty()).then_some(Block::Day(day)).into_iter().chain(told));
    }
    all
}

#[must_use]
pub fn markdown(view: &View, reports: &[Arc<Report>]) -> String {
    // Markdown reads a character reference as that character, whatever it would otherwise mean.
    let escaped = |text: &str| -> String {
        let is_markup =
            |c: char| c.is_ascii_punctuation() && !matches!(c, ',' | '\'' | '"' | '?' | '%' | ';' | '/' | '(' | ')');
        let escape = |c: char| match c {
            '<' | '>' | '&' => format!("&#{};", u32::from(c)),
            _ if is_markup(c) => format!("\\{c}"),
            _ => c.to_string(),
        };
        text.split_whitespace().join(" ").chars().map(escape).collect()
    };
    let block = |block| match block {
        Block::Day(day) => format!("\n## Day {day}\n\n"),
        Block::Entry { headline, detail } => format!("- **{}**: {}\n", escaped(&headline), escaped(&detail)),
        Block::Roll(text) => format!("  - {}\n", escaped(&text)),
    };
    format!("# {}\n{}", escaped(&view.level.setup().title), blocks(view, reports).into_iter().map(block).join(""))
}

/// One file that needs no other.
#[must_use]
pub fn html(view: &View, reports: &[Arc<Report>]) -> String {
    let escaped = |text: &str| html_escape::encode_text(text).into_owned();
    let block = |block| match block {
        Block::Day(day) => format!("<h2>Day {day}</h2>\n"),
        Block::Entry { headline, detail } => {
            format!("<p><strong>{}</strong>: {}</p>\n", escaped(&headline), escaped(&detail))
        }
        Block::Roll(text) => format!("<p class=\"roll\">{}</p>\n", escaped(&text)),
    };
    let (title, body) = (escaped(&view.level.setup().title), blocks(view, reports).into_iter().map(block).join(""));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}
