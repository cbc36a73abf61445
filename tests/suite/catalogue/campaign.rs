//! Entries and level options that act on the map: gaits, disease, Veterans and Supply.

use hexmarch::{
    game::{
        Order,
        armies::{Lesson, SupplyOrder},
    },
    rules::limits,
};

use crate::support::{Table, army, hex, read_save, save_text};

fn supplied(every: &str, stock: i32, own: &str, site: &str) -> Table {
    let rest = format!(
        r#"sides: [(name: "Blue", supply: (stock: {stock}, every: "{every}")), (name: "Red")],
           sites: [(name: "Home", kind: "town", at: "1.1", holder: "Blue", defense: 0, {site})]"#
    );
    Table::on_map(".....", &[&format!("Blue Orcs 1.1 {own}"), "Red Elves 5.1"], &rest)
}

fn stock(table: &Table) -> i32 {
    table.view().stores.stock[0].unwrap()
}

#[test]
fn swimmers_flyers_and_teleporters_go_where_others_cannot() {
    let cost = |special: &str| {
        let table = Table::on_map(".~mm.", &[&format!("Blue Orcs 1.1 special: [{special}]"), "Red Elves 4.1"], "");
        let view = table.view();
        view.route(&view.forces[&table.id("Orcs")], hex("3.1")).map(|route| route.total_days())
    };
    assert_eq!(
        ["", r#""Amphibious""#, r#""Flight""#, r#""Teleportation""#].map(|special| cost(special).ok()),
        [None, Some(2), Some(1), Some(1)]
    );
}

#[test]
fn mercy_cures_a_disease_after_the_battle() {
    let diseased = |special: &str| {
        let armies = [
            &format!("Blue Orcs 1.1 special: [{special}]"),
            r#"Red Rats 1.1 current_hp: 2, special: ["Disease"]"#,
            "Red Elves 3.1",
        ];
        let mut table = Table::on_map("...", &armies, "");
        table.end_turns(1);
        table.fight(&[15, 12]);
        table.army("Orcs").scars.disease.is_some()
    };
    assert_eq!([diseased(""), diseased(r#""Mercy""#)], [true, false]);
}

#[test]
fn veterans_earn_a_tactic_and_a_boon_within_their_limits() {
    let armies =
        [r#"Blue Orcs 1.1 commander: (name: "Maren", leadership: 4)"#, "Red Rats 1.1 current_hp: 2", "Red Elves 3.1"];
    let mut table = Table::on_map("...", &armies, "options: (veterans: true)");
    table.end_turns(1);
    table.fight(&[15, 2, 15, 15]);
    let level = table.game.level().clone();
    let army = table.id("Orcs");
    let learn = |name| Order::Learn(Lesson { army, entry: level.catalogue().find(name).unwrap().id, tactic: None });
    assert!(table.refusal(learn("Loyalty")).contains("Leadership is too low"));
    table.order(learn("Taunt"), &[]);
    table.order(learn("Hold the Line"), &[]);
    assert_eq!(
        (&*table.army("Orcs").kit.tactics[0].called, &*table.view().boons(army)[0].called),
        ("Taunt", "Hold the Line")
    );
    assert_eq!(table.refusal(learn("Full Defense")), "It has not earned that.");
}

#[test]
fn rations_run_out_and_hunger_costs_morale() {
    let mut table = supplied("day", 5, "", "");
    assert_eq!(table.view().days_of_supply(hexmarch::level::SideId(0)), Some(2));
    table.end_turns(4);
    assert_eq!((stock(&table), table.army("Orcs").morale.get()), (1, 0));
    table.end_turns(2);
    assert_eq!((stock(&table), table.army("Orcs").morale.get()), (1, -1));
}

#[test]
fn a_treasury_raises_armies_buys_resources_and_hires_commanders() {
    let offers = r#"income: 6, offers: [Army(price: 8, army: (name: "Levy", acr: 2)), Resource(name: "Improved Armor"), Commander(price: 2, commander: (name: "Maren"))]"#;
    let mut table = supplied("week", 12, "", offers);
    let army = Some(table.id("Orcs"));
    let buy = |offer| Order::Supply(SupplyOrder::Buy { site: 0, offer, army });
    table.order(buy(0), &[]);
    table.order(buy(1), &[]);
    assert_eq!((table.at("Levy").as_str(), table.army("Orcs").kit.dv(&[]).total(), stock(&table)), ("1.1", 16, 1));
    assert_eq!(table.refusal(buy(0)), "That is no longer on offer.");
    assert_eq!(table.refusal(buy(2)), "That costs 2, and the stock is 1.");
    table.end_turns(14);
    assert_eq!(stock(&table), 1 + 6 - 3 - 1);
    table.order(buy(2), &[]);
    assert_eq!(table.army("Orcs").commander, Some(table.commander("Maren")));
}

#[test]
fn an_army_buys_no_more_than_a_save_can_hold() {
    let gear = format!("resources: {:?}", vec!["Siege Engines"; limits::ENTRIES_AN_ARMY - 1]);
    let mut table = supplied("week", 100, &gear, r#"offers: [Resource(name: "Siege Engines")]"#);
    let buy = Order::Supply(SupplyOrder::Buy { site: 0, offer: 0, army: Some(table.id("Orcs")) });
    table.order(buy.clone(), &[]);
    assert_eq!(table.refusal(buy), "An army has at most 200 tactics, resources and abilities.");
    read_save(&save_text(&table.game)).unwrap();
}

#[test]
fn living_off_the_land_halves_consumption_and_speed_for_the_week() {
    let mut table =
        supplied("week", 20, r#"consumption: 6, commander: (name: "Maren", boons: ["Live off the Land"])"#, "");
    let army = table.id("Orcs");
    table.order(Order::Supply(SupplyOrder::Forage(army)), &[]);
    assert_eq!(table.view().forces[&army].speed, 1);
    table.end_turns(14);
    assert_eq!((stock(&table), table.view().forces[&army].speed), (17, 2));
}

#[test]
fn cannibals_draw_less_after_a_victory() {
    let sides = r#"sides: [(name: "Blue", supply: (stock: 9, every: "day")), (name: "Red")]"#;
    let mut table = Table::on_map(
        "...",
        &[r#"Blue Orcs 1.1 special: ["Cannibalize"]"#, "Red Rats 1.1 current_hp: 2", "Red Elves 3.1"],
        sides,
    );
    table.end_turns(1);
    table.fight(&[15, 2]);
    table.order(Order::LeaveField, &[]);
    table.end_turns(1);
    assert_eq!(stock(&table), 8);
}

#[test]
fn a_teleporter_reaches_past_water_and_enemies_in_a_day() {
    let table = Table::on_map(".~m...", &[r#"Blue Orcs 1.1 special: ["Teleportation"]"#, "Red Elves 4.1"], "");
    let view = table.view();
    let mut reach = view.reach(&view.forces[&table.id("Orcs")]);
    reach.sort();
    assert_eq!(reach, ["1.1", "3.1", "4.1", "5.1", "6.1"].map(hex));
}

#[test]
fn spawn_rise_from_an_army_that_a_parting_shot_defeats() {
    for (shot, hp) in [(15, 20), (11, 10)] {
        let mut table = Table::battle([army("Wights").has(&["Create Spawn"]).hp(10)], [army("Elves").hp(5)]);
        table.fight(&[12, 2, 2, shot]);
        assert_eq!(table.hp("Wights"), hp);
    }
}
