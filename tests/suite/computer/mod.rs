//! Computer players, and the levels that they play.

mod levels;
mod session;

use hexmarch::{
    ai::Player,
    game::{Audience, Awaiting, Game, Order, Settings, armies::Plan, gm::Mind},
    level::{SideId, TeamId},
    rules::{Fate, Strategy},
    simulation::Computers,
};

use crate::support::{Table, army, hex};

const BLUE: SideId = SideId(0);

fn warlord_at(table: &Table, seed: u64) -> (Game, Computers) {
    let settings = Settings { seed, computers: [(BLUE, Mind::Warlord)].into(), ..Settings::default() };
    (Game::new(table.game.level().clone(), settings), Computers::new(seed))
}

/// The game once a warlord has played Blue's Movement phase.
fn after_its_marches(table: &Table) -> Table {
    let (mut game, mut computers) = warlord_at(table, 0);
    while game.awaiting() == Awaiting::Marches(BLUE) {
        computers.play(&mut game).unwrap();
    }
    Table { game, news: Vec::new() }
}

#[test]
fn what_it_cannot_see_changes_none_of_its_orders() {
    let orders = |secrets: &[&str], rest: &str| {
        let table = Table::on_map(
            "............/............",
            &[&["Blue A 1.1", "Blue B 1.2", "Red Seen 3.1"], secrets].concat(),
            &format!("options: (fog: true), {rest}"),
        );
        let mut warlord = Player::new(BLUE, Mind::Warlord, 1);
        [(); 3].map(|()| warlord.orders(&table.game.view(Audience::Side(BLUE))))
    };
    let site = |at| {
        format!(
            r#"sites: [(name: "Prize", kind: "town", at: "{at}")], objectives: [(team: "Blue", goal: Hold(sites: ["Prize"]))]"#
        )
    };
    assert_eq!(orders(&["Red Far 12.1"], &site("11.1")), orders(&["Red Far 6.2 om: 40"], &site("7.2")));
}

#[test]
fn it_gangs_up_from_two_sides_and_leaves_a_castle_alone() {
    let table = after_its_marches(&Table::on_map(".../.../...", &["Blue A 1.2", "Blue B 1.2", "Red Prey 2.2"], ""));
    let view = table.view();
    let prey = view.battle.as_ref().unwrap().party(table.id("Prey")).unwrap();
    assert_eq!(view.battle.as_ref().unwrap().parties.len(), 3);
    assert!(
        matches!(&prey.exits, hexmarch::game::campaign::Exits::Hexes(hexes) if hexes.len() == 4),
        "two of its six ways out are closed"
    );

    let castle = r#"sites: [(name: "Keep", kind: "castle", at: "2.1", holder: "Red")]"#;
    assert!(after_its_marches(&Table::on_map("...", &["Blue A 1.1", "Red B 2.1"], castle)).view().battle.is_none());
}

#[test]
fn it_rests_the_badly_wounded_and_keeps_followers_in_contact() {
    let prize = r#"sites: [(name: "Prize", kind: "town", at: "8.1")], objectives: [(team: "Blue", goal: Hold(sites: ["Prize"]))]"#;
    let armies = [
        "Blue Hurt 1.1 current_hp: 3",
        r#"Blue Horse 2.1 speed: 4, commander: (name: "Odo")"#,
        r#"Blue Foot 2.1 speed: 2; led_by: "Odo""#,
        "Red Far 30.1",
    ];
    let table = after_its_marches(&Table::on_map(&".".repeat(30), &armies, prize));
    assert_eq!(["Hurt", "Horse", "Foot"].map(|name| table.at(name)), ["1.1", "4.1", "4.1"]);
}

#[test]
fn it_spends_its_gold_and_calls_on_its_strongholds_and_allies() {
    let mut game = Game::new(
        hexmarch::files::SHIPPED[3].level(),
        Settings { computers: [(BLUE, Mind::Warlord)].into(), ..Settings::default() },
    );
    let mut computers = Computers::new(0);
    while computers.play(&mut game).is_some() {}
    let realm = game.view(Audience::Gm).realm.unwrap();
    assert!(
        realm.gold[0] < 100 && realm.strongholds[0].0 && realm.answers[..3].iter().all(Option::is_some),
        "{realm:?}"
    );
}

#[test]
fn it_withdraws_from_a_hopeless_battle() {
    let table = Table::on_map("...", &["Blue Few 2.1 current_hp: 15, morale: 4", "Red A 2.1", "Red B 2.1 om: 8"], "");
    let (mut game, mut computers) = warlord_at(&table, 0);
    game.apply(Order::EndTurn.by_computer(BLUE)).unwrap();
    computers.pick(&mut game, None);
    assert!(game.view(Audience::Gm).expected_plan(table.id("Few")).unwrap().withdraw);
    assert_eq!(game.view(Audience::Gm).forces[&table.id("Few")].hex, hex("2.1"));
}

#[test]
fn shielding_the_wounded_and_going_reckless_with_the_rest_does_not_beat_it() {
    let table = Table::battle(["A", "B", "C"].map(army), ["X", "Y", "Z"].map(army));
    let trick_wins = |seed: u64, warlord: bool| {
        let (mut game, mut computers) = warlord_at(&table, seed);
        while game.awaiting() != Awaiting::Aftermath {
            let view = game.view(Audience::Gm);
            let tricksters: Vec<_> = view.foes(table.id("A")).collect();
            let weakest = tricksters.iter().min_by_key(|id| view.armies[id].hp);
            let plan = |id| Plan {
                strategy: if Some(id) == weakest { Strategy::Defensive } else { Strategy::Reckless },
                ..Plan::default()
            };
            game.apply(Order::Plans(tricksters.iter().map(|id| (*id, plan(id))).collect())).unwrap();
            warlord.then(|| computers.pick(&mut game, None));
            game.apply(Order::Fight).unwrap();
        }
        let view = game.view(Audience::Gm);
        assert!(
            view.field().unwrap().1.fighters.values().all(|army| army.fate != Some(Fate::Withdrawn)),
            "a lone battle is fought out"
        );
        view.battle.unwrap().result == Some(Some(TeamId(1)))
    };
    let [against_the_default, against_the_warlord] =
        [false, true].map(|warlord| (0..60).filter(|&seed| trick_wins(seed, warlord)).count());
    assert!(
        against_the_default > 48 && against_the_warlord < 30,
        "{against_the_default} and {against_the_warlord} of 60"
    );
}
