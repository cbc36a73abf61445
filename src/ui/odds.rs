//! What every screen that shows odds shares: asking for them, their bar, and the words under it.

use egui::{Align2, Color32, Painter, Rect, Stroke, Ui, vec2};
use itertools::Itertools;

use super::theme::{GAP, cut, heading, paragraph, row, touch};
use crate::{
    chronicle::{certainty, percent},
    game::{View, armies::Rehearsal, campaign::ForceId},
    level::TeamId,
    look::{Pen, Type, Words, palette::*},
    map::{Hex, Route},
    odds::{HostBattle, Odds, Question, best},
    play::{Crash, Oracle},
    rules::{Strategy, list},
};

const ORACLE: &str = "oracle";
/// The part of a bar in which neither side is driven off before night.
const HELD: Color32 = rgb(0x8fb4dc);

/// The answers so far. One set of questions is worked on at a time.
pub(super) fn ask(ui: &Ui, questions: Vec<Question>) -> Vec<Option<Odds>> {
    let id = egui::Id::new(ORACLE);
    let kept = ui.data(|data| data.get_temp::<Oracle>(id)).filter(|oracle| oracle.is_about(&questions));
    let oracle = kept.unwrap_or_else(|| Oracle::consult(questions));
    let answers = oracle.answers();
    ui.data_mut(|data| data.insert_temp(id, oracle));
    answers
}

/// Why the last questions will get no answers, once.
pub(super) fn take_crash(ui: &Ui) -> Option<Crash> {
    ui.data(|data| data.get_temp::<Oracle>(egui::Id::new(ORACLE)))?.take_crash()
}

/// For each strategy that these armies could hold, with every other army holding its own.
pub(super) fn by_strategy(ui: &Ui, battle: Rehearsal, armies: &[ForceId], team: TeamId) -> Vec<Option<Odds>> {
    let battle = battle.held();
    let question = |&strategy: &Strategy| {
        let mut held = battle.clone();
        armies
            .iter()
            .filter_map(|&army| battle.place_of(army))
            .for_each(|army| held.hold(army, |plan| plan.strategy = strategy));
        Question::Armies(held, team)
    };
    ask(ui, Strategy::ALL.iter().map(question).collect())
}

/// For the hero bonus going to each of these teams, or to none, in every round.
pub(super) fn by_bonus(ui: &Ui, battle: &HostBattle, teams: impl Iterator<Item = Option<TeamId>>) -> Vec<Option<Odds>> {
    ask(ui, teams.map(|team| Question::Hosts(battle.favouring(team))).collect())
}

/// The chance of success.
pub(super) fn chance(odds: Option<&Odds>) -> String {
    odds.map_or("…".into(), |odds| percent(odds.success(), odds.margin()))
}

/// Of the least certain.
pub(super) fn certainty_of(answers: &[Option<Odds>]) -> String {
    answers
        .iter()
        .flatten()
        .max_by(|one, other| one.margin().total_cmp(&other.margin()))
        .map_or("Sampling".into(), certainty)
}

/// From the left, the chance to win and then that the field is held; from the right, the chance to lose. Any gap between
/// them is the chance that both sides break.
pub(super) fn bar(painter: &Painter, track: Rect, odds: Option<&Odds>) {
    painter.rect_filled(track, 3.0, WELL);
    let Some(odds) = odds else { return };
    let along = |share: f64| track.left() + track.width() * share.clamp(0.0, 1.0) as f32;
    let parts = [(0.0, odds.win, GOOD), (odds.win, odds.win + odds.held, HELD), (1.0 - odds.lose, 1.0, BAD)];
    for (from, to, fill) in parts.into_iter().filter(|(from, to, _)| to - from > 0.002) {
        painter.rect_filled(track.with_min_x(along(from)).with_max_x(along(to)), 1.0, fill);
    }
}

/// What the colours of a [`bar`] stand for.
pub(super) fn bar_key(holding: &str) -> Words {
    let word = |colour| Type::semibold(12.0).tint(colour);
    word(GOOD)
        .of("win")
        .then(Type::SMALL, " · ")
        .then(word(HELD), holding)
        .then(Type::SMALL, " · ")
        .then(word(BAD), "lose")
}

