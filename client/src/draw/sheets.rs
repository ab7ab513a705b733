//! The pictures that every stage shares, each painted when it is first needed.

use super::art::{self, Sprite};
use super::backdrop::Backdrop;
use super::hero::{Costume, paint_sheet};
use super::paint::{Bitmap, Ink};
use super::pen::{FLASH, Flip};
use super::picture::Picture;
use super::setting;
use super::window::TILE;
use flagrush_shared::level::Theme;
use std::cell::OnceCell;

pub struct Sheets {
    atlases: [OnceCell<Picture>; 8],
    heroes: [OnceCell<Picture>; Costume::COUNT],
    backdrops: [OnceCell<Backdrop>; Theme::ALL.len()],
    bricks: [OnceCell<Picture>; Theme::ALL.len()],
    glow: OnceCell<Picture>,
}

/// The radius of a flame's light, in art pixels.
pub const GLOW_RADIUS: i32 = 34;

impl Sheets {
    pub fn shared() -> &'static Self {
        thread_local! {
            static SHARED: &'static Sheets = Box::leak(Box::new(Sheets {
                atlases: [const { OnceCell::new() }; _],
                heroes: [const { OnceCell::new() }; _],
                backdrops: [const { OnceCell::new() }; _],
                bricks: [const { OnceCell::new() }; _],
                glow: OnceCell::new(),
            }));
        }
        SHARED.with(|sheets| *sheets)
    }

    /// Every sprite, turned one way. Drawing then needs no transforms, which are slow to call.
    pub fn atlas(&self, flip: Flip) -> &Picture {
        self.atlases[usize::from(flip)].get_or_init(|| {
            let whiteness = if flip & FLASH == 0 { 0 } else { 85 };
            let ink = Ink::changed(&|colour| colour.mix(art::colour(b'7'), whiteness));
            let mut atlas = Bitmap::new(art::ATLAS_SIZE.0, art::ATLAS_SIZE.1);
            Sprite::each(&mut |sprite| {
                let (x, y) = sprite.place();
                atlas.blit(&sprite.bitmap(&ink), x, y, flip);
            });
            Picture::new(&atlas)
        })
    }

    pub fn hero(&self, costume: Costume) -> &Picture {
        self.heroes[costume.index()].get_or_init(|| Picture::new(&paint_sheet(costume)))
    }

    pub fn backdrop(&self, theme: Theme) -> &Backdrop {
        self.backdrops[theme as usize].get_or_init(|| Backdrop::new(setting::of(theme)))
    }

    /// A brick by itself, in its outline.
    pub fn brick(&self, theme: Theme) -> &Picture {
        self.bricks[theme as usize].get_or_init(|| {
            let setting = setting::of(theme);
            let mut brick = Bitmap::new(TILE + 2, TILE + 2);
            brick.stamp(art::BRICK, 1, 1, &setting.ink().with(setting.brick));
            brick.outline(art::colour(b'0'));
            Picture::new(&brick)
        })
    }

    pub fn glow(&self) -> &Picture {
        self.glow.get_or_init(|| {
            let mut glow = Bitmap::new(2 * GLOW_RADIUS + 1, 2 * GLOW_RADIUS + 1);
            for ring in 1..=4 {
                glow.disc(
                    GLOW_RADIUS,
                    GLOW_RADIUS,
                    GLOW_RADIUS * ring / 4,
                    art::colour(b'h').faded(7),
                );
            }
            Picture::new(&glow)
        })
    }
}
