//! Films a race and a trap cup against bots in headless Chromium, for the README.

use std::{fs::File, io::Cursor, iter::repeat_n, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fantoccini::key::Key;
use flagrush_shared::{
    keys::{Keys, Tape},
    level::Catalog,
};
use flagrush_tests::{
    browser::{Browser, Device},
    server::{self, Server},
};

/// Two screen pixels to each pixel of the art.
const SCREEN: Device = Device {
    width: 854,
    height: 480,
    ..Device::DESKTOP
};
/// Three ticks are five hundredths of a second, the unit that a GIF counts in.
const TICKS_PER_PICTURE: usize = 3;
const DELAY_HUNDREDTHS: u16 = 5;
/// The bots go first, or the best route would leave them out of the picture.
const HEAD_START_TICKS: usize = 45;
/// How long each step of aiming a piece is shown.
const STILL_HUNDREDTHS: u16 = 45;
const AIM_STEPS: usize = 4;
const REVEAL_TICKS: usize = 90;
const TRAP_RACE_TICKS: usize = 120;
/// From 1, the best colours, to 30, the quickest.
const QUANTISER_SPEED: i32 = 4;

/// Films the start of a race and of a trap cup, as an animated GIF.
#[derive(Parser)]
struct Args {
    /// A built-in level's id
    #[arg(long, default_value = "1-1")]
    level: String,
    #[arg(long, default_value_t = 3)]
    seconds: u32,
    #[arg(default_value = "docs/race.gif")]
    file: PathBuf,
}

fn main() -> Result<()> {
    server::serve_if_asked();
    film(&Args::parse())
}

#[tokio::main]
async fn film(args: &Args) -> Result<()> {
    let (width, height) = (SCREEN.width as u16, SCREEN.height as u16);
    let mut gif = gif::Encoder::new(File::create(&args.file)?, width, height, &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let mut camera = Camera {
        browser: Browser::on(SCREEN).await,
        gif,
    };
    let server = Server::builder().this_program().start();
    film_race(&mut camera, &server, args).await?;
    film_trap_cup(&mut camera, &server).await
}

struct Camera {
    browser: Browser,
    gif: gif::Encoder<File>,
}

impl Camera {
    async fn shoot(&mut self, hundredths: u16) -> Result<()> {
        let (width, height) = (SCREEN.width as u16, SCREEN.height as u16);
        let pixels = rgb(&self.browser.screenshot().await)?;
        let mut picture = gif::Frame::from_rgb_speed(width, height, &pixels, QUANTISER_SPEED);
        picture.delay = hundredths;
        Ok(self.gif.write_frame(&picture)?)
    }

    async fn roll(&mut self, ticks: usize) -> Result<()> {
        for _ in 0..ticks / TICKS_PER_PICTURE {
            self.browser.frames(TICKS_PER_PICTURE as u32, 60).await;
            self.shoot(DELAY_HUNDREDTHS).await?;
        }
        Ok(())
    }

    /// Runs the page, unfilmed, until a script's condition holds.
    async fn cut_to(&self, condition: &str) {
        self.browser.resume_clock().await;
        self.browser.wait_for(condition).await;
        self.browser.hold_clock().await;
    }
}

async fn film_race(camera: &mut Camera, server: &Server, args: &Args) -> Result<()> {
    let catalog = Catalog::built_in();
    let entry = catalog.get(&args.level).context("no such built-in level")?;
    let best = entry.route.as_ref().context("the level has no route")?;
    let route: Tape = repeat_n(Keys::NONE, HEAD_START_TICKS)
        .chain(best.iter())
        .collect();

    let address = server.url(&format!("#bots/{}", args.level));
    camera.browser.goto(&address).await;
    camera.browser.hold_clock().await;
    let ticks = route.ticks().min(args.seconds * 60) as usize;
    for tick in (1..ticks).step_by(TICKS_PER_PICTURE) {
        let so_far: Tape = route.iter().take(tick).collect();
        camera.browser.play_ticks(&so_far).await;
        camera.shoot(DELAY_HUNDREDTHS).await?;
    }
    Ok(())
}

/// Places a hazard by the start, and then runs into it.
async fn film_trap_cup(camera: &mut Camera, server: &Server) -> Result<()> {
    camera.browser.goto(&server.url("#bots/traps")).await;
    camera.cut_to("document.querySelector('.trap-card')").await;
    for _ in 0..AIM_STEPS {
        camera.browser.press(Key::Left).await;
        camera.browser.frames(20, 60).await;
        camera.shoot(STILL_HUNDREDTHS).await?;
    }
    camera.browser.press(Key::Enter).await;
    camera.cut_to("document.querySelector('.trap-built')").await;
    camera.roll(REVEAL_TICKS).await?;
    camera.cut_to("flagrush.state().tick > 0").await;
    camera.browser.key_down(Key::Right).await;
    camera.roll(TRAP_RACE_TICKS).await
}

fn rgb(screenshot: &[u8]) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(screenshot)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("huge screenshot")?];
    let format = reader.next_frame(&mut pixels)?.color_type;
    ensure!(
        format == png::ColorType::Rgb,
        "the screenshot is {format:?}"
    );
    Ok(pixels)
}
