//! Generates WGSL structs and constants from Rust ones, so that each layout and value is written once.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// A type that a shader can read from a buffer.
pub(crate) trait WgslType {
    const NAME: &str;

    /// A WGSL expression that reads a value at a byte offset in `words`, an array of `u32`.
    fn read_at(offset: usize) -> String;
}

/// A struct declared with [`wgsl_struct!`].
pub(crate) trait WgslStruct: WgslType {
    /// Each field's name, WGSL type and byte offset.
    const FIELDS: &[(&str, &str, usize)];

    fn declaration() -> String {
        let fields = Self::FIELDS.iter().map(|(name, ty, _)| format!("{name}: {ty},\n"));
        format!("struct {} {{\n{}}}\n", Self::NAME, String::from_iter(fields))
    }
}

macro_rules! wgsl_types {
    ($($rust:ty => $name:literal of $component:ty,)*) => {$(
        impl WgslType for $rust {
            const NAME: &str = $name;

            fn read_at(offset: usize) -> String {
                let offsets = (offset..offset + size_of::<Self>()).step_by(size_of::<$component>());
                let read = |at: usize| match stringify!($component) {
                    "u8" => format!("unpack4x8unorm(words[{}])[{}]", at / 4, at % 4),
                    "i8" => format!("unpack4x8snorm(words[{}])[{}]", at / 4, at % 4),
                    scalar => format!("bitcast<{scalar}>(words[{}])", at / 4),
                };
                format!("{}({})", $name, Vec::from_iter(offsets.map(read)).join(", "))
            }
        }
    )*};
}

// Bytes are normalised: a `u8` reads as 0 to 1, and an `i8` as -1 to 1.
wgsl_types! {
    u32 => "u32" of u32,
    f32 => "f32" of f32,
    Vec2 => "vec2f" of f32,
    Vec3 => "vec3f" of f32,
    Vec4 => "vec4f" of f32,
    [Vec2; 3] => "mat3x2f" of f32,
    Mat3 => "mat3x3f" of f32,
    Mat4 => "mat4x4f" of f32,
    u8 => "f32" of u8,
    [u8; 3] => "vec3f" of u8,
    [u8; 4] => "vec4f" of u8,
    i8 => "f32" of i8,
    [i8; 3] => "vec3f" of i8,
}

/// Declares a plain-data struct that shaders see under the same name, with the same fields.
macro_rules! wgsl_struct {
    ($(#[$doc:meta])* $vis:vis struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        $vis struct $name { $($(#[$field_doc])* $field: $ty,)* }

        const _: () = {
            use $crate::render::gpu::wgsl::{WgslStruct, WgslType};
            impl WgslType for $name {
                const NAME: &str = stringify!($name);

                fn read_at(offset: usize) -> String {
                    let fields = [$(<$ty>::read_at(offset + std::mem::offset_of!(Self, $field))),*];
                    format!("{}({})", Self::NAME, fields.join(", "))
                }
            }
            impl WgslStruct for $name {
                const FIELDS: &[(&str, &str, usize)] =
                    &[$((stringify!($field), <$ty>::NAME, std::mem::offset_of!(Self, $field))),*];
            }
        };
    };
}
pub(crate) use wgsl_struct;

/// A value that can be written as a WGSL constant. Colours become vectors from 0 to 1.
pub(crate) trait WgslValue {
    fn to_wgsl(&self) -> String;
}

macro_rules! wgsl_values {
    ($($rust:ty: |$value:pat_param| $text:expr,)*) => {$(
        impl WgslValue for $rust {
            fn to_wgsl(&self) -> String {
                let $value = self;
                $text
            }
        }
    )*};
}

wgsl_values! {
    bool: |value| value.to_string(),
    u32: |value| format!("{value}u"),
    f32: |value| format!("{value:?}"),
    f64: |value| format!("{value:?}"),
    [f32; 2]: |[x, y]| format!("vec2f({x:?}, {y:?})"),
    [u8; 3]: |[r, g, b]| format!("(vec3f({r}, {g}, {b}) / 255.0)"),
    [u8; 4]: |[r, g, b, a]| format!("(vec4f({r}, {g}, {b}, {a}) / 255.0)"),
    [u32; 64]: |values| format!("array({})", values.map(|value| value.to_wgsl()).join(", ")),
}

pub(crate) fn constant(name: &str, value: impl WgslValue) -> String {
    format!("const {} = {};\n", name.to_uppercase(), value.to_wgsl())
}

/// WGSL declarations of constants. `A = 1.0, B = true` declares `A` and `B`, and `module::{A, B}` declares
/// `MODULE_A` and `MODULE_B` with the values of that module's constants.
macro_rules! wgsl_constants {
    ($module:ident::{$($name:ident),* $(,)?}) => {
        [$($crate::render::gpu::wgsl::constant(
            concat!(stringify!($module), "_", stringify!($name)),
            $module::$name,
        )),*].concat()
    };
    ($($name:ident = $value:expr),* $(,)?) => {
        [$($crate::render::gpu::wgsl::constant(stringify!($name), $value)),*].concat()
    };
}
pub(crate) use wgsl_constants;
