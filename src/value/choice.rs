//! Enums whose values have names, as flags and settings spell them.

/// One of a few named values.
pub(crate) trait Choice: Copy + 'static {
    /// Every value, in the order in which they are offered.
    const ALL: &[Self];

    /// The name as the user types it, such as `ice-age`.
    fn name(self) -> &'static str;

    /// One line of help for this value, or an empty string.
    fn help(self) -> &'static str;

    /// Returns the value with this name, ignoring case.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name))
    }
}

/// Defines an enum that implements [`Choice`]. A variant's doc comment is its help, and the first is the default.
macro_rules! choices {
    (
        $(#[$meta:meta])* $vis:vis enum $kind:ident {
            $($(#[doc = $help:literal])? $variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$meta])* $vis enum $kind {
            $($(#[doc = $help])? $variant,)*
        }

        impl Default for $kind {
            fn default() -> Self {
                <Self as $crate::value::Choice>::ALL[0]
            }
        }

        impl $crate::value::Choice for $kind {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            fn help(self) -> &'static str {
                match self { $(Self::$variant => concat!($($help)?).trim(),)* }
            }
        }
    };
}
pub(crate) use choices;
