//! Worldographer's maps, and what they keep for the GM.

use std::{io::Write, sync::Arc};

use flate2::{Compression, write::GzEncoder};
use hexmarch::{
    files::ImportedMap,
    game::{
        Audience, Game, Order, Settings, View,
        gm::{Override, Subject},
    },
    level::{Level, SideId, SiteKind},
};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;

use crate::support::hex;

const THINGS: &str = r#"<features>
<feature type="Classic/Settlement Capital" isGMOnly="false"><location viewLevel="WORLD" x="825" y = "900.0"/>
  <label isGMOnly="false"><location x="825" y="990"/>Caer D&#233;l</label></feature>
<feature type="Military Fort" isGMOnly="true"><location viewLevel="WORLD" x="150" y="750"/><label>Secret Hold</label></feature>
<feature type="Settlement Village"><location x="1050" y="150"/><label isGMOnly="true">Secret Cult</label></feature>
<feature type="Settlement Town"><location viewLevel="KINGDOM" x="150" y="150"/></feature>
</features>
<labels><label isGMOnly="true"><location x="600" y="150"/>Secret Vale</label><label><location x="600" y="450"/>Downs</label></labels>
<shapes>
<shape type="Path" tags="Stone ROAD"><p type="m" x="150" y="150"/><p x="600" y="450"/>
  <p type="c" x="1050" y="450" cx1="750" cy1="700" cx2="900" cy2="700"/></shape>
<shape type="Path" tags="river" isGMOnly="true"><p x="1050" y="150"/><p x="1050" y="5000"/></shape>
<shape type="Polygon" tags=""><p x="1" y="1"/></shape>
</shapes>
<notes><note key="WORLD,150,150" title="Secret"><notetext><![CDATA[<p>Gold &amp; bones</p>]]></notetext></note></notes>"#;

/// Five columns of three. Hex 0.1 is for the GM only.
fn xml(orientation: &str, things: &str) -> String {
    let columns = [
        "3\t1\t0\t0\t0\tZ\n7\t-9.5\t0\t1\t0\tZ\n3\t1\t0\t0\t0\tZ",
        "3\t1\t0\t0\t0\tZ\n3\t1\t0\t0\t0\tZ\n0\t1\t0\t0\t0\tZ",
    ];
    let plain = ["3\t1\t0\t0\t0\tZ"; 3].join("\n");
    let tiles =
        columns.into_iter().chain([&*plain; 3]).map(|column| format!("<tilerow>\n{column}\n</tilerow>")).join("\n");
    format!(
        "<?xml version='1.1' encoding='utf-16'?>\n<map hexOrientation=\"{orientation}\">\n\
         <terrainmap>Classic/Flat Farmland\t3\tHills Forest Mixed\t7\tGlass Waste\t0</terrainmap>\n\
         <tiles viewLevel=\"WORLD\" tilesWide=\"5\" tilesHigh=\"3\">\n{tiles}</tiles>\n{things}</map>"
    )
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn packed(xml: &str) -> Vec<u8> {
    gzip(&format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_be_bytes).collect_vec())
}

fn import(xml: &str) -> ImportedMap {
    ImportedMap::from_bytes("realm.wxx", &packed(xml)).unwrap()
}

#[test]
fn terrain_features_labels_and_curves_land_in_their_hexes() {
    let text = xml("COLUMNS", THINGS);
    let (summary, setup) = (import(&text).summary(), import(&text).level());
    assert_eq!(
        json!([summary.terrain, summary.unknown]),
        json!([{ "farmland": 13, "hills": 1, "plains": 1 }, ["Glass Waste"]])
    );
    assert_eq!(summary.notes, ["skipped: feature on another level (1), untagged shape (1)"]);
    assert_eq!(
        (&*setup.sites[0].name, setup.sites[0].kind, setup.sites[0].at),
        ("Caer Dél", SiteKind::City, hex("3.2"))
    );
    assert_eq!(setup.map.roads, [["0.0", "1.0", "2.1", "3.1", "4.1"].map(hex)]);
    assert_eq!(setup.notes[0].text, "Secret: Gold & bones");
    let little_endian = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    for bytes in [little_endian, text.replace('\n', "\r\n").into_bytes()] {
        assert_eq!(ImportedMap::from_bytes("realm.wxx", &gzip(&bytes)).unwrap().level(), setup);
    }
}

