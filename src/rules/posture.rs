//! An army in one phase of a battle: which of its effects are in force. It knows the primitives, and no entry by name.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    Alignment, Bearing, Catalogue, Commander, Cover, Ground, Held, Kit, Modifier, Morale, Phase, Scars, Strategy,
    UseId,
    catalogue::{Effect, EntryId, Knacks, Primitive, Script, Tag, Trait, When},
};

/// Everything about an army that its effects can ask.
#[derive(Clone, Copy, Debug)]
pub struct Stance<'a> {
    pub catalogue: &'a Catalogue,
    pub number: usize,
    pub kit: &'a Kit,
    pub hp: i32,
    pub morale: Morale,
    /// While in contact.
    pub commander: Option<&'a Commander>,
    /// That commander's.
    pub boons: &'a [Held],
    pub strategy: Strategy,
    pub tactic: Option<EntryId>,
    pub withdrawing: bool,
    pub target: Option<usize>,
    pub using: &'a [UseId],
    pub bearing: &'a Bearing,
    pub scars: &'a Scars,
    pub cover: Cover,
    pub phase: Phase,
    pub ground: &'a Ground,
    pub modifiers: &'a [Modifier],
}

#[derive(Clone, Debug)]
pub struct Posture<'a> {
    pub stance: Stance<'a>,
    /// Its abilities, resources, boons and tactic, and the conditions on it.
    held: SmallVec<&'a Held, 8>,
    knacks: Knacks,
}

type Acting<'a> = SmallVec<(&'a Held, &'a Primitive), 4>;

/// What a roll is for, where an effect asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occasion {
    #[default]
    Usual,
    Parting,
    Ambush,
    Running,
}

/// One of an army's Uses.
#[derive(Clone, Debug)]
pub struct Power {
    pub id: UseId,
    pub held: Held,
    pub name: Arc<str>,
    pub lasts: bool,
    /// `None` if it can be used in any number of phases.
    pub left: Option<usize>,
    /// Whether the phase and the army's state allow it.
    pub ready: bool,
}

impl<'a> Stance<'a> {
    /// An army that is in no battle.
    #[must_use]
    pub fn at_rest(catalogue: &'a Catalogue, kit: &'a Kit) -> Self {
        static NOTHING: LazyLock<(Bearing, Scars, Ground)> = LazyLock::new(Default::default);
        Self {
            catalogue,
            number: 0,
            kit,
            hp: kit.stats.starting_hp(),
            morale: kit.stats.morale.into(),
            commander: kit.stats.commander.as_ref(),
            boons: &kit.boons,
            strategy: Strategy::Standard,
            tactic: None,
            withdrawing: false,
            target: None,
            using: &[],
            bearing: &NOTHING.0,
            scars: &NOTHING.1,
            cover: Cover::default(),
            phase: Phase::Melee(1),
            ground: &NOTHING.2,
            modifiers: &[],
        }
    }

    /// How many of a counted resource are left.
    #[must_use]
    pub fn number_left(&self, held: &Held) -> i32 {
        held.number - if held.knacks.meets(Script::SiegeEngines) { i32::from(self.scars.engines_lost) } else { 0 }
    }

    pub fn posture(self) -> Posture<'a> {
        let Self { catalogue, ground, cover, .. } = self;
        let landmarks = &catalogue.landmarks;
        let mut posture = Posture { stance: self, held: SmallVec::new(), knacks: Knacks::default() };
        for held in self.kit.held.iter().chain(self.boons) {
            posture.take(Some(held).filter(|held| !held.entry.each || self.number_left(held) > 0));
        }
        posture.take(if self.withdrawing {
            catalogue.withdraw()
        } else {
            self.tactic.and_then(|id| catalogue.get(id))
        });
        posture.take(landmarks.weathers[ground.weather as usize].as_ref());
        posture.take(landmarks.lights[ground.light as usize].as_ref());
        posture.take(landmarks.high_ground.as_ref().filter(|_| cover.terrain));
        posture.take(landmarks.familiar_ground.as_ref().filter(|_| cover.familiar));
        posture.take(landmarks.water.as_ref().filter(|_| ground.water));
        if posture.knacks.meets(Knacks::SHIFT) {
            for change in posture.effects(Knacks::SHIFT).map(|(_, effect)| &effect.does).collect_vec() {
                match change {
                    Primitive::Gains(name) => posture.take(catalogue.named(name)),
                    Primitive::Loses(name) => posture.held.retain(|held| !held.is_called(name)),
                    _ => {}
                }
            }
        }
        posture
    }
}

