//! What differs from one machine to the next, as plain functions.

use std::{
    io::{self, ErrorKind},
    path::Path,
    sync::mpsc,
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyCode, KeyboardInput},
    },
    prelude::Entity,
    render::error_handler::{ErrorType, RenderError},
};
use egui::{Event, MouseWheelUnit, vec2};
use hexmarch::{
    app::{graphics::last_words, keyboard::key_events, scrolling::Scrolling},
    files::{Playable, Preferences, SHIPPED, Shelf, level_as_text, retry_while_held},
    game::{Audience, Game, Order, Settings},
    play::{Play, Request, Session},
    skirmish::Skirmish,
    sound::{self, Sound},
    ui::{
        projector::{Monitor, MonitorWatch, Projection, Projector, WindowPlace},
        theme,
    },
};
use itertools::Itertools;
use winit::keyboard::ModifiersState;

use crate::support::hex;

/// What a key types or pastes, if anything.
fn typed(letter: &str, key_code: KeyCode, held: ModifiersState, on_a_mac: bool) -> Vec<Event> {
    let logical_key = Key::Character(letter.into());
    let input = KeyboardInput {
        key_code,
        logical_key,
        state: ButtonState::Pressed,
        text: Some(letter.into()),
        repeat: false,
        window: Entity::PLACEHOLDER,
    };
    let mut events = key_events(&input, held, on_a_mac, || Some("Orcs\r\nACR 3".into()));
    events.retain(|event| !matches!(event, Event::Key { .. }));
    events
}

#[test]
fn each_system_pastes_by_its_own_chord_on_any_layout_and_altgr_types() {
    let (ctrl, command, paste) = (ModifiersState::CONTROL, ModifiersState::SUPER, [Event::Paste("Orcs\nACR 3".into())]);
    assert_eq!(typed("v", KeyCode::KeyV, ctrl, false), paste);
    assert_eq!(typed("м", KeyCode::KeyV, ctrl, false), paste);
    assert_eq!(typed("v", KeyCode::KeyV, command, true), paste);
    assert_eq!(typed("v", KeyCode::KeyV, ctrl, true), []);
    assert_eq!(typed("v", KeyCode::KeyV, command, false), []);
    assert_eq!(typed("@", KeyCode::KeyV, ctrl | ModifiersState::ALT, false), [Event::Text("@".into())]);
}

#[test]
fn fingers_pan_and_a_wheel_zooms_however_the_system_reports_them() {
    let (lines, points) = (MouseWheelUnit::Line, MouseWheelUnit::Point);
    let mut x11 = Scrolling { fingers_may_be_lines: true, fingers_at: None };
    let moves =
        [(0.0, 0.0, -1.0), (0.1, 0.0, 0.25), (5.0, 0.0, 0.07), (5.1, 0.0, 1.0), (9.0, 0.0, 1.0), (20.0, 0.5, 0.0)];
    assert_eq!(
        moves.map(|(now, x, y)| x11.read(lines, vec2(x, y), now, 1.0).0),
        [lines, lines, points, points, lines, points]
    );

    let mut retina = Scrolling { fingers_may_be_lines: false, fingers_at: None };
    assert_eq!(retina.read(points, vec2(20.0, -8.0), 0.0, 2.0), (points, vec2(10.0, -4.0)));
    assert_eq!(retina.read(lines, vec2(0.0, 0.1), 1.0, 2.0).0, lines);
}

fn monitor(name: &str, left: i32, has_the_main_window: bool) -> Monitor {
    Monitor { name: name.into(), position: [left, 0], size: [1920, 1080], has_the_main_window }
}

