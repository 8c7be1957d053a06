//! New, open, save and close for a tab's document. Unsaved work is never dropped without asking.

use std::path::{Path, PathBuf};

use egui::{Context, Key, Ui};

use super::document::{Document, FileStamp, SourceFile, write};
use super::file_picker::FilePicker;
use super::recovery::{Recovery, RecoveryFile};
use super::replace_prompt::ReplacePrompt;
use crate::app::tasks::Task;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{keyboard, menu, modal};
use crate::export::overwrite::OutputKind;
use crate::io::atomic_file::WriteError;
use crate::io::paths::{file_name, is_same_file};
use crate::io::text_file::ReadError;

/// A user action that would replace or close the open document.
pub(crate) enum FileIntent {
    New,
    Open,
    OpenPath(PathBuf),
    Close,
}

pub(crate) enum FileEvent<D> {
    /// The old document is saved or discarded, and the tab should create a new one.
    New,
    Loaded {
        document: D,
        unsaved: bool,
    },
    /// This revision of the document has been written.
    Saved(u64),
}

enum SaveCommand {
    Save,
    SaveAs,
}

struct WrittenFile {
    file: SourceFile,
    /// What the file's format leaves out. The file is then only a copy, and the document stays unsaved.
    omissions: Option<String>,
}

/// The dialog that is open, or the work that is under way.
enum FileActivity<D> {
    Idle,
    PickingToOpen(FilePicker),
    PickingToSave(FilePicker),
    ConfirmingReplace(ReplacePrompt),
    Loading {
        task: Task<Result<LoadedDocument<D>, ReadError>>,
        /// The recovery copy, if that is what is being read.
        recovered: Option<RecoveryFile>,
    },
    Saving {
        task: Task<Result<WrittenFile, WriteError>>,
        revision: u64,
    },
}

pub(crate) struct FileController<D: Document> {
    /// Set once the user has agreed to close the window.
    pub closed: bool,
    pub path: Option<PathBuf>,
    is_path_newly_used: bool,
    /// The stamp of the file at `path` when this document was last read or written.
    stamp: Option<FileStamp>,
    /// Whether this document has been saved since it was opened.
    has_saved: bool,
    recovery: Recovery<D>,
    /// A recovery copy left by a crash, until the user recovers or discards it.
    orphan: Option<RecoveryFile>,
    /// The action that waits until the document is saved or discarded.
    intent: Option<FileIntent>,
    /// A save that waits for [`show`](Self::show), which has access to the document.
    save_command: Option<SaveCommand>,
    activity: FileActivity<D>,
    /// A file that the user has opened, until the tab takes it to import it.
    path_to_import: Option<PathBuf>,
}

struct LoadedDocument<D> {
    source: SourceFile,
    document: D,
    warning: Option<String>,
}

impl<D: Document> FileController<D> {
    pub fn new(path: Option<PathBuf>, home: Option<&Path>) -> Self {
        let recovery = Recovery::new(home);
        Self {
            closed: false,
            stamp: path.as_deref().and_then(FileStamp::of),
            path,
            is_path_newly_used: true,
            has_saved: false,
            orphan: recovery.orphan(),
            recovery,
            intent: None,
            save_command: None,
            activity: FileActivity::Idle,
            path_to_import: None,
        }
    }

    fn source(&self) -> Option<SourceFile> {
        Some(SourceFile { path: self.path.clone()?, stamp: self.stamp })
    }

    fn set_source(&mut self, source: Option<SourceFile>) {
        self.stamp = source.as_ref().and_then(|source| source.stamp);
        self.path = source.map(|source| source.path);
        (self.has_saved, self.is_path_newly_used) = (false, true);
    }

    /// Detaches the document from its file. Returns false, and does nothing, during a read or a write.
    pub fn forget_file(&mut self) -> bool {
        if !self.is_busy() {
            self.set_source(None);
        }
        !self.is_busy()
    }

    /// Whether a [`FileIntent`] is waiting for the user's answer or for a save.
    pub fn is_asking(&self) -> bool {
        self.intent.is_some()
    }

    /// A file that the user has opened, and that is [imported](Document::is_imported). It is returned once.
    pub fn take_path_to_import(&mut self) -> Option<PathBuf> {
        self.path_to_import.take()
    }

