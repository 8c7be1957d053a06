//! Finds operators that naga lets stand side by side, although WGSL's grammar wants parentheses.
//!
//! It relies on the shaders' style, in which a binary operator has a space on each side, and a template's `<` has none.

const BITWISE: [&str; 3] = ["&", "|", "^"];
const LOGICAL: [&str; 2] = ["&&", "||"];
const COMPARISONS: [&str; 6] = ["<", ">", "<=", ">=", "==", "!="];
const SHIFTS: [&str; 2] = ["<<", ">>"];
const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];

/// Whether an expression may have these binary operators outside all parentheses.
fn may_mix(operators: &[&str]) -> bool {
    let is_alone = |group: &[&str]| {
        let first = operators.iter().find(|operator| group.contains(operator));
        operators.iter().filter(|operator| group.contains(operator)).all(|op| Some(op) == first)
    };
    let is_comparison_valid = |operators: &[&str]| {
        let sides = Vec::from_iter(operators.split(|operator| COMPARISONS.contains(operator)));
        let is_valid =
            |side: &&[&str]| side.len() < 2 || !side.iter().any(|op| SHIFTS.contains(op));
        sides.len() <= 2 && sides.iter().all(is_valid)
    };
    if operators.iter().any(|operator| BITWISE.contains(operator)) {
        return operators.iter().all(|operator| *operator == operators[0]);
    }
    is_alone(&LOGICAL) && operators.split(|op| LOGICAL.contains(op)).all(is_comparison_valid)
}

pub(super) fn first_line_with_mixed_operators(source: &str) -> Option<&str> {
    let binary = [&BITWISE[..], &LOGICAL, &COMPARISONS, &SHIFTS, &ARITHMETIC].concat();
    // The operators so far in each expression that is open, the innermost last.
    let mut open = vec![Vec::new()];
    source.lines().find(|line| {
        let code = line.split("//").next().unwrap();
        code.split_whitespace().any(|word| {
            if binary.contains(&word) {
                open.last_mut().unwrap().push(word);
            }
            for letter in word.chars() {
                match letter {
                    '(' | '[' => open.push(Vec::new()),
                    ')' | ']' => drop(open.pop()),
                    ',' | ';' | '{' | '}' => open.last_mut().unwrap().clear(),
                    _ => {}
                }
            }
            !may_mix(open.last().unwrap())
        })
    })
}

#[test]
fn mixed_operators_are_found() {
    for mixed in ["a << 1 | b", "a & b == c", "a && b || c", "f(a + b >> 1)", "a < b == c"] {
        assert_eq!(first_line_with_mixed_operators(mixed), Some(mixed));
    }
    for valid in ["(a << 1) | b | c", "a << 1 < b + c && d", "f(a & b, c | d)", "vec2<bool>(a < b)"]
    {
        assert_eq!(first_line_with_mixed_operators(valid), None);
    }
}
