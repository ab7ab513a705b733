//! Which part of a board is showing.

use flagrush_shared::board::BoardName;
use serde::{Deserialize, Serialize};

use crate::platform::http::escape;
use crate::platform::storage;

pub const PAGE_ROWS: u32 = 10;

const TAB_ITEM: &str = "board-query";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    board: String,
    pub offset: u32,
    pub live_only: bool,
    /// Empty for the current version.
    pub version: String,
}

impl Query {
    /// The page and filters as they were left, if this is the board that the tab last showed.
    pub fn recall(board: &BoardName) -> Self {
        let board = board.to_string();
        storage::load_for_tab(TAB_ITEM)
            .filter(|last: &Self| last.board == board)
            .unwrap_or(Self {
                board,
                ..Self::default()
            })
    }

    pub fn remember(&self) {
        storage::save_for_tab(TAB_ITEM, self);
    }

    pub fn turn_to_rank(&mut self, rank: u32) {
        self.offset = (rank - 1) / PAGE_ROWS * PAGE_ROWS;
    }

    pub fn path(&self) -> String {
        let (board, offset, live) = (escape(&self.board), self.offset, self.live_only);
        let path = format!("api/boards/{board}?offset={offset}&limit={PAGE_ROWS}&live={live}");
        match self.version.as_str() {
            "" => path,
            version => format!("{path}&version={}", escape(version)),
        }
    }
}
