//! A campaign as one audience sees it. Writers, routes, search and the window's views read only this.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::notes::{NotebookEntry, markdown::NoteLine};
use super::{Campaign, Marker, MarkerKind, Notes, heightmap_file};
use crate::board::BoardMarker;
use crate::grid::Region;
use crate::people::{
    Audience, Drawings, Familiarity, Gazetteer, Knowledge, OwnerLayer, PlaceEdit, PlaceEdits,
    PlaceId, PlaceKind,
};
use crate::world::{Seed, World};

/// A campaign filtered for one audience. The players' view holds no secrets, private notes or names of regions.
///
/// The ground and the generated places are made on demand, so they cannot be filtered beforehand. Instead the
/// view carries what the party [knows](Self::known), and its [people](Self::people) withhold the rest.
#[derive(Clone)]
pub(crate) struct CampaignView {
    audience: Audience,
    campaign: Campaign,
    /// What the gazetteer needs of the places' notes.
    noted: Arc<BTreeMap<PlaceId, String>>,
}

impl Campaign {
    /// Removes everything that `audience` may not see.
    pub fn seen_by(&self, audience: Audience) -> CampaignView {
        let campaign = match audience {
            Audience::GameMaster => self.clone(),
            // Every field is named, so that a new one cannot reach the players by default.
            Audience::Players => Self {
                recipe: self.recipe.clone(),
                seed_text: None,
                markers: Arc::new(self.players_markers()),
                next_marker_id: Default::default(),
                regions: Arc::new(self.players_regions()),
                people_recipe: self.people_recipe.clone(),
                place_edits: self.players_place_edits(),
                chosen_names: Arc::clone(&self.chosen_names),
                notebook: Arc::new(self.players_notebook()),
                stocking_tables: None,
                tracing: None,
                drawings: self.players_drawings(),
                hexes: self.hexes,
                travel: Arc::clone(&self.travel),
                party: self.party.clone(),
                place_density: self.place_density,
                has_unknown_content: false,
                is_marked_settings_only: false,
            },
        };
        let description = |(id, NotebookEntry { notes, .. }): (PlaceId, &NotebookEntry)| {
            let lines = notes.lines_of(&notes.description);
            (id, Vec::from_iter(lines.iter().map(NoteLine::text)).join(" "))
        };
        let noted = Arc::new(campaign.noted_places().map(description).collect());
        CampaignView { audience, campaign, noted }
    }

    /// The markers that are not secret and that the party has discovered or heard of, without their private notes.
    fn players_markers(&self) -> Vec<Marker> {
        let known = self.party.as_ref().map(|party| &party.known);
        let is_known = |marker: &Marker, needed: Familiarity| {
            known.is_none_or(|known| known.of(marker.cell_on(known.level())) >= needed)
        };
        let is_discovered = |marker: &Marker| {
            let needed = match marker.kind {
                MarkerKind::Name | MarkerKind::City | MarkerKind::Castle | MarkerKind::Tower => {
                    Familiarity::Seen
                }
                _ => Familiarity::Visited,
            };
            is_known(marker, needed)
        };
        let shown = |marker: &Marker| {
            let is_unconfirmed = !is_discovered(marker);
            let mut notes = marker.notes.for_players();
            if is_unconfirmed
                || (marker.kind != MarkerKind::Name && !is_known(marker, Familiarity::Visited))
            {
                notes.description.clear();
            }
            let name = marker.name.clone();
            (!is_unconfirmed || marker.rumour).then_some(Marker {
                name,
                notes,
                is_unconfirmed,
                ..*marker
            })
        };
        self.markers.iter().filter(|marker| !marker.secret).filter_map(shown).collect()
    }

    /// The regions on the party's level that reach its hex, since they give the hexes their numbers. A region's
    /// name is private, so each is renamed to a number.
    fn players_regions(&self) -> BTreeMap<String, Region> {
        let is_played = |region: &Region| {
            self.party.as_ref().is_some_and(|party| {
                region.middle().level() == party.cell.level() && region.reaches(party.cell)
            })
        };
        let mut regions: Vec<Region> = self.regions.values().copied().filter(is_played).collect();
        regions.sort_by_key(|region| (region.middle(), region.size()));
        regions.into_iter().zip(1..).map(|(region, k)| (format!("Region {k}"), region)).collect()
    }

