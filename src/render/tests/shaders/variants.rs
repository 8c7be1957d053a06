//! Lists every pipeline that the program can compile.

use std::collections::HashSet;

use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::render::passes::pipelines::PipelineKind;
use crate::render::passes::solid::SolidPipeline;
use crate::render::passes::variant::GlobeVariant;
use crate::render::{PipelineSpec, QualityTier};
use crate::value::Choice;

/// The globe's variants for one look and detail: each setting of the other switches that a scene can ask for.
fn globe_variants(look: Look, detail: Detail) -> impl Iterator<Item = GlobeVariant> {
    let (is_full, has_relief) = (detail == Detail::Full, detail != Detail::Hexes);
    (0..1 << 9).map(move |bits: u32| {
        let is_on = |bit: u32| bits & (1 << bit) != 0;
        GlobeVariant {
            paper: look.style == Style::Paper,
            game_map: look.is_paper_terrain() && !is_full,
            coastline: !look.is_natural_terrain(),
            shading_percent: (100.0 * look.relief_shading()) as u8,
            detail,
            blank: is_on(0),
            reads_hexes: is_on(1) || is_on(0) || !is_full,
            outlines: is_on(2),
            tilted: is_on(3),
            simple_cells: is_on(4) && look.is_natural_terrain() && !has_relief,
            growing: is_on(5),
            grain: is_on(6) && has_relief,
            two_levels: is_on(7) && has_relief,
            land_use: is_on(8) && is_full,
        }
    })
}

pub(super) fn all() -> Vec<PipelineSpec> {
    use PipelineKind::*;
    // Each kind, and whether it has a depth buffer. Multisampling changes no shader.
    let mut kinds = HashSet::new();
    for (&style, &layer) in Style::ALL.iter().flat_map(|s| Layer::ALL.iter().map(move |l| (s, l))) {
        let full = (layer == Layer::Terrain).then_some(Detail::Full);
        for detail in [Detail::Hexes, Detail::Relief].into_iter().chain(full) {
            let variants = globe_variants(Look { style, layer }, detail);
            kinds.extend(variants.map(|variant| (Globe(variant), variant.tilted)));
        }
    }
    assert!(
        GlobeVariant::common().all(|variant| kinds.contains(&(Globe(variant), variant.tilted)))
    );
    kinds.extend([Air, Stars, Lines, Houses].into_iter().flat_map(|k| [(k, false), (k, true)]));
    kinds.extend([Trees, GroundShadows, HouseShadows, TreeShadows].map(|kind| (kind, true)));
    let planet = kinds.into_iter().flat_map(|(kind, is_tilted)| {
        [QualityTier::Full, QualityTier::Low].map(|tier| kind.spec(is_tilted.then_some(1), tier))
    });
    let board = [false, true].into_iter().flat_map(|is_for_shadows| {
        [SolidPipeline::Tiles { is_for_shadows }, SolidPipeline::Pieces { is_for_shadows }]
    });
    let solids = board.chain([SolidPipeline::Prisms]).map(SolidPipeline::spec);
    let shader = include_str!("../../../../shaders/backdrop.wgsl").to_owned();
    let backdrop = PipelineSpec { label: "backdrop", shader, ..Default::default() };
    planet.chain(solids).chain([backdrop]).collect()
}
