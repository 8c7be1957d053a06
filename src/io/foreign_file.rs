//! Recognises the files of other map programs, so that a refusal can say what they are.

use std::path::Path;

use super::paths::has_extension;

struct ForeignFormat {
    /// Completes "it is …".
    name: &'static str,
    /// File name extensions that no other format uses.
    extensions: &'static [&'static str],
    /// Whether a file that starts with this text, after any gzip decompression, is in the format.
    has_start: fn(&str) -> bool,
}

const FORMATS: [ForeignFormat; 3] = [
    ForeignFormat {
        name: "a map from Azgaar's Fantasy Map Generator",
        extensions: &[],
        // A `.map` starts with its version and this address, and a JSON export names it in its header.
        has_start: |text| {
            let header: String = text.chars().take(300).collect();
            header.contains("|File can be loaded in azgaar.github.io")
                || (header.starts_with('{') && header.contains("azgaar.github.io"))
        },
    },
    ForeignFormat {
        name: "a map from Worldographer",
        extensions: &["wxx"],
        has_start: |text| text.starts_with('<') && text.contains(" hexWidth="),
    },
    ForeignFormat {
        name: "a Universal VTT battle map, such as Dungeondraft exports",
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
    Some(format!("it is {}, which hexorb does not read", format.name))
}
