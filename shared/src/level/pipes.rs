//! Marked pipes: where each leads, and how far along a racer in a side area is.

use super::{Area, Cell, Problem, TILE, Tile, fault::Faults};

/// A way from one pipe to another. Both cells are the left halves of the mouths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PipeLink {
    pub entrance: Cell,
    pub exit: Cell,
}

pub(super) fn links(areas: &[Area], faults: &mut Faults) -> Vec<PipeLink> {
    let mut entrances = Vec::new();
    let mut exits = [None; 10];
    for area in areas {
        for (cell, tile) in area.cells() {
            let near = |right: i32, down: i32| area.tile(cell.column + right, cell.row + down);
            let is_marked = |tile: Tile| matches!(tile, Tile::Entrance | Tile::Exit);
            if is_marked(tile) {
                match near(1, 0).link() {
                    None => faults.on(cell, Problem::HalfAMouth),
                    Some(number) if tile == Tile::Entrance => entrances.push((number, cell)),
                    Some(number) if exits[number as usize].is_some() => {
                        faults.on(cell, Problem::RepeatedExit(number));
                    }
                    Some(number) => exits[number as usize] = Some(cell),
                }
            } else if tile.link().is_some() && !is_marked(near(-1, 0)) {
                faults.on(cell, Problem::HalfAMouth);
            }
            if tile == Tile::Exit && (near(0, -1).is_solid() || near(1, -1).is_solid()) {
                faults.on(cell, Problem::BlockedExit);
            }
        }
    }
    for (number, exit) in (0..).zip(exits) {
        if let Some(exit) = exit.filter(|_| entrances.iter().all(|&(to, _)| to != number)) {
            faults.on(exit, Problem::NoEntrance(number));
        }
    }
    let mut links = Vec::new();
    for (number, entrance) in entrances {
        match exits[number as usize] {
            Some(exit) => links.push(PipeLink { entrance, exit }),
            None => faults.on(entrance, Problem::NoExit(number)),
        }
    }
    links
}

/// Lays a side area along the main one: crossing it from the pipe that brings a racer in to the
/// pipe that takes them on counts as running from where they left to where they will come back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ProgressSpan {
    arrival_x: i64,
    departure_x: i64,
    arrival_progress: i64,
    departure_progress: i64,
}

impl ProgressSpan {
    pub fn progress_at(&self, x: i64) -> i64 {
        const PARTS: i64 = 1 << 16;
        let crossed = ((x - self.arrival_x) * PARTS).checked_div(self.departure_x - self.arrival_x);
        let gained = self.departure_progress - self.arrival_progress;
        self.arrival_progress + gained * crossed.unwrap_or(0).clamp(0, PARTS) / PARTS
    }
}

/// The shortest chain of pipes between a side area and the main one.
#[derive(Clone, Copy)]
struct Chain {
    pipes: i64,
    /// The racer's x at its end in the side area, and at its end in the main area.
    side_x: i64,
    main_x: i64,
}

/// A span for each area but the first. Areas in a row share the distance equally.
pub(super) fn spans(areas: usize, links: &[PipeLink]) -> Vec<ProgressSpan> {
    let ways_in = chains(areas, links, |link| (link.entrance, link.exit));
    let ways_out = chains(areas, links, |link| (link.exit, link.entrance));
    let span = |area: usize| {
        let way_in = ways_in[area]?;
        let way_out = ways_out[area].unwrap_or(way_in);
        let in_a_row = way_in.pipes + way_out.pipes - 1;
        let after = |done: i64| way_in.main_x + (way_out.main_x - way_in.main_x) * done / in_a_row;
        Some(ProgressSpan {
            arrival_x: way_in.side_x,
            departure_x: way_out.side_x,
            arrival_progress: after(way_in.pipes - 1),
            departure_progress: after(way_in.pipes),
        })
    };
    (1..areas)
        .map(|area| span(area).unwrap_or_default())
        .collect()
}

/// Searches outward from the main area; `ends` gives a link's nearer and further pipe.
fn chains(
    areas: usize,
    links: &[PipeLink],
    ends: fn(&PipeLink) -> (Cell, Cell),
) -> Vec<Option<Chain>> {
    let mut chains: Vec<Option<Chain>> = vec![None; areas];
    let racer_x = |mouth: Cell| mouth.x() + TILE / 2;
    for pipes in 1..areas as i64 {
        for (near, far) in links.iter().map(ends) {
            let main_x = match chains[usize::from(near.area)] {
                _ if near.area == 0 => racer_x(near),
                Some(chain) if chain.pipes == pipes - 1 => chain.main_x,
                _ => continue,
            };
            let side_x = racer_x(far);
            chains[usize::from(far.area)].get_or_insert(Chain {
                pipes,
                side_x,
                main_x,
            });
        }
    }
    chains
}
