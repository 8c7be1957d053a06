//! The room that marks and labels have taken on a map.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

/// Rectangles, as middles and half sizes. Each is listed in the squares that it touches, so a test reads only its neighbours.
pub(crate) struct LabelCollider {
    square: f64,
    taken: FxHashMap<IVec2, Vec<[DVec2; 2]>>,
}

impl LabelCollider {
    /// `square` is about the length of a name.
    pub fn new(square: f64) -> Self {
        Self { square, taken: FxHashMap::default() }
    }

    fn squares(&self, middle: DVec2, size: DVec2) -> impl Iterator<Item = IVec2> + use<> {
        let [low, high] =
            [-0.5, 0.5].map(|way| ((middle + size * way) / self.square).floor().as_ivec2());
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    /// The middles of those that a rectangle overlaps, some more than once.
    pub fn overlapped(&self, middle: DVec2, size: DVec2) -> impl Iterator<Item = DVec2> {
        let near = self.squares(middle, size).filter_map(|square| self.taken.get(&square));
        near.flatten()
            .filter(move |&&[other, half]| (other - middle).abs().cmplt(half + size / 2.0).all())
            .map(|&[other, _]| other)
    }

    pub fn is_free(&self, middle: DVec2, size: DVec2) -> bool {
        self.overlapped(middle, size).next().is_none()
    }

    /// The same, but for what has been taken around one spot.
    pub fn is_free_but_for(&self, middle: DVec2, size: DVec2, spot: DVec2) -> bool {
        self.overlapped(middle, size).all(|other| other == spot)
    }

    pub fn take(&mut self, middle: DVec2, size: DVec2) {
        for square in self.squares(middle, size) {
            self.taken.entry(square).or_default().push([middle, size / 2.0]);
        }
    }

    /// Takes the first free place for a label that lies within `bounds`: under a symbol of side `gap`,
    /// over it or beside it. Returns its middle.
    pub fn place_label(
        &mut self,
        anchor: DVec2,
        gap: f64,
        size: DVec2,
        bounds: [DVec2; 2],
    ) -> Option<DVec2> {
        let reach = if gap == 0.0 { DVec2::ZERO } else { (size + gap) * 0.501 };
        let fits = |middle: &DVec2| {
            (middle - size / 2.0).cmpge(bounds[0]).all()
                && (middle + size / 2.0).cmple(bounds[1]).all()
        };
        let middle = [DVec2::Y, DVec2::NEG_Y, DVec2::X, DVec2::NEG_X]
            .into_iter()
            .map(|direction| anchor + direction * reach)
            .filter(fits)
            .find(|&middle| self.is_free(middle, size))?;
        self.take(middle, size);
        Some(middle)
    }
}
