//! Passes the keys of every window to the main one's screens.
//!
//! bevy_egui gives each key the modifiers that are held at the end of its frame, sends a paste as typing, and drops the
//! keys of a window with no context of its own, so its reading of the keyboard is switched off.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    winit::{RawWinitWindowEvent, converters::convert_keyboard_input},
};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings, EguiInput, EguiPreUpdateSet, PrimaryEguiContext,
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};
use egui::{Event, Modifiers};
use winit::{event::WindowEvent, keyboard::ModifiersState};

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(PreUpdate, pass_keys_on.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

fn pass_keys_on(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    windows: Query<&Window>,
    mut clipboard: ResMut<EguiClipboard>,
    mut held: Local<ModifiersState>,
) {
    input.focused = windows.iter().any(|window| window.focused);
    for raw in events.read() {
        match &raw.event {
            WindowEvent::ModifiersChanged(modifiers) => *held = modifiers.state(),
            // A key that was down as a window gained the focus was pressed for another.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !(*is_synthetic && event.state.is_pressed()) => {
                let key = convert_keyboard_input(event, Entity::PLACEHOLDER);
                input.events.extend(key_events(&key, *held, cfg!(target_os = "macos"), || clipboard.get_text()));
            }
            _ => {}
        }
    }
}

/// What egui is told of one key going down or up while some modifiers are held.
pub fn key_events(
    input: &KeyboardInput,
    held: ModifiersState,
    on_a_mac: bool,
    clipboard: impl FnOnce() -> Option<String>,
) -> Vec<Event> {
    let pressed = input.state.is_pressed();
    if pressed && held.super_key() && !on_a_mac {
        // Such chords are the desktop's, and egui has no way to tell them from the bare key.
        return Vec::new();
    }
    let modifiers = Modifiers {
        alt: held.alt_key(),
        ctrl: held.control_key(),
        shift: held.shift_key(),
        mac_cmd: on_a_mac && held.super_key(),
        command: if on_a_mac { held.super_key() } else { held.control_key() },
    };
    // With Num Lock off, the number pad's keys are arrows and the like, and must not also count as digits.
    let is_a_character = matches!(input.logical_key, Key::Character(_) | Key::Dead(_));
    let physical_key = bevy_to_egui_physical_key(&input.key_code).filter(|_| is_a_character);
    // A layout with no Latin letters goes by where the key is.
    let key = bevy_to_egui_key(&input.logical_key).or(physical_key);
    let mut events = Vec::from_iter(key.map(|key| Event::Key { key, physical_key, pressed, repeat: false, modifiers }));
    if !pressed {
        return events;
    }
    // Ctrl with Alt is AltGr on some keyboards, which types.
    let is_a_chord = modifiers.mac_cmd || (modifiers.ctrl && !modifiers.alt);
    let command = key.filter(|_| is_a_chord && modifiers.command);
    if command == Some(egui::Key::V) || (key == Some(egui::Key::Insert) && modifiers.shift) {
        let pasted = clipboard().filter(|text| !text.is_empty());
        events.extend(pasted.map(|text| Event::Paste(text.replace("\r\n", "\n"))));
    } else if command == Some(egui::Key::C) {
        events.push(Event::Copy);
    } else if command == Some(egui::Key::X) {
        events.push(Event::Cut);
    } else if !is_a_chord {
        let typed = input.text.as_deref().filter(|text| !text.chars().any(char::is_control));
        events.extend(typed.map(|text| Event::Text(text.to_owned())));
    }
    events
}
