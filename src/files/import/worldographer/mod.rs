//! Worldographer's maps, classic and 2025.

mod banks;
mod things;

use std::{
    collections::{HashMap, HashSet},
    str::FromStr,
};

use itertools::Itertools;
use roxmltree::{Document, Node};

use super::{ImportedMap, vocabulary};
use crate::{
    files::{FileError, Source},
    map::{Hex, Orientation, Stagger},
};

/// The parser sets memory aside for every tag and attribute before it reads any.
const MOST_MARKS: usize = 12_000_000;
/// Each hex fills a square of this side, whatever the zoom.
const BOX: f64 = 300.0;

/// What is wrong, and where in the text.
type Flaw = (usize, String);

/// A hex's terrain name, and whether it is iced over.
type Tile<'a> = Option<(&'a str, bool)>;

pub(super) fn read(source: &Source) -> Result<ImportedMap, FileError> {
    if source.text.bytes().filter(|byte| matches!(byte, b'<' | b'=')).count() > MOST_MARKS {
        return Err(FileError::new(&source.name, format!("a map has at most {MOST_MARKS} tags and attributes")));
    }
    let document = Document::parse(source.text.trim_start()).map_err(|cause| {
        source.fault_at(cause.pos().row as usize, format!("the map's XML is damaged or cut short: {cause}"))
    })?;
    let located = |(at, cause): Flaw| source.fault_at(document.text_pos_at(at).row as usize, cause);
    let root = document.root_element();
    let tiles = child(root, "tiles").filter(|_| root.has_tag_name("map"));
    let tiles =
        tiles.ok_or_else(|| located(flaw(root, "this is not a Worldographer map: it has no <tiles> in a <map>")))?;
    let (corners, layout) = layout(root, tiles).map_err(located)?;
    let mut map = ImportedMap::blank(source, corners, layout)?;
    let mut ground = read_tiles(&mut map, root, tiles).map_err(located)?;
    let hidden = hidden_layers(root);
    add_upper_layers(&mut map, root, &hidden, &mut ground);
    map.lay_terrain(&ground, |&(name, icy)| {
        let names = [name].into_iter().chain(icy.then_some("Icy"));
        names.map(|name| (name.to_owned(), vocabulary::of_worldographer_name(name))).collect()
    });
    things::add(&mut map, root, tiles.attribute("viewLevel").unwrap_or("WORLD"), &hidden).map_err(located)?;
    Ok(map)
}

fn flaw(node: Node, cause: impl Into<String>) -> Flaw {
    (node.range().start, cause.into())
}

fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.has_tag_name(name))
}

/// The elements called `name` in the one called `list`.
fn listed<'a, 'x>(root: Node<'a, 'x>, list: &str, name: &'a str) -> impl Iterator<Item = Node<'a, 'x>> + use<'a, 'x> {
    child(root, list).into_iter().flat_map(|list| list.descendants()).filter(move |node| node.has_tag_name(name))
}

fn number<T: FromStr>(node: Node, attribute: &str) -> Option<T> {
    node.attribute(attribute)?.trim().parse().ok()
}

fn is_set(node: Node, attribute: &str) -> bool {
    node.attribute(attribute).is_some_and(|value| value.eq_ignore_ascii_case("true"))
}

/// Whatever is on one of these is for the GM only.
fn hidden_layers<'a>(root: Node<'a, '_>) -> HashSet<&'a str> {
    let is_hidden = |layer: &Node| {
        layer.has_tag_name("maplayer") && layer.attribute("isVisible").is_some() && !is_set(*layer, "isVisible")
    };
    root.children().filter(is_hidden).filter_map(|layer| layer.attribute("name")).collect()
}

/// Without the name of its set, as in `Classic/`.
fn short(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or_default().trim()
}

fn layout(root: Node, tiles: Node) -> Result<([Hex; 2], (Orientation, Stagger)), Flaw> {
    let orientation = match root.attribute("hexOrientation").map(str::to_uppercase).as_deref() {
        Some("COLUMNS") => Orientation::Flat,
        Some("ROWS") => Orientation::Pointy,
        Some("SQUARE") => return Err(flaw(root, "this is a map of squares, not of hexes")),
        _ => return Err(flaw(root, "the map's hexOrientation is neither COLUMNS nor ROWS")),
    };
    let size = |attribute| number::<i32>(tiles, attribute).filter(|size| (0..1 << 30).contains(size));
    let (columns, rows) =
        size("tilesWide").zip(size("tilesHigh")).ok_or_else(|| flaw(tiles, "the map gives no usable size"))?;
    let start = |attribute| {
        child(root, "gridandnumbering").and_then(|grid| number::<i16>(grid, attribute)).map_or(0, i32::from)
    };
    let first = Hex::new(start("numberFirstCol"), start("numberFirstRow"));
    // The second column stands lower, or the second row further east, whatever its number.
    let leading = if orientation == Orientation::Flat { first.column } else { first.row };
    let stagger = if leading & 1 == 0 { Stagger::Odd } else { Stagger::Even };
    Ok(([first, Hex::new(first.column + columns - 1, first.row + rows - 1)], (orientation, stagger)))
}

