//! Orders that stop to ask for a die from the table, or for the GM's word.

use std::sync::Arc;

use super::{
    Awaiting, Entry, Game, Order, Question, Refusal, Reply, Report,
    dice::{Asked, Dice},
    gm::Arrangements,
    report::Reports,
};

/// An order that is waiting for a die, or for the GM.
pub(super) struct Pending {
    pub order: Order,
    pub replies: Vec<Reply>,
    /// What each reply was to.
    answered: Vec<Asked>,
    pub asked: Asked,
    /// The reports from before the question.
    pub so_far: Vec<Arc<Report>>,
}

/// What is kept of a waiting order that an override has come before.
#[derive(Default)]
pub(super) struct Interruption {
    /// Until the override is through.
    order: Option<Order>,
    /// Each is given again only to the question that it was for.
    replies: Vec<(Asked, Reply)>,
}

impl Game {
    /// Answers [`Awaiting::Die`] or [`Awaiting::Gm`].
    pub fn answer(&mut self, reply: Reply) -> Result<Vec<Arc<Report>>, Refusal> {
        match (self.awaiting(), reply) {
            (Awaiting::Die(Question { faces, .. }), Reply::Die(face)) if (1..=faces).contains(&face) => {}
            (Awaiting::Die(_), Reply::RollForMe) | (Awaiting::Gm(_), Reply::Yes | Reply::No) => {}
            (Awaiting::Die(Question { faces, .. }), _) => return Err(format!("A d{faces} shows 1 to {faces}.").into()),
            _ => return Err("That has not been asked.".into()),
        }
        let Pending { order, mut replies, .. } = self.pending.take().ok_or("Nothing has been asked.")?;
        replies.push(reply);
        let mut reports = self.run(order, replies, self.settings.gm);
        reports.extend(self.carry_on());
        Ok(reports)
    }

    pub(super) fn interrupt(&mut self) {
        if let Some(Pending { order, replies, answered, .. }) = self.pending.take() {
            self.interruption.order.get_or_insert(order);
            self.interruption.replies.splice(..0, answered.into_iter().zip(replies));
        }
    }

    /// Goes on with an interrupted order, as far as the replies that it had will take it.
    pub(super) fn carry_on(&mut self) -> Vec<Arc<Report>> {
        let (mut reports, gm) = (Vec::new(), self.settings.gm);
        if self.pending.is_none()
            && let Some(order) = self.interruption.order.take()
            && self.check(&order).is_ok()
        {
            reports = self.run(order, Vec::new(), gm);
        }
        while self.interruption.order.is_none()
            && let Some(Pending { asked, .. }) = &self.pending
            && let Some(given) = self.interruption.replies.iter().position(|(earlier, _)| earlier.is_about(*asked))
            && let Some(Pending { order, mut replies, .. }) = self.pending.take()
        {
            replies.push(self.interruption.replies.remove(given).1);
            reports = self.run(order, replies, gm);
        }
        if self.pending.is_none() {
            self.interruption = Interruption::default();
        }
        reports
    }

    /// Systems never wait: lacking a reply they carry on with a stand-in, and the whole order is then taken back.
    pub(super) fn run(&mut self, order: Order, replies: Vec<Reply>, gm: bool) -> Vec<Arc<Report>> {
        let (before, table_dice) = (self.snapshot(), self.world.resource::<Arrangements>().table_dice.clone());
        self.world.resource_mut::<Dice>().begin_order(table_dice, gm, &replies);
        order.carry_out(&mut self.world);
        self.world.clear_trackers();
        let mut reports = Reports::take(&mut self.world);
        match self.world.resource_mut::<Dice>().end_order() {
            Ok(dice) => {
                let explored = before.has_explored_less_than(&self.world);
                self.remember(
                    before,
                    Entry { order: Some(order), replies, gm, explored, dice, reports: reports.clone() },
                );
                reports
            }
            Err((asked, real_dice)) => {
                before.restore(&mut self.world);
                let counted = reports.iter().scan(0, |dice, report| {
                    Some(std::mem::replace(dice, *dice + report.news.dice()) + report.news.dice().max(1))
                });
                reports.truncate(counted.take_while(|&dice| dice <= real_dice).count());
                let answered = std::mem::take(&mut self.world.resource_mut::<Dice>().answered);
                self.pending = Some(Pending { order, replies, answered, asked, so_far: reports });
                Vec::new()
            }
        }
    }
}
