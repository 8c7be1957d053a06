//! Helpers for file paths.

use std::path::{Component, Path, PathBuf};

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The last component of a path, for display.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether both paths lead to the same existing file, following any links.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// The absolute form of a path, or the path itself if it is empty or the working folder is unknown.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The relative path from a folder to a file, with forward slashes. Across drives it is the absolute path.
pub(crate) fn relative(file: &Path, folder: &Path) -> String {
    let normalised = |path: &Path| {
        let mut normalised = PathBuf::new();
        for part in absolute(path).components() {
            if part != Component::ParentDir || !normalised.pop() {
                normalised.push(part);
            }
        }
        normalised
    };
    let (file, folder) = (normalised(file), normalised(folder));
    let shared = folder
        .ancestors()
        .enumerate()
        .find_map(|(levels_up, ancestor)| Some((levels_up, file.strip_prefix(ancestor).ok()?)));
    let (levels_up, rest) = shared.unwrap_or((0, &file));
    "../".repeat(levels_up) + &rest.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The folder that a file is in, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
