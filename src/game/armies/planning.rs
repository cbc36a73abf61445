//! What an audience expects of the coming phase, and which plans it may give.

use super::{FieldView, Plan};
use crate::{
    game::{
        BattleView, Refusal, View,
        campaign::{ForceId, Party},
        order::require,
    },
    rules::{Posture, Script, Stance},
};

impl View {
    #[must_use]
    pub fn field(&self) -> Option<(&BattleView, &FieldView)> {
        self.battle.as_ref().and_then(|battle| Some((battle, battle.field.as_ref()?)))
    }

    /// The enemies of an army that are still on the field, in listed order.
    pub fn foes(&self, army: ForceId) -> impl Iterator<Item = ForceId> {
        let team = self.battle.as_ref().and_then(|battle| battle.party(army)).map(|party| party.team);
        let parties = self.battle.iter().flat_map(|battle| &battle.parties);
        parties.filter(move |party| party.on_field && Some(party.team) != team).map(|party| party.force)
    }

    /// The orders that an army will follow, as far as this audience knows. An enemy is taken to keep its strategy.
    #[must_use]
    pub fn expected_plan(&self, army: ForceId) -> Option<Plan> {
        let fighter = self.field()?.1.fighters.get(&army)?;
        let tactic = self.field()?.1.bearings.get(&army)?.tactic;
        let unchanged = Plan { strategy: fighter.strategy.unwrap_or_default(), tactic, ..Plan::default() };
        Some(fighter.plan.filter(|_| self.check_contact(army).is_ok()).unwrap_or(unchanged))
    }

    /// Whom an army will attack in the coming phase, as far as this audience knows.
    #[must_use]
    pub fn expected_target(&self, army: ForceId) -> Option<ForceId> {
        let chosen = self.expected_plan(army)?.target;
        self.foes(army)
            .find(|&foe| Some(foe) == chosen)
            .or_else(|| self.foes(army).min_by_key(|foe| self.armies[foe].hp))
    }

    /// How an army will stand in the coming phase, as far as this audience knows.
    #[must_use]
    pub fn posture(&self, army: ForceId) -> Option<Posture<'_>> {
        let ((battle, field), plan) = (self.field()?, self.expected_plan(army)?);
        let party = battle.party(army)?;
        let bearing = field.bearings.get(&army)?;
        let stance = Stance {
            strategy: plan.strategy,
            tactic: plan.tactic,
            withdrawing: plan.withdraw && party.can_retreat(),
            target: self.expected_target(army).map(|target| target.0),
            using: &bearing.using,
            bearing,
            cover: party.cover,
            phase: field.phase,
            ground: &battle.ground,
            ..self.resting_stance(army)?
        };
        Some(stance.posture())
    }

    /// Whether, on the strategies known, no army can hurt any enemy in melee except on a natural 20.
    #[must_use]
    pub fn is_deadlocked(&self) -> bool {
        let Some((battle, field)) = self.field().filter(|(battle, _)| battle.result.is_none()) else { return false };
        let in_melee = |party: &Party| {
            Some((party.team, Stance { phase: field.phase.next(), ..self.posture(party.force)?.stance }.posture()))
        };
        let standing: Vec<_> = battle.parties.iter().filter(|party| party.on_field).filter_map(in_melee).collect();
        standing.iter().all(|(team, army)| {
            standing.iter().all(|(other, foe)| other == team || army.blow_against(foe).only_on_a_twenty())
        })
    }

    pub(in crate::game) fn check_plan(&self, army: ForceId, plan: Plan) -> Result<(), Refusal> {
        let (battle, field) = self.field().ok_or("No armies are fighting.")?;
        let name = self.name(army);
        let party =
            battle.party(army).filter(|party| party.on_field).ok_or_else(|| format!("{name} is not on the field."))?;
        require(battle.still_to_pick.contains(&party.side), || {
            format!("The orders of {name} are sealed for this phase.")
        })?;
        self.check_contact(army)?;
        // What already stands may stay, even where the field has changed under it.
        let standing = field.fighters.get(&army).and_then(|fighter| fighter.plan).unwrap_or_default();
        let is_foe = |target| self.foes(army).any(|foe| foe == target);
        require(
            plan.target == standing.target || plan.target.is_none_or(is_foe),
            || "The target must be an enemy on the field.",
        )?;
        let (posture, catalogue) = (self.posture(army).ok_or("That is not an army.")?, self.level.catalogue());
        if plan.strategy != standing.strategy {
            posture.may_adopt(plan.strategy)?;
        }
        for tactic in plan
            .tactic
            .filter(|_| plan.tactic != standing.tactic)
            .into_iter()
            .chain(catalogue.withdraw().map(|tactic| tactic.id).filter(|_| plan.withdraw && !standing.withdraw))
        {
            posture.may_use(catalogue.get(tactic).ok_or("There is no such tactic.")?)?;
        }
        for wanted in plan.uses.into_iter().flatten().filter(|&wanted| !standing.uses.contains(&Some(wanted))) {
            let power = posture.powers().into_iter().find(|power| power.id == wanted).ok_or("It has no such power.")?;
            let ends_it = posture.stance.using.contains(&wanted)
                && posture.with_script(Script::CanBeEnded).is_some_and(|held| held.id == wanted.0);
            require(power.ready || ends_it, || {
                if power.left == Some(0) {
                    "It has been used up for this battle."
                } else {
                    "It cannot be used in this phase."
                }
            })?;
        }
        require(
            !plan.hit_and_run || standing.hit_and_run || posture.has(Script::HitAndRun),
            || "Its commander does not have that boon.",
        )?;
        require(!plan.withdraw || standing.withdraw || party.can_retreat(), || {
            format!("{name} has nowhere to retreat to.")
        })
    }
}
