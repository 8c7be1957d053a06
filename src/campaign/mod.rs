//! A campaign: a world's recipe with everything that its owner has added, and the file formats that store it.

pub(crate) mod azgaar;
mod draw;
pub(crate) mod file;
pub(crate) mod heightmap_file;
mod limits;
mod locate;
mod marker;
pub(crate) mod notes;
mod numbering;
mod party;
mod people;
mod picture_placement;
pub(crate) mod place_list;
mod search;
pub(crate) mod stock;
#[cfg(test)]
pub(crate) mod tests;
mod tracing;
mod user_edits;
mod view;
mod world_file;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use draw::name_arc;
pub(crate) use limits::{ContentLimit, OverLimit};
pub(crate) use locate::{FoundPlace, PlaceText};
pub(crate) use marker::{MAX_NAME_CHARS, Marker, MarkerId, MarkerKind, clean_name};
pub(crate) use notes::{Notebook, Notes, Subject};
pub(crate) use numbering::{HexNumbering, NumberedHex};
pub(crate) use party::{MAX_DAYS, Party, Trip};
pub(crate) use picture_placement::PictureLocation;
pub(crate) use search::SearchHit;
pub(crate) use tracing::Tracing;
pub(crate) use view::CampaignView;
pub use world_file::WorldFile;

use crate::board::travel::TravelTable;
use crate::grid::{CellId, LatLon, Level, Region};
use crate::io::history::Undoable;
use crate::people::{
    ChosenNames, Drawings, PeopleRecipe, PlaceDensity, PlaceEdits, TOWN_LEVEL, VILLAGE_LEVEL,
};
use crate::value::unit::Unit;
use crate::world::{Recipe, Refinement, Settings};

/// The memory budget of the undo history, assuming that every step copies all the markers and edits.
const UNDO_BYTES: usize = 150_000_000;

/// The hexes that a campaign is played on. Their size follows from the planet's radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CampaignHexes {
    pub level: Level,
    pub unit: Unit,
}

/// A world and its owner's edits. The large parts are copied on write, so a snapshot for undo is cheap.
#[derive(Clone, Default)]
pub(crate) struct Campaign {
    pub recipe: Recipe,
    /// The seed as the user typed it, if they did.
    pub seed_text: Option<String>,
    pub markers: Arc<Vec<Marker>>,
    pub next_marker_id: MarkerId,
    pub regions: Arc<BTreeMap<String, Region>>,
    /// How the people were generated. It is `None` if the world is uninhabited.
    pub people_recipe: Option<PeopleRecipe>,
    pub place_edits: Arc<PlaceEdits>,
    pub chosen_names: Arc<ChosenNames>,
    pub notebook: Arc<Notebook>,
    /// The text of the owner's tables for stocking, in place of the built-in ones.
    pub stocking_tables: Option<Arc<str>>,
    pub drawings: Arc<Drawings>,
    pub tracing: Option<Tracing>,
    pub hexes: Option<CampaignHexes>,
    pub travel: Arc<TravelTable>,
    pub party: Option<Party>,
    pub place_density: PlaceDensity,
    /// Whether the file had fields or entries that hexorb does not know, and would not write back.
    pub has_unknown_content: bool,
    /// Whether the file declared that it holds nothing but generator settings.
    pub is_marked_settings_only: bool,
}

impl Campaign {
    pub fn seed_name(&self) -> String {
        self.seed_text.clone().unwrap_or_else(|| self.recipe.settings.seed().to_string())
    }

    /// The level that the campaign is played on: the party's, or else the level of the chosen hexes.
    pub fn level(&self) -> Option<Level> {
        self.party_level().or(self.hexes.map(|hexes| hexes.level))
    }

    pub fn party_level(&self) -> Option<Level> {
        self.party.as_ref().map(|party| party.cell.level())
    }

    pub fn unit(&self) -> Unit {
        self.hexes.map(|hexes| hexes.unit).unwrap_or_default()
    }

    /// Changes the settings. If they give another relief, the edits to the ground are dropped and the people are
    /// regenerated. Markers, regions, edited places, drawings and the party stay.
    pub fn set_settings(&mut self, settings: Settings) {
        if settings.has_relief_of(&self.recipe.settings) {
            self.recipe.settings = settings;
        } else {
            self.recipe = Recipe::generated(settings);
            self.regenerate_people();
        }
    }

    /// Moves the world to the latest refinement, with the same continents, markers and edits.
    pub fn upgrade(&mut self) {
        self.recipe.settings = self.recipe.settings.clone().with_refinement(Refinement::LATEST);
        if self.is_upgraded()
            && let Some(saved) = &mut self.recipe.saved
        {
            // Like brushed ground, this is not what its settings would make again.
            saved.brushed = true;
        }
        // A file holds one refinement for its ground and its people alike.
        let is_older = |old: &PeopleRecipe| old.ground.settings.refinement != Refinement::LATEST;
        if self.people_recipe.as_ref().is_some_and(is_older) {
            self.regenerate_people();
        }
    }

