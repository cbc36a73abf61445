//! Reforming after a battle (H4).

use bevy_ecs::prelude::*;
use itertools::{Itertools, izip};

use super::{Host, HostNews, Reforming, clash::Clash};
use crate::{
    game::{
        News,
        campaign::{Battle, Force, March, Presence, Roster, Turn},
        report::Reports,
    },
    rules::{Levy, reforming_loss, share_loss},
};

pub(super) fn after_the_battle(
    field: Single<(&mut Battle, &Clash)>,
    roster: Res<Roster>,
    mut hosts: Query<(&mut Force, &mut Host)>,
    mut reports: ResMut<Reports>,
) {
    let (mut battle, clash) = field.into_inner();
    for rank in &clash.ranks {
        let without_rabble = |&(id, _): &(_, i32)| {
            let Ok((_, mut host)) = hosts.get_mut(roster[id]) else { return 0 };
            host.lines.retain(|line| line.source != Levy::Rabble);
            host.reformed_points().max(0)
        };
        let mut reformed = rank.hosts.iter().map(without_rabble).collect_vec();
        // If the GM calls a battle off, the defenders keep the field.
        let defends = !rank.routed && battle.parties.iter().any(|party| party.team == rank.team && !party.attacker);
        let (base, won) = (reformed.iter().sum::<i32>(), battle.winner.map_or(defends, |winner| winner == rank.team));
        let loss = reforming_loss(base, rank.start - rank.left(), rank.routed);
        share_loss(&mut reformed, loss);
        let mut now = reformed.clone();
        share_loss(&mut now, if won { 0 } else { base - loss - rank.left() });
        let (&super::Rank { team, start, casters, routed, .. }, left) = (rank, rank.left());
        let reforming = Reforming {
            team,
            start,
            left,
            routed,
            casters,
            rabble: start - casters - base,
            loss,
            reformed: base - loss,
        };
        reports.tell(News::Host(HostNews::Reforming(reforming)));

        for (&(id, _), reformed, points) in izip!(&rank.hosts, reformed, now) {
            let party = battle.parties.iter().position(|party| party.force == id);
            let (Ok((mut force, mut host)), Some(party)) = (hosts.get_mut(roster[id]), party) else { continue };
            let surplus = host.reformed_points() - reformed;
            host.take(surplus);
            (host.scattered, force.may_attack) = (reformed - points, won);
            let trapped = !won && points > 0 && !battle.retreat(party, &mut force);
            if trapped || points == 0 {
                (force.presence, battle.parties[party].on_field) = (Presence::Gone, false);
            }
            reports.tell(News::Host(HostNews::Fate {
                host: id,
                points,
                reformed,
                retreat: battle.parties[party].retreated_to,
                trapped,
            }));
        }
    }
}

pub(super) fn after_a_rest(
    turn: Res<Turn>,
    roster: Res<Roster>,
    mut hosts: Query<(&mut Force, &March, &mut Host)>,
    mut reports: ResMut<Reports>,
) {
    for entity in roster.iter() {
        let Ok((mut force, march, mut host)) = hosts.get_mut(entity) else { continue };
        if force.side == turn.side && force.on_map() && !force.may_attack && march.has_rested() {
            reports.tell(News::Host(HostNews::Reformed {
                host: force.id,
                from: host.points(),
                to: host.reformed_points(),
            }));
            (host.scattered, force.may_attack) = (0, true);
        }
    }
}
