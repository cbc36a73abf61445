//! Each command's label, key and explanation, in one place.

use egui::{Event, Key, Ui};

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
    pub const IN_BATTLE: [Self; 6] =
        [Self::Hint, Self::NextTarget, Self::Withdraw, Self::RollPhase, Self::RollOn, Self::AutoResolve];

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
    let covered = !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    ui.is_enabled() && !covered && !ui.ctx().text_edit_focused() && !egui::Popup::is_any_open(ui.ctx())
}

/// Takes a key press. A key that is held down counts once, so that it cannot end several turns.
#[must_use]
pub fn pressed(ui: &Ui, wanted: Key) -> bool {
    let is_wanted = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. } if *key == wanted && !modifiers.alt);
    let moves_the_focus = wanted == Key::Tab && ui.memory(|memory| memory.focused().is_some());
    keys_live(ui)
        && !moves_the_focus
        && ui.input_mut(|input| input.events.iter().position(is_wanted).map(|at| input.events.remove(at)).is_some())
}

pub(super) fn key_name(key: Key) -> &'static str {
    if key == Key::Escape { "Esc" } else { key.name() }
}
