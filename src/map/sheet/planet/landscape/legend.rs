//! The legend of a drawn map's covers.

use std::collections::BTreeSet;

use super::{Covers, Landscape};
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::ornaments::{Ornament, strewn};
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::{DEPTH_BANDS, Drawn};
use crate::map::theme::{paper, paper_planet};
use crate::world::Terrain;

impl Landscape<'_> {
    /// The terrains of its hexes if those are marked, and otherwise its patterns.
    pub(super) fn cover_legend(&self, covers: &Covers, ornaments: &[Ornament]) -> Vec<LegendItem> {
        use {Ornament::*, Terrain::*};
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
            Some(hexes) => hexes
                .hexagons
                .iter()
                .filter(|own| own.is_known)
                .map(|own| own.ground.terrain as usize)
                .collect(),
            None => {
                let drawn = patterned[..7]
                    .iter()
                    .filter(|(_, own)| ornaments.contains(own))
                    .map(|own| own.0);
                let is_frozen = strewn(self.sheet.frame.bounds(), 3.0)
                    .any(|(place, _)| self.drawn_at(place) == Drawn::SeaIce);
                drawn
                    .chain([Shallows, Sea, Ocean, DeepOcean])
                    .chain(is_frozen.then_some(SeaIce))
                    .map(|own| own as usize)
                    .collect()
            }
        };
        let item = |terrain: Terrain| {
            let depth = [Shallows, Sea, Ocean, DeepOcean].iter().position(|&own| own == terrain);
            let ink = depth.map_or(Drawn::of(terrain).0.ink(), |band| DEPTH_BANDS[band].1);
            let ornament = patterned.iter().find(|own| own.0 == terrain).map(|own| own.1);
            let mark = hexes.and_then(|_| paper_planet::mark(terrain));
            LegendItem { swatch: Swatch::Ground(ink, ornament, mark), name: terrain.title() }
        };
        let mut items: Vec<LegendItem> =
            terrains.into_iter().map(|k| item(Terrain::ALL[k])).collect();
        if ornaments.contains(&Furrows) {
            items.retain(|item| item.name != Farmland.title());
            let swatch =
                Swatch::Ground(paper::over(paper::CREAM, inks::FIELDS), Some(Furrows), None);
            items.push(LegendItem { swatch, name: Farmland.title() });
        }
        if covers
            .used
            .as_ref()
            .is_some_and(|used| used.built.values.iter().any(|&built| built > 0.6))
        {
            items.push(LegendItem {
                swatch: Swatch::Ground(inks::BUILT, None, None),
                name: "Built up".to_owned(),
            });
        }
        items
    }
}
