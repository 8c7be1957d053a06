//! `hexorb licences`: prints hexorb's own licence, and the notices of everything that the program embeds.

use crate::cli::Failure;

/// `scripts/update-notices` generates this file.
const NOTICES: &str = include_str!("../../../assets/notices.txt");

pub(crate) fn run() -> Result<(), Failure> {
    crate::cli::terminal::print(NOTICES)
}
