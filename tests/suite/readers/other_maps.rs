//! Icon sets, notes with maps in them, hex keys, maps that are not read, and crowded lettering.

use std::sync::Arc;

use egui::{Event, RawInput, Rect, Shape, pos2, vec2};
use hexmarch::{
    board::{self, Camera},
    files::{Editable, ImportedMap},
    game::{Audience, Game, Settings},
    level::{LONGEST_NOTE, Level, LevelSetup, SiteKind},
    ui::theme,
};
use itertools::Itertools;

use crate::support::{hex, workbooks::xlsx};

fn import(text: impl AsRef<[u8]>) -> ImportedMap {
    ImportedMap::from_bytes("map", text.as_ref()).unwrap()
}

fn letter_at(setup: &LevelSetup, number: &str) -> char {
    Level::new(setup.clone()).unwrap().map().terrain(hex(number)).letter
}

#[test]
fn the_other_icon_sets_name_their_terrain_and_places() {
    for (letter, words) in [
        ('.', "clear steppes grazing_land rough apoc-grass"),
        ('f', "forests dead_forest light_evergreen_forest apoc-woodland"),
        ('h', "green_hills green-hills jungle_hill heavy_deciduous_forest_hill hills_caves forest-hill fin apoc-fin"),
        ('m', "mountain_ridges extinct_volcano volcanoes named_peak fir-mountains"),
        ('b', "fen moors mud_flats swamps"),
        ('d', "rocky_deserts sandy_dunes barren_lands dead_lands dead_soil"),
        ('s', "snow_field ice glacier"),
        ('~', "deep_sea coastal apoc-sea"),
    ] {
        for word in words.split(' ') {
            let map = import(format!("0101 {word}"));
            assert_eq!((letter_at(&map.level(), "1.1"), map.unknown().len()), (letter, 0), "{word}");
        }
    }
    let places =
        import("0101 capital_village\n0102 metropolis\n0103 castle_small_scale\n0104 ruined-tower\n0105 large_town");
    let kinds = [SiteKind::Village, SiteKind::City, SiteKind::Castle, SiteKind::Ruin, SiteKind::Town];
    assert_eq!(places.level().sites.iter().map(|site| site.kind).collect_vec(), kinds);
    assert_eq!(import("0101 crystal_forest").summary().unknown, ["crystal_forest"]);
}

#[test]
fn a_run_fills_a_column_or_a_row_and_a_note_gives_its_first_map() {
    let map = "0103-0101 forest\n0201-0401 water\n0101-0103 river\n0101-0403 hill\n0101-0103 border";
    let note =
        format!("# Vale\n0909 is where it ends\n\n```text-mapper\n{map}\n```\n\n```text-mapper\n0101 swamp\n```\n");
    let (plain, fenced) = (import(map), import(note));
    assert_eq!(plain.summary().terrain.into_iter().collect_vec(), [("forest".into(), 3), ("water".into(), 3)]);
    assert_eq!((plain.level().map.rivers.len(), plain.level()), (1, fenced.level()));
    assert!(fenced.summary().notes.iter().any(|note| note.starts_with("line 12: the file holds a second map")));
}

const KEY: &str = "Please do not sort this,,,,\nHEX #,Terrain,Settlement,Feature,Description\n\
    0101,\"Hills / Badlands\",,Smugglers' Cave,\"Lanterns at night.\n0909 is their port.\"\n\
    0102,\"Plains, Old Highway\",Tolby,,Ask for [[0101]].\n0102,,Tolby,,A false priest.\n0202,Glass Sink,,,\n";

#[test]
fn a_hex_key_is_a_map_whose_descriptions_only_the_gm_sees() {
    let (map, setup) = (import(KEY), import(KEY).level());
    assert_eq!((map.summary().hexes, map.summary().unknown), (3, vec!["Glass Sink".into()]));
    assert_eq!((letter_at(&setup, "1.1"), letter_at(&setup, "1.2")), ('h', '.'));
    let notes = ["Lanterns at night.\n0909 is their port.", "Ask for 0101.", "A false priest."];
    assert_eq!(setup.notes.iter().map(|note| &note.text).collect_vec(), notes);
    let game = Game::new(Arc::new(Level::new(setup.clone()).unwrap()), Settings { gm: true, ..Settings::default() });
    let seen = game.view(Audience::Players);
    assert_eq!((seen.map.labels.len(), seen.sites().map(|(site, _)| &*site.name).collect_vec()), (0, vec!["Tolby"]));

    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(KEY.as_bytes()).into_records();
    let without_zeros = |cell: &str| cell.trim_start_matches('0').to_owned();
    let rows = rows.map(|row| row.unwrap().iter().map(without_zeros).collect_vec()).collect_vec();
    assert_eq!(import(xlsx(&[("Key", &rows)])).level(), setup);
}

