//! The robot arena: its walls, its files and its game.

mod chase;
mod file;
mod game;
mod generate;
mod map;
mod rays;
#[cfg(test)]
mod tests;

pub(crate) use file::{is_arena, load, parse_file};
pub(crate) use game::{Action, Game, Robot, Shot};
#[cfg(test)]
pub(crate) use generate::Rng;
pub(crate) use generate::{ArenaLayout, ArenaSettings};
pub(crate) use map::{Arena, STEPS, exact_field, square_name};
use map::{Water, squares};
pub(crate) use rays::{RayFan, RayStep};
