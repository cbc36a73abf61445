//! The game in progress: which of its screens is up, and the animation of the last change.

mod cues;
pub(super) mod guide;

use std::collections::VecDeque;

use egui::{Align2, Event, FocusDirection, Rect, Ui, vec2};

use itertools::Itertools;

use super::{
    Desk,
    battle::BattleScreen,
    dialogs::Dialog,
    gm::GmDesk,
    hand_over,
    heroes::ClashScreen,
    hint::Hint,
    map::MapScreen,
    questions,
    review::ReviewScreen,
    theme::{Action, Button, GAP, TOP_BAR, cut},
    victory::{self, Parting},
};
use crate::{
    board::Marches,
    files::{Motion, Preferences},
    game::{Audience, Awaiting, News, View, campaign::Teams},
    level::SideId,
    look::palette::NIGHT,
    map::Hex,
    play::{Request, Session},
    sound,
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
    review: ReviewScreen,
    dialog: Option<Dialog>,
    stories: VecDeque<String>,
    /// How the victory screen was left.
    parting: Option<Parting>,
    /// The team that last raised the curtain.
    looking: Option<Teams>,
    typed_die: String,
    /// Whether a control had the keyboard's focus in the last frame.
    had_focus: bool,
}

/// What the screens of a game share for one frame.
pub(super) struct Scene<'a, 'd> {
    pub session: &'a Session,
    pub desk: &'a mut Desk<'d>,
    pub dialog: &'a mut Option<Dialog>,
    /// Seconds since the last change; infinite once its animation is over.
    pub elapsed: f32,
    /// The hex that the GM's desk would open on.
    pub hex: Option<Hex>,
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
        let (view, projector) = (&self.session.view, &mut *self.desk.projector);
        let mut open = |button: Button, width: f32, dialog: Dialog| {
            button.at(ui, cut::right(bar, width, GAP)).then(|| *self.dialog = Some(dialog))
        };
        open(Button::of(Action::Menu), 90.0, Dialog::Menu);
        if view.gm {
            let hex = self.hex.or(view.battle.as_ref().map(|battle| battle.hex));
            open(Button::of(Action::GmDesk), 66.0, Dialog::Gm(Box::new(GmDesk::about(projector.attention, hex))));
            open(
                Button::new("Projector").chosen(projector.open).tip("The players' screen. P opens and closes it"),
                86.0,
                Dialog::Projector,
            );
            projector.heed_keys(ui);
        }
        if !view.level.setup().single_battle && view.battle.is_none() {
            open(Button::of(Action::Briefing), 96.0, Dialog::Briefing);
        }
    }

    /// Asks for advice to a side, if there is one whose orders are being given.
    pub fn hint_button(&mut self, ui: &Ui, bar: &mut Rect, side: Option<SideId>) {
        let side = side.filter(|side| !self.session.view.table.computers.contains_key(side));
        if Button::of(Action::Hint)
            .unless(side.ok_or("There are no orders for you to give now."))
            .at(ui, cut::right(bar, 72.0, GAP))
        {
            *self.dialog = side.map(|side| Dialog::Hint(Hint::new(self.session, side)));
        }
    }
}