    pub fn name(&self) -> Option<String> {
        self.path.as_deref().map(file_name)
    }

    pub fn request(&mut self, intent: FileIntent) {
        self.intent = Some(intent);
        match std::mem::replace(&mut self.activity, FileActivity::Idle) {
            saving @ FileActivity::Saving { .. } => self.activity = saving,
            FileActivity::Loading { recovered: Some(orphan), .. } => self.orphan = Some(orphan),
            _ => {}
        }
    }

    /// Returns true if the tab may close at once. Otherwise asks, and a yes sets [`closed`](Self::closed).
    pub fn request_close(&mut self, unsaved: bool) -> bool {
        if unsaved {
            self.request(FileIntent::Close);
        }
        !unsaved
    }

    fn save_as(&mut self, ctx: &Context) {
        let suggestion =
            self.path.clone().unwrap_or_else(|| D::NOUN.into()).with_extension(D::EXTENSION);
        self.activity = FileActivity::PickingToSave(FilePicker::save(
            ctx,
            "Save as",
            &suggestion,
            D::EXTENSION,
        ));
    }

    pub fn take_keys(&mut self, ctx: &Context) {
        if !keyboard::dialog_has_keys(ctx)
            && let Some(press) = keyboard::ctrl_pressed_anywhere(ctx, Key::S)
        {
            self.save_command =
                Some(if press.has_shift { SaveCommand::SaveAs } else { SaveCommand::Save });
        }
        for (key, intent) in [(Key::N, FileIntent::New), (Key::O, FileIntent::Open)] {
            if keyboard::ctrl_pressed(ctx, key) {
                self.request(intent);
            }
        }
    }

    /// The File menu's entries for this document.
    pub fn menu_items(&mut self, ui: &mut Ui) {
        if menu::item(ui, &format!("New {}", D::NOUN), "Ctrl+N") {
            self.request(FileIntent::New);
        }
        if menu::item(ui, "Open…", "Ctrl+O") {
            self.request(FileIntent::Open);
        }
        if menu::item(ui, "Save", "Ctrl+S") {
            self.save_command = Some(SaveCommand::Save);
        }
        if menu::item(ui, "Save as…", "Ctrl+Shift+S") {
            self.save_command = Some(SaveCommand::SaveAs);
        }
    }

    /// The file that the document has been read from or written to since the last call, if any.
    pub fn take_used_path(&mut self) -> Option<PathBuf> {
        self.path.clone().filter(|_| std::mem::take(&mut self.is_path_newly_used))
    }

    /// Runs one frame of the file dialogs, background reading and writing, and crash recovery.
    pub fn show(
        &mut self,
        ctx: &Context,
        document: &D,
        revision: u64,
        unsaved: bool,
        notice: &mut Notice,
    ) -> Option<FileEvent<D>> {
        let source = self.source();
        if let Some(failure) =
            self.recovery.update(ctx, unsaved.then_some((document, revision)), source)
        {
            notice.warn(failure);
        }
        if !self.is_busy() {
            self.offer_recovery(ctx);
        }
        if !self.is_busy() {
            self.run_save_command(ctx, document, revision, notice);
        }
        let answer = match &mut self.activity {
            FileActivity::Idle => return self.run_intent(ctx, unsaved),
            FileActivity::Loading { .. } => return self.poll_loading(ctx, notice),
            FileActivity::Saving { .. } => return self.poll_saving(ctx, notice),
            FileActivity::PickingToOpen(picker) | FileActivity::PickingToSave(picker) => {
                picker.show(ctx)
            }
            FileActivity::ConfirmingReplace(prompt) => prompt.show(ctx),
        };
        match (answer, &self.activity) {
            (Answer::Waiting, _) => {}
            (Answer::Cancelled, _) => {
                self.activity = FileActivity::Idle;
                self.intent = None;
            }
            (Answer::Chosen(path), FileActivity::PickingToOpen(_)) => {
                self.start_loading(ctx, path, None)
            }
            (Answer::Chosen(path), FileActivity::PickingToSave(_))
                if !self.is_own_unchanged_file(&path) || self.would_drop_content(document) =>
            {
                self.confirm_replace(ctx, path)
            }
            (Answer::Chosen(path), _) => self.start_saving(ctx, path, document, revision),
        }
        None
    }

