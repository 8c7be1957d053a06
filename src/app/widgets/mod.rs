//! Controls, colours and drawing helpers that the tabs share.

pub(super) mod backdrop;
pub(super) mod compass;
pub(super) mod controls;
pub(crate) mod desktop;
pub(super) mod flat_view;
pub(super) mod help;
pub(super) mod keyboard;
pub(super) mod menu;
pub(super) mod modal;
pub(super) mod name_pictures;
pub(super) mod note_text;
pub(super) mod notice;
pub(super) mod picture_textures;
pub(super) mod purpose_cards;
pub(super) mod question;
pub(super) mod screen;
pub(super) mod seed_field;
pub(super) mod theme;
