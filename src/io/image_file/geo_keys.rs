//! The numbers that the GeoTIFF standard gives to its keys and their values.
#![cfg_attr(
    not(feature = "viewer"),
    allow(dead_code, reason = "only the program writes a GeoTIFF")
)]

// The ids of keys.
pub const MODEL_TYPE: u16 = 1024;
pub const RASTER_TYPE: u16 = 1025;
pub const GEOGRAPHIC_SYSTEM: u16 = 2048;
pub const DATUM: u16 = 2050;
pub const ANGULAR_UNIT: u16 = 2054;
pub const ELLIPSOID: u16 = 2056;
pub const SEMI_MAJOR_AXIS: u16 = 2057;
pub const SEMI_MINOR_AXIS: u16 = 2058;
pub const PROJECTED_SYSTEM: u16 = 3072;
pub const PROJECTION: u16 = 3074;
pub const PROJECTION_METHOD: u16 = 3075;
pub const LINEAR_UNIT: u16 = 3076;
pub const LINEAR_UNIT_SIZE: u16 = 3077;
pub const STANDARD_PARALLEL: u16 = 3078;
/// The key for a projection's centre, and then the key for its natural origin.
pub const MIDDLE_LONGITUDES: [u16; 2] = [3088, 3080];
pub const MIDDLE_LATITUDES: [u16; 2] = [3089, 3081];
pub const FALSE_ORIGIN: [u16; 2] = [3082, 3083];
pub const VERTICAL_UNIT: u16 = 4099;

// Values of those keys.
pub const PROJECTED: u16 = 1;
pub const GEOGRAPHIC: u16 = 2;
pub const PIXEL_IS_AREA: u16 = 1;
pub const PIXEL_IS_POINT: u16 = 2;
pub const EQUIRECTANGULAR_METHOD: u16 = 17;
pub const GNOMONIC_METHOD: u16 = 19;
/// Lambert's equal-area, the equidistant, the stereographic and the gnomonic projection.
pub const AZIMUTHAL_METHODS: [u16; 4] = [10, 12, 14, GNOMONIC_METHOD];
pub const EQUIRECTANGULAR_SYSTEMS: [u16; 3] = [4087, 32_662, 32_663];
pub const WGS_84: u16 = 4326;
pub const METRE: u16 = 9001;
pub const DEGREE: u16 = 9102;
pub const USER_DEFINED: u16 = 32_767;
