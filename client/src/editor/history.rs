//! Undo and redo, as whole drafts: a usual one is 3 kB, and the widest area 30 kB.

use flagrush_shared::level::Draft;

const MAX_STEPS: usize = 500;
/// The columns in all remembered drafts together: 15 MB, or 62 steps on the largest level.
const MAX_REMEMBERED_COLUMNS: usize = 1_000_000;

/// The draft on the other side of an edit, and the area that was edited.
struct Step {
    draft: Draft,
    area: usize,
}

#[derive(Default)]
pub struct History {
    past: Vec<Step>,
    future: Vec<Step>,
}

impl History {
    pub fn record(&mut self, before: Draft, area: usize) {
        self.future.clear();
        self.past.push(Step {
            draft: before,
            area,
        });
        while self.past.len() > MAX_STEPS || self.remembered_columns() > MAX_REMEMBERED_COLUMNS {
            self.past.remove(0);
        }
    }

    fn remembered_columns(&self) -> usize {
        let areas = self.past.iter().flat_map(|step| &step.draft.areas);
        areas.map(|area| area.columns.len()).sum()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Gives the area that changed, if there was anything to undo.
    pub fn undo(&mut self, draft: &mut Draft) -> Option<usize> {
        cross(&mut self.past, &mut self.future, draft)
    }

    pub fn redo(&mut self, draft: &mut Draft) -> Option<usize> {
        cross(&mut self.future, &mut self.past, draft)
    }
}

fn cross(from: &mut Vec<Step>, to: &mut Vec<Step>, draft: &mut Draft) -> Option<usize> {
    let mut step = from.pop()?;
    std::mem::swap(&mut step.draft, draft);
    let area = step.area;
    to.push(step);
    Some(area)
}
