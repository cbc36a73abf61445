//! Hex numbers and their geometry.

use std::{fmt, str::FromStr};

use hexx::{EdgeDirection, HexLayout, HexOrientation, OffsetHexMode, Vec2};

use crate::rules::{serde_as_text, vocabulary};

/// How far from 0 a map's numbers may begin.
const FURTHEST_FIRST: u32 = 9_999;

/// A hex by its printed number. Hexes sort by column, then row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex {
    pub column: i32,
    pub row: i32,
}

impl Hex {
    pub const FIRST: Self = Self::new(1, 1);

    #[must_use]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.column, self.row)
    }
}

/// ```
/// # use hexmarch::map::Hex;
/// assert_eq!("3.12".parse(), Ok(Hex::new(3, 12)));
/// assert_eq!("0312".parse(), Ok(Hex::new(3, 12)));
/// assert_eq!("-0103".parse(), Ok(Hex::new(-1, 3)));
/// assert!("312".parse::<Hex>().is_err());
/// ```
impl FromStr for Hex {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let number = |digits: &str| digits.parse::<i16>().ok().map(i32::from);
        let has_four_digits = text.bytes().filter(u8::is_ascii_digit).count() == 4;
        let packed = || text.split_at_checked(2 + usize::from(text.starts_with('-'))).filter(|_| has_four_digits);
        let parts = text.split_once('.').or_else(packed);
        parts
            .and_then(|(column, row)| Some(Self::new(number(column)?, number(row)?)))
            .ok_or_else(|| format!("\"{text}\" is not a hex: write column.row, as in 3.12, or four digits, as in 0312"))
    }
}

serde_as_text!(Hex);

vocabulary! {
    /// Whether a hex has a corner or an edge at its top.
    #[derive(Default)]
    #[strum(serialize_all = "lowercase")]
    Orientation is "a grid" { #[default] Pointy, Flat }
}

vocabulary! {
    /// Which rows stand further east on a pointy grid, or which columns further south on a flat one.
    #[derive(Default)]
    #[strum(serialize_all = "lowercase")]
    Stagger is "a stagger" { #[default] Even, Odd }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The hex at the top left: [`Hex::FIRST`], unless the map came with numbers of its own.
    pub first: Hex,
    pub columns: i32,
    pub rows: i32,
    pub orientation: Orientation,
    pub stagger: Stagger,
}

impl Grid {
    /// The hex at the bottom right.
    #[must_use]
    pub fn last(self) -> Hex {
        Hex::new(self.first.column + self.columns - 1, self.first.row + self.rows - 1)
    }

    /// How many hexes it has, which is the length of an array that goes by [`Grid::index`].
    #[must_use]
    pub fn area(self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// Every hex, row by row, in the order of [`Grid::index`].
    pub fn hexes(self) -> impl Iterator<Item = Hex> + Clone {
        let (first, last) = (self.first, self.last());
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |column| Hex::new(column, row)))
    }

    #[must_use]
    pub fn contains(self, hex: Hex) -> bool {
        self.nearest(hex) == hex
    }

    /// The hex itself or, off the map, the edge hex of its row or column.
    #[must_use]
    pub fn nearest(self, hex: Hex) -> Hex {
        let (first, last) = (self.first, self.last());
        Hex::new(hex.column.clamp(first.column, last.column), hex.row.clamp(first.row, last.row))
    }

    /// Says why the map's numbers cannot be used, if they are too far from 0.
    pub fn require_numbers(self) -> Result<(), String> {
        if self.first.column.unsigned_abs().max(self.first.row.unsigned_abs()) <= FURTHEST_FIRST {
            return Ok(());
        }
        Err(format!(
            "the first hex is {}, but its numbers must be from -{FURTHEST_FIRST} to {FURTHEST_FIRST}",
            self.first
        ))
    }

    /// Says why a hex cannot be used, if it is off the map.
    pub fn require(self, hex: Hex) -> Result<(), String> {
        if self.contains(hex) {
            return Ok(());
        }
        Err(format!("hex {hex} is off the map, which runs from {} to {}", self.first, self.last()))
    }

    /// Where a hex stands in a row-by-row array. Off the map, the nearest edge hex stands in.
    #[must_use]
    pub fn index(self, hex: Hex) -> usize {
        let hex = self.nearest(hex);
        ((hex.row - self.first.row) * self.columns + hex.column - self.first.column) as usize
    }

    /// The six hexes around one, on the map or not. Neighbour `i` lies across the edge from corner `i` to `i + 1`.
    #[must_use]
    pub fn around(self, hex: Hex) -> [Hex; 6] {
        let axial = self.axial(hex);
        EdgeDirection::ALL_DIRECTIONS.map(|direction| self.numbered(axial + direction))
    }

    pub fn neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.around(hex).into_iter().filter(move |&next| self.contains(next))
    }

    /// The hexes of the map that are no further than this from one.
    pub fn within(self, centre: Hex, radius: u32) -> impl Iterator<Item = Hex> {
        self.axial(centre).range(radius).map(move |axial| self.numbered(axial)).filter(move |&hex| self.contains(hex))
    }

    #[must_use]
    pub fn distance(self, from: Hex, to: Hex) -> u32 {
        self.axial(from).unsigned_distance_to(self.axial(to))
    }

    /// The straight line of hexes between two, with both ends.
    pub fn line(self, from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
        // Drawn from the origin, so that its ties fall the same way everywhere on the map.
        let start = self.axial(from);
        hexx::Hex::ZERO.line_to(self.axial(to) - start).map(move |offset| self.numbered(start + offset))
    }

    /// The ends and bends of a trail, which give all of it back when joined by [`Grid::line`].
    #[must_use]
    pub fn turning_points(self, mut trail: &[Hex]) -> Vec<Hex> {
        let mut points = Vec::from_iter(trail.first().copied());
        while trail.len() > 1 {
            let is_straight = |&end: &usize| self.line(trail[0], trail[end]).eq(trail[..=end].iter().copied());
            trail = &trail[(2..trail.len()).take_while(is_straight).last().unwrap_or(1)..];
            points.push(trail[0]);
        }
        points
    }

    /// The centre of a hex of radius 1, with y growing southward.
    #[must_use]
    pub fn centre(self, hex: Hex) -> Vec2 {
        self.layout().hex_to_world_pos(self.axial(hex))
    }

    #[must_use]
    pub fn corners(self, hex: Hex) -> [Vec2; 6] {
        self.layout().hex_corners(self.axial(hex))
    }

    /// The hex under a point, on the map or not.
    #[must_use]
    pub fn hex_at(self, point: Vec2) -> Hex {
        self.numbered(self.layout().world_pos_to_hex(point))
    }

    fn layout(self) -> HexLayout {
        HexLayout::new(self.offsets().1)
    }

    fn offsets(self) -> (OffsetHexMode, HexOrientation) {
        let mode = if self.stagger == Stagger::Even { OffsetHexMode::Even } else { OffsetHexMode::Odd };
        (mode, if self.orientation == Orientation::Flat { HexOrientation::Flat } else { HexOrientation::Pointy })
    }

    fn axial(self, hex: Hex) -> hexx::Hex {
        let (mode, orientation) = self.offsets();
        hexx::Hex::from_offset_coordinates([hex.column, hex.row], mode, orientation)
    }

    fn numbered(self, axial: hexx::Hex) -> Hex {
        let (mode, orientation) = self.offsets();
        let [column, row] = axial.to_offset_coordinates(mode, orientation);
        Hex::new(column, row)
    }
}
