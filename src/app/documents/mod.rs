//! Opening, saving, recovering and exporting the user's files, and the saved preferences.

pub(crate) mod document;
mod export_preview;
pub(crate) mod exporting;
pub(crate) mod file_controller;
pub(crate) mod file_picker;
pub(crate) mod preferences;
mod recovery;
pub(crate) mod remembered_view;
mod replace_prompt;
