//! The icons that menus show.

/// In the order of the frames of the `icon` sprite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Coin,
    Heart,
    Clock,
    Flag,
    Trophy,
    Bronze,
    Silver,
    Gold,
    Star,
    Lock,
    Bot,
    Crown,
    Ghost,
    Bolt,
}
