//! Numbers as text, for files that hold millions of them.

pub(super) fn push_whole(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Writes `value` with a fixed number of decimals, never as `-0`.
pub(super) fn push_fixed<const DECIMALS: usize>(out: &mut Vec<u8>, value: f64) {
    let scale = 10_u64.pow(DECIMALS as u32);
    let mut scaled = (value.abs() * scale as f64 + 0.5) as u64;
    if value < 0.0 && scaled > 0 {
        out.push(b'-');
    }
    push_whole(out, scaled / scale);
    let mut decimals = [0; DECIMALS];
    for digit in decimals.iter_mut().rev() {
        *digit = b'0' + (scaled % 10) as u8;
        scaled /= 10;
    }
    out.push(b'.');
    out.extend_from_slice(&decimals);
}

#[cfg(test)]
mod tests {
    use super::*;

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
