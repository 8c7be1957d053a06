//! The robot arena: its walls, its files and its game.

mod chase;
mod file;
mod game;
mod generate;
mod map;
mod rays;
mod robot;
mod robot_turn;
mod shooting;
mod supplies;
#[cfg(test)]
mod tests;
mod waves;

pub(crate) use file::{is_arena, load, parse_file};
pub(crate) use game::{Action, Game};
#[cfg(test)]
pub(crate) use generate::Rng;
pub(crate) use generate::{ArenaLayout, ArenaSettings};
pub(crate) use map::{Arena, STEPS, exact_field, square_name};
use map::{Water, squares};
pub(crate) use rays::{RayFan, RayStep};
pub(crate) use robot::{Awareness, GUN_RANGE_SQUARES, Robot, RobotKind};
pub(crate) use robot_turn::HEARING_SQUARES;
pub(crate) use shooting::hit_chance;
pub(crate) use supplies::{MAX_SHOTS, Supply, SupplyKind};