impl<'a> Posture<'a> {
    fn take(&mut self, held: Option<&'a Held>) {
        if let Some(held) = held {
            self.held.push(held);
            self.knacks = self.knacks | held.knacks;
        }
    }

    /// Whether it may have an effect of these kinds.
    pub fn may(&self, wanted: impl Into<Knacks>) -> bool {
        self.knacks.meets(wanted)
    }

    /// Its effects of these kinds, those of the Uses that it has triggered included, whether or not their conditions hold.
    pub(super) fn effects(&self, wanted: Knacks) -> impl Iterator<Item = (&'a Held, &'a Effect)> {
        self.held.iter().filter(move |held| held.knacks.meets(wanted)).flat_map(move |&held| {
            let opened = (0..).zip(&held.entry.effects).flat_map(move |(place, effect)| match &effect.does {
                Primitive::Use { effects, .. } if self.stance.using.contains(&UseId(held.id, place)) => &effects[..],
                Primitive::Use { .. } => &[],
                _ => std::slice::from_ref(effect),
            });
            opened.filter(move |effect| effect.does.knacks().meets(wanted)).map(move |effect| (held, effect))
        })
    }

    /// The primitives of these kinds that act now. One ability under two names acts once, and not at all on a foe that is immune to it.
    pub(super) fn acting(&self, wanted: impl Into<Knacks>, foe: Option<&Posture>, occasion: Occasion) -> Acting<'a> {
        let (wanted, mut found) = (wanted.into(), Acting::new());
        if self.may(wanted) {
            self.effects(wanted).for_each(|(held, effect)| {
                let reaches = effect.always || foe.is_none_or(|foe| !foe.is_immune_to(held));
                let repeats = |&(other, does): &(&Held, &Primitive)| {
                    std::ptr::eq(does, &effect.does) && other.argument == held.argument
                };
                if reaches
                    && effect.when.iter().all(|when| self.holds(when, held, foe, occasion))
                    && !found.iter().any(repeats)
                {
                    found.push((held, &effect.does));
                }
            });
        }
        found
    }

    fn is_immune_to(&self, ability: &Held) -> bool {
        let protects = |(held, effect): (&Held, &Effect)| match &effect.does {
            Primitive::Immune(name) => held.names(name).any(|name| ability.called.eq_ignore_ascii_case(name)),
            _ => false,
        };
        self.may(Knacks::IMMUNE) && self.effects(Knacks::IMMUNE).any(protects)
    }

    /// The entry that gives it a script now.
    #[must_use]
    pub fn with_script(&self, script: Script) -> Option<&'a Held> {
        self.acting(script, None, Occasion::Usual).first().map(|(held, _)| *held)
    }

    #[must_use]
    pub fn has(&self, script: Script) -> bool {
        self.may(script) && self.with_script(script).is_some()
    }

    #[must_use]
    pub fn is(&self, tag: Tag) -> bool {
        // A tag's own conditions cannot ask about tags, or two could wait on each other for ever.
        let settled = |held, effect: &Effect| {
            effect.when.iter().all(|when| !asks_about_armies(when) && self.holds(when, held, None, Occasion::Usual))
        };
        let any = |wanted: Primitive| {
            self.effects(Knacks::TAG).any(|(held, effect)| effect.does == wanted && settled(held, effect))
        };
        (any(Primitive::Tag(tag)) || (tag == Tag::Ranged && self.stance.kit.stats.is_stated_ranged()))
            && !any(Primitive::Untag(tag))
    }

    fn has_trait(&self, wanted: &Trait, asking: &Held) -> bool {
        let Stance { kit, cover, withdrawing, bearing, .. } = self.stance;
        match wanted {
            Trait::Is(tag) => self.is(*tag),
            Trait::Has(name) => self.held.iter().any(|held| held.is_called(name)),
            Trait::Living => self.is_living(),
            Trait::Evil => matches!(kit.stats.alignment, Alignment::LE | Alignment::NE | Alignment::CE),
            Trait::Fortified => cover.site > 0,
            Trait::Withdrawing => withdrawing,
            Trait::Afraid => bearing.afraid,
            Trait::OfTheNamedKind => {
                let described = format!("{} {}", kit.stats.kind, self.held.iter().map(|held| &held.called).join(" "))
                    .to_lowercase()
                    .replace("ves", "f");
                let stem = |kind: &str| kind.to_lowercase().replace("ves", "f").trim_end_matches('s').to_owned();
                asking.names("?").map(stem).any(|kind| {
                    !kind.is_empty()
                        && described.split(|c: char| !c.is_alphabetic()).any(|word| word.trim_end_matches('s') == kind)
                })
            }
        }
    }

    #[must_use]
    pub fn is_living(&self) -> bool {
        !self.is(Tag::Undead) && !self.is(Tag::Construct)
    }

    fn holds(&self, when: &When, held: &Held, foe: Option<&Posture>, occasion: Occasion) -> bool {
        let Stance { phase, bearing, kit, .. } = self.stance;
        let is_foe = |number: Option<usize>| number.is_some() && foe.map(|foe| foe.stance.number) == number;
        match when {
            When::Not(inner) => !self.holds(inner, held, foe, occasion),
            When::Any(inner) => inner.iter().any(|inner| self.holds(inner, held, foe, occasion)),
            When::Ranged => phase == Phase::Ranged,
            When::Melee => phase != Phase::Ranged,
            When::MeleePhase(number) => phase == Phase::Melee(*number),
            When::Own(wanted) => self.has_trait(wanted, held),
            When::Foe(wanted) => foe.is_some_and(|foe| foe.has_trait(wanted, held)),
            When::HalfHp => self.stance.hp * 2 <= kit.max_hp,
            When::Leadership(least) => self.stance.commander.is_some_and(|commander| commander.leadership >= *least),
            When::In(name) => self.held.iter().any(|held| held.is_called(name)),
            When::OnTheNamedTerrain => held.names("?").any(|name| {
                name.trim_end_matches('s').eq_ignore_ascii_case(self.stance.ground.terrain.trim_end_matches('s'))
            }),
            When::Target => is_foe(self.stance.target),
            When::Chosen => is_foe(bearing.chosen),
            When::Parting => occasion == Occasion::Parting,
            When::Ambush => occasion == Occasion::Ambush,
            When::Running => occasion == Occasion::Running,
            When::FirstAttack => !bearing.attacked_with.contains(&held.id),
            When::AfterFeint => bearing.feigned_in.map(Phase::next) == Some(phase),
            When::LastStand => bearing.last_stand.is_some_and(|(_, through)| through == phase),
            When::Using(name) => self
                .held
                .iter()
                .any(|held| held.is_called(name) && self.stance.using.iter().any(|used| used.0 == held.id)),
            When::Spent => bearing.used.iter().any(|&(id, when)| id == held.id && when < phase),
            When::JustUsed => bearing.used.iter().any(|&(id, when)| id == held.id && when.next() == phase),
            When::Built => kit.stats.om.is_none(),
        }
    }

    /// Whether it is what an entry needs it to be.
    #[must_use]
    pub fn meets_the_needs_of(&self, held: &Held) -> bool {
        held.entry.needs.iter().all(|when| self.holds(when, held, None, Occasion::Usual))
    }

    /// The entry that bars a tactic or a strategy of this name, if any does.
    #[must_use]
    pub fn barred_by(&self, name: &str) -> Option<&Held> {
        let bars = |does: &Primitive| match does {
            Primitive::Bars(names) => names.iter().any(|barred| barred.eq_ignore_ascii_case(name)),
            _ => false,
        };
        self.acting(Knacks::BARS, None, Occasion::Usual).into_iter().find(|(_, does)| bars(does)).map(|(held, _)| held)
    }

    /// Why it cannot take up a strategy, if it cannot.
    pub fn may_adopt(&self, strategy: Strategy) -> Result<(), String> {
        let barred = self
            .may(Knacks::BARS)
            .then(|| self.barred_by(&strategy.to_string()))
            .flatten()
            .or(self.with_script(Script::Mindless))
            .filter(|_| strategy != Strategy::Standard);
        barred.map_or(Ok(()), |held| Err(format!("{} bars the {strategy} strategy.", held.called)))
    }

    /// The tactics that it knows, other than Standard and Withdraw.
    #[must_use]
    pub fn tactics(&self) -> Vec<Held> {
        let taught = self
            .acting(Knacks::KNOWS, None, Occasion::Usual)
            .into_iter()
            .filter_map(|(held, does)| if let Primitive::Knows(name) = does { Some(held.names(name)) } else { None });
        let taught = taught
            .flatten()
            .filter_map(|name| self.stance.catalogue.find(name))
            .filter(|held| held.entry.kind == super::Kind::Tactic && !held.entry.has(Script::Withdraw));
        self.stance.kit.tactics.iter().cloned().chain(taught).unique_by(|held| held.id).collect()
    }

    /// Why it cannot use a tactic, if it cannot.
    pub fn may_use(&self, tactic: &Held) -> Result<(), String> {
        let (name, withdraws) = (&tactic.entry.name, tactic.entry.has(Script::Withdraw));
        match self.barred_by(name).or(self.with_script(Script::Mindless).filter(|_| !withdraws)) {
            _ if !withdraws
                && self.stance.kit.tactics.iter().all(|known| known.id != tactic.id)
                && self.tactics().iter().all(|known| known.id != tactic.id) =>
            {
                Err(format!("It does not know {name}."))
            }
            Some(held) => Err(format!("{} bars {name}.", held.called)),
            None if !self.meets_the_needs_of(tactic) => Err(format!("It is not the kind of army that {name} needs.")),
            None => Ok(()),
        }
    }

    #[must_use]
    pub fn powers(&self) -> Vec<Power> {
        let of_entry = |held: &Held| {
            let spent = self.stance.bearing.used.iter().filter(|(id, _)| *id == held.id).count();
            let power = |(place, effect): (u8, &Effect)| {
                let Primitive::Use { label, times, span, .. } = &effect.does else { return None };
                let left = times.map(|times| usize::from(times).saturating_sub(spent));
                Some(Power {
                    id: UseId(held.id, place),
                    held: held.clone(),
                    name: if label.is_empty() {
                        held.called.clone()
                    } else {
                        format!("{}: {label}", held.called).into()
                    },
                    lasts: *span == super::catalogue::UseSpan::Battle,
                    ready: left != Some(0)
                        && effect.when.iter().all(|when| self.holds(when, held, None, Occasion::Usual)),
                    left,
                })
            };
            (0..).zip(&held.entry.effects).filter_map(power).collect_vec()
        };
        self.held.iter().copied().unique_by(|held| held.id).flat_map(of_entry).collect()
    }

    /// In the Ranged phase only ranged armies attack.
    #[must_use]
    pub fn can_attack(&self) -> bool {
        self.stance.phase != Phase::Ranged || self.is(Tag::Ranged)
    }

    /// What keeps it from attacking in this phase, though it could.
    #[must_use]
    pub fn held_back_by(&self) -> Option<Arc<str>> {
        let Stance { bearing, phase, .. } = self.stance;
        let busy = self.acting(Knacks::NO_ATTACK, None, Occasion::Usual).first().map(|(held, _)| *held);
        let feigning = self
            .with_script(Script::FalseRetreat)
            .filter(|_| bearing.feigned_in.is_none_or(|feigned| feigned == phase));
        busy.or(feigning)
            .map(|held| held.called.clone())
            .or((bearing.cowers_in == Some(phase)).then(|| "Afraid".into()))
    }

    #[must_use]
    pub fn can_reach(&self, target: &Posture) -> bool {
        !target.has(Script::Underground) && (!target.has(Script::Aloft) || self.is(Tag::Flying))
    }
}

fn asks_about_armies(when: &When) -> bool {
    match when {
        When::Not(inner) => asks_about_armies(inner),
        When::Any(inner) => inner.iter().any(asks_about_armies),
        When::Own(Trait::Is(_) | Trait::Living) => true,
        _ => false,
    }
}