#[test]
fn the_players_window_never_fills_the_gms_monitor() {
    let place = |monitors: &[Monitor], chosen: Option<&str>| {
        MonitorWatch::default()
            .place(monitors, &Preferences { monitor: chosen.map(Into::into), ..Preferences::default() })
    };
    let desk = [monitor("TV", 0, false), monitor("Laptop", 1920, true)];
    assert_eq!(place(&desk, None), WindowPlace::Filling("TV".into()));
    assert_eq!(place(&desk, Some("Laptop")), WindowPlace::Filling("TV".into()));
    assert_eq!(place(&desk[1..], Some("TV")), WindowPlace::Movable(None));
    assert_eq!(place(&[monitor("Laptop", 0, true), monitor("Mirror", 0, false)], None), WindowPlace::Movable(None));
}

#[test]
fn the_players_window_waits_for_its_tv_and_takes_no_other_monitor_of_the_gms() {
    let desk = [monitor("Laptop", 0, true), monitor("Notes", 1920, false), monitor("TV", 3840, false)];
    let (mut watch, chosen) =
        (MonitorWatch::default(), Preferences { monitor: Some("TV".into()), ..Preferences::default() });
    let in_another_port = [desk[0].clone(), desk[1].clone(), monitor("TV again", 3840, false)];
    assert_eq!(
        [&desk[..], &desk[..2], &desk[..2], &desk, &desk[..2], &in_another_port]
            .map(|monitors| watch.place(monitors, &chosen)),
        [Some("TV"), None, None, Some("TV"), None, Some("TV again")]
            .map(|name| name.map_or(WindowPlace::Unplugged, |name| WindowPlace::Filling(name.into())))
    );
}

#[test]
fn the_players_window_gives_way_when_the_gms_own_monitor_is_unplugged() {
    let both = [monitor("Laptop", 0, true), monitor("TV", 1920, false)];
    let (mut watch, filling) = (MonitorWatch::default(), WindowPlace::Filling("TV".into()));
    assert_eq!(
        [&both[..], &both[1..], &[monitor("TV", 0, true)], &both]
            .map(|desk| watch.place(desk, &Preferences::default())),
        [filling.clone(), filling.clone(), WindowPlace::Unplugged, filling]
    );
}

#[test]
fn monitors_are_named_by_where_they_are() {
    let mut desk = [monitor(r"\\.\DISPLAY2", -1920, false), monitor("Panel", 0, true), monitor("Panel", 1920, false)];
    Monitor::tell_apart(&mut desk);
    assert_eq!(
        desk.each_ref().map(|monitor| monitor.label(&desk)),
        ["Left, 1920 × 1080 (DISPLAY2)", "This one, 1920 × 1080 (Panel)", "Right, 1920 × 1080 (Panel 2)"]
    );
}

#[test]
fn a_hex_of_one_inch_is_one_inch_on_the_tv() {
    let view = Game::new(SHIPPED[0].level(), Settings::default()).view(Audience::Players);
    let preferences = Preferences { hex_quarter_inches: Some(4), diagonal_inches: 55, ..Preferences::default() };
    let (ctx, screen) = (egui::Context::default(), vec2(960.0, 540.0));
    let mut projector = Projector { preferences, ..Projector::default() };
    theme::install(&ctx);
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, screen));
    let mut output = ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
        Projection::default().show(ui, Some((&view, &[], (0, 0))), &mut projector);
    });
    output.textures_delta.clear();

    let whole_width = egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(screen.x, 10_000.0));
    let camera = hexmarch::board::Camera::framing(view.map.grid, whole_width, projector.frame.unwrap());
    let inches = camera.centre_of(hex("3.3")).distance(camera.centre_of(hex("3.4"))) * 55.0 / screen.length();
    assert!((inches - 1.0).abs() < 0.001, "{inches}");
}

#[test]
fn an_audio_device_that_fails_to_open_is_tried_again_for_the_next_sound() {
    let (speaker, queue) = mpsc::channel();
    [Sound::Horn, Sound::Dice, Sound::Drum]
        .into_iter()
        .for_each(|sound| speaker.send((vec![(sound, 0.0)], 100)).unwrap());
    drop(speaker);
    let (heard, mut tries) = (std::cell::RefCell::new(Vec::new()), 0);
    sound::serve(&queue, || {
        tries += 1;
        (tries > 1).then_some(|samples: Vec<f32>| heard.borrow_mut().push(samples.len()))
    });
    assert_eq!(heard.into_inner(), [Sound::Dice, Sound::Drum].map(|sound| sound.samples().len()));
}

