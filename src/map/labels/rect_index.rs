//! A spatial hash of axis-aligned rectangles, for collision tests.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

/// Rectangles, each as its middle and its size. A rectangle is listed in every square bucket that it touches.
pub(crate) struct RectIndex {
    bucket_side: f64,
    buckets: FxHashMap<IVec2, Vec<[DVec2; 2]>>,
}

impl RectIndex {
    /// Queries are quickest if `bucket_side` is about the length of a rectangle.
    pub fn new(bucket_side: f64) -> Self {
        Self { bucket_side, buckets: FxHashMap::default() }
    }

    fn keys(&self, middle: DVec2, size: DVec2) -> impl Iterator<Item = IVec2> + use<> {
        let [low, high] =
            [-0.5, 0.5].map(|end| ((middle + size * end) / self.bucket_side).floor().as_ivec2());
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    /// The stored rectangles that overlap the given one. A rectangle in several buckets may be repeated.
    pub fn overlapping(&self, middle: DVec2, size: DVec2) -> impl Iterator<Item = [DVec2; 2]> {
        let near = self.keys(middle, size).filter_map(|key| self.buckets.get(&key)).flatten();
        near.copied().filter(move |&[other, other_size]| {
            (other - middle).abs().cmplt((other_size + size) / 2.0).all()
        })
    }

    pub fn is_free(&self, middle: DVec2, size: DVec2) -> bool {
        self.overlapping(middle, size).next().is_none()
    }

    pub fn insert(&mut self, middle: DVec2, size: DVec2) {
        for key in self.keys(middle, size) {
            self.buckets.entry(key).or_default().push([middle, size]);
        }
    }
}
