//! The planet's terrains in the paper style, from the Panzer map's inks and symbols.

use super::paper::{self, CREAM, over};
use crate::map::symbols::symbol::Symbol;
use crate::value::colour::{Rgb, mixed};
use crate::world::Terrain;

pub(crate) fn colour(terrain: Terrain) -> Rgb {
    let sage = over(CREAM, paper::SAGE);
    paper::rgb(match terrain {
        Terrain::Shallows | Terrain::Lake | Terrain::River => mixed(paper::WATER, paper::SNOW, 0.3),
        Terrain::Water | Terrain::Sea => paper::WATER,
        Terrain::Ocean | Terrain::DeepOcean => mixed(paper::WATER, paper::STREAM, 0.3),
        Terrain::SeaIce => mixed(paper::WATER, paper::SNOW, 0.72),
        Terrain::IceCap | Terrain::Snow | Terrain::SnowyPeaks => paper::SNOW,
        Terrain::Land | Terrain::Plains | Terrain::Steppe => CREAM,
        Terrain::Grassland | Terrain::Scrub => over(CREAM, paper::PALE_SAGE),
        Terrain::Savanna => mixed(over(CREAM, paper::PALE_SAGE), over(CREAM, paper::OCHRE), 0.5),
        Terrain::Desert | Terrain::Beach => over(CREAM, paper::OCHRE),
        Terrain::Farmland => over(CREAM, super::landscape::FIELDS),
        Terrain::Forest | Terrain::Woods => sage,
        Terrain::Rainforest => over(sage, paper::SAGE),
        Terrain::Taiga => over(sage, paper::MARSH),
        Terrain::Marsh => over(CREAM, paper::MARSH),
        Terrain::Tundra | Terrain::Rock => over(CREAM, paper::STONE),
        Terrain::Hills => paper::level_colour(1, 4),
        Terrain::Mountains => paper::level_colour(2, 4),
    })
}

/// The small symbol that states a hex's terrain on a map whose ground is drawn continuously.
pub(crate) fn mark(terrain: Terrain) -> Option<Symbol> {
    use Terrain::*;
    let name = match terrain {
        Forest | Woods => "mark-tree",
        Taiga => "mark-fir",
        Rainforest => "mark-palm",
        Land | Plains | Grassland => "mark-grass",
        Steppe => "mark-steppe",
        Savanna => "mark-savanna",
        Scrub => "mark-scrub",
        Desert => "mark-dune",
        Marsh => "mark-marsh",
        Tundra => "mark-tundra",
        Rock => "mark-rock",
        Hills => "mark-hill",
        Mountains => "mark-peak",
        SnowyPeaks => "mark-snowy",
        IceCap | Snow | SeaIce => "mark-ice",
        Beach => "mark-beach",
        Farmland => "mark-field",
        Water | DeepOcean | Ocean | Sea | Shallows | Lake | River => "mark-water",
    };
    Symbol::of(name, 0)
}
