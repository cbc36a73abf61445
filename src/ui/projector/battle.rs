//! A battle, as the players know it, with large dice and results.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use itertools::Itertools;

use super::{MARGIN, TEXT_SIZE};
use crate::{
    board::battlefield,
    chronicle::{Tone, battle_title, roll_lines},
    game::{Awaiting, View, armies::BattleNews, campaign::ForceId, gm::Disclosure, heroes::Rank},
    level::SideId,
    look::{Pen, Type, Words, livery, palette::*},
    rules::{Condition, Emblem, Fate, Occasion, Phase, Roll, Stance, Strategy, capitalised, list, rout_line, signed},
    ui::{
        battle::{Fight, TUMBLE, columns, die, ink_of, plaque},
        heroes::Contest,
        theme::{GAP, brackets, colour_of, cut, hp_bar, panel, split},
    },
};

/// More armies a side than this cannot be read from across a room. Those still fighting come first.
const MOST_LANES: usize = 6;

/// One army or host, as the audience is allowed to see it.
struct Card<'a> {
    side: SideId,
    emblem: Emblem,
    name: String,
    strength: Strength,
    roll: Option<(&'a Roll, String)>,
    result: (String, Tone),
}

enum Strength {
    Exact { left: i32, lost: i32, full: i32, line: i32 },
    Word(Condition),
    Hidden,
}

pub(super) fn show(painter: &Painter, screen: Rect, view: &View, elapsed: f32, attention: Option<ForceId>) {
    let Some(battle) = &view.battle else { return };
    let mut stage = screen;
    let deck_for = |stage: &mut Rect, lanes: usize| {
        let height = [96.0, 96.0, 76.0, 52.0, 46.0, 42.0][lanes.clamp(1, MOST_LANES) - 1];
        (cut::bottom(stage, (height + 6.0) * lanes as f32 + MARGIN.y + 2.0, 0.0), height)
    };
    let (cards, (deck, height), stage_name) = match (&battle.field, &battle.clash) {
        (Some(field), _) => {
            let fight = Fight { view, battle, field, elapsed };
            let shown = |column: Vec<ForceId>| {
                column
                    .into_iter()
                    .sorted_by_key(|&army| !fight.is_present(army))
                    .take(MOST_LANES)
                    .sorted()
                    .collect_vec()
            };
            let columns = columns(&battle.parties).map(shown);
            let deck = deck_for(&mut stage, columns[0].len().max(columns[1].len()));

            let ordering = matches!(view.awaiting, Awaiting::BattleOrders(_)) && elapsed.is_infinite();
            let ours = battle
                .parties
                .iter()
                .filter(|party| party.on_field && view.is_friend(party.side))
                .map(|party| party.force);
            let ordered = ours.min_by_key(|&army| Some(army) != attention).filter(|_| ordering);
            battlefield::draw_backdrop(&painter.with_clip_rect(stage), stage, view, battle.hex);
            let strip = ordered.map(|army| (army, cut::bottom(&mut stage, 82.0, 0.0)));
            armies(&painter.with_clip_rect(stage), stage, fight, &columns);
            strip.inspect(|&(army, strip)| choices(painter, strip, view, army));
            let phase = fight.phases().next().unwrap_or(field.phase);
            (
                columns.map(|column| column.into_iter().map(|army| army_card(fight, army)).collect_vec()),
                deck,
                phase.to_string(),
            )
        }
        (_, Some(clash)) => {
            let contest = Contest { view, battle, clash, elapsed, small_print: TEXT_SIZE };
            let deck = deck_for(&mut stage, contest.column(0).count());
            contest.draw_field(
                &painter.with_clip_rect(stage),
                stage,
                stage.shrink2(vec2(MARGIN.x, 6.0)).with_min_y(stage.top() + 64.0),
            );
            (
                [0, 1].map(|column| contest.column(column).map(|rank| host_card(contest, rank)).collect_vec()),
                deck,
                format!("Round {}", clash.rounds.max(1)),
            )
        }
        _ => return,
    };
    let ending = battle
        .result
        .filter(|_| elapsed > 1.0)
        .map(|winner| winner.map_or("Nobody wins".into(), |team| format!("{} wins", view.level.team_name(team))));
    banner(painter, screen, &battle_title(view, battle.hex), &ending.unwrap_or(stage_name));
    painter.rect_filled(deck, 0.0, NIGHT);
    for (mut column, cards) in split::<2>(deck.shrink2(vec2(MARGIN.x, GAP))).into_iter().zip(cards) {
        cards.iter().for_each(|card| card.draw(painter, cut::top(&mut column, height, 6.0), elapsed));
    }
}