#[test]
fn dropping_a_file_is_not_offered_on_wayland() {
    let session = |set: &'static str| move |name: &str| (name == set).then(|| "wayland-0".into());
    assert!(theme::drops_arrive(true, session("DISPLAY")) && theme::drops_arrive(false, session("WAYLAND_DISPLAY")));
    assert!(
        !theme::drops_arrive(true, session("WAYLAND_DISPLAY")) && !theme::drops_arrive(true, session("WAYLAND_SOCKET"))
    );
}

#[test]
fn a_file_that_a_scanner_holds_is_tried_again_for_a_while_and_no_other_failure_is() {
    let tries = |failure: fn() -> io::Error, failures: usize| {
        let mut tries = 0;
        let attempt = || {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(failure()) }
        };
        (retry_while_held(attempt, |_| {}).is_ok(), tries)
    };
    assert_eq!(tries(|| ErrorKind::PermissionDenied.into(), 3), (true, 4));
    assert_eq!(tries(|| io::Error::from_raw_os_error(32), 1), (true, 2));
    assert_eq!(tries(|| ErrorKind::PermissionDenied.into(), 99), (false, 8));
    assert_eq!(tries(|| ErrorKind::StorageFull.into(), 99), (false, 1));
}

#[test]
fn no_file_is_named_as_a_device_is_on_windows() {
    let shelf = Shelf { folder: "nowhere".into() };
    let names = ["Con", "aux ", "NUL", "prn", "Com1", "LPT³", "Conquest", "Com10"];
    let files = names.map(|name| shelf.unused(name).file_stem().unwrap().display().to_string());
    assert_eq!(files, ["Con_", "aux_", "NUL_", "prn_", "Com1_", "LPT³_", "Conquest", "Com10"]);
}

#[test]
fn the_exe_has_an_icon_in_the_sizes_that_windows_asks_for() {
    let icon = include_bytes!("../../assets/hexmarch.ico");
    let (head, entries) = icon.split_at(6);
    let widths = entries.chunks(16).take(head[4].into()).map(|entry| entry[0]).sorted().collect_vec();
    // The format writes 256 as 0.
    assert_eq!((&head[..4], widths), (&[0, 0, 1, 0][..], vec![0, 16, 32, 48]));
}

#[test]
fn a_lost_graphics_device_is_named_with_where_the_game_is() {
    let folder = tempfile::tempdir().unwrap();
    let lost = RenderError { ty: ErrorType::DeviceLost, description: String::new(), source: None };
    let playing_in = |saves: &Path| {
        let shelf = Shelf { folder: saves.into() };
        let session = Session::new(Game::new(SHIPPED[0].level(), Settings::default()), None, &shelf);
        let mut play = Play::new(shelf, Some(session));
        play.serve(Request::Order(Order::EndTurn));
        play
    };
    let words = last_words(&lost, &mut playing_in(folder.path()));
    assert!(words.contains("graphics card stopped answering") && words.ends_with("press Continue."), "{words}");

    let blocked = folder.path().join("blocked");
    std::fs::write(&blocked, "").unwrap();
    let spare = folder.path().join("spare");
    let words = playing_in(&blocked).rescue(spare.clone()).unwrap();
    let rescued = Shelf { folder: spare }.list().remove(0).path;
    assert!(words.contains(&rescued.display().to_string()) && Playable::open(&rescued).is_ok());
}

#[test]
fn a_seed_gives_the_skirmish_that_it_always_has() {
    let level = level_as_text(&Skirmish { seed: 7, sides: 3, ..Skirmish::default() }.setup().unwrap());
    assert_eq!(
        blake3::hash(level.as_bytes()).to_hex().as_str(),
        "16e0536fb86ce0450061d22c8cbd50c3fbb90c06929c46351bba6ea4683a02c8"
    );
}
