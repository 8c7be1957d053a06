//! Opening, saving, recovering and exporting the user's files, and the saved preferences.

pub(crate) mod document;
pub(crate) mod export_controls;
mod export_preview;
mod export_receipt;
pub(crate) mod exporting;
pub(crate) mod file_controller;
pub(crate) mod file_picker;
pub(crate) mod preferences;
pub(crate) mod recent_files;
mod recovery;
pub(crate) mod remembered_view;
mod replace_prompt;
