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

/// The last `count` of eight digits. A copy of fixed length is one instruction, and the rest is cut off.
#[inline]
fn push_last(out: &mut Vec<u8>, digits: u64, count: usize) {
    let length = out.len() + count;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * (8 - count))).to_le_bytes());
    out.truncate(length);
}

#[inline]
pub(super) fn push_whole(out: &mut Vec<u8>, number: u64) {
    match number {
        ..10 => out.push(b'0' + number as u8),
        10..100_000_000 => {
            let digits = eight_digits(number);
            push_last(out, digits, 8 - digits.trailing_zeros() as usize / 8);
        }
        _ => out.extend_from_slice(number.to_string().as_bytes()),
    }
}

/// Writes `value` with one to eight decimals, never as `-0`.
#[inline]
pub(super) fn push_fixed<const DECIMALS: usize>(out: &mut Vec<u8>, value: f64) {
    let scale = 10_u64.pow(DECIMALS as u32);
    let scaled = (value.abs() * scale as f64 + 0.5) as i64 as u64;
    if value < 0.0 && scaled > 0 {
        out.push(b'-');
    }
    push_whole(out, scaled / scale);
    out.push(b'.');
    push_last(out, eight_digits(scaled % scale), DECIMALS);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_read_as_the_standard_library_writes_them() {
        for number in (0..200_000).chain((0..200_000_000).step_by(997)) {
            let mut out = Vec::new();
            push_whole(&mut out, number);
            assert_eq!(out, number.to_string().as_bytes());
        }
    }

    #[test]
    fn fixed_decimals_round_and_carry() {
        for (value, text) in
            [(0.0, "0.000"), (-0.0001, "0.000"), (-1.0506, "-1.051"), (9.9996, "10.000")]
        {
            let mut out = Vec::new();
            push_fixed::<3>(&mut out, value);
            assert_eq!(out, text.as_bytes());
        }
    }
}