/// `units` are what is lost and what is counted, as in `("hp", "phases")`.
pub(super) fn in_full(odds: &Odds, (unit, steps): (&str, &str)) -> String {
    let [ours, theirs] = &odds.losses;
    let percent = |chance| percent(chance, odds.margin());
    let mut ends = vec![format!("Wins {}", percent(odds.win))];
    if odds.held >= 0.0005 {
        ends.push(format!("{} {}", if odds.defends { "holds the field" } else { "is held off" }, percent(odds.held)));
    }
    ends.push(format!("loses {}", percent(odds.lose)));
    if odds.neither - odds.held >= 0.0005 {
        ends.push(format!("and nobody wins {}", percent(odds.neither - odds.held)));
    }
    format!(
        "{}. On average it lasts {:.1} {steps}, and costs {:.1} of {} {unit} against the enemy's {:.1} of {}.",
        ends.join(", "),
        odds.length,
        ours.mean,
        ours.of,
        theirs.mean,
        theirs.of
    )
}

/// On the card beside an enemy: the chances if a force attacked along a route.
pub(super) fn of_an_attack(ui: &mut Ui, view: &View, force: ForceId, route: &Route) {
    let (&[.., from, hex], true) = (&route.path[..], view.shows_odds()) else { return };
    let team = view.level.team(view.forces[&force].side);
    if let Some(battle) = HostBattle::attack(view, force, hex) {
        let teams = [Some(team), None, battle.teams().nth(1)];
        let answers = by_bonus(ui, &battle, teams.into_iter());
        table(ui, &["Our bonus", "No bonus", "Their bonus"].map(String::from), &answers, (Some(1), "AP"));
        paragraph(
            ui,
            Type::NOTE.of(format!(
                "{}, for the hosts alone, if the hero bonus goes that way in every round.{}",
                certainty_of(&answers),
                length(&answers[1], "rounds")
            )),
        );
    } else if let Some(battle) = view.rehearse_attack(&[force], from, hex) {
        let own = friends_at(view, hex, team).chain([force]).collect_vec();
        let answers = by_strategy(ui, battle, &own, team);
        let shown = best(&answers);
        table(ui, &Strategy::ALL.iter().map(Strategy::to_string).collect_vec(), &answers, (shown, "hp"));
        let with = if own.len() > 1 {
            format!(" With {}.", list(friends_at(view, hex, team).take(3).map(|id| view.name(id)), "and"))
        } else {
            String::new()
        };
        let note = format!(
            "{}, if the enemy stays at Standard, with no tactics or powers.{with}{}",
            certainty_of(&answers),
            length(&answers[shown.unwrap_or(2)], "phases")
        );
        paragraph(ui, Type::NOTE.of(note));
    }
}

fn friends_at(view: &View, hex: Hex, team: TeamId) -> impl Iterator<Item = ForceId> {
    view.on_map().filter(move |force| force.hex == hex && view.level.team(force.side) == team).map(|force| force.id)
}

fn length(odds: &Option<Odds>, steps: &str) -> String {
    odds.as_ref().map_or(String::new(), |odds| format!(" About {:.0} {steps}.", odds.length.max(2.0)))
}

fn table(ui: &mut Ui, names: &[String], answers: &[Option<Odds>], (lit, unit): (Option<usize>, &str)) {
    heading(ui, "Your chance to win, and mean loss");
    for (index, (name, odds)) in names.iter().zip(answers).enumerate() {
        let (mut line, lit, odds) = (row(ui, 19.0), lit == Some(index), odds.as_ref());
        touch(ui, line, &format!("{name} {}", chance(odds)), false);
        let (painter, ink) = (ui.painter(), if lit { BRASS } else { TEXT });
        painter.write(
            cut::left(&mut line, 86.0, 0.0).left_center(),
            Align2::LEFT_CENTER,
            if lit { Type::STRONG } else { Type::BODY }.tint(ink).of(name),
        );
        let loss = odds.map_or(String::new(), |odds| format!("−{:.0} {unit}", odds.losses[0].mean));
        painter.write(cut::right(&mut line, 52.0, 0.0).right_center(), Align2::RIGHT_CENTER, Type::SMALL.of(loss));
        painter.write(
            cut::right(&mut line, 54.0, GAP).right_center(),
            Align2::RIGHT_CENTER,
            Type::STRONG.tint(ink).of(chance(odds)),
        );
        bar(painter, line.shrink2(vec2(0.0, 5.0)), odds);
        painter.vline(line.center().x, line.y_range().shrink(3.0), Stroke::new(1.0, MUTED));
    }
    if answers.iter().flatten().any(|odds| odds.held >= 0.005) {
        let line = row(ui, 14.0);
        ui.painter().write(line.left_center() + vec2(86.0, 0.0), Align2::LEFT_CENTER, bar_key("held off"));
    }
}
