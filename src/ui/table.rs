//! The game in progress: which of its screens is up, and the animation of the last change.

use std::collections::VecDeque;

use egui::{Event, FocusDirection, Rect, Ui};

use super::{
    Desk,
    battle::BattleScreen,
    dialogs::Dialog,
    heroes::ClashScreen,
    map::MapScreen,
    theme::{Action, Button, GAP, cut},
    victory,
};
use crate::{
    board::Marches,
    game::News,
    look::palette::NIGHT,
    play::{Request, Session},
};

/// No animation is longer.
const SETTLED_AFTER: f32 = 1.7;
const FADE_TO_BATTLE: f32 = 0.35;

#[derive(Default)]
pub struct Table {
    /// The session and the revision of it that were last drawn.
    drawn: Option<(u64, u64)>,
    /// When that revision came, until its animation is over or skipped.
    changed_at: Option<f64>,
    marches: Marches,
    map: MapScreen,
    battle: BattleScreen,
    clash: ClashScreen,
    dialog: Option<Dialog>,
    stories: VecDeque<String>,
    /// The victory screen has been put aside.
    surveying: bool,
}

/// What the screens of a game share for one frame.
pub(super) struct Scene<'a, 'd> {
    pub session: &'a Session,
    pub desk: &'a mut Desk<'d>,
    pub dialog: &'a mut Option<Dialog>,
    /// Seconds since the last change; infinite once its animation is over.
    pub elapsed: f32,
}

impl Scene<'_, '_> {
    pub fn undo_and_redo(&mut self, ui: &Ui, [undo, redo]: [Rect; 2]) {
        if Button::of(Action::Undo).unless(self.session.can_undo()).at(ui, undo) {
            self.desk.ask(Request::Undo);
        }
        if Button::of(Action::Redo).unless(self.session.can_redo()).at(ui, redo) {
            self.desk.ask(Request::Redo);
        }
    }

    /// The buttons at the right of the top bar.
    pub fn bar_buttons(&mut self, ui: &Ui, bar: &mut Rect) {
        if Button::of(Action::Menu).at(ui, cut::right(bar, 96.0, GAP)) {
            *self.dialog = Some(Dialog::Menu);
        }
        if !self.session.view.level.setup().single_battle
            && Button::of(Action::Briefing).at(ui, cut::right(bar, 100.0, GAP))
        {
            *self.dialog = Some(Dialog::Briefing);
        }
    }
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, desk: &mut Desk) {
        let elapsed = self.follow(ui, session);
        let view = &session.view;
        let marching = elapsed < self.marches.seconds();
        if self.dialog.is_none() && !marching {
            self.dialog = self.stories.pop_front().map(Dialog::Story);
        }
        if self.dialog.is_none() {
            // Tab is "next army" here, not a move of the keyboard's focus.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        let (was_open, in_battle) = (self.dialog.is_some(), view.battle.is_some() && !marching);
        let mut scene = Scene { session, desk, dialog: &mut self.dialog, elapsed };
        match view.outcome().filter(|_| !marching && !self.surveying) {
            Some(outcome) => self.surveying = victory::show(ui, outcome, &mut scene),
            None if in_battle && view.clash().is_some() => self.clash.show(ui, &mut scene),
            None if in_battle => self.battle.show(ui, &mut scene),
            None => self.surveying &= !self.map.show(ui, &self.marches, &mut scene),
        }
        let shown = ui.ctx().animate_bool_with_time(ui.id().with("battle"), in_battle, FADE_TO_BATTLE);
        if in_battle && shown < 1.0 {
            ui.painter().rect_filled(ui.max_rect(), 0.0, NIGHT.gamma_multiply((1.0 - shown).powi(2)));
        }
        if was_open {
            self.dialog = self.dialog.take().and_then(|dialog| dialog.show(ui.ctx(), session, desk));
        }
        if was_open != self.dialog.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// Takes in a change of the game, and gives how long ago the last one was.
    fn follow(&mut self, ui: &Ui, session: &Session) -> f32 {
        let now = ui.input(|input| input.time);
        if self.drawn.is_some_and(|(id, _)| id != session.id) {
            *self = Self::default();
        }
        if self.drawn.replace((session.id, session.revision)) != Some((session.id, session.revision)) {
            let view = &session.view;
            self.marches = Marches::of(&session.latest);
            let rolled = session.latest.iter().any(|report| report.news.is_detail());
            self.changed_at = (rolled || self.marches.seconds() > 0.0).then_some(now);
            let story = |news: &News| {
                if let News::Event(index) = news { Some(view.level.setup().events[*index].text.clone()) } else { None }
            };
            self.stories
                .extend(session.latest.iter().filter_map(|report| story(&report.news)).filter(|text| !text.is_empty()));
            self.surveying &= view.outcome().is_some();
            self.map.follow(view);
            self.battle.follow(session);
        } else {
            let presses = |event: &Event| {
                matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
            };
            let skipped = ui.input(|input| input.events.iter().any(presses));
            let length = if self.marches.seconds() > 0.0 { self.marches.seconds() } else { SETTLED_AFTER };
            self.changed_at.take_if(|began| skipped || (now - *began) as f32 > length);
        }
        self.changed_at.map_or(f32::INFINITY, |began| {
            ui.ctx().request_repaint();
            (now - began) as f32
        })
    }
}
