//! Formatting and parsing cell ids. An id starts with a letter so that spreadsheets do not read it as a number
//! or a date.

use std::fmt;
use std::str::FromStr;

use super::{CellId, LatticePos, Level};
use crate::ValueError;

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, LatticePos { diamond, x, y }) = (self.level(), self.lattice_pos());
        match (self.is_pole(), diamond) {
            (true, 0) => write!(f, "L{level}-N"),
            (true, _) => write!(f, "L{level}-S"),
            (false, _) => write!(f, "L{level}-{}-{x}-{y}", char::from(b'A' + diamond)),
        }
    }
}

impl fmt::Debug for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for CellId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let refuse = |remedy: &str| ValueError::new("cell id", text, remedy);
        let malformed =
            || refuse("use one like L7-C-12-34 (level, diamond A to J, x, y), L7-N or L7-S");
        let upper = text.trim().to_ascii_uppercase();
        let parts: Vec<&str> = upper.splitn(5, '-').collect();
        let number = parts[0].strip_prefix('L').and_then(|digits| digits.parse::<u8>().ok());
        let level = Level::new(number.ok_or_else(malformed)?)
            .map_err(|_| refuse("levels run from 0 to 16"))?;
        match parts[1..] {
            ["N"] => Ok(Self::north_pole(level)),
            ["S"] => Ok(Self::south_pole(level)),
            [diamond, x, y] => {
                let (&[letter @ b'A'..=b'J'], Ok(x), Ok(y)) =
                    (diamond.as_bytes(), x.parse(), y.parse())
                else {
                    return Err(malformed());
                };
                let last = level.side() - 1;
                if x > last || y > last {
                    return Err(refuse(&format!("at level {level}, x and y run from 0 to {last}")));
                }
                Ok(Self::pack(level, letter - b'A', x, y))
            }
            _ => Err(malformed()),
        }
    }
}
