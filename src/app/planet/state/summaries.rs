//! The cell summaries that the window reads, which are surveyed in the background.

use std::sync::Arc;

use crate::app::tasks::{Schedule, Task};
use crate::board::{BoardSource, GameBoard, SurveyScope};
use crate::campaign::CampaignView;
use crate::grid::{CellId, CellIndex, CellSet, Grid, Level};
use crate::io::progress::Progress;
use crate::people::Gazetteer;
use crate::world::World;

/// The cells within this many steps of a wanted one are surveyed together.
const NEARBY_RINGS: u32 = 8;

/// All that the summaries on screen are derived from.
#[derive(Clone)]
pub(in crate::app) struct SummarySource {
    pub campaign: Arc<CampaignView>,
    pub world: Arc<World>,
    pub people: Option<Gazetteer>,
    /// Whether places and roads are hidden.
    pub is_bare: bool,
}

impl PartialEq for SummarySource {
    fn eq(&self, other: &Self) -> bool {
        let key = |source: &Self| {
            let (campaign, known) =
                (&source.campaign, source.campaign.known().map(|known| known.revision()));
            (
                Arc::as_ptr(&source.world),
                Arc::as_ptr(&campaign.markers),
                campaign.audience(),
                known,
                source.is_bare,
            )
        };
        key(self) == key(other) && self.people == other.people
    }
}

impl SummarySource {
    /// Summarises some cells, or all of them on a coarse level, which is surveyed whole in any case. Returns `None` if it
    /// is cancelled.
    pub fn survey(&self, cells: CellSet, progress: &Progress) -> Option<GameBoard> {
        let cells =
            if cells.level() < Level::BASE { CellSet::planet(cells.level()) } else { cells };
        let scope = if self.is_bare { SurveyScope::Realms } else { SurveyScope::Everything };
        let (world, markers) = (&*self.world, &self.campaign.board_markers());
        let source = BoardSource { world, people: self.people.as_ref(), markers, scope };
        GameBoard::unless_cancelled(&source, Grid::of_any_cells(cells), || progress.is_cancelled())
    }

    /// Whether what was made from this source may stay on screen until `other`'s is ready. It must show the same
    /// planet, and no secret.
    pub fn may_stand_in_for(&self, other: &CampaignView) -> bool {
        let own = &self.campaign;
        let hides_as_much =
            own.audience().is_players() && own.known().is_some() == other.known().is_some();
        own.recipe.settings.has_relief_of(&other.recipe.settings)
            && (hides_as_much || !other.audience().is_players())
    }
}

/// The summaries around one cell, for the status line or the card.
#[derive(Default)]
pub(in crate::app) struct NearbySummaries(Task<GameBoard, (SummarySource, CellId)>);

impl NearbySummaries {
    /// Surveys the cells around one, unless the last survey has it.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        source: Option<SummarySource>,
        cell: Option<CellId>,
    ) {
        // A failed survey leaves the status line with the terrain alone.
        self.0.poll().ok();
        self.0.discard_if(|(surveyed, _), _| Some(surveyed) != source.as_ref());
        if let Some((source, cell)) =
            source.zip(cell.filter(|&cell| self.of(cell).is_none() && !self.0.is_running()))
        {
            self.0.request(Schedule::Background(ctx), (source, cell), |_| {
                |(source, cell): (SummarySource, CellId), progress: &Progress| {
                    source.survey(CellSet::rings(cell, NEARBY_RINGS).ok()?, progress)
                }
            });
        }
    }

    /// The board that has a cell, if it is ready, with the cell's index there.
    pub fn of(&self, cell: CellId) -> Option<(&GameBoard, CellIndex)> {
        let board = self.0.value()?;
        Some((board, board.grid().of_id(cell)?))
    }
}
