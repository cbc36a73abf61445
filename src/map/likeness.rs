//! Terrain from a picture: each hex takes that of the example that it looks most like.

use std::{collections::BTreeMap, sync::LazyLock};

use hexx::Vec2;
use image::RgbImage;
use rayon::prelude::*;

use super::{Backdrop, Grid, Hex};

pub const MOST_EXAMPLES: usize = 200;

/// A hex is judged by a disc of this share of its width, which leaves out the printed grid, at this many pixels across.
const SHARE_OF_A_HEX: f32 = 0.8;
const SIDE: usize = 24;
/// Of a histogram in CIELAB: how wide a bin is, and how many there are, for lightness and the two axes of colour.
const BIN_WIDTHS: [f32; 3] = [16.0, 8.0, 8.0];
const BINS: [usize; 3] = [8, 33, 33];
const ALL_BINS: usize = BINS[0] * BINS[1] * BINS[2];
const WEIGHT_OF_EDGES: f32 = 0.08;
/// A hex is doubtful if it is this near to being as like another terrain, or this unlike every example.
const CLOSE_CALL: f32 = 0.85;
const UNLIKE: f32 = 1.2;

/// What one hex looks like.
#[derive(Default)]
struct Appearance {
    /// The bins that hold any of its pixels, each with the square root of its share, out of `u16::MAX`.
    colours: Box<[(u16, u16)]>,
    /// How sharply its lightness changes, in four directions.
    edges: [f32; 4],
}

/// Holds how every hex looks, so that a new example is quick to learn from.
pub struct Likeness {
    grid: Grid,
    hexes: Vec<Appearance>,
    /// From each hex that has been an example to every hex.
    distances: BTreeMap<Hex, Vec<f32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    pub letter: char,
    pub is_doubtful: bool,
}

impl Likeness {
    pub fn of(backdrop: &Backdrop, grid: Grid) -> Result<Self, String> {
        let [width, height] = backdrop.picture.size();
        let across = SHARE_OF_A_HEX * backdrop.hex_width;
        // The smallest copy that still has a pixel for each of ours.
        let longest = width.max(height) as f32 * 2.0 * SIDE as f32 / across;
        let image = backdrop.picture.shrunk_to(longest as u32)?;
        let scale = Vec2::new(image.width() as f32 / width as f32, image.height() as f32 / height as f32);
        let centres: Vec<_> = grid.hexes().map(|hex| backdrop.pixel_at(grid, grid.centre(hex)) * scale).collect();
        let hexes = centres.par_iter().map_init(
            || vec![0.0; ALL_BINS],
            |histogram, &centre| Appearance::of(&Patch::around(image, centre, across * scale), histogram),
        );
        Ok(Self { grid, hexes: hexes.collect(), distances: BTreeMap::new() })
    }

    /// Whether any of a hex is on the picture.
    #[must_use]
    pub fn sees(&self, hex: Hex) -> bool {
        self.grid.contains(hex) && !self.hexes[self.grid.index(hex)].colours.is_empty()
    }

    /// For each hex of the grid, in its order. Every one is plains while there is no example.
    pub fn guesses(&mut self, examples: &BTreeMap<Hex, char>) -> Vec<Guess> {
        self.distances.retain(|hex, _| examples.contains_key(hex));
        for &hex in examples.keys() {
            if self.sees(hex) && !self.distances.contains_key(&hex) {
                self.distances.insert(hex, self.distances_from(hex));
            }
        }
        let known: Vec<_> = self.distances.iter().map(|(hex, distances)| (examples[hex], distances)).collect();
        let guess = |at: usize| {
            let all = known.iter().map(|(letter, distances)| (*letter, distances[at]));
            let Some((letter, least)) = all.clone().min_by(|one, other| one.1.total_cmp(&other.1)) else {
                return Guess { letter: '.', is_doubtful: false };
            };
            let is_a_rival = |(other, distance)| other != letter && least > CLOSE_CALL * distance;
            Guess { letter, is_doubtful: least > UNLIKE || all.clone().any(is_a_rival) }
        };
        let mut guesses: Vec<_> = (0..self.hexes.len()).into_par_iter().map(guess).collect();
        for (&hex, &letter) in examples.iter().filter(|(hex, _)| self.grid.contains(**hex)) {
            guesses[self.grid.index(hex)] = Guess { letter, is_doubtful: false };
        }
        guesses
    }

    fn distances_from(&self, hex: Hex) -> Vec<f32> {
        let (example, full) = (&self.hexes[self.grid.index(hex)], f32::from(u16::MAX));
        let mut colours = vec![0.0; ALL_BINS];
        example.colours.iter().for_each(|&(bin, root)| colours[usize::from(bin)] = f32::from(root) / (full * full));
        let distance = |other: &Appearance| {
            // Both histograms have a length of 1, so what they share gives their distance.
            let shared: f32 =
                other.colours.iter().map(|&(bin, root)| f32::from(root) * colours[usize::from(bin)]).sum();
            let edges: f32 =
                example.edges.iter().zip(other.edges).map(|(one, other)| (one - other) * (one - other)).sum();
            (2.0 - 2.0 * shared).max(0.0).sqrt() + WEIGHT_OF_EDGES * edges.sqrt()
        };
        self.hexes.par_iter().map(distance).collect()
    }
}