    /// The place edits without secrets. A secret place that the owner added is dropped. A generated one is marked
    /// as removed, and keeps only its `secret` flag, which hides the roads to it.
    fn players_place_edits(&self) -> Arc<PlaceEdits> {
        let is_hidden = |edit: &PlaceEdit| edit.secret || edit.removed;
        if !self.place_edits.values().any(is_hidden) {
            return Arc::clone(&self.place_edits);
        }
        let shown = |(&id, edit): (&PlaceId, &PlaceEdit)| match is_hidden(edit) {
            false => Some((id, edit.clone())),
            true => id
                .is_generated()
                .then(|| (id, PlaceEdit { secret: edit.secret, ..PlaceEdit::blank(id) })),
        };
        Arc::new(self.place_edits.iter().filter_map(shown).collect())
    }

    /// The drawings without secret lines, and without the land that is painted for secret realms.
    fn players_drawings(&self) -> Arc<Drawings> {
        let is_secret = |id: PlaceId| self.place_edits.get(&id).is_some_and(|edit| edit.secret);
        let has_secret_realm = (self.place_edits.iter())
            .any(|(id, edit)| edit.secret && id.kind() == PlaceKind::Realm);
        if !has_secret_realm && !self.drawings.lines.iter().any(|line| line.secret) {
            return Arc::clone(&self.drawings);
        }
        let mut drawings = (*self.drawings).clone();
        drawings.lines.retain(|line| !line.secret);
        drawings.realms.retain(|_, realm| !realm.is_some_and(is_secret));
        Arc::new(drawings)
    }
}

impl Deref for CampaignView {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

impl CampaignView {
    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// This view for another audience. The players' view never becomes the game master's.
    pub fn seen_by(&self, audience: Audience) -> Self {
        if self.audience.is_players() { self.clone() } else { self.campaign.seen_by(audience) }
    }

    /// The cells that the audience knows. `None` means all cells, as for the game master or players with no party.
    pub fn known(&self) -> Option<&Arc<Knowledge>> {
        self.party.as_ref().filter(|_| self.audience.is_players()).map(|party| &party.known)
    }

    /// The world's seed. The players are not told, since they could make the whole planet from it.
    pub fn disclosed_seed(&self) -> Option<Seed> {
        (!self.audience.is_players()).then(|| self.recipe.settings.seed())
    }

    /// The seed as the user typed it, if the audience may know it.
    pub fn seed_name(&self) -> Option<String> {
        self.disclosed_seed().map(|_| self.campaign.seed_name())
    }

    /// What the world was made from, such as `Seed 5`, if the audience may know the seed.
    pub fn source_in_words(&self) -> Option<String> {
        let seed = self.seed_name()?;
        Some(match self.recipe.heightmap_name() {
            None => format!("Seed {seed}"),
            Some(heightmap_file::EARTH) => format!("Earth's relief, seed {seed}"),
            Some("") => format!("A heightmap, seed {seed}"),
            Some(name) if self.has_imported_people() => {
                format!("Map {name}, seed {seed}")
            }
            Some(name) => format!("Heightmap {name}, seed {seed}"),
        })
    }

    /// The markers for a table, each with all its texts joined as its public note.
    pub fn exported_markers(&self) -> Vec<Marker> {
        let exported = |marker: &Marker| Marker {
            name: marker.name.clone(),
            notes: Notes { public: marker.notes.joined(), ..Notes::default() },
            ..*marker
        };
        self.markers.iter().map(exported).collect()
    }

    /// The markers that stand for places, for the cell summaries.
    pub fn board_markers(&self) -> Vec<BoardMarker> {
        self.markers
            .iter()
            .enumerate()
            .filter_map(|(index, marker)| marker.on_board(index))
            .collect()
    }

    /// The owner's edits and drawings that are overlaid on the generated people for this audience.
    pub fn owner_layer(&self) -> OwnerLayer {
        OwnerLayer {
            edits: Arc::clone(&self.place_edits),
            chosen_names: Arc::clone(&self.chosen_names),
            noted: Arc::clone(&self.noted),
            drawings: Arc::clone(&self.drawings),
            audience: self.audience,
            known: self.known().cloned(),
            unit: self.unit(),
            place_density: self.place_density,
        }
    }

    /// The people as this audience knows them. `world` must come from this campaign. Whatever `similar` has
    /// already computed is reused.
    pub fn people(&self, world: &World, similar: Option<&Gazetteer>) -> Option<Gazetteer> {
        Some(
            Gazetteer::new(&self.shown_people_recipe()?, world, similar)
                .with_owner_layer(self.owner_layer()),
        )
    }
}
