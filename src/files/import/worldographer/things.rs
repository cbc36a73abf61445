//! What a Worldographer map has on top of its terrain: features, labels, shapes and notes.

use std::{collections::HashSet, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;
use roxmltree::Node;

use super::{Flaw, banks::Sides, child, flaw, hex_at, is_set, listed, short};
use crate::{
    files::import::{ImportedMap, Place, tallied, vocabulary, ways::Way},
    map::Hex,
    rules::limits,
};

const SAMPLE_SPACING: f64 = 10.0;
/// Thirty samples cross a hex.
const MOST_SAMPLES: usize = 30 * limits::WAY_HEXES;
/// Well beyond the edge of the largest map.
const FURTHEST: f64 = 1e6;

static HTML_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?is)<(?:head|style)\b.*?</(?:head|style)>|<[^<>]*>").expect("the pattern is valid"));

pub(super) type Point = [f64; 2];

struct Reader<'a> {
    map: &'a mut ImportedMap,
    /// Positions on any other level are in other units.
    level: &'a str,
    hidden_layers: &'a HashSet<&'a str>,
    /// Of the rivers that the players see, and of those that they do not.
    sides: [Sides; 2],
    skipped: Vec<String>,
    samples: usize,
}

pub(super) fn add(map: &mut ImportedMap, root: Node, level: &str, hidden_layers: &HashSet<&str>) -> Result<(), Flaw> {
    let mut reader = Reader { map, level, hidden_layers, sides: Default::default(), skipped: Vec::new(), samples: 0 };
    listed(root, "features", "feature").for_each(|feature| reader.feature(feature));
    listed(root, "labels", "label").for_each(|label| reader.label(label));
    listed(root, "notes", "note").for_each(|note| reader.note(note));
    for shape in listed(root, "shapes", "shape") {
        reader.shape(shape).map_err(|cause| flaw(shape, cause))?;
    }
    let mut moved = false;
    for (sides, gm_only) in reader.sides.into_iter().zip([false, true]) {
        for river in sides.rivers(reader.map) {
            reader.map.add_way(Way::River, &river, gm_only).map_err(|cause| flaw(root, cause))?;
            moved = true;
        }
    }
    reader.map.notes.extend(moved.then(|| "rivers along the sides of hexes are moved onto one bank".into()));
    reader.map.notes.extend(tallied("skipped", reader.skipped));
    Ok(())
}

pub(super) fn point<'a>(numbers: impl IntoIterator<Item = &'a str>) -> Option<Point> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.abs() < FURTHEST);
    numbers.into_iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn point_in(node: Node, attributes: [&str; 2]) -> Option<Point> {
    point(attributes.iter().filter_map(|&name| node.attribute(name)))
}

/// A label's words stand after its location.
fn words_of(label: Node) -> String {
    label.children().filter(Node::is_text).filter_map(|node| node.text()).flat_map(str::split_whitespace).join(" ")
}

