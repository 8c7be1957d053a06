//! Numbers as text, for files that hold millions of them.

/// The digits of a number under 10^8, first in the lowest byte. All are worked out at once, in one word.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let halves = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | ((halves - 100 * hundreds) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - 10 * tens) << 8)
}

const ZEROS: u64 = 0x3030_3030_3030_3030;
const EIGHT_DIGITS: u64 = 100_000_000;
const ROOM: usize = 256 + 8;

/// Up to eight bytes of text, first in the lowest byte, and how many they are.
#[derive(Clone, Copy)]
struct Word(u64, u8);

impl Word {
    /// The last `count` of eight digits.
    #[inline(always)]
    fn last(digits: u64, count: u8) -> Self {
        Self((digits | ZEROS) >> (8 * (8 - count)), count)
    }

    /// A number under 10^8, with no zeros before it.
    #[inline(always)]
    fn significant(number: u64) -> Self {
        let digits = eight_digits(number);
        Self::last(digits, 8 - (digits | 1 << 56).trailing_zeros() as u8 / 8)
    }
}

/// The text of a number under 10^16, for writing more than once.
#[derive(Clone, Copy)]
pub(super) struct Whole(Option<Word>, Word);

impl Whole {
    #[inline(always)]
    pub fn new(number: u64) -> Self {
        match number {
            ..EIGHT_DIGITS => Self(None, Word::significant(number)),
            _ => Self(
                Some(Word::significant(number / EIGHT_DIGITS % EIGHT_DIGITS)),
                Word::last(eight_digits(number % EIGHT_DIGITS), 8),
            ),
        }
    }
}

/// Up to 255 bytes of text. Each piece is one store of fixed length, and what is too much is written over.
pub(super) struct Line<'a> {
    /// No `u8` can index beyond it, so nothing is checked.
    room: &'a mut [u8; ROOM],
    len: u8,
}

/// Makes a [`Line`] for each item, straight into the bytes that go to the file.
#[inline(always)]
pub(super) fn push_lines<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Line<'_>, T),
) {
    let (start, mut len) = (out.len(), out.len());
    for item in items {
        if out.len() < len + ROOM {
            out.resize(len + ROOM + (len - start).min(16 * ROOM), 0);
        }
        let mut line = Line { room: out[len..].first_chunk_mut().expect("room was made"), len: 0 };
        write(&mut line, item);
        len += usize::from(line.len);
    }
    out.truncate(len);
}

impl Line<'_> {
    #[inline(always)]
    fn word(&mut self, Word(bytes, count): Word) {
        self.room[usize::from(self.len)..][..8].copy_from_slice(&bytes.to_le_bytes());
        self.len += count;
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.room[usize::from(self.len)..][..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len() as u8;
    }

    #[inline(always)]
    pub fn whole(&mut self, Whole(high, low): Whole) {
        if let Some(high) = high {
            self.word(high);
        }
        self.word(low);
    }

    /// Writes `value` with one to seven decimals, never as `-0`.
    #[inline(always)]
    pub fn fixed<const DECIMALS: u8>(&mut self, value: f64) {
        let scale = 10_u64.pow(DECIMALS.into());
        let scaled = (value.abs() * scale as f64 + 0.5) as i64 as u64;
        self.word(Word(b'-'.into(), u8::from(value < 0.0 && scaled > 0)));
        let digits = if scaled < 10 * scale {
            let digits = eight_digits(scaled);
            self.word(Word(Word::last(digits, DECIMALS + 1).0, 1));
            digits
        } else {
            self.whole(Whole::new(scaled / scale));
            eight_digits(scaled % scale)
        };
        self.text(".");
        self.word(Word::last(digits, DECIMALS));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_read_as_the_standard_library_writes_them() {
        for number in (0..200_000).chain((0..200_000_000).step_by(997)).chain([u32::MAX.into()]) {
            let mut out = Vec::new();
            push_lines(&mut out, [Whole::new(number)], |line, whole| line.whole(whole));
            assert_eq!(out, number.to_string().as_bytes());
        }
    }

    #[test]
    fn fixed_decimals_round_and_carry() {
        for (value, text) in [
            (0.0, "0.000"),
            (-0.0001, "0.000"),
            (-1.0506, "-1.051"),
            (9.9996, "10.000"),
            (-6e9, "-6000000000.000"),
        ] {
            let mut out = Vec::new();
            push_lines(&mut out, [value], |line, value| line.fixed::<3>(value));
            assert_eq!(out, text.as_bytes());
        }
    }
}