fn read_tiles<'a>(map: &mut ImportedMap, root: Node<'a, '_>, tiles: Node<'a, '_>) -> Result<Vec<Tile<'a>>, Flaw> {
    let key = child(root, "terrainmap").and_then(|key| key.text()).unwrap_or_default();
    let names: HashMap<&str, &str> =
        key.split('\t').tuples().map(|(name, index)| (index.trim(), short(name))).collect();
    let (grid, mut ground) = (map.grid, vec![None; map.mix_at.len()]);
    // Each of these is a column, in both orientations.
    let columns = tiles.children().filter(|node| node.has_tag_name("tilerow")).collect_vec();
    if columns.len() != grid.columns as usize {
        return Err(flaw(tiles, format!("the map is {} hexes wide, but has {} columns", grid.columns, columns.len())));
    }
    for (column, node) in (grid.first.column..).zip(columns) {
        let lines = node.text().unwrap_or_default().lines().map(str::trim).filter(|line| !line.is_empty());
        let found = lines.clone().count();
        if found != grid.rows as usize {
            return Err(flaw(node, format!("the map is {} hexes high, but column {column} has {found}", grid.rows)));
        }
        for (hex, line) in (grid.first.row..).map(|row| Hex::new(column, row)).zip(lines) {
            let (index, _elevation, icy, gm_only) = line
                .split('\t')
                .next_tuple()
                .ok_or_else(|| flaw(node, format!("hex {hex} has fewer than four fields")))?;
            let name = names
                .get(index)
                .ok_or_else(|| flaw(node, format!("hex {hex} has a terrain that the map's key lacks")))?;
            ground[grid.index(hex)] = Some((*name, icy == "1"));
            map.secret_hexes.extend((gm_only == "1").then_some(hex));
        }
    }
    Ok(ground)
}

/// Terrain on an upper layer is placed by the top left of its box.
fn add_upper_layers<'a>(map: &mut ImportedMap, root: Node<'a, '_>, hidden: &HashSet<&str>, ground: &mut [Tile<'a>]) {
    let mut outcomes = Vec::new();
    for patch in listed(root, "extraTerrain", "terrainAndLocation") {
        let corner = patch.attribute("location").and_then(|text| things::point(text.split(',')));
        let hex =
            corner.map(|[x, y]| hex_at(map, [x + BOX / 2.0, y + BOX / 2.0])).filter(|&hex| map.grid.contains(hex));
        let name = short(patch.attribute("name").unwrap_or_default());
        let layer = patch.parent().and_then(|layer| layer.attribute("name"));
        let Some(hex) = hex else {
            outcomes.push("off the map");
            continue;
        };
        if let Some(layer) = layer.filter(|layer| hidden.contains(layer)) {
            outcomes.push("hidden, and kept as a note for the GM");
            map.add_note(hex, &format!("{name}, on the hidden layer {layer}"));
            continue;
        }
        outcomes.push("applied");
        ground[map.grid.index(hex)] = Some((name, is_set(patch, "icy")));
        map.secret_hexes.extend(is_set(patch, "gmOnly").then_some(hex));
    }
    map.notes.extend(super::tallied("terrain on upper layers", outcomes));
}

/// The hex under a point, on the map or not.
fn hex_at(map: &ImportedMap, [x, y]: [f64; 2]) -> Hex {
    // Its hexes are regular ones, stretched to fill their squares.
    let (short_side, long_side) = (BOX / 3.0_f64.sqrt(), BOX / 2.0);
    let (across, down) =
        if map.grid.orientation == Orientation::Flat { (long_side, short_side) } else { (short_side, long_side) };
    let from_first = hexx::Vec2::new(((x - BOX / 2.0) / across) as f32, ((y - BOX / 2.0) / down) as f32);
    map.grid.hex_at(map.grid.centre(map.grid.first) + from_first)
}
