//! Counters on the march.

use std::{collections::BTreeMap, sync::Arc};

use egui::Pos2;

use super::Camera;
use crate::{
    game::{News, Report, campaign::ForceId},
    look::ease_out,
    map::Hex,
};

const SECONDS_A_HEX: f32 = 0.16;
/// However long a march is, it is shown in the time of this many hexes.
const LONGEST: usize = 8;

/// The marches that one order made, all played at once.
#[derive(Clone, Debug, Default)]
pub struct Marches(BTreeMap<ForceId, Vec<Hex>>);

impl Marches {
    #[must_use]
    pub fn of(reports: &[Arc<Report>]) -> Self {
        let march = |report: &Arc<Report>| match &report.news {
            News::Marched { force, path } | News::Glimpsed { force, path } => Some((*force, path.clone())),
            _ => None,
        };
        Self(reports.iter().filter_map(march).collect())
    }

    #[must_use]
    pub fn seconds(&self) -> f32 {
        self.0.values().map(|path| seconds(path)).fold(0.0, f32::max)
    }

    /// Where a force is on screen, while it is under way.
    pub(super) fn place(&self, force: ForceId, camera: &Camera, elapsed: f32) -> Option<Pos2> {
        let path = self.0.get(&force).filter(|path| elapsed < seconds(path))?;
        let steps = ease_out(elapsed, 0.0, seconds(path)) * (path.len() - 1) as f32;
        let step = (steps as usize).min(path.len() - 2);
        Some(camera.centre_of(path[step]).lerp(camera.centre_of(path[step + 1]), steps - step as f32))
    }
}

fn seconds(path: &[Hex]) -> f32 {
    path.len().min(LONGEST) as f32 * SECONDS_A_HEX
}
