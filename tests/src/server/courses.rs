//! A level, and runs on it, whose results a test can choose.

/// A flat level with the flagpole in its last column but one.
pub fn flat(name: &str, columns: usize) -> String {
    let sky = ".".repeat(columns - 4);
    let (air, ground) = (format!("..{sky}|.\n"), "#".repeat(columns) + "\n");
    format!(
        "name: {name}\n\n{}..{sky}F.\n{}.S{sky}|.\n{ground}{ground}",
        format!("..{sky}..\n").repeat(3),
        air.repeat(8)
    )
}

/// Finishes a [`flat`] level of up to 100 columns, `wait` ticks later than it could, with so few
/// key changes that it is never a copy.
pub fn plain_keys(wait: u32) -> String {
    format!("{wait} -\n700 R\n")
}

/// The same, with enough key changes that an exact copy is refused, and too few for a near-copy.
pub fn busy_keys(wait: u32) -> String {
    format!("{wait} -\n{}700 R\n", "3 R\n2 RJ\n".repeat(6))
}
