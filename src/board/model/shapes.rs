//! The shapes of the pieces. Each kind has a few variants, generated from fixed seeds.

use std::fmt;
use std::sync::LazyLock;

use super::faces::{MeshBuffers, ModelFaces};
use super::palette::Paint::{self, *};
use super::sculpt::Sculptor;
use crate::board::frame::MeshFrame;
use crate::board::summary::named_enum;
use crate::world::Seed;

named_enum! {
    /// What a piece stands for.
    #[non_exhaustive]
    pub enum PieceKind {
        /// A mountain with a cap of snow.
        SnowyPeak "snowy_peak",
        /// A mountain of bare rock.
        Peak "peak",
        /// A mountain of red rock, in a desert.
        DesertPeak "desert_peak",
        /// A green hill.
        Hill "hill",
        /// A hill in dry country.
        DryHill "dry_hill",
        /// A hill in the tundra.
        StonyHill "stony_hill",
        /// A hill or a drift of snow.
        SnowyHill "snowy_hill",
        /// A castle, or the seat of a capital.
        Castle "castle",
        /// A great hall with a spire, in a city or a town.
        Hall "hall",
        /// A temple or a shrine.
        Temple "temple",
        /// A lone tower.
        Tower "tower",
        /// Broken walls.
        Ruin "ruin",
        /// The mouth of a cave or a mine.
        Cave "cave",
        /// A house.
        House "house",
        /// A bridge over a river, along Z.
        Bridge "bridge",
        /// A tree of temperate forest.
        Broadleaf "broadleaf",
        /// A tree of cold forest.
        Conifer "conifer",
        /// A tall tree of the rainforest.
        JungleTree "jungle_tree",
        /// A palm.
        Palm "palm",
        /// A flat-topped tree of the savanna.
        Acacia "acacia",
        /// A bush.
        Bush "bush",
        /// A tuft of grass or reeds.
        Tuft "tuft",
        /// A pool in a marsh.
        Pool "pool",
        /// A field of crops.
        Field "field",
        /// A sand dune.
        Dune "dune",
        /// A boulder.
        Boulder "boulder",
        /// A block of ice.
        IceBlock "ice_block",
    }
}

/// The number of shapes of each kind.
pub(super) const VARIANTS: u8 = 4;

/// One of the meshes that pieces share. It stands on the origin with Y up, and its unit is the distance between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceShape {
    pub(super) kind: PieceKind,
    pub(super) variant: u8,
}

impl PieceKind {
    /// Whether this is a mountain, a hill or a large building, which shows on smaller cells than the rest do.
    pub(crate) fn is_landmark(self) -> bool {
        self.is_landform() || matches!(self, Self::Castle | Self::Hall)
    }

    /// Whether this is a mountain or a hill.
    pub(super) fn is_landform(self) -> bool {
        use PieceKind::*;
        matches!(self, SnowyPeak | Peak | DesertPeak | Hill | DryHill | StonyHill | SnowyHill)
    }

    /// The radius of the ground that a piece of this kind takes up at its usual size, in cell spacings.
    pub(super) fn footprint(self) -> f64 {
        match self {
            Self::SnowyPeak | Self::Peak | Self::DesertPeak => 0.25,
            Self::Hill | Self::DryHill | Self::StonyHill | Self::SnowyHill | Self::Castle => 0.2,
            Self::Dune | Self::Ruin | Self::Temple | Self::Cave => 0.16,
            Self::Field | Self::Hall | Self::Pool | Self::Bridge => 0.13,
            Self::Broadleaf | Self::JungleTree | Self::Acacia => 0.085,
            Self::Conifer | Self::Palm | Self::House | Self::Tower => 0.07,
            Self::Bush | Self::Boulder | Self::IceBlock | Self::Tuft => 0.05,
        }
    }
}

impl PieceShape {
    /// Every shape, in a fixed order.
    pub fn all() -> impl Iterator<Item = Self> {
        PieceKind::ALL
            .iter()
            .flat_map(|&kind| (0..VARIANTS).map(move |variant| Self { kind, variant }))
    }

    /// What the shape stands for.
    pub fn kind(self) -> PieceKind {
        self.kind
    }

