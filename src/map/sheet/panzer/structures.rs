//! A Panzer map's streams, roads, bridges, buildings and fences. Lengths are in hex radii.

use glam::DVec2;

use super::MapPart;
use super::courses::{Courses, ROAD_WIDTH, STREAM_WIDTH};
use crate::hex::{centre, hex_at, side_ends};
use crate::map::drawing::Drawing;
use crate::map::labels::rect_index::RectIndex;
use crate::map::polyline;
use crate::map::theme::{paper, print};
use crate::panzer::{PanzerCover, SideFeature};
use crate::world::Seed;

/// Half the length and half the width of a house, in hex radii.
const HOUSE_HALF_SIZE: DVec2 = DVec2::new(0.2, 0.125);
/// The distance from the middle of a road to the middle of a house beside it, in hex radii.
const SETBACK: f64 = 0.33;

pub(super) fn draw_streams(canvas: &mut Drawing, streams: Vec<Vec<DVec2>>) {
    canvas.lines(streams.clone(), STREAM_WIDTH, paper::SHORE);
    canvas.lines(streams, STREAM_WIDTH - 0.07, paper::STREAM);
}

pub(super) fn draw_roads(canvas: &mut Drawing, roads: Vec<Vec<DVec2>>) {
    canvas.lines(roads.clone(), ROAD_WIDTH, paper::ROAD_EDGE);
    canvas.lines(roads, ROAD_WIDTH - 0.08, paper::ROAD);
}

pub(super) fn draw_routes(canvas: &mut Drawing, part: MapPart<'_>, courses: &Courses) {
    let is_water = |place: &DVec2| {
        part.map.cell(hex_at(*place)).is_some_and(|cell| part.map.cover(cell) == PanzerCover::Water)
    };
    let runs = |lines: &[Vec<DVec2>], is_left_out: &dyn Fn(&DVec2) -> bool| -> Vec<Vec<DVec2>> {
        let split = |line: &Vec<DVec2>| -> Vec<_> {
            let points: Vec<DVec2> = polyline::along(line, 0.06).collect();
            points.split(is_left_out).map(|run| polyline::simplified(run, 0.003)).collect()
        };
        lines.iter().flat_map(split).filter(|run| run.len() > 1).collect()
    };
    let streams =
        runs(&courses.streams, &|place| is_water(&(place + 0.03)) && is_water(&(place - 0.03)));
    draw_streams(canvas, streams);

    let bridges = runs(&courses.roads, &|place| {
        !is_water(place) && courses.in_streams.is_free(*place, DVec2::splat(0.22))
    });
    // A road that only runs along a bank has no bridge.
    let bridges = bridges
        .into_iter()
        .filter(|deck| polyline::length(deck) < 1.0 || deck.iter().any(is_water));
    let parapets =
        bridges.flat_map(|deck| [-0.17, 0.17].map(|side| polyline::offset(&deck, |_| side)));
    let roads: Vec<Vec<DVec2>> =
        courses.roads.iter().map(|line| polyline::simplified(line, 0.003)).collect();
    draw_roads(canvas, roads);
    canvas.lines(parapets.collect(), 0.085, paper::WALL_EDGE);
}

