//! Puts the hero together from parts, in every pose, for one costume.

use super::looks::{LOOKS, Look};
use super::palette::{Palette, colour};
use super::sprite;
use crate::draw::paint::{Bitmap, MIRROR, PLAIN};

/// The side of the square that holds a pose. The feet are at the middle of its bottom edge.
pub const CELL: i32 = 32;
const TRAIL_LENGTH: i32 = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Small,
    Big,
    Ember,
    Hunter,
}

#[derive(Clone, Copy)]
pub struct Costume {
    pub look: u8,
    pub form: Form,
}

/// A second outline, which tells racers apart in a crowd.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rim {
    None,
    White,
    OwnColour,
}

impl Costume {
    pub const COUNT: usize = LOOKS.len() * 4;

    pub fn index(self) -> usize {
        usize::from(self.look) % LOOKS.len() * 4 + self.form as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pose {
    Stand,
    Breathe,
    Blink,
    Stride1,
    Stride2,
    Stride3,
    Stride4,
    Stride5,
    Stride6,
    Rise,
    Fall,
    Skid,
    Pole,
    Sprawl,
    WindUp,
    Lash,
    Cheer,
}

/// For each pose: its frames of the body, head, ears and scarf, and how far the head leans and sinks.
const PARTS: [[i8; 6]; Pose::Cheer as usize + 1] = [
    [0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 1],
    [0, 1, 1, 0, 0, 0],
    [1, 2, 2, 1, 1, 0],
    [2, 2, 3, 2, 1, 1],
    [3, 2, 4, 3, 1, 0],
    [4, 2, 2, 1, 1, 0],
    [5, 2, 3, 2, 1, 1],
    [6, 2, 4, 3, 1, 0],
    [7, 0, 5, 3, 0, 0],
    [8, 0, 6, 4, 0, 0],
    [9, 3, 7, 0, -1, 1],
    [10, 4, 6, 4, 0, 0],
    [11, 3, 6, 4, 0, 0],
    [12, 2, 0, 0, -1, 0],
    [13, 2, 2, 1, 2, 1],
    [7, 4, 6, 3, 0, 0],
];

/// Streaks that thin out to the left, for behind a fast racer. Without a look they are gold.
pub fn paint_trail(look: Option<u8>) -> Bitmap {
    let ramp = look.map_or(*b"ghij", |look| Look::numbered(look).fur);
    let mut trail = Bitmap::new(TRAIL_LENGTH, 12);
    for (y, height, start, shade) in [(0, 1, 14, 3), (4, 3, 0, 2), (10, 1, 8, 3)] {
        for x in start..TRAIL_LENGTH {
            let opacity = 35 + 60 * (x - start) / (TRAIL_LENGTH - start);
            trail.rect(
                x,
                y,
                1,
                height,
                colour(ramp[shade]).faded(opacity / 20 * 20 + 10),
            );
        }
    }
    trail
}

/// Every pose in a row, facing right, and below them the same facing left.
pub fn paint_sheet(costume: Costume, rim: Rim) -> Bitmap {
    let mut sheet = Bitmap::new(CELL * PARTS.len() as i32, 2 * CELL);
    for (column, parts) in (0..).zip(&PARTS) {
        let mut cell = paint_parts(costume, parts);
        match rim {
            Rim::None => {}
            Rim::White => cell.outline(colour(b'7')),
            Rim::OwnColour => cell.outline(colour(Look::numbered(costume.look).fur[2])),
        }
        sheet.blit(&cell, column * CELL, 0, PLAIN);
        sheet.blit(&cell, column * CELL, CELL, MIRROR);
    }
    sheet
}

pub fn paint_pose(costume: Costume, pose: Pose) -> Bitmap {
    paint_parts(costume, &PARTS[pose as usize])
}

fn paint_parts(
    Costume { look, form }: Costume,
    &[body, head, ears, scarf, lean, sink]: &[i8; 6],
) -> Bitmap {
    let colours = Look::numbered(look);
    let plain = Palette::plain();
    let fur = plain.with(colours.fur);
    let cloth = plain.swapped(b"fghi", &colours.scarf);
    let (suit, cape) = match form {
        Form::Small | Form::Big => (fur.clone(), cloth.clone()),
        Form::Ember => (plain.with(*b"ghij"), plain.swapped(b"fghi", b"cdhj")),
        Form::Hunter => (plain.with(*b"JKLM"), plain.swapped(b"fghi", b"abbc")),
    };
    let is_tall = form != Form::Small;
    // A tall hero has the same body, with some rows drawn twice.
    let rows: &[u8] = if is_tall {
        &[0, 1, 1, 2, 3, 3, 4, 5, 5, 6, 7]
    } else {
        &[0, 1, 2, 3, 4, 5, 6, 7]
    };
    let (lean, sink) = (i32::from(lean), i32::from(sink));
    let neck = CELL - 1 - rows.len() as i32;
    let (head_x, head_y) = (10 + lean, neck - 9 + sink);

    let mut cell = Bitmap::new(CELL, CELL);
    if is_tall {
        cell.stamp(
            sprite::HERO_CAPE.frame([0, 1, 2, 1, 3][scarf as usize]),
            5,
            neck - 2,
            &cape,
        );
    }
    let ears_ink = if form == Form::Ember {
        suit.swapped(b"H", b"d")
    } else {
        fur.clone()
    };
    cell.stamp(
        sprite::HERO_EARS.frame(ears as u32),
        head_x - 7,
        head_y - if is_tall { 4 } else { 6 },
        &ears_ink,
    );
    let body = sprite::HERO_BODY.frame(body as u32).bitmap(&suit);
    for (y, &row) in (neck..).zip(rows) {
        (0..body.width).for_each(|x| cell.put(8 + x, y, body.get(x, row.into())));
    }
    cell.stamp(sprite::HERO_HEAD.frame(head as u32), head_x, head_y, &fur);
    cell.stamp(
        sprite::HERO_SCARF.frame(scarf as u32),
        6 + lean / 2,
        neck - 2 + sink,
        &cloth,
    );
    cell.stamp(
        sprite::HERO_HAT.frame(look.into()),
        head_x - 1,
        head_y - 4,
        &plain,
    );
    cell.outline(plain.colour(b'0'));
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pose_is_taller_than_fifty_game_pixels() {
        for look in 0..12 {
            for form in [Form::Small, Form::Big, Form::Ember, Form::Hunter] {
                for parts in &PARTS {
                    // The line under the feet is drawn on the ground.
                    let top = paint_parts(Costume { look, form }, parts)
                        .painted_rows()
                        .start;
                    assert!(2 * (CELL - 1 - top) <= 50, "look {look}, {form:?}");
                }
            }
        }
    }

    #[test]
    fn every_look_has_a_hat_of_its_own_shape() {
        assert_eq!(sprite::HERO_HAT.frames() as usize, LOOKS.len());
        let shape = |look| -> Vec<bool> {
            let hat = sprite::HERO_HAT.frame(look).bitmap(&Palette::plain());
            hat.bytes(0..hat.height)
                .chunks(4)
                .map(|pixel| pixel[3] > 0)
                .collect()
        };
        for look in 0..12 {
            assert!(
                (0..look).all(|other| shape(other) != shape(look)),
                "look {look}"
            );
        }
    }
}
