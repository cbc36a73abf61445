//! The time that it takes to read rosters, hex keys and pictures.

use std::{collections::BTreeMap, io::Cursor};

use hexmarch::map::{Backdrop, Grid, Hex, Likeness, Orientation, Picture, Stagger};
use itertools::Itertools;

use crate::{
    speed::{command, median, timed},
    workbooks,
};

fn roster(armies: usize) -> Vec<Vec<String>> {
    let army = |number: usize| {
        let acr = 1 + number % 12;
        format!(
            "Army {number}|humans|LN|Large|{}|{acr}|{}|+{acr}|No|2|1|Taunt; Full Defense|Oda {number} (Cha +2)",
            5 * acr,
            10 + acr
        )
    };
    let header = "Name|Type|Alignment|Size|hp|ACR|DV|OM|Ranged|Speed|Morale|Tactics|Commander".to_owned();
    [header].into_iter().chain((0..armies).map(army)).map(|row| row.split('|').map(str::to_owned).collect()).collect()
}

/// A JPEG of 50 × 50 hexes that are 48 pixels wide, in blotches with a grain.
fn picture() -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let (blotch, grain) = (x / 150 * 7 + y / 130 * 3, (x * 31 + y * 17 + x * y) % 48);
        image::Rgb([blotch % 5 * 40 + grain, blotch % 3 * 60 + grain, blotch % 4 * 50].map(|level| level as u8))
    };
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_fn(2430, 2100, pixel).write_to(&mut bytes, image::ImageFormat::Jpeg).unwrap();
    bytes.into_inner()
}

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name).display().to_string()
    };
    for armies in [9, 500, 5_000] {
        let rows = roster(armies);
        let csv = rows.iter().map(|row| row.join(",")).join("\n").into_bytes();
        let files =
            [("a.csv", csv), ("a.xlsx", workbooks::xlsx(&[("Armies", &rows)])), ("a.ods", workbooks::ods(&rows))];
        let times = files.map(|(name, bytes)| command(&["army", &write(name, &bytes)]));
        println!("`army`, {armies} in CSV; .xlsx; .ods   {}", times.join("; "));
    }
    let vast = workbooks::zipped(&[("xl/workbook.xml".into(), " ".repeat(300 << 20))]);
    println!(
        "refusing a workbook of 300 MiB   {}",
        median(9, || timed(|| hexmarch::files::Source::decode("vast", &vast).is_err()))
    );

    let level = write("level.ron", b"");
    let row = |(column, row)| format!("{column:02}{row:02},forest,\"A ruin, and wolves.\"\n");
    let key = "Hex,Terrain,Description\n".to_owned() + &(1..=99).cartesian_product(1..=99).map(row).join("");
    println!("`import`, a key of 99 × 99   {}", command(&["import", &write("key.csv", key.as_bytes()), "-o", &level]));

    let marked = (0..18).map(|at| (Hex::new(2 + 2 * at, 3 + 2 * at), ['.', 'f', 'h', 'm', 'b', '~'][at as usize % 6]));
    let (mut examples, bytes): (BTreeMap<_, _>, _) = (marked.collect(), picture());
    let options = format!(
        "--origin 24,24 --hex-width 48 --size 50x50 --example {}",
        examples.iter().map(|(hex, letter)| format!("{hex}={letter}")).join(" ")
    );
    let file = write("map.jpg", &bytes);
    println!(
        "`import`, a picture of 50 × 50   {}",
        command(&["import", &file, "-o", &level].into_iter().chain(options.split(' ')).collect_vec())
    );
    let backdrop =
        Backdrop { origin: (24.0, 24.0), hex_width: 48.0, opacity: 0, picture: Picture::new(bytes).unwrap() };
    let grid =
        Grid { first: Hex::FIRST, columns: 50, rows: 50, orientation: Orientation::Pointy, stagger: Stagger::Even };
    let mut likeness = Likeness::of(&backdrop, grid).unwrap();
    println!(
        "  labelling it, once it is decoded   {}",
        median(9, || timed(|| Likeness::of(&backdrop, grid).unwrap().guesses(&examples)))
    );
    let one_more = || {
        examples.insert(Hex::new(examples.len() as i32, 1), 'd');
        timed(|| likeness.guesses(&examples))
    };
    println!("  one more example   {}", median(9, one_more));
}
