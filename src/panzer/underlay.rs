//! A scanned image shown under the map, and the fit of the hex grid to it.

use std::path::PathBuf;

use glam::{DAffine2, DMat2, DVec2};

use crate::hex::{HexId, Stagger, centre};

/// The pixel of the scan at which a hex's centre lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub id: HexId,
    pub pixel: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Underlay {
    /// The scan's path. It is absolute in memory, and relative to the map in the map's file.
    pub image: PathBuf,
    pub anchors: Vec<Anchor>,
    /// The opacity of the map over the scan. At 0 only the scan is visible.
    pub opacity_percent: u8,
}

impl Underlay {
    pub const DEFAULT_OPACITY_PERCENT: u8 = 50;
}

/// The affine transform that best lays the grid on the anchors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridFit {
    pub sheet_from_scan: DAffine2,
    /// The greatest distance between an anchor and its hex's centre, in the scan's pixels.
    pub error_px: f64,
    /// The greatest distance between an anchor and its hex's centre, in hexes.
    pub error_hexes: f64,
    /// How much more the scan is scaled in one direction than in the other. 0.1 means 10% more.
    pub stretch: f64,
}

impl GridFit {
    /// Fits the grid by least squares. Returns `None` with fewer than three anchors, or if they lie in a line.
    pub fn of(anchors: &[Anchor], stagger: Stagger) -> Option<Self> {
        let pairs: Vec<[DVec2; 2]> =
            anchors.iter().map(|anchor| [centre(stagger.hex(anchor.id)), anchor.pixel]).collect();
        let [sheet_mean, scan_mean] =
            [0, 1].map(|k| pairs.iter().map(|pair| pair[k]).sum::<DVec2>() / pairs.len() as f64);
        let outer = |a: DVec2, b: DVec2| DMat2::from_cols(a * b.x, a * b.y);
        let covariance: DMat2 =
            pairs.iter().map(|&[sheet, _]| outer(sheet - sheet_mean, sheet - sheet_mean)).sum();
        let cross_covariance: DMat2 =
            pairs.iter().map(|&[sheet, scan]| outer(scan - scan_mean, sheet - sheet_mean)).sum();
        let matrix = cross_covariance * invertible(covariance)?.inverse();
        let scan_from_sheet =
            DAffine2::from_mat2_translation(invertible(matrix)?, scan_mean - matrix * sheet_mean);
        let sheet_from_scan = scan_from_sheet.inverse();
        let max_error = |transform: DAffine2, from: usize, to: usize| {
            let error =
                |pair: &[DVec2; 2]| transform.transform_point2(pair[from]).distance(pair[to]);
            pairs.iter().map(error).fold(0.0, f64::max)
        };
        // The ratio of the matrix's two singular values, plus its reciprocal. `stretch` solves for the ratio.
        let unevenness = (matrix.x_axis.length_squared() + matrix.y_axis.length_squared())
            / matrix.determinant().abs();
        Some(Self {
            sheet_from_scan,
            error_px: max_error(scan_from_sheet, 0, 1),
            // Neighbouring centres are √3 hex radii apart.
            error_hexes: max_error(sheet_from_scan, 1, 0) / 3.0_f64.sqrt(),
            stretch: (unevenness + (unevenness * unevenness - 4.0).max(0.0).sqrt()) / 2.0 - 1.0,
        })
    }
}

/// The matrix, unless it is nearly singular for its size.
fn invertible(matrix: DMat2) -> Option<DMat2> {
    let squared_norm = matrix.x_axis.length_squared() + matrix.y_axis.length_squared();
    (matrix.determinant().abs() > 1e-7 * squared_norm).then_some(matrix)
}