impl Table {
    /// Whether a dialog that the player opened is over the game, which then waits.
    pub(super) fn is_covered(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| !matches!(dialog, Dialog::Story(_) | Dialog::Recap(_)))
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, desk: &mut Desk) {
        if self.drawn.is_some_and(|(id, _)| id != session.id) {
            let dialog = (self.parting == Some(Parting::NextChapter)).then_some(Dialog::Briefing);
            *self = Self { dialog, ..Self::default() };
            (desk.projector.gm_frame, desk.projector.ping, desk.projector.attention) = (None, None, None);
        }
        let view = &session.view;
        // With nobody to hide it from, the screen needs no curtain.
        let people = view.level.sides().filter(|side| !view.table.computers.contains_key(side));
        if people.map(|side| view.level.team(side)).all_equal() && self.looking.is_none_or(|teams| teams == view.teams)
        {
            self.looking = Some(view.teams);
        }
        if let Some(side) = self.curtained(view) {
            desk.caption = format!("Pass to {}", view.level.side_name(side));
            if hand_over::curtain(ui, session, side) {
                // Nothing of the last player's screen is kept, not even where the camera was.
                *self = Self { looking: Some(view.teams), ..Self::default() };
                self.follow(ui, session, &desk.projector.preferences);
                self.stories.clear();
                let news = Some(hand_over::news_for(view, side))
                    .filter(|news| !news.is_empty() && view.awaiting == Awaiting::Marches(side));
                (self.changed_at, self.dialog) = (None, news.map(Dialog::Recap));
                ui.ctx().request_repaint();
            }
            self.drawn.get_or_insert((session.id, u64::MAX));
            return;
        }
        let elapsed = self.follow(ui, session, &desk.projector.preferences);
        let marching = elapsed < self.marches.seconds();
        if self.dialog.is_none() && !marching {
            self.dialog = self.stories.pop_front().map(Dialog::Story);
        }
        // The Escape that lets go of the focus opens no menu.
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        if std::mem::replace(&mut self.had_focus, has_focus) && self.dialog.is_none() {
            _ = Action::Back.pressed(ui);
        }
        // Taken here, because the menu's button has the same key and is drawn first.
        if self.dialog.is_none() && session.is_rolling_on() && Action::Stop.pressed(ui) {
            desk.ask(Request::StopRolling);
        }
        // Tab is "next army" here, until the keyboard's focus has been sent among the controls.
        if self.dialog.is_none() && !has_focus {
            let direction = if Action::Focus.pressed(ui) { FocusDirection::Next } else { FocusDirection::None };
            ui.memory_mut(|memory| memory.move_focus(direction));
        }
        let (was_open, in_battle) =
            (self.dialog.is_some(), view.battle.is_some() && !marching && !session.computer_has_the_move());
        let mut scene = Scene { session, desk, dialog: &mut self.dialog, elapsed, hex: self.map.pointed_at() };
        match (&session.past, view.outcome().filter(|_| !marching && self.parting != Some(Parting::Survey))) {
            (Some(past), _) => return self.review.show(ui, past, &mut scene),
            (_, Some(outcome)) => self.parting = victory::show(ui, outcome, &mut scene).or(self.parting),
            _ if in_battle && view.clash().is_some() => self.clash.show(ui, &mut scene),
            _ if in_battle => self.battle.show(ui, &mut scene),
            _ => {
                let wants_the_result = self.map.show(ui, &self.marches, &mut scene);
                self.parting.take_if(|_| wants_the_result);
            }
        }
        if let Some(words) =
            scene.desk.look_up.take().or_else(|| (view.realm.is_none() && Action::Rules.pressed(ui)).then(String::new))
        {
            *scene.dialog = Some(Dialog::Reference(words));
        }
        if Action::Controls.pressed(ui) {
            *scene.dialog = Some(Dialog::Controls);
        }
        if scene.dialog.is_none()
            && view.outcome().is_none()
            && !session.computer_has_the_move()
            && elapsed.is_infinite()
        {
            let screen = ui.max_rect();
            let (place, width) = match in_battle {
                true => ((screen.center_top() + vec2(0.0, TOP_BAR + GAP), Align2::CENTER_TOP), 640.0),
                false => ((screen.right_bottom() - vec2(356.0, 66.0), Align2::RIGHT_BOTTOM), 520.0),
            };
            guide::show(ui, view, place, width);
        }
        let corner = if in_battle {
            ui.max_rect().center_top() + vec2(70.0, 6.0)
        } else {
            ui.max_rect().right_top() + vec2(-358.0, 18.0)
        };
        scene.desk.projector.preview(ui, corner + vec2(0.0, TOP_BAR), if in_battle { 140.0 } else { 220.0 });
        let shown = ui.ctx().animate_bool_with_time(
            ui.id().with("battle"),
            in_battle,
            FADE_TO_BATTLE / scene.desk.projector.preferences.motion.progress(1.0),
        );
        if in_battle && shown < 1.0 {
            ui.painter().rect_filled(ui.max_rect(), 0.0, NIGHT.gamma_multiply((1.0 - shown).powi(2)));
        }
        match session.awaiting() {
            _ if was_open => self.dialog = self.dialog.take().and_then(|dialog| dialog.show(ui.ctx(), session, desk)),
            Awaiting::Die(question) => questions::ask_for_a_die(ui, question, &mut self.typed_die, &mut scene),
            Awaiting::Gm(ruling) => questions::ask_the_gm(ui, ruling, &mut scene),
            _ => {}
        }
        if was_open != self.dialog.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// The side that must take the keyboard before anything is shown. A battle's screen has no map, so its sides share it.
    fn curtained(&self, view: &View) -> Option<SideId> {
        let Audience::Side(side) = view.audience else { return None };
        let in_this_battle =
            |teams: Teams| view.battle.iter().flat_map(|battle| &battle.parties).any(|party| teams.has(party.team));
        let cleared = self.looking.is_some_and(|teams| teams == view.teams || in_this_battle(teams));
        (view.sight.is_some() && !view.gm && !cleared).then_some(side)
    }

    /// Takes in a change of the game, and gives how long ago the last one was.
    fn follow(&mut self, ui: &Ui, session: &Session, &Preferences { motion, volume_percent, .. }: &Preferences) -> f32 {
        let now = ui.input(|input| input.time);
        if self.drawn.replace((session.id, session.revision)) != Some((session.id, session.revision)) {
            let view = &session.view;
            // A battle may pass to the other side's view at once, and its map must not be shown on the way.
            let own_map = view.gm || view.sight.is_none() || self.looking == Some(view.teams);
            self.marches = if own_map { Marches::of(&session.latest) } else { Marches::default() };
            let rolled = session.latest.iter().any(|report| report.news.is_detail());
            self.changed_at = (motion != Motion::Off && (rolled || self.marches.seconds() > 0.0)).then_some(now);
            let heard = cues::heard(session, own_map).map(|(sound, at)| (sound, at / motion.progress(1.0)));
            sound::play(heard.collect(), volume_percent);
            let story = |news: &News| {
                if let News::Event(index) = news { Some(view.level.setup().events[*index].text.clone()) } else { None }
            };
            self.stories.extend(
                session
                    .latest
                    .iter()
                    .filter_map(|report| story(&report.news))
                    .filter(|text| own_map && !text.is_empty()),
            );

            self.parting.take_if(|_| view.outcome().is_none());
            self.map.follow(view);
            self.battle.follow(session);
        } else {
            let presses = |event: &Event| {
                matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
            };
            let skipped = ui.input(|input| input.events.iter().any(presses));
            let length = if self.marches.seconds() > 0.0 { self.marches.seconds() } else { SETTLED_AFTER };
            self.changed_at.take_if(|began| skipped || motion.progress((now - *began) as f32) > length);
        }
        self.changed_at.map_or(f32::INFINITY, |began| {
            ui.ctx().request_repaint();
            motion.progress((now - began) as f32)
        })
    }
}
