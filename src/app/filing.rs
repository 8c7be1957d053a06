//! New, open, save and close for a tab's document. Unsaved work is never dropped without asking.

use std::path::{Path, PathBuf};

use egui::{Context, Key, Modifiers, Ui};

use super::document::{Document, modified, write};
use super::file_picker::{Answer, FilePicker};
use super::job::Job;
use super::notice::Notice;
use super::recovery::{Claim, Recovery};
use super::widgets;
use crate::io::atomic_file::WriteError;
use crate::io::paths::file_name;
use crate::io::text_file::ReadError;

/// What would replace the open document.
pub(super) enum Intent {
    New,
    Open,
    OpenPath(PathBuf),
    Close,
}

pub(super) enum Event<D> {
    /// The user may now be asked what the new one should be.
    New,
    Loaded {
        document: D,
        unsaved: bool,
    },
    /// With the revision that was written.
    Saved(u64),
}

enum Picking {
    ToOpen(FilePicker),
    ToSave(FilePicker),
}

pub(super) struct FileController<D: Document> {
    /// The user has agreed to close the window.
    pub closed: bool,
    recovery: Recovery<D>,
    /// Work that a crash left, until the user has said what becomes of it; and whether it is being read.
    orphan: Option<(Claim, bool)>,
    pub path: Option<PathBuf>,
    /// When that file was written, as of the last time that this window read or wrote it.
    stamp: Option<std::time::SystemTime>,
    /// It waits until the document is saved or given up.
    intent: Option<Intent>,
    save_wanted: bool,
    picking: Option<Picking>,
    loading: Option<Job<Result<Opened<D>, ReadError>>>,
    saving: Option<Job<Result<(PathBuf, u64), WriteError>>>,
}

struct Opened<D> {
    path: PathBuf,
    document: D,
    warning: Option<String>,
}

impl<D: Document> FileController<D> {
    pub fn new(path: Option<PathBuf>, home: Option<&Path>) -> Self {
        let recovery = Recovery::new(home);
        Self {
            closed: false,
            stamp: path.as_deref().and_then(modified),
            orphan: recovery.orphan().map(|orphan| (orphan, false)),
            recovery,
            path,
            intent: None,
            save_wanted: false,
            picking: None,
            loading: None,
            saving: None,
        }
    }

    /// Whether something that would replace the document is still being asked about.
    pub fn is_asking(&self) -> bool {
        self.intent.is_some()
    }

    pub fn name(&self) -> Option<String> {
        self.path.as_deref().map(file_name)
    }

    pub fn request(&mut self, intent: Intent) {
        (self.intent, self.picking, self.loading) = (Some(intent), None, None);
        self.orphan.iter_mut().for_each(|(_, reading)| *reading = false);
    }

    /// Returns whether nothing needs asking. If something does, [`closed`](Self::closed) may follow.
    pub fn request_close(&mut self, unsaved: bool) -> bool {
        if unsaved {
            self.request(Intent::Close);
        }
        !unsaved
    }

    fn save_as(&mut self, ctx: &Context) {
        let suggestion =
            self.path.clone().unwrap_or_else(|| D::NOUN.into()).with_extension(D::EXTENSION);
        self.picking =
            Some(Picking::ToSave(FilePicker::save(ctx, "Save as", &suggestion, D::EXTENSION)));
    }

    pub fn take_keys(&mut self, ctx: &Context) {
        if widgets::commanded_anywhere(ctx, Modifiers::SHIFT, Key::S) {
            self.save_as(ctx);
        }
        self.save_wanted |= widgets::commanded_anywhere(ctx, Modifiers::NONE, Key::S);
        for (key, intent) in [(Key::N, Intent::New), (Key::O, Intent::Open)] {
            if widgets::commanded(ctx, key) {
                self.request(intent);
            }
        }
    }

    pub fn buttons(&mut self, ui: &mut Ui) {
        let buttons = [
            ("New", "Start afresh (Ctrl+N)"),
            ("Open", "Open a file, or drop one on the window (Ctrl+O)"),
            ("Save", "Save (Ctrl+S)"),
            ("Save as", "Save under another name (Ctrl+Shift+S)"),
        ];
        match widgets::buttons(ui, &buttons) {
            Some(0) => self.request(Intent::New),
            Some(1) => self.request(Intent::Open),
            Some(2) => self.save_wanted = true,
            Some(_) => self.save_as(ui.ctx()),
            None => {}
        }
    }

    /// Moves things on by one frame.
    pub fn show(
        &mut self,
        ctx: &Context,
        document: &D,
        revision: u64,
        unsaved: bool,
        notice: &mut Notice,
    ) -> Option<Event<D>> {
        self.recovery
            .follow(ctx, unsaved.then_some((document, revision)), self.path.as_deref())
            .into_iter()
            .for_each(|failure| notice.warn(failure));
        if self.saving.is_some() {
            return self.finish_saving(ctx, notice);
        }
        if self.loading.is_some() {
            return self.finish_loading(ctx, notice);
        }
        if self.orphan.is_some() {
            self.offer_recovery(ctx);
        }
        if std::mem::take(&mut self.save_wanted) {
            match self.path.clone() {
                Some(path) if modified(&path).is_some_and(|now| Some(now) != self.stamp) => {
                    notice.warn(format!(
                        "something else has changed {} since it was opened; choose where to save",
                        file_name(&path)
                    ));
                    self.save_as(ctx);
                }
                Some(path) => self.start_saving(ctx, path, document, revision),
                None => self.save_as(ctx),
            }
        }
        if let Some(Picking::ToOpen(picker) | Picking::ToSave(picker)) = &mut self.picking {
            match (picker.show(ctx), self.picking.take()) {
                (Answer::Waiting, picking) => self.picking = picking,
                (Answer::Cancelled, _) => self.intent = None,
                (Answer::Chosen(path), Some(Picking::ToSave(_))) => {
                    self.start_saving(ctx, path, document, revision)
                }
                (Answer::Chosen(path), _) => self.start_loading(ctx, path),
            }
            return None;
        }
        if self.intent.is_none() || self.saving.is_some() || (unsaved && !self.ask_to_discard(ctx))
        {
            return None;
        }
        ctx.request_repaint();
        match self.intent.take()? {
            Intent::New => return Some(Event::New),
            Intent::Close => self.closed = true,
            Intent::OpenPath(path) => self.start_loading(ctx, path),
            Intent::Open => {
                self.picking = Some(Picking::ToOpen(FilePicker::open(
                    ctx,
                    "Open a file",
                    self.path.as_deref(),
                )))
            }
        }
        None
    }