    /// The shape's position in [`all`](Self::all).
    pub fn index(self) -> usize {
        self.kind as usize * usize::from(VARIANTS) + usize::from(self.variant)
    }

    /// A name that no other shape has, such as `conifer_2`.
    pub fn name(self) -> String {
        format!("{}_{}", self.kind, self.variant)
    }

    /// The shape's triangles.
    pub fn mesh(self) -> MeshBuffers {
        let mut mesh = MeshBuffers::default();
        mesh.add(self.faces(), MeshFrame::IDENTITY);
        mesh
    }

    pub(crate) fn faces(self) -> &'static ModelFaces {
        static ALL: LazyLock<Vec<ModelFaces>> =
            LazyLock::new(|| PieceShape::all().map(PieceShape::sculpted).collect());
        &ALL[self.index()]
    }

    fn sculpted(self) -> ModelFaces {
        let mut sculptor = Sculptor::new(Seed::from(self.index() as u64));
        let pick = |paints: [Paint; 4]| paints[usize::from(self.variant)];
        let roof = pick([RedRoof, RedRoof, OrangeRoof, RedRoof]);
        match self.kind {
            PieceKind::SnowyPeak => peak(&mut sculptor, Rock, Snow),
            PieceKind::Peak => peak(&mut sculptor, Rock, Scree),
            PieceKind::DesertPeak => peak(&mut sculptor, Sandstone, DryTurf),
            PieceKind::Hill => hill(&mut sculptor, Turf),
            PieceKind::DryHill => hill(&mut sculptor, DryTurf),
            PieceKind::StonyHill => hill(&mut sculptor, Moss),
            PieceKind::SnowyHill => hill(&mut sculptor, Snow),
            PieceKind::Castle => {
                castle(&mut sculptor, pick([SlateRoof, RedRoof, SlateRoof, SlateRoof]))
            }
            PieceKind::Hall => {
                sculptor.house([0.03, 0.0], [0.2, 0.1, 0.11], Plaster, roof);
                sculptor.tower(
                    [-0.09, 0.0],
                    4,
                    [0.052, 0.2],
                    Masonry,
                    pick([SlateRoof, RedRoof, SlateRoof, Gold]),
                );
            }
            PieceKind::Temple => {
                sculptor.block([0.0; 2], [0.27, 0.03, 0.27], Masonry);
                sculptor.block([0.0; 2], [0.19, 0.12, 0.19], Plaster);
                sculptor.lathe(
                    [0.0; 2],
                    6,
                    0.0,
                    &[
                        (0.085, 0.12, Gold),
                        (0.08, 0.17, Gold),
                        (0.045, 0.215, Gold),
                        (0.0, 0.25, Gold),
                    ],
                );
            }
            PieceKind::Tower => sculptor.tower([0.0; 2], 6, [0.06, 0.27], Masonry, SlateRoof),
            PieceKind::Ruin => ruin(&mut sculptor),
            PieceKind::Cave => {
                sculptor.lathe(
                    [0.0; 2],
                    6,
                    0.1,
                    &[(0.16, 0.0, Rock), (0.125, 0.11, Rock), (0.0, 0.17, Rock)],
                );
                sculptor.house([0.1, 0.0], [0.14, 0.055, 0.085], Shadow, Wood);
            }
            PieceKind::House => {
                let width = 0.1 + 0.015 * sculptor.random();
                sculptor.house([0.0; 2], [width, 0.058, 0.072], Plaster, roof);
            }
            PieceKind::Bridge => [-0.052, 0.052]
                .into_iter()
                .for_each(|x| sculptor.block([x, 0.0], [0.022, 0.07, 0.27], Masonry)),
            PieceKind::Broadleaf => {
                let leaves = pick([Leaves, LightLeaves, Leaves, DarkLeaves]);
                tree(
                    &mut sculptor,
                    0.06,
                    &[(0.065, 0.05, leaves), (0.092, 0.13, leaves), (0.0, 0.215, leaves)],
                );
            }
            PieceKind::Conifer => {
                let needles = pick([Needles, Needles, DarkLeaves, Needles]);
                tree(&mut sculptor, 0.04, &[(0.082, 0.035, needles), (0.0, 0.2, needles)]);
                sculptor.lathe([0.0; 2], 5, 0.08, &[(0.058, 0.125, needles), (0.0, 0.27, needles)]);
            }
            PieceKind::JungleTree => {
                let leaves = pick([DarkLeaves, Leaves, DarkLeaves, DarkLeaves]);
                tree(
                    &mut sculptor,
                    0.14,
                    &[(0.112, 0.12, leaves), (0.08, 0.19, leaves), (0.0, 0.225, leaves)],
                );
            }
            PieceKind::Palm => palm(&mut sculptor),
            PieceKind::Acacia => tree(
                &mut sculptor,
                0.11,
                &[(0.0, 0.085, DryLeaves), (0.098, 0.125, DryLeaves), (0.0, 0.155, DryLeaves)],
            ),
            PieceKind::Bush => {
                lump(&mut sculptor, [0.052, 0.06], pick([DryLeaves, DryLeaves, Leaves, DryLeaves]))
            }
            PieceKind::Boulder => {
                lump(&mut sculptor, [0.05, 0.05], pick([Rock, Scree, Rock, Rock]))
            }
            PieceKind::IceBlock => {
                lump(&mut sculptor, [0.065, 0.07], pick([Snow, Glacier, Snow, Snow]))
            }
            PieceKind::Tuft => {
                for at in [[0.0, 0.02], [0.02, -0.012], [-0.02, -0.012]] {
                    let blade = pick([Leaves, LightLeaves, DryLeaves, Leaves]);
                    sculptor.lathe(at, 3, 0.3, &[(0.016, 0.0, blade), (0.0, 0.065, blade)]);
                }
            }
            PieceKind::Pool => {
                sculptor.lathe([0.0; 2], 7, 0.2, &[(0.12, 0.004, Lake), (0.0, 0.005, Lake)])
            }
            PieceKind::Field => {
                let rows = [pick([Wheat, Crop, Wheat, Soil]), pick([DryTurf, Turf, Crop, Wheat])];
                for (k, z) in [-0.069, -0.023, 0.023, 0.069].into_iter().enumerate() {
                    sculptor.block(
                        [0.0, z],
                        [0.22, 0.02 - 0.008 * (k % 2) as f64, 0.046],
                        rows[k % 2],
                    );
                }
            }
            PieceKind::Dune => dune(&mut sculptor),
        }
        sculptor.faces
    }
}

