//! Tests of the whole window, and the driver that runs it by its labels.

mod desktops;
pub(super) mod driver;
mod fuzz;
mod monkey;
mod overwriting;
mod walks;
