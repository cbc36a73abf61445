//! What each tool does to the hexes that it is clicked on or dragged over.

use itertools::Itertools;

use super::{
    forces::{self, Roll, Slot},
    hex_page,
    pages::Page,
    screen::Editor,
    tools::Tool,
};
use crate::{
    level::{LevelSetup, RuleSet},
    map::Hex,
    ui::armoury::Armoury,
};

/// One click or drag.
pub(super) struct Stroke {
    /// The tool that began it, since a key can pick another in the middle.
    pub tool: Tool,
    gm_only: bool,
    pub by_keys: bool,
    /// The hexes that it has crossed. A way that doubles back is shortened.
    pub trail: Vec<Hex>,
    /// What Select has picked up, by its place among [`movables`].
    carried: Option<usize>,
    /// Whether Secret is hiding hexes, rather than charting them.
    hides: bool,
    has_laid_a_way: bool,
}

impl Stroke {
    /// Whether dragging it on does anything.
    pub fn drags(&self) -> bool {
        match self.tool {
            Tool::Select => self.carried.is_some(),
            Tool::Brush | Tool::Erase | Tool::Secret | Tool::River | Tool::Road => true,
            Tool::Fill | Tool::Example | Tool::Site | Tool::Force | Tool::Label => false,
        }
    }
}

/// The hex of everything that can be dragged, the topmost last.
fn movables(setup: &mut LevelSetup) -> impl Iterator<Item = &mut Hex> {
    let labels = setup.map.labels.iter_mut().chain(&mut setup.map.gm_only.labels).map(|label| &mut label.at);
    let sites = setup.sites.iter_mut().map(|site| &mut site.at);
    let armies = setup.armies.iter_mut().map(|placed| &mut placed.at);
    labels.chain(sites).chain(armies).chain(setup.hosts.iter_mut().map(|host| &mut host.at))
}

impl Editor {
    pub(super) fn begin_stroke(&mut self, hex: Hex, by_keys: bool) {
        let (tools, setup) = (&self.tools, &mut self.draft.setup);
        let carried = movables(setup).positions(|at| *at == hex).last();
        let hides = !setup.map.gm_only.hexes.contains(&hex);
        let (tool, gm_only) = (tools.tool, tools.gm_only);
        self.canvas.stroke =
            Some(Stroke { tool, gm_only, by_keys, trail: Vec::new(), carried, hides, has_laid_a_way: false });
        match tools.tool {
            Tool::Site => setup.found_site(tools.site, hex),
            Tool::Label => hex_page::add_label(setup, hex, tools.gm_only),
            Tool::Force if setup.rules == RuleSet::Heroes => {
                let side = setup.sides.get(tools.side.0).map(|side| side.name.clone()).unwrap_or_default();
                setup.hosts.push(forces::new_host(side, hex, setup.force_names()));
            }
            Tool::Force => self.armoury = Some((Armoury::new(tools.side), Slot::new(Roll::Map, hex))),
            Tool::Fill => self.draft.paint(&self.draft.map.region(hex), tools.letter),
            _ => {}
        }
        if tool == Tool::Example {
            self.tools.examples.mark(hex, self.tools.letter);
        }
        if matches!(tool, Tool::Select | Tool::Site | Tool::Label | Tool::Force) {
            (self.selected, self.page) = (hex, Page::Hex);
        }
        self.extend_stroke(&[hex]);
    }

    fn extend_stroke(&mut self, hexes: &[Hex]) {
        let (Some(stroke), tools, draft) = (&mut self.canvas.stroke, &self.tools, &mut self.draft) else { return };
        let (grid, map) = (draft.map.grid, &mut draft.setup.map);
        for &hex in hexes {
            let doubles_back = stroke.trail.iter().rev().take(2).position(|&earlier| earlier == hex);
            stroke.trail.truncate(stroke.trail.len() - doubles_back.map_or(0, |steps| steps + 1));
            // Four arrows reach only four neighbours, so two steps round a corner stand for a step to the others.
            if stroke.by_keys
                && stroke.tool.lays_a_way()
                && let [.., before, _] = stroke.trail[..]
                && grid.distance(before, hex) == 1
            {
                stroke.trail.pop();
            }
            stroke.trail.push(hex);
        }
        let swept: std::collections::HashSet<_> =
            hexes.iter().flat_map(|&hex| grid.within(hex, tools.reach())).collect();
        match (stroke.tool, hexes.last()) {
            (Tool::Brush, _) => draft.paint(&swept.into_iter().collect_vec(), tools.letter),
            (Tool::Erase, _) => draft.setup.clear(grid, &|hex| swept.contains(&hex)),
            (Tool::Secret, _) => {
                map.gm_only.hexes.retain(|hex| !swept.contains(hex));
                map.gm_only.hexes.extend(swept.into_iter().filter(|_| stroke.hides));
                map.gm_only.hexes.sort();
            }
            (Tool::River | Tool::Road, _) => {
                let ways = match (stroke.tool, stroke.gm_only) {
                    (Tool::River, false) => &mut map.rivers,
                    (Tool::River, true) => &mut map.gm_only.rivers,
                    (_, false) => &mut map.roads,
                    (_, true) => &mut map.gm_only.roads,
                };
                ways.pop_if(|_| stroke.has_laid_a_way);
                stroke.has_laid_a_way = stroke.trail.len() > 1;
                ways.extend(stroke.has_laid_a_way.then(|| grid.turning_points(&stroke.trail)));
            }
            (Tool::Select, Some(&hex)) => {
                if let Some(at) = stroke.carried.and_then(|carried| movables(&mut draft.setup).nth(carried)) {
                    (*at, self.selected) = (hex, hex);
                }
            }
            _ => {}
        }
    }

    /// Carries the stroke on in a straight line.
    pub(super) fn drag_to(&mut self, hex: Hex) {
        let (grid, last) = (self.draft.map.grid, self.canvas.stroke.as_ref().and_then(|stroke| stroke.trail.last()));
        if let Some(&last) = last.filter(|&&last| last != hex) {
            self.extend_stroke(&grid.line(last, hex).skip(1).map(|hex| grid.nearest(hex)).collect_vec());
        }
    }
}
