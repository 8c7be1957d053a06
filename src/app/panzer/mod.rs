//! The Panzer tab: a wargame map, sight on it, its counters, and its editor.

mod counters;
mod document;
mod draw;
mod editor;
mod export_dialog;
mod hexsides;
mod input;
mod layers;
mod map_dialog;
mod map_picture;
mod overview;
mod pointer;
mod scan;
mod shading;
mod side_view;
mod sight_line;
mod sighting;
mod table_dialog;
mod table_fields;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use egui::{Context, Key, Rect, RichText, Ui};

use super::documents::exporting::ExportFlow;
use super::documents::file_controller::{FileController, FileEvent, FileIntent};
use super::tab::Tab;
use super::widgets::flat_view::FlatView;
use super::widgets::help::KeyHelp;
use super::widgets::notice::Notice;
use super::widgets::purpose_cards::Purpose;
use super::widgets::{compass, controls, keyboard, menu};
use crate::arena::ArenaSettings;
use crate::hex::{Hex, HexId};
use crate::map::sheet::level_note;
use crate::panzer::{self, MapHistory, PanzerMap, SightRules, TENTHS, format_levels};
use crate::sight::HexMap;
use crate::value::words::{capitalised, grouped};
use counters::CounterTool;
use editor::MapEditor;
use layers::MapLayers;
use map_dialog::MapDialog;
use pointer::MapPointer;
use scan::ScanTool;
use sighting::MapSightTool;
use table_dialog::TableDialog;

const KEYS: KeyHelp = &[
    ("1, 2, 3, 4", "Sight, counters, edit, scan"),
    ("Drag, or Shift+arrows", "Pan (in Edit, drag with the right button)"),
    ("Wheel, + and -; Home", "Zoom; show the whole map"),
    ("Arrows; Space or Enter", "Move the cursor; click there, or hold to draw"),
    ("Click; right click or P; Esc", "Sight: set the observer; pin the target; clear"),
    ("V; M", "Sight: change whose view is shaded; compare with Bresenham"),
    ("Q and E", "Turn a counter, or the cursor's hexside"),
    ("A; U; T; Delete", "Counters: change the side; the unit; the status; remove"),
    ("W, J, V", "Edit: woods, light woods, heavy woods"),
    ("C S R M F A B G X", "Edit: clear, scrub, rough, marsh, fields,"),
    ("", "water, buildings, gully, off the map"),
    ("U, D, K, N", "Edit: raise, lower, smoke, label"),
    ("O, T, Y, L, H", "Edit: road, stream, hexside stream, wall, hedgerow"),
    ("Shift; I; [ and ]", "Edit: erase; brush or fill; the brush's size"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+N, Ctrl+O, Ctrl+S, Ctrl+E", "New, open, save, export"),
];

/// The map and the sight options that the Panzer tab starts with.
#[derive(Clone)]
pub(crate) struct PanzerLaunch {
    pub map: PanzerMap,
    pub path: Option<PathBuf>,
    pub observer: Option<HexId>,
    pub target: Option<HexId>,
    pub rules: SightRules,
}

impl Default for PanzerLaunch {
    fn default() -> Self {
        Self {
            map: panzer::sample(),
            path: None,
            observer: None,
            target: None,
            rules: SightRules::default(),
        }
    }
}

/// The active tool, which decides what the pointer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MapMode {
    Sight,
    Counters,
    Edit,
    Scan,
}

const MODES: [(MapMode, &str, &str); 4] = [
    (MapMode::Sight, "Sight", "Settle lines of sight (1)"),
    (MapMode::Counters, "Counters", "Place, move and turn counters (2)"),
    (MapMode::Edit, "Edit", "Change the terrain (3)"),
    (MapMode::Scan, "Scan", "Lay the map over a scan of a paper one (4)"),
];

pub(super) struct PanzerTab {
    history: MapHistory,
    pub files: FileController<PanzerMap>,
    mode: MapMode,
    pub view: FlatView,
    input: MapPointer,
    sighting: MapSightTool,
    counters: CounterTool,
    editor: MapEditor,
    scan: ScanTool,
    layers: MapLayers,
    map_dialog: Option<MapDialog>,
    table_dialog: Option<TableDialog>,
    export: ExportFlow,
    export_choices: export_dialog::ExportChoices,
    /// A map cut from the planet, which waits until the open map is saved or discarded.
    incoming: Option<PanzerMap>,
    /// The settings of an arena that the user has asked for, until the app opens the arena tab with them.
    pub arena_wanted: Option<ArenaSettings>,
    /// Whether slow work is done at once on this thread, as it must be when rendering a still image.
    blocking: bool,
}

impl PanzerTab {
    pub fn new(launch: PanzerLaunch, home: Option<&Path>) -> Self {
        Self {
            sighting: MapSightTool::new(launch.observer, launch.target, launch.rules),
            history: MapHistory::new(launch.map),
            editor: MapEditor::for_file(launch.path.as_deref()),
            files: FileController::new(launch.path, home),
            mode: MapMode::Sight,
            view: FlatView::default(),
            input: MapPointer::default(),
            counters: CounterTool::default(),
            scan: ScanTool::default(),
            layers: MapLayers::default(),
            map_dialog: None,
            table_dialog: None,
            export: ExportFlow::new(Purpose::Print),
            export_choices: Default::default(),
            incoming: None,
            arena_wanted: None,
            blocking: false,
        }
    }

