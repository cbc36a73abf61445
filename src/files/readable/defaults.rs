//! Which fields a file need not give. The reader itself is asked, so a new field needs no entry here.

use std::{collections::HashMap, sync::LazyLock};

use serde::{Serialize, de::DeserializeOwned};

use super::tree::{Node, Part, with_type_names};
use crate::{
    files::ron_file::dialect,
    level::{
        AllySetup, CompanySetup, Event, HostSetup, LevelSetup, Note, Objective, Options, Placement, Promotions,
        SideSetup, SiteSetup, Supply,
    },
    map::{Backdrop, GmOnly, Label, MapSetup, Terrain},
    rules::{CatalogueEntry, Commander, Hero, HeroFigures, MusterLine, StatBlock, catalogue::Effect},
};

/// For each type, the fields that are always written, and all that the reader makes of them.
static BLANKS: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    vec![
        blank::<LevelSetup>(r#"(version: 0, title: "")"#),
        blank::<Options>("()"),
        blank::<MapSetup>("()"),
        blank::<Terrain>(r#"(letter: '.', name: "", going: "clear", look: "plains")"#),
        blank::<Backdrop<String>>(r#"(origin: (0.0, 0.0), hex_width: 0.0, opacity: 0, picture: "")"#),
        blank::<GmOnly>("()"),
        blank::<Note>(r#"(at: "1.1", text: "")"#),
        blank::<Label>(r#"(text: "", at: "1.1")"#),
        blank::<SideSetup>(r#"(name: "")"#),
        blank::<Supply>(r#"(stock: 0, every: "day")"#),
        blank::<SiteSetup>(r#"(name: "", kind: "camp", at: "1.1")"#),
        blank::<Placement>(r#"(side: "", at: "1.1", army: ())"#),
        blank::<Promotions>("()"),
        blank::<StatBlock>(r#"(name: "")"#),
        blank::<Commander>(r#"(name: "")"#),
        blank::<HostSetup>(r#"(side: "", at: "1.1", name: "")"#),
        blank::<MusterLine>(r#"(name: "", points: 0)"#),
        blank::<Hero>(r#"(name: "", level: 0)"#),
        blank::<AllySetup>(r#"(side: "", name: "", points: 0, dc: 0, days: 0, at: "1.1")"#),
        blank::<CompanySetup>(r#"(name: "", kind: "rabble", points: 0)"#),
        blank::<HeroFigures>("()"),
        blank::<Objective>(r#"(team: "", goal: DestroyEnemy)"#),
        blank::<Event>("(when: Day(0))"),
        blank::<CatalogueEntry>(r#"(name: "", kind: "tactic", text: "")"#),
        blank::<Effect>("(does: NoAttack)"),
    ]
});

static SHAPES: LazyLock<HashMap<&str, Shape>> = LazyLock::new(|| {
    let shape = |(least, whole): &'static (&str, String)| {
        let (Node::Group(least), Node::Group(mut whole)) = (Node::parse(least), Node::parse(whole)) else {
            return None;
        };
        let fields = whole.parts.iter().map(|part| part.key).collect();
        whole.parts.retain(|part| least.parts.iter().all(|required| required.key != part.key));
        Some((whole.name, Shape { fields, defaults: whole.parts }))
    };
    BLANKS.iter().filter_map(shape).collect()
});

struct Shape {
    fields: Vec<Option<&'static str>>,
    /// The optional fields, with the values that they take when left out.
    defaults: Vec<Part<'static>>,
}

fn blank<T: Serialize + DeserializeOwned>(least: &'static str) -> (&'static str, String) {
    (least, with_type_names(&dialect().from_str::<T>(least).expect("a blank has every required field")))
}

/// Also takes off the names of types, which the reader does not need. Those of variants stay.
pub(super) fn leave_out(node: &mut Node) {
    let Node::Group(group) = node else { return };
    // A variant can share a type's name, as `Offer::Commander` does, so the fields must match too.
    let has = |field: &Option<&str>| group.parts.iter().any(|part| part.key == *field);
    match SHAPES.get(group.name).filter(|shape| shape.fields.iter().all(has)) {
        Some(Shape { defaults, .. }) => {
            group.parts.retain(|part| !defaults.contains(part));
            group.name = "";
        }
        None => group.parts.retain(|part| part.key.is_none() || part.value != Node::Atom("None")),
    }
    group.parts.iter_mut().for_each(|part| leave_out(&mut part.value));
}
