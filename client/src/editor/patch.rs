//! The difference between two versions of a level's text.

use serde::{Deserialize, Serialize};

/// Roughly what a splice takes in storage, besides its text.
const SPLICE_BYTES: usize = 16;

/// A byte offset, how many bytes to remove there, and what to put in their place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Splice(u32, u32, String);

/// Splices in rising order, which do not overlap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Patch(Vec<Splice>);

impl Patch {
    /// An edit touches a short stretch of a few rows, so rows are compared one by one if they pair up.
    pub fn between(from: &str, to: &str) -> Patch {
        if from.matches('\n').count() != to.matches('\n').count() {
            return Patch(splice(0, from, to).into_iter().collect());
        }
        let (mut splices, mut offset) = (Vec::new(), 0);
        for (old, new) in from.split('\n').zip(to.split('\n')) {
            splices.extend(splice(offset, old, new));
            offset += old.len() + 1;
        }
        Patch(splices)
    }

    /// None if the patch does not fit the text, which only damaged storage can cause.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (mut patched, mut copied) = (String::new(), 0);
        for Splice(at, removed, inserted) in &self.0 {
            patched += text.get(copied..*at as usize)?;
            patched += inserted;
            copied = at.checked_add(*removed)? as usize;
        }
        Some(patched + text.get(copied..)?)
    }

    pub fn stored_bytes(&self) -> usize {
        let bytes = |Splice(.., inserted): &Splice| SPLICE_BYTES + inserted.len();
        self.0.iter().map(bytes).sum()
    }
}

fn splice(offset: usize, old: &str, new: &str) -> Option<Splice> {
    let start = common_bytes(&mut old.chars().zip(new.chars()));
    let (old, new) = (&old[start..], &new[start..]);
    let end = common_bytes(&mut old.chars().rev().zip(new.chars().rev()));
    let (removed, inserted) = (old.len() - end, &new[..new.len() - end]);
    (old != new).then(|| Splice((offset + start) as u32, removed as u32, inserted.into()))
}

fn common_bytes(pairs: &mut dyn Iterator<Item = (char, char)>) -> usize {
    let same = pairs.take_while(|(old, new)| old == new);
    same.map(|(letter, _)| letter.len_utf8()).sum()
}