    /// Opens a map, or an image as a scan.
    pub fn open(&mut self, path: PathBuf) {
        if image::ImageFormat::from_path(&path).is_ok() {
            self.set_mode(MapMode::Scan);
            self.scan.start_fitting(path, Vec::new());
        } else {
            self.files.request(FileIntent::OpenPath(path));
        }
    }

    pub fn shown_map(&self) -> &PanzerMap {
        self.history.map()
    }

    pub fn open_map(&mut self, map: PanzerMap) {
        self.incoming = Some(map);
        self.files.request(FileIntent::New);
    }

    /// Shows the button that opens the observer's hex as an arena.
    fn arena_button(&mut self, ui: &mut Ui) {
        let map = self.history.map();
        let hex = self.sighting.observer.and_then(|id| map.on_map(id).ok());
        let button = [("Open as arena", "Fight robots on the ground of the observer's hex")];
        if ui.add_enabled_ui(hex.is_some(), |ui| controls::buttons(ui, &button)).inner.is_some() {
            self.arena_wanted = hex.map(|hex| ArenaSettings::of_hex(map, hex));
        }
    }

    /// Returns whether the window may close without a question.
    pub fn request_close(&mut self) -> bool {
        self.files.request_close(self.history.is_unsaved())
    }

    fn replace_map(&mut self, map: PanzerMap) {
        self.history = MapHistory::new(map);
        (self.view, self.input, self.counters, self.scan, self.editor, self.map_dialog) =
            Default::default();
        self.table_dialog = None;
        self.layers.forget_picture();
        self.sighting.observer = None;
        self.sighting.pinned = None;
    }

    /// Ends any editing stroke or counter drag in progress.
    fn end_drag(&mut self) {
        self.editor.end_stroke(&mut self.history);
        self.counters.drop_held();
    }

    /// Changes the mode, and ends any drag, since the old mode will not see its release.
    fn set_mode(&mut self, mode: MapMode) {
        if mode != self.mode {
            self.end_drag();
            self.mode = mode;
        }
    }

    fn undo_or_redo(&mut self, undo: bool) {
        if undo {
            self.history.undo()
        } else {
            self.history.redo()
        }
        self.counters.deselect();
    }

    fn describe(&self, hex: Hex) -> Option<String> {
        let map = self.history.map();
        let cell = map.cell(hex)?;
        let heights = map.heights(hex)?;
        let elevation = (map.elevation_m(f64::from(heights.ground) / f64::from(TENTHS)))
            .map_or_else(String::new, |metres| format!(" ({} m)", grouped(metres.round() as i64)));
        let mut parts = vec![
            map.id_text(hex),
            capitalised(map.terrain(cell).title()),
            format!("ground at level {}{elevation}", format_levels(heights.ground)),
        ];
        parts.extend(cell.smoke.then(|| "smoke".to_owned()));
        parts.extend(
            (heights.top > heights.ground)
                .then(|| format!("top at level {}", format_levels(heights.top))),
        );
        parts.extend(map.hindrance(hex).map(|hindrance| {
            format!("hinders by {} up to level {}", hindrance.amount, format_levels(hindrance.top))
        }));
        let note = map.notes.get(&map.id(hex));
        parts.extend(note.map(|note| note.label.clone()).filter(|label| !label.is_empty()));
        let counters = map.counters.iter().filter(|counter| counter.at == map.id(hex));
        parts.extend(counters.map(|counter| {
            format!("{} ({}, {})", counter.name, counter.kind.name(), counter.status.name())
        }));
        Some(parts.join("   ·   "))
    }
}

impl Tab for PanzerTab {
    fn title(&self) -> String {
        let title = Some(self.history.map().title.clone()).filter(|title| !title.is_empty());
        let name = self.files.name().or(title).unwrap_or_else(|| "new map".to_owned());
        name + if self.history.is_unsaved() { " (not saved)" } else { "" }
    }

    fn keys(&self) -> KeyHelp {
        KEYS
    }

