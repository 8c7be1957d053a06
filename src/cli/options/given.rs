//! Tracks the flags that were typed, so that a command can warn of each one that it ignores.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};

use crate::cli::terminal;

/// The long names of the flags that were typed, without dashes. A flag is removed once it has been warned of.
pub(crate) struct GivenFlags(Vec<String>);

impl GivenFlags {
    /// The flags of the subcommand in `matches`, or of the program itself if there is none.
    pub fn of(program: &Command, matches: &ArgMatches) -> Self {
        let subcommand = (matches.subcommand())
            .and_then(|(name, matches)| Some((program.find_subcommand(name)?, matches)));
        let (command, matches) = subcommand.unwrap_or((program, matches));
        let given = command.get_arguments().filter(|flag| {
            let id = flag.get_id().as_str();
            matches.ids().any(|typed| typed == id)
                && matches.value_source(id) == Some(ValueSource::CommandLine)
        });
        Self(given.filter_map(|flag| flag.get_long()).map(str::to_owned).collect())
    }

    /// Unless `is_used`, warns that each typed flag in `flags` is ignored. `why` follows the flag's name.
    pub fn warn_unless(&mut self, is_used: bool, flags: &[&str], why: &str) {
        for name in self.0.extract_if(.., |name| !is_used && flags.contains(&name.as_str())) {
            terminal::warn(format!("--{name} {why}, and is ignored"));
        }
    }

    /// Warns of each flag in a group of options that was given, except for those that are `used`.
    pub fn warn_of_group<Group: Args>(&mut self, used: &[&str], why: &str) {
        let group = Group::augment_args(Command::new("group"));
        let flags = group.get_arguments().filter_map(|flag| flag.get_long());
        self.warn_unless(false, &Vec::from_iter(flags.filter(|flag| !used.contains(flag))), why);
    }
}
