//! Prepares the shell's arguments for clap, and shortens clap's error messages.

use std::error::Error;
use std::ffi::OsString;

use crate::ValueError;

/// Joins `-33.9, 151.2` or `4, 7`, which the shell splits at the space, into one argument.
pub(super) fn join_places(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_coordinate = |text: &str| {
        text.trim_matches(|letter| "NSEWnsew°".contains(letter)).parse::<f64>().is_ok()
    };
    let is_first_half = |text: &str| {
        text.rsplit('=').next().unwrap_or(text).strip_suffix(',').is_some_and(is_coordinate)
    };
    let mut joined: Vec<OsString> = Vec::new();
    for argument in arguments {
        match joined.last_mut() {
            Some(last)
                if last.to_str().is_some_and(is_first_half)
                    && argument.to_str().is_some_and(is_coordinate) =>
            {
                last.push(argument)
            }
            _ => joined.push(argument),
        }
    }
    joined
}

/// Reduces a clap error to one line, without the usage text.
pub(super) fn one_line(error: &clap::Error) -> String {
    if let Some(ours) = error.source().and_then(|source| source.downcast_ref::<ValueError>()) {
        return ours.to_string();
    }
    let text = error.to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let kept =
        paragraphs.filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    let parts: Vec<String> =
        kept.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    format!("{}; see --help", parts.join("; "))
}

/// Inserts `--world`, `--import` or `--map` before the file in `hexorb FILE` and `hexorb view FILE`.
pub(super) fn name_file(arguments: &mut Vec<OsString>, is_command: impl Fn(&OsString) -> bool) {
    let index = 1 + usize::from(arguments.get(1).is_some_and(|first| first == "view"));
    let is_operand =
        |word: &&OsString| !is_command(word) && !word.as_encoded_bytes().starts_with(b"-");
    let Some(word) = arguments.get(index).filter(is_operand) else { return };
    let path = std::path::Path::new(word);
    if path.extension().is_some() || path.is_file() {
        let flag = if crate::campaign::file::is_world(path) {
            "--world"
        } else if crate::campaign::azgaar::is_export(path) {
            "--import"
        } else {
            "--map"
        };
        arguments.insert(index, flag.into());
    }
}
