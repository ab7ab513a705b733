//! How long a check goes on once it has a route.

/// How hard the checker tries to improve on the first route that it finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    FirstRoute,
    /// Within a few percent of the best, which is near enough to set medals by.
    GoodRoute,
    /// For the routes of the built-in levels. It takes seconds.
    Thorough,
}

impl Effort {
    /// A wider beam is not always the faster, so several are tried.
    pub(super) const fn beam_widths(self) -> &'static [u16] {
        match self {
            Effort::FirstRoute => &[],
            Effort::GoodRoute => &[90],
            Effort::Thorough => &[300, 900, 3000],
        }
    }
}
