//! What is printed on the player's keys.

/// Keyboards for the scripts from here up also carry the US letters, which are the ones shown.
const FIRST_NON_LATIN: char = '\u{250}';

/// `[code, label]` for each key that is known to differ from a US keyboard's.
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct KeyboardLayout(Vec<Vec<String>>);

impl KeyboardLayout {
    pub fn label<'a>(&'a self, code: &'a str) -> &'a str {
        let known = self.0.iter().find_map(|entry| match &entry[..] {
            [known, label] if known == code => Some(label.as_str()),
            _ => None,
        });
        known.unwrap_or_else(|| us_label(code))
    }

    /// Notes that the key at `code` types `key` when unshifted. Returns whether that is news.
    pub fn learn(&mut self, code: &str, key: &str) -> bool {
        let mut characters = key.chars();
        let is_printed = matches!(
            (characters.next(), characters.next()),
            (Some('!'..FIRST_NON_LATIN), None)
        );
        let label = key.to_ascii_uppercase();
        // The number pad keeps its own names, to tell its digits from the top row's.
        if !is_printed || code.starts_with("Numpad") || self.label(code) == label {
            return false;
        }
        self.0
            .retain(|entry| entry.first().is_some_and(|known| known != code));
        if label != us_label(code) {
            self.0.push(vec![code.into(), label]);
        }
        true
    }
}

fn us_label(code: &str) -> &str {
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
    fn labels_follow_the_layout_and_back() {
        let mut layout = KeyboardLayout::default();
        assert!(layout.learn("KeyA", "q") && !layout.learn("KeyA", "Q"));
        assert!(layout.learn("Semicolon", "ö"));
        assert_eq!(
            ["KeyA", "Semicolon", "KeyD"].map(|code| layout.label(code)),
            ["Q", "ö", "D"]
        );
        assert!(layout.learn("KeyA", "a"));
        assert_eq!((layout.label("KeyA"), layout.0.len()), ("A", 1));
    }

    #[test]
    fn keys_that_print_no_latin_character_keep_their_names() {
        let mut layout = KeyboardLayout::default();
        for (code, key) in [
            ("Space", " "),
            ("ArrowUp", "ArrowUp"),
            ("Quote", "Dead"),
            ("Numpad4", "4"),
            ("KeyW", "ц"),
        ] {
            assert!(!layout.learn(code, key), "{code}");
        }
    }
}
