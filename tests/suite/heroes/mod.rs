//! The Heroes rules, on scripted dice.

mod battle;
mod muster;
mod no_gm;

use hexmarch::{
    game::{
        News, Order,
        heroes::{HostNews, Rank, Word},
    },
    level::TeamId,
};

use crate::support::{Table, read_level};

const BLUE: TeamId = TeamId(0);
const RED: TeamId = TeamId(1);

/// Each host is `side name hex`, and then more of its fields. `rest` is the level's other fields.
fn on_map(row: &str, hosts: &[&str], rest: &str) -> Table {
    let host = |line: &&str| {
        let words: Vec<_> = line.splitn(4, ' ').collect();
        format!("(side: {:?}, name: {:?}, at: {:?}, {}),", words[0], words[1], words[2], words[3])
    };
    let sides = if rest.contains("sides:") { "" } else { r#"sides: [(name: "Blue"), (name: "Red")],"# };
    let hosts: String = hosts.iter().map(host).collect();
    let text = format!(
        r#"(version: 1, title: "Test", rules: "heroes", map: (terrain: [{row:?}]), {sides} hosts: [{hosts}], {rest})"#
    );
    let mut table = Table::new(read_level(&text).unwrap_or_else(|faults| panic!("{faults}")));
    table.game.seat_a_gm();
    table
}

/// Blue attacks Red. Each is given by its host's fields.
pub fn battle(blue: &str, red: &str) -> Table {
    on_map(".", &[&format!("Blue Ours 1.1 {blue}"), &format!("Red Theirs 1.1 {red}")], "single_battle: true")
}

impl Table {
    #[track_caller]
    fn call(&mut self, word: Word, dice: &[u8]) {
        self.order(Order::Call(word), dice);
    }

    fn rank(&self, team: TeamId) -> Rank {
        self.view().clash().unwrap().1.rank(team).unwrap().clone()
    }

    fn left(&self) -> [i32; 2] {
        [BLUE, RED].map(|team| self.rank(team).left())
    }

    fn points(&self, name: &str) -> i32 {
        self.view().hosts[&self.id(name)].points()
    }

    /// Each team's points after the last battle's reforming.
    fn reformed(&self) -> Vec<i32> {
        let reformed =
            |news: &News| if let News::Host(HostNews::Reforming(host)) = news { Some(host.reformed) } else { None };
        self.view().battle.unwrap().reports.iter().filter_map(|report| reformed(&report.news)).collect()
    }
}
