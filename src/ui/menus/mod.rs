//! The screens outside a game.

mod balance;
mod latest;
mod main_menu;
mod picker;
mod quick_battle;
mod skirmish;

use std::{collections::HashSet, path::PathBuf};

use egui::{Rect, Ui};

use super::{
    Desk,
    heroes::tonight::Tonight,
    theme::{Action, Button, cut, top_bar},
};
use crate::{
    files::Shelf,
    play::{Request, Screen},
};
use main_menu::MainMenu;
use picker::Picker;
pub(super) use picker::{ago, listing};
use quick_battle::QuickBattleMenu;

pub(super) enum Menu {
    Main(Box<MainMenu>),
    Picker(Box<Picker>),
    QuickBattle(Box<QuickBattleMenu>),
    Tonight(Box<Tonight>),
}

impl Menu {
    pub fn open(screen: Screen, shelf: &Shelf) -> Self {
        match screen {
            Screen::Levels => Self::Picker(Box::new(Picker::of_levels(shelf))),
            Screen::Saves => Self::Picker(Box::new(Picker::of_saves(shelf))),
            Screen::Tonight => Self::Tonight(Box::default()),
            Screen::QuickBattle => Self::QuickBattle(Box::default()),
            _ => Self::Main(Box::new(MainMenu::new(shelf))),
        }
    }

    /// `known_damage` is the damaged saves that the player has been told of.
    pub fn show(&mut self, ui: &mut Ui, game_in_progress: bool, known_damage: &mut HashSet<PathBuf>, desk: &mut Desk) {
        let back = if game_in_progress { Screen::Table } else { Screen::MainMenu };
        match self {
            Self::Main(menu) => menu.show(ui, known_damage, desk),
            Self::Picker(picker) => {
                let page = page(ui, picker.title, back, desk);
                picker.show(ui, page, desk);
            }
            Self::Tonight(menu) => {
                let page = page(ui, "Tonight's battle", back, desk);
                menu.show(ui, page, desk);
            }
            Self::QuickBattle(menu) => {
                let page = page(ui, "Quick battle", back, desk);
                menu.show(ui, page, desk);
            }
        }
    }
}

/// Draws a page's top bar, and gives the rest of the screen.
pub(super) fn page(ui: &Ui, title: &str, back: Screen, desk: &mut Desk) -> Rect {
    let mut screen = ui.max_rect();
    title.clone_into(&mut desk.caption);
    let mut bar = top_bar(ui, &mut screen, title, "");
    if Button::of(Action::Back).at(ui, cut::right(&mut bar, 96.0, 0.0)) {
        desk.ask(Request::Show(back));
    }
    screen
}
