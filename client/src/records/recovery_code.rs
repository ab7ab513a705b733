//! The player's secret, as people read and type it.

const SECRET_DIGITS: usize = 32;
const GROUP_DIGITS: usize = 4;

pub fn code_groups(secret: &str) -> Vec<String> {
    let groups = secret.as_bytes().chunks(GROUP_DIGITS);
    groups
        .filter_map(|group| Some(str::from_utf8(group).ok()?.to_ascii_uppercase()))
        .collect()
}

/// Gives the secret for a code typed in either case, in groups, or with look-alike letters.
pub fn read_code(typed: &str) -> Result<String, &'static str> {
    let digits = typed
        .chars()
        .filter(|&c| c != '-' && !c.is_whitespace())
        .map(|c| match c.to_ascii_lowercase() {
            'o' => '0',
            'i' | 'l' => '1',
            other => other,
        });
    let secret: String = digits.collect();
    if !secret.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        Err("A recovery code has only the digits 0 to 9 and the letters A to F.")
    } else if secret.len() != SECRET_DIGITS {
        Err("A recovery code has 32 characters, in eight groups of four.")
    } else {
        Ok(secret)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovery_codes_are_read_as_people_type_them() {
        let secret = "00112233445566778899aabbccddeeff";
        for typed in [
            secret,
            &code_groups(secret).join("-"),
            " 0011-2233-4455-6677-8899-AABB-CCDD-EEFF\n",
            "OOlI 2233 4455 6677 8899 aabb ccdd eeff",
        ] {
            assert_eq!(read_code(typed).as_deref(), Ok(secret));
        }
        assert!(
            read_code(&secret[1..])
                .unwrap_err()
                .contains("32 characters")
        );
        assert!(
            read_code(&secret.replace('f', "g"))
                .unwrap_err()
                .contains("A to F")
        );
    }
}
