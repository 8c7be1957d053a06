//! The legend of a landscape's covers.

use std::collections::BTreeSet;

use super::{Covers, Landscape};
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::ornaments::{Ornament, strewn};
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::{DEPTH_BANDS, DrawnCover};
use crate::map::theme::{paper, paper_planet};
use crate::world::Terrain;

impl Landscape<'_> {
    /// An item for each terrain of the hexes if they have terrain marks, or else for each pattern drawn.
    pub(super) fn cover_legend(&self, covers: &Covers, ornaments: &[Ornament]) -> Vec<LegendItem> {
        use {Ornament::*, Terrain::*};
        // The first seven pairs name each pattern once. The last two reuse patterns, and serve only terrain marks.
        let patterned = [
            (Forest, Broadleaf),
            (Taiga, Conifer),
            (Terrain::Rainforest, Ornament::Rainforest),
            (Marsh, Reeds),
            (Desert, Stipple),
            (IceCap, Crevasse),
            (Rock, Scree),
            (Woods, Broadleaf),
            (Snow, Crevasse),
        ];
        let hexes = self.sheet.spec.hexes.as_ref().filter(|_| self.sheet.has_terrain_marks());
        let terrains: BTreeSet<usize> = match hexes {
            Some(hexes) => {
                let source = self.sheet.spec.source;
                let (mut reader, known) = (
                    source.world.reader(),
                    hexes.members().filter(|hex| source.colouring.shows(hex.cell)),
                );
                known.map(|hex| reader.ground(hex.cell).terrain as usize).collect()
            }
            None => {
                let drawn =
                    patterned[..7].iter().filter(|(_, pattern)| ornaments.contains(pattern));
                let is_frozen = strewn(self.sheet.frame.bounds(), 3.0)
                    .any(|(place, _)| self.drawn_at(place) == DrawnCover::SeaIce);
                let seas = [Shallows, Sea, Ocean, DeepOcean]
                    .into_iter()
                    .chain(is_frozen.then_some(SeaIce));
                drawn.map(|pair| pair.0).chain(seas).map(|terrain| terrain as usize).collect()
            }
        };
        let item = |terrain: Terrain| {
            let depth = [Shallows, Sea, Ocean, DeepOcean].iter().position(|&sea| sea == terrain);
            let ink = depth.map_or(DrawnCover::of(terrain).0.ink(), |band| DEPTH_BANDS[band].1);
            let ornament = patterned.iter().find(|pair| pair.0 == terrain).map(|pair| pair.1);
            let mark = hexes.and_then(|_| paper_planet::mark(terrain));
            LegendItem::new(Swatch::Ground(ink, ornament, mark), terrain.title())
        };
        let mut items: Vec<LegendItem> =
            terrains.into_iter().map(|k| item(Terrain::ALL[k])).collect();
        if ornaments.contains(&Furrows) {
            items.retain(|item| item.name != Farmland.title());
            let swatch =
                Swatch::Ground(paper::over(paper::CREAM, inks::FIELDS), Some(Furrows), None);
            items.push(LegendItem::new(swatch, Farmland.title()));
        }
        let land_use = covers.land_use.as_ref();
        if land_use.is_some_and(|land| land.built.values.iter().any(|&built| built > 0.6)) {
            items.push(LegendItem::new(Swatch::Ground(inks::BUILT, None, None), "Built up"));
        }
        items
    }
}
