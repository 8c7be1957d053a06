//! A scan under the map, and fitting the grid to it.

use std::path::PathBuf;

use glam::{DAffine2, DMat2, DVec2};

use crate::hex::{HexId, Stagger, centre};

/// A hex's centre on the scan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub id: HexId,
    pub pixel: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Underlay {
    /// Absolute here, and relative to the map in its file.
    pub image: PathBuf,
    pub anchors: Vec<Anchor>,
    /// How strongly the map is drawn over the scan. At 0 there is the scan alone.
    pub opacity_percent: u8,
}

impl Underlay {
    pub const USUAL_OPACITY_PERCENT: u8 = 50;
}

/// The affine transform that best lays the grid on the anchors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridFit {
    pub sheet_from_scan: DAffine2,
    /// The farthest that an anchor lies from its hex's centre, in pixels and in hexes.
    pub error_px: f64,
    pub error_hexes: f64,
    /// How much longer the scan is one way than the other, as a share.
    pub stretch: f64,
}

impl GridFit {
    /// By least squares. It is `None` with fewer than three anchors, or if they lie in a line.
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
        let worst = |miss: &dyn Fn(&[DVec2; 2]) -> f64| pairs.iter().map(miss).fold(0.0, f64::max);
        // The ratio of the matrix's two singular values, plus its reciprocal.
        let unevenness = (matrix.x_axis.length_squared() + matrix.y_axis.length_squared())
            / matrix.determinant().abs();
        Some(Self {
            sheet_from_scan,
            error_px: worst(&|&[sheet, scan]| {
                scan_from_sheet.transform_point2(sheet).distance(scan)
            }),
            error_hexes: worst(&|&[sheet, scan]| {
                sheet_from_scan.transform_point2(scan).distance(sheet)
            }) / 3.0_f64.sqrt(),
            stretch: (unevenness + (unevenness * unevenness - 4.0).max(0.0).sqrt()) / 2.0 - 1.0,
        })
    }
}

fn invertible(matrix: DMat2) -> Option<DMat2> {
    (matrix.determinant().abs()
        > 1e-7 * (matrix.x_axis.length_squared() + matrix.y_axis.length_squared()))
    .then_some(matrix)
}
