//! The window's icon.

use resvg::{tiny_skia, usvg};

const SIDE_PX: u32 = 64;

pub(crate) fn icon() -> Option<winit::window::Icon> {
    let source = include_str!("../../../assets/icon.svg");
    let tree = usvg::Tree::from_str(source, &Default::default(), &Default::default()).ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(SIDE_PX, SIDE_PX)?;
    let scale = SIDE_PX as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    winit::window::Icon::from_rgba(pixmap.take_demultiplied(), SIDE_PX, SIDE_PX).ok()
}
