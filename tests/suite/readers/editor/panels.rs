//! The editor's screens, clicked through without Bevy.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use hexmarch::{
    board::Camera,
    files::{Playable, Shelf},
    level::{Goal, LevelSetup, Offer},
    map::Map,
    play::Request,
    rules::Faults,
    ui::{self, Desk, Workshop, theme},
};
use tempfile::TempDir;

use crate::{
    readers::{
        LEVY,
        by_example::{GRID, drawn, terrain_of},
    },
    support::hex,
};

const WINDOW: [f32; 2] = [1422.0, 800.0];

/// Where a hex is, in a window of this size in points, while the camera has not been moved.
pub fn place(setup: &LevelSetup, window: [f32; 2], number: &str) -> Pos2 {
    let board = Rect::from_min_max(pos2(248.0, theme::TOP_BAR), pos2(window[0] - 372.0, window[1]));
    Camera::fitting(map_of(setup).grid, board).centre_of(hex(number))
}

fn map_of(setup: &LevelSetup) -> Map {
    Map::build(&setup.map, &mut Faults::default()).unwrap()
}

pub struct Bench {
    harness: Harness<'static, (Workshop, Option<std::path::PathBuf>)>,
    shelf: Shelf,
    /// What the editor has asked to have shown as a complaint.
    troubles: Arc<Mutex<Vec<String>>>,
}

impl Bench {
    fn at(folder: &TempDir) -> Self {
        let (shelf, mut dressed) = (Shelf { folder: folder.path().into() }, false);
        let troubles = Arc::<Mutex<Vec<String>>>::default();
        let (own, told) = (shelf.clone(), troubles.clone());
        let draw = move |ui: &mut egui::Ui, (workshop, dropped): &mut (Workshop, Option<_>)| {
            if !std::mem::replace(&mut dressed, true) {
                return theme::install(ui.ctx());
            }
            let mut projector = ui::projector::Projector::default();
            let mut desk = Desk::new(&own, &mut projector);
            desk.dropped = dropped.take();
            workshop.show(ui, &mut desk);
            for request in desk.requests {
                if let Request::Trouble(trouble) = request {
                    told.lock().unwrap().extend(trouble);
                }
            }
        };
        let mut harness = Harness::builder().with_size(WINDOW).build_ui_state(draw, Default::default());
        harness.run_steps(3);
        Self { harness, shelf, troubles }
    }

    pub fn with_a_new_level(folder: &TempDir) -> Self {
        let mut bench = Self::at(folder);
        bench.click("Create");
        bench.wait_for("Brush");
        bench
    }

    /// Files are opened, and levels checked, on other threads.
    #[track_caller]
    fn wait_until(&mut self, what: &str, has_come: impl Fn(&Self) -> bool) {
        let came = (0..6_000).any(|_| {
            std::thread::sleep(Duration::from_millis(5));
            self.harness.run_steps(2);
            has_come(self)
        });
        assert!(came, "{what} never came");
        // A dialog is measured before it is put in its place.
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn wait_for(&mut self, label: &str) {
        self.wait_until(label, |bench| bench.harness.query_all_by_label_contains(label).next().is_some());
    }

    #[track_caller]
    fn wait_for_a_close_that_is(&mut self, enabled: bool) {
        self.wait_until("Close", |bench| bench.harness.get_by_label("Close").accesskit_node().is_disabled() != enabled);
    }

    /// Clicks what may be out of sight down a page.
    #[track_caller]
    fn reach(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().scroll_to_me();
        self.harness.run_steps(5);
        self.click(label);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.harness.run_steps(5);
    }

    fn fill_in(&mut self, label: &str, text: &str) {
        self.click(label);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.run_steps(3);
    }

    /// Keys by name, with spaces between, as in `B Shift+Left Space`.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let (modifiers, name) =
                key.strip_prefix("Shift+").map_or((Modifiers::NONE, key), |name| (Modifiers::SHIFT, name));
            self.harness.key_press_modifiers(modifiers, Key::from_name(name).unwrap());
            self.harness.run_steps(4);
        }
    }

    fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        let path = self.shelf.folder.join(name);
        std::fs::write(&path, bytes).unwrap();
        self.harness.state_mut().1 = Some(path);
    }

    fn drag(&mut self, hexes: &[&str]) {
        let points: Vec<_> = hexes.iter().map(|number| place(self.setup(), WINDOW, number)).collect();
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send(Event::PointerMoved(points[0]));
        self.send(button(points[0], true));
        points.iter().for_each(|&point| self.send(Event::PointerMoved(point)));
        self.send(button(points[points.len() - 1], false));
    }

    pub fn setup(&self) -> &LevelSetup {
        self.harness.state().0.setup().unwrap()
    }

    pub fn letters(&self, hexes: &[&str]) -> String {
        let map = map_of(self.setup());
        hexes.iter().map(|number| map.terrain(hex(number)).letter).collect()
    }
}

