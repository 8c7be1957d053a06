//! Arena files: rows of `#` and `.`, or the Moving AI benchmark format.

use std::path::Path;
use std::sync::Arc;

use super::{Arena, squares};
use crate::hex::HexId;
use crate::io::text_file::{self, DecodedText, ParseError, ReadError};
use crate::sight::{Square, SquareBoard};
use crate::value::excerpt;

const MAX_SIDE: usize = SquareBoard::MAX_SIDE_SQUARES as usize;
const MAX_ROBOTS: usize = 10_000;
const MOVING_AI_WALLS: &[u8] = b"@OT";

/// Whether a text is an arena, not a Panzer map. A Moving AI header decides, or else the commoner kind of line.
pub(crate) fn is_arena(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(500);
    // Only the first 500 lines count. A row is a line in which over half the characters are squares.
    let is_hex = |line: &&str| {
        line.split_whitespace().next().is_some_and(|word| word.parse::<HexId>().is_ok())
    };
    // A row with only walls could also be a comment in a Panzer map.
    let is_row =
        |line: &&str| 2 * line.matches(['#', '.', 'P', 'R', 'p', 'r']).count() > line.len();
    let hexes = lines().filter(is_hex).count();
    let rows = lines().filter(is_row);
    let has_header = lines()
        .next()
        .and_then(|line| line.split_whitespace().next())
        .is_some_and(|word| word.eq_ignore_ascii_case("type"));
    let has_terrain = lines().filter(is_hex).any(|line| line.contains(char::is_whitespace));
    let has_rows = rows.filter(|line| !has_terrain || line.contains('.')).count() > hexes;
    // A MegaMek board or a map with lettered ids has no numbered hexes to outweigh its comments.
    has_header || (has_rows && !crate::panzer::is_map(text))
}

pub(crate) fn load(path: &Path) -> Result<Arena, ReadError> {
    parse_file(path, &text_file::read(path)?)
}

pub(crate) fn parse_file(path: &Path, text: &DecodedText) -> Result<Arena, ReadError> {
    parse(&text.text).map_err(|error| error.in_file(path))
}

type NumberedLine<'a> = (usize, &'a str);

fn error_at(line: usize, column: usize, reason: impl ToString) -> ParseError {
    ParseError { column: Some(column), ..ParseError::on_line(line, reason) }
}

pub(super) fn parse(text: &str) -> Result<Arena, ParseError> {
    let mut lines =
        (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty()).peekable();
    let starts_header = |(_, line): &NumberedLine<'_>| {
        line.trim_start().get(..4).is_some_and(|word| word.eq_ignore_ascii_case("type"))
    };
    let header = match lines.next_if(starts_header) {
        Some((number, _)) => Some(MovingAiHeader::read(number, &mut lines)?),
        None => None,
    };
    let rows: Vec<NumberedLine<'_>> = lines.take(MAX_SIDE + 1).collect();
    let too_large = "an arena holds up to 4096 × 4096 squares";
    if let Some(&(number, _)) = rows.get(MAX_SIDE) {
        return Err(error_at(number, 1, too_large));
    }
    let (allowed, hint) = match header {
        Some(_) => {
            (".GSW@OT", "use @, O or T for a wall, W for water, and ., G or S for open ground")
        }
        None => ("#.PR", "use # for a wall, . for floor, P for the player and R for a robot"),
    };
    for &(number, row) in &rows {
        let is_unknown =
            |(_, letter): &(usize, char)| !allowed.contains(letter.to_ascii_uppercase());
        if let Some((at, letter)) = row.char_indices().take(MAX_SIDE).find(is_unknown) {
            return Err(error_at(number, at + 1, format!("unknown character {letter:?}; {hint}")));
        }
        if row.len() > MAX_SIDE {
            return Err(error_at(number, MAX_SIDE + 1, too_large));
        }
    }
    let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    if let Some(header) = &header {
        header.check_size(&rows, width)?;
    }

    let mut walls = SquareBoard::new(width as u16, rows.len() as u16)
        .map_err(|_| ParseError::whole("it has no rows"))?;
    let mut player = None;
    let mut robots = Vec::new();
    let mut letters = Vec::new();
    for (&(number, row), y) in rows.iter().zip(0..) {
        // A short row is padded with floor.
        let padded =
            row.bytes().map(|letter| letter.to_ascii_uppercase()).chain(std::iter::repeat(b'.'));
        for (letter, x) in padded.zip(0..width as u16) {
            let square = Square::new(x, y);
            let here = |reason: &str| error_at(number, usize::from(x) + 1, reason);
            match letter {
                b'P' if player.replace(square).is_some() => {
                    return Err(here("a second P; an arena has one player"));
                }
                b'R' if robots.len() == MAX_ROBOTS => {
                    return Err(here("an arena holds up to 10,000 robots"));
                }
                b'R' => robots.push(square),
                _ if letter == b'#' || MOVING_AI_WALLS.contains(&letter) => {
                    walls.set_blocked(square, true)
                }
                _ => {}
            }
            if header.is_some() {
                letters.push(letter);
            }
        }
    }
    Ok(Arena { walls: Arc::new(walls), player, robots, letters: header.map(|_| Arc::new(letters)) })
}

