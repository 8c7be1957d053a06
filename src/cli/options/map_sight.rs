//! The flags that choose how lines of sight are traced.

use clap::{Args, ValueEnum};

use super::given::GivenFlags;
use crate::ValueError;
use crate::arena::{RayFan, RayStep};
use crate::panzer::{self, SightRules};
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
pub(crate) struct MapSightOptions {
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
        let uses_pair = self.method != Method::Bresenham;
        given.warn_unless(uses_pair, &["pair"], "is not for --method bresenham");
    }

    /// Refuses every method but `exact`, the only one that the planet supports.
    pub fn only_exact(&self) -> Result<(), ValueError> {
        let name = match self.method {
            Method::Exact => return Ok(()),
            Method::Bresenham => "bresenham",
            Method::Rays => "rays",
        };
        Err(ValueError::new("method", name, "on the planet, use exact"))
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
                let remedy = "on a Panzer map, use exact or bresenham";
                return Err(ValueError::new("method", "rays", remedy));
            }
        };
        Ok(SightRules { method, pair: self.pair(), ..SightRules::default() })
    }
}
