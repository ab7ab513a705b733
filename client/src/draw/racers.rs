//! The followed racer and its rivals, with their names and emotes.

use super::art;
use super::drawer::SpriteDrawer;
use super::hero::{FINISH_MS, HeroSprite};
use super::name_tags::NameTags;
use super::paint::PLAIN;
use super::scene::{Rival, Scene, feet_of};
use super::terrain::TerrainState;
use super::view_rect::art_pixels;
use flagrush_shared::run::Run;
use flagrush_shared::sim::{Activity, TICKS_PER_SECOND};

/// Any more rivals in view would only hide the track.
const MAX_RIVALS: usize = 16;
/// A rival this close to another, in art pixels, adds nothing once the view is filling up.
const MIN_SPACING: f64 = 5.0;
const GHOST_OPACITY: f64 = 0.42;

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
        // The thicker the crowd, the fainter each of its members.
        let rival_opacity = 0.8 - 0.016 * self.rivals.len() as f64;
        let mut opacity = 1.0;
        let mut fade_to = |wanted: f64| {
            if std::mem::replace(&mut opacity, wanted) != wanted {
                drawer.opacity(wanted);
            }
        };
        for (figure, rival) in self.rivals.iter().rev() {
            fade_to(if rival.ghost {
                GHOST_OPACITY
            } else {
                rival_opacity
            });
            figure.draw(drawer);
        }
        let racer = scene.run.racer();
        let is_playing = !racer.is_dead() && scene.finish_ms.is_none();
        let mut own = self.own;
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
        if scene.name.is_empty() {
            tags.keep_clear(drawer, (own.x, own.top()));
        }
        tags.draw(drawer, scene.name, scene.look, false, (own.x, own.top()));
        for (figure, rival) in &self.rivals {
            tags.draw(
                drawer,
                rival.name,
                rival.look,
                rival.bot,
                (figure.x, figure.top() - 1.0),
            );
        }
        for (figure, rival) in &self.rivals {
            draw_emote(drawer, rival.emote, figure);
        }
        let view_top = drawer.view.top / drawer.view.scale;
        if (has_rivals && scene.name.is_empty()) || own.y < view_top {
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
