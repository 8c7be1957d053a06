//! The ground: heights, climate and terrain for every cell of every level.
//!
//! Steps that need the whole globe run once, on the base level (7). Coarser levels summarise it, and finer
//! ones are a pure function of it, the seed and the position, so every level shows the same world.
//!
//! ```
//! use hexorb::grid::{CellId, LatLon, Level};
//! use hexorb::world::{Settings, World};
//!
//! let world = World::new(&Settings::default().with_seed("mirkwood".parse()?));
//! let ground = world.ground(CellId::at(LatLon::new(48.0, 11.0)?, Level::new(12)?));
//! println!("{} at {:.0} m", ground.terrain, ground.elevation_m);
//! # Ok::<(), hexorb::ValueError>(())
//! ```

mod base;
mod bulk;
mod colour;
mod cover;
mod edits;
mod generate;
mod ground;
mod heightmap;
pub(crate) mod hex_size;
mod inset;
mod koppen;
mod map_fit;
mod placement;
mod planet;
mod preset;
mod reader;
mod recipe;
mod refine;
mod ringed_samples;
mod scenery;
mod seed;
mod settings;
mod shore_brush;
mod sight_api;
mod terrain;
pub(crate) mod viewshed;
mod water_edits;

pub use bulk::GroundArrays;
pub use ground::Ground;
pub use koppen::Koppen;
pub use planet::World;
pub use reader::{Reader, River};
pub use seed::Seed;
pub use settings::Settings;
pub use sight_api::PlanetSight;
pub use terrain::Terrain;

pub(crate) use base::{BaseLayer, Crossing, Landform, LevelGraph, REFERENCE_RADIUS_M, Refinement};
pub(crate) use colour::{FINEST_SIMPLE_LEVEL, SIMPLE_FROST, frost_share, natural_colour};
pub(crate) use cover::{CoverAmounts, FIRST_BIOME_LEVEL};
pub(crate) use edits::{Brush, SetCells, Stroke};
pub(crate) use ground::{CellSample, PackedGround};
pub(crate) use heightmap::{DrawnSea, Heightmap, HeightmapOptions, SeaMark, ShadeMeaning};
pub(crate) use inset::{Inset, Surroundings};
pub(crate) use map_fit::{MapFit, Resolution};
pub(crate) use placement::{PlacedProjection, Placement, PlacementFrame, PlacementRequest};
pub(crate) use preset::Preset;
pub(crate) use recipe::{Recipe, ReliefSource, SavedBase};
pub(crate) use ringed_samples::RingedSamples;
pub(crate) use water_edits::{Shore, WaterEdits};
