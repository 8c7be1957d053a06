//! The slider for a mesh's relief, which the Look page and the export dialog share.

use egui::Ui;

use crate::app::widgets::controls;
use crate::board::ReliefScale;

pub(super) fn show(ui: &mut Ui, relief: &mut ReliefScale) {
    let shown =
        if relief.times() == 0.0 { "flat".to_owned() } else { format!("{}×", relief.times()) };
    let mut times = relief.times().round() as u8;
    let tip = "Raise land cells to this many times their true height";
    if controls::slider(ui, "Relief", shown, &mut times, 0..=ReliefScale::MAX as u8, tip).changed()
    {
        *relief = ReliefScale::new(times.into()).unwrap_or(*relief);
    }
}