impl Reader<'_> {
    fn is_secret(&self, thing: Node) -> bool {
        is_set(thing, "isGMOnly") || thing.attribute("mapLayer").is_some_and(|layer| self.hidden_layers.contains(layer))
    }

    fn is_on_this_level(&self, level: Option<&str>) -> bool {
        level.is_none_or(|level| level.eq_ignore_ascii_case(self.level))
    }

    /// Counts a thing as skipped if it is in no hex.
    fn hex_of(&mut self, what: &str, level: Option<&str>, point: Option<Point>) -> Option<Hex> {
        let hex = point.map(|point| hex_at(self.map, point)).filter(|&hex| self.map.has(hex));
        match hex {
            _ if !self.is_on_this_level(level) => self.skipped.push(format!("{what} on another level")),
            None => self.skipped.push(format!("{what} off the map")),
            Some(_) => return hex,
        }
        None
    }

    fn location_of(&mut self, what: &str, thing: Node) -> Option<Hex> {
        let location = child(thing, "location");
        let level = location.and_then(|location| location.attribute("viewLevel"));
        self.hex_of(what, level, location.and_then(|location| point_in(location, ["x", "y"])))
    }

    fn feature(&mut self, feature: Node) {
        let Some(at) = self.location_of("feature", feature) else { return };
        let (kind, gm_only) = (short(feature.attribute("type").unwrap_or_default()), self.is_secret(feature));
        let label = child(feature, "label");
        let mut name = label.map(words_of).filter(|name| !name.is_empty());
        let name_is_secret = label.is_some_and(|label| self.is_secret(label));
        let place = vocabulary::place_in(kind);
        // A secret name cannot be that of a site which the players see.
        if let Some(name) = name.take_if(|_| place.is_none() || (name_is_secret && !gm_only)) {
            self.map.add_label(&name, at, gm_only || name_is_secret);
        }
        match place {
            Some((kind, word)) => self.map.places.push(Place { at, kind, word: word.into(), name, gm_only }),
            None => self.skipped.push(format!("feature {kind}")),
        }
    }

    fn label(&mut self, label: Node) {
        if let Some(at) = self.location_of("label", label) {
            self.map.add_label(&words_of(label), at, self.is_secret(label));
        }
    }

    fn note(&mut self, note: Node) {
        let mut key = note.attribute("key").unwrap_or_default().split(',');
        let Some(at) = self.hex_of("note", key.next().filter(|level| !level.is_empty()), point(key)) else { return };
        let html = child(note, "notetext").and_then(|text| text.text()).unwrap_or_default();
        let body = html_escape::decode_html_entities(&HTML_TAG.replace_all(html, " ")).split_whitespace().join(" ");
        let parts = [note.attribute("title").unwrap_or_default().trim(), &body];
        self.map.add_note(at, &parts.iter().filter(|part| !part.is_empty()).join(": "));
    }

    /// Keeps a shape that is a river along the sides of hexes. One with no tags is taken for a river if it is blue.
    fn takes_as_sides(&mut self, shape: Node, tags: &str) -> bool {
        let stroke = shape
            .attribute("strokeColor")
            .unwrap_or_default()
            .split(',')
            .map_while(|part| part.trim().parse::<f64>().ok());
        let is_blue = matches!(stroke.collect_vec()[..], [red, green, blue, ..] if blue > red + 0.2 && blue >= green);
        let is_a_river = vocabulary::way_in(tags) == Some(Way::River)
            || (tags.is_empty() && is_blue && shape.attribute("type") != Some("Polygon"));
        let points: Option<Vec<_>> =
            shape.children().filter(|node| node.has_tag_name("p")).map(|node| point_in(node, ["x", "y"])).collect();
        let (is_here, is_secret) =
            (self.is_on_this_level(shape.attribute("currentShapeViewLevel")), self.is_secret(shape));
        is_a_river && is_here && self.sides[usize::from(is_secret)].take(self.map, &points.unwrap_or_default())
    }

    fn shape(&mut self, shape: Node) -> Result<(), String> {
        let tags = shape.attribute("tags").unwrap_or_default().trim();
        if self.takes_as_sides(shape, tags) {
            return Ok(());
        }
        let Some(way) = vocabulary::way_in(tags) else {
            self.skipped.push(if tags.is_empty() { "untagged shape".into() } else { format!("shape tagged {tags}") });
            return Ok(());
        };
        if !self.is_on_this_level(shape.attribute("currentShapeViewLevel")) {
            self.skipped.push("shape on another level".into());
            return Ok(());
        }
        let (mut runs, mut pen) = (Vec::<Vec<Hex>>::new(), None);
        for node in shape.children().filter(|node| node.has_tag_name("p")) {
            let end = point_in(node, ["x", "y"]).ok_or("a point of this shape has no usable position")?;
            let kind = node.attribute("type").unwrap_or_default();
            let start = pen.replace(end).filter(|_| !kind.eq_ignore_ascii_case("m"));
            let Some((start, run)) = start.zip(runs.last_mut()) else {
                runs.push(vec![hex_at(self.map, end)]);
                continue;
            };
            let control = |names, otherwise| {
                point_in(node, names).filter(|_| kind.eq_ignore_ascii_case("c")).unwrap_or(otherwise)
            };
            self.trace([start, control(["cx1", "cy1"], start), control(["cx2", "cy2"], end), end], run)?;
        }
        let gm_only = self.is_secret(shape);
        runs.iter().try_for_each(|run| self.map.add_way(way, run, gm_only))
    }

    /// Adds the hexes that a cubic curve crosses.
    fn trace(&mut self, curve: [Point; 4], run: &mut Vec<Hex>) -> Result<(), String> {
        let length: f64 = curve.iter().tuple_windows().map(|(from, to)| (to[0] - from[0]).hypot(to[1] - from[1])).sum();
        let samples = (length / SAMPLE_SPACING).ceil() as usize;
        self.samples += samples;
        if self.samples > MOST_SAMPLES {
            return Err(format!("rivers and roads may cover {} hexes in all", limits::WAY_HEXES));
        }
        for along in (1..=samples).map(|sample| sample as f64 / samples as f64) {
            let left = 1.0 - along;
            let weights = [left.powi(3), 3.0 * left * left * along, 3.0 * left * along * along, along.powi(3)];
            let hex = hex_at(
                self.map,
                [0, 1].map(|axis| curve.iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum()),
            );
            if let Some(&last) = run.last().filter(|&&last| last != hex) {
                run.extend(self.map.grid.line(last, hex).skip(1));
            }
        }
        Ok(())
    }
}
