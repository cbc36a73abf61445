//! Pictures under the map and on counters, and painting over them.

use std::{io::Cursor, sync::Arc};

use hexmarch::{
    board::{Camera, Framing, paint_terrain_into},
    files::{Playable, SHIPPED, SaveWriter, level_as_text},
    game::{Audience, Game, Settings},
    level::{Level, LevelSetup},
    look::Art,
    map::{Backdrop, GridFit, Map, MapSetup, Orientation, Picture},
    rules::Faults,
    ui::photograph,
};
use image::{ImageFormat, Rgb, RgbImage};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use resvg::tiny_skia::Pixmap;

use crate::support::{hex, read_level, read_save, save_text};

const MAGENTA: [u8; 3] = [255, 0, 255];

fn encoded(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, Rgb(MAGENTA)).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn picture() -> Picture {
    Picture::new(encoded(200, 150, ImageFormat::Png)).unwrap()
}

pub fn with_backdrop(fog: bool) -> LevelSetup {
    let mut setup = SHIPPED[0].level().setup().clone();
    setup.map.backdrop = Some(Backdrop { origin: (15.0, 15.0), hex_width: 10.0, opacity: 0, picture: picture() });
    setup.options.fog = fog;
    setup
}

fn game(setup: LevelSetup) -> Game {
    Game::new(Arc::new(Level::new(setup).unwrap()), Settings { gm: true, ..Settings::default() })
}

fn is_magenta(picture: &Pixmap, x: u32, y: u32) -> bool {
    picture.pixel(x, y).is_some_and(|pixel| pixel.red() > 220 && pixel.green() < 100 && pixel.blue() > 200)
}

#[test]
fn each_format_opens_and_is_refused_when_cut_short() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let bytes = encoded(300, 200, format);
        let whole = Picture::new(bytes.clone()).unwrap();
        assert_eq!((whole.size(), whole.shrunk_to(100).unwrap().dimensions()), ([300, 200], (75, 50)));
        let cut = Picture::new(bytes[..bytes.len() * 2 / 3].to_vec()).and_then(|picture| picture.verify());
        assert!(cut.unwrap_err().contains("damaged or cut short"), "{format:?}");
    }
}

#[test]
fn a_picture_past_a_limit_or_of_another_kind_is_refused_from_its_header() {
    let refusal = |bytes: &[u8]| Picture::new(bytes.to_vec()).unwrap_err();
    assert!(refusal(&encoded(16_385, 1, ImageFormat::Png)).contains("16385 × 1 pixels"));
    assert!(refusal(&vec![0; (24 << 20) + 1]).contains("24 MiB"));
    assert!(refusal(b"GIF89a\x01\x00\x01\x00").contains("not a PNG, JPEG or WebP"));
    let mut jpeg = encoded(8, 8, ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x1f, 0x40, 0x1f, 0x40]);
    assert!(refusal(&jpeg).contains("8000 × 8000 pixels"));
}

#[test]
fn levels_and_named_saves_embed_the_picture_and_autosaves_share_one_copy() {
    let (setup, folder) = (with_backdrop(false), tempfile::tempdir().unwrap());
    assert_eq!(*read_level(&level_as_text(&setup)).unwrap().setup(), setup);
    let game = game(setup.clone());
    assert_eq!(*read_save(&save_text(&game)).unwrap().level().setup(), setup);

    let [first, second, pictures] = ["1.ron", "2.ron", "pictures"].map(|name| folder.path().join(name));
    let mut writer = SaveWriter::default();
    for path in [&first, &second] {
        writer.write_autosave(&game.record(), path).unwrap();
        assert_eq!(*Playable::open(path).unwrap().level().setup(), setup);
    }
    let autosave = std::fs::read_to_string(&first).unwrap();
    assert!(!autosave.contains(&picture().to_string()) && writer.text(&game.record()).contains(&picture().to_string()));
    assert_eq!(pictures.read_dir().unwrap().count(), 1);

    std::fs::remove_dir_all(pictures).unwrap();
    assert!(Playable::open(&first).err().unwrap().to_string().contains("1.ron:5: the map's picture is lost"));
    read_save(&autosave.lines().filter(|line| !line.starts_with("backdrop:")).join("\n")).unwrap();
}

