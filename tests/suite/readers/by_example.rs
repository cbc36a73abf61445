//! Terrain from a picture, by a few examples.

use std::{collections::BTreeMap, io::Cursor, process::Command};

use hexmarch::{
    files::Playable,
    map::{Backdrop, Grid, Hex, Likeness, Orientation, Picture, Stagger},
};
use image::{ImageFormat, Rgb, RgbImage};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::hex;

pub fn terrain_of(hex: Hex) -> char {
    ['.', 'f', 'h', '~'][(hex.column / 2 + hex.row).rem_euclid(4) as usize]
}

/// A grainy PNG whose first hex is at 20, 20 and 40 pixels wide. Forest and hills differ only in how their stripes run.
pub fn drawn(grid: Grid) -> Vec<u8> {
    let (mut dice, mut bytes) = (Xoshiro256PlusPlus::seed_from_u64(3), Cursor::new(Vec::new()));
    let placement = Backdrop { origin: (20.0, 20.0), hex_width: 40.0, opacity: 0, picture: () };
    let far = placement.pixel_at(grid, grid.centre(grid.last())) + 15.0;
    let image = RgbImage::from_fn(far.x as u32, far.y as u32, |x, y| {
        let point = (hexx::Vec2::new(x as f32, y as f32) - 20.0) * 3.0_f32.sqrt() / 40.0;
        let striped = |along: u32| if along % 8 < 4 { [40, 90, 40] } else { [150, 190, 120] };
        let colour = match terrain_of(grid.hex_at(grid.centre(grid.first) + point)) {
            'f' => striped(x),
            'h' => striped(y),
            '~' => [60, 110, 200],
            _ => [200, 200, 130],
        };
        Rgb(colour.map(|level: u8| level + dice.random_range(0..20)))
    });
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub const GRID: Grid =
    Grid { first: Hex::FIRST, columns: 9, rows: 8, orientation: Orientation::Pointy, stagger: Stagger::Even };

#[test]
fn hexes_unlike_any_example_are_doubtful_until_one_of_them_is_marked() {
    let picture = Picture::new(drawn(GRID)).unwrap();
    let mut likeness =
        Likeness::of(&Backdrop { origin: (20.0, 20.0), hex_width: 40.0, opacity: 0, picture }, GRID).unwrap();
    let mut examples: BTreeMap<_, _> =
        ["1.1", "1.2", "1.4"].map(|number| (hex(number), terrain_of(hex(number)))).into();
    for (hex, guess) in GRID.hexes().zip_eq(likeness.guesses(&examples)).filter(|(hex, _)| terrain_of(*hex) == '~') {
        assert!(guess.is_doubtful, "{hex}");
    }
    examples.insert(hex("1.3"), '~');
    for (hex, guess) in GRID.hexes().zip_eq(likeness.guesses(&examples)) {
        assert_eq!((guess.letter, guess.is_doubtful), (terrain_of(hex), false), "{hex}");
    }
}

#[test]
fn import_labels_a_picture_on_any_grid_and_says_what_is_wrong_with_its_options() {
    let folder = tempfile::tempdir().unwrap();
    let import = |options: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexmarch"));
        let output = command
            .args(["import", "isle.png", "-o", "isle.ron"])
            .args(options.split_whitespace())
            .current_dir(&folder)
            .output()
            .unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    let placed = "--origin 20,20 --hex-width 40 --size 9x8";
    let examples = "--example 3.4=forest 3.1=Hills --example 3.2=water --example 3.3=.";
    for (&orientation, &stagger) in Orientation::ALL.iter().cartesian_product(Stagger::ALL) {
        let grid = Grid { orientation, stagger, ..GRID };
        std::fs::write(folder.path().join("isle.png"), drawn(grid)).unwrap();
        assert_eq!(import(&format!("{placed} --grid {orientation} --stagger {stagger} {examples}")), "");
        let level = Playable::open(&folder.path().join("isle.ron")).unwrap().level().clone();
        assert!(
            level.map().backdrop.is_some()
                && grid.hexes().all(|hex| level.map().terrain(hex).letter == terrain_of(hex))
        );
    }
    for (options, cause) in [
        (String::new(), "this is a picture: give its --origin"),
        (placed.into(), "--example"),
        (format!("{placed} --example 1.1=lava"), "the terrains are plains"),
        (format!("{placed} --example 12.1=water"), "off the map"),
        (format!("{placed} --example 1.1=water 1.1=hills"), "two terrains"),
        (placed.replace("20,20", "9000,0") + " --example 1.1=water", "off the picture"),
        (placed.replace("40", "NaN") + " --example 1.1=water", "hex_width"),
    ] {
        assert!(import(&options).contains(cause), "{options}: {}", import(&options));
    }
}
