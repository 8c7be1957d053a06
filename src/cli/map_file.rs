//! The map that a command is given, and the flags for sight on it.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::{Failure, terminal};
use crate::ValueError;
use crate::panzer::{self, Loaded, Rules};
use crate::sight::PairRule;
use crate::text_file;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    /// In integers, the same from both ends
    Exact,
    /// Pixels against border spans, on hex maps
    Bresenham,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pair {
    Both,
    Either,
}

#[derive(Args)]
pub(super) struct SightOptions {
    /// How lines of sight are drawn
    #[arg(long, value_name = "M", default_value = "exact")]
    method: Method,
    /// Whether a line exactly between two cells needs both to block it, or either
    #[arg(long, default_value = "both")]
    pair: Pair,
}

impl SightOptions {
    fn pair(&self) -> PairRule {
        match self.pair {
            Pair::Both => PairRule::Both,
            Pair::Either => PairRule::Either,
        }
    }

    pub fn hex_rules(&self) -> Result<Rules, ValueError> {
        let method = match self.method {
            Method::Exact => panzer::Method::Exact,
            Method::Bresenham => panzer::Method::Bresenham,
        };
        Ok(Rules { method, pair: self.pair() })
    }
}

/// Reads a map, and passes on its warning.
pub(super) fn open(path: &Path) -> Result<Loaded, Failure> {
    let loaded = panzer::parse_file(path, &text_file::read(path)?)?;
    loaded.warning.iter().for_each(|warning| terminal::say(&format!("warning: {warning}")));
    Ok(loaded)
}
