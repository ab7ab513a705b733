//! The followed racer and its rivals, with their names and emotes.

use super::art;
use super::art::hero_sheet::Rim;
use super::drawer::SpriteDrawer;
use super::hero::{FINISH_MS, HeroSprite};
use super::name_tags::NameTags;
use super::paint::PLAIN;
use super::scene::{Gate, Rival, Scene, feet_of};
use super::terrain::TerrainState;
use super::view_rect::art_pixels;
use flagrush_shared::level::PX;
use flagrush_shared::run::Run;
use flagrush_shared::sim::{Activity, TICKS_PER_SECOND};

/// Any more rivals in view would only hide the track.
const MAX_RIVALS: usize = 16;
/// A rival this close to another, in art pixels, adds nothing once the view is filling up.
const MIN_SPACING: f64 = 5.0;
const GHOST_OPACITY: f64 = 0.42;
/// The top speed without coins, after friction.
const PLAIN_SPEED: i64 = 9 * PX / 2;
/// A trail's length in art pixels, for each art pixel a tick above that. A rival's has some more.
const TRAIL_STRETCH: f64 = 70.0;
const RIVAL_TRAIL: f64 = 20.0;
const MAX_TRAIL: f64 = 64.0;

/// The racers of one frame.
pub struct RacerSprites<'a> {
    pub own: HeroSprite,
    rivals: Vec<(HeroSprite, &'a Rival<'a>)>,
}

impl<'a> RacerSprites<'a> {
    /// `dead_ms` is how long the followed racer has been dead: its run may have stopped ticking.
    pub fn gather(
        drawer: &SpriteDrawer,
        scene: &Scene<'a>,
        tiles: &TerrainState,
        dead_ms: f64,
    ) -> Self {
        let figure = |run: &Run, look, feet, finish_ms: Option<f64>, dead_ms| {
            let mut figure = HeroSprite::of(drawer, run, look, feet);
            if let Some((age_ms, level)) = finish_ms.zip(run.level()) {
                figure.finish(tiles, level.pole_column, age_ms.min(2.0 * FINISH_MS));
            } else if run.racer().is_dead() {
                figure.die(dead_ms);
            }
            figure
        };
        let span = drawer.view.span();
        let mut rivals: Vec<(HeroSprite, &Rival)> =
            Vec::with_capacity(scene.rivals.len().min(MAX_RIVALS));
        for rival in scene.rivals {
            let (x, y) = feet_of((rival.x, rival.y));
            let racer = rival.run.racer();
            let is_here =
                racer.area == scene.run.racer().area && rival.run.stage() == scene.run.stage();
            let is_gone = rival.finish_ms.is_some_and(|age_ms| age_ms > FINISH_MS);
            let is_hidden = || {
                rivals
                    .iter()
                    .any(|(other, _)| (other.x - x).abs() + (other.y - y).abs() < MIN_SPACING)
            };
            if !is_here
                || is_gone
                || x < span.start - 16.0
                || x > span.end + 16.0
                || (rivals.len() >= MAX_RIVALS / 2 && is_hidden())
            {
                continue;
            }
            let dead_ms = match racer.activity {
                Activity::Dead { ticks, .. } => {
                    f64::from(ticks) * 1000.0 / f64::from(TICKS_PER_SECOND)
                }
                _ => 0.0,
            };
            rivals.push((
                figure(rival.run, rival.look, (x, y), rival.finish_ms, dead_ms),
                rival,
            ));
            if rivals.len() == MAX_RIVALS {
                break;
            }
        }
        Self {
            own: figure(
                scene.run,
                scene.look,
                scene.feet(),
                scene.finish_ms,
                dead_ms,
            ),
            rivals,
        }
    }