    fn is_busy(&self) -> bool {
        matches!(self.activity, FileActivity::Loading { .. } | FileActivity::Saving { .. })
    }

    fn is_own_unchanged_file(&self, path: &Path) -> bool {
        self.source()
            .is_some_and(|source| is_same_file(&source.path, path) && !source.may_have_changed())
    }

    /// Whether saving over the document's own file would lose what another program added to it.
    fn would_drop_content(&self, document: &D) -> bool {
        document.has_unknown_content() && !self.has_saved
    }

    fn confirm_replace(&mut self, ctx: &Context, path: PathBuf) {
        let prompt = ReplacePrompt::new(ctx, path, OutputKind::Document, Vec::new(), false);
        self.activity = FileActivity::ConfirmingReplace(prompt);
    }

    fn run_save_command(
        &mut self,
        ctx: &Context,
        document: &D,
        revision: u64,
        notice: &mut Notice,
    ) {
        match (self.save_command.take(), self.source()) {
            (None, _) => {}
            (Some(SaveCommand::Save), Some(source)) if source.may_have_changed() => {
                let verb = if source.stamp.is_some() { "has" } else { "may have" };
                notice.warn(format!(
                    "something else {verb} changed {} since it was opened; choose where to save",
                    file_name(&source.path)
                ));
                self.save_as(ctx);
            }
            (Some(SaveCommand::Save), Some(source)) if self.would_drop_content(document) => {
                self.confirm_replace(ctx, source.path)
            }
            (Some(SaveCommand::Save), Some(source)) => match document.omissions(&source.path) {
                Some(omissions) => {
                    notice.warn(format!(
                        "{omissions}; save it as a .{} to keep everything",
                        D::EXTENSION
                    ));
                    self.save_as(ctx);
                }
                None => self.start_saving(ctx, source.path, document, revision),
            },
            (Some(_), _) => self.save_as(ctx),
        }
    }

    fn run_intent(&mut self, ctx: &Context, unsaved: bool) -> Option<FileEvent<D>> {
        if self.intent.is_none() || (unsaved && !self.ask_to_discard(ctx)) {
            return None;
        }
        ctx.request_repaint();
        match self.intent.take()? {
            FileIntent::New => return Some(FileEvent::New),
            FileIntent::Close => self.closed = true,
            FileIntent::OpenPath(path) => self.start_loading(ctx, path, None),
            FileIntent::Open => {
                let picker = FilePicker::open(ctx, "Open a file", self.path.as_deref());
                self.activity = FileActivity::PickingToOpen(picker);
            }
        }
        None
    }

    /// Deletes the recovery copy. Call it when the window closes with the user's agreement.
    pub fn end(&mut self) {
        self.recovery.clear();
    }

    fn offer_recovery(&mut self, ctx: &Context) {
        let Some(orphan) = &self.orphan else { return };
        let title = format!("Recover the {}?", D::NOUN);
        if modal::is_behind_another(ctx, &title) {
            return;
        }
        let (answer, dismissed) = modal::dialog(ctx, &title, 380.0, |ui| {
            let name = match orphan.source() {
                Some(source) => file_name(&source.path),
                None => format!("an unnamed {}", D::NOUN),
            };
            ui.label(format!(
                "hexorb did not close properly, and left {name} with changes that were not saved."
            ));
            modal::button_row(ui, |ui| {
                let recover = question::main_button_pressed(ui, "Recover");
                // `Some(true)` to recover, `Some(false)` to discard.
                (ui.button("Discard it").clicked() || recover).then_some(recover)
            })
        });
        if (dismissed || answer.is_some())
            && let Some(orphan) = self.orphan.take()
        {
            match answer {
                Some(true) => self.start_loading(ctx, orphan.path.clone(), Some(orphan)),
                Some(false) => orphan.discard(),
                // If the dialog is only dismissed, the copy is offered again at the next start.
                None => {}
            }
        }
    }

