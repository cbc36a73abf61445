//! A picture under the terrain, and how the grid is lined up on it.

use hexx::Vec2;
use serde::{Deserialize, Serialize};

use super::{Grid, Hex, MILES_PER_HEX, MapSetup, Orientation, Picture, Stagger};
use crate::rules::{Faults, limits};

const ROOT_3: f32 = 1.732_050_8;
const USUAL_OPACITY: u8 = 30;
/// How many degrees two clicks may stray from a line of hexes.
const LEEWAY: f32 = 10.0;
pub const FURTHEST_PIXEL: f32 = 1e6;

/// An autosave has the picture's hash in place of the picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backdrop<P = Picture> {
    /// The pixel under the centre of the map's first hex.
    pub origin: (f32, f32),
    /// Pixels from one hex's centre to the next.
    pub hex_width: f32,
    /// Of the terrain that is painted over it, from 0 to 100.
    pub opacity: u8,
    pub picture: P,
}

impl<P> Backdrop<P> {
    /// The same placement for another picture.
    pub fn with<Q>(&self, picture: Q) -> Backdrop<Q> {
        Backdrop { origin: self.origin, hex_width: self.hex_width, opacity: self.opacity, picture }
    }

    /// The pixel under a point, which is measured as [`Grid::centre`] is.
    #[must_use]
    pub fn pixel_at(&self, grid: Grid, point: Vec2) -> Vec2 {
        Vec2::from(self.origin) + (point - grid.centre(grid.first)) * self.hex_width / ROOT_3
    }

    pub(super) fn check(&self, faults: &mut Faults) {
        faults.in_range("opacity", self.opacity, 0..=100);
        faults.in_range("hex_width", self.hex_width, 0.01..=FURTHEST_PIXEL);
        for pixel in <[f32; 2]>::from(self.origin) {
            faults.in_range("origin", pixel, -FURTHEST_PIXEL..=FURTHEST_PIXEL);
        }
    }
}

/// A grid that has every hex whose centre is on a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridFit {
    pub grid: Grid,
    pub origin: (f32, f32),
    pub hex_width: f32,
}

impl GridFit {
    /// From two pixels at the centres of printed hexes, `steps` apart along a straight line of hexes. Their
    /// direction tells pointy from flat.
    ///
    /// ```
    /// # use hexmarch::map::{GridFit, Orientation};
    /// let fit = GridFit::from_hex_centres([400, 300], [[20.0, 25.0], [220.0, 25.0]], 5).unwrap();
    /// assert_eq!((fit.grid.orientation, fit.hex_width, fit.origin), (Orientation::Pointy, 40.0, (20.0, 25.0)));
    /// ```
    pub fn from_hex_centres(size: [u32; 2], clicks: [[f32; 2]; 2], steps: u32) -> Result<Self, String> {
        let [from, to] = clicks.map(Vec2::from);
        let off_a_row = ((to - from).to_angle().to_degrees() + 30.0).rem_euclid(60.0) - 30.0;
        let orientation = match off_a_row.abs() {
            ..=LEEWAY => Orientation::Pointy,
            degrees if degrees >= 30.0 - LEEWAY => Orientation::Flat,
            _ => return Err("Those two hexes are not in one straight line of hexes.".into()),
        };
        Self::through(size, from, from.distance(to) / steps as f32, orientation)
    }

    /// For a picture with no grid, from two places and the miles between them. The first is at a hex's centre.
    pub fn from_distance(size: [u32; 2], places: [[f32; 2]; 2], miles: f32, grid: Orientation) -> Result<Self, String> {
        let [from, to] = places.map(Vec2::from);
        Self::through(size, from, from.distance(to) / miles * MILES_PER_HEX as f32, grid)
    }

    fn through(size: [u32; 2], centre: Vec2, hex_width: f32, orientation: Orientation) -> Result<Self, String> {
        if !(f32::MIN_POSITIVE..=FURTHEST_PIXEL).contains(&hex_width) {
            return Err("Pick two different points, and a distance between them of more than 0.".into());
        }
        // A flat grid is a pointy one with x and y exchanged.
        let turned = |point: Vec2| if orientation == Orientation::Flat { Vec2::new(point.y, point.x) } else { point };
        let (size, centre) = (turned(Vec2::new(size[0] as f32, size[1] as f32)), turned(centre));
        if !(centre.cmpge(Vec2::ZERO).all() && centre.cmple(size).all()) {
            return Err("Pick points that are on the picture.".into());
        }
        let (pitch, half) = (hex_width * ROOT_3 / 2.0, hex_width / 2.0);
        let rows_above = (centre.y / pitch).floor();
        let origin = Vec2::new((centre.x + half * (rows_above % 2.0)) % hex_width, centre.y - rows_above * pitch);
        let stagger = if origin.x < half { Stagger::Even } else { Stagger::Odd };
        let spans = Vec2::new((size.x - origin.x % half) / hex_width, (size.y - origin.y) / pitch);
        let [columns, rows] = turned(spans.floor() + 1.0).to_array();
        let limit = limits::MAP_SIDE;
        if columns.max(rows) > limit as f32 {
            return Err(format!("That makes the map {columns} × {rows} hexes, past the limit of {limit} × {limit}."));
        }
        let grid = Grid { first: Hex::FIRST, columns: columns as i32, rows: rows as i32, orientation, stagger };
        Ok(Self { grid, origin: turned(origin).into(), hex_width })
    }

    /// A map of plains, to be painted over the picture.
    #[must_use]
    pub fn map(&self, picture: Picture) -> MapSetup {
        let backdrop = Backdrop { origin: self.origin, hex_width: self.hex_width, opacity: USUAL_OPACITY, picture };
        MapSetup { backdrop: Some(backdrop), ..MapSetup::drawn(self.grid, |_| '.') }
    }
}
