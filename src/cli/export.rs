//! `chronicle` and `screenshot`: a game as a page or a picture.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Outcome, open_save, require_apart, width_by_height, written};
use crate::{
    chronicle,
    files::{FileError, Playable},
    game::{Audience, Game, Settings, View},
    rules::{fold, list},
    ui,
};

const LARGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u32 = 50_000_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A save; for a picture, also a shipped level's id or a level file
    game: PathBuf,
    /// gm, players or a side's name
    #[arg(long, default_value = "players")]
    view: String,
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let size = width_by_height(text)
        .filter(|sides| sides.iter().all(|side| (160..=LARGEST_SIDE).contains(side)))
        .filter(|[width, height]| width * height <= MOST_PIXELS);
    size.ok_or_else(|| {
        format!("write a size such as 1920x1080, from 160 to {LARGEST_SIDE} a side and 50 megapixels at most")
    })
}

impl Arguments {
    fn view_of(&self, game: &Game) -> Outcome<View> {
        let level = game.level();
        let audience = match fold(&self.view).as_str() {
            "gm" => Audience::Gm,
            "players" => Audience::Players,
            name => Audience::Side(level.side_named(name).ok_or_else(|| {
                let views = ["gm", "players"].into_iter().chain(level.sides().map(|side| level.side_name(side)));
                FileError::new(
                    self.game.display(),
                    format!("there is no view called \"{}\": use {}", self.view, list(views, "or")),
                )
            })?),
        };
        Ok(game.view(audience))
    }

    fn ending(&self) -> String {
        self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }
}

pub(super) fn chronicle(arguments: &Arguments) -> Outcome {
    require_apart(&arguments.game, &arguments.output)?;
    let game = open_save(&arguments.game)?;
    let view = arguments.view_of(&game)?;
    let page = match arguments.ending().as_str() {
        "md" | "markdown" => chronicle::markdown,
        "html" | "htm" => chronicle::html,
        _ => return Err(FileError::new(arguments.output.display(), "a chronicle is written as .md or .html").into()),
    };
    written(&arguments.output, page(&view, &game.seen(&view).collect_vec()).as_bytes())
}

pub(super) fn screenshot(arguments: &Arguments, size: [u32; 2]) -> Outcome {
    if arguments.ending() != "png" {
        return Err(FileError::new(arguments.output.display(), "a screenshot is written as .png").into());
    }
    require_apart(&arguments.game, &arguments.output)?;
    let game = match Playable::open(&arguments.game)? {
        Playable::Save(game) => *game,
        Playable::Level(level) => Game::new(level, Settings::default()),
    };
    let picture = ui::photograph(&arguments.view_of(&game)?, size).ok_or("the picture could not be drawn")?;
    written(&arguments.output, &picture.encode_png()?)
}
