//! The numbers and the names of a game map.
//!
//! Each number stands at the top of its hex, and never moves for a name. Columns are staggered by half a hex, so the numbers form
//! rows half a hex apart, with a clear *lane* between each two rows. Every name is horizontal and stands in a lane.

use std::collections::BTreeMap;

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sites::{GameSites, picture_hex_mm};
use crate::board::{Cover, Relief};
use crate::grid::{CellId, Level};
use crate::hex::IdStyle;
use crate::map::features::MapLabel;
use crate::map::game::{FlatHex, GameHex, GameMap};
use crate::map::labels::area_names::{AreaName, area_names};
use crate::map::labels::positions::NamePosition;
use crate::map::sheet::hex_numbers;
use crate::map::sheet::labels::SheetLabels;
use crate::map::sheet::planet::hexes::Hexes;
use crate::map::sheet::planet::sites::PlacedSite;
use crate::map::sheet::planet::spec::PlanetSheet;
use crate::map::text::font::Face;
use crate::map::text::line::{MIN_TEXT_MM, Text, shortened};
use crate::map::text::name_arc::NameArc;
use crate::map::theme::game_map;
use crate::map::theme::look::Style;
use crate::map::theme::people::NameKind;
use crate::people::geometry::Edge;
use crate::people::{Feature, Gazetteer, PlaceId, PlaceKind};

/// The height of a number's digits, in font sizes.
const DIGIT_HEIGHT_EM: f64 = 0.62;
/// The width of a number of four digits, and the least gap between it and its hex's sides.
const NUMBER_WIDTH_HEXES: f64 = 0.48;
const NUMBER_CLEARANCE_HEXES: f64 = 0.015;
/// A number is never lowered farther than this, even in a hex that is too narrow for it.
const MAX_NUMBER_DROP_HEXES: f64 = 0.15;
/// The size of a village's name among hexes of 10 mm. It is 7 points among hexes of 9 mm.
const NAME_MM: f64 = 2.66;
/// The gap between two names in one lane, in font sizes. It is wider than a space, so that they do not read as one.
const NAME_GAP_EM: f64 = 0.6;
/// One area and one river are named for each stretch of paper of this size, and two more.
const MM2_PER_AREA_NAME: f64 = 9000.0;
/// An area is named if this many of its hexes are on the map.
const MIN_NAMED_HEXES: f64 = 3.0;
/// A river is named if it runs along this many of the map's hexsides.
const MIN_NAMED_SIDES: usize = 6;
/// The extent of a forest or a marsh is known only in base cells, which say nothing on levels finer than this.
const FINEST_NAMED_COVER: Level = Level::clamped(12);
/// An area's name is letter-spaced to span this fraction of the area's length.
const AREA_SPAN: f64 = 0.6;

pub(super) struct NameWriter<'a> {
    sheet: PlanetSheet<'a>,
    hexes: &'a Hexes,
    map: &'a GameMap<'a>,
    by_cell: FxHashMap<CellId, &'a GameHex<'a>>,
    /// The size of the hexes that the lanes and the names are made for.
    hex_mm: f64,
    number_mm: f64,
}

/// Whether the name of an area may lie over a hex.
fn suits(kind: PlaceKind, hex: &GameHex<'_>) -> bool {
    let summary = &hex.summary;
    match kind {
        _ if kind.is_water() || summary.is_water() => kind.is_water() == summary.is_water(),
        PlaceKind::Forest => hex.country().is_wooded(),
        PlaceKind::Marsh => summary.cover == Cover::Marsh,
        PlaceKind::Desert => summary.cover == Cover::Desert,
        PlaceKind::Range => summary.relief != Relief::Flat,
        _ => true,
    }
}

impl<'a> NameWriter<'a> {
    pub fn new(sheet: PlanetSheet<'a>, hexes: &'a Hexes, map: &'a GameMap<'a>) -> Self {
        let (by_cell, hex_mm) =
            (map.members().map(|hex| (hex.flat.cell, hex)).collect(), picture_hex_mm(sheet));
        // Digits are 6.5 points in hexes of 9 mm, and grow more slowly in larger ones.
        let number_mm = (0.26 * hex_mm).min(1.6 + 0.08 * hex_mm).max(MIN_TEXT_MM);
        Self { sheet, hexes, map, by_cell, hex_mm, number_mm }
    }

