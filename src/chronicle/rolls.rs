//! The rolls of a battle, each as die, named modifiers, total, target and result.

use std::fmt;

use crate::{
    game::{
        Purpose, View,
        armies::{BattleNews, Happening},
        campaign::ForceId,
    },
    rules::{Fate, ROUT_DC, Roll, STRATEGY_DC, Scales, Source, Tally},
};

/// How a result went for the army that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Hit,
    Good,
    Plain,
    Bad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RollLine {
    pub force: Option<ForceId>,
    pub who: String,
    pub what: String,
    /// `None` for something that happened without a die.
    pub roll: Option<Roll>,
    pub against: String,
    /// How the figure to beat was added up, or the rule behind the result.
    pub why: String,
    pub result: String,
    pub tone: Tone,
}

impl fmt::Display for RollLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.roll {
            Some(roll) if self.against.is_empty() => write!(f, "{}, {}: {roll}. {}.", self.who, self.what, self.result),
            Some(roll) if self.why.is_empty() => {
                write!(f, "{}, {}: {roll} vs {}. {}.", self.who, self.what, self.against, self.result)
            }
            Some(roll) => {
                write!(f, "{}, {}: {roll} vs {} ({}). {}.", self.who, self.what, self.against, self.why, self.result)
            }
            None => write!(f, "{}: {}. {}.", self.who, self.what, self.result),
        }
    }
}