#[test]
fn a_hex_key_needs_no_header_and_loses_none_of_a_long_description() {
    let long = "and then more ".repeat(400);
    let setup = import(format!("00,00,,0000,forest,LAIR,,Jo,{long}\n00,01,,0001,swamp,,,Jo,Two herons.")).level();
    assert_eq!((letter_at(&setup, "0.1"), setup.sites.len(), &*setup.map.gm_only.labels[0].text), ('b', 0, "LAIR"));
    assert!(setup.notes.iter().all(|note| note.text.len() <= LONGEST_NOTE));
    assert_eq!(setup.notes.iter().map(|note| &note.text).join(" "), long + "Two herons.");
}

#[test]
fn a_format_that_is_not_read_is_refused_by_name_with_what_to_do() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (tool, text) in [
        ("Hex Kit", r#"{"width": 9, "topStaggered": true}"#),
        ("Tiled", "<?xml version=\"1.0\"?>\n<map orientation=\"hexagonal\" tilewidth=\"14\"></map>"),
        ("Tiled", r#"{"layers": [], "tiledversion": "1.11"}"#),
        ("Azgaar", "1.99|File can be loaded in azgaar.github.io|2026-1-1\n0101 x"),
        ("Wesnoth", "border_size=1\nusage=map\n\nWo, Ww, 1 Kh, Gs^Vh\nWo, Mm, Ch, Gg\n"),
    ] {
        std::fs::write(&file, text).unwrap();
        for refusal in [ImportedMap::read(file.path()).err(), Editable::open(file.path()).err()] {
            let refusal = refusal.unwrap().to_string();
            assert!(refusal.contains(tool) && refusal.contains("Export it as a picture"), "{refusal}");
        }
    }
}

#[test]
fn no_lettering_is_printed_over_another_and_the_rest_is_shown_under_the_pointer() {
    let line = |(column, row): (usize, usize)| {
        format!("{column:02}{row:02} {} \"Old place {column}.{row}\"\n", ["forest", "town"][row % 2])
    };
    let level = Level::new(import((1..=8).cartesian_product(1..=6).map(line).join("")).level()).unwrap();
    let view = Game::new(level.into(), Settings::default()).view(Audience::Players);
    let (ctx, screen) = (egui::Context::default(), Rect::from_min_size(pos2(0.0, 0.0), vec2(500.0, 380.0)));
    theme::install(&ctx);
    let camera = Camera::fitting(view.map.grid, screen);
    let lettering = |events: Vec<Event>| {
        let input = RawInput { screen_rect: Some(screen), events, ..RawInput::default() };
        let mut output = ctx.run_ui(input, |ui| board::draw_scenery(ui.painter(), &camera, &view));
        output.textures_delta.clear();
        let texts = output.shapes.into_iter().filter_map(|shape| match shape.shape {
            Shape::Text(text) if text.override_text_color.is_none() => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect()))
            }
            _ => None,
        });
        texts.collect_vec()
    };
    let shown = lettering(Vec::new());
    assert!((12..48).contains(&shown.len()), "{}", shown.len());
    assert!(
        shown.iter().array_combinations().all(|[(_, one), (_, other)]| !one.shrink(1.5).intersects(other.shrink(1.5)))
    );
    let name = |hex| format!("Old place {hex}");
    let waiting = view.map.grid.hexes().find(|&hex| shown.iter().all(|(text, _)| *text != name(hex))).unwrap();
    assert!(
        lettering(vec![Event::PointerMoved(camera.centre_of(waiting))]).iter().any(|(text, _)| *text == name(waiting))
    );
}

#[test]
fn nothing_that_a_key_or_a_comment_keeps_back_is_shown_to_the_players() {
    for (text, open) in [
        ("Hex\tType\tWhat is here\n0101\tForest\tA secret cave, and the word \"heron\"", ""),
        ("0101 Forest. A secret tower holds the \"Pale King\".", ""),
        ("0101\tHills\tsecret cave", ""),
        ("0101 hill # secret castle \"Pale Keep\"", ""),
        ("Hex,Settlement,Hidden?,Rumours\n1.1,Cult Town,yes,a secret\n1.2,None,,\n1.3,Tolby,no,", "Tolby"),
        (
            "|Hex|Town|\n|-|-|\n|0101|[[Places/Tolby\\|Tolby]] %%vampire%%|\n\n## South\n|Hex|Notes|\n|-|-|\n|0102|a secret|",
            "Tolby",
        ),
    ] {
        let setup = import(text).level();
        let sites = setup.sites.iter().filter(|site| !site.hidden).map(|site| &site.name);
        assert_eq!(sites.chain(setup.map.labels.iter().map(|label| &label.text)).join(""), open, "{text}");
        assert!(setup.notes.iter().any(|note| note.text.contains("secret")), "{text}");
    }
}
