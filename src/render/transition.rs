//! The change from one picture of the planet to the next: a cross-fade, or cells that grow out of coarser ones.

use std::cmp::Ordering;

use super::solid::BlockDetail;
use super::{PlanetScene, SolidModel};

const CROSS_FADE_S: f64 = 0.22;
const GROWTH_S: f64 = 0.7;
/// One frame advances a growth by at most this fraction, so that it shows however slow the frames are.
const MAX_GROWTH_STEP: f64 = 1.0 / 6.0;
/// A growth runs this many times as fast while another picture waits for it to end.
const HURRY: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TransitionKind {
    CrossFade,
    /// The new, finer cells grow over the old ones.
    Subdivide,
    /// The old, finer cells shrink away over the new ones.
    Merge,
}

/// How a picture is drawn over the one below it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reveal {
    Opacity(f64),
    /// The cells are drawn at this fraction of their size.
    Growth(f64),
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    kind: TransitionKind,
    /// From 0 at the start to 1 at the end.
    progress: f64,
}

impl Transition {
    /// The transition between two pictures, or `None` if the new one must simply replace the old.
    pub fn between(old: &PlanetScene, new: &PlanetScene, is_camera_moving: bool) -> Option<Self> {
        let is_same_planet = old.source.shares_ground(&new.source)
            && old.source.look == new.source.look
            && old.audience == new.audience;
        let can_grow =
            |solid: &SolidModel| solid.slab().is_none() && solid.kept_detail() == BlockDetail::Full;
        let fineness = match (&old.solid, &new.solid) {
            // Levels that follow a zoom change too often to draw the eye.
            (None, None) if is_same_planet && !is_camera_moving => new.level.cmp(&old.level),
            (None, None) => Ordering::Equal,
            (Some(old), Some(new)) if is_same_planet && can_grow(old) && can_grow(new) => {
                Some(new.grid().cell_count().cmp(&old.grid().cell_count()))
                    .filter(|order| order.is_ne())?
            }
            _ => return None,
        };
        let kind = match fineness {
            Ordering::Greater => TransitionKind::Subdivide,
            Ordering::Less => TransitionKind::Merge,
            Ordering::Equal => TransitionKind::CrossFade,
        };
        Some(Self { kind, progress: 0.0 })
    }

    /// Whether cells are growing or shrinking. They would jump to their last size if another picture cut in.
    pub fn is_growth(self) -> bool {
        self.kind != TransitionKind::CrossFade
    }

    /// Moves on by one frame, and by more if another picture is waiting. Returns whether the transition has ended.
    pub fn advance(&mut self, frame_s: f64, is_awaited: bool) -> bool {
        let speed = if is_awaited { HURRY } else { 1.0 };
        self.progress += match self.kind {
            TransitionKind::CrossFade => frame_s / CROSS_FADE_S,
            _ => speed * (frame_s / GROWTH_S).min(MAX_GROWTH_STEP),
        };
        self.progress >= 1.0
    }

    /// Orders two pictures from the bottom up, and says how the upper one is drawn.
    pub fn stacked<T>(self, old: T, new: T) -> ([T; 2], Reveal) {
        let eased = crate::value::curves::smoothstep(0.0, 1.0, self.progress);
        match self.kind {
            TransitionKind::CrossFade => ([old, new], Reveal::Opacity(self.progress)),
            TransitionKind::Subdivide => ([old, new], Reveal::Growth(eased)),
            TransitionKind::Merge => ([new, old], Reveal::Growth(1.0 - eased)),
        }
    }
}
