//! Screens to emulate.

/// The window that a browser shows the page in, in CSS pixels.
#[derive(Clone, Copy)]
pub struct Device {
    pub width: u32,
    pub height: u32,
    pub pixel_ratio: f64,
    pub touch: bool,
}

impl Device {
    pub const DESKTOP: Self = Self {
        width: 1280,
        height: 720,
        pixel_ratio: 1.0,
        touch: false,
    };
    /// Much cheaper to draw without a graphics card.
    pub const SMALL: Self = Self {
        width: 640,
        height: 500,
        ..Self::DESKTOP
    };
    pub const PHONE: Self = Self {
        width: 360,
        height: 740,
        pixel_ratio: 1.0,
        touch: true,
    };
    pub const PHONE_SIDEWAYS: Self = Self {
        width: 740,
        height: 360,
        ..Self::PHONE
    };
    /// The smallest screens that the game supports.
    pub const SMALLEST_PHONE: Self = Self {
        width: 320,
        height: 500,
        ..Self::PHONE
    };
    pub const SMALLEST_PHONE_SIDEWAYS: Self = Self {
        width: 568,
        height: 320,
        ..Self::PHONE
    };
}