    fn ask_to_discard(&mut self, ctx: &Context) -> bool {
        // Two tabs may ask at once, and a dialog's id is its title, so the title names the document.
        let title = format!("Save your changes to the {}?", D::NOUN);
        let (discard, dismissed) = modal::dialog(ctx, &title, 360.0, |ui| {
            let name = self.name().unwrap_or_else(|| format!("This {}", D::NOUN));
            ui.label(format!("{name} has changes that are not saved."));
            modal::button_row(ui, |ui| {
                if question::main_button_pressed(ui, "Save them") {
                    self.save_command = Some(SaveCommand::Save);
                    ctx.request_repaint();
                }
                if ui.button("Cancel").clicked() {
                    self.intent = None;
                }
                ui.button("Discard them").clicked()
            })
        });
        if dismissed {
            self.intent = None;
        }
        discard
    }

    fn start_saving(&mut self, ctx: &Context, path: PathBuf, document: &D, revision: u64) {
        let document = document.clone();
        let task = Task::start(ctx, move |_| {
            let omissions = document.omissions(&path);
            write(&document, &path)?;
            Ok(WrittenFile { file: SourceFile::stamped_now(path), omissions })
        });
        self.activity = FileActivity::Saving { task, revision };
    }

    fn poll_saving(&mut self, ctx: &Context, notice: &mut Notice) -> Option<FileEvent<D>> {
        let FileActivity::Saving { task, revision } = &mut self.activity else {
            return None;
        };
        let (outcome, revision) = (task.take_outcome()?, *revision);
        self.activity = FileActivity::Idle;
        ctx.request_repaint();
        match outcome {
            Ok(WrittenFile { file: copy, omissions: Some(omissions) }) => {
                let (name, noun) = (file_name(&copy.path), D::NOUN);
                notice.warn(format!(
                    "{name} was written, but the {noun} is not saved whole: {omissions}"
                ));
                if self.path.as_ref().is_some_and(|own| is_same_file(own, &copy.path)) {
                    self.stamp = copy.stamp;
                }
                None
            }
            Ok(WrittenFile { file: source, omissions: None }) => {
                notice.tell(format!("Saved {}", source.path.display()));
                self.set_source(Some(source));
                self.has_saved = true;
                Some(FileEvent::Saved(revision))
            }
            Err(error) => {
                notice.fail(error);
                self.intent = None;
                None
            }
        }
    }

    fn start_loading(&mut self, ctx: &Context, path: PathBuf, recovered: Option<RecoveryFile>) {
        ctx.request_repaint();
        if D::is_imported(&path) {
            (self.path_to_import, self.activity) = (Some(path), FileActivity::Idle);
            return;
        }
        let task = Task::start(ctx, move |_| {
            // The stamp comes first, so that a change during the reading is noticed too.
            let source = SourceFile::stamped_now(path);
            D::load(&source.path).map(|(document, warning)| LoadedDocument {
                source,
                document,
                warning,
            })
        });
        self.activity = FileActivity::Loading { task, recovered };
    }

    fn poll_loading(&mut self, ctx: &Context, notice: &mut Notice) -> Option<FileEvent<D>> {
        let FileActivity::Loading { task, recovered } = &mut self.activity else { return None };
        let Some(outcome) = task.take_outcome() else {
            // The dialog also keeps the document from being edited while it is about to be replaced.
            let (cancelled, dismissed) =
                question::wait(ctx, &format!("Opening the {}", D::NOUN), 220.0);
            if cancelled || dismissed {
                self.activity = FileActivity::Idle;
            }
            return None;
        };
        let recovered = recovered.take();
        self.activity = FileActivity::Idle;
        ctx.request_repaint();
        let LoadedDocument { source, document, warning } =
            outcome.map_err(|error| notice.fail(error)).ok()?;
        *notice = Notice::default();
        if let Some(warning) = warning {
            notice.warn(warning);
        }
        let unsaved = recovered.is_some();
        match recovered {
            Some(orphan) => {
                self.set_source(orphan.source());
                self.recovery.adopt(orphan);
            }
            None => self.set_source(Some(source)),
        }
        Some(FileEvent::Loaded { document, unsaved })
    }
}

/// Waits for a running save, so that closing the window does not lose it.
impl<D: Document> Drop for FileController<D> {
    fn drop(&mut self) {
        if let FileActivity::Saving { task, .. } = &mut self.activity {
            task.stop();
        }
    }
}