#[test]
fn a_stroke_is_one_step_of_undo_and_a_fill_stops_at_it() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.click("Brush");
    bench.drag(&["1.3", "9.3", "18.3"]);
    bench.click("Fill");
    bench.click("Water");
    bench.drag(&["5.1"]);
    let samples = ["17.2", "4.3", "14.3", "4.4"];
    assert_eq!(bench.letters(&samples), "~ff.");
    for (button, letters) in [("Undo", ".ff."), ("Undo", "...."), ("Redo", ".ff.")] {
        bench.click(button);
        assert_eq!(bench.letters(&samples), letters);
    }
}

#[test]
fn a_road_is_dragged_and_the_eraser_cuts_it() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.click("Road");
    bench.drag(&["2.3", "9.3", "8.3"]);
    assert_eq!(bench.setup().map.roads, [[hex("2.3"), hex("8.3")]]);
    bench.click("Erase");
    bench.drag(&["5.3"]);
    assert_eq!(bench.setup().map.roads, [[hex("2.3"), hex("4.3")], [hex("6.3"), hex("8.3")]]);
}

#[test]
fn faults_are_listed_as_they_arise_and_a_goal_follows_its_site() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.click("Site");
    bench.drag(&["4.4"]);
    for label in ["Goals", "Add an objective for Players", "Destroy the enemy", "Hold sites"] {
        bench.click(label);
    }
    bench.click("Brush");
    bench.click("Water");
    bench.drag(&["4.4"]);
    let fault = "Village: hex 4.4 is Water, which no army can enter";
    bench.wait_for(fault);
    bench.click(fault);
    bench.fill_in("Name", "Sunken Mill");
    assert_eq!(bench.setup().objectives[0].goal, Goal::Hold { sites: vec!["Sunken Mill".into()], count: None });
}

#[test]
fn unsaved_work_is_offered_again_until_it_is_saved() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.fill_in("Title", "The Fens");
    drop(bench);
    let mut bench = Bench::at(&folder);
    bench.click("The Fens");
    bench.wait_for("Brush");
    bench.click("Save");
    bench.click("Close");
    assert_eq!(bench.shelf.drafts().list(), []);
    assert_eq!(Playable::open(&bench.shelf.levels().named("The Fens")).unwrap().level().setup().title, "The Fens");
}

#[test]
fn a_pasted_army_shows_its_derived_figures_and_is_kept_in_the_library() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.send(Event::Paste("Goblin\nAC 15; hp 7\nFort +3".into()));
    bench.wait_for("This cannot be read");
    bench.send(Event::Paste(LEVY.replace("DV: 13", "DV: 19")));
    bench.wait_for("DV 19 is kept as stated; the formula gives 13");
    assert!(bench.setup().armies.is_empty(), "nothing is added until it is accepted");
    for label in ["Keep in library", "Cancel", "Hex", "Add armies", "Your library", "Adjust"] {
        bench.click(label);
    }
    bench.fill_in("DV", " ");
    bench.wait_for("DV 13");
    bench.click("Add the army");
    let army = &bench.setup().armies[0].army;
    assert_eq!((&*army.name, army.dv), ("Ashford Levy", None));
    assert_eq!(bench.shelf.library().read().commanders[0].item.name, "Maren Holt");
}

#[test]
fn escape_closes_a_list_before_it_closes_the_builder() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    for label in ["Hex", "Add armies", "Build", "Medium: 100"] {
        bench.click(label);
    }
    bench.harness.key_press(Key::Escape);
    bench.harness.run_steps(3);
    bench.click("Add the army");
    assert_eq!(bench.setup().armies[0].army.name, "New army");
}

#[test]
fn an_absurd_figure_keeps_the_builder_from_adding_the_army() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    for label in ["Hex", "Add armies", "Build"] {
        bench.click(label);
    }
    for figure in ["DV", "OM", "hp", "Morale", "Consumption"] {
        bench.fill_in(figure, &i32::MAX.to_string());
    }
    bench.click("Add the army");
    assert!(bench.setup().armies.is_empty());
}

#[test]
fn a_dropped_map_has_its_unknown_terrain_assigned() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::at(&folder);
    bench.drop_file("vale.txt", super::vale().as_bytes());
    bench.wait_for("quagmoss");
    for label in ["quagmoss (1 hex)", "Marsh", "Done"] {
        bench.click(label);
    }
    assert_eq!(bench.letters(&["1.1", "2.1", "6.1"]), "b.~");
}

/// Types the pixels of two points, and accepts the grid.
fn line_up(bench: &mut Bench, across: [&str; 2], down: [&str; 2]) {
    for (field, values) in [("Across", across), ("Down", down)] {
        for (point, value) in values.into_iter().enumerate() {
            bench.harness.get_all_by_label(field).nth(point).unwrap().click();
            bench.harness.run_steps(3);
            bench.send(Event::Text(value.into()));
        }
    }
    bench.click("Use this grid");
}

#[test]
fn a_dropped_picture_is_lined_up_by_the_miles_between_two_places() {
    let folder = TempDir::new().unwrap();
    let (mut bench, mut bytes) = (Bench::at(&folder), std::io::Cursor::new(Vec::new()));
    image::RgbImage::new(400, 300).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bench.drop_file("isle.png", bytes.get_ref());
    bench.wait_for("It has none");
    bench.click("It has none");
    line_up(&mut bench, ["20", "220"], ["25", "25"]);
    let backdrop = bench.setup().map.backdrop.as_ref().unwrap();
    assert_eq!((backdrop.hex_width.round(), &*bench.setup().title), (20.0, "Isle"));
}

