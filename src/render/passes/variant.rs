//! What is compiled into the globe's shader, since a software rasteriser pays for every branch at every pixel.

use crate::map::theme::detail::Detail;
use crate::map::theme::landscape;
use crate::map::theme::landscape::{DEPTH_BANDS, Drawn, HEIGHT_BANDS};
use crate::map::theme::look::{Look, Style};
use crate::map::theme::{natural, paper, paper_planet};
use crate::render::{CameraView, Decorations, PlanetScene};
use crate::value::colour::Rgb;
use crate::world::Terrain;

/// Rivers over a layer of data.
const DARK_RIVER: Rgb = [24, 62, 132];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub on_paper: bool,
    /// The coast needs a line, since the colours do not show it.
    pub coastline: bool,
    pub shading_percent: u8,
    pub detail: Detail,
    pub reads_hexes: bool,
    pub pentagons: bool,
    pub outline: bool,
    pub tilted: bool,
    /// The finest cells are large enough to need a grain.
    pub close: bool,
    /// One level of the ground is fading in over another.
    pub two_levels: bool,
    /// The tile has fields or a town.
    pub farmed: bool,
    /// Hidden hexes are blank, and not just dimmed.
    pub blank: bool,
}

impl Variant {
    pub fn new(planet: &PlanetScene, view: &CameraView, decorations: Decorations) -> Self {
        let look = planet.source.look;
        Self {
            on_paper: look.style == Style::Paper,
            coastline: look != Look::default(),
            shading_percent: (100.0 * look.relief_shading()) as u8,
            detail: planet.drawn_detail(),
            reads_hexes: planet.reads_hexes(decorations),
            pentagons: decorations.pentagons,
            outline: planet.outline_level.is_some_and(|level| level < planet.level),
            tilted: view.tilted,
            close: false,
            two_levels: false,
            farmed: false,
            blank: planet.source.blank_but_for().is_some(),
        }
    }

    /// Those that a flight from orbit to the ground goes through, with nothing switched on.
    pub fn usual() -> impl Iterator<Item = Self> {
        let kinds = [
            (Detail::Relief, false, false),
            (Detail::Full, false, false),
            (Detail::Full, false, true),
            (Detail::Full, true, false),
            (Detail::Full, true, true),
        ];
        let farmed = kinds.into_iter().skip(1).map(|kind| (kind, true));
        kinds.map(|kind| (kind, false)).into_iter().chain(farmed).flat_map(
            |((detail, tilted, close), farmed)| {
                [false, true].map(|two_levels| Self {
                    on_paper: false,
                    coastline: false,
                    shading_percent: 100,
                    detail,
                    reads_hexes: detail != Detail::Full,
                    pentagons: false,
                    outline: false,
                    tilted,
                    close,
                    two_levels,
                    farmed,
                    blank: false,
                })
            },
        )
    }

