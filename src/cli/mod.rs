//! The command line: parses the arguments and runs one of the commands.

mod arguments;
mod commands;
mod failure;
mod map_file;
mod opened;
mod options;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::Failure;
use options::given::GivenFlags;
use options::view::ViewOptions;

const EXAMPLES: &str = "\
Examples:
  hexorb                                       open the window
  hexorb --seed mirkwood --land 40 --level 7   open it on a chosen world
  hexorb render planet.png --size 1600x1000    draw the planet with no window
  hexorb export planet.obj --relief 30         write raised hexes for Blender
  hexorb export vale.pdf --level 10 --at 48,9 --hexes 20x24   print a hex sheet
  hexorb cell --at 33.9S,151.2E --level 12     describe one cell
  hexorb places --at 48,9 --within-km 30       list the towns and names there
  hexorb route 48,9 49,11 --by horse           count the days from here to there
  hexorb los map.txt 0806 2412                 settle a line of sight";

/// Geodesic hex planets: view them, draw them, export them.
#[derive(Parser)]
#[command(name = "hexorb", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: ViewOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window (the default)
    View(ViewOptions),
    /// Draw the view, without its panels, to a PNG; needs no display
    Render(commands::render::RenderOptions),
    /// Write a hex sheet, a mesh, a table, a picture or a world; needs no display or GPU
    Export(commands::export::ExportOptions),
    /// Describe one cell
    Cell(commands::cell::CellOptions),
    /// List the realms, settlements and names of the planet, or of a part of it
    Places(commands::places::PlacesOptions),
    /// Find the way between two places, with its days and its camps
    Route(commands::route::RouteOptions),
    /// Cut a Panzer map from the planet
    Map(commands::map::MapOptions),
    /// Say whether one cell of a map or the planet sees another, and why
    Los(commands::los::LosOptions),
    /// List all that one cell of a map or the planet sees
    Fov(commands::fov::FovOptions),
    /// Print the notices of everything that the program embeds
    #[command(alias = "licenses")]
    Licences,
}

/// Runs the program with these arguments, of which the first is its name.
pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    parse_and_run(arguments).map_or_else(terminal::report, |()| ExitCode::SUCCESS)
}

/// Like [`run`], for a program with no console: a failure is also shown in a dialog.
pub fn run_without_console(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let Err(failure) = parse_and_run(arguments) else { return ExitCode::SUCCESS };
    let (Failure::Failed(message) | Failure::Usage(message)) = &failure;
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("hexorb")
        .set_description(crate::value::words::capitalised(message))
        .show();
    terminal::report(failure)
}

fn parse_and_run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    crate::app::platform::logging::install();
    let mut arguments = arguments::join_places(arguments);
    arguments::name_file(&mut arguments, |word| word.to_str().is_some_and(Command::has_subcommand));
    let mut program = Cli::command();
    let parsed = program.try_get_matches_from_mut(&arguments).and_then(|matches| {
        Ok((Cli::from_arg_matches(&matches)?, GivenFlags::of(&program, &matches)))
    });
    match parsed {
        Ok((cli, mut given)) => {
            let command = cli.command.unwrap_or(Command::View(cli.view));
            command.run(arguments.get(1..).unwrap_or_default(), &mut given)?;
            if let Some(warning) = crate::map::text::fallback::take_missing_font_warning() {
                terminal::warn(warning);
            }
            Ok(())
        }
        Err(help) if !help.use_stderr() => terminal::print(&help.to_string()),
        Err(error) => Err(Failure::Usage(arguments::one_line(&error))),
    }
}

impl Command {
    fn run(self, arguments: &[OsString], given: &mut GivenFlags) -> Result<(), Failure> {
        match self {
            Self::View(options) => commands::view::run(&options, arguments),
            Self::Render(options) => commands::render::run(&options, given),
            Self::Export(options) => commands::export::run(&options, given),
            Self::Cell(options) => commands::cell::run(&options),
            Self::Places(options) => commands::places::run(&options),
            Self::Route(options) => commands::route::run(&options, given),
            Self::Map(options) => commands::map::run(&options),
            Self::Los(options) => commands::los::run(&options, given),
            Self::Fov(options) => commands::fov::run(&options, given),
            Self::Licences => commands::licences::run(),
        }
    }
}
