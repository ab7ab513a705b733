//! Puts the client and `static/` together into the files of the site.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use sha2::{Digest, Sha256};

use crate::{client::Client, shrink::strip};

/// What every copy of the page may do, whatever it may load.
const BASE_POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'; font-src data:";
const SITE_SOURCES: &str = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; manifest-src 'self'; worker-src 'self'";

pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Site {
    /// Changes whenever any file does.
    pub build: String,
    pub policy: String,
    pub files: Vec<File>,
    /// Stands in for `index.html` in an exported folder.
    pub folder_page: String,
    /// The whole game in one file.
    pub single_page: String,
}

pub fn assemble(sources: &Path, client: Client) -> Result<Site> {
    let text = |name: &str| read_text(&sources.join(name));
    let icon =
        |size: u32| fs::read(sources.join(format!("art/icon-{size}.png"))).unwrap_or_default();

    let script_text = strip(&(client.glue + &text("loader.js")?));
    let style_text = strip(&styles(&sources.join("styles"))?);
    let wasm = hashed("game", "wasm", client.wasm);
    let script = hashed("game", "js", script_text.clone().into());
    let style = hashed("game", "css", style_text.clone().into());
    let small_icon = hashed("icon-192", "png", icon(192));
    let large_icon = hashed("icon-512", "png", icon(512));
    let preview = hashed("preview", "png", fs::read(sources.join("art/preview.png"))?);
    let preview_tags = format!(
        r#"<meta property="og:image" content="{}">
<meta name="twitter:card" content="summary_large_image">"#,
        preview.path
    );
    let manifest = strip(&text("manifest.webmanifest")?)
        .replace("{{icon-192}}", &small_icon.path)
        .replace("{{icon-512}}", &large_icon.path);
    let (template, worker) = (strip(&text("index.html")?), strip(&text("sw.js")?));

    let assets = [&wasm, &script, &style, &small_icon, &large_icon].map(|file| file.path.as_str());
    let build = short_hash(
        (assets.concat()
            + &preview_tags
            + &manifest
            + &template
            + &worker
            + BASE_POLICY
            + SITE_SOURCES)
            .as_bytes(),
    );
    let page = |exported: &str, policy: &str, links: &str| {
        template
            .replace("{{build}}", &build)
            .replace("{{exported}}", exported)
            .replace("{{policy}}", policy)
            .replace("{{links}}", links)
    };

    let policy = format!("{BASE_POLICY}; {SITE_SOURCES}");
    // The wasm is nearly all of the download, so it is asked for first.
    let links = format!(
        r#"<link id="wasm" rel="preload" href="{}" as="fetch" crossorigin>
<link rel="stylesheet" href="{}">
<script type="module" src="{}"></script>
<link rel="icon" href="{icon}">
<link rel="apple-touch-icon" href="{icon}">
<link rel="manifest" href="manifest.webmanifest" crossorigin="use-credentials">
{preview_tags}"#,
        wasm.path,
        style.path,
        script.path,
        icon = small_icon.path,
    );
    let single_policy = format!(
        "{BASE_POLICY}; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data: blob:; connect-src data:",
        policy_hash(&script_text),
        policy_hash(&style_text),
    );
    let single_links = format!(
        r#"<link rel="icon" href="data:image/png;base64,{}">
<style>{style_text}</style>
<script type="module">{script_text}</script>
<link id="wasm" rel="alternate" href="data:application/wasm;base64,{}">"#,
        BASE64.encode(&small_icon.bytes),
        BASE64.encode(&wasm.bytes),
    );

    let worker = worker
        .replace("{{build}}", &build)
        .replace("{{assets}}", &assets.join(" "));
    let entries = [
        ("index.html", page("", &policy, &links)),
        ("manifest.webmanifest", manifest),
        ("sw.js", worker),
    ];
    let mut files = vec![wasm, script, style, small_icon, large_icon, preview];
    files.extend(entries.map(|(path, text)| File {
        path: path.to_owned(),
        bytes: text.into(),
    }));
    Ok(Site {
        folder_page: page(r#" data-exported="folder""#, &policy, &links),
        single_page: page(r#" data-exported="file""#, &single_policy, &single_links),
        build,
        policy,
        files,
    })
}

/// Every style sheet, in name order.
fn styles(folder: &Path) -> Result<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "css"));
    paths.sort();
    paths
        .iter()
        .map(|path| Ok(read_text(path)? + "\n"))
        .collect()
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn hashed(stem: &str, extension: &str, bytes: Vec<u8>) -> File {
    let path = format!("assets/{stem}-{}.{extension}", short_hash(&bytes));
    File { path, bytes }
}

fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..6])
}

/// How a content security policy names an inline script or style.
fn policy_hash(inline: &str) -> String {
    format!("'sha256-{}'", BASE64.encode(Sha256::digest(inline)))
}