#[must_use]
pub fn roll_lines(view: &View, news: &BattleNews) -> Vec<RollLine> {
    let rolled =
        |army: &ForceId, what: String, roll: Option<&Roll>, against: String, (result, tone): (&str, Tone)| RollLine {
            force: Some(*army),
            who: view.name(*army).to_owned(),
            what,
            roll: roll.cloned(),
            against,
            why: String::new(),
            result: result.to_owned(),
            tone,
        };
    let told = |army, what: &str, result| rolled(army, what.to_owned(), None, String::new(), result);
    let either = |passed: bool, good, bad| if passed { (good, Tone::Good) } else { (bad, Tone::Bad) };
    match news {
        BattleNews::PhaseBegan(_) | BattleNews::Aftermath { .. } => Vec::new(),
        BattleNews::StrategyCheck { army, wanted, roll, obeyed } => {
            vec![rolled(
                army,
                format!("change to {wanted}"),
                Some(roll),
                format!("DC {STRATEGY_DC}"),
                either(*obeyed, "Obeys", "Refuses"),
            )]
        }
        BattleNews::WithdrawCheck { army, enemy, roll, opposed, won } => vec![
            rolled(
                army,
                format!("evades {}", view.name(*enemy)),
                Some(roll),
                opposed.total().to_string(),
                either(*won, "Slips by", "Caught"),
            ),
            rolled(
                enemy,
                format!("blocks {}", view.name(*army)),
                Some(opposed),
                roll.total().to_string(),
                either(!*won, "Blocks", "Too slow"),
            ),
        ],
        BattleNews::Attack { army, target, parting, roll, dv, damage, bonus, scales, .. } => {
            let what = format!("{}at {}", if *parting { "parting shot " } else { "" }, view.name(*target));
            let (result, tone) = match (*damage, roll.die) {
                (0, 1) => ("Set back".to_owned(), Tone::Bad),
                (0, _) => ("No damage".to_owned(), Tone::Plain),
                _ if *dv == Tally::default() => ("Hits".to_owned(), Tone::Hit),
                (_, 1) => (format!("Deals {damage}, set back"), Tone::Hit),
                _ => (format!("Deals {damage}"), Tone::Hit),
            };
            let modified = dv.parts().any(|(source, _)| source != Source::Dv);

            let notes = [
                modified.then(|| dv.to_string().trim_start_matches("+ ").to_owned()),
                (*damage > 0 && roll.die == 20 && roll.total() <= dv.total())
                    .then(|| "a natural 20 always wounds".to_owned()),
            ];
            let why = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
            let against = if *dv == Tally::default() { "its DV".into() } else { format!("DV {}", dv.total()) };
            let excess = roll.total() - dv.total();
            let shaped = (*bonus != Tally::default() || !scales.0.is_empty())
                && (*damage > 0 || excess > 0)
                && *dv != Tally::default();
            let sum = shaped.then(|| RollLine {
                who: "Its damage".into(),
                ..rolled(army, damage_sum(excess, bonus, scales), None, String::new(), (&format!("{damage} hp"), tone))
            });
            [RollLine { why, ..rolled(army, what, Some(roll), against, (&result, tone)) }]
                .into_iter()
                .chain(sum)
                .collect()
        }
        BattleNews::Check { army, cause, purpose, roll, dc, passed } => {
            let (what, against, results) = match purpose {
                Purpose::Tactic => (format!("change to {cause}"), format!("DC {dc}"), ("Obeys", "Refuses")),
                Purpose::Ambush => ("ambush".into(), format!("DV {}", dc - 1), ("Surprises", "Spotted")),
                Purpose::Wrecking => (cause.to_string(), format!("DV {}", dc - 1), ("Wrecks one", "Fails")),
                Purpose::Veterans => (cause.to_lowercase(), format!("DC {dc}"), ("Earns it", "Not yet")),
                _ => (format!("against {cause}"), format!("DC {dc}"), ("Resists", "Succumbs")),
            };
            vec![rolled(army, what, Some(roll), against, either(*passed, results.0, results.1))]
        }
        BattleNews::Effect { army, cause, what } => {
            let (roll, result, tone) = match what {
                Happening::Uses => (None, "Triggered".into(), Tone::Good),
                Happening::Ends => (None, "Ended".into(), Tone::Plain),
                Happening::Heals(hp) => (None, format!("Heals {hp}"), Tone::Good),
                Happening::Suffers { roll, damage } => (roll.as_ref(), format!("Loses {damage}"), Tone::Bad),
                Happening::Batters { roll, left } => (Some(roll), format!("Walls at {left}"), Tone::Hit),
                Happening::Gains(status) => (None, status.to_string(), Tone::Bad),
                Happening::Passes(purpose) => {
                    return vec![told(army, &format!("{purpose}, by {cause}"), ("Passes", Tone::Good))];
                }
                Happening::HoldsBack => (None, "No attack".into(), Tone::Plain),
                Happening::Panics => (None, "Routs".into(), Tone::Bad),
                Happening::FightsOn => (None, "Fights on".into(), Tone::Good),
                Happening::GetsUp => (None, "Gets up".into(), Tone::Good),
                Happening::Cured => (None, "Cured".into(), Tone::Good),
            };
            vec![rolled(army, cause.to_string(), roll, String::new(), (&result, tone))]
        }
        BattleNews::SetBack(army) => vec![told(army, "set back by a natural 1", ("No attack", Tone::Plain))],
        BattleNews::RoutCheck { army, roll, held } => {
            vec![rolled(
                army,
                "rout check".into(),
                Some(roll),
                format!("DC {ROUT_DC}"),
                either(*held, "Holds", "Routs"),
            )]
        }
        BattleNews::LeftField { army, fate } => match fate {
            Fate::Defeated => vec![told(army, "at 0 hp", ("Defeated", Tone::Bad))],
            Fate::Captured => vec![told(army, "nowhere to retreat to", ("Captured", Tone::Bad))],
            Fate::Withdrawn => vec![told(army, "leaves the field", ("Withdrawn", Tone::Plain))],
            _ => Vec::new(),
        },
        BattleNews::NightFell => vec![RollLine {
            force: None,
            who: "Night falls".into(),
            what: "attackers withdraw if they can".into(),
            roll: None,
            against: String::new(),
            why: String::new(),
            result: "Nobody wins".into(),
            tone: Tone::Plain,
        }],
    }
}

/// As in `5 over DV + 1 Rend × 1/2 for Fog`.
fn damage_sum(excess: i32, bonus: &Tally, scales: &Scales) -> String {
    let base = if excess > 0 { format!("{excess} over DV") } else { "1 for a natural 20".to_owned() };
    let scaled = scales.0.iter().map(|(name, above, below)| {
        if *above == 0 { format!("× 0 for {name}") } else { format!("× {above}/{below} for {name}") }
    });
    [base, bonus.to_string()].into_iter().chain(scaled).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
