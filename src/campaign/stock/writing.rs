//! Writes stocked notes into a campaign, and keeps the lines that the owner has changed.

use std::sync::Arc;

use super::{Stock, StockedNote};
use crate::campaign::{Campaign, OverLimit, Subject};
use crate::grid::Region;

/// A private note with the lines of `old` that are still in it replaced by `new`. If the two have as many lines, each takes
/// the place of its counterpart, so that a line that the owner has changed stays where it is.
fn with_lines_replaced(private: &str, old: &str, new: &str) -> String {
    let is_old = |line: &&str| !line.trim().is_empty() && old.lines().any(|old| old == *line);
    let mut lines = Vec::from_iter(private.lines());
    if old.lines().count() == new.lines().count() && lines.iter().any(is_old) {
        for line in lines.iter_mut().filter(|line| is_old(line)) {
            *line = old
                .lines()
                .zip(new.lines())
                .find(|(old, _)| old == line)
                .map_or(line, |(_, new)| new);
        }
        return lines.join("\n");
    }
    let first = lines.iter().position(is_old).unwrap_or(lines.len());
    let after =
        Vec::from_iter(lines.split_off(first).into_iter().filter(|line| !is_old(line))).join("\n");
    let before = lines.join("\n");
    let gap = if after.trim_start().starts_with('#') || new.contains("\n- ") || new.starts_with('#')
    {
        "\n\n"
    } else {
        "\n"
    };
    let parts = [before.trim_end(), new, after.trim_matches('\n')];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(gap)
}

impl Campaign {
    /// Writes a region's notes, and saves the region if it is not saved, since the notes give its hex numbers. Returns a
    /// summary for the user.
    pub fn write_stock_and_region(
        &mut self,
        stock: Stock,
        region: Region,
    ) -> Result<String, OverLimit> {
        let mut summary = stock.summary.clone();
        if self.regions.values().all(|saved| *saved != region) {
            let stem = stock
                .greatest_place
                .as_ref()
                .map_or("Region".to_owned(), |place| format!("Around {place}"));
            let mut names =
                std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem} {number}")));
            let name = names
                .find(|name| !self.regions.contains_key(name))
                .expect("the numbers have no end");
            summary += &format!(" The region is saved as {name:?}.");
            Arc::make_mut(&mut self.regions).insert(name, region);
        }
        self.write_stock(stock).map(|()| summary)
    }

    /// Writes stocked notes. It replaces only lines that stocking wrote and that the owner has not changed.
    pub fn write_stock(&mut self, stock: Stock) -> Result<(), OverLimit> {
        for StockedNote { subject, place, thread, rolled } in stock.notes {
            let is_region = matches!(subject, Subject::Region(_));
            if !stock.is_reroll && !is_region && self.has_private_note(subject) {
                continue;
            }
            let mut notes =
                self.notes(subject).map(|notes| notes.as_markdown()).unwrap_or_default();
            let old = notes.stocked.take().unwrap_or_default().text;
            // A thread's line stands between the entry's first line and any rumours.
            let (first, rest) =
                rolled.text.split_once('\n').filter(|_| !is_region).unwrap_or((&rolled.text, ""));
            let (parts, gap) = if is_region {
                ([&thread, first, rest], "\n\n")
            } else {
                ([first, &thread, rest], "\n")
            };
            let new = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(gap);
            notes.private = with_lines_replaced(&notes.private, &old, &new);
            notes.stocked = Some(rolled);
            self.set_notes(subject, notes, place)?;
        }
        Ok(())
    }
}
