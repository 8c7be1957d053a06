//! Side effects that a command asks of the user interface: a message, a focus change or a dialog.

use crate::value::words::capitalised;

pub(in crate::app) enum Effect {
    /// Shows a passing message.
    Tell(String),
    /// Puts the keyboard's focus in the card's name field.
    FocusName,
    /// Opens the card's private note for typing.
    FocusNote,
    FocusSearch,
    Dialog(DialogRequest),
}

impl Effect {
    /// Tells the user why nothing was done.
    pub fn refusal(reason: impl ToString) -> Self {
        Self::Tell(capitalised(reason) + ".")
    }
}

/// What a file of the user's is brought in as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum ImportKind {
    /// A heightmap, or a map from Azgaar's generator.
    Map,
    Tracing,
    Places,
}

pub(in crate::app) enum DialogRequest {
    Export,
    /// Replaces the world with a new, unnamed one, after asking about any unsaved work.
    NewWorld,
    PickFile(ImportKind),
    /// Imports a file that has been chosen already.
    ImportFile(ImportKind, std::path::PathBuf),
    LoadEarth,
    CancelHeightmap,
    OfferUpgrade,
    TravelTable,
    StockingTables,
    /// Asks for a style of names for an area, which has this name.
    NameStyle(crate::people::RenameArea, String),
}