/// The middle and the direction of each house. Houses line the roads, or stand around a yard if there is no road.
fn houses(part: MapPart<'_>, courses: &Courses) -> Vec<(DVec2, DVec2)> {
    let (map, mut taken, mut houses) = (part.map, RectIndex::new(1.0), Vec::new());
    let mut build = |place: DVec2, direction: DVec2| {
        let is_built = |end: DVec2| {
            map.cell(hex_at(end)).is_some_and(|cell| map.has_cover(cell, PanzerCover::Buildings))
        };
        let ends = [-0.09, 0.09].map(|along| place + direction * along);
        let fits = |&end: &DVec2| {
            is_built(end + (end - place))
                && courses.leave_clear(end, 0.24)
                && taken.is_free(end, DVec2::splat(0.27))
        };
        if ends.iter().all(fits) {
            for end in ends {
                taken.insert(end, DVec2::splat(0.27));
            }
            houses.push((place, direction));
        }
    };
    for road in &courses.roads {
        let points: Vec<DVec2> = polyline::along(road, 0.1).collect();
        for (ends, side) in points.windows(2).flat_map(|ends| [(ends, -SETBACK), (ends, SETBACK)]) {
            let direction = (ends[1] - ends[0]).normalize_or(DVec2::X);
            build(ends[0] + direction.perp() * side, direction);
        }
    }
    for (hex, _) in
        map.cells_in(part.hexes(2)).filter(|(_, cell)| map.has_cover(cell, PanzerCover::Buildings))
    {
        let hash = Seed::from(hex.q() as u64).mix(hex.r() as u64);
        let has_road = !courses.on_roads.is_free(centre(hex), DVec2::ONE);
        // Two houses about opposite each other behind a road, or else five evenly round the yard.
        let (count, step_rad, radius) = if has_road { (2, 3.1, 0.7) } else { (5, 1.2566, 0.45) };
        for k in 0..count {
            let out = DVec2::from_angle(f64::from(hash.unit()) * 6.3 + f64::from(k) * step_rad);
            build(centre(hex) + out * radius, out.perp());
        }
    }
    houses
}

pub(super) fn draw_buildings(canvas: &mut Drawing, part: MapPart<'_>, courses: &Courses) {
    let houses = houses(part, courses);
    let hash = |place: DVec2| {
        Seed::from((place.x * 50.0) as i64 as u64).mix((place.y * 50.0) as i64 as u64)
    };
    // A strip of a house's plan, between two offsets from -1 to 1 across its width. -1 is the upper left side.
    let plan = |&(place, direction): &(DVec2, DVec2), [from, to]: [f64; 2]| -> Vec<DVec2> {
        let half = HOUSE_HALF_SIZE * DVec2::new(0.8 + 0.25 * f64::from(hash(place).unit()), 1.0);
        let direction = if direction.perp().element_sum() < 0.0 { -direction } else { direction };
        let corners =
            polyline::rectangle(DVec2::new(-1.0, from) * half, DVec2::new(1.0, to) * half);
        corners.map(|corner| place + direction.rotate(corner)).into()
    };
    let walls: Vec<Vec<DVec2>> = houses.iter().map(|house| plan(house, [-1.0, 1.0])).collect();
    let shadows = walls.iter().map(|wall| wall.iter().map(|corner| corner + 0.045).collect());
    canvas.area(shadows.collect(), print::BUILDING_SHADOW);
    for (is_slate, inks) in [false, true].into_iter().zip(print::PANZER_ROOFS) {
        for (ink, span) in inks.into_iter().zip([[-1.0, 1.0], [-1.0, 0.0]]) {
            let roofed =
                houses.iter().filter(|house| (hash(house.0).mix(1).unit() < 0.3) == is_slate);
            canvas.area(roofed.map(|house| plan(house, span)).collect(), ink);
        }
    }
    canvas.lines(walls, 0.026, paper::TEXT);
}

pub(super) fn draw_fences(canvas: &mut Drawing, part: MapPart<'_>) {
    let sides = |kind: SideFeature| -> Vec<Vec<DVec2>> {
        let fenced = part.map.side_features(part.hexes(1)).filter(|&(.., found)| found == kind);
        fenced.map(|(hex, side, _)| side_ends(hex, side).to_vec()).collect()
    };
    draw_walls(canvas, sides(SideFeature::Wall));
    draw_hedgerows(canvas, sides(SideFeature::Hedgerow));
}

pub(super) fn draw_walls(canvas: &mut Drawing, walls: Vec<Vec<DVec2>>) {
    canvas.lines(walls.clone(), 0.16, paper::WALL_EDGE);
    canvas.lines(walls, 0.09, paper::WALL);
}

pub(super) fn draw_hedgerows(canvas: &mut Drawing, hedges: Vec<Vec<DVec2>>) {
    for (width, ink) in [(0.24, paper::HEDGE_EDGE), (0.17, paper::HEDGE)] {
        let bushes = hedges.iter().flat_map(|ends| polyline::along(ends, 0.201));
        canvas.lines(bushes.map(|bush| vec![bush; 2]).collect(), width, ink);
    }
}
