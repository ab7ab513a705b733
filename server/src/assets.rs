//! The page's files, which the build script makes and compresses.

/// One file of the site.
pub struct Asset {
    /// Relative to the site's root.
    pub path: &'static str,
    pub plain: &'static [u8],
    /// The same under each content encoding, smallest first.
    pub encoded: &'static [(&'static str, &'static [u8])],
}

impl Asset {
    /// Whether the path holds the content's hash, so that it can be cached for good.
    pub fn is_immutable(&self) -> bool {
        self.path.starts_with("assets/")
    }
}

/// Everything that a browser is ever sent of the game.
pub struct Site {
    /// Changes whenever any file does.
    pub build: &'static str,
    /// The page's content security policy.
    pub policy: &'static str,
    pub files: &'static [Asset],
    /// Stands in for [`INDEX`] in an exported folder.
    pub folder_page: &'static str,
    /// The whole game in one file.
    pub single_page: Asset,
}

/// The path of the page itself.
pub const INDEX: &str = "index.html";

pub static SITE: Site = include!(concat!(env!("OUT_DIR"), "/site.rs"));