/// A height or width in a Moving AI header, and its position in the file.
struct HeaderSize {
    line: usize,
    column: usize,
    size: usize,
}

struct MovingAiHeader {
    height: HeaderSize,
    width: HeaderSize,
}

impl MovingAiHeader {
    /// Reads the lines after the `type` line, whose number is `last`, up to the `map` line.
    fn read<'a>(
        mut last: usize,
        lines: &mut impl Iterator<Item = NumberedLine<'a>>,
    ) -> Result<Self, ParseError> {
        let mut stated = [None, None];
        for (number, line) in lines {
            let words: Vec<&str> = line.split_whitespace().take(3).collect();
            let which = ["height", "width", "map"]
                .iter()
                .position(|name| name.eq_ignore_ascii_case(words[0]));
            last = number;
            match (which, &words[1..]) {
                (Some(2), []) => break,
                (Some(which @ ..2), &[size]) => {
                    let column = line.len() - size.len() + 1;
                    let Some(size) = size.parse().ok().filter(|size| (1..=MAX_SIDE).contains(size))
                    else {
                        let (name, size) = (words[0], excerpt(size));
                        let reason =
                            format!("bad {name} {size:?}: use a whole number from 1 to {MAX_SIDE}");
                        return Err(error_at(number, column, reason));
                    };
                    stated[which] = Some(HeaderSize { line: number, column, size });
                }
                _ => {
                    let reason =
                        format!("expected `height H`, `width W` or `map`, not {:?}", excerpt(line));
                    return Err(error_at(number, 1, reason));
                }
            }
        }
        let [Some(height), Some(width)] = stated else {
            let reason = "the header needs `height H` and `width W` before `map`";
            return Err(error_at(last, 1, reason));
        };
        Ok(Self { height, width })
    }

    fn check_size(&self, rows: &[NumberedLine<'_>], longest: usize) -> Result<(), ParseError> {
        let (height, width) = (self.height.size, self.width.size);
        if let Some(&(number, row)) = rows.iter().find(|(_, row)| row.len() > width) {
            let reason =
                format!("this row has {} squares, but the header says width {width}", row.len());
            return Err(error_at(number, width + 1, reason));
        }
        if rows.len() != height {
            let reason =
                format!("there are {} rows, but the header says height {height}", rows.len());
            return Err(match rows.get(height) {
                Some(&(first_extra, _)) => error_at(first_extra, 1, reason),
                None => error_at(self.height.line, self.height.column, reason),
            });
        }
        if longest < width {
            let reason =
                format!("the longest row has {longest} squares, but the header says width {width}");
            return Err(error_at(self.width.line, self.width.column, reason));
        }
        Ok(())
    }
}

impl Arena {
    /// The text of the arena's file, in the format that it was read from.
    pub fn text(&self) -> String {
        let [width, height] = self.walls.size().map(usize::from);
        let letter = |(k, square): (usize, Square)| match (
            self.walls.is_blocked(square),
            self.letters.as_ref().map(|letters| letters[k]),
        ) {
            (wall, Some(old)) if wall == MOVING_AI_WALLS.contains(&old) => old,
            (true, Some(_)) => b'@',
            (true, None) => b'#',
            (false, _) => b'.',
        };
        let mut letters: Vec<u8> = squares(&self.walls).enumerate().map(letter).collect();
        let mut text = String::new();
        if self.letters.is_some() {
            text = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
        } else {
            let robots = self.robots.iter().map(|&robot| (robot, b'R'));
            for (square, letter) in robots.chain(self.player.map(|player| (player, b'P'))) {
                letters[square.y as usize * width + square.x as usize] = letter;
            }
        }
        text.extend(
            letters.chunks(width).flat_map(|row| row.iter().copied().map(char::from).chain(['\n'])),
        );
        text
    }
}
