//! Which physical keys do what.

use flagrush_shared::keys::Keys;

/// Something that a key can be bound to. Stored bindings are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputAction {
    Left,
    Right,
    Jump,
    Attack,
    Down,
}

impl InputAction {
    pub const ALL: [Self; 5] = [
        Self::Left,
        Self::Right,
        Self::Jump,
        Self::Attack,
        Self::Down,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Jump => "Jump",
            Self::Attack => "Attack",
            Self::Down => "Down",
        }
    }

    pub fn keys(self) -> Keys {
        match self {
            Self::Left => Keys::LEFT,
            Self::Right => Keys::RIGHT,
            Self::Jump => Keys::JUMP,
            Self::Attack => Keys::ATTACK,
            Self::Down => Keys::DOWN,
        }
    }

    /// `KeyboardEvent.code` values, which name a position on the keyboard whatever its layout.
    fn default_codes(self) -> &'static str {
        match self {
            Self::Left => "ArrowLeft KeyA",
            Self::Right => "ArrowRight KeyD",
            Self::Jump => "Space ArrowUp KeyW",
            Self::Attack => "KeyX KeyK",
            Self::Down => "ArrowDown KeyS",
        }
    }
}

/// For each [`InputAction`], its codes separated by spaces. A missing entry means the defaults.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Bindings(Vec<String>);

impl Bindings {
    pub fn codes(&self, action: InputAction) -> impl Iterator<Item = &str> {
        self.0
            .get(action as usize)
            .map_or(action.default_codes(), String::as_str)
            .split(' ')
    }

    pub fn keys(&self, code: &str) -> Keys {
        InputAction::ALL
            .into_iter()
            .find(|&action| self.codes(action).any(|bound| bound == code))
            .map_or(Keys::NONE, InputAction::keys)
    }

    /// Makes `code` the key for `action`. An action that this leaves with no key gets the old ones.
    pub fn bind(&mut self, action: InputAction, code: &str) {
        let others = |action| {
            self.codes(action)
                .filter(|&bound| bound != code)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let codes = |other| match others(other) {
            _ if other == action => code.to_owned(),
            left if left.is_empty() => others(action),
            left => left,
        };
        self.0 = InputAction::ALL.into_iter().map(codes).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_key_replaces_the_old_ones_and_does_one_thing() {
        let mut bindings = Bindings::default();
        bindings.bind(InputAction::Jump, "KeyX");
        assert_eq!(
            ["KeyX", "Space", "KeyK"].map(|code| bindings.keys(code)),
            [Keys::JUMP, Keys::NONE, Keys::ATTACK]
        );
    }

    #[test]
    fn taking_the_last_key_of_an_action_swaps() {
        let mut bindings = Bindings::default();
        bindings.bind(InputAction::Left, "KeyQ");
        bindings.bind(InputAction::Right, "KeyQ");
        assert_eq!(bindings.0[..2], ["ArrowRight KeyD", "KeyQ"]);
    }
}
