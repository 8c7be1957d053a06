//! Tests of the whole window, the driver that runs it by its labels, and the benchmarks' entry points.

pub mod bench;
#[cfg(test)]
mod desktops;
#[cfg(test)]
pub(super) mod driver;
#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod monkey;
#[cfg(test)]
mod overwriting;
#[cfg(test)]
mod walks;
