//! Each command's label, key and explanation, in one place.

use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NextArmy,
    Rest,
    EndTurn,
    Undo,
    Redo,
    HexNumbers,
    WholeMap,
    Briefing,
    Muster,
    Menu,
    RollPhase,
    RollOn,
    AutoResolve,
    Stop,
    Withdraw,
    NextTarget,
    Confirm,
    Back,
    GmDesk,
    Projector,
    PlayersView,
    Freeze,
    Blank,
    Ping,
    Chronicle,
    Rules,
    Supply,
    Hint,
    Controls,
    Focus,
    Save,
}

impl Action {
    pub const ON_THE_MAP: [Self; 14] = [
        Self::NextArmy,
        Self::Rest,
        Self::EndTurn,
        Self::Undo,
        Self::Redo,
        Self::HexNumbers,
        Self::WholeMap,
        Self::Hint,
        Self::Briefing,
        Self::Muster,
        Self::Supply,
        Self::Chronicle,
        Self::Rules,
        Self::Menu,
    ];
    pub const FOR_THE_GM: [Self; 6] =
        [Self::GmDesk, Self::Projector, Self::PlayersView, Self::Freeze, Self::Blank, Self::Ping];
    pub const IN_BATTLE: [Self; 7] =
        [Self::Hint, Self::NextTarget, Self::Withdraw, Self::RollPhase, Self::RollOn, Self::AutoResolve, Self::Stop];

    /// Its label, its key and what it does.
    #[must_use]
    pub fn describe(self) -> (&'static str, Key, &'static str) {
        match self {
            Self::NextArmy => ("Next army", Key::Tab, "Select the next army that has no orders"),
            Self::Rest => ("Rest", Key::R, "Stay here until given another order; each day's rest heals"),
            Self::EndTurn => ("End turn", Key::Enter, "Carry on standing marches, then fight this turn's battles"),
            Self::Undo => ("Undo", Key::Z, "Take back the last order"),
            Self::Redo => ("Redo", Key::Y, "Give an undone order again"),
            Self::HexNumbers => ("Numbers", Key::N, "Show or hide the hex numbers"),
            Self::WholeMap => ("Whole map", Key::Home, "Zoom to show the whole map"),
            Self::Briefing => ("Briefing", Key::B, "Read the briefing and every team's objectives"),
            Self::Muster => ("Muster", Key::M, "Under Heroes: call to arms, ask allies and hire mercenaries"),
            Self::Menu => ("Menu", Key::Escape, "Save, load, see the controls or leave"),
            Self::RollPhase => ("Roll phase", Key::Space, "Roll one phase on the orders that stand"),
            Self::RollOn => ("Roll on", Key::R, "Roll until an army leaves the field or reaches half its hp"),
            Self::AutoResolve => ("Auto-resolve", Key::A, "Roll to the end on the orders that stand"),
            Self::Stop => ("Stop", Key::Escape, "Stop rolling, and give orders again"),
            Self::Save => ("Save", Key::S, "Keep it among your levels, under its title"),
            Self::Withdraw => {
                ("Withdraw", Key::W, "Try to leave: OM −2, DV −2, and a Morale check against each attacker")
            }
            Self::NextTarget => ("Next target", Key::T, "Aim at the next enemy"),
            Self::GmDesk => ("GM", Key::G, "Change anything, starting from the selected army and the hex pointed at"),
            Self::Projector => ("Projector", Key::P, "Open or close the players' window"),
            Self::PlayersView => ("Players' view here", Key::V, "Turn this window into the players' screen, and back"),
            Self::Freeze => ("Freeze", Key::F, "Keep the players' window as it is while you prepare"),
            Self::Blank => ("Title card", Key::K, "Show the players only the title"),
            Self::Ping => ("Ping", Key::X, "Draw the players' eyes to the hex pointed at"),
            Self::Chronicle => ("Chronicle", Key::C, "Step back through the game on its map, or export it"),
            Self::Rules => ("Rules", Key::F1, "Look up a tactic, boon, resource, condition or ability"),
            Self::Supply => ("Supply", Key::U, "Under Supply: see the stock, forage, and buy at your sites"),
            Self::Hint => ("Hint", Key::H, "Ask the warlord what it would do, or in a battle hand it the command"),
            Self::Controls => ("Keys", Key::F2, "List every key; Page Down scrolls the list"),
            Self::Focus => ("Focus", Key::F6, "In a game: let Tab go through every control and figure, until Esc"),
            Self::Confirm => ("Continue", Key::Enter, ""),
            Self::Back => ("Back", Key::Escape, ""),
        }
    }

    /// The chords that every program has for it. No other chord does what its bare key does.
    pub(super) fn chords(self) -> &'static [KeyboardShortcut] {
        const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
        const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
        const UNDO_REVERSED: KeyboardShortcut =
            KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
        const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
        match self {
            Self::Undo => &[UNDO],
            Self::Redo => &[REDO, UNDO_REVERSED],
            Self::Save => &[SAVE],
            _ => &[],
        }
    }

    #[must_use]
    pub fn key_name(self) -> &'static str {
        key_name(self.describe().1)
    }

    #[must_use]
    pub fn pressed(self, ui: &Ui) -> bool {
        pressed(ui, self.describe().1)
    }
}

/// Whether keys belong to this part of the screen, rather than to a dialog over it, a list or a text field.
#[must_use]
pub fn keys_live(ui: &Ui) -> bool {
    is_on_top(ui) && !ui.ctx().text_edit_focused()
}

fn is_on_top(ui: &Ui) -> bool {
    let covered = !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    ui.is_enabled() && !covered && !egui::Popup::is_any_open(ui.ctx())
}

/// Takes a press of a key, with Shift or without, but with no other modifier.
#[must_use]
pub fn pressed(ui: &Ui, wanted: Key) -> bool {
    pressed_with(ui, wanted).is_some()
}

/// The same, and gives the modifiers that were held as the key went down.
#[must_use]
pub fn pressed_with(ui: &Ui, wanted: Key) -> Option<Modifiers> {
    if !keys_live(ui) || (wanted == Key::Tab && ui.memory(|memory| memory.focused().is_some())) {
        return None;
    }
    // On an AZERTY keyboard the top row gives its digits only with Shift, so they go by their place.
    let is_a_digit = wanted.name().parse::<u8>().is_ok();
    take_press(ui, |key, place, modifiers| {
        let is_bare = !(modifiers.alt || modifiers.ctrl || modifiers.command);
        is_bare && (key == wanted || (is_a_digit && place == Some(wanted)))
    })
}

pub(super) fn chord_pressed(ui: &Ui, chord: &KeyboardShortcut) -> bool {
    // A text field has its own undo, and no use for the chord that saves.
    let is_live = if chord.logical_key == Key::S { is_on_top(ui) } else { keys_live(ui) };
    is_live
        && take_press(ui, |key, _, modifiers| key == chord.logical_key && modifiers.matches_exact(chord.modifiers))
            .is_some()
}

/// A key that is held down counts once, so that it cannot end several turns.
fn take_press(ui: &Ui, is_wanted: impl Fn(Key, Option<Key>, Modifiers) -> bool) -> Option<Modifiers> {
    let wanted = |(place, event): (usize, &Event)| match *event {
        Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
            is_wanted(key, physical_key, modifiers).then_some((place, modifiers))
        }
        _ => None,
    };
    ui.input_mut(|input| {
        let (place, modifiers) = input.events.iter().enumerate().find_map(wanted)?;
        input.events.remove(place);
        Some(modifiers)
    })
}

pub(super) fn key_name(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::Delete => "Del",
        _ => key.name(),
    }
}