    /// How far a number must be lowered to lie inside its hex. Only the turned hexes around a pentagon need it.
    fn number_drop_mm(&self, hex: &FlatHex) -> f64 {
        let (frame, hex_mm) = (self.sheet.frame, self.sheet.hex_mm());
        let centre = frame.placed(hex.centre);
        let digits_top =
            (hex_numbers::DROP_EM - DIGIT_HEIGHT_EM / 2.0) * self.number_mm - hex_mm / 2.0;
        let drop_below_side = |k: usize| {
            let [from, to] = hex.ends(k).map(|end| frame.placed(end) - centre);
            // Sides run anticlockwise, so the upper ones run to the left.
            let slope = (to.x < from.x).then(|| (to.y - from.y) / (to.x - from.x))?;
            let lowest = from.y - slope * from.x + slope.abs() * NUMBER_WIDTH_HEXES * hex_mm / 2.0;
            Some(lowest + NUMBER_CLEARANCE_HEXES * hex_mm - digits_top)
        };
        (0..hex.sides.len())
            .filter_map(drop_below_side)
            .fold(0.0, f64::max)
            .min(MAX_NUMBER_DROP_HEXES * hex_mm)
    }

    /// Sets the hexes' numbers, and keeps names off them.
    pub fn numbers(&self, labels: &mut SheetLabels<'_>) -> Vec<Text> {
        let frame = self.sheet.frame;
        let numbered = self.hexes.members().filter_map(|hex| {
            Some((hex.number?, frame.placed(hex.centre) + DVec2::Y * self.number_drop_mm(hex)))
        });
        let numbers = hex_numbers::at_tops(
            numbered,
            IdStyle::Numbered,
            self.sheet.hex_mm(),
            self.number_mm,
            &|place| frame.shows(place),
        );
        let inked = |number: Text| {
            labels.placer.reserve(
                number.arc.middle,
                DVec2::new(number.width(), DIGIT_HEIGHT_EM * number.size),
            );
            Text { ink: game_map::NUMBER, halo: Some(game_map::NUMBER_HALO), ..number }
        };
        numbers.into_iter().map(inked).collect()
    }

    fn hex_at(&self, place: DVec2) -> Option<&'a GameHex<'a>> {
        self.by_cell.get(&self.hexes.at(self.sheet.frame, place)?.cell).copied()
    }

    /// How far below a hex's centre the middle of the lane under its picture is.
    fn lane_drop_mm(&self) -> f64 {
        0.25 * self.hex_mm + hex_numbers::DROP_EM * self.number_mm
    }

    /// The point of a lane that is `lanes` below the one nearest to a place.
    fn in_lane(&self, place: DVec2, lanes: i32) -> DVec2 {
        let centre = self
            .hexes
            .at(self.sheet.frame, place)
            .map_or(place, |hex| self.sheet.frame.placed(hex.centre));
        let (first, pitch) = (centre.y + self.lane_drop_mm(), self.hex_mm / 2.0);
        place.with_y(first + (((place.y - first) / pitch).round() + f64::from(lanes)) * pitch)
    }

    /// A name in the lettering of its kind, at `growth` times the size of a village's, or as large as a lane allows.
    fn typeset(&self, kind: NameKind, name: &str, face: Face, growth: f64) -> Text {
        let lettering = kind.lettering(self.sheet.style());
        let usual_mm = NAME_MM * (self.hex_mm / 10.0).powf(0.65);
        let lane_mm = self.hex_mm / 2.0 - DIGIT_HEIGHT_EM * self.number_mm - 0.15;
        let size = (growth * usual_mm).min(lane_mm.max(usual_mm)).max(MIN_TEXT_MM);
        let halo =
            if self.sheet.style() == Style::Paper { game_map::NAME_HALO } else { lettering.halo };
        Text {
            halo: Some(halo),
            ..Text::new(&lettering.spelled(&shortened(name)), face, size, lettering.ink)
        }
    }

