//! The GM's last word, real dice, and the exported chronicle.

use std::sync::Arc;

use hexmarch::{
    chronicle,
    game::{
        Audience, Awaiting, Order, Reply, Ruling,
        armies::Contact,
        gm::{Override, Seating},
    },
    level::{Options, QuickBattle, SideId, TeamId},
    rules::{Fate, Modifier, Span, Stat, StatBlock, Switch},
};

use crate::support::{Table, army, hex, read_save, save_text};

impl Table {
    #[track_caller]
    fn overrule(&mut self, ruling: Override) {
        self.game.seat_a_gm();
        self.order(Order::Gm(ruling), &[]);
    }
}

fn duel() -> Table {
    Table::battle_on(
        QuickBattle { options: Options { hero_moments: true, ..Options::default() }, ..QuickBattle::default() },
        [army("Orcs")],
        [army("Elves")],
    )
}

fn blessing(table: &Table, span: Span) -> Override {
    Override::Modify {
        force: table.id("Orcs"),
        modifier: Modifier { name: "Blessed".into(), stat: Stat::Om, amount: 3, span, switch: Switch::On },
    }
}

fn story(
    table: &Table,
    audience: Audience,
    page: fn(&hexmarch::game::View, &[Arc<hexmarch::game::Report>]) -> String,
) -> String {
    let view = table.game.view(audience);
    page(&view, &table.game.seen(&view).collect::<Vec<_>>())
}

#[test]
fn only_a_gm_overrules() {
    assert_eq!(duel().refusal(Order::Gm(Override::EndBattle)), "Only a GM can do that.");
}

#[test]
fn a_named_modifier_shows_in_the_arithmetic_and_lasts_its_span() {
    for (span, hp, kept) in [(Span::Phase, 24, 0), (Span::Battle, 21, 0), (Span::Always, 21, 1)] {
        let mut table = duel();
        table.overrule(blessing(&table, span));
        table.fight(&[10, 2]);
        table.fight(&[10, 2]);
        table.overrule(Override::EndBattle);
        assert_eq!((table.hp("Elves"), table.view().forces[&table.id("Orcs")].modifiers.len()), (hp, kept));
        assert!(story(&table, Audience::Gm, chronicle::html).contains("+ 5 OM + 3 Blessed = 18"));
        assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Withdrawn), Some(Fate::Held)]);
    }
}

#[test]
fn a_modifier_that_is_off_counted_or_removed_adds_nothing() {
    for to in [Some(Switch::Off), Some(Switch::Counted), None] {
        let mut table = duel();
        table.overrule(blessing(&table, Span::Always));
        table.overrule(Override::Switch { force: table.id("Orcs"), modifier: 0, to });
        table.fight(&[10, 2]);
        assert_eq!(table.hp("Elves"), 27);
    }
}

#[test]
fn an_override_keeps_the_dice_already_typed_and_can_be_undone() {
    let mut table = duel();
    table.game.seat_a_gm();
    table.game.apply(Order::Fight).unwrap();
    table.game.answer(Reply::Die(12)).unwrap();
    table.game.apply(Order::Gm(blessing(&table, Span::Phase))).unwrap();
    table.game.answer(Reply::Die(2)).unwrap();
    assert_eq!(table.hp("Elves"), 22);
    table.game.replay().unwrap();
    (0..2).for_each(|_| table.game.undo().unwrap());
    assert_eq!(table.game.snapshot(), duel().game.snapshot());
}

#[test]
fn only_the_sides_on_real_dice_are_asked() {
    let mut table = duel();
    table.order(Order::Seat(Seating::TableDice { side: SideId(0), on: false }), &[]);
    table.game.apply(Order::Fight).unwrap();
    assert!(
        matches!(table.game.awaiting(), Awaiting::Die(question) if question.roller.side == SideId(1) && question.bonus == 5)
    );
    assert_eq!(table.view().so_far.len(), 2, "the phase's start and the Orcs' attack");
}

#[test]
fn reinforcements_join_a_battle_and_stats_change_in_the_middle_of_it() {
    let mut table = duel();
    let stats = |name: &str, hp| {
        Arc::new(StatBlock { name: name.into(), acr: "5".parse().ok(), current_hp: Some(hp), ..StatBlock::default() })
    };
    table.overrule(Override::AddArmy { side: SideId(1), at: hex("1.1"), stats: stats("Men", 27) });
    table.overrule(Override::Restat { army: table.id("Orcs"), stats: stats("Orcs", 4) });
    table.fight(&[2, 12, 12]);
    assert_eq!([table.fate("Orcs"), table.fate("Men")], [Some(Fate::Defeated), Some(Fate::Victorious)]);
}

#[test]
fn routing_removing_or_handing_over_the_last_enemy_ends_the_battle() {
    let elves = duel().id("Elves");
    for ruling in [Override::Rout(elves), Override::Remove(elves), Override::HandOver { force: elves, to: SideId(0) }] {
        let mut table = duel();
        table.overrule(ruling);
        assert_eq!(table.winner().unwrap(), "Attackers");
    }
}