#[test]
fn no_unexplored_hex_shows_any_of_the_picture() {
    let view = game(with_backdrop(true)).view(Audience::Players);
    let camera = Camera::fitting(view.map.grid, egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(760.0, 500.0)));
    let mut screen = Pixmap::new(760, 500).unwrap();
    paint_terrain_into(&mut screen, &Framing::of(&view, camera, 1.0), &Art::embedded());
    let showing = iproduct!(0..760, 0..500).filter(|&(x, y)| is_magenta(&screen, x, y));
    let hexes =
        showing.filter_map(|(x, y)| camera.hex_at(egui::pos2(x as f32 + 0.5, y as f32 + 0.5))).unique().collect_vec();
    assert!(hexes.contains(&hex("4.6")) && hexes.iter().all(|&hex| !view.map.is_uncharted(hex)), "{hexes:?}");
}

#[test]
fn an_armys_own_picture_is_on_its_counter() {
    let mut setup = SHIPPED[0].level().setup().clone();
    let shows_magenta = |setup: &LevelSetup| {
        let screen = photograph(&game(setup.clone()).view(Audience::Gm), [640, 360]).unwrap();
        iproduct!(0..640, 0..360).any(|(x, y)| is_magenta(&screen, x, y))
    };
    assert!(!shows_magenta(&setup));
    Arc::make_mut(&mut setup.armies[0].army).picture = Some(picture().for_a_counter().unwrap());
    assert!(shows_magenta(read_level(&level_as_text(&setup)).unwrap().setup()));
}

#[test]
fn painting_changes_the_rows_and_the_map_alike_and_nothing_else() {
    let build = |setup: &MapSetup| Map::build(setup, &mut Faults::default()).unwrap();
    let mut setup = SHIPPED[0].level().setup().map.clone();
    let (before, brush) = (build(&setup), ["5.4", "6.4", "99.1"].map(hex));
    let painted = before.painted(&brush, 'j');
    setup.paint(before.grid, &brush, 'j');
    assert_eq!(setup.terrain[3], " ~ . . . j j f . f f . . . . h");
    assert!(!build(&setup).changes_since(&painted).contains(&true));

    setup.roads.push(vec![hex("1.11"), hex("2.11")]);
    let changed = before.grid.hexes().zip(build(&setup).changes_since(&before)).filter(|(_, changed)| *changed);
    assert_eq!(changed.map(|(hex, _)| hex.to_string()).collect_vec(), ["5.4", "6.4", "1.11", "2.11"]);
}

#[test]
fn a_grid_is_scaled_by_miles_and_bad_clicks_are_refused() {
    let by_miles =
        |miles| GridFit::from_distance([1000, 500], [[10.0, 10.0], [310.0, 410.0]], miles, Orientation::Pointy);
    let fit = by_miles(120.0).unwrap();
    assert_eq!((fit.hex_width, fit.grid.columns, fit.grid.rows), (50.0, 20, 12));
    assert!(by_miles(0.0).is_err() && by_miles(9_000.0).unwrap_err().contains("past the limit"));
    assert!(GridFit::from_hex_centres([99, 99], [[9.0, 9.0], [9.0, 9.0]], 1).is_err());
    assert!(GridFit::from_hex_centres([99, 99], [[0.0, 0.0], [80.0, 21.0]], 1).unwrap_err().contains("straight line"));
}

proptest! {
    #![proptest_config(super::seeded(128))]

    #[test]
    fn both_clicks_come_out_at_hex_centres(
        from in [200.0..600.0_f32, 200.0..400.0_f32], width in 9.0..60.0_f32, twelfths in 0..12_u8, steps in 1..4_u32,
    ) {
        let to = egui::Pos2::from(from) + egui::Vec2::angled((f32::from(twelfths) * 30.0).to_radians()) * width * steps as f32;
        let fit = GridFit::from_hex_centres([800, 600], [from, to.into()], steps).unwrap();
        let backdrop = Backdrop { origin: fit.origin, hex_width: fit.hex_width, opacity: 0, picture: () };
        for click in [from, to.into()] {
            let is_under = |hex| backdrop.pixel_at(fit.grid, fit.grid.centre(hex)).distance(click.into()) < 0.1;
            prop_assert!(fit.grid.hexes().any(is_under));
        }
    }

    #[test]
    fn no_mangled_picture_panics(
        format in prop::sample::select(&[ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP][..]),
        at in any::<prop::sample::Index>(), byte: u8,
    ) {
        let mut bytes = encoded(9, 7, format);
        *at.get_mut(&mut bytes) = byte;
        if let Ok(counter) = Picture::new(bytes).and_then(|picture| picture.for_a_counter()) {
            prop_assert!(Picture::of_a_counter(&counter).is_ok());
        }
    }
}
