//! Undo and redo, as patches on the level's text, which are small enough to store with it.

use flagrush_shared::level::{Draft, Version};
use serde::{Deserialize, Serialize};

use super::patch::Patch;

pub const MAX_STEPS: usize = 500;
/// Older steps are forgotten beyond this. The latest is kept whatever its size.
pub const MAX_HISTORY_BYTES: usize = 256 << 10;
/// Roughly what a step takes in storage, besides its patch.
const STEP_BYTES: usize = 24;

/// The way to the text on the other side of an edit, and the area that was edited.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Step {
    area: u8,
    patch: Patch,
}

/// A history as it is stored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    /// A hash of the text that the patches start from.
    base: String,
    past: Vec<Step>,
    future: Vec<Step>,
}

impl Steps {
    pub fn stored_bytes(&self) -> usize {
        let bytes = |step: &Step| STEP_BYTES + step.patch.stored_bytes();
        self.past.iter().chain(&self.future).map(bytes).sum()
    }
}

#[derive(Clone, Copy)]
pub enum HistoryDirection {
    Undo,
    Redo,
}

pub struct History {
    text: String,
    steps: Steps,
}

fn hash(text: &str) -> String {
    Version::of_bytes(text.as_bytes()).to_string()
}

impl History {
    /// Steps that were stored for another text are dropped: they would garble this one.
    pub fn new(text: String, stored: Steps) -> History {
        let base = hash(&text);
        let steps = if stored.base == base {
            stored
        } else {
            Steps {
                base,
                ..Steps::default()
            }
        };
        History { text, steps }
    }

    /// The level's text after the last finished edit.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    pub fn record(&mut self, text: String, area: u8) {
        let step = self.replace_text(text, area);
        let steps = &mut self.steps;
        steps.future.clear();
        steps.past.push(step);
        while steps.past.len() > MAX_STEPS
            || steps.past.len() > 1 && steps.stored_bytes() > MAX_HISTORY_BYTES
        {
            steps.past.remove(0);
        }
    }

    pub fn can_go(&self, direction: HistoryDirection) -> bool {
        match direction {
            HistoryDirection::Undo => !self.steps.past.is_empty(),
            HistoryDirection::Redo => !self.steps.future.is_empty(),
        }
    }

    /// Returns the draft on the other side of the next step, and the area that changed.
    pub fn go(&mut self, direction: HistoryDirection) -> Option<(Draft, u8)> {
        let Step { area, patch } = self.stacks(direction).0.pop()?;
        let patched = patch.apply(&self.text);
        let Some((draft, text)) = patched.and_then(|text| Some((Draft::parse(&text).ok()?, text)))
        else {
            // The steps behind a damaged one cannot be reached either.
            self.stacks(direction).0.clear();
            return None;
        };
        let way_back = self.replace_text(text, area);
        self.stacks(direction).1.push(way_back);
        Some((draft, area))
    }

    /// The stack to take a step from, and the one that gets its reverse.
    fn stacks(&mut self, direction: HistoryDirection) -> (&mut Vec<Step>, &mut Vec<Step>) {
        let Steps { past, future, .. } = &mut self.steps;
        match direction {
            HistoryDirection::Undo => (past, future),
            HistoryDirection::Redo => (future, past),
        }
    }

    /// Returns the step that leads back.
    fn replace_text(&mut self, text: String, area: u8) -> Step {
        let patch = Patch::between(&text, &self.text);
        self.steps.base = hash(&text);
        self.text = text;
        Step { area, patch }
    }
}
