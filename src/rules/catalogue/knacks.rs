//! The kinds of effect that something has, as a set of bits, so that a battle looks only where there may be an answer.

use std::ops::BitOr;

use super::{Effect, Figure, Primitive, Script};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Knacks(u64);

impl Knacks {
    pub const FOE: Self = Self(1 << 4);
    pub const SCALE: Self = Self(1 << 5);
    pub const TAG: Self = Self(1 << 6);
    pub const IMMUNE: Self = Self(1 << 7);
    pub const RESIST: Self = Self(1 << 8);
    pub const HEAL: Self = Self(1 << 9);
    pub const ON_HIT: Self = Self(1 << 10);
    /// A free pass or a second try.
    pub const GRACE: Self = Self(1 << 11);
    pub const NO_ATTACK: Self = Self(1 << 12);
    pub const KNOWS: Self = Self(1 << 13);
    pub const BARS: Self = Self(1 << 14);
    /// Gains or loses another entry.
    pub const SHIFT: Self = Self(1 << 15);
    pub const ALL: Self = Self(u64::MAX);

    pub fn meets(self, other: impl Into<Self>) -> bool {
        self.0 & other.into().0 != 0
    }

    pub(super) fn of(effects: &[Effect]) -> Self {
        effects.iter().map(|effect| effect.does.knacks()).collect()
    }
}

impl Primitive {
    pub fn knacks(&self) -> Knacks {
        match self {
            Self::Mod(figure, _) => (*figure).into(),
            Self::Foe(..) => Knacks::FOE,
            Self::Scale(..) => Knacks::SCALE,
            Self::Tag(_) | Self::Untag(_) => Knacks::TAG,
            Self::Immune(_) => Knacks::IMMUNE,
            Self::Resist(..) => Knacks::RESIST,
            Self::Heal(_) => Knacks::HEAL,
            Self::OnHit(_) => Knacks::ON_HIT,
            Self::Auto(_) | Self::Reroll(_) => Knacks::GRACE,
            Self::Use { effects, .. } => Knacks::of(effects),
            Self::NoAttack => Knacks::NO_ATTACK,
            Self::Knows(_) => Knacks::KNOWS,
            Self::Bars(_) => Knacks::BARS,
            Self::Gains(_) | Self::Loses(_) => Knacks::SHIFT,
            Self::Script(script) => (*script).into(),
        }
    }
}

/// A `Mod` to this figure.
impl From<Figure> for Knacks {
    fn from(figure: Figure) -> Self {
        Self(match figure {
            Figure::Om => 1,
            Figure::Dv => 2,
            Figure::Damage => 4,
            Figure::Check(_) | Figure::Wrecking => 8,
        })
    }
}

impl From<Script> for Knacks {
    fn from(script: Script) -> Self {
        Self(1 << (16 + script as u32))
    }
}

impl<T: Into<Self>> BitOr<T> for Knacks {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> FromIterator<T> for Knacks {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), BitOr::bitor)
    }
}
