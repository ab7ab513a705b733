//! Boards, ghosts and replays in the page.
