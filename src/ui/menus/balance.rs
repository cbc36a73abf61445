//! The balance of two line-ups: their odds, and a plot of what each is likely to lose.

use std::sync::Arc;

use egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use crate::{
    chronicle::{certainty, percent},
    game::armies::Rehearsal,
    level::{QuickBattle, SideId, TeamId},
    look::{Pen, Type, livery, palette::*},
    odds::{LOSS_BARS, Odds, Question},
    play::Offer,
    rules::Strategy,
    ui::{
        odds,
        theme::{GAP, PADDING, choose, cut, panel, split, touch},
    },
};

#[derive(Default)]
pub(super) struct Balance {
    strategies: [Strategy; 2],
    /// The battle that was last set up, if it can be fought.
    weighed: Option<(QuickBattle, Option<Rehearsal>)>,
}

impl Balance {
    pub fn show(&mut self, ui: &Ui, area: Rect, battle: &QuickBattle) {
        self.weighed.take_if(|(weighed, _)| weighed != battle);
        let rehearse = || Offer::of_level(Arc::new(battle.level().ok()?)).view.rehearse_battle();
        let (_, rehearsal) = self.weighed.get_or_insert_with(|| (battle.clone(), rehearse()));
        let [attackers, middle, defenders] = split(area).map(|column| column.shrink2(vec2(4.0, 0.0)));
        panel(ui.painter(), area.shrink2(vec2(4.0, 0.0)), RULE);
        let Some(mut held) = rehearsal.clone() else {
            ui.painter().write(
                area.center(),
                Align2::CENTER_CENTER,
                Type::italic(19.0).tint(MUTED).of("With an army on each side, their odds stand here."),
            );
            return;
        };
        for (army, side) in held.parties().iter().map(|party| party.side).enumerate().collect::<Vec<_>>() {
            held.hold(army, |plan| plan.strategy = self.strategies[side.0]);
        }
        let answer = odds::ask(ui, vec![Question::Armies(held, TeamId(0))]).pop().flatten();
        let mut middle = middle.shrink2(vec2(PADDING, 12.0));
        for ((strategy, label), rect) in
            self.strategies.iter_mut().zip(["Attack", "Defend"]).zip(split::<2>(cut::bottom(&mut middle, 32.0, GAP)))
        {
            choose(ui, rect, label, strategy, Strategy::ALL, |strategy| strategy.to_string());
        }
        if let Some(odds) = &answer {
            chances(ui, middle, odds);
            plot(ui, attackers.shrink2(vec2(PADDING, 12.0)), SideId(0), odds);
            plot(ui, defenders.shrink2(vec2(PADDING, 12.0)), SideId(1), odds);
        }
    }
}

fn chances(ui: &Ui, mut area: Rect, odds: &Odds) {
    let (painter, head) = (ui.painter(), cut::top(&mut area, 34.0, 4.0));
    let percent = |chance| percent(chance, odds.margin());
    for (side, chance, anchor) in [(0, odds.win, Align2::LEFT_CENTER), (1, odds.lose, Align2::RIGHT_CENTER)] {
        let written = painter.write(
            anchor.pos_in_rect(&head),
            anchor,
            Type::semibold(29.0).tint(livery(SideId(side)).bright).of(percent(chance)),
        );
        touch(ui, written, &format!("{} win {}", ["Attackers", "Defenders"][side], percent(chance)), false);
    }
    painter.write(head.center(), Align2::CENTER_CENTER, Type::CAPITALS.of("THE BALANCE"));
    let mut track = cut::top(&mut area, 10.0, 6.0);
    let width = track.width();
    for (share, fill) in
        [(odds.win, livery(SideId(0)).bright), (odds.neither, CONTROL_EDGE), (odds.lose, livery(SideId(1)).bright)]
    {
        painter.rect_filled(cut::left(&mut track, width * share as f32, 0.0), 2.0, fill);
    }
    let lines = [
        format!(
            "Nobody wins {} (the defenders hold {}, both fall {})",
            percent(odds.neither),
            percent(odds.held),
            percent(odds.wiped_out)
        ),
        format!("{} · {:.1} phases · no tactics or powers", certainty(odds), odds.length),
    ];
    for line in lines {
        painter.write_within(
            cut::top(&mut area, 18.0, 0.0).center(),
            Align2::CENTER_CENTER,
            Type::NOTE.of(line),
            width,
        );
    }
}

fn plot(ui: &Ui, mut area: Rect, side: SideId, odds: &Odds) {
    let losses = &odds.losses[side.0];
    let (painter, head, foot) = (ui.painter(), cut::top(&mut area, 18.0, 18.0), cut::bottom(&mut area, 14.0, 3.0));
    painter.write(head.left_center(), Align2::LEFT_CENTER, Type::CAPITALS.of("LIKELY LOSSES"));
    painter.write(
        head.right_center(),
        Align2::RIGHT_CENTER,
        Type::NOTE.of(format!("{:.1} of {} hp on average", losses.mean, losses.of)),
    );
    painter.hline(area.x_range(), area.bottom() + 0.5, Stroke::new(1.0, RULE));
    let tallest = losses.bars.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    for (tenths, (column, chance)) in split::<LOSS_BARS>(area).into_iter().zip(losses.bars).enumerate() {
        let bar = column.with_min_y(column.bottom() - column.height() * (chance / tallest) as f32);
        painter.rect_filled(bar, 2.0, livery(side).bright);
        (chance >= 0.005).then(|| {
            painter.write(
                bar.center_top(),
                Align2::CENTER_BOTTOM,
                Type::SMALL.tint(TEXT).of(format!("{:.0}%", 100.0 * chance)),
            )
        });
        let [least, most] = [tenths.saturating_sub(1), tenths].map(|tenths| losses.of * tenths as i32 / 10);
        (tenths % 2 == 0).then(|| {
            painter.write(
                pos2(column.center().x, foot.center().y),
                Align2::CENTER_CENTER,
                Type::SMALL.of(most.to_string()),
            )
        });
        let about =
            if tenths == 0 { "No loss".to_owned() } else { format!("Loses {} to {most} hp", (least + 1).min(most)) };
        touch(ui, column, &about, false)
            .on_hover_text(Type::sans(13.0).of(format!("{about}: {}", percent(chance, odds.margin()))));
    }
}
