//! The short code that names a room.

/// Without vowels no code spells a word, and none is taken for a 0 or a 1.
const LETTERS: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

/// Public rooms are this and one letter. Its vowels keep them apart from all others.
const PUBLIC: &[u8; 4] = b"RACE";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoomCode([u8; RoomCode::LENGTH]);

impl RoomCode {
    pub const LENGTH: usize = 5;

    pub fn from_random(mut random: u64) -> RoomCode {
        RoomCode([(); Self::LENGTH].map(|()| {
            let letter = LETTERS[(random % LETTERS.len() as u64) as usize];
            random /= LETTERS.len() as u64;
            letter
        }))
    }

    /// The public rooms, in the order in which a page tries them.
    pub fn public_rooms() -> impl Iterator<Item = RoomCode> {
        let [r, a, c, e] = *PUBLIC;
        LETTERS
            .iter()
            .map(move |&last| RoomCode([r, a, c, e, last]))
    }

    pub fn is_public(self) -> bool {
        RoomCode::public_rooms().any(|code| code == self)
    }

    /// Reads a code in either case and at either width, with any spaces or punctuation.
    pub fn parse(typed: &str) -> Option<RoomCode> {
        let mut letters = typed.chars().map(narrow).filter(|c| c.is_alphanumeric());
        let mut code = [0; Self::LENGTH];
        for letter in &mut code {
            *letter = u8::try_from(letters.next()?.to_ascii_uppercase()).ok()?;
        }
        let is_code = code.iter().all(|byte| LETTERS.contains(byte)) || RoomCode(code).is_public();
        (is_code && letters.next().is_none()).then_some(RoomCode(code))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// Where the room's socket is, from the site's root.
    pub fn path(&self) -> String {
        format!("rooms/{}", self.as_str())
    }
}

/// The ASCII form of a full-width character, as East Asian keyboards type them.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_people_type_them() {
        let code = RoomCode::from_random(123_456_789);
        let typed = format!(" {}-", code.as_str().to_lowercase());
        assert_eq!(RoomCode::parse(&typed), Some(code));
        for typed in [
            "ＢＣＤＦＧ",
            "ｂｃｄｆｇ。",
            "“BCDFG”.",
            "b c\u{a0}d\u{200b}f–g",
        ] {
            assert_eq!(RoomCode::parse(typed).unwrap().as_str(), "BCDFG");
        }
        for wrong in ["", "BCDF", "BCDFGH", "BCDFA", "BCDÉ"] {
            assert_eq!(RoomCode::parse(wrong), None, "{wrong}");
        }
    }
}