    pub fn draw(&self, drawer: &SpriteDrawer, scene: &Scene) {
        for &Gate { corner, is_open } in scene.gates {
            let (x, y) = feet_of(corner);
            drawer.sprite(
                art::START_GATE.frame(is_open.into()),
                x + 11.0,
                y + 1.0,
                PLAIN,
            );
        }
        let mut opacity = 1.0;
        let mut fade_to = |wanted: f64| {
            if std::mem::replace(&mut opacity, wanted) != wanted {
                drawer.opacity(wanted);
            }
        };
        for (figure, rival) in self.rivals.iter().rev() {
            let mut figure = *figure;
            fade_to(if rival.ghost { GHOST_OPACITY } else { 1.0 });
            if !rival.ghost {
                figure.rim = Rim::OwnColour;
                draw_trail(drawer, &figure, rival.run, Some(rival.look));
            }
            figure.draw(drawer);
        }
        let racer = scene.run.racer();
        let is_playing = !racer.is_dead() && scene.finish_ms.is_none();
        let mut own = self.own;
        if scene.rivals.iter().any(|rival| !rival.ghost) {
            own.rim = Rim::White;
        }
        fade_to(1.0);
        draw_trail(drawer, &own, scene.run, None);
        if is_playing && racer.comet_ticks > 0 {
            draw_comet_tail(drawer, scene, own, &mut fade_to);
            own.set_look(scene.look.wrapping_add(if racer.comet_ticks > 60 {
                drawer.animation_step(110) as u8
            } else {
                0
            }));
        }
        let blinks =
            is_playing && racer.grace_ticks > 0 && drawer.animation_step(80).is_multiple_of(2);
        fade_to(if blinks { 0.4 } else { 1.0 });
        own.draw(drawer);
        fade_to(1.0);
    }

    /// What goes over everything else.
    pub fn draw_labels(&self, drawer: &SpriteDrawer, scene: &Scene, tags: &mut NameTags) {
        let own = &self.own;
        let has_rivals = self.rivals.iter().any(|(_, rival)| !rival.ghost);
        let has_pointer = has_rivals && scene.is_own;
        if scene.name.is_empty() {
            tags.keep_clear(drawer, (own.x, own.top()));
        }
        let above = if has_pointer { 8.0 } else { 1.0 };
        tags.draw(
            drawer,
            scene.name,
            scene.look,
            scene.tag,
            (own.x, own.top() - above),
        );
        for (figure, rival) in &self.rivals {
            tags.draw(
                drawer,
                rival.name,
                rival.look,
                rival.tag,
                (figure.x, figure.top() - 1.0),
            );
        }
        for (figure, rival) in &self.rivals {
            draw_emote(drawer, rival.emote, figure);
        }
        let view_top = drawer.view.top / drawer.view.scale;
        if has_pointer || own.y < view_top {
            drawer.sprite(
                art::POINTER,
                own.x,
                (own.top() - 1.0).max(view_top + 8.0),
                PLAIN,
            );
        }
        draw_emote(drawer, scene.emote, own);
    }
}

/// Longer the faster the racer is. `look` is a rival's.
fn draw_trail(drawer: &SpriteDrawer, figure: &HeroSprite, run: &Run, look: Option<u8>) {
    let least = if look.is_some() { RIVAL_TRAIL } else { 0.0 };
    let racer = run.racer();
    let length = (least + art_pixels(racer.body.vx - PLAIN_SPEED) * TRAIL_STRETCH).min(MAX_TRAIL);
    if length >= 1.0
        && run.level().is_some()
        && !racer.is_dead()
        && !run.is_over()
        && run.interlude().is_none()
    {
        let (trail, length) = (drawer.cache.trail(look), length + 6.0);
        let height = trail.rows.end;
        drawer.stretch(
            trail,
            [0, 0, trail.width, height],
            [
                figure.x - 2.0 - length,
                figure.y - 15.0,
                length,
                height.into(),
            ],
        );
    }
}

/// After-images in other racers' colours.
fn draw_comet_tail(
    drawer: &SpriteDrawer,
    scene: &Scene,
    mut echo: HeroSprite,
    fade_to: &mut dyn FnMut(f64),
) {
    let body = scene.run.racer().body;
    for index in 1..4 {
        echo.x -= 2.0 * art_pixels(body.vx);
        echo.y -= art_pixels(body.vy);
        echo.set_look(scene.look.wrapping_add(index));
        fade_to(0.6 - 0.15 * f64::from(index));
        echo.draw(drawer);
    }
}

fn draw_emote(drawer: &SpriteDrawer, emote: Option<u8>, over: &HeroSprite) {
    if let Some(emote) = emote {
        drawer.sprite(art::BUBBLE, over.x, over.top() - 10.0, PLAIN);
        drawer.sprite(
            art::EMOTE.frame(emote.into()),
            over.x,
            over.top() - 14.0,
            PLAIN,
        );
    }
}