    /// The window is closing, and any unsaved work has been given up.
    pub fn end(&mut self) {
        self.recovery.clear();
    }

    fn offer_recovery(&mut self, ctx: &Context) {
        let title = format!("Recover the {}?", D::NOUN);
        if widgets::is_behind_another(ctx, &title) {
            return;
        }
        let (answer, dismissed) = widgets::dialog(ctx, &title, 380.0, |ui| {
            let name = self
                .orphan
                .as_ref()
                .and_then(|(orphan, _)| orphan.origin())
                .map_or_else(|| format!("an unnamed {}", D::NOUN), |path| file_name(&path));
            ui.label(format!(
                "hexorb did not close properly, and left {name} with changes that were not saved."
            ));
            widgets::button_row(ui, |ui| {
                let recover =
                    ui.add(widgets::main_button("Recover")).clicked() || widgets::entered(ui);
                (ui.button("Discard it").clicked() || recover).then_some(recover)
            })
        });
        // One that is only dismissed is offered again next time.
        match (answer, self.orphan.take_if(|_| dismissed || answer.is_some())) {
            (Some(true), Some((orphan, _))) => {
                self.start_loading(ctx, orphan.copy.clone());
                self.orphan = Some((orphan, true));
            }
            (Some(false), Some((orphan, _))) => orphan.discard(),
            _ => {}
        }
    }

    fn ask_to_discard(&mut self, ctx: &Context) -> bool {
        let (discard, dismissed) = widgets::dialog(ctx, "Save your changes?", 360.0, |ui| {
            ui.label(format!(
                "{} has changes that are not saved.",
                self.name().unwrap_or_else(|| format!("This {}", D::NOUN))
            ));
            widgets::button_row(ui, |ui| {
                if ui.add(widgets::main_button("Save them")).clicked() || widgets::entered(ui) {
                    self.save_wanted = true;
                    ctx.request_repaint();
                }
                if ui.button("Cancel").clicked() {
                    self.intent = None;
                }
                ui.button("Discard them").clicked()
            })
        });
        self.intent.take_if(|_| dismissed);
        discard
    }

    fn start_saving(&mut self, ctx: &Context, path: PathBuf, document: &D, revision: u64) {
        let document = document.clone();
        self.saving =
            Some(Job::start(ctx, move |_| write(&document, &path).map(|()| (path, revision))));
    }

    fn finish_saving(&mut self, ctx: &Context, notice: &mut Notice) -> Option<Event<D>> {
        let result = Job::take_outcome(&mut self.saving)?;
        ctx.request_repaint();
        let failed = |error| {
            notice.fail(error);
            self.intent = None;
        };
        let (path, revision) = result.map_err(failed).ok()?;
        notice.tell(format!("Saved {}", path.display()));
        (self.stamp, self.path) = (modified(&path), Some(path));
        Some(Event::Saved(revision))
    }

    fn start_loading(&mut self, ctx: &Context, path: PathBuf) {
        ctx.request_repaint();
        self.loading = Some(Job::start(ctx, move |_| {
            D::load(&path).map(|(document, warning)| Opened { path, document, warning })
        }));
    }

    fn finish_loading(&mut self, ctx: &Context, notice: &mut Notice) -> Option<Event<D>> {
        let Some(result) = Job::take_outcome(&mut self.loading) else {
            // The dialog also keeps the document from being edited while it is about to be replaced.
            let (cancelled, dismissed) =
                widgets::dialog(ctx, &format!("Opening the {}", D::NOUN), 220.0, |ui| {
                    widgets::button_row(ui, |ui| ui.button("Cancel").clicked())
                });
            if self.loading.take_if(|_| cancelled || dismissed).is_some() {
                self.orphan = None;
            }
            return None;
        };
        ctx.request_repaint();
        let recovered = self.orphan.take_if(|(_, reading)| *reading).map(|(orphan, _)| orphan);
        let Opened { path, document, warning } = result.map_err(|error| notice.fail(error)).ok()?;
        *notice = Notice::default();
        warning.into_iter().for_each(|warning| notice.warn(warning));
        let unsaved = recovered.is_some();
        self.path = recovered.as_ref().map_or(Some(path), Claim::origin);
        self.stamp = self.path.as_deref().and_then(modified);
        recovered.into_iter().for_each(|orphan| self.recovery.adopt(orphan));
        Some(Event::Loaded { document, unsaved })
    }
}

/// A save that is under way when the window closes is finished.
impl<D: Document> Drop for FileController<D> {
    fn drop(&mut self) {
        self.saving.take().into_iter().for_each(Job::stop);
    }
}
