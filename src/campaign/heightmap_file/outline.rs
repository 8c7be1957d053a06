//! Fills in land whose coasts are drawn as outlines, by the even-odd rule.

use std::collections::VecDeque;

use super::picture::HeightmapPicture;

/// The greatest thickness of an outline, as a fraction of the picture's width.
const MAX_LINE_WIDTH: f64 = 1.0 / 120.0;

pub(super) struct FilledOutlines {
    pub is_land: Vec<bool>,
    /// Whether over a quarter of the ink borders no land, which suggests unclosed outlines.
    pub has_gaps: bool,
}

/// The four pixels at a distance of `reach` along the axes. A picture of the whole planet wraps at the date line.
fn around(picture: &HeightmapPicture, pixel: usize, reach: usize) -> [usize; 4] {
    let [width, height] = picture.size;
    let (x, y) = (pixel % width, pixel / width);
    let [right, left] = match picture.is_partial {
        true => [(x + reach).min(width - 1), x.saturating_sub(reach)],
        false => [(x + reach) % width, (x + width - reach % width) % width],
    };
    [
        y * width + right,
        y * width + left,
        y.saturating_sub(reach) * width + x,
        (y + reach).min(height - 1) * width + x,
    ]
}

/// A pixel of the largest area without ink.
fn open_sea(picture: &HeightmapPicture, is_ink: &[bool]) -> Option<usize> {
    let (mut unvisited, mut largest) = (is_ink.iter().map(|ink| !ink).collect::<Vec<bool>>(), None);
    for first in 0..unvisited.len() {
        let (mut next, mut count) = (vec![first], 0);
        while let Some(pixel) = next.pop() {
            if std::mem::take(&mut unvisited[pixel]) {
                count += 1;
                next.extend(
                    around(picture, pixel, 1).into_iter().filter(|&other| unvisited[other]),
                );
            }
        }
        largest = largest.max((count > 0).then_some((count, first)));
    }
    largest.map(|(_, first)| first)
}

/// Fills outlines: one line away from the open sea is land, and two lines away is a lake. Returns `None` if
/// the ink forms solid areas, with over a twentieth of it deeper than a line is wide.
pub(super) fn filled(picture: &HeightmapPicture, is_ink: &[bool]) -> Option<FilledOutlines> {
    let reach = (picture.size[0] as f64 * MAX_LINE_WIDTH).ceil() as usize;
    let ink = || (0..is_ink.len()).filter(|&pixel| is_ink[pixel]);
    let is_deep = |&pixel: &usize| around(picture, pixel, reach).iter().all(|&other| is_ink[other]);
    if 20 * ink().filter(is_deep).count() > ink().count() {
        return None;
    }
    // A 0-1 breadth-first search counts the lines between each pixel and the sea. `u8::MAX` is unvisited.
    let mut crossed = vec![u8::MAX; is_ink.len()];
    let mut next = VecDeque::from([(open_sea(picture, is_ink)?, 0_u8)]);
    while let Some((pixel, lines)) = next.pop_front() {
        if crossed[pixel] != u8::MAX {
            continue;
        }
        crossed[pixel] = lines;
        for other in
            around(picture, pixel, 1).into_iter().filter(|&other| crossed[other] == u8::MAX)
        {
            match is_ink[other] && !is_ink[pixel] {
                true => next.push_back((other, (lines + 1).min(u8::MAX - 1))),
                false => next.push_front((other, lines)),
            }
        }
    }
    let is_enclosed = |pixel: usize| !is_ink[pixel] && crossed[pixel] % 2 == 1;
    let is_loose = |&pixel: &usize| !around(picture, pixel, 2 * reach).into_iter().any(is_enclosed);
    let has_gaps = 4 * ink().filter(is_loose).count() > ink().count();
    let is_land = (0..is_ink.len()).map(|pixel| is_ink[pixel] || is_enclosed(pixel)).collect();
    Some(FilledOutlines { is_land, has_gaps })
}
