//! The battle screen for hosts.

mod calls;
mod card;
mod rounds;
mod stage;

use egui::{Align2, Ui};
use itertools::Itertools;

use crate::{
    chronicle::battle_title,
    game::{
        BattleView, News, View,
        heroes::{ClashView, HostNews, Rank, Round, Word},
    },
    look::{Pen, Type, palette::*},
    ui::{
        battle::{DECK, TUMBLE},
        table::Scene,
        theme::{PADDING, cut, top_bar},
    },
};

#[derive(Default)]
pub(in crate::ui) struct ClashScreen {
    /// The GM's last word on the bonus, which Space gives again.
    last_word: Option<Word>,
}

/// The battle as one frame shows it.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Contest<'a> {
    pub view: &'a View,
    pub battle: &'a BattleView,
    pub clash: &'a ClashView,
    /// Seconds into the animation of the last round.
    pub elapsed: f32,
    /// The size of the captions on the field.
    pub small_print: f32,
}

impl<'a> Contest<'a> {
    fn news(self) -> impl DoubleEndedIterator<Item = &'a HostNews> {
        self.battle
            .reports
            .iter()
            .filter_map(|report| if let News::Host(news) = &report.news { Some(news) } else { None })
    }

    /// The players' hosts, and then the rest, whoever attacked. The GM's keys, the tiles and the field all go by this.
    pub fn players_first(self) -> Vec<&'a Rank> {
        let is_theirs =
            |rank: &Rank| self.view.table.players.iter().any(|&side| self.view.level.team(side) == rank.team);
        self.clash.ranks.iter().sorted_by_key(|rank| self.view.gm && !is_theirs(rank)).collect()
    }

    /// The latest first.
    pub fn rounds(self) -> impl Iterator<Item = &'a Round> {
        self.news().rev().filter_map(|news| if let HostNews::Round(round) = news { Some(round) } else { None })
    }

    /// The points that the last round cost a team.
    pub fn just_lost(self, rank: &Rank) -> i32 {
        self.rounds()
            .next()
            .and_then(|round| round.loser)
            .filter(|loser| loser.0 == rank.team)
            .map_or(0, |loser| loser.1)
    }

    fn dice_have_landed(self) -> bool {
        self.elapsed >= TUMBLE
    }

    fn is_over(self) -> bool {
        self.battle.result.is_some()
    }
}

impl ClashScreen {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let view = &scene.session.view;
        let Some((battle, clash)) = view.clash() else { return };
        let contest = Contest {
            view,
            battle,
            clash,
            elapsed: if clash.rounds > 0 { scene.elapsed } else { f32::INFINITY },
            small_print: 13.0,
        };
        self.last_word.take_if(|_| clash.rounds == 0);
        let (mut screen, title) = (ui.max_rect(), battle_title(view, battle.hex));
        let day = if view.level.setup().single_battle { String::new() } else { format!("Day {} · ", view.day) };
        let mut bar = top_bar(ui, &mut screen, &title, &format!("{day}Heroes rules"));
        scene.bar_buttons(ui, &mut bar);
        let now = match battle.still_to_pick.first() {
            _ if contest.is_over() => "Reforming".to_owned(),
            _ if view.gm => format!("Round {}: the GM's call", clash.rounds + 1),
            Some(&side) => format!("Round {}: {} to pick", clash.rounds + 1, view.level.side_name(side)),
            None => format!("Round {}", clash.rounds + 1),
        };
        scene.desk.caption = format!("{title}: {now}");

        ui.painter().pill(
            egui::pos2(ui.max_rect().center().x.max(bar.left() + 130.0), bar.center().y),
            Align2::CENTER_CENTER,
            Type::BODY.tint(INK).of(now),
            BRASS,
        );

        let deck = cut::bottom(&mut screen, DECK, 0.0);
        stage::show(ui, screen, contest);
        ui.painter().rect_filled(deck, 0.0, NIGHT);
        let mut deck = deck.shrink(PADDING);
        self.buttons(ui, cut::right(&mut deck, 240.0, 12.0), contest, scene);
        let table_width = deck.width() * 0.47;
        rounds::show(ui, cut::right(&mut deck, table_width, 12.0), contest, scene.desk);
        self.calls(ui, deck, contest, scene.desk);
    }
}