#[test]
fn an_army_making_its_last_stand_at_0_hp_cannot_be_taken_out_of_its_battle_alive() {
    let armies = [r#"Blue Orcs 1.1 current_hp: 1, special: ["Ferocity"]"#, "Red Elves 1.1"];
    let mut table = Table::on_map("...", &armies, "");
    table.game.seat_a_gm();
    table.end_turns(1);
    table.fight(&[2, 15]);
    let force = table.id("Orcs");
    assert_eq!((table.hp("Orcs"), table.fate("Orcs")), (0, None));
    for ruling in [Override::Move { force, to: hex("3.1") }, Override::HandOver { force, to: SideId(1) }] {
        assert_eq!(table.refusal(Order::Gm(ruling)), "It is at 0 hp, and making its last stand.");
    }
    table.overrule(Override::Remove(force));
    table.order(Order::LeaveField, &[]);
    read_save(&save_text(&table.game)).unwrap();
}

#[test]
fn hero_moments_give_two_for_a_phase_or_rout_every_enemy() {
    let mut table = duel();
    table.overrule(Override::HeroMoment { team: TeamId(0), won: false });
    table.fight(&[10, 2]);
    table.fight(&[10, 2]);
    assert_eq!(table.hp("Elves"), 25);
    table.overrule(Override::HeroMoment { team: TeamId(0), won: true });
    table.fight(&[2]);
    assert_eq!(table.fate("Elves"), Some(Fate::Routed));
}

#[test]
fn on_the_map_the_gm_moves_cuts_off_routs_and_rallies() {
    let mut table = Table::on_map(".....", &[r#"Blue Orcs 1.1 commander: (name: "Gash")"#, "Red Elves 5.1"], "");
    let force = table.id("Orcs");
    table.overrule(Override::Move { force, to: hex("4.1") });
    table.overrule(Override::Contact { army: force, cut: true });
    table.overrule(Override::Rout(force));
    assert_eq!(
        (table.at("Orcs").as_str(), table.army("Orcs").contact, table.view().forces[&force].may_attack),
        ("4.1", Contact::CutOff, false)
    );
    table.overrule(Override::Rally(force));
    assert!(table.view().forces[&force].may_attack);
    assert!(
        story(&table, Audience::Gm, chronicle::html).contains("The GM")
            && !story(&table, Audience::Players, chronicle::html).contains("The GM")
    );
}

#[test]
fn days_pass_until_something_happens() {
    let mut table =
        Table::on_map(".....", &["Blue Orcs 1.1", "Red Elves 5.1"], r#"events: [(when: Day(7), text: "Snow")]"#);
    table.overrule(Override::PassDays);
    assert_eq!(table.view().day, 7);
}

#[test]
fn the_gm_is_asked_before_a_commander_is_lost_and_before_the_level_ends() {
    let armies = [r#"Blue Orcs 1.1 current_hp: 1, commander: (name: "Gash")"#, "Blue Trolls 4.1", "Red Elves 1.1"];
    let mut table = Table::on_map("....", &armies, r#"objectives: [(team: "Red", goal: Destroy("Orcs"))]"#);
    table.game.seat_a_gm();
    table.end_turns(1);
    table.game.apply(Order::Fight).unwrap();
    [2, 11].into_iter().for_each(|face| drop(table.game.answer(Reply::Die(face)).unwrap()));
    assert_eq!(table.game.awaiting(), Awaiting::Gm(Ruling::LoseCommander(table.commander("Gash"))));
    table.game.answer(Reply::No).unwrap();
    assert_eq!(table.view().commanders[0].rides_with, table.id("Trolls"));
    table.game.apply(Order::LeaveField).unwrap();
    assert!(matches!(table.game.awaiting(), Awaiting::Gm(Ruling::EndLevel(_))));
    table.game.answer(Reply::No).unwrap();
    table.end_turns(2);
    assert_eq!((table.view().day, table.view().outcome()), (2, None));
}

#[test]
fn names_stay_text_in_both_kinds_of_chronicle() {
    let table = Table::battle([army("<b>Bob's *Own*</b>")], [army("[x](y) & `z`")]);
    let (html, markdown) =
        (story(&table, Audience::Gm, chronicle::html), story(&table, Audience::Gm, chronicle::markdown));
    assert!(html.contains("&lt;b&gt;Bob's *Own*&lt;/b&gt; and [x](y) &amp; `z`"), "{html}");
    assert!(markdown.contains(r"&#60;b&#62;Bob's \*Own\*&#60;/b&#62; and \[x\](y) &#38; \`z\`"), "{markdown}");
}

#[test]
fn a_typed_die_stays_with_its_army_when_an_override_changes_who_rolls() {
    let mut table = Table::battle([army("Orcs").led(0, 0), army("Trolls"), army("Ogres")], [army("Elves")]);
    table.game.seat_a_gm();
    table.game.apply(Order::Fight).unwrap();
    for face in [19, 12] {
        table.game.answer(Reply::Die(face)).unwrap();
    }

    // Losing the Orcs' commander is itself a question for the GM. The Ogres and the Elves then roll.
    table.order(Order::Gm(Override::Remove(table.id("Orcs"))), &[2, 2]);

    assert_eq!(table.hp("Elves"), 25, "the Trolls' 12 deals 2; the Orcs' 19 is nobody's");
    table.game.replay().unwrap();
}

#[test]
fn a_battle_that_the_heroes_have_won_has_no_odds() {
    let mut table = duel();
    assert!(table.view().rehearse_battle().is_some());
    table.overrule(Override::HeroMoment { team: TeamId(0), won: true });
    assert!(table.view().rehearse_battle().is_none());
}

#[test]
fn a_side_hears_of_a_commander_lost_in_fog_away_from_any_battle() {
    let armies = [r#"Blue Orcs 1.1 commander: (name: "Maren")"#, "Blue Trolls 2.1", "Red Elves 12.1"];
    let mut table = Table::on_map("............", &armies, "options: (fog: true)");
    table.overrule(Override::Remove(table.id("Orcs")));
    let heard = |side| {
        let view = table.game.view(Audience::Side(SideId(side)));
        view.recent.iter().any(|report| matches!(report.news, hexmarch::game::News::CommanderLost(_)))
    };
    assert_eq!([0, 1].map(heard), [true, false]);
}
