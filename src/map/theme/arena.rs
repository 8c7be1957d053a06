//! The arena's inks, and what its ground and walls look like on each terrain.

use super::panzer_map::cover_colour;
use super::{paper, print};
use crate::arena::RobotKind;
use crate::panzer::PanzerCover;
use crate::value::colour::{Rgba, mixed};

/// The shade over the bare ground of a square that has never been in sight.
const UNEXPLORED_SHADE: Rgba = paper::faded(SHADE, 126);
/// The hatching over unexplored squares.
pub(crate) const HATCHING: Rgba = paper::faded(paper::TEXT, 48);
/// The shade over a square that is remembered or revealed, but not in sight.
pub(crate) const SHADE: Rgba = [72, 56, 44, 74];
pub(crate) const GRID: Rgba = paper::faded(paper::GRID, 60);
pub(crate) const FURROW: Rgba = paper::faded(paper::CONTOUR, 90);
/// Water that is too deep to walk in.
pub(crate) const DEEP_WATER: Rgba = paper::STREAM;
pub(crate) const PLAYER: Rgba = paper::ARMIES[0];
/// A gunner's aim, and the badge of a robot that sees the player.
pub(crate) const DANGER: Rgba = [214, 40, 36, 255];
/// A step that escapes every robot in sight.
pub(crate) const SAFE_STEP: Rgba = [34, 140, 74, 255];
/// Shots, and the badge of a searching robot.
pub(crate) const BRASS: Rgba = [244, 196, 72, 255];
pub(crate) const SPARK: Rgba = [236, 128, 40, 240];
pub(crate) const CROSSHAIR: Rgba = paper::TEXT;
pub(crate) const POINTER: Rgba = paper::faded(paper::TEXT, 150);
pub(crate) const RAY: Rgba = paper::faded(paper::ROAD_EDGE, 120);
pub(crate) const MISSED: Rgba = [208, 50, 184, 255];

/// The colour of a robot's counter.
pub(crate) fn robot_colour(kind: RobotKind) -> Rgba {
    match kind {
        RobotKind::Walker => paper::ARMIES[1],
        RobotKind::Gunner => [104, 58, 132, 255],
        RobotKind::Hound => [218, 122, 30, 255],
    }
}

/// What a wall square is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WallLook {
    Tree,
    Bush,
    Boulder,
    Haystack,
    /// The high ground beside a gully.
    Bank,
    Masonry,
    /// A roof where walls run east and west, and masonry elsewhere.
    Village,
}

impl WallLook {
    /// The name of one such square.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "Tree",
            Self::Bush => "Thicket",
            Self::Boulder => "Boulder",
            Self::Haystack => "Haystack",
            Self::Bank => "Bank",
            Self::Masonry | Self::Village => "Wall",
        }
    }

    /// One colour for a square that is too small to draw.
    pub fn colour(self) -> Rgba {
        match self {
            Self::Tree | Self::Bush => paper::HEDGE,
            Self::Boulder | Self::Masonry => mixed(paper::WALL, paper::WALL_EDGE, 0.5),
            Self::Haystack | Self::Bank => paper::level_colour(4, 4),
            Self::Village => print::PANZER_ROOFS[0][0],
        }
    }
}

/// The pattern on an arena's ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroundPattern {
    Bare,
    Furrows,
    /// Scattered symbols whose names start with `name`.
    Symbols {
        name: &'static str,
        size_squares: f64,
    },
}

/// The look of a whole arena.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scenery {
    pub ground: Rgba,
    pub pattern: GroundPattern,
    pub inner_walls: WallLook,
    pub outer_wall: WallLook,
}

impl Scenery {
    /// The look of an arena from a file, which names no terrain.
    pub const PLAIN: Self = Self {
        ground: paper::CREAM,
        pattern: GroundPattern::Bare,
        inner_walls: WallLook::Masonry,
        outer_wall: WallLook::Masonry,
    };

    /// The colour of a square that has never been in sight.
    pub fn unexplored(&self) -> Rgba {
        paper::over(self.ground, UNEXPLORED_SHADE)
    }

    /// The look of a terrain, in the tints and symbols that it has on a Panzer map.
    pub fn of(cover: PanzerCover) -> Self {
        use WallLook::{Bank, Boulder, Bush, Haystack, Tree, Village};
        let symbols = |name, size_squares| GroundPattern::Symbols { name, size_squares };
        let (grass, own_marks) = (symbols("game/grass", 0.8), symbols(cover.name(), 2.2));
        let (pattern, inner_walls, outer_wall) = match cover {
            PanzerCover::Clear => (grass, Tree, Bush),
            PanzerCover::Water => (symbols("game/wave", 0.9), Boulder, Boulder),
            PanzerCover::Fields => (GroundPattern::Furrows, Haystack, Bush),
            PanzerCover::Rough => (own_marks, Boulder, Boulder),
            PanzerCover::Scrub | PanzerCover::Marsh => (own_marks, Bush, Bush),
            PanzerCover::Gully => (own_marks, Bank, Bank),
            PanzerCover::Woods => (grass, Tree, Tree),
            PanzerCover::Buildings => (GroundPattern::Bare, Village, Village),
        };
        let ground = match cover {
            PanzerCover::Gully => paper::level_colour(-1, 0),
            // Paler than on the Panzer map, so that single trees and roofs stand out.
            PanzerCover::Woods => paper::over(paper::CREAM, paper::faded(paper::SAGE, 90)),
            PanzerCover::Buildings => paper::over(paper::CREAM, paper::faded(paper::YARD, 50)),
            _ => cover_colour(cover).map_or(paper::CREAM, |tint| paper::over(paper::CREAM, tint)),
        };
        Self { ground, pattern, inner_walls, outer_wall }
    }
}
