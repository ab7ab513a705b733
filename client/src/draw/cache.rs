//! The images that all renderers share, each painted when it is first needed.

use super::art::hero_sheet::{Costume, Rim, paint_sheet, paint_trail};
use super::art::{self, LOOKS, Palette, Sprite, ThemeArt};
use super::canvas::{self, CanvasImage};
use super::paint::{Bitmap, FLASH, Flip};
use super::scenery::BackdropImages;
use super::view_rect::TILE;
use flagrush_shared::level::Theme;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub struct ArtCache {
    generation: u32,
    atlases: [OnceCell<CanvasImage>; 8],
    heroes: [OnceCell<CanvasImage>; 3 * Costume::COUNT],
    trails: [OnceCell<CanvasImage>; LOOKS.len() + 1],
    backdrops: [OnceCell<BackdropImages>; Theme::ALL.len()],
    bricks: [OnceCell<CanvasImage>; Theme::ALL.len()],
    glow: OnceCell<CanvasImage>,
}

/// The radius of a flame's light, in art pixels.
pub const GLOW_RADIUS: i32 = 34;

impl ArtCache {
    /// The page's one cache, or an empty one if the browser has dropped its canvases since.
    pub fn current() -> Rc<Self> {
        thread_local! {
            static CURRENT: RefCell<Rc<ArtCache>> = RefCell::new(ArtCache::empty());
        }
        CURRENT.with_borrow_mut(|cache| {
            if cache.is_stale() {
                *cache = Self::empty();
            }
            cache.clone()
        })
    }

    fn empty() -> Rc<Self> {
        Rc::new(Self {
            generation: canvas::generation(),
            atlases: [const { OnceCell::new() }; _],
            heroes: [const { OnceCell::new() }; _],
            trails: [const { OnceCell::new() }; _],
            backdrops: [const { OnceCell::new() }; _],
            bricks: [const { OnceCell::new() }; _],
            glow: OnceCell::new(),
        })
    }

    pub fn is_stale(&self) -> bool {
        self.generation != canvas::generation()
    }

    /// Every sprite, turned one way. Drawing then needs no transforms, which are slow to call.
    pub fn atlas(&self, flip: Flip) -> &CanvasImage {
        self.atlases[usize::from(flip)].get_or_init(|| {
            let whiteness = if flip & FLASH == 0 { 0 } else { 85 };
            let palette = Palette::changed(&|colour| colour.mix(art::colour(b'7'), whiteness));
            let mut atlas = Bitmap::new(art::ATLAS_SIZE.0, art::ATLAS_SIZE.1);
            Sprite::each(&mut |sprite| {
                let (x, y) = sprite.atlas_position();
                atlas.blit(&sprite.bitmap(&palette), x, y, flip);
            });
            CanvasImage::new(&atlas)
        })
    }

    pub fn hero(&self, costume: Costume, rim: Rim) -> &CanvasImage {
        self.heroes[3 * costume.index() + rim as usize]
            .get_or_init(|| CanvasImage::new(&paint_sheet(costume, rim)))
    }

    pub fn trail(&self, look: Option<u8>) -> &CanvasImage {
        let index = look.map_or(LOOKS.len(), |look| usize::from(look) % LOOKS.len());
        self.trails[index].get_or_init(|| CanvasImage::new(&paint_trail(look)))
    }

    pub fn backdrop(&self, theme: Theme) -> &BackdropImages {
        self.backdrops[theme as usize].get_or_init(|| BackdropImages::new(ThemeArt::of(theme)))
    }

    /// A brick by itself, in its outline.
    pub fn brick(&self, theme: Theme) -> &CanvasImage {
        self.bricks[theme as usize].get_or_init(|| {
            let theme_art = ThemeArt::of(theme);
            let mut brick = Bitmap::new(TILE + 2, TILE + 2);
            brick.stamp(art::BRICK, 1, 1, &theme_art.palette().with(theme_art.brick));
            brick.outline(art::colour(b'0'));
            CanvasImage::new(&brick)
        })
    }

    pub fn glow(&self) -> &CanvasImage {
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
            CanvasImage::new(&glow)
        })
    }
}