    /// Whether the world was read from a file of an earlier refinement than it uses.
    pub fn is_upgraded(&self) -> bool {
        let Recipe { saved, settings, .. } = &self.recipe;
        saved.as_ref().is_some_and(|saved| saved.layer.refinement != settings.refinement)
    }

    /// Puts a marker with no name on a cell.
    pub fn add_marker(&mut self, cell: CellId, kind: MarkerKind) -> &mut Marker {
        let id = self.next_marker_id.take();
        Arc::make_mut(&mut self.markers).push_mut(Marker {
            id,
            cell,
            position: None,
            kind,
            name: String::new(),
            notes: Notes::default(),
            secret: false,
            rumour: false,
            is_unconfirmed: false,
        })
    }

    /// Puts a marker with no name on an exact spot, in a cell of the campaign's level, or else of the level
    /// on which such places are generated.
    pub fn add_marker_at(&mut self, position: LatLon, kind: MarkerKind) -> &mut Marker {
        let usual = if matches!(kind, MarkerKind::City | MarkerKind::Town) {
            TOWN_LEVEL
        } else {
            VILLAGE_LEVEL
        };
        let cell = CellId::at(position, self.level().unwrap_or(usual));
        let marker = self.add_marker(cell, kind);
        marker.move_to(cell, Some(position));
        marker
    }

    /// Forgets a saved region, and its notes unless it is saved under another name too.
    pub fn remove_region(&mut self, name: &str) {
        let removed = Arc::make_mut(&mut self.regions).remove(name);
        if let Some(region) =
            removed.filter(|region| self.regions.values().all(|other| other != region))
        {
            Arc::make_mut(&mut self.notebook).remove(&Subject::Region(region));
        }
    }

    pub fn marker(&self, id: MarkerId) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.id == id)
    }

    pub fn marker_mut(&mut self, id: MarkerId) -> Option<&mut Marker> {
        Arc::make_mut(&mut self.markers).iter_mut().find(|marker| marker.id == id)
    }

    pub fn remove_marker(&mut self, id: MarkerId) {
        Arc::make_mut(&mut self.markers).retain(|marker| marker.id != id);
    }

    /// Takes over the parts of `other` that equal its own, since [`Undoable::is_same_as`] compares them by address.
    pub fn share_equal_parts(&mut self, other: &Self) {
        fn share<T: PartialEq>(own: &mut Arc<T>, other: &Arc<T>) {
            if own == other {
                *own = Arc::clone(other);
            }
        }
        share(&mut self.markers, &other.markers);
        share(&mut self.place_edits, &other.place_edits);
        share(&mut self.chosen_names, &other.chosen_names);
        share(&mut self.notebook, &other.notebook);
        share(&mut self.drawings, &other.drawings);
    }
}

impl Undoable for Campaign {
    fn is_same_as(&self, other: &Self) -> bool {
        self.recipe == other.recipe
            && Arc::ptr_eq(&self.markers, &other.markers)
            && self.regions == other.regions
            && self.people_recipe == other.people_recipe
            && self.place_density == other.place_density
            && Arc::ptr_eq(&self.place_edits, &other.place_edits)
            && Arc::ptr_eq(&self.chosen_names, &other.chosen_names)
            && Arc::ptr_eq(&self.notebook, &other.notebook)
            && self.stocking_tables == other.stocking_tables
            && self.tracing == other.tracing
            && Arc::ptr_eq(&self.drawings, &other.drawings)
            && (self.hexes, &self.travel, &self.party) == (other.hexes, &other.travel, &other.party)
    }

    fn max_steps(&self) -> usize {
        // The factors are rough sizes in bytes, including the containers' overhead.
        let marker_bytes =
            |marker: &Marker| size_of::<Marker>() + marker.name.len() + marker.notes.bytes();
        let Drawings { lines, erased_roads, erased_borders, realms } = &*self.drawings;
        let Recipe { water, set_cells, .. } = &self.recipe;
        let known = self.party.as_ref().map_or(0, |party| party.known.cells().len());
        let erased = erased_roads.len() + erased_borders.len() + water.dry.len();
        let step_bytes = 20 * (set_cells.len() + known + erased)
            + 56 * (realms.len() + water.shores.len() + lines.len())
            + 8 * lines.iter().map(|line| line.cells.len()).max().unwrap_or(0)
            + 140 * self.place_edits.len()
            + 48 * self.notebook.len()
            + self.markers.iter().map(marker_bytes).sum::<usize>();
        (UNDO_BYTES / (step_bytes + 1)).clamp(3, 500)
    }

    fn carry_over(&mut self, replaced: &Self) {
        self.next_marker_id = self.next_marker_id.max(replaced.next_marker_id);
    }
}