    /// Positions in the lanes around a place: `(x, lanes, penalty)`, where x is in half widths of the name.
    fn positions(
        &self,
        text: &Text,
        place: DVec2,
        shifts: impl Iterator<Item = (f64, i32, f32)>,
    ) -> Vec<NamePosition> {
        let position = |(x, lanes, penalty): (f64, i32, f32)| {
            let middle = self.in_lane(place, lanes) + DVec2::X * x * text.width() / 2.0;
            // Where hexes are not regular, the lanes wander.
            [0.0, -0.06, 0.06].map(|dy| {
                (
                    NameArc::level(middle + DVec2::Y * dy * self.hex_mm, text.arc.size),
                    penalty + 9.0 * dy.abs() as f32,
                )
            })
        };
        shifts.flat_map(position).collect()
    }

    /// Positions on and around a point, the nearest first.
    fn positions_around(&self, text: &Text, place: DVec2) -> Vec<NamePosition> {
        let shifts = [0.0_f64, -0.15, 0.15, -0.4, 0.4, -0.8, 0.8].into_iter().flat_map(|x| {
            [0, 1, -1, 2, -2]
                .map(|lanes: i32| (x, lanes, 4.0 * x.abs() as f32 + 0.8 * lanes.abs() as f32))
        });
        self.positions(text, place, shifts)
    }

    /// Writes a site's name under its picture if there is room, and otherwise beside it. Returns its middle, if it has room.
    fn write_site(
        &self,
        site: &PlacedSite<'_>,
        sites: &GameSites<'_>,
        labels: &mut SheetLabels<'_>,
    ) -> Option<DVec2> {
        use PlaceKind::*;
        let kind = NameKind::of_point(site.kind, site.secret);
        let (face, growth) = match site.kind {
            None => {
                let text = self.typeset(kind, &site.name, Face::Upright, 1.3).spaced(0.06);
                return labels.write(&text, self.positions_around(&text, site.place));
            }
            Some(Capital | City) => (Face::Bold, 1.22),
            Some(Town) => (Face::Bold, 1.1),
            Some(Village) => (Face::Upright, 1.0),
            Some(_) => (Face::Italic, 1.0),
        };
        let centre = site.hexagon.map_or(site.place, |hex| self.sheet.frame.placed(hex.centre));
        // A name that stands under another place's picture would be read as that place's.
        let is_misleading = |arc: NameArc| {
            let above =
                self.hex_at(arc.middle - DVec2::Y * 0.3 * self.hex_mm).map(|hex| hex.flat.cell);
            above.is_some_and(|cell| {
                sites.pictured.contains_key(&cell)
                    && site.hexagon.is_some_and(|own| own.cell != cell)
            })
        };
        let mut write = |text: &Text, positions: Vec<NamePosition>| {
            let judged = |(arc, penalty): NamePosition| {
                (arc, penalty + if is_misleading(arc) { 12.0 } else { 0.0 })
            };
            let middle = labels.write(text, positions.into_iter().map(judged).collect())?;
            labels
                .placer
                .reserve(middle, DVec2::new(text.width() + 2.0 * NAME_GAP_EM * text.size, 0.0));
            Some(middle)
        };
        let in_lane = [growth, 1.0].into_iter().find_map(|growth| {
            let text = self.typeset(kind, &site.name, face, growth);
            let beside = 1.0 + 0.54 * self.hex_mm / text.width();
            #[rustfmt::skip]
            let shifts = [
                (0.0, 0, 0.0), (0.35, 0, 1.2), (-0.35, 0, 1.2), (0.7, 0, 2.4), (-0.7, 0, 2.4), (1.12, 0, 3.6), (-1.12, 0, 3.6),
                (beside, -1, 2.6), (-beside, -1, 3.0), (0.0, -2, 9.0), (0.7, -2, 10.0), (-0.7, -2, 10.0),
            ];
            write(&text, self.positions(&text, centre + DVec2::Y * self.lane_drop_mm(), shifts.into_iter()))
        });
        // Around a pentagon the numbers form no lanes, so a name takes any gap near its place.
        in_lane.or_else(|| {
            let text = self.typeset(kind, &site.name, face, 0.96);
            let reach = DVec2::new(0.5 * text.width() + 0.3 * self.hex_mm, 0.6 * self.hex_mm);
            let steps = (-6..=6).flat_map(|x| {
                (-15..=15).map(move |y| DVec2::new(f64::from(x) / 6.0, f64::from(y) / 15.0))
            });
            let position = |step: DVec2| {
                (NameArc::level(centre + step * reach, text.arc.size), 6.0 * step.length() as f32)
            };
            write(&text, steps.map(position).collect())
        })
    }

