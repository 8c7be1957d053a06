//! Finds the cell of an export at any position, by walking from a nearby cell toward it.

use std::collections::VecDeque;

use glam::DVec2;

use super::map::AzgaarMap;

/// The table of starting cells has this many columns and rows.
const TABLE_SIDE: usize = 192;
/// A walk takes a few steps, unless the export's lists of neighbours are wrong.
const MAX_STEPS: usize = 32;

pub(super) struct CellFinder<'a> {
    map: &'a AzgaarMap,
    /// For each square of the table, a cell in it or near it.
    starts: Vec<usize>,
}

fn square_of(position: DVec2) -> usize {
    let [x, y] =
        position.to_array().map(|along| ((along * TABLE_SIDE as f64) as usize).min(TABLE_SIDE - 1));
    y * TABLE_SIDE + x
}

impl<'a> CellFinder<'a> {
    pub fn new(map: &'a AzgaarMap) -> Self {
        let mut starts = vec![None; TABLE_SIDE * TABLE_SIDE];
        let mut next = VecDeque::from_iter(
            map.cells.iter().map(|cell| square_of(cell.position / map.size)).zip(0..),
        );
        while let Some((square, cell)) = next.pop_front() {
            if starts[square].is_none() {
                starts[square] = Some(cell);
                let (x, y) = (square % TABLE_SIDE, square / TABLE_SIDE);
                let around =
                    [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
                next.extend(
                    around
                        .into_iter()
                        .filter(|&(x, y)| x.max(y) < TABLE_SIDE)
                        .map(|(x, y)| (y * TABLE_SIDE + x, cell)),
                );
            }
        }
        Self { map, starts: starts.into_iter().map(Option::unwrap_or_default).collect() }
    }

    /// The cell whose centre is nearest to a position, which runs from 0 to 1 across the map and down it.
    pub fn at(&self, position: DVec2) -> usize {
        let (cells, pixel) = (&self.map.cells, position * self.map.size);
        let distance = |cell: usize| cells[cell].position.distance_squared(pixel);
        let mut cell = self.starts[square_of(position)];
        for _ in 0..MAX_STEPS {
            let around = cells[cell]
                .neighbours
                .iter()
                .map(|&other| (distance(other as usize), other as usize));
            match around
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|nearest| nearest.0 < distance(cell))
            {
                Some((_, nearer)) => cell = nearer,
                None => break,
            }
        }
        cell
    }
}
