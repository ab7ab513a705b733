//! What a host can choose to race.

use flagrush_shared::level::{Catalog, CatalogEntry};
use flagrush_shared::protocol::{CourseChoice, RoomView};

/// An option of a select: one round, or a cup.
#[derive(Clone, Debug, PartialEq)]
pub struct CourseOption {
    pub label: String,
    pub choices: Vec<CourseChoice>,
}

impl CourseOption {
    pub fn single(choice: CourseChoice, label: String) -> Self {
        let choices = vec![choice];
        Self { label, choices }
    }
}

/// Every single round: the catalog's levels, last one standing, and then the `published` levels.
pub fn rounds(catalog: &Catalog, published: &[CourseOption]) -> Vec<CourseOption> {
    let level = |entry: &CatalogEntry| {
        let label = match (entry.world, entry.level.name.as_str()) {
            (_, "") => entry.id.clone(),
            (Some(_), name) => format!("{} {name}", entry.id),
            (None, name) => name.to_owned(),
        };
        CourseOption::single(CourseChoice::Level(entry.id.clone()), label)
    };
    let endless = CourseOption::single(CourseChoice::Endless, "Endless: last one standing".into());
    let levels = catalog.entries().iter().map(level);
    (levels.chain([endless]).chain(published.iter().cloned())).collect()
}

/// The worlds' cups and then `rounds`, with the index of the option that the room is set to. That
/// one is added if it is not among them.
pub fn with_cups(
    catalog: &Catalog,
    rounds: &[CourseOption],
    view: &RoomView,
) -> (Vec<CourseOption>, usize) {
    let cup = |world| CourseOption {
        label: format!("World {world} cup"),
        choices: (catalog
            .world(world)
            .map(|it| CourseChoice::Level(it.id.clone())))
        .collect(),
    };
    let mut options: Vec<_> = catalog.worlds().map(cup).chain(rounds.to_vec()).collect();
    let choices: Vec<_> = view.rounds.iter().map(|it| it.choice.clone()).collect();
    let known = options.iter().position(|option| option.choices == choices);
    let chosen = known.unwrap_or_else(|| {
        let label = match &view.rounds[..] {
            [only] => only.name.clone(),
            _ => "Custom cup".into(),
        };
        options.push(CourseOption { label, choices });
        options.len() - 1
    });
    (options, chosen)
}

pub fn labels(options: &[CourseOption]) -> Vec<&str> {
    options.iter().map(|option| option.label.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use flagrush_shared::room::Room;

    use super::*;

    #[test]
    fn the_rooms_setting_is_always_among_the_options() {
        let catalog = Arc::new(Catalog::built_in());
        let mut view = Room::new(catalog.clone(), 0).view().clone();
        let label = |view: &RoomView| {
            let (options, chosen) = with_cups(&catalog, &rounds(&catalog, &[]), view);
            options[chosen].label.clone()
        };
        assert_eq!(label(&view), "World 1 cup");
        view.rounds.truncate(2);
        assert_eq!(label(&view), "Custom cup");
        view.rounds.truncate(1);
        assert_eq!(label(&view), format!("1-1 {}", view.rounds[0].name));
        view.rounds[0].choice = CourseChoice::Level("unlisted".into());
        assert_eq!(label(&view), view.rounds[0].name);
    }
}
