//! Breaks text in several faces into lines.

use unicode_bidi::{Direction, get_base_direction};

use super::font::Face;
use super::line::wrapped;

/// A stretch of one run of text on one line.
pub(crate) struct RunPiece {
    /// The index of its run.
    pub run: usize,
    pub text: String,
    /// The distance from the line's start, in ems.
    pub offset: f64,
}

/// A word, or the part of one that is in a single run.
struct Token<'a> {
    run: usize,
    text: &'a str,
    follows_space: bool,
    width: f64,
}

/// Breaks runs of text into lines no wider than `width` ems, and gives the pieces of each line from left to right.
pub(crate) fn wrapped_runs(runs: &[(&str, Face)], width: f64) -> Vec<Vec<RunPiece>> {
    let alone = |run: usize, text: String| vec![RunPiece { run, text, offset: 0.0 }];
    if let [(text, face)] = *runs {
        return wrapped(text, face, width).into_iter().map(|line| alone(0, line)).collect();
    }
    let (mut tokens, mut follows_space) = (Vec::new(), false);
    for (run, &(text, face)) in runs.iter().enumerate() {
        for (index, text) in text.split(' ').enumerate() {
            follows_space |= index > 0;
            if !text.is_empty() {
                let follows_space = std::mem::take(&mut follows_space);
                tokens.push(Token { run, text, follows_space, width: face.width(text) });
            }
        }
    }
    let space = Face::Upright.width("n n") - Face::Upright.width("nn");
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::<RunPiece>::new(), 0.0);
    for word in tokens.chunk_by(|_, next| !next.follows_space) {
        let word_width: f64 = word.iter().map(|token| token.width).sum();
        for (index, token) in word.iter().enumerate() {
            let gap = if index == 0 { space } else { 0.0 };
            let needed = if index == 0 && word_width <= width { word_width } else { token.width };
            if !line.is_empty() && used + gap + needed > width {
                lines.push(std::mem::take(&mut line));
            }
            if token.width > width {
                let face = runs[token.run].1;
                lines.extend(
                    wrapped(token.text, face, width).into_iter().map(|part| alone(token.run, part)),
                );
                line = lines.pop().unwrap_or_default();
                used = line.first().map_or(0.0, |piece| face.width(&piece.text));
                continue;
            }
            used = if line.is_empty() { 0.0 } else { used + gap } + token.width;
            match line.last_mut().filter(|last| last.run == token.run) {
                Some(last) => last.text.extend([" ", token.text]),
                None => line.extend(alone(token.run, token.text.to_owned())),
            }
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    let whole = String::from_iter(runs.iter().map(|run| run.0));
    let is_right_to_left = get_base_direction(whole.as_str()) == Direction::Rtl;
    for line in &mut lines {
        // Two pieces have a space between them unless their runs meet in the middle of a word.
        let has_space = |run: usize| {
            tokens.iter().find(|token| token.run == run).is_some_and(|token| token.follows_space)
        };
        let mut end = 0.0;
        for (index, piece) in line.iter_mut().enumerate() {
            piece.offset = end + if index > 0 && has_space(piece.run) { space } else { 0.0 };
            end = piece.offset + runs[piece.run].1.width(&piece.text);
        }
        if is_right_to_left {
            line.reverse();
            for piece in line {
                piece.offset = end - piece.offset - runs[piece.run].1.width(&piece.text);
                // The mark keeps punctuation at a piece's end on its left.
                piece.text.insert(0, '\u{200f}');
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_fill_their_lines_in_order_and_a_word_in_two_faces_is_not_split() {
        let long = "w".repeat(60);
        let runs = [
            ("Ask at the ", Face::Upright),
            ("Red Lion", Face::Italic),
            (", and bring ", Face::Upright),
            (&*long, Face::Bold),
        ];
        for width in [5.0, 9.0, 14.0] {
            let lines = wrapped_runs(&runs, width);
            let letters =
                String::from_iter(lines.iter().flatten().map(|piece| piece.text.replace(' ', "")));
            assert_eq!(letters, format!("AskattheRedLion,andbring{long}"));
            for line in &lines {
                let end = |piece: &RunPiece| piece.offset + runs[piece.run].1.width(&piece.text);
                assert!(line.windows(2).all(|pair| end(&pair[0]) <= pair[1].offset));
                assert!(
                    end(&line[line.len() - 1]) <= width + 0.1 && !line[0].text.starts_with(',')
                );
            }
        }
    }
}
