//! What a room has to say, and to whom.

use crate::{
    protocol::{Change, Frame, News, Refusal},
    run::Recording,
};

/// Names one socket. Whoever runs the room hands these out, and never the same one twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub u32);

/// Stands for a player's secret, which the room never sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlayerId(pub [u8; 32]);

/// Something that a room asks of whoever runs it.
#[derive(Debug)]
pub enum Output {
    /// Encode the frame once, and send it on each of these links.
    Send { to: Vec<LinkId>, frame: Frame },
    /// The room has already forgotten the link.
    Close { link: LinkId, refusal: Refusal },
    /// A player reached the flagpole with keys that came on schedule.
    Finish {
        player: PlayerId,
        name: String,
        recording: Recording,
    },
}

/// The news for everyone since the last frame.
#[derive(Default)]
pub struct Bulletin(Frame);

impl Bulletin {
    pub fn push(&mut self, news: News) {
        self.0.push(news);
    }

    /// Changes in a row share one item, since they are most of what a room sends.
    pub fn push_change(&mut self, change: Change) {
        match self.0.last_mut() {
            Some(News::Keys(changes)) => changes.push(change),
            _ => self.push(News::Keys(vec![change])),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self) -> Frame {
        std::mem::take(&mut self.0)
    }
}
