//! Editing a game in progress.

use std::sync::Arc;

use hexmarch::{
    chronicle,
    files::SHIPPED,
    game::{Audience, Game, Order, Settings},
    level::{LevelSetup, Placement, SideId, SiteKind, ready_made},
    map::{Grid, Hex},
};

use crate::support::{Table, hex, read_save, save_text};

fn grown(game: &Game) -> LevelSetup {
    let (mut draft, grid) = (game.as_it_stands().unwrap(), game.level().map().grid);
    let first = Hex::new(grid.first.column - 3, grid.first.row - 1);
    draft.resize(grid, Grid { first, columns: grid.columns + 5, rows: grid.rows + 2, ..grid }, 'h');
    draft
}

fn story(game: &Game) -> String {
    let view = game.view(Audience::Gm);
    chronicle::markdown(&view, &game.seen(&view).collect::<Vec<_>>())
}

#[test]
fn fog_sites_and_forces_follow_a_map_that_has_grown() {
    let sites = r#"options: (fog: true), sites: [(name: "Ruin", kind: "ruin", at: "9.1"), (name: "Mill", kind: "village", at: "2.1")]"#;
    let mut table = Table::on_map("..........", &["Blue Guard 1.1", "Red Orcs 10.1", "Red Wolves 10.1"], sites);
    table.march("Guard", "2.1");
    table.end_turns(2);
    let mut draft = grown(&table.game);
    draft.sites.remove(0);
    draft.sites[0].name = "Old Mill".into();
    draft.found_site(SiteKind::Fort, hex("-2.0"));
    draft.armies[1].at = hex("12.2");
    draft.armies[2] = Placement { army: Arc::new(ready_made()[5].clone()), hidden: true, ..draft.armies[1].clone() };

    table.game = read_save(&save_text(&Game::revised(&table.game.record(), &draft).unwrap())).unwrap();

    assert_eq!(table.game.as_it_stands().unwrap().sites, draft.sites);
    assert_eq!(
        (table.at("Guard"), table.at("Orcs"), table.at(&ready_made()[5].name)),
        ("2.1".into(), "12.2".into(), "12.2".into())
    );
    assert_eq!((table.view().day, table.view().on_map().count()), (2, 3));
    let blue = table.game.view(Audience::Side(SideId(0)));
    let charted = ["-1.1", "0.1", "4.1", "5.1"].map(|number| !blue.map.is_uncharted(hex(number)));
    assert_eq!(charted, [false, true, true, false]);
    assert_eq!(
        blue.sites().map(|(site, holder)| (&*site.name, holder)).collect::<Vec<_>>(),
        [("Old Mill", Some(SideId(0)))]
    );
    assert!(story(&table.game).contains("Old Mill"));
    table.march("Guard", "1.0");
    table.game.replay().unwrap();
}

#[test]
fn every_shipped_level_goes_on_after_its_map_has_grown() {
    for shipped in SHIPPED {
        let mut game = Game::new(shipped.level(), Settings::default());
        game.apply(Order::EndTurn).unwrap();
        if game.as_it_stands().is_err() {
            // A level that opens with a battle is edited before it.
            game = Game::new(shipped.level(), Settings::default());
        }
        let draft = grown(&game);
        let revised =
            Game::revised(&game.record(), &draft).unwrap_or_else(|faults| panic!("{}: {faults:?}", shipped.id));
        let mut revised = read_save(&save_text(&revised)).unwrap();
        assert_eq!(revised.as_it_stands().unwrap(), draft, "{}", shipped.id);
        assert_eq!(revised.orders_logged().1, game.orders_logged().0 + 1, "no override was needed");
        revised.apply(Order::EndTurn).unwrap();
        revised.replay().unwrap();
    }
}

#[test]
fn a_change_that_a_game_cannot_follow_is_a_fault() {
    let mut table = Table::on_map("....", &["Blue Guard 1.1", "Red Orcs 4.1"], "");
    table.march("Guard", "2.1");
    let grid = table.game.level().map().grid;
    let fault = |change: &dyn Fn(&mut LevelSetup)| {
        let mut draft = table.game.as_it_stands().unwrap();
        change(&mut draft);
        Game::revised(&table.game.record(), &draft).err().map(|faults| faults[0].cause.clone())
    };
    assert!(fault(&|draft| draft.map.paint(grid, &[hex("2.1")], '~')).unwrap().contains("no army can enter"));
    assert!(fault(&|draft| draft.resize(grid, Grid { columns: 3, ..grid }, '.')).unwrap().contains("every hex"));
    assert_eq!(fault(&|draft| draft.map.paint(grid, &[hex("1.1")], '~')), None, "where it began may be flooded");
}
