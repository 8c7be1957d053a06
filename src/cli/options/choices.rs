//! Implements clap's `ValueEnum` for the crate's `choices!` enums, so that only `cli` depends on clap.

use clap::builder::PossibleValue;

use crate::app::{PlanetShape, TabKind};
use crate::arena::ArenaLayout;
use crate::board::travel::TravelMode;
use crate::export::job::Tabletop;
use crate::hex::IdStyle;
use crate::map::projection::ProjectionKind;
use crate::map::sheet::Paper;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::render::Quality;
use crate::value::Choice;
use crate::value::unit::Unit;
use crate::world::{Preset, Surroundings};

macro_rules! value_enums {
    ($($kind:ty),*) => {$(
        impl clap::ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                <Self as Choice>::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                let value = PossibleValue::new(Choice::name(*self));
                let help = Choice::help(*self);
                Some(if help.is_empty() { value } else { value.help(help) })
            }
        }
    )*};
}
value_enums!(
    Detail,
    IdStyle,
    Layer,
    ArenaLayout,
    TravelMode,
    Paper,
    Preset,
    ProjectionKind,
    PlanetShape,
    Quality,
    Style,
    Surroundings,
    TabKind,
    Tabletop,
    Unit
);
