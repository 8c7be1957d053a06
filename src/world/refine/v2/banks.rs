//! Signed distances to the edges of valley floors and river channels, measured in the cells beside large streams.
//!
//! Finer levels interpolate the distances, which lets a floor or a river be many cells wide, far beyond any
//! window's margin. Only the largest value is kept, so the order of the streams does not matter.

use super::cell::CellState;
use super::pass::RefinePass;
use super::stream::{Barycentric, Stream};
use crate::value::avx2::with_avx2;
use crate::value::indices::indices_where;

/// The half width of a valley floor in a young range, divided by the channel's width to the power 3/4.
const FLOOR_PER_CHANNEL: f32 = 8.0;
/// The half width from which a valley floor is measured.
const MIN_FLOOR_CELLS: f32 = 0.2;
/// The width from which a channel is measured.
const MIN_CHANNEL_CELLS: f32 = 0.5;
/// The catchment, in triangles, below which a stream has no banks measured.
const MIN_TRIANGLES: f32 = 30.0;

impl CellState {
    fn take_wider(&mut self, other: &Self) {
        self.fields.in_floor_m = self.fields.in_floor_m.max(other.fields.in_floor_m);
        self.fields.in_channel_m = self.fields.in_channel_m.max(other.fields.in_channel_m);
        self.channel_width_m = self.channel_width_m.max(other.channel_width_m);
        self.river_width_m = self.river_width_m.max(other.river_width_m);
    }
}

impl RefinePass {
    pub fn measure_banks(&mut self) {
        // Each cell's largest stream, packed as one number: its catchment, then its basin.
        let mut basins = vec![0_u64; self.cells.len()];
        with_avx2(
            #[inline(always)]
            || self.measure_pieces(&mut basins),
        );
        // A cell on a seam has been measured once in each of its pieces, so the results are merged.
        let shared = self.window.shared_cells();
        for &[copy, owner] in &shared {
            let copied = self.cells[copy];
            self.cells[owner].take_wider(&copied);
            basins[owner] = basins[owner].max(basins[copy]);
        }
        for &[copy, owner] in &shared {
            (self.cells[copy], basins[copy]) = (self.cells[owner], basins[owner]);
        }
        for slot in indices_where(&basins, |&basin| basin > 0) {
            self.cells[slot].basin = basins[slot] as u32;
        }
    }

    #[inline(always)]
    fn measure_pieces(&mut self, basins: &mut [u64]) {
        let (spacing_m, min_km2) = (self.scale.spacing_m, MIN_TRIANGLES * self.scale.triangle_km2);
        let has_banks =
            |(_, stream): &(_, Stream)| !stream.ends & (stream.catchment_km2 >= min_km2);
        for k in indices_where(&self.inherited, has_banks) {
            let (from, stream) = self.inherited[k];
            let (triangle, edge) = self.window.beyond(from, stream.exit.into());
            let Some(exit) = self.stream_in(triangle).map(Barycentric::of_exit) else { continue };
            let (entry, width_m) =
                (Barycentric::on_edge(edge, 1.0 - stream.along), stream.channel_width_m());
            let young_floor_m = FLOOR_PER_CHANNEL * (width_m * width_m.sqrt()).sqrt();
            let is_full = stream.flow_m3s > 0.0;
            for (k, slot) in triangle.cells().into_iter().enumerate() {
                let basin =
                    u64::from(stream.catchment_km2.to_bits()) << 32 | u64::from(stream.basin);
                basins[slot] = basins[slot].max(basin);
                let cell = &mut self.cells[slot];
                let floor_m = (young_floor_m * cell.fields.floor_width).max(0.6 * width_m);
                if floor_m < MIN_FLOOR_CELLS * spacing_m {
                    continue;
                }
                let away_m = Barycentric::at_cell(k).distance_to_segment(entry, exit) * spacing_m;
                cell.fields.in_floor_m = cell.fields.in_floor_m.max(floor_m - away_m);
                if width_m >= MIN_CHANNEL_CELLS * spacing_m {
                    cell.fields.in_channel_m = cell.fields.in_channel_m.max(0.5 * width_m - away_m);
                    cell.channel_width_m = cell.channel_width_m.max(width_m);
                    cell.river_width_m =
                        cell.river_width_m.max(if is_full { width_m } else { 0.0 });
                }
            }
        }
    }
}
