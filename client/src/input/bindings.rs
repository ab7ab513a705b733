//! Which physical keys do what.

use flagrush_shared::keys::Keys;

pub struct Action {
    pub label: &'static str,
    keys: Keys,
    /// `KeyboardEvent.code` values, which name a place on the keyboard whatever its layout.
    default_codes: &'static str,
}

pub const ACTIONS: [Action; 5] = [
    Action {
        label: "Left",
        keys: Keys::LEFT,
        default_codes: "ArrowLeft KeyA",
    },
    Action {
        label: "Right",
        keys: Keys::RIGHT,
        default_codes: "ArrowRight KeyD",
    },
    Action {
        label: "Jump",
        keys: Keys::JUMP,
        default_codes: "Space ArrowUp KeyW",
    },
    Action {
        label: "Attack",
        keys: Keys::ATTACK,
        default_codes: "KeyX KeyK",
    },
    Action {
        label: "Down",
        keys: Keys::DOWN,
        default_codes: "ArrowDown KeyS",
    },
];

/// For each of [`ACTIONS`], its codes separated by spaces. A missing entry means the defaults.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Bindings(Vec<String>);

impl Bindings {
    fn codes(&self, action: usize) -> impl Iterator<Item = &str> {
        self.0
            .get(action)
            .map_or(ACTIONS[action].default_codes, String::as_str)
            .split(' ')
    }

    fn action(&self, code: &str) -> Option<usize> {
        (0..ACTIONS.len()).find(|&action| self.codes(action).any(|bound| bound == code))
    }

    pub fn keys(&self, code: &str) -> Keys {
        self.action(code)
            .map_or(Keys::NONE, |action| ACTIONS[action].keys)
    }

    /// Makes `code` the key for `action`. An action that this leaves with no key gets the old ones.
    pub fn bind(&mut self, action: usize, code: &str) {
        let others = |action| {
            self.codes(action)
                .filter(|&bound| bound != code)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let codes = |index| match others(index) {
            _ if index == action => code.to_owned(),
            left if left.is_empty() => others(action),
            left => left,
        };
        self.0 = (0..ACTIONS.len()).map(codes).collect();
    }

    /// What is printed on the keys of an action.
    pub fn caps(&self, action: usize) -> Vec<&str> {
        self.codes(action).map(cap).collect()
    }
}

fn cap(code: &str) -> &str {
    match code {
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        _ => code
            .strip_prefix("Key")
            .or(code.strip_prefix("Digit"))
            .unwrap_or(code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_key_replaces_the_old_ones_and_does_one_thing() {
        let mut bindings = Bindings::default();
        bindings.bind(2, "KeyX");
        assert_eq!(
            ["KeyX", "Space", "KeyK"].map(|code| bindings.keys(code)),
            [Keys::JUMP, Keys::NONE, Keys::ATTACK]
        );
    }

    #[test]
    fn taking_the_last_key_of_an_action_swaps() {
        let mut bindings = Bindings::default();
        bindings.bind(0, "KeyQ");
        bindings.bind(1, "KeyQ");
        assert_eq!(
            (bindings.caps(0), bindings.caps(1)),
            (vec!["→", "D"], vec!["Q"])
        );
    }
}
