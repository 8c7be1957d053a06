//! The owner's edits and drawings over the generated people, and the audience that sees them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::local::PeopledWorld;
use super::{
    Audience, ChosenNames, Drawings, DrawnLine, FeatureNumber, Knowledge, PlaceDensity, PlaceEdits,
    PlaceId, PlaceKind,
};
use crate::value::unit::Unit;
use crate::world::Seed;

/// How many feature numbers are reserved for the owner's realms, at the top of the range.
const RESERVED_NUMBERS: FeatureNumber = 4096;
pub(crate) const MAX_OWNER_REALMS: usize = 1000;

/// The owner's changes and the audience. Two layers are equal only if they share their edits, names and drawings.
#[derive(Clone, Default)]
pub(crate) struct OwnerLayer {
    pub edits: Arc<PlaceEdits>,
    pub chosen_names: Arc<ChosenNames>,
    /// The places that have notes, each with the owner's description of it as plain text, which may be empty.
    pub noted: Arc<BTreeMap<PlaceId, String>>,
    pub drawings: Arc<Drawings>,
    /// For the players, `edits` and `drawings` hold no secrets. Generated places are made on demand, so the gazetteer
    /// holds back those that this audience does not know of.
    pub audience: Audience,
    /// The cells that the players' party knows. They see nothing outside them.
    pub known: Option<Arc<Knowledge>>,
    /// The unit for heights and areas in descriptions.
    pub unit: Unit,
    pub place_density: PlaceDensity,
}

impl PartialEq for OwnerLayer {
    fn eq(&self, other: &Self) -> bool {
        let key = |layer: &Self| {
            let known = layer.known.as_ref().map(|known| known.revision());
            (
                Arc::as_ptr(&layer.edits),
                Arc::as_ptr(&layer.chosen_names),
                Arc::as_ptr(&layer.drawings),
                layer.audience,
                known,
                layer.unit,
                layer.place_density,
            )
        };
        key(self) == key(other) && self.noted == other.noted
    }
}

impl OwnerLayer {
    pub fn lines(&self) -> impl Iterator<Item = &DrawnLine> {
        self.drawings.lines.iter()
    }

    /// The feature number of each realm that can be painted. An owner's realm gets its number from a hash of its
    /// id, so that it keeps its colour when others are founded.
    pub(super) fn realm_numbers(&self, people: &PeopledWorld) -> FxHashMap<PlaceId, FeatureNumber> {
        let stored = people.stored.features.iter().zip(1..);
        let mut numbers: FxHashMap<PlaceId, FeatureNumber> = stored
            .filter(|(feature, _)| feature.kind == PlaceKind::Realm)
            .map(|(feature, number)| (feature.id, number))
            .collect();
        let mut taken = vec![false; RESERVED_NUMBERS.into()];
        let founded = self.edits.keys().filter(|id| id.is_owner_realm());
        for &id in founded.take(MAX_OWNER_REALMS) {
            let mut slot = id.hash(Seed::from(0)).bits() as usize % taken.len();
            while std::mem::replace(&mut taken[slot], true) {
                slot = (slot + 1) % taken.len();
            }
            numbers.insert(id, FeatureNumber::MAX - slot as FeatureNumber);
        }
        numbers
    }
}
