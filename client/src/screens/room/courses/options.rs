//! What a host can choose to race.

use flagrush_shared::level::{Catalog, CatalogEntry};
use flagrush_shared::protocol::{CourseChoice, RoomView, Rules};
use flagrush_shared::room::limits::TRAP_CUP_ROUNDS;
use flagrush_shared::track::{Grade, TrackId};

/// One round, or a cup.
#[derive(Clone, Debug, PartialEq)]
pub struct CourseOption {
    pub label: String,
    /// A few words under the label.
    pub detail: String,
    pub choices: Vec<CourseChoice>,
}

impl CourseOption {
    pub fn single(choice: CourseChoice, label: &str, detail: &str) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            choices: vec![choice],
        }
    }
}

pub fn formats(catalog: &Catalog) -> Vec<CourseOption> {
    let cup = |world| {
        let choices: Vec<_> = catalog
            .world(world)
            .map(|it| CourseChoice::Level(it.id.clone()))
            .collect();
        CourseOption {
            label: format!("World {world} cup"),
            detail: format!("{} races", choices.len()),
            choices,
        }
    };
    let others = [
        CourseOption {
            label: "Surprise cup".into(),
            detail: "4 new tracks".into(),
            choices: CourseChoice::surprise_cup(),
        },
        CourseOption::single(CourseChoice::Vote, "Open evening", "Vote on each race"),
        CourseOption::single(CourseChoice::Endless, "Last one standing", "Endless"),
    ];
    let traps = CourseOption {
        label: "Trap cup".into(),
        detail: "Build it, then race it".into(),
        choices: vec![CourseChoice::Traps; TRAP_CUP_ROUNDS],
    };
    [traps]
        .into_iter()
        .chain(catalog.worlds().map(cup))
        .chain(others)
        .collect()
}

pub fn levels(catalog: &Catalog) -> Vec<CourseOption> {
    let level = |entry: &CatalogEntry| {
        let label = if entry.level.name.is_empty() {
            &entry.id
        } else {
            &entry.level.name
        };
        CourseOption::single(
            CourseChoice::Level(entry.id.clone()),
            label,
            entry.world.map_or("", |_| &entry.id),
        )
    };
    catalog.entries().iter().map(level).collect()
}

/// Today's, and a new one of each grade.
pub fn tracks(today: u32) -> Vec<CourseOption> {
    let todays = CourseChoice::Level(TrackId::of_day(today).to_string());
    let new = |grade: Grade| {
        CourseOption::single(
            CourseChoice::Surprise(grade),
            "Surprise track",
            grade.name(),
        )
    };
    [CourseOption::single(todays, "Today's track", "")]
        .into_iter()
        .chain(Grade::ALL.map(new))
        .collect()
}

/// What the room is set to.
pub fn chosen(catalog: &Catalog, view: &RoomView) -> CourseOption {
    let choices: Vec<_> = view.rounds.iter().map(|it| it.choice.clone()).collect();
    let format = formats(catalog)
        .into_iter()
        .find(|it| it.choices == choices);
    let label = match (format, &view.rounds[..]) {
        (Some(format), _) => format.label,
        (None, [only]) => only.name.clone(),
        (None, _) => "Custom cup".into(),
    };
    CourseOption {
        label,
        detail: description(view),
        choices,
    }
}

fn description(view: &RoomView) -> String {
    let (count, next) = (view.rounds.len(), u32::from(view.round) + 1);
    let rules = if view.rules == Rules::Party {
        "Party"
    } else {
        "Pro"
    };
    match &view.rounds[..] {
        [only] if only.choice == CourseChoice::Endless => "Whoever lasts longest wins".into(),
        _ if view.is_open_ended() => format!("Race after race, {rules} rules"),
        _ if view.time_attack => "Time attack: your best try in three minutes".into(),
        [_] => format!("One race, {rules} rules"),
        _ if next > 1 => format!("The cup goes on with race {next} of {count}"),
        _ if view.is_trap_cup() => format!("Set a trap before each of {count} races"),
        _ => format!("{count} races, {rules} rules"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use flagrush_shared::room::Room;

    use super::*;

    #[test]
    fn whatever_the_room_is_set_to_has_a_name() {
        let catalog = Arc::new(Catalog::built_in());
        let mut view = Room::new(catalog.clone(), 0).view().clone();
        assert_eq!(chosen(&catalog, &view).label, "World 1 cup");
        view.rounds.truncate(2);
        assert_eq!(chosen(&catalog, &view).label, "Custom cup");
        view.rounds.truncate(1);
        view.rounds[0].choice = CourseChoice::Level("unlisted".into());
        assert_eq!(chosen(&catalog, &view).label, view.rounds[0].name);
    }
}
