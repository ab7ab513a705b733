//! Where a finished time trial gained and lost against its ghost.

use super::panels;
use super::state::GameState;
use crate::ui::{self, El, el};

/// Of more checkpoints than this, only some are shown, evenly spread.
const MOST_SPLITS: usize = 5;

/// The gap at each checkpoint and at the flagpole. None if no ghost was raced.
pub fn splits(state: &GameState) -> Option<El> {
    let (ghost, own) = (state.ghost.as_ref()?, &state.recorded);
    let split = |label: &str, gap_ms| {
        el("li", "")
            .child(el("span", "muted").text(label))
            .child(panels::gap(gap_ms))
    };
    let checkpoints = shown_checkpoints(own.splits.len()).filter_map(|index| {
        let gap_ms = ghost.split_gap_ms(own, index)?;
        Some(split(&format!("Split {}", index + 1), gap_ms))
    });
    let list = el("ol", "")
        .children(checkpoints.collect())
        .child(split("Finish", ghost.gap_ms(own)?));
    let caption = ui::note("Ghost: ").child(ui::name(&ghost.name));
    Some(el("div", "splits").child(caption).child(list))
}

fn shown_checkpoints(count: usize) -> impl Iterator<Item = usize> {
    let stride = count.div_ceil(MOST_SPLITS).max(1);
    (stride - 1..count).step_by(stride)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_checkpoints_are_thinned_evenly() {
        let shown = |count| shown_checkpoints(count).collect::<Vec<_>>();
        assert!(shown(0).is_empty());
        assert_eq!(shown(5), [0, 1, 2, 3, 4]);
        assert_eq!(shown(6), [1, 3, 5]);
        assert_eq!(shown(50), [9, 19, 29, 39, 49]);
    }
}
