//! A player who gives orders at random, most of them legal.

use std::sync::Arc;

use rand::{RngExt, seq::IteratorRandom};

use hexmarch::{
    game::{
        Awaiting, Order, View,
        armies::{CommandChange, Plan, Pursuit, SupplyOrder},
        gm::{Override, Subject},
        heroes::{ClashOrder, HostOrder, MusterOrder, Word},
    },
    rules::{Commander, Gambit, Modifier, Script, Span, Stat, StatBlock, Strategy, Switch},
};

/// `None` once the game is over.
pub fn random_order(view: &View, dice: &mut impl RngExt) -> Option<Order> {
    let fallback = match &view.awaiting {
        Awaiting::Marches(_) => Order::EndTurn,
        Awaiting::BattleChoice(_) => Order::OpenBattle(*view.battles_to_fight.iter().choose(dice)?),
        Awaiting::BattleOrders(_) => Order::Fight,
        Awaiting::Aftermath => Order::LeaveField,
        Awaiting::Die(_) | Awaiting::Gm(_) | Awaiting::Nothing(_) => return None,
    };
    Some(something_else(view, dice).unwrap_or(fallback))
}

fn overruling(view: &View, dice: &mut impl RngExt) -> Option<Override> {
    let (force, to, side) =
        (view.on_map().choose(dice)?.id, view.on_map().choose(dice)?.hex, view.level.sides().choose(dice)?);
    let stats = Arc::new(StatBlock {
        name: "Strays".into(),
        hp: Some(9),
        commander: Some(Commander { name: "Stray".into(), ..Commander::default() }),
        ..StatBlock::default()
    });
    let modifier = Modifier {
        name: "Omen".into(),
        stat: *Stat::ALL.iter().choose(dice)?,
        amount: dice.random_range(-3..4),
        span: *Span::ALL.iter().choose(dice)?,
        switch: Switch::On,
    };
    let rulings = [
        Override::Restat { army: force, stats: stats.clone() },
        Override::AddArmy { side, at: to, stats },
        Override::AddHost { side, at: to, name: "Strays".into(), points: 3 },
        Override::Points { host: force, points: dice.random_range(1..9) },
        Override::Move { force, to },
        Override::HandOver { force, to: side },
        Override::Remove(force),
        Override::Modify { force, modifier },
        Override::Rout(force),
        Override::Rally(force),
        Override::EndBattle,
        Override::Reveal {
            what: [Subject::Force(force), Subject::Around(to, 2), Subject::Site(to)].into_iter().choose(dice)?,
            shown: dice.random(),
        },
    ];
    rulings.into_iter().choose(dice)
}

fn something_else(view: &View, dice: &mut impl RngExt) -> Option<Order> {
    if view.gm && dice.random_ratio(1, 12) {
        return overruling(view, dice).map(Order::Gm);
    }
    match (&view.awaiting, dice.random_range(0..10)) {
        (Awaiting::Marches(_), 0..7) => {
            let force = view.without_orders().choose(dice)?;
            let places =
                view.on_map().map(|other| other.hex).chain(view.level.setup().sites.iter().map(|site| site.at));
            let route = view.route(force, places.choose(dice)?);
            Some(route.map_or(Order::Rest { force: force.id }, |route| Order::March {
                force: force.id,
                route: route.path[1..].to_vec(),
            }))
        }
        (Awaiting::Marches(_), 7 | 8) if view.realm.is_some() => {
            let (host, other, index) =
                (view.on_map().choose(dice)?.id, view.on_map().choose(dice)?.id, dice.random_range(0..4));
            let musters = [
                MusterOrder::CallToArms { site: index },
                MusterOrder::Ask { ally: index, word: None },
                MusterOrder::Hire { company: index, points: 1, host },
                MusterOrder::Place { host, hero: index, with_host: true },
            ];
            let moves = [
                HostOrder::Merge { host, other },
                HostOrder::Split { host, points: 2 },
                HostOrder::MoveHero { host, hero: index, to: other },
            ];
            musters.into_iter().map(Order::Muster).chain(moves.map(Order::Host)).choose(dice)
        }
        (Awaiting::BattleOrders(side), 0..4) if view.realm.is_some() => {
            let pick = Order::Clash(ClashOrder::Pick { side: *side, gambit: *Gambit::ALL.iter().choose(dice)? });
            let words = [
                Word::Neither,
                Word::Enough,
                Word::Bonus(view.level.team(*side)),
                Word::HeroesWon(view.level.team(*side)),
            ];
            words.into_iter().map(Order::Call).chain([pick, Order::Clash(ClashOrder::Swift(true))]).choose(dice)
        }
        (Awaiting::Marches(_), 7) => {
            let (commander, army) = (view.commanders.iter().choose(dice)?.id, view.on_map().choose(dice)?.id);
            let changes = [
                CommandChange::Ride { commander, army },
                CommandChange::TakeOver { commander, army },
                CommandChange::HandOver { commander, army },
            ];
            changes.into_iter().choose(dice).map(Order::Command)
        }
        (Awaiting::Marches(_), 8) => {
            let (army, site, offer) =
                (view.on_map().choose(dice)?.id, dice.random_range(0..9), dice.random_range(0..3));
            let supplies =
                [SupplyOrder::Forage(army), SupplyOrder::Buy { site, offer, army: Some(army) }].map(Order::Supply);
            view.lessons(army).into_iter().map(Order::Learn).chain(supplies).choose(dice)
        }
        (Awaiting::BattleOrders(_), 0..4) => {
            let army = view.battle.as_ref()?.parties.iter().choose(dice)?.force;
            let posture = view.posture(army)?;
            let mut plan = Plan {
                tactic: posture.tactics().iter().map(|tactic| Some(tactic.id)).chain([None]).choose(dice)?,
                hit_and_run: posture.has(Script::HitAndRun) && dice.random(),
                uses: Default::default(),
                target: view.foes(army).choose(dice),
                strategy: *Strategy::ALL.iter().choose(dice)?,
                withdraw: dice.random_ratio(1, 8),
                pursuit: [Pursuit::Weakest, Pursuit::Target, Pursuit::Nobody].into_iter().choose(dice)?,
            };
            posture
                .powers()
                .iter()
                .filter(|power| power.ready)
                .choose(dice)
                .into_iter()
                .for_each(|power| plan.toggle(power.id));
            Some(Order::Plan { army, plan })
        }
        (Awaiting::BattleOrders(side), 4) => Some(Order::Seal(*side)),
        _ => None,
    }
}
