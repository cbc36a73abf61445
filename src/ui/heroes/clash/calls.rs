//! What moves the battle on: the GM's word or a party's secret pick, and then the reforming.

use egui::{Align2, Key, Rect, ScrollArea, Stroke, StrokeKind, Ui, pos2, vec2};
use itertools::Itertools;

use super::{ClashScreen, Contest};
use crate::{
    chronicle::{self, reforming_text},
    game::{
        News, Order,
        heroes::{ClashOrder, HostNews, Word},
    },
    look::{Pen, Type, livery, palette::*},
    odds::{HostBattle, Odds},
    play::{Pace, Request},
    rules::{GAMBIT_BONUS, Gambit, HERO_BONUS},
    ui::{
        Desk,
        battle::buttons,
        odds,
        table::Scene,
        theme::{
            Action, Button, CONTROL_RADIUS, GAP, PADDING, brackets, cut, inside, panel, paragraph, pressed, touch,
        },
    },
};

const KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

struct Tile {
    title: String,
    about: String,
    figure: String,
    note: String,
    chosen: bool,
    odds: Option<Odds>,
}

impl ClashScreen {
    pub(super) fn calls(&mut self, ui: &mut Ui, rect: Rect, contest: Contest, desk: &mut Desk) {
        panel(ui.painter(), rect, RULE);
        let mut body = rect.shrink2(vec2(PADDING, 12.0));
        let head = cut::top(&mut body, 32.0, GAP);
        let (title, note) = match (contest.is_over(), contest.view.gm) {
            (true, _) if contest.elapsed < 0.8 => return,
            (true, _) => return reforming(ui, rect, (head, body), contest),
            _ if let Some(team) = contest.clash.heroes_won => {
                let title = format!("The heroes of {} have won", contest.view.level.team_name(team));
                (title, "One more round, with\nno roll, ends the battle".to_owned())
            }
            (_, true) => self.words(ui, body, contest, desk),
            (_, false) => gambits(ui, body, contest, desk),
        };
        let title = ui.painter().write_within(
            head.left_center(),
            Align2::LEFT_CENTER,
            Type::serif(21.0).of(title),
            head.width() * 0.58,
        );
        let (lines, width) = (note.lines().count() as f32, head.right() - title.right() - GAP);
        for (index, line) in note.lines().enumerate() {
            let at = head.right_center() + vec2(0.0, 15.0 * (index as f32 - (lines - 1.0) / 2.0));
            ui.painter().write_within(at, Align2::RIGHT_CENTER, Type::SMALL.of(line), width);
        }
    }

    /// One key gives the word and rolls. Gives the panel's title and note.
    fn words(&mut self, ui: &Ui, mut body: Rect, contest: Contest, desk: &mut Desk) -> (String, String) {
        let (level, clash) = (&contest.view.level, contest.clash);
        let ranks = contest.players_first();
        let (ours, checks) = (ranks[0], clash.standing().count() > 1);
        let mut words = ranks.iter().map(|rank| Word::Bonus(rank.team)).collect_vec();
        words.insert(1, Word::Neither);
        let favoured = words.iter().map(|word| if let Word::Bonus(team) = word { Some(*team) } else { None });
        let battle = HostBattle::at_hand(contest.view, ours.team).filter(|_| contest.view.shows_odds());
        let answers = battle.map_or(Vec::new(), |battle| odds::by_bonus(ui, &battle, favoured));
        let tile = |(index, &word): (usize, &Word)| {
            let bonuses = clash
                .standing()
                .map(|rank| (rank.team, rank.left() + if word == Word::Bonus(rank.team) { HERO_BONUS } else { 0 }))
                .collect_vec();
            let answer = answers.get(index).map(Option::as_ref);
            Tile {
                title: if let Word::Bonus(team) = word { level.team_name(team) } else { "Neither".into() },
                about: if checks {
                    bonuses.iter().map(|(_, bonus)| format!("d20 + {bonus}")).join(" against ")
                } else {
                    "No Army Checks".into()
                },
                figure: answer
                    .map_or(if word == Word::Neither { "–".into() } else { format!("+{HERO_BONUS}") }, odds::chance),
                note: match answer.flatten() {
                    Some(odds) => format!("−{:.1} points · {:.0} rounds", odds.losses[0].mean, odds.length),
                    None => if word == Word::Neither { "No bonus" } else { "Hero bonus" }.into(),
                },
                chosen: self.last_word == Some(word),
                odds: answer.flatten().cloned(),
            }
        };
        let mut finish = cut::bottom(&mut body, 34.0, 12.0);
        let mut given = tiles(ui, body, &words.iter().enumerate().map(tile).collect_vec()).map(|index| words[index]);
        self.last_word = given.or(self.last_word);
        let width = (finish.width() + GAP) / clash.ranks.len() as f32 - GAP;
        for (index, rank) in ranks.iter().enumerate() {
            let button = Button::new(format!("Heroes of {} won", level.team_name(rank.team)))
                .key(KEYS.get(words.len() + index).copied());
            given = button.at(ui, cut::left(&mut finish, width, GAP)).then_some(Word::HeroesWon(rank.team)).or(given);
        }
        given.into_iter().for_each(|word| desk.order(Order::Call(word)));
        (
            "Whose heroes did best this round?".into(),
            if answers.is_empty() {
                String::new()
            } else {
                format!(
                    "{}: chance for {}\nif every round goes this way",
                    odds::certainty_of(&answers),
                    level.team_name(ours.team)
                )
            },
        )
    }

