//! How much each advantage is worth in a Heroes battle with no GM.

use std::sync::Arc;

use hexmarch::{
    game::{Audience, Awaiting, Game, Order, Settings},
    level::{Muster, TeamId},
    rules::Hero,
};
use itertools::Itertools;

const BATTLES: u64 = 1_000;

/// A party of a level 7 leader and a level 5 caster.
fn muster(name: &str, points: i32) -> Muster {
    let hero = |level, caster| Hero { name: format!("{name} {level}"), level, caster, with_host: false };
    Muster { name: name.into(), points, heroes: vec![hero(7, false), hero(5, true)], ..Muster::default() }
}

fn percent_won(points: i32, advantage: fn(&mut Muster)) -> String {
    let mut musters = [muster("Ours", points), muster("Theirs", points)];
    advantage(&mut musters[0]);
    let level = Arc::new(Muster::battle(&musters, false).unwrap());
    let wins = |&seed: &u64| {
        let mut game = Game::new(level.clone(), Settings { seed, ..Settings::default() });
        while matches!(game.awaiting(), Awaiting::BattleOrders(_)) {
            game.apply(Order::Fight).unwrap();
        }
        game.view(Audience::Gm).battle.unwrap().result == Some(Some(TeamId(0)))
    };
    format!("{:.0}%", 100.0 * (0..BATTLES).filter(wins).count() as f64 / BATTLES as f64)
}

pub fn report() {
    println!("Heroes with no GM: battles won by hosts of 6, 10 and 16");
    let line = |name: &str, advantage: fn(&mut Muster)| {
        println!("  {name:30}{}", [6, 10, 16].map(|points| percent_won(points, advantage)).iter().join("  "))
    };
    line("no advantage", |_| {});
    line("3 more Army Points", |muster| muster.points += 3);
    line("2 more Prowess", |muster| muster.heroes[0].level += 2);
    line("the caster joins the host", |muster| muster.heroes[1].with_host = true);
}
