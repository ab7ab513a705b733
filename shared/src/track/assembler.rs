//! Chooses a track's pieces.
//!
//! A track is five legs with checkpoints between them. It dwells on two motifs, and its later legs
//! take harder pieces than its first ones.

use std::sync::Arc;

use rand::Rng;
use rand_pcg::Pcg32;

use super::{
    Grade, Motif, Piece, Role, TrackId,
    layout::Layout,
    piece::MOTIFS,
    setting::{SETTINGS, Setting, features},
};
use crate::{
    level::{Draft, Level, ROWS, Tile},
    sim::{TICKS_PER_SECOND, feel},
};

/// The pieces that each leg must have. Stretches fill the rest of its time, before the last.
const LEGS: [&[Role]; 5] = [
    &[Role::Start, Role::Stretch],
    &[Role::Fork],
    &[Role::Stretch],
    &[Role::Fork],
    &[Role::Fork, Role::Finish],
];
const LEG_TICKS: usize = 6 * TICKS_PER_SECOND as usize;
/// In clock units: three minutes.
const CLOCK: u32 = 450;

struct Assembler {
    random: Pcg32,
    grade: Grade,
    motifs: [Motif; 2],
    layout: Layout,
    used: Vec<&'static Piece>,
    /// An estimate of a good run so far.
    ticks: usize,
    coins: usize,
}

pub fn assemble(id: TrackId) -> Arc<Level> {
    let seed = u64::from(id.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut random = Pcg32::new(seed, id.grade as u64);
    Arc::new(Assembler::new(id.grade, &mut random).assemble())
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
            used: Vec::new(),
            ticks: 0,
            coins: 0,
        }
    }

    fn assemble(mut self) -> Level {
        for (leg, roles) in LEGS.into_iter().enumerate() {
            if leg > 0 {
                self.layout.add_checkpoint();
            }
            for (at, &role) in roles.iter().enumerate() {
                while at + 1 == roles.len() && self.ticks + 240 < (leg + 1) * LEG_TICKS {
                    self.add(Role::Stretch);
                }
                self.add(role);
            }
        }
        let setting = &SETTINGS[below(&mut self.random, SETTINGS.len())];
        self.dress(setting)
    }

    fn add(&mut self, role: Role) {
        let fits =
            |it: &&Piece| it.role == role && it.grade <= self.grade && self.layout.admits(it);
        let pieces: Vec<_> = Piece::all().iter().filter(fits).collect();
        let piece = pieces[below(&mut self.random, pieces.len())];
        self.layout.add(piece);
        self.used.push(piece);
        self.coins += piece.count(Tile::Coin);
        let percent = 100 + feel::coin_speed_percent(self.coins as u32) as usize;
        self.ticks += piece.columns.len() * 640 / percent;
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split(' ').collect();
        words[below(&mut self.random, words.len())]
    }

    fn dress(mut self, setting: &Setting) -> Level {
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
        (draft.areas[0].theme, draft.areas[0].columns) = (setting.theme, self.layout.columns);
        (draft.check()).unwrap_or_else(|faults| panic!("a piece has faults: {faults:?}"))
    }
}