    /// Writes an area's name over hexes that suit it. The owner's own areas may lie over any.
    fn write_area(&self, area: &AreaName, labels: &mut SheetLabels<'_>) -> Option<DVec2> {
        let label = &area.label;
        let kind = NameKind { is_wide: true, ..NameKind::of(label) };
        let is_capitals = kind.lettering(self.sheet.style()).capitals;
        let face = if label.kind.is_water() { Face::Italic } else { Face::Bold };
        let plain = self.typeset(kind, &label.name, face, 1.45);
        // The name of a small lake or island may reach beyond it.
        let min_suited = match label.kind {
            _ if label.id.is_owner_made() && label.kind != PlaceKind::Realm => 0,
            PlaceKind::Lake | PlaceKind::Island | PlaceKind::Gulf => 4,
            PlaceKind::Forest | PlaceKind::Range => 5,
            _ => 7,
        };
        let is_suited = |(arc, _): &NamePosition| {
            let hexes = (-3..=3).filter_map(|k| self.hex_at(arc.at(f64::from(k) / 6.0, 0.0)));
            min_suited == 0 || hexes.filter(|hex| suits(label.kind, hex)).count() >= min_suited
        };
        let on_spine =
            |(rank, &[from, middle, to]): (usize, &[DVec2; 3])| {
                let spare = (AREA_SPAN * (to.x - from.x).abs() - plain.width())
                    / plain.shaped.gap_count().max(1) as f64;
                let text = plain
                    .clone()
                    .spaced((spare / plain.size).clamp(0.06, if is_capitals { 1.0 } else { 0.29 }));
                let positions =
                    self.positions_around(&text, middle).into_iter().step_by(3).filter(is_suited);
                Vec::from_iter(positions.map(|(arc, penalty)| {
                    (Text { arc, ..text.clone() }, penalty + 0.4 * rank as f32)
                }))
            };
        labels.write_best(area.spines.iter().step_by(2).enumerate().flat_map(on_spine))
    }

    /// The named areas on the map, by rank, and then the areas and lines that the owner has named.
    fn areas(&self, people: &Gazetteer) -> [Vec<AreaName>; 2] {
        let (frame, level) = (self.sheet.frame, self.sheet.spec.level);
        let height_m = |place: DVec2| {
            let summary = self.hex_at(place)?.summary;
            (!summary.is_water()).then_some(summary.ground.elevation_m as f32)
        };
        let mut areas =
            area_names(people, frame, level.max(Level::BASE), self.hex_mm / 2.5, height_m);
        let has_border = self.map.sides().any(|(_, side)| side.summary.is_border);
        areas.retain(|area| {
            let is_too_close = match area.label.kind {
                PlaceKind::Realm => !has_border,
                kind => matches!(kind, PlaceKind::Forest | PlaceKind::Marsh | PlaceKind::Range),
            };
            area.area_mm2 >= MIN_NAMED_HEXES * self.hex_mm.powi(2)
                && !(is_too_close && level > FINEST_NAMED_COVER)
        });
        let is_new =
            |id: &&PlaceId| id.is_owner_made() && areas.iter().all(|area| area.label.id != **id);
        let owners = people.owner.edits.keys().filter(is_new).filter_map(|&id| people.feature(id));
        let along_spine = |feature: Feature| {
            let label = MapLabel::new(&feature, feature.site.first_cell().point());
            AreaName::along_spine(
                &MapLabel { spine: label.spine.or(Some([label.point; 2])), ..label },
                frame,
            )
        };
        let owners = owners.filter_map(along_spine).collect();
        [areas, owners]
    }

