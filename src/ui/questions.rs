//! What the game asks in the middle of an order: a die from the table, or the GM's leave.

use egui::{Align2, Key, Ui};

use super::{
    dialogs::Dialog,
    gm::GmDesk,
    table::Scene,
    theme::{Action, Button, GAP, cut, dialog, paragraph, row, split, text_field},
};
use crate::{
    chronicle::{self, outcome_text, roll_lines},
    game::{News, Question, Reply, Ruling, campaign::ForceId},
    look::{Pen, Type, livery, palette::*},
    play::Request,
    rules::signed,
};

const LINES_SHOWN: usize = 5;

/// `typed` is what has been typed so far.
pub(super) fn ask_for_a_die(ui: &Ui, question: Question, typed: &mut String, scene: &mut Scene) {
    let (session, view, roller) = (scene.session, &scene.session.view, question.roller);
    let player = roller
        .force
        .and_then(|force| view.table.rolled_by.get(&force))
        .map_or(session.player(roller.side), String::as_str);
    let (faces, bonus) = (
        question.faces,
        if question.faces == 20 || question.bonus != 0 { signed(question.bonus) } else { String::new() },
    );
    let prompt = format!("{}, {}, d{faces}{bonus}", view.roller_name(roller), question.purpose);
    scene.desk.caption += &format!(": {prompt}");
    dialog(ui.ctx(), "A die from the table", 560.0, |ui| {
        let told = |news: &News| match news {
            News::Battle(news) if news.is_detail() => roll_lines(view, news).iter().map(ToString::to_string).collect(),
            _ => Vec::from_iter(chronicle::line(view, news).map(|line| format!("{}: {}", line.headline, line.detail))),
        };
        let so_far: Vec<String> = view.so_far.iter().flat_map(|report| told(&report.news)).collect();
        so_far[so_far.len().saturating_sub(LINES_SHOWN)..]
            .iter()
            .for_each(|line| drop(paragraph(ui, Type::NOTE.of(line))));
        paragraph(ui, Type::semibold(15.0).tint(BRASS).of(format!("{player} to roll")));
        paragraph(ui, Type::semibold(21.0).tint(livery(roller.side).bright).of(&prompt));
        let mut line = row(ui, 42.0);
        let (enter, hint) = (cut::right(&mut line, 220.0, GAP), cut::right(&mut line, 200.0, GAP));
        let field = text_field(ui, line, typed, &format!("1 to {faces}"));
        let reply = match typed.trim() {
            "" => Ok(Reply::RollForMe),
            face => face
                .parse()
                .ok()
                .filter(|face| (1..=faces).contains(face))
                .map(Reply::Die)
                .ok_or(format!("A d{faces} shows 1 to {faces}.")),
        };
        reply.as_ref().err().inspect(|reason| {
            _ = ui.painter().write(hint.left_center(), Align2::LEFT_CENTER, Type::BODY.tint(BAD).of(reason))
        });
        if Button::main(if typed.trim().is_empty() { "Roll for me" } else { "Use this roll" })
            .unless(reply.as_ref())
            .at(ui, enter)
        {
            scene.desk.requests.extend(reply.map(Request::Answer));
            typed.clear();
        }
        way_out(ui, roller.force, scene);
        field.request_focus();
    });
}

pub(super) fn ask_the_gm(ui: &Ui, ruling: Ruling, scene: &mut Scene) {
    let view = scene.session.view_of(crate::game::Audience::Gm);
    let (text, yes, no) = match ruling {
        Ruling::LoseCommander(id) => {
            let name = view.commander(id).map_or("A commander", |commander| &commander.profile.name);
            (
                format!(
                    "{name} is about to be lost with an army. One who is spared escapes to the nearest army of the same side."
                ),
                "Let it be",
                "Spare them",
            )
        }
        Ruling::EndLevel(outcome) => (
            format!(
                "The level is about to end. {}. If you play on, objectives are no longer checked.",
                outcome_text(view, outcome).0
            ),
            "End the level",
            "Play on",
        ),
    };
    scene.desk.caption += ": Your word";
    dialog(ui.ctx(), "Your word, GM", 500.0, |ui| {
        paragraph(ui, Type::sans(15.0).of(text));
        let [refuse, allow] = split(row(ui, 42.0));
        for (button, rect, reply) in
            [(Button::new(no).key(Some(Key::N)), refuse, Reply::No), (Button::main(yes), allow, Reply::Yes)]
        {
            button.at(ui, rect).then(|| scene.desk.ask(Request::Answer(reply)));
        }
        way_out(ui, None, scene);
    });
}

/// A question covers the screen's own buttons, so it carries those that must stay in reach.
fn way_out(ui: &mut Ui, force: Option<ForceId>, scene: &mut Scene) {
    let hex = scene.session.view.battle.as_ref().map(|battle| battle.hex);
    let [menu, desk, undo, _] = split(row(ui, 30.0));
    if Button::of(Action::Menu).at(ui, menu) {
        *scene.dialog = Some(Dialog::Menu);
    }
    if scene.session.view.gm {
        Button::new("GM's desk")
            .at(ui, desk)
            .then(|| *scene.dialog = Some(Dialog::Gm(Box::new(GmDesk::about(force, hex)))));
        Button::new("Take it back").at(ui, undo).then(|| scene.desk.ask(Request::Undo));
    }
}
