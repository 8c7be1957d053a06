//! Gives the names of an imported map's rivers, lakes and islands to the features that lie where they did.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::people::generate::base_map::cell_id;
use crate::people::generate::drafts::Drafts;
use crate::people::imported::ImportedName;
use crate::people::stored::{FeatureNumber, StoredPeople};
use crate::people::{PlaceId, PlaceKind};

/// Pairs names with features one to one, those that share the most cells first. Returns the feature of each name.
pub(super) fn give(
    names: &[ImportedName],
    stored: &StoredPeople,
    drafts: &mut Drafts,
) -> Vec<Option<PlaceId>> {
    let mut shared: BTreeMap<(usize, FeatureNumber), usize> = BTreeMap::new();
    for (index, name) in names.iter().enumerate() {
        for &cell in &name.cells {
            let numbers = match name.kind {
                PlaceKind::River => Vec::from_iter(
                    cell_id(cell)
                        .corner_indices()
                        .into_iter()
                        .map(|corner| stored.river_of[corner as usize]),
                ),
                PlaceKind::Lake => vec![stored.area_of[cell]],
                _ => vec![stored.land_of[cell]],
            };
            for number in numbers.into_iter().filter(|&number| number > 0) {
                *shared.entry((index, number)).or_default() += 1;
            }
        }
    }
    let mut pairs = Vec::from_iter(shared);
    pairs.sort_by_key(|&(_, cells)| Reverse(cells));
    let (mut ids, mut named) = (vec![None; names.len()], BTreeSet::new());
    for ((index, number), _) in pairs {
        let (name, feature) = (&names[index], &mut drafts.0[usize::from(number) - 1].feature);
        let is_alike = (feature.kind == PlaceKind::Lake) == (name.kind == PlaceKind::Lake);
        if is_alike && ids[index].is_none() && named.insert(number) {
            feature.name.clone_from(&name.name);
            ids[index] = Some(feature.id);
        }
    }
    ids
}
