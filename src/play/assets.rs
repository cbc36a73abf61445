//! Loads the art, which is embedded in the binary.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{
        AssetLoader, AsyncReadExt, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    platform::collections::HashMap,
    prelude::*,
    window::RequestRedraw,
};
use bevy_asset_loader::{mapped::AssetFileStem, prelude::*};

use super::{Play, Screen};
use crate::look::{ART_FILES, Art};

pub(super) fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for (path, svg) in ART_FILES {
        registry.insert_asset(PathBuf::new(), Path::new(path), svg.as_bytes());
    }
    let opens_on_a_game = app.world().resource::<Play>().session.is_some();
    let first = if opens_on_a_game { Screen::Table } else { Screen::MainMenu };
    let loading = LoadingState::new(Screen::Loading).continue_to_state(first).on_failure_continue_to_state(first);
    app.init_asset::<Drawing>()
        .register_asset_loader(DrawingLoader)
        .add_loading_state(loading.load_collection::<Drawings>())
        .add_systems(Update, stay_awake.run_if(in_state(Screen::Loading)))
        .add_systems(OnExit(Screen::Loading), gather_art);
}

#[derive(Resource, Clone)]
pub struct Artwork(pub Art);

/// SVG text. It is rasterised once the size and the livery are known.
#[derive(Asset, TypePath)]
struct Drawing(String);

#[derive(AssetCollection, Resource)]
struct Drawings {
    #[asset(path = "embedded://art", collection(typed, mapped))]
    by_name: HashMap<AssetFileStem, Handle<Drawing>>,
}

#[derive(TypePath)]
struct DrawingLoader;

impl AssetLoader for DrawingLoader {
    type Asset = Drawing;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> std::io::Result<Drawing> {
        let mut svg = String::new();
        reader.read_to_string(&mut svg).await?;
        Ok(Drawing(svg))
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

fn stay_awake(mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}

fn gather_art(
    mut commands: Commands,
    loaded: Option<Res<Drawings>>,
    drawings: Res<Assets<Drawing>>,
    mut play: ResMut<Play>,
) {
    if loaded.is_none() {
        play.trouble = Some("The game's art could not be loaded. Build or install Hexmarch again.".into());
    }
    let handles = loaded.iter().flat_map(|loaded| &loaded.by_name);
    let art =
        Art::new(handles.filter_map(|(name, handle)| Some((name.clone().into(), drawings.get(handle)?.0.clone()))));
    commands.insert_resource(Artwork(art));
}
