//! Recognises the files of other map programs, so that a refusal can say what they are.

use std::path::Path;

use super::paths::has_extension;

struct ForeignFormat {
    /// Completes "it is …", and says what to do with such a file.
    advice: &'static str,
    /// File name extensions that no other format uses.
    extensions: &'static [&'static str],
    /// Whether a file that starts with this text, after any gzip decompression, is in the format.
    has_start: fn(&str) -> bool,
}

/// Whether a file that starts with this text is one of the JSON exports of Azgaar's Fantasy Map Generator.
fn is_azgaar_json(text: &str) -> bool {
    let header: String = text.trim_start().chars().take(600).collect();
    header.starts_with('{') && header.contains("azgaar.github.io")
}

const FORMATS: [ForeignFormat; 4] = [
    ForeignFormat {
        advice: "a .map of Azgaar's Fantasy Map Generator, and hexorb reads only the JSON: load it there, choose Export, and under Export to JSON choose Full",
        extensions: &[],
        has_start: |text| {
            text.chars()
                .take(300)
                .collect::<String>()
                .contains("|File can be loaded in azgaar.github.io")
        },
    },
    ForeignFormat {
        advice: "a map from Azgaar's Fantasy Map Generator; give it to --import, or open it in the Planet tab",
        extensions: &[],
        has_start: is_azgaar_json,
    },
    ForeignFormat {
        advice: "a map from Worldographer, which hexorb does not read",
        extensions: &["wxx"],
        has_start: |text| text.starts_with('<') && text.contains(" hexWidth="),
    },
    ForeignFormat {
        advice: "a Universal VTT battle map, such as Dungeondraft exports, which hexorb does not read",
        extensions: &["dd2vtt", "df2vtt", "uvtt"],
        has_start: |text| text.starts_with('{') && text.contains("\"pixels_per_grid\""),
    },
];

/// The reason for refusing a file that starts with `text`, if it is in another program's format.
pub(super) fn refusal(path: &Path, text: &str) -> Option<String> {
    let format = FORMATS.iter().find(|format| {
        (format.has_start)(text.trim_start())
            || format.extensions.iter().any(|extension| has_extension(path, extension))
    })?;
    Some(format!("it is {}", format.advice))
}
