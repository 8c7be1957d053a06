//! Köppen's climate classes.

use std::fmt;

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

    /// The class with this [`number`](Self::number).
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
