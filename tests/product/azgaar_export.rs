//! Makes up a map in the format of the Full JSON of Azgaar's Fantasy Map Generator. The benchmarks use it too.
//!
//! The map has a ragged continent with a lake, in three states from west to east, and some islands. Roads run along
//! every eighth row of cells and trails along every eighth column, and a town stands on every fourth cell of both.

use serde_json::{Value, json};

/// The distance between cells, in the map's pixels.
const SPACING: f64 = 10.0;

/// A number from 0 to 1 that looks random.
fn scatter(key: usize) -> f64 {
    ((key as f64 * 12.9898).sin() * 43_758.545_3).rem_euclid(1.0)
}

/// The height from 0 to 100 at a position from -1 to 1 each way, and whether that is in the lake.
fn ground([x, y]: [f64; 2]) -> (u8, bool) {
    let ripples =
        (9.0 * x + 3.0 * (5.0 * y).sin()).sin() * (7.0 * y + 2.0 * (11.0 * x).cos()).cos();
    let height =
        62.0 - 58.0 * x.hypot(y) + 12.0 * ripples + 4.0 * (31.0 * x).sin() * (23.0 * y).sin();
    let is_lake = (x + 0.25).hypot(y - 0.2) < 0.11;
    (if is_lake { 15 } else { height.clamp(2.0, 100.0) as u8 }, is_lake)
}

/// An export of the newest kind, with these columns and rows of cells between the parallels `lats` and the meridians `lons`.
pub fn export([columns, rows]: [usize; 2], lats: [f64; 2], lons: [f64; 2]) -> Value {
    let (width, height) = (columns as f64 * SPACING, rows as f64 * SPACING);
    let position = |cell: usize| {
        let jittered = |index: usize, key: usize| {
            ((index as f64 + 0.15 + 0.7 * scatter(key)) * SPACING * 100.0).round() / 100.0
        };
        [jittered(cell % columns, 2 * cell), jittered(cell / columns, 2 * cell + 1)]
    };
    let ground_of = |cell: usize| {
        ground([2.0 * position(cell)[0] / width - 1.0, 2.0 * position(cell)[1] / height - 1.0])
    };
    let is_land = |cell: &usize| ground_of(*cell).0 >= 20;
    let state_of =
        |cell: usize| if is_land(&cell) { 1 + 3 * (cell % columns) / columns } else { 0 };
    let neighbours = |cell: usize| {
        let around =
            |middle: usize, count: usize| middle.saturating_sub(1)..(middle + 2).min(count);
        let square = around(cell / columns, rows)
            .flat_map(|y| around(cell % columns, columns).map(move |x| y * columns + x));
        Vec::from_iter(square.filter(|&other| other != cell))
    };
    let cell = |cell: usize| {
        let (h, is_lake) = ground_of(cell);
        let feature = if is_lake { 3 } else { 1 + usize::from(is_land(&cell)) };
        json!({"i": cell, "v": neighbours(cell), "c": neighbours(cell), "p": position(cell), "g": cell, "h": h, "area": 100,
            "f": feature, "t": 0, "haven": 0, "harbor": 0, "fl": 0, "r": 0, "conf": 0, "biome": 6, "s": 0, "pop": 1.5,
            "culture": 1, "burg": 0, "state": state_of(cell), "religion": 0, "province": 0})
    };
    let cells = Vec::from_iter((0..columns * rows).map(cell));
    let vertices = Vec::from_iter(
        (0..2 * cells.len())
            .map(|i| json!({"i": i, "p": position(i / 2), "v": [i, i, i], "c": [i, i, i]})),
    );

    let (mut burgs, mut has_capital) = (vec![json!({})], [false; 4]);
    let is_town = |cell: &usize| {
        (cell % columns).is_multiple_of(4) && (cell / columns).is_multiple_of(4) && is_land(cell)
    };
    for cell in (0..cells.len()).filter(is_town) {
        let (i, [x, y], state) = (burgs.len(), position(cell), state_of(cell));
        let is_port = neighbours(cell).iter().any(|other| !is_land(other));
        burgs.push(json!({"i": i, "name": format!("Bürg {i}"), "cell": cell, "x": x, "y": y, "state": state, "port": u8::from(is_port),
            "capital": u8::from(!std::mem::replace(&mut has_capital[state], true)), "population": 0.25 * (1 + i % 50) as f64}));
    }
    burgs[1]["note"] = "<p>The mayor is a <b>spy</b> &amp; a *liar*.</p>".into();
    burgs.push(json!({"i": burgs.len(), "name": "Razed", "removed": true}));

    let along_rows =
        (0..rows).step_by(8).map(|y| ("roads", Vec::from_iter(y * columns..(y + 1) * columns)));
    let along_columns = (0..columns)
        .step_by(8)
        .map(|x| ("trails", Vec::from_iter((x..cells.len()).step_by(columns))));
    let mut routes = Vec::new();
    for (group, line) in along_rows.chain(along_columns) {
        for run in line.split(|cell| !is_land(cell)).filter(|run| run.len() > 1) {
            let points = Vec::from_iter(
                run.iter().map(|&cell| json!([position(cell)[0], position(cell)[1], cell])),
            );
            routes.push(json!({"i": routes.len(), "group": group, "points": points}));
        }
    }
    let middle = rows / 2 * columns + columns / 2;
    let river = Vec::from_iter((middle..cells.len()).step_by(columns).take_while(is_land));
    let [x, y] = position(middle + 2);
    json!({
        "info": {"description": "azgaar.github.io/Fantasy-map-generator", "width": width, "height": height},
        "settings": {"heightExponent": 1.8, "populationRate": 1000, "urbanization": 1},
        "mapCoordinates": {"latN": lats[0], "latS": lats[1], "lonW": lons[0], "lonE": lons[1]},
        "pack": {
            "cells": cells, "vertices": vertices, "burgs": burgs, "routes": routes,
            "features": [0, {"type": "ocean"}, {"type": "island", "name": "Mainland"}, {"type": "lake", "name": "Still"}],
            "states": [{"name": "Neutrals"}, {"name": "Westmark"}, {"name": "Midmark"}, {"name": "Eastmark"}, {"name": "Gone", "removed": true}],
            "cultures": [{"name": "Wildlands"}, {"name": "Markish"}],
            "rivers": [{"i": 1, "name": "Long", "type": "River", "cells": river}],
            "markers": [{"i": 0, "type": "caves", "x": x, "y": y, "name": "Deep Hole", "note": "A <i>dragon</i> sleeps here.<iframe src='x'></iframe>"}],
        },
        "grid": {"cells": cells, "vertices": vertices, "boundary": [[-SPACING, -SPACING], [width + SPACING, height + SPACING]]},
    })
}