/// A horn: five ridges run up to the summit, with gullies between them. The cap reaches lower in the gullies.
fn peak(sculptor: &mut Sculptor, rock: Paint, cap: Paint) {
    const SPOKES: usize = 10;
    let summit = glam::DVec3::new(0.03 * sculptor.random(), 0.5, 0.03 * sculptor.random());
    // The foot of each ridge or gully, and the point where its cap starts.
    let spokes: [_; SPOKES] = std::array::from_fn(|k| {
        let (reach, cap_from) = if k % 2 == 0 { (0.35, 0.62) } else { (0.22, 0.46) };
        let (sin, cos) = libm::sincos(
            std::f64::consts::TAU * (k as f64 + 0.3 * sculptor.random()) / SPOKES as f64,
        );
        let foot = (glam::DVec3::new(sin, 0.0, cos) * reach * (1.0 + 0.12 * sculptor.random()))
            .with_y(-0.01);
        let shoulder = foot.lerp(summit, cap_from + 0.06 * sculptor.random());
        (foot, shoulder.with_y(shoulder.y * (0.92 + 0.08 * sculptor.random())))
    });
    for k in 0..SPOKES {
        let [(foot, shoulder), (next_foot, next_shoulder)] = [spokes[k], spokes[(k + 1) % SPOKES]];
        sculptor.facet(&[foot, next_foot, next_shoulder], rock);
        sculptor.facet(&[foot, next_shoulder, shoulder], rock);
        sculptor.facet(&[shoulder, next_shoulder, summit], cap);
    }
}

fn hill(sculptor: &mut Sculptor, paint: Paint) {
    sculptor.lathe(
        [0.0; 2],
        7,
        0.1,
        &[(0.22, -0.005, paint), (0.135, 0.1, paint), (0.0, 0.145, paint)],
    );
}