    pub(super) fn buttons(&self, ui: &Ui, mut column: Rect, contest: Contest, scene: &mut Scene) {
        let Some(main) = buttons::frame(ui, &mut column, contest.battle, contest.elapsed >= 0.8, scene) else { return };
        let (view, slot) = (contest.view, cut::bottom(&mut column, 38.0, GAP));
        if !view.gm {
            let to_the_end = Button::of(Action::AutoResolve).tip("Roll to the end, with every pick made by lot");
            if to_the_end.unless(scene.session.may_roll()).at(ui, slot) {
                scene.desk.ask(Request::Fight(Pace::ToTheEnd, Order::Fight));
            }
            return buttons::pass_or_roll(ui, (main, cut::bottom(&mut column, 38.0, 0.0)), "Roll round", scene);
        }
        let again = Order::Call(self.last_word.unwrap_or(Word::Neither));
        let rolling = contest.clash.standing().count() > 1 && contest.clash.heroes_won.is_none();
        let onward = Button::of(Action::RollOn).tip("Give the last word again each round, until a host routs");
        if onward.unless(rolling.then_some(()).ok_or("No more Army Checks are rolled.")).at(ui, slot) {
            scene.desk.ask(Request::Fight(Pace::ToATurningPoint, again.clone()));
        }
        if rolling || contest.clash.heroes_won.is_some() {
            let button =
                Button::of(Action::RollPhase).label(if rolling { "Roll round" } else { "Next round" }).brass(true);
            scene.desk.offer(main, ui, view, button.tip("Give the last word again"), again);
        } else {
            let button =
                Button::main("End the battle").tip("The heroes' fight is not decided, so the host that stands wins");
            scene.desk.offer(main, ui, view, button, Order::Call(Word::Enough));
        }
    }
}

/// Gives the panel's title and note.
fn gambits(ui: &mut Ui, body: Rect, contest: Contest, desk: &mut Desk) -> (String, String) {
    let (level, clash) = (&contest.view.level, contest.clash);
    let picking = contest.battle.still_to_pick.first().and_then(|&side| Some((side, clash.rank(level.team(side))?)));
    let opposed = clash.ranks.iter().filter(|rank| rank.has_a_party()).count() > 1;
    let Some((side, rank)) = picking.filter(|(_, rank)| opposed && rank.has_a_party()) else {
        let text = "Each host rolls d20 + its Army Points, and the lower loses. Heroes with nobody to oppose them earn their host +5 every round.";
        inside(ui, body, "no fight", |ui| paragraph(ui, Type::BODY.tint(MUTED).of(text)));
        return ("There is no pick to make".into(), String::new());
    };
    let tile = |&gambit: &Gambit| Tile {
        title: gambit.to_string(),
        about: format!("d20 + {} Prowess", rank.prowess.unwrap_or_default()),
        figure: format!("+{GAMBIT_BONUS}"),
        note: format!("against {}", gambit.beats()),
        chosen: rank.gambit == Some(gambit),
        odds: None,
    };
    if let Some(index) = tiles(ui, body, &Gambit::ALL.iter().map(tile).collect_vec()) {
        desk.order(Order::Clash(ClashOrder::Pick { side, gambit: Gambit::ALL[index] }));
    }
    let battle = HostBattle::at_hand(contest.view, rank.team).filter(|_| contest.view.shows_odds());
    let answers =
        battle.map(|battle| odds::by_bonus(ui, &battle, [Some(rank.team), None, battle.teams().nth(1)].into_iter()));
    let note = answers.map_or("With no pick, one is drawn by lot".into(), |answers| {
        format!(
            "Your host stands {}\nwith every bonus, none, or all against it",
            answers.iter().map(|odds| odds::chance(odds.as_ref())).join(" · ")
        )
    });
    (format!("A secret pick for {}", level.side_name(side)), note)
}

