//! The flags that reproduce the world and the view.

use super::{PlanetTab, Shape};
use crate::app::preferences::{self, Flag};
use crate::grid::LatLon;
use crate::value::Choice;
use crate::value::words::rounded;

fn name(value: impl Choice) -> String {
    value.name().to_owned()
}

impl PlanetTab {
    fn world_flags(&self) -> Vec<(&'static str, String)> {
        if let Some(path) = &self.filing.path {
            return vec![(
                "world",
                std::path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string(),
            )];
        }
        let settings = &self.campaign().recipe.settings;
        let mut flags = vec![
            ("seed", self.campaign().seed_name()),
            ("radius-km", settings.radius_km().to_string()),
            ("plates", settings.plates().to_string()),
            ("warmth", settings.warmth_c().to_string()),
            ("wetness", settings.wetness().to_string()),
        ];
        flags.extend(
            settings.heightmap.as_ref().map(|heightmap| ("heightmap", heightmap.source.clone())),
        );
        match settings.heightmap.as_ref().and_then(|heightmap| heightmap.range_m) {
            Some([black_m, white_m]) => {
                flags.push(("height-range", format!("{black_m},{white_m}")))
            }
            None => flags.extend([
                ("land", settings.land_percent().to_string()),
                ("ruggedness", settings.ruggedness().to_string()),
            ]),
        }
        flags
    }

    /// Defaults are spelled out, since the window would otherwise take what it remembers.
    pub fn flags(&self) -> Vec<Flag> {
        let (view, camera) = (&self.view, self.view.camera);
        let place = LatLon::of(camera.focus());
        let valued = [
            ("level", view.level.map_or("auto".to_owned(), |_| self.level().to_string())),
            ("at", format!("{},{}", rounded(place.lat_deg(), 6), rounded(place.lon_deg(), 6))),
            ("altitude-km", rounded(camera.altitude * self.settings.radius_km(), 3).to_string()),
            ("tilt", rounded(camera.tilt.to_degrees(), 2).to_string()),
            ("heading", rounded(camera.heading_rad.to_degrees().rem_euclid(360.0), 2).to_string()),
            ("style", name(view.look.style)),
            ("layer", name(view.look.layer)),
            ("shape", name(view.shape)),
            ("unit", name(view.unit)),
            (
                "relief",
                if view.shape == Shape::Solid { view.relief.times() } else { camera.relief }
                    .to_string(),
            ),
        ];
        let switches = [
            ("no-grid", !view.decorations.grid),
            ("pentagons", view.decorations.pentagons),
            ("players", view.players),
            ("no-scale", !view.decorations.scale),
        ];
        let valued = self
            .world_flags()
            .into_iter()
            .chain(valued)
            .map(|(name, value)| (name.to_owned(), Some(value)));
        valued
            .chain(
                switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| (name.to_owned(), None)),
            )
            .collect()
    }

    pub(super) fn command_line(&self) -> String {
        let quoted = |argument: String| match argument
            .chars()
            .all(|letter| letter.is_alphanumeric() || "-.,=_/".contains(letter))
        {
            true => argument,
            false if cfg!(windows) => format!("\"{}\"", argument.replace('"', "\"\"")),
            false => shlex::try_quote(&argument).unwrap_or_default().into_owned(),
        };
        preferences::arguments(&self.flags())
            .fold("hexorb".to_owned(), |line, argument| format!("{line} {}", quoted(argument)))
    }
}
