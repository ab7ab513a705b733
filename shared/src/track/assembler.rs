//! Chooses a track's pieces.
//!
//! A track is five legs with checkpoints between them. It dwells on two motifs, and its later legs
//! take harder pieces than its first ones.

use std::sync::Arc;

use rand::Rng;
use rand_pcg::Pcg32;

use super::{
    Grade, Motif, Piece, Role, TrackId,
    layout::{Layout, Placement},
    piece::MOTIFS,
    setting::{SETTINGS, Setting, features},
};
use crate::{
    keys::Keys,
    level::{Draft, Level, PX, ROWS, TILE, Tile},
    run::Run,
    sim::{TICKS_PER_SECOND, feel},
};

/// The last leg is a fork and the finish. Two of the others, by one of these plans, begin with a fork.
const LEGS: usize = 5;
const FORK_PLANS: [[usize; 2]; 4] = [[0, 2], [1, 2], [1, 3], [0, 3]];
/// Stretches are added to a leg until a good run would be this far into the track, for each leg so far.
const LEG_TICKS: usize = 350;
/// Half of a typical stretch, by which a leg may fall short.
const LEG_TOLERANCE_TICKS: usize = 65;
/// What a good run gains from a boost pad, and from a launcher.
const BOOST_GAIN_TICKS: usize = 24;
const LAUNCH_GAIN_TICKS: usize = 16;
/// A track that holding right and jump finishes in this long is drawn again: 130% of 35 s.
const MINDLESS_TICKS: u32 = 35 * TICKS_PER_SECOND * 130 / 100;
const MAX_DRAWS: usize = 8;
/// In clock units: three minutes.
const CLOCK: u32 = 450;

struct Assembler {
    random: Pcg32,
    grade: Grade,
    motifs: [Motif; 2],
    layout: Layout,
    /// An estimate of a good run so far.
    ticks: usize,
    coins: usize,
}

pub fn assemble(id: TrackId) -> (Arc<Level>, Vec<Placement>) {
    let seed = u64::from(id.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut random = Pcg32::new(seed, id.grade as u64);
    let mut draw = || Assembler::new(id.grade, &mut random).assemble();
    let mut draws = std::iter::repeat_with(&mut draw).take(MAX_DRAWS);
    draws
        .find(|(level, _)| needs_skill(level))
        .unwrap_or_else(draw)
}

fn needs_skill(level: &Arc<Level>) -> bool {
    let mut run = Run::race(level.clone());
    (0..MINDLESS_TICKS).for_each(|_| run.step(Keys::RIGHT | Keys::JUMP));
    run.time_ms().is_none()
}

fn below(random: &mut Pcg32, bound: usize) -> usize {
    (random.next_u32() % bound as u32) as usize
}

impl Assembler {
    fn new(grade: Grade, random: &mut Pcg32) -> Assembler {
        let first = below(random, MOTIFS.len());
        let second = (first + 1 + below(random, MOTIFS.len() - 1)) % MOTIFS.len();
        Assembler {
            random: Pcg32::new(random.next_u64(), 0),
            grade,
            motifs: [MOTIFS[first].0, MOTIFS[second].0],
            layout: Layout::default(),
            ticks: 0,
            coins: 0,
        }
    }

    fn assemble(mut self) -> (Arc<Level>, Vec<Placement>) {
        let forks = FORK_PLANS[below(&mut self.random, FORK_PLANS.len())];
        self.add(Role::Start, 0);
        for leg in 0..LEGS - 1 {
            let has_fork = forks.contains(&leg);
            self.add(if has_fork { Role::Fork } else { Role::Stretch }, leg);
            while self.ticks + LEG_TOLERANCE_TICKS < (leg + 1) * LEG_TICKS {
                self.add(Role::Stretch, leg);
            }
            self.layout.add_checkpoint();
        }
        self.add(Role::Fork, LEGS - 1);
        self.add(Role::Finish, LEGS - 1);
        let setting = &SETTINGS[below(&mut self.random, SETTINGS.len())];
        (Arc::new(self.dress(setting)), self.layout.placements)
    }

    fn add(&mut self, role: Role, leg: usize) {
        let pieces = Piece::all().iter().filter(|piece| piece.role == role);
        let weighted: Vec<_> = pieces.map(|it| (it, self.weight(it, leg))).collect();
        let mut ticket = below(&mut self.random, weighted.iter().map(|it| it.1).sum());
        for (piece, weight) in weighted {
            match ticket.checked_sub(weight) {
                Some(rest) => ticket = rest,
                None => return self.place(piece),
            }
        }
    }

    /// How likely the piece is to come next, against the others of its role.
    fn weight(&self, piece: &Piece, leg: usize) -> usize {
        let placed = &self.layout.placements;
        let is_repeat = placed.iter().any(|it| it.piece.name == piece.name);
        if is_repeat || piece.grade > self.grade || !self.layout.admits(piece) {
            return 0;
        }
        let by_grade = match (self.grade as usize - piece.grade as usize, leg) {
            (0, 0) => 1,
            (1, 0 | 1) | (0, 1) => 8,
            (0, _) => 16,
            (1, _) | (_, 0) => 2,
            _ => 1,
        };
        let by_motif = match self.motifs.iter().position(|&it| it == piece.motif) {
            Some(0) => 10,
            Some(_) => 5,
            None => 1,
        };
        by_grade * by_motif
    }

    fn place(&mut self, piece: &'static Piece) {
        let before = self.layout.columns.len();
        self.layout.add(piece);
        let length = (self.layout.columns.len() - before) * (TILE / PX) as usize;
        let percent = 100 + feel::coin_speed_percent(self.coins as u32) as usize;
        // Friction settles the speed at ten times the acceleration, which is in hundredths of a px.
        let running = length * 1000 / (feel::ACCELERATION as usize * percent);
        let gain = BOOST_GAIN_TICKS * piece.patches(Tile::Boost)
            + LAUNCH_GAIN_TICKS * piece.patches(Tile::Launcher);
        self.ticks += running - gain.min(running / 2);
        self.coins += piece.count(Tile::Coin);
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split(' ').collect();
        words[below(&mut self.random, words.len())]
    }

    fn dress(&mut self, setting: &Setting) -> Level {
        let mut draft = Draft::blank(0);
        let (place, feature) = (
            self.word(setting.places),
            self.word(features(self.motifs[0])),
        );
        (draft.name, draft.time) = (format!("{place} {feature}"), CLOCK);
        for column in &mut self.layout.columns {
            if setting.has_lava && column[ROWS - 1] == Tile::Sky {
                column[ROWS - 1] = Tile::Lava;
            }
        }
        (draft.areas[0].theme, draft.areas[0].columns) =
            (setting.theme, self.layout.columns.clone());
        (draft.check()).unwrap_or_else(|faults| panic!("a piece has faults: {faults:?}"))
    }
}