/// Gives the tile that was clicked, or whose number was pressed.
fn tiles(ui: &Ui, mut area: Rect, tiles: &[Tile]) -> Option<usize> {
    let (painter, width) = (ui.painter(), (area.width() + GAP) / tiles.len() as f32 - GAP);
    let show = |(index, tile): (usize, &Tile)| {
        let rect = cut::left(&mut area, width, GAP);
        let response = touch(ui, rect, &tile.title, true);
        let (fill, edge, ink) = if tile.chosen {
            (CHOSEN, 2.0, BRASS)
        } else {
            (if response.hovered() { RULE } else { RAISED }, 0.0, TEXT)
        };
        painter.rect(rect, CONTROL_RADIUS, fill, Stroke::new(edge, BRASS), StrokeKind::Inside);
        let write = |down: f32, words| {
            painter.write_within(
                pos2(rect.center().x, rect.top() + rect.height() * down),
                Align2::CENTER_CENTER,
                words,
                rect.width() - 12.0,
            )
        };
        write(0.15, Type::serif(21.0).tint(ink).of(&tile.title));
        write(0.3, Type::NOTE.of(&tile.about));
        if let Some(odds) = &tile.odds {
            odds::bar(
                painter,
                Rect::from_center_size(rect.lerp_inside(egui::vec2(0.5, 0.63)), egui::vec2(rect.width() - 36.0, 5.0)),
                Some(odds),
            );
            response.clone().on_hover_text(Type::sans(13.0).of(odds::in_full(odds, ("points", "rounds"))));
        }
        write(0.49, Type::semibold(29.0).tint(ink).of(&tile.figure));
        write(0.75, Type::NOTE.of(&tile.note));
        write(0.89, Type::semibold(12.0).tint(BRASS).of(format!("Key {}", index + 1)));
        (response.clicked() || pressed(ui, KEYS[index])).then_some(index)
    };
    tiles.iter().enumerate().filter_map(show).max()
}

fn reforming(ui: &mut Ui, panel: Rect, (head, body): (Rect, Rect), contest: Contest) {
    let view = contest.view;
    brackets(ui.painter(), panel, BRASS);
    if let Some(line) =
        chronicle::line(view, &News::BattleEnded { at: contest.battle.hex, winner: contest.battle.result.flatten() })
    {
        ui.painter().write_within(
            head.left_center(),
            Align2::LEFT_CENTER,
            Type::serif(25.0).of(line.headline),
            head.width(),
        );
    }
    inside(ui, body, "reforming", |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for news in contest.news() {
                if let HostNews::Reforming(host) = news {
                    let name = Type::semibold(15.0)
                        .tint(livery(host.team.first_side()).bright)
                        .of(view.level.team_name(host.team));
                    ui.add_space(4.0);
                    paragraph(ui, name.then(Type::semibold(15.0), format!(" reforms at {}", host.reformed)));
                    paragraph(ui, Type::BODY.of(reforming_text(host)));
                } else if let Some(line) = chronicle::line(view, &News::Host(news.clone())) {
                    paragraph(ui, Type::NOTE.of(format!("{}. {}.", line.headline, line.detail)));
                }
            }
        });
    });
}
