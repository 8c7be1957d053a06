//! The flags that choose a Goldberg grid in place of a level.

use clap::Args;

use crate::grid::Goldberg;

/// A command that flattens these in must have a `--level` flag.
#[derive(Args)]
pub(crate) struct GridOptions {
    /// Use the Goldberg grid whose number of cells is nearest to N, from 12 to 1,100,000, in place of a level
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = Goldberg::nearest_to_text, conflicts_with_all = ["level", "hex_size"])]
    cells: Option<Goldberg>,
    /// Or exactly the grid GP(M,N), which has 10(M² + MN + N²) + 2 cells; N,M is its mirror image
    #[arg(long, value_name = "M,N", allow_hyphen_values = true, conflicts_with_all = ["cells", "level", "hex_size"])]
    goldberg: Option<Goldberg>,
}

impl GridOptions {
    /// The ids of the flags, for the region flags that conflict with them.
    pub const IDS: [&str; 2] = ["cells", "goldberg"];

    pub fn goldberg(&self) -> Option<Goldberg> {
        self.cells.or(self.goldberg)
    }
}