    pub fn shader(self) -> String {
        let Self { on_paper, coastline, .. } = self;
        let switches = [
            ("PAPER", on_paper),
            ("COASTLINE", coastline),
            ("RELIEF", self.detail != Detail::Hexes),
            ("FULL", self.detail == Detail::Full),
            ("READS_HEXES", self.reads_hexes),
            ("PENTAGONS", self.pentagons),
            ("OUTLINE", self.outline),
            ("TILTED", self.tilted),
            ("CLOSE", self.close),
            ("TWO_LEVELS", self.two_levels),
            ("FARMED", self.farmed),
            ("BLANK", self.blank),
        ];
        let river = match (on_paper, coastline) {
            (true, _) => paper::rgb(paper::RIVER),
            (false, true) => DARK_RIVER,
            (false, false) => natural::RIVER,
        };
        let inks = [
            ("RIVER", river),
            ("COAST", paper::rgb(paper::COAST)),
            ("OUTLINE_INK", if on_paper { paper::rgb(paper::ROAD_EDGE) } else { natural::OUTLINE }),
            ("CREAM", paper::rgb(paper::CREAM)),
            ("BLANK_PAPER", paper::rgb(landscape::BLANK)),
            ("SAND", paper::rgb(landscape::SAND)),
            ("MARSH", paper::rgb(landscape::MARSH)),
            ("WOODS", paper::rgb(landscape::WOODS)),
            ("WOODS_EDGE", paper::rgb(landscape::WOODS_EDGE)),
            ("SNOW", paper::rgb(paper::SNOW)),
            ("SHALLOWS", paper::rgb(DEPTH_BANDS[0].1)),
            ("SEA", paper::rgb(DEPTH_BANDS[1].1)),
            ("OCEAN", paper::rgb(DEPTH_BANDS[2].1)),
            ("DEEP_OCEAN", paper::rgb(DEPTH_BANDS[3].1)),
            ("SHOAL", paper::rgb(landscape::SHOAL)),
            ("WATER_LINE", paper::rgb(landscape::WATER_LINE)),
            ("SEA_ICE", paper::rgb(landscape::SEA_ICE)),
        ];
        let switches = switches.map(|(name, on)| format!("const {name} = {on};\n"));
        let inks =
            inks.map(|(name, [r, g, b])| format!("const {name} = vec3f({r}, {g}, {b}) / 255.0;\n"));
        [
            &switches.concat(),
            &inks.concat(),
            &paper_tables(),
            &format!("const SHADING = {}.0 / 100.0;\n", self.shading_percent),
            include_str!("../../../shaders/ground.wgsl"),
            include_str!("../../../shaders/hexes.wgsl"),
            include_str!("../../../shaders/cover.wgsl"),
            include_str!("../../../shaders/globe.wgsl"),
        ]
        .concat()
    }
}

/// The bands of height, three at a time, with the step from each tint to the next; the depths; and for each stamp, a
/// byte: its mark, with 128 added if the drawn ground can tell the same.
fn paper_tables() -> String {
    let tint = |band: usize| {
        band.checked_sub(1).map_or(paper::CREAM, |band| HEIGHT_BANDS[band].1).map(f32::from)
    };
    let step = |band: usize| {
        let [red, green, blue, _] =
            std::array::from_fn(|k| (tint(band + 1)[k] - tint(band)[k]) / 255.0);
        format!("vec3f({red:?}, {green:?}, {blue:?})")
    };
    let threes = |each: &dyn Fn(usize) -> String, kind: &str| {
        [0, 3]
            .map(|first| format!("{kind}({})", [first, first + 1, first + 2].map(each).join(", ")))
            .join(", ")
    };
    let mut marks = [0; 64];
    for (&terrain, hash) in
        Terrain::ALL.iter().flat_map(|terrain| (0..6).map(move |hash| (terrain, hash)))
    {
        let is_plain = Drawn::of(terrain) == (Drawn::Open, true);
        if let Some((stamp, mark)) = paper_planet::symbol(terrain, hash)
            .zip(paper_planet::mark(terrain))
            .filter(|_| !is_plain)
        {
            marks[stamp.number() as usize + 1] =
                mark.number() as u8 + 1 + 128 * u8::from(Drawn::of(terrain).1);
        }
    }
    let vector = |words: &[u32]| {
        format!("vec4u({}u, {}u, {}u, {}u)", words[0], words[1], words[2], words[3])
    };
    format!(
        "const BAND_FLOORS_M = array({});\nconst BAND_STEPS = array({});\nconst DEPTH_FLOORS_M = vec3f({});\nconst MARKS = array({});\n",
        threes(&|band| format!("{:?}", HEIGHT_BANDS[band].0), "vec3f"),
        threes(&step, "mat3x3f"),
        [1, 2, 3].map(|band| format!("{:?}", DEPTH_BANDS[band].0)).join(", "),
        marks
            .as_chunks()
            .0
            .iter()
            .map(|bytes| u32::from_le_bytes(*bytes))
            .collect::<Vec<_>>()
            .chunks(4)
            .map(vector)
            .collect::<Vec<_>>()
            .join(", "),
    )
}