#[test]
fn rows_and_a_numbering_of_the_maps_own_keep_their_shape() {
    let town = r#"<features><feature type="Settlement Town"><location x="600" y="375"/></feature></features>"#;
    for (numbering, at, east_above) in
        [("", "1.1", "2.0"), (r#"<gridandnumbering numberFirstCol="10" numberFirstRow="1"/>"#, "11.2", "12.1")]
    {
        let level = Level::new(import(&xml("ROWS", &format!("{numbering}{town}"))).level()).unwrap();
        assert_eq!((level.setup().sites[0].at, level.map().grid.distance(hex(at), hex(east_above))), (hex(at), 1));
    }
}

#[test]
fn what_is_gm_only_reaches_no_other_view() {
    let level = Arc::new(Level::new(import(&xml("COLUMNS", THINGS)).level()).unwrap());
    let mut game = Game::new(level, Settings { gm: true, ..Settings::default() });
    let secrets = |view: &View| {
        let sites = view.sites().map(|(site, _)| site.name.clone());
        let words = sites.chain(view.map.labels.iter().map(|label| label.text.clone()));
        let words = words.chain(view.table.notes.values().map(ToString::to_string));
        (
            words.filter(|text| text.contains("Secret")).count(),
            view.map.rivers.len(),
            !view.map.is_uncharted(hex("0.1")),
        )
    };
    assert_eq!(secrets(&game.view(Audience::Gm)), (4, 1, true));
    for audience in [Audience::Players, Audience::Public, Audience::Side(SideId(1))] {
        let view = game.view(audience);
        assert_eq!(secrets(&view), (0, 0, false));
        assert_eq!((view.sites().count(), view.map.labels.len(), view.map.roads.len()), (2, 1, 1));
    }
    game.apply(Order::Gm(Override::Reveal { what: Subject::Hex(hex("0.1")), shown: true })).unwrap();
    assert_eq!(secrets(&game.view(Audience::Players)), (0, 0, true));
}

#[test]
fn a_damaged_or_oversized_file_is_refused_with_the_cause() {
    let (text, whole) = (xml("COLUMNS", ""), packed(&xml("COLUMNS", "")));
    let mut bomb = GzEncoder::new(Vec::new(), Compression::fast());
    (0..257).for_each(|_| bomb.write_all(&vec![0; 1 << 20]).unwrap());
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "m: the file is damaged or cut short"),
        (bomb.finish().unwrap(), "m: the file unpacks to more than the limit of 256 MiB"),
        (gzip(b"a letter"), "m: this is a packed file, but"),
        (gzip(b"<svg/>"), "m:1: this is not a Worldographer map"),
        (packed(&text.replace("</tiles>", "")), "m:30: the map's XML is damaged"),
        (packed(&text.replace("COLUMNS", "SQUARE")), "m:2: this is a map of squares"),
        (packed(&text.replace("Wide=\"5", "Wide=\"500000")), "m: the map is 500000 × 3 hexes"),
        (packed(&text.replace("High=\"3", "High=\"4")), "m:5: the map is 4 hexes high, but column 0 has 3"),
        (packed(&text.replace("Mixed\t7", "Mixed\t8")), "m:5: hex 0.1 has a terrain that"),
    ] {
        let refusal = ImportedMap::from_bytes("m", &bytes).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(super::seeded(256))]

    #[test]
    fn a_mangled_map_is_refused_or_else_makes_a_sound_level(text in super::mangled(&xml("COLUMNS", THINGS))) {
        if let Ok(map) = ImportedMap::from_bytes("m", &packed(&text)) {
            prop_assert_eq!(Level::new(map.level()).err(), None);
        }
    }
}

#[test]
fn whatever_is_on_a_hidden_layer_is_for_the_gm() {
    let things = r#"<maplayer name="Plot" isVisible="false"/><maplayer name="Grid" isVisible="false"/><maplayer name="Open" isVisible="true"/>
<features><feature type="Military Fort" mapLayer="Plot"><location x="600" y="150"/><label>Den</label></feature>
<feature type="Settlement Town" mapLayer="Open"><location x="600" y="450"/><label mapLayer="Plot">Cultists</label></feature></features>
<labels><label mapLayer="Plot"><location x="150" y="150"/>Trap</label></labels>
<shapes><shape tags="road" mapLayer="Plot"><p x="600" y="150"/><p x="600" y="450"/></shape></shapes>
<extraTerrain><mapLayer name="Plot"><terrainAndLocation name="Swamp" location="0,0"/></mapLayer></extraTerrain>"#;
    let map = import(&xml("COLUMNS", things));
    let setup = map.level();
    assert_eq!(
        setup.sites.iter().map(|site| (&*site.name, site.hidden)).collect_vec(),
        [("Town 2.1", false), ("Den", true)]
    );
    assert!(setup.map.labels.is_empty() && setup.map.roads.is_empty() && !map.summary().terrain.contains_key("marsh"));
    assert_eq!((setup.map.gm_only.labels.len(), setup.map.gm_only.roads.len()), (2, 1));
    assert_eq!(setup.notes[0].text, "Swamp, on the hidden layer Plot");
}

#[test]
fn a_long_note_is_kept_whole() {
    let story = "It goes on. ".repeat(500);
    let things = format!(r#"<notes><note key="WORLD,150,150"><notetext>{story}</notetext></note></notes>"#);
    assert_eq!(import(&xml("COLUMNS", &things)).level().notes.iter().map(|note| &note.text).join(" "), story.trim());
}

#[test]
fn sides_of_hexes_in_any_order_make_one_river_along_a_bank() {
    // Down the east of column 1, which is the west of column 2.
    let corners = [(450, 150), (525, 300), (450, 450), (525, 600), (450, 750)];
    for style in [r#"tags="river""#, r#"tags="" strokeColor="0.6,0.8,1.0,1.0""#] {
        let side = |(from, to): (usize, usize)| {
            let points = [corners[from], corners[to]].map(|(x, y)| format!(r#"<p x="{x}" y="{y}"/>"#));
            format!("<shape type=\"Path\" {style}>{}</shape>", points.concat())
        };
        let shapes = [(2, 3), (1, 0), (4, 3), (1, 2)].map(side).concat();
        let rivers = import(&xml("COLUMNS", &format!("<shapes>{shapes}</shapes>"))).level().map.rivers;
        assert_eq!(
            rivers.iter().map(|river| river.iter().copied().sorted().collect_vec()).collect_vec(),
            [["1.0", "1.1"].map(hex)]
        );
    }
}
