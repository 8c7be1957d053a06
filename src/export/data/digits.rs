//! Fast number formatting, for files that hold millions of numbers.

/// The eight decimal digits of a number under 10^8, the first in the lowest byte. They are computed together
/// in one register (SWAR), where `* 10_486 >> 20` divides each lane by 100, and `* 103 >> 10` by 10.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let halves = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | ((halves - 100 * hundreds) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - 10 * tens) << 8)
}

/// Eight ASCII `0` characters.
const ZEROS: u64 = 0x3030_3030_3030_3030;
const EIGHT_DIGITS: u64 = 100_000_000;
/// The buffer for one line: any `u8` offset, plus one eight-byte store.
const LINE_BYTES: usize = 256 + 8;

/// Up to eight bytes of text, the first in the lowest byte, and their count.
#[derive(Clone, Copy)]
struct PackedText(u64, u8);

impl PackedText {
    /// The last `count` of eight digits.
    #[inline(always)]
    fn last(digits: u64, count: u8) -> Self {
        Self((digits | ZEROS) >> (8 * (8 - count)), count)
    }

    /// A number under 10^8, without leading zeros. Setting bit 56 keeps the last digit, so that zero is `0`.
    #[inline(always)]
    fn significant(number: u64) -> Self {
        let digits = eight_digits(number);
        Self::last(digits, 8 - (digits | 1 << 56).trailing_zeros() as u8 / 8)
    }
}

/// A formatted integer under 10^16: any high digits, and the low eight. It can be written more than once.
#[derive(Clone, Copy)]
pub(super) struct IntegerText(Option<PackedText>, PackedText);

impl IntegerText {
    #[inline(always)]
    pub fn new(number: u64) -> Self {
        match number {
            ..EIGHT_DIGITS => Self(None, PackedText::significant(number)),
            _ => Self(
                Some(PackedText::significant(number / EIGHT_DIGITS % EIGHT_DIGITS)),
                PackedText::last(eight_digits(number % EIGHT_DIGITS), 8),
            ),
        }
    }
}

/// Writes up to 255 bytes of text. Digits go in as eight-byte stores, whose surplus the next store overwrites.
pub(super) struct LineWriter<'a> {
    /// No `u8` offset can reach past this buffer, so the compiler drops the bounds checks.
    buffer: &'a mut [u8; LINE_BYTES],
    len: u8,
}

/// Calls `write` with a fresh [`LineWriter`] for each item, which appends directly to `out`.
#[inline(always)]
pub(super) fn push_lines<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut LineWriter<'_>, T),
) {
    let (start, mut len) = (out.len(), out.len());
    for item in items {
        if out.len() < len + LINE_BYTES {
            out.resize(len + LINE_BYTES + (len - start).min(16 * LINE_BYTES), 0);
        }
        let mut line =
            LineWriter { buffer: out[len..].first_chunk_mut().expect("room was made"), len: 0 };
        write(&mut line, item);
        len += usize::from(line.len);
    }
    out.truncate(len);
}

impl LineWriter<'_> {
    #[inline(always)]
    fn packed(&mut self, PackedText(bytes, count): PackedText) {
        self.buffer[usize::from(self.len)..][..8].copy_from_slice(&bytes.to_le_bytes());
        self.len += count;
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.buffer[usize::from(self.len)..][..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len() as u8;
    }

    #[inline(always)]
    pub fn integer(&mut self, IntegerText(high, low): IntegerText) {
        if let Some(high) = high {
            self.packed(high);
        }
        self.packed(low);
    }

    /// Writes `value` with one to seven decimals, never as `-0`.
    #[inline(always)]
    pub fn fixed<const DECIMALS: u8>(&mut self, value: f64) {
        let scale = 10_u64.pow(DECIMALS.into());
        let scaled = (value.abs() * scale as f64 + 0.5) as i64 as u64;
        self.packed(PackedText(b'-'.into(), u8::from(value < 0.0 && scaled > 0)));
        let digits = if scaled < 10 * scale {
            let digits = eight_digits(scaled);
            self.packed(PackedText(PackedText::last(digits, DECIMALS + 1).0, 1));
            digits
        } else {
            self.integer(IntegerText::new(scaled / scale));
            eight_digits(scaled % scale)
        };
        self.text(".");
        self.packed(PackedText::last(digits, DECIMALS));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_read_as_the_standard_library_writes_them() {
        for number in (0..200_000).chain((0..200_000_000).step_by(997)).chain([u32::MAX.into()]) {
            let mut out = Vec::new();
            push_lines(&mut out, [IntegerText::new(number)], |line, integer| line.integer(integer));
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
