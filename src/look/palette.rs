//! Every named colour: a warm painted board under calm dark panels, with brass only on what matters now.

use egui::Color32;

use crate::map::{Landscape, Terrain};

#[must_use]
pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const NIGHT: Color32 = rgb(0x12161b);
pub const PANEL: Color32 = rgb(0x1a2027);
pub const RAISED: Color32 = rgb(0x262e37);
pub const WELL: Color32 = rgb(0x0b0e11);
pub const CHOSEN: Color32 = rgb(0x3a3422);
pub const RULE: Color32 = rgb(0x3a444f);
pub const CONTROL_EDGE: Color32 = rgb(0x66727f);
pub const BRASS_EDGE: Color32 = rgb(0x7d6835);
pub const BRASS_LIGHT: Color32 = rgb(0xe8c673);
pub const BRASS_DARK: Color32 = rgb(0xc89d46);

pub const TEXT: Color32 = rgb(0xf1e9d6);
pub const MUTED: Color32 = rgb(0xaab0b2);
pub const BRASS: Color32 = rgb(0xd8b25e);
pub const GOOD: Color32 = rgb(0x8fd0a0);
pub const BAD: Color32 = rgb(0xff9678);
pub const INK: Color32 = rgb(0x2a1f17);
pub const HALO: Color32 = rgb(0xf5ebcb);
pub const CREAM: Color32 = rgb(0xf7ecd2);
pub const DAMAGE: Color32 = rgb(0x8f2410);
pub const DAMAGE_TEXT: Color32 = rgb(0xfff6dc);

pub const SEA: Color32 = rgb(0x4f8796);
pub const PARCHMENT: Color32 = rgb(0xdccba2);
pub const NAVY: Color32 = rgb(0x173a5e);
pub const SELECTED: Color32 = rgb(0xffd867);
pub const TARGETED: Color32 = rgb(0xff7a55);

#[must_use]
pub fn of_look(look: Landscape) -> Color32 {
    rgb(match look {
        Landscape::Plains => 0xcbcb86,
        Landscape::Farmland => 0xe0cd84,
        Landscape::Forest => 0x86a35c,
        Landscape::Jungle => 0x5f9763,
        Landscape::Hills => 0xcbb673,
        Landscape::Mountains => 0xb3a387,
        Landscape::Marsh => 0x9db287,
        Landscape::Desert => 0xebcd90,
        Landscape::Snow => 0xeef0ea,
        Landscape::Water => return SEA,
        Landscape::Uncharted => return PARCHMENT,
    })
}

#[must_use]
pub fn of_terrain(terrain: &Terrain) -> Color32 {
    terrain.colour.map_or(of_look(terrain.look), |(red, green, blue)| Color32::from_rgb(red, green, blue))
}

/// Good above zero and bad below it.
#[must_use]
pub fn of_amount(amount: i32) -> Color32 {
    match amount {
        ..0 => BAD,
        0 => MUTED,
        1.. => GOOD,
    }
}
