//! Reads the user's settings, and writes them whenever they change.

use bevy::prelude::*;

use crate::{files::Preferences, play::Play, ui::projector::Projector};

pub(super) fn plugin(app: &mut App) {
    let path = Preferences::path_of_this_user();
    let read = Preferences::read(&path);
    // Settings that cannot be read may be a newer release's, so they are left as they are.
    let mut written = read.as_ref().ok().cloned();
    app.world_mut().resource_mut::<Play>().trouble = read.as_ref().err().map(|trouble| {
        format!("{trouble}\nThe usual settings are used, and none are saved until that file is mended or removed.")
    });
    let remember = move |projector: Res<Projector>, mut play: ResMut<Play>| {
        if let Some(written) = written.as_mut().filter(|written| **written != projector.preferences) {
            written.clone_from(&projector.preferences);
            written.write(&path).unwrap_or_else(|trouble| play.trouble = Some(trouble.to_string()));
        }
    };
    app.insert_resource(Projector { preferences: read.unwrap_or_default(), ..default() }).add_systems(Update, remember);
}