/// The square round a hex's centre in CIELAB, by rows. A pixel that is off the picture is missing.
struct Patch([[Option<[f32; 3]>; SIDE]; SIDE]);

impl Patch {
    fn around(image: &RgbImage, centre: Vec2, size: Vec2) -> Self {
        let (corner, step) = (centre - size / 2.0, size / SIDE as f32);
        // Each of our pixels is the mean of four samples.
        let samples = |axis: usize, limit: u32| -> [Option<[u32; 2]>; SIDE] {
            std::array::from_fn(|at| {
                let [near, far] = [0.25, 0.75].map(|part| corner[axis] + (at as f32 + part) * step[axis]);
                (near >= 0.0 && far < limit as f32).then_some([near as u32, far as u32])
            })
        };
        let (columns, rows) = (samples(0, image.width()), samples(1, image.height()));
        let pixel = |[left, right]: [u32; 2], [top, bottom]: [u32; 2]| {
            let four = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|at| image[at].0);
            lab([0, 1, 2].map(|channel| four.iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>() / 4))
        };
        Self(rows.map(|row| columns.map(|column| Some(pixel(column?, row?)))))
    }

    /// The change in lightness across a pixel, and down it.
    fn slope(&self, x: usize, y: usize, own: f32) -> Vec2 {
        let at = |x: usize, y: usize| self.0.get(y).and_then(|row| *row.get(x)?).map_or(own, |pixel| pixel[0]);
        Vec2::new(at(x + 1, y) - at(x.wrapping_sub(1), y), at(x, y + 1) - at(x, y.wrapping_sub(1))) / 2.0
    }
}

impl Appearance {
    /// `histogram` is room to work in, and is left as empty as it came.
    fn of(patch: &Patch, histogram: &mut [f32]) -> Self {
        let (mut used, mut edges, mut pixels) = (Vec::new(), [0.0; 4], 0.0_f32);
        for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
            let from_the_middle = Vec2::new(x as f32, y as f32) + 0.5 - SIDE as f32 / 2.0;
            let is_in_the_disc = from_the_middle.length_squared() <= (SIDE * SIDE / 4) as f32;
            let Some(colour) = patch.0[y][x].filter(|_| is_in_the_disc) else { continue };
            pixels += 1.0;
            for (bin, share) in nearest_bins(colour) {
                if histogram[bin] == 0.0 && share > 0.0 {
                    used.push(bin);
                }
                histogram[bin] += share;
            }
            let slope = patch.slope(x, y, colour[0]);
            edges[direction(slope)] += slope.length();
        }
        let root = |bin: usize| (std::mem::take(&mut histogram[bin]) / pixels).sqrt() * f32::from(u16::MAX);
        let colours = used.iter().map(|&bin| bin as u16).zip(used.iter().copied().map(root).map(|root| root as u16));
        Self { colours: colours.collect(), edges: edges.map(|sum| sum / pixels.max(1.0)) }
    }
}

/// The eight bins round a colour, each with its share of it.
fn nearest_bins([lightness, green_red, blue_yellow]: [f32; 3]) -> [(usize, f32); 8] {
    let values = [lightness, green_red + 128.0, blue_yellow + 128.0];
    let places = [0, 1, 2].map(|axis| (values[axis] / BIN_WIDTHS[axis]).clamp(0.0, BINS[axis] as f32 - 1.001));
    std::array::from_fn(|corner| {
        (0..3).fold((0, 1.0), |(bin, share), axis| {
            let (below, is_above) = (places[axis] as usize, corner >> axis & 1);
            let past = places[axis] - below as f32;
            (bin * BINS[axis] + below + is_above, share * if is_above == 1 { past } else { 1.0 - past })
        })
    })
}

/// The nearest of across, one diagonal, down and the other.
fn direction(slope: Vec2) -> usize {
    const TAN_OF_HALF_A_STEP: f32 = 0.414;
    let size = slope.abs();
    if size.y <= TAN_OF_HALF_A_STEP * size.x {
        0
    } else if size.x <= TAN_OF_HALF_A_STEP * size.y {
        2
    } else if slope.x * slope.y > 0.0 {
        1
    } else {
        3
    }
}

/// From sRGB. Its two curves are tables, since a map has a million pixels to convert.
fn lab(rgb: [usize; 3]) -> [f32; 3] {
    const STEPS: usize = 4096;
    const TO_XYZ_OVER_WHITE: [[f32; 3]; 3] =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    static CURVES: LazyLock<([f32; 256], Vec<f32>)> = LazyLock::new(|| {
        let linear =
            |level: f32| if level > 0.040_45 { libm::powf((level + 0.055) / 1.055, 2.4) } else { level / 12.92 };
        let root = |light: f32| if light > 0.008_856 { libm::cbrtf(light) } else { 7.787 * light + 16.0 / 116.0 };
        let roots = (0..=STEPS).map(|step| root(step as f32 / STEPS as f32));
        (std::array::from_fn(|level| linear(level as f32 / 255.0)), roots.collect())
    });
    let (linear, root) = &*CURVES;
    let [red, green, blue] = rgb.map(|level| linear[level]);
    let [x, y, z] = TO_XYZ_OVER_WHITE
        .map(|[r, g, b]| root[(((r * red + g * green + b * blue) * STEPS as f32 + 0.5) as usize).min(STEPS)]);
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}