fn armies(painter: &Painter, stage: Rect, fight: Fight, columns: &[Vec<ForceId>; 2]) {
    let lanes = columns[0].len().max(columns[1].len());
    // The cards leave the stage wide and low, so armies stand behind one another where there is no room for two rows.
    let rows = if stage.height() >= 260.0 || lanes > 3 { lanes.min(2) } else { 1 };
    let deep = lanes.div_ceil(rows.max(1));
    let ground =
        stage.shrink2(vec2(stage.width() * if deep > 1 { 0.02 } else { 0.12 }, 4.0)).with_min_y(stage.top() + 72.0);
    let size = vec2((ground.width() / 2.0 - 80.0) / deep as f32, ground.height() / rows as f32);
    for lane in 0..lanes {
        let middle = ground.center_top() + vec2(0.0, size.y * ((lane % rows) as f32 + 0.5));
        let (armies, back) =
            (columns.each_ref().map(|column| column.get(lane).copied()), 80.0 + size.x * ((lane / rows) as f32 + 0.5));
        let halves =
            [1.0, -1.0].map(|facing| (Rect::from_center_size(middle - vec2(facing * back, 0.0), size), facing));
        armies.into_iter().zip(halves).for_each(|(army, (area, facing))| {
            army.into_iter().for_each(|army| fight.draw_ranks(painter, army, area, facing))
        });
        (deep == 1).then(|| plaque(painter, middle, fight, armies));
    }
}

/// What the players can choose from for one of their armies.
fn choices(painter: &Painter, strip: Rect, view: &View, army: ForceId) {
    let Some(now) = view.posture(army) else { return };
    let mut rect = strip.shrink2(vec2(MARGIN.x, 0.0)).with_max_y(strip.bottom() - 6.0);
    panel(painter, rect, BRASS_EDGE);
    rect = rect.shrink2(vec2(10.0, 4.0));
    let head = cut::top(&mut rect, 24.0, 1.0);
    let known = now.tactics();
    let tactics = ["Standard", "Withdraw"].into_iter().chain(known.iter().map(|tactic| &*tactic.called));
    let words = Type::serif(22.0)
        .of(view.name(army))
        .then(Type::sans(TEXT_SIZE).tint(MUTED), format!("    Tactics: {}", list(tactics, "or")));
    painter.write_within(head.left_center(), Align2::LEFT_CENTER, words, head.width());
    for (&strategy, step) in Strategy::ALL.iter().zip(split::<5>(rect)) {
        let (posture, chosen) = (
            Stance { strategy, phase: now.stance.phase.max(Phase::Melee(1)), ..now.stance }.posture(),
            strategy == now.stance.strategy,
        );
        painter.rect(
            step,
            5.0,
            if chosen { CHOSEN } else { RAISED },
            Stroke::new(if chosen { 1.5 } else { 0.0 }, BRASS),
            StrokeKind::Inside,
        );
        painter.write(
            step.center(),
            Align2::CENTER_BOTTOM,
            Type::semibold(TEXT_SIZE).tint(if chosen { BRASS } else { TEXT }).of(strategy.to_string()),
        );
        painter.write(
            step.center(),
            Align2::CENTER_TOP,
            Type::sans(TEXT_SIZE).of(format!(
                "DV {} · OM {}",
                posture.dv(None, Occasion::Usual).total(),
                signed(posture.om(None, Occasion::Usual).total())
            )),
        );
    }
}

fn army_card(fight: Fight<'_>, id: ForceId) -> Card<'_> {
    let (force, army, fighter) = (&fight.view.forces[&id], &fight.view.armies[&id], fight.field.fighters[&id]);
    let attack = fight.last_phase().filter_map(|news| match news {
        BattleNews::Attack { army, roll, .. } if *army == id => {
            Some((roll, roll_lines(fight.view, news).into_iter().next()?))
        }
        _ => None,
    });
    let attack = attack.last();
    let fate = fighter
        .fate
        .filter(|_| fight.harm_done() >= 1.0)
        .map(|fate| (capitalised(fate), if fate == Fate::Victorious { Tone::Good } else { Tone::Bad }));
    let idle = (if fight.phases().next().is_some() { "No attack" } else { "" }.to_owned(), Tone::Plain);
    Card {
        side: force.side,
        emblem: force.emblem,
        name: force.name.to_string(),
        strength: match (fight.view.disclosure(force.side), army.condition) {
            (Disclosure::Everything, _) => Strength::Exact {
                left: fight.hp(id).round() as i32,
                lost: (fighter.hp_lost as f32 * fight.harm_done()) as i32,
                full: army.stats.max_hp(),
                line: army.stats.acr().whole(),
            },
            (_, Some(condition)) if army.hp > 0 => Strength::Word(condition),
            _ => Strength::Hidden,
        },
        result: fate.or(attack.as_ref().map(|(_, line)| (line.result.clone(), line.tone))).unwrap_or(idle),
        roll: attack.map(|(roll, line)| (roll, format!("vs {}", line.against))),
    }
}

fn host_card<'a>(contest: Contest<'a>, rank: &Rank) -> Card<'a> {
    let (leader, round) = (&contest.view.forces[&rank.hosts[0].0], contest.rounds().next());
    let lost = contest.just_lost(rank);
    Card {
        side: leader.side,
        emblem: leader.emblem,
        name: contest.view.level.team_name(rank.team),
        strength: match contest.view.disclosure(leader.side) {
            Disclosure::Everything => {
                Strength::Exact { left: rank.left(), lost, full: rank.start, line: rout_line(rank.start) }
            }
            Disclosure::Words => Strength::Word(Condition::of(rank.left(), rank.start, rank.start / 4)),
            Disclosure::Nothing => Strength::Hidden,
        },
        roll: round
            .and_then(|round| round.checks.iter().find(|check| check.0 == rank.team))
            .map(|(_, roll)| (roll, String::new())),
        result: match round {
            _ if rank.routed => ("Routed".into(), Tone::Bad),
            Some(_) if lost > 0 => ("Gives ground".into(), Tone::Bad),
            Some(_) => ("Holds".into(), Tone::Good),
            None => (String::new(), Tone::Plain),
        },
    }
}