#[test]
fn examples_label_a_picture_as_they_are_clicked_and_spare_what_was_painted_by_hand() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::at(&folder);
    bench.drop_file("isle.png", &drawn(GRID));
    bench.wait_for("It has none");
    line_up(&mut bench, ["19", "59"], ["20", "20"]);
    bench.wait_for("0 examples");
    let mark = |bench: &mut Bench, keys: &str, number: &str| {
        bench.press(keys);
        let pos = place(bench.setup(), WINDOW, number);
        for pressed in [true, false] {
            bench.send(Event::PointerMoved(pos));
            bench.send(Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    };
    let wrong = |bench: &Bench| {
        let map = map_of(bench.setup());
        map.grid.hexes().filter(|&hex| map.terrain(hex).letter != terrain_of(hex)).collect::<Vec<_>>()
    };
    for (keys, number) in [("1", "3.3"), ("3", "3.4"), ("5", "3.1")] {
        mark(&mut bench, keys, number);
    }
    mark(&mut bench, "B 8", "5.5");
    let without_water = wrong(&bench);
    mark(&mut bench, "K 0", "3.2");
    assert_eq!(wrong(&bench), [hex("5.5")]);

    bench.click("Undo");
    bench.wait_for("3 examples");
    assert_eq!(wrong(&bench), without_water);
    bench.click("Redo");
    bench.wait_for("4 examples, 0 doubtful");
}

#[test]
fn the_cards_name_a_doubt_and_an_army_that_is_left_out_before_any_is_added() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.drop_file("roster.csv", b"Name,ACR,Speed\nOwls,3,2\nImps,2-Jan,1\nBats,2,30'");
    for words in ["turned into a date", "Imps", "Line 4: Speed: \"30'\" is read as 2 hexes a day"] {
        bench.wait_for(words);
    }
    bench.click("Add only 2 armies");
    assert_eq!(bench.setup().armies.iter().map(|placed| &*placed.army.name).collect::<Vec<_>>(), ["Owls", "Bats"]);
}

#[test]
fn typing_a_sides_name_leaves_a_team_of_a_like_name_alone() {
    let folder = TempDir::new().unwrap();
    let (mut bench, mut setup) = (Bench::at(&folder), hexmarch::files::SHIPPED[0].level().setup().clone());
    setup.sides[0].team = Some("North".into());
    bench.drop_file("level.ron", hexmarch::files::level_as_text(&setup).as_bytes());
    bench.wait_for("Brush");
    bench.click("Sides");
    bench.fill_in("Name", "North");
    bench.send(Event::Text("men".into()));
    let sides = &bench.setup().sides;
    assert_eq!((sides[0].team(), &*sides[1].name), ("North", "Northmen"));
}

#[test]
fn work_whose_draft_cannot_be_written_stays_open_and_is_drafted_once_it_can_be() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    let drafts = bench.shelf.drafts();
    std::fs::write(&drafts.folder, "a file where the folder should be").unwrap();
    bench.fill_in("Title", "The Fens");
    bench.wait_for_a_close_that_is(false);
    bench.harness.get_by_label("Close").hover();
    bench.wait_for("Your work would be lost.");
    bench.wait_for("cannot be saved");

    bench.click("Close");
    bench.drop_file("vale.txt", super::vale().as_bytes());
    bench.wait_until("the refusal", |bench| !bench.troubles.lock().unwrap().is_empty());
    assert_eq!(bench.setup().title, "The Fens", "neither Close nor another file takes its place");

    std::fs::remove_file(&drafts.folder).unwrap();
    bench.wait_for_a_close_that_is(true);
    bench.click("Close");
    bench.wait_for("The Fens");
    assert_eq!(drafts.list().len(), 1);
}

#[test]
fn under_supply_a_site_offers_an_army_a_commander_and_a_resource() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.click("Site");
    bench.drag(&["4.4"]);
    assert!(bench.harness.query_by_label("Sell an army").is_none(), "nothing is sold until a side has Supply");
    for label in ["Sides", "Off", "Draws BP each week", "Hex", "Sell an army", "Build", "Add the army"] {
        bench.reach(label);
    }
    bench.reach("Price");
    bench.fill_in("Price", "35");
    for label in ["Sell a commander", "Sell a resource", "Save"] {
        bench.reach(label);
    }

    let saved = Playable::open(&bench.shelf.levels().named("New level")).unwrap();
    let setup = saved.level().setup();
    assert!(setup.armies.is_empty(), "an army for sale is not on the map");
    assert!(matches!(
        &setup.sites[0].offers[..],
        [Offer::Army { price: 35, army }, Offer::Commander { .. }, Offer::Resource { price: None, .. }]
            if army.name == "New army"
    ));
    bench.reach("Remove");
    assert_eq!(bench.setup().sites[0].offers, setup.sites[0].offers[..2]);
}
