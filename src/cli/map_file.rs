//! The map that a command is given, and the flags for sight on it.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::options::given::GivenFlags;
use super::{Failure, terminal};
use crate::ValueError;
use crate::arena::{self, Arena, RayFan, RayStep};
use crate::io::text_file;
use crate::panzer::{self, Loaded, SightRules};
use crate::sight::{PairRule, Square, SquareBoard};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    /// In integers, the same from both ends
    Exact,
    /// Pixels against border spans, on hex maps
    Bresenham,
    /// A fan of rays, in arenas
    Rays,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pair {
    Both,
    Either,
}

#[derive(Args)]
pub(super) struct MapSightOptions {
    /// How lines of sight are drawn
    #[arg(long, value_name = "M", default_value = "exact")]
    method: Method,
    /// Whether a line exactly between two cells needs both to block it, or either
    #[arg(long, default_value = "both")]
    pair: Pair,
    /// The degrees from one ray to the next, 0.25 to 45
    #[arg(long, value_name = "DEG", default_value = "5", allow_hyphen_values = true)]
    pub ray_step: RayStep,
}

impl MapSightOptions {
    pub fn pair(&self) -> PairRule {
        match self.pair {
            Pair::Both => PairRule::Both,
            Pair::Either => PairRule::Either,
        }
    }

    /// Warns of the flags that the chosen method does not use.
    pub fn warn_of_unused_flags(&self, given: &mut GivenFlags) {
        given.warn_unless(self.method == Method::Rays, &["ray-step"], "is for --method rays");
        given.warn_unless(
            self.method != Method::Bresenham,
            &["pair"],
            "is not for --method bresenham",
        );
    }

    pub fn only_exact(&self) -> Result<(), ValueError> {
        let name = self
            .method
            .to_possible_value()
            .map(|value| value.get_name().to_owned())
            .unwrap_or_default();
        if self.method == Method::Exact {
            Ok(())
        } else {
            Err(ValueError::new("method", name, "on the planet, use exact"))
        }
    }

    /// Whether sight in an arena uses a fan of rays. Refuses `bresenham`, which arenas do not support.
    pub fn use_rays(&self) -> Result<bool, ValueError> {
        match self.method {
            Method::Bresenham => {
                Err(ValueError::new("method", "bresenham", "in an arena, use exact or rays"))
            }
            method => Ok(method == Method::Rays),
        }
    }

    /// The fan of rays from a square, or `None` if the method is not `rays`.
    pub fn fan(&self, board: &SquareBoard, from: Square) -> Result<Option<RayFan>, ValueError> {
        Ok(self.use_rays()?.then(|| RayFan::cast(board, from, self.ray_step, self.pair())))
    }

    pub fn hex_rules(&self) -> Result<SightRules, ValueError> {
        let method = match self.method {
            Method::Exact => panzer::LineMethod::Exact,
            Method::Bresenham => panzer::LineMethod::Bresenham,
            Method::Rays => {
                return Err(ValueError::new(
                    "method",
                    "rays",
                    "on a Panzer map, use exact or bresenham",
                ));
            }
        };
        Ok(SightRules { method, pair: self.pair(), ..SightRules::default() })
    }
}

pub(super) enum MapFile {
    Panzer(Box<Loaded>),
    Arena(Arena),
}

/// Reads a Panzer map or an arena, whichever the file holds, and prints any warning about it.
pub(super) fn open(path: &Path) -> Result<MapFile, Failure> {
    let text = text_file::read(path)?;
    if arena::is_arena(&text.text) {
        return Ok(MapFile::Arena(arena::parse_file(path, &text)?));
    }
    let loaded = panzer::parse_file(path, &text)?;
    if let Some(warning) = &loaded.warning {
        terminal::say(&format!("warning: {warning}"));
    }
    Ok(MapFile::Panzer(Box::new(loaded)))
}