impl Card<'_> {
    fn draw(&self, painter: &Painter, rect: Rect, elapsed: f32) {
        let (colours, tall) = (livery(self.side), rect.height() >= 70.0);
        painter.rect(rect, 5.0, PANEL.lerp_to_gamma(colours.cloth, 0.14), Stroke::new(1.0, RULE), StrokeKind::Inside);
        let mut body = rect.shrink2(vec2(10.0, 2.0));
        let crest = (rect.height() * 0.66).min(60.0);
        colours.counter(painter, cut::left(&mut body, crest, GAP).center(), crest, Some(self.emblem));
        // A short card has its roll beside its name instead of under it.
        let mut roll =
            if tall { cut::bottom(&mut body, rect.height() * 0.44, 1.0) } else { cut::right(&mut body, 150.0, GAP) };
        let bar = cut::bottom(&mut body, 8.0, 0.0).translate(vec2(0.0, if tall { 0.0 } else { -5.0 }));
        let size = if rect.height() > 80.0 { 26.0 } else { 20.0 };
        let figure = match self.strength {
            Strength::Exact { left, lost, full, line } => {
                hp_bar(painter, bar, (left, lost, full), line, colours.bright);
                Type::bold(size).of(left.to_string()).then(Type::sans(size).tint(MUTED), format!(" / {full}"))
            }
            Strength::Word(condition) => {
                for (quarter, part) in (0..).zip(split::<4>(bar)) {
                    painter.rect_filled(
                        part.expand2(vec2(2.0, 0.0)),
                        1.5,
                        if quarter < condition.quarters() { colours.bright } else { WELL },
                    );
                }
                Type::bold(size)
                    .tint(if condition == Condition::Wavering { colour_of(condition) } else { TEXT })
                    .of(condition.to_string())
            }
            Strength::Hidden => Words::default(),
        };
        let figure = painter.write(body.right_center(), Align2::RIGHT_CENTER, figure);
        painter.write_within(
            body.left_center(),
            Align2::LEFT_CENTER,
            Type::serif(size + 2.0).of(&self.name),
            figure.left() - body.left() - 4.0,
        );

        let landed = elapsed >= TUMBLE;
        let ink = ink_of(self.result.1, colours.bright);
        let result = Type::bold(if tall { 19.0 } else { TEXT_SIZE }).tint(ink).of(if landed {
            self.result.0.split(',').next().unwrap_or_default()
        } else {
            ""
        });
        roll.max.x = painter.write(roll.right_center(), Align2::RIGHT_CENTER, result).left() - 4.0;
        let Some((rolled, against)) = self.roll.as_ref().filter(|(rolled, _)| rolled.total() != 0) else { return };
        let sum = match rolled.die {
            0 => format!("Rolls {}", rolled.total()),
            face => {
                let size = roll.height().min(40.0);
                die(painter, cut::left(&mut roll, size - 4.0, GAP).center(), size, self.side, (face, elapsed));
                format!("{} = {}", signed(rolled.bonus.total()), rolled.total()).replace('-', "−")
            }
        };
        if landed && tall {
            let words = Type::semibold(19.0).of(sum).then(Type::sans(19.0).tint(MUTED), format!("  {against}"));
            painter.write_within(pos2(roll.left(), roll.center().y), Align2::LEFT_CENTER, words, roll.width());
        }
    }
}

/// The plate at the top of the screen.
fn banner(painter: &Painter, screen: Rect, title: &str, aside: &str) {
    let (title, aside) = (Type::serif(32.0).of(title), Type::semibold(22.0).tint(BRASS).of(aside));
    let width = (painter.lay_out(title.clone()).size().x + painter.lay_out(aside.clone()).size().x + 100.0)
        .min(screen.width() - 2.0 * MARGIN.x);
    let plate = Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, MARGIN.y), vec2(width, 46.0));
    panel(painter, plate, RULE);
    brackets(painter, plate.expand(3.0), BRASS);
    let aside = painter.write(plate.right_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, aside);
    painter.write_within(
        plate.left_center() + vec2(18.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        aside.left() - plate.left() - 30.0,
    );
}
