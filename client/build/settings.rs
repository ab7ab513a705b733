//! Rewrites a setting's description as a Rust constant, which the compiler then checks.

use crate::lines;
use anyhow::{Result, bail};

pub fn to_rust(name: &str, text: &str) -> Result<String> {
    let mut fields = String::new();
    // Each layer's own fields, and its strokes.
    let mut layers: Vec<(String, String)> = Vec::new();
    for (number, words) in lines(text) {
        match (&words[..], layers.last_mut()) {
            ([], _) => {}
            (["sky", colours], None) => fields += &format!("sky: b{colours:?},"),
            (["light", colour, percent], None) => {
                fields += &format!("light: b'{colour}', light_percent: {percent},");
            }
            (["deep", colour], None) => fields += &format!("deep: b'{colour}',"),
            (["ground", kind @ ("turf" | "paving"), soil, cover], None) => {
                let paved = *kind == "paving";
                fields += &format!("paved: {paved}, soil: *b{soil:?}, cover: *b{cover:?},");
            }
            (["blocks", brick, stone, pipe], None) => {
                fields += &format!("brick: *b{brick:?}, stone: *b{stone:?}, pipe: *b{pipe:?},");
            }
            (["props", props @ ..], None) => {
                fields += &format!("props: &[{}],", props.join(",").to_uppercase());
            }
            (["mote", kind], None) => fields += &format!("mote: {kind},"),
            (["layer", speed, haze, options @ ..], _) => {
                let (drifting, tall) = (options.contains(&"drifting"), options.contains(&"tall"));
                let own = format!(
                    "speed_percent: {speed}, haze_percent: {haze}, drifting: {drifting}, tall: {tall}"
                );
                layers.push((own, String::new()));
            }
            ([shape, ramp, count, y, spread, size], Some((_, strokes))) => {
                let shape = match shape.strip_prefix("stamp:") {
                    Some(sprite) => format!("Stamp({})", sprite.to_uppercase()),
                    None => shape[..1].to_uppercase() + &shape[1..],
                };
                *strokes += &format!(
                    "LayerStroke {{ shape: Shape::{shape}, ramp: *b{ramp:?}, count: {count}, y: {y}, spread: {spread}, size: {size} }},"
                );
            }
            _ => bail!("line {number}: not a line that docs/art.md describes"),
        }
    }
    let layers: String = layers
        .iter()
        .map(|(own, strokes)| format!("Layer {{ {own}, strokes: &[{strokes}] }},"))
        .collect();
    let name = name.to_uppercase();
    Ok(format!(
        "pub static {name}: ThemeArt = ThemeArt {{ {fields} layers: &[{layers}] }};\n"
    ))
}
