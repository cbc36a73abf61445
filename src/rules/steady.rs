//! Whether an army's figures can change with the course of a battle.

use super::{
    Knacks, Posture, Primitive, Script,
    catalogue::{Effect, When},
};

impl Posture<'_> {
    /// Whether, if it triggers no power, nothing but the phase moves its figures against this one enemy, and nothing but
    /// that enemy's attacks its hp.
    pub fn is_steady(&self, foe: &Posture) -> bool {
        let bearing = self.stance.bearing;
        let idle = |effect: &Effect| {
            self.stance.using.is_empty() && effect.when.iter().any(|when| matches!(when, When::Using(_)))
        };
        let lingers = |does: &Primitive| match does {
            Primitive::Script(Script::SiegeEngines) => foe.stance.cover.site > 0,
            Primitive::Script(Script::Siegebreaker) => foe.may(Script::SiegeEngines),
            Primitive::Script(Script::Chooses) => bearing.chosen.is_none(),
            Primitive::Script(script) => matches!(
                script,
                Script::Taunt
                    | Script::FalseRetreat
                    | Script::LastStand
                    | Script::Regenerates
                    | Script::Spawns
                    | Script::Sandstorm
                    | Script::Aloft
                    | Script::Underground
            ),
            _ => does.knacks().meets(Knacks::HEAL | Knacks::ON_HIT | Knacks::NO_ATTACK),
        };
        let changes = |effect: &Effect| {
            !idle(effect) && (lingers(&effect.does) || effect.when.iter().any(|when| self.can_turn(when)))
        };
        bearing.bleeding.is_empty() && !bearing.afraid && !self.effects(Knacks::ALL).any(|(_, effect)| changes(effect))
    }

    fn can_turn(&self, when: &When) -> bool {
        match when {
            When::Not(inner) => self.can_turn(inner),
            When::Any(inner) => inner.iter().any(|inner| self.can_turn(inner)),
            When::HalfHp | When::FirstAttack | When::MeleePhase(2..) => true,
            When::AfterFeint => self.stance.bearing.feigned_in.is_some(),
            When::Spent | When::JustUsed => !self.stance.bearing.used.is_empty(),
            _ => false,
        }
    }
}