fn lump(sculptor: &mut Sculptor, [radius, height]: [f64; 2], paint: Paint) {
    sculptor.lathe(
        [0.0; 2],
        4,
        0.2,
        &[(radius, 0.0, paint), (0.85 * radius, 0.65 * height, paint), (0.0, height, paint)],
    );
}

fn tree(sculptor: &mut Sculptor, trunk_height: f64, crown: &[super::sculpt::Ring]) {
    sculptor.lathe([0.0; 2], 3, 0.0, &[(0.022, 0.0, Wood), (0.0, 1.8 * trunk_height, Wood)]);
    sculptor.lathe([0.0; 2], 5, 0.13, crown);
}

fn palm(sculptor: &mut Sculptor) {
    let head = glam::DVec3::new(0.0, 0.2, 0.0);
    sculptor.lathe([0.0; 2], 3, 0.0, &[(0.018, 0.0, Wood), (0.009, head.y, Wood)]);
    for k in 0..5 {
        let (sin, cos) =
            libm::sincos(std::f64::consts::TAU * (f64::from(k) + 0.2 * sculptor.random()) / 5.0);
        let at = |out: f64, aside: f64, up: f64| {
            head + glam::DVec3::new(out * sin + aside * cos, up, out * cos - aside * sin)
        };
        let (left, right) = (at(0.055, 0.032, 0.016), at(0.055, -0.032, 0.016));
        sculptor.facet(&[head, right, left], LightLeaves);
        sculptor.facet(&[right, at(0.125, 0.0, -0.04), left], LightLeaves);
    }
}

/// A crescent dune: a long slope faces the wind, and a steep one lies between the horns.
fn dune(sculptor: &mut Sculptor) {
    let mut at = |x: f64, y: f64, z: f64| {
        glam::DVec3::new(x + 0.012 * sculptor.random(), y, z + 0.012 * sculptor.random())
    };
    let crest = [
        at(-0.2, 0.0, 0.09),
        at(-0.09, 0.058, 0.0),
        at(0.0, 0.08, -0.02),
        at(0.09, 0.058, 0.0),
        at(0.2, 0.0, 0.09),
    ];
    let windward =
        [at(-0.17, 0.0, -0.06), at(-0.07, 0.0, -0.15), at(0.07, 0.0, -0.15), at(0.17, 0.0, -0.06)];
    let lee =
        [at(-0.07, 0.0, 0.07), at(-0.03, 0.0, 0.055), at(0.03, 0.0, 0.055), at(0.07, 0.0, 0.07)];
    for k in 0..4 {
        sculptor.facet(&[crest[k], crest[k + 1], windward[k]], Dune);
        sculptor.facet(&[crest[k + 1], crest[k], lee[k]], DryTurf);
        if k > 0 {
            sculptor.facet(&[windward[k - 1], crest[k], windward[k]], Dune);
            sculptor.facet(&[lee[k], crest[k], lee[k - 1]], DryTurf);
        }
    }
}

fn castle(sculptor: &mut Sculptor, roof: Paint) {
    sculptor.block([0.0; 2], [0.23, 0.085, 0.23], Masonry);
    for at in [[-0.115, -0.115], [-0.115, 0.115], [0.115, -0.115], [0.115, 0.115]] {
        let height = 0.135 + 0.012 * sculptor.random();
        sculptor.tower(at, 5, [0.036, height], Plaster, roof);
    }
    sculptor.tower([0.0; 2], 6, [0.06, 0.22], Plaster, roof);
}

fn ruin(sculptor: &mut Sculptor) {
    sculptor.block([0.0; 2], [0.25, 0.015, 0.2], Scree);
    for at in [[-0.09, -0.07], [0.0, -0.07], [0.09, -0.07], [-0.09, 0.07], [0.09, 0.07]] {
        let height = 0.1 + 0.06 * sculptor.random();
        sculptor.block(at, [0.04, height, 0.04], Masonry);
    }
    sculptor.block([-0.09, 0.0], [0.03, 0.055, 0.12], Masonry);
}
