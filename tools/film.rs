//! Films the start of a race against bots in headless Chromium, for the README.

use std::{fs::File, io::Cursor, iter::repeat_n, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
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
/// From 1, the best colours, to 30, the quickest.
const QUANTISER_SPEED: i32 = 4;

/// Films the start of a race against bots, as an animated GIF.
#[derive(Parser)]
struct Args {
    /// A built-in level's id
    #[arg(long, default_value = "1-1")]
    level: String,
    #[arg(long, default_value_t = 4)]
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
    let catalog = Catalog::built_in();
    let entry = catalog.get(&args.level).context("no such built-in level")?;
    let best = entry.route.as_ref().context("the level has no route")?;
    let route: Tape = repeat_n(Keys::NONE, HEAD_START_TICKS)
        .chain(best.iter())
        .collect();

    let browser = Browser::on(SCREEN).await;
    let server = Server::builder().this_program().start();
    browser
        .goto(&server.url(&format!("#bots/{}", args.level)))
        .await;
    browser.hold_clock().await;

    let (width, height) = (SCREEN.width as u16, SCREEN.height as u16);
    let mut gif = gif::Encoder::new(File::create(&args.file)?, width, height, &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let ticks = route.ticks().min(args.seconds * 60) as usize;
    for tick in (1..ticks).step_by(TICKS_PER_PICTURE) {
        browser
            .play_ticks(&route.iter().take(tick).collect::<Tape>())
            .await;
        let pixels = rgb(&browser.screenshot().await)?;
        let mut picture = gif::Frame::from_rgb_speed(width, height, &pixels, QUANTISER_SPEED);
        picture.delay = DELAY_HUNDREDTHS;
        gif.write_frame(&picture)?;
    }
    Ok(())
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