    /// The named rivers that are drawn, the longest first, each with the middles of its hexsides.
    fn rivers(&self, people: &Gazetteer) -> Vec<(Feature, Vec<DVec2>)> {
        let mut rivers: BTreeMap<PlaceId, (Feature, Vec<DVec2>)> = BTreeMap::new();
        for hex in self.map.members() {
            for (flat, side) in hex.flat.sides.iter().zip(&hex.sides) {
                let is_left_bank = side
                    .summary
                    .river
                    .is_some_and(|river| river.is_anticlockwise && river.flow_m3s > 0.0);
                let edge = flat
                    .index
                    .filter(|_| is_left_bank)
                    .map(|index| Edge::new(hex.flat.cell, index));
                if let Some(river) = edge.and_then(|edge| people.river_along(edge)) {
                    let middle = self.sheet.frame.placed(side.curve[side.curve.len() / 2]);
                    rivers.entry(river.id).or_insert((river, Vec::new())).1.push(middle);
                }
            }
        }
        let mut rivers = Vec::from_iter(
            rivers.into_values().filter(|(_, sides)| sides.len() >= MIN_NAMED_SIDES),
        );
        rivers.sort_by_key(|(_, sides)| std::cmp::Reverse(sides.len()));
        rivers
    }

    /// Writes a river's name so that it starts or ends at the bank, near the middle of the river's course on the map.
    fn write_river(
        &self,
        river: &Feature,
        sides: &[DVec2],
        labels: &mut SheetLabels<'_>,
    ) -> Option<DVec2> {
        let kind = NameKind::of_point(Some(PlaceKind::River), river.secret);
        let text = self.typeset(kind, &river.name, Face::Italic, 1.08);
        let (middle, beside) = (
            sides.iter().sum::<DVec2>() / sides.len() as f64,
            1.0 + 0.3 * self.hex_mm / text.width(),
        );
        let beside_side = |&side: &DVec2| {
            let penalty = (0.3 * side.distance(middle) / self.hex_mm) as f32;
            self.positions(&text, side, [(beside, 0, penalty), (-beside, 0, penalty)].into_iter())
        };
        labels.write(&text, sides.iter().flat_map(beside_side).collect())
    }

    /// Writes all the names, the most important first. Returns the name of the largest area, for the title.
    pub fn write_names(
        &self,
        sites: &GameSites<'_>,
        labels: &mut SheetLabels<'_>,
    ) -> Option<String> {
        let placed = |line: &[DVec2]| {
            Vec::from_iter(line.iter().map(|&point| self.sheet.frame.placed(point)))
        };
        for (_, course) in self.map.hexes.iter().flat_map(|hex| &hex.roads) {
            labels.placer.avoid_line(&placed(course), 1.1);
        }
        for (_, side) in self
            .map
            .sides()
            .filter(|(_, side)| side.summary.river.is_some() || side.summary.is_border)
        {
            labels.placer.avoid_line(
                &placed(&side.curve),
                if side.summary.road.is_some() { 1.5 } else { 0.45 },
            );
        }
        // A hex is taken to be full once one of its names has found no room.
        let mut full = FxHashSet::default();
        for site in sites.all.iter().filter(|site| !site.name.trim().is_empty()) {
            let cell = site.hexagon.map(|hex| hex.cell);
            if !full.contains(&cell) && self.write_site(site, sites, labels).is_none() {
                full.insert(cell);
            }
        }
        let people = self.sheet.spec.source.colouring.people?;
        let ([areas, owners], [low, high]) = (self.areas(people), self.sheet.frame.bounds());
        let max_names = 2 + ((high - low).element_product() / MM2_PER_AREA_NAME) as usize;
        for area in &owners {
            self.write_area(area, labels);
        }
        let mut largest_first = Vec::from_iter(&areas);
        largest_first.sort_by(|a, b| b.area_mm2.total_cmp(&a.area_mm2));
        largest_first
            .iter()
            .filter_map(|area| self.write_area(area, labels))
            .take(max_names)
            .for_each(drop);
        let rivers = self.rivers(people);
        rivers
            .iter()
            .filter_map(|(river, sides)| self.write_river(river, sides, labels))
            .take(max_names)
            .for_each(drop);
        let public = largest_first.into_iter().filter(|area| !area.label.secret);
        public.min_by_key(|area| area.label.kind.is_water()).map(|area| area.label.name.clone())
    }
}
