//! The few primitives that every entry of the catalogue is written in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub does: Primitive,
    /// All of these must hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<When>,
    /// A stated DV or OM already includes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub always: bool,
}

/// In a name, `"?"` stands for whatever the army's list has in brackets after the entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Primitive {
    Mod(Figure, Amount),
    /// On the enemy that it targets or, for OM, on enemies that attack it.
    Foe(Figure, Amount),
    /// Multiplies by a fraction, rounding toward 0.
    Scale(Scaled, u8, u8),
    Tag(Tag),
    Untag(Tag),
    Immune(String),
    /// Takes this much less from the named ability's bleeding.
    Resist(String, Amount),
    Heal(Amount),
    OnHit(Status),
    Auto(CheckKind),
    Reroll(CheckKind),
    /// Several in one entry are alternatives, and share its `times`.
    Use {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        label: String,
        #[serde(default)]
        times: Option<u8>,
        span: UseSpan,
        effects: Vec<Effect>,
    },
    NoAttack,
    Knows(String),
    /// Tactics and strategies, by name.
    Bars(Vec<String>),
    Gains(String),
    Loses(String),
    Script(Script),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    Om,
    Dv,
    Damage,
    Check(CheckKind),
    /// The second check of [`Script::Siegebreaker`].
    Wrecking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckKind {
    All,
    Rout,
    Fear,
    Tactic,
    Withdraw,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    N(i16),
    /// One die of this many faces. Only damage can be rolled.
    Die(u8),
    /// A fraction of the ACR.
    A(i8, u8),
    /// A fraction of the number after the entry's name.
    X(i8, u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scaled {
    Dealt,
    Taken,
    /// An enemy's, against this army.
    Fortification,
    /// Its own OM and DV penalties from these entries.
    Penalties(Vec<String>),
    /// What these entries give an enemy against this army.
    Theirs(Figure, Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tag {
    Ranged,
    Magic,
    Caster,
    Mounted,
    Flying,
    Undead,
    Construct,
    Fiend,
    Animal,
    /// At home on this ground.
    Nimble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
pub enum Status {
    Bleeding,
    Pinned,
    Drained,
    Afraid,
    Diseased,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UseSpan {
    Phase,
    Battle,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    Not(Box<When>),
    Any(Vec<When>),
    Ranged,
    Melee,
    MeleePhase(u32),
    Own(Trait),
    Foe(Trait),
    HalfHp,
    Leadership(i32),
    /// The battlefield condition of this name.
    In(String),
    OnTheNamedTerrain,
    /// The foe is its target, or the one that it chose with [`Script::Chooses`].
    Target,
    Chosen,
    /// The roll is a parting shot, an ambush check, or a try at [`Script::HitAndRun`].
    Parting,
    Ambush,
    Running,
    /// It has not yet attacked in melee with this tactic.
    FirstAttack,
    AfterFeint,
    LastStand,
    Using(String),
    /// This entry's Use was triggered in some earlier phase, or in the one before.
    Spent,
    JustUsed,
    /// Its OM is not stated.
    Built,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    Is(Tag),
    /// An entry, or the tactic in force.
    Has(String),
    Living,
    Evil,
    Fortified,
    Withdrawing,
    Afraid,
    OfTheNamedKind,
}

/// What no other primitive can say, and so has code of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Script {
    Withdraw,
    FalseRetreat,
    Siegebreaker,
    Taunt,
    HitAndRun,
    Forage,
    SiegeEngines,
    Mindless,
    Aloft,
    Underground,
    HealsOvernight,
    Regenerates,
    Spawns,
    Chooses,
    Sandstorm,
    CanBeEnded,
    LastStand,
    Swims,
    Teleports,
    Cures,
    EatsTheFallen,
}
