//! Numbers, counts and lists in English, for display.

/// Rounds to a number of decimals. The result is never -0.
pub(crate) fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = 10_u64.pow(decimals) as f64;
    (value * scale).round() / scale + 0.0
}

/// Formats a whole number with thousands separators, such as `10,242`.
pub(crate) fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (k, digit) in digits.chars().enumerate() {
        if k > 0 && (digits.len() - k).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun: `1 entry`, `2,000 entries`.
pub(crate) fn counted(count: usize, singular: &str, plural: &str) -> String {
    format!("{} {}", grouped(count as i64), if count == 1 { singular } else { plural })
}

/// Up to `max_count` items with commas between, and the number of any others: "a, b and 5 more".
pub(crate) fn first_few(items: impl ExactSizeIterator<Item = String>, max_count: usize) -> String {
    let other_count = items.len().saturating_sub(max_count);
    let named = Vec::from_iter(items.take(max_count)).join(", ");
    if other_count == 0 { named } else { format!("{named} and {other_count} more") }
}

/// Items in a sentence, with a conjunction before the last: "a, b and c".
pub(crate) fn listed(items: &[impl std::borrow::Borrow<str>], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {}", others.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}

/// Formats a positive amount to three significant figures, or from 100 up to the nearest whole number.
pub(crate) fn amount(value: f64) -> String {
    if value >= 99.95 {
        return grouped(value.round() as i64);
    }
    let decimals = (2.0 - value.log10().floor()).clamp(1.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

/// Formats a range in hexes and metres, such as `7 hexes (700 m)`.
pub(crate) fn hex_range(hexes: u32, hex_size_m: f64) -> String {
    let metres = grouped((f64::from(hexes) * hex_size_m).round() as i64);
    format!("{hexes} {} ({metres} m)", if hexes == 1 { "hex" } else { "hexes" })
}

/// Returns the text with its first letter in upper case.
pub(crate) fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_keep_three_figures() {
        assert_eq!([0, 999, -4200, 2_621_442].map(grouped), ["0", "999", "-4,200", "2,621,442"]);
        assert_eq!([0.117_54, 14.98, 99.97, 7003.2].map(amount), ["0.118", "15.0", "100", "7,003"]);
    }
}
