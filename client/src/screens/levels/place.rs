//! Where the visitor is in the gallery. The tab keeps it, so that Back and a reload return there.

use flagrush_shared::protocol::api::LevelOrder;
use serde::{Deserialize, Serialize};

use crate::platform::http::escape;
use crate::platform::storage;

pub const PAGE_LEVELS: u32 = 12;

const TAB_ITEM: &str = "gallery";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub search: String,
    pub order: LevelOrder,
    /// From 0.
    pub page: u32,
}

impl Query {
    pub fn path(&self) -> String {
        let (offset, search) = (self.page.saturating_mul(PAGE_LEVELS), escape(&self.search));
        let sort = match self.order {
            LevelOrder::Newest => "newest",
            LevelOrder::Finishers => "finishers",
        };
        format!("api/levels?offset={offset}&limit={PAGE_LEVELS}&sort={sort}&search={search}")
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Place {
    pub query: Query,
    pub scroll_px: i32,
    /// The id of the level that was last opened, whose card gets the focus back.
    pub opened: String,
}

impl Place {
    pub fn recall() -> Self {
        storage::load_for_tab(TAB_ITEM).unwrap_or_default()
    }

    pub fn remember(&self) {
        storage::save_for_tab(TAB_ITEM, self);
    }
}
