//! The commands that answer a question about files: `levels`, `march`, `check` and `replay`.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use serde_json::json;

use super::{Outcome, Output, open_save};
use crate::{
    files::{Document, FileError, Playable, SHIPPED, Shipped, Source},
    game::Audience,
    map::{Hex, Marcher, Picture},
    rules::{count, limits},
};

pub(super) fn levels() -> Output {
    let describe = |id: &str, level: &crate::level::Level| {
        let (setup, grid) = (level.setup(), level.map().grid);
        let (title, rules, sides, columns, rows) =
            (&setup.title, setup.rules, setup.sides.len(), grid.columns, grid.rows);
        (
            format!("{id:<16} {title:<28} {rules}, {sides} sides, {columns} × {rows} hexes"),
            json!({ "id": id, "title": title, "rules": rules, "sides": sides, "columns": columns, "rows": rows }),
        )
    };
    let (text, json): (Vec<_>, Vec<_>) = SHIPPED.iter().map(|shipped| describe(shipped.id, &shipped.level())).unzip();
    Output { text: text.join("\n"), json: json.into() }
}

#[derive(clap::Args)]
pub(super) struct MarchArguments {
    /// A shipped level's id, a level file, a save, or a map that can be imported
    map: PathBuf,
    /// A hex as column.row or four digits: 3.12 or 0312
    #[arg(long, allow_hyphen_values = true)]
    from: Hex,
    #[arg(long, allow_hyphen_values = true)]
    to: Hex,
    /// Points in a day's march
    #[arg(long, value_parser = clap::value_parser!(i32).range(1..=i64::from(*limits::SPEED.end())))]
    speed: i32,
}

pub(super) fn march(&MarchArguments { map: ref file, from, to, speed }: &MarchArguments) -> Outcome {
    let opened = Playable::open_or_import(file)?;
    let map = opened.level().map();
    let fault = |cause: String| FileError::new(file.display(), cause);
    for hex in [from, to] {
        map.grid.require(hex).map_err(fault)?;
        if !map.is_passable(hex) {
            return Err(fault(format!("hex {hex} is {}, which is impassable", map.terrain(hex).name)).into());
        }
    }
    let route = Marcher::fresh(map, from, speed).route_to(to, &HashSet::new());
    let route = route
        .ok_or_else(|| fault(format!("there is no route from {from} to {to}: impassable ground bars every way")))?;
    let days = route.path[1..].iter().zip(&route.days).chunk_by(|(_, day)| **day);
    let days =
        days.into_iter().map(|(day, hexes)| format!("Day {day}: {}", hexes.map(|(hex, _)| hex).join(", "))).join("\n");
    Ok(Output {
        text: format!(
            "{}, {} miles, from {from} to {to}\n{days}",
            count(route.total_days(), "day", "days"),
            route.miles()
        ),
        json: json!({ "days": route.total_days(), "miles": route.miles(), "path": route.path }),
    })
}

pub(super) fn check(files: &[PathBuf]) -> Outcome {
    let read = |file: &Path| match Shipped::named(file) {
        Some(shipped) => Ok(Document::Level(shipped.level())),
        None => Source::read(file)?.checked_document().and_then(|document| with_sound_pictures(file, document)),
    };
    let (sound, faults): (Vec<_>, Vec<_>) =
        files.iter().map(|file| read(file).map(|document| (file, document))).partition_result();
    if !faults.is_empty() {
        return Err(faults.iter().join("\n").into());
    }
    let describe = |(file, document): (&PathBuf, Document)| {
        let (kind, about, notes) = match document {
            Document::Level(level) => ("level", format!("the level {}", level.setup().title), Vec::new()),
            Document::Save(game) => ("save", format!("a save of {}", game.level().setup().title), Vec::new()),
            Document::Muster(muster) => ("muster", format!("the muster of {}", muster.name), Vec::new()),
            Document::Armies(read) => ("armies", count(read.armies.len(), "army", "armies"), read.notes),
        };
        let text = [format!("{}: {about}, with no faults", file.display())].iter().chain(&notes).join("\n");
        (text, json!({ "file": file.display().to_string(), "kind": kind, "notes": notes }))
    };
    let (text, json): (Vec<_>, Vec<_>) = sound.into_iter().map(describe).unzip();
    Ok(Output { text: text.join("\n"), json: json.into() })
}

/// Opening a level reads only the headers of its pictures.
fn with_sound_pictures(file: &Path, document: Document) -> Result<Document, FileError> {
    let level = match &document {
        Document::Level(level) => level,
        Document::Save(game) => game.level(),
        _ => return Ok(document),
    };
    let fault = |whose: &str, cause: String| FileError::new(file.display(), format!("{whose}: {cause}"));
    level
        .map()
        .backdrop
        .iter()
        .try_for_each(|backdrop| backdrop.picture.verify())
        .map_err(|cause| fault("backdrop", cause))?;
    for (name, picture) in
        level.placements().filter_map(|placed| Some((&placed.army.name, placed.army.picture.as_ref()?)))
    {
        Picture::of_a_counter(picture).and_then(|picture| picture.verify()).map_err(|cause| fault(name, cause))?;
    }
    Ok(document)
}

pub(super) fn replay(file: &Path) -> Outcome {
    let game = open_save(file)?;
    game.replay().map_err(|cause| FileError::new(file.display(), cause))?;
    let ((orders, older), day) = (game.orders_logged(), game.view(Audience::Gm).day);
    let mut text =
        format!("Replayed {} and arrived at the saved state, on day {day}.", count(orders, "order", "orders"));
    if older > 0 {
        text += &format!(
            "\nThe replay began after the first {}, given under an older release's rules or before the level was edited.",
            count(older, "order", "orders")
        );
    }
    Ok(Output { text, json: json!({ "orders": orders, "older_orders": older, "day": day }) })
}
