//! Köppen's climate classes.

use std::fmt;

use crate::ValueError;

/// A Köppen climate class, such as `Cfb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Koppen(Class);

macro_rules! classes {
    ($($class:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(super) enum Class { $($class),* }
        const CLASSES: &[Class] = &[$(Class::$class),*];
        const CODES: &[&str] = &[$(stringify!($class)),*];
    };
}
classes!(Af Am Aw BWh BWk BSh BSk Csa Csb Csc Cwa Cwb Cwc Cfa Cfb Cfc Dsa Dsb Dsc Dsd Dwa Dwb Dwc Dwd Dfa Dfb Dfc Dfd ET EF);

impl Koppen {
    /// The two or three letters of the class.
    pub fn code(self) -> &'static str {
        CODES[self.0 as usize]
    }

    pub(crate) fn number(self) -> u8 {
        self.0 as u8
    }

    /// Returns the class whose [`number`](Self::number) is given.
    #[inline(always)]
    pub(super) fn numbered(number: usize) -> Self {
        Self(CLASSES[number])
    }
}

impl fmt::Display for Koppen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// Parses a [`code`](Koppen::code), ignoring case.
///
/// ```
/// assert_eq!("cfb".parse::<hexorb::world::Koppen>()?.code(), "Cfb");
/// # Ok::<(), hexorb::ValueError>(())
/// ```
impl std::str::FromStr for Koppen {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let number = CODES.iter().position(|code| code.eq_ignore_ascii_case(text.trim()));
        let error = || ValueError::new("Köppen class", text, "use one such as Cfb");
        number.map(Self::numbered).ok_or_else(error)
    }
}