    fn take_keys(&mut self, ctx: &Context) {
        self.files.take_keys(ctx);
        self.export.open |= keyboard::ctrl_pressed(ctx, Key::E);
        for step in keyboard::history_steps(ctx) {
            self.undo_or_redo(step == keyboard::HistoryStep::Undo);
        }
        let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
        keyboard::use_physical_keys(ctx, |key, _| digits.contains(&key));
        let numbers = digits.into_iter().zip(MODES);
        if let Some((_, (mode, ..))) = numbers.rev().find(|&(key, _)| keyboard::pressed(ctx, key)) {
            self.set_mode(mode);
        }
        match self.mode {
            MapMode::Sight => {
                self.sighting.take_keys(ctx, self.input.hex().map(|hex| self.history.map().id(hex)))
            }
            MapMode::Counters => {
                self.counters.take_keys(ctx, &mut self.history);
                self.sighting.take_viewer_key(ctx);
            }
            MapMode::Edit => self.editor.take_keys(ctx),
            MapMode::Scan => {}
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.files.menu_items(ui);
        ui.separator();
        self.export.open |= menu::item(ui, controls::EXPORT_NAME, "Ctrl+E");
    }

    fn export_button(&mut self, ui: &mut Ui) {
        let tip = "Print it, or write it for a tabletop, MegaMek or Tiled (Ctrl+E)";
        self.export.open |= controls::export_button(ui, tip);
    }

    fn panel(&mut self, ui: &mut Ui) {
        controls::section(ui, "Map");
        let buttons =
            [("Undo", "Take back the last change (Ctrl+Z)"), ("Redo", "Make it again (Ctrl+Y)")];
        if let Some(button) = controls::buttons(ui, &buttons) {
            self.undo_or_redo(button == 0);
        }
        let buttons = [
            ("Size and ids…", "Change the size, the title, the ids or which columns sit lower"),
            ("Heights…", "Change the table of heights and hindrances"),
        ];
        match controls::buttons(ui, &buttons) {
            Some(0) => self.map_dialog = Some(MapDialog::to_change(self.history.map())),
            Some(_) => self.table_dialog = Some(TableDialog::new(self.history.map())),
            None => {}
        }
        controls::section(ui, "Tool");
        ui.scope(|ui| {
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.5));
            let mut mode = self.mode;
            controls::choice(ui, &mut mode, &MODES);
            self.set_mode(mode);
        });
        match self.mode {
            MapMode::Sight => {
                self.sighting.panel(ui, self.history.map());
                self.arena_button(ui);
                self.sighting.method_controls(ui);
            }
            MapMode::Counters => {
                self.counters.panel(ui, &mut self.history);
                self.sighting.shading_panel(ui, self.history.map());
            }
            MapMode::Edit => self.editor.panel(ui, self.history.map()),
            MapMode::Scan => self.scan.panel(ui, &mut self.history, self.files.path.as_deref()),
        }
        if self.mode != MapMode::Scan {
            scan::opacity_slider(ui, &mut self.history);
        }
        if self.mode != MapMode::Edit {
            self.layers.legend(ui);
        }
    }

    fn update(&mut self, ctx: &Context, notice: &mut Notice) {
        match self.scan.update(ctx, self.history.map(), false) {
            // Clear any message about the previous scan.
            Ok(true) => *notice = Notice::default(),
            Ok(false) => {}
            Err(error) => notice.fail(error),
        }
    }

    fn update_now(&mut self) {
        self.blocking = true;
    }

    fn map(&mut self, ui: &mut Ui, rect: Rect) {
        self.handle_pointer(ui, rect);
        self.draw(ui, rect);
        if let Some(degrees) = self.history.map().north_deg {
            compass::show(ui, rect, -degrees.to_radians()).on_hover_text("North");
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        let map = self.history.map();
        let [columns, rows] = map.bounds().size();
        if self.sighting.shading.is_busy() || self.scan.is_busy() {
            ui.colored_label(super::widgets::theme::ACCENT, "Working…");
        } else {
            let note = self.layers.contours().and_then(|contours| level_note(map, contours));
            let levels = note.map_or_else(String::new, |note| format!(", {note}"));
            ui.weak(format!("{columns} × {rows} hexes of {} m{levels}", map.hex_size_m));
        }
        let hint = || RichText::new("Drag to pan, scroll to zoom").weak();
        let hex = if self.scan.raw_extent().is_none() { self.input.hex() } else { None };
        let description = hex.and_then(|hex| self.describe(hex));
        controls::status_text(ui, description.map_or_else(hint, RichText::new));
    }

    fn in_background(&mut self) {
        self.input.end_stroke();
        self.end_drag();
    }

    fn dialogs(&mut self, ctx: &Context, notice: &mut Notice) {
        let history = &mut self.history;
        match self.files.show(ctx, history.map(), history.revision(), history.is_unsaved(), notice)
        {
            Some(FileEvent::New) => match self.incoming.take() {
                Some(map) => {
                    self.replace_map(map);
                    self.files.path = None;
                }
                None => self.map_dialog = Some(MapDialog::for_new()),
            },
            Some(FileEvent::Loaded { document, unsaved }) => {
                self.replace_map(document);
                self.editor = MapEditor::for_file(self.files.path.as_deref());
                self.history.set_unsaved(unsaved);
            }
            Some(FileEvent::Saved(revision)) => history.mark_saved(revision),

            None if !self.files.is_asking() => self.incoming = None,
            None => {}
        }
        if let Some(map) = MapDialog::show(&mut self.map_dialog, ctx, &mut self.history) {
            self.replace_map(map);
            self.files.path = None;
            self.mode = MapMode::Edit;
        }
        TableDialog::show(&mut self.table_dialog, ctx, &mut self.history);
        self.editor.label_dialog(ctx, &mut self.history);
        self.scan.dialogs(ctx);
        self.export_dialog(ctx, notice);
    }
}
