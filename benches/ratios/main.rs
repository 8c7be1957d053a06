//! Every speed target, as a ratio to a peer or a baseline in the same run.
//!
//! `cargo bench -p hexorb-benches` runs all the groups that need no earlier version. Add `-- grid` to run one.

mod board;
mod child;
mod export;
mod flight;
mod frame;
mod grid;
mod hexes;
mod memory;
mod probe;
mod race;
mod release;
mod sheet;
mod squares;
mod world;

/// A name for the command line, and the function that prints that group's rows.
type Group = (&'static str, fn());

const GROUPS: [Group; 10] = [
    ("grid", grid::run),
    ("hexes", hexes::run),
    ("squares", squares::run),
    ("world", world::run),
    ("board", board::run),
    ("export", export::run),
    ("sheet", sheet::run),
    ("frame", frame::run),
    ("panzer", frame::panzer),
    ("flight", flight::run),
];
/// The groups that `scripts/compare-release` runs.
const RELEASE_GROUPS: [Group; 3] =
    [("waits", release::waits), ("routes", release::routes), ("views", release::frames)];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [first, work] = &wanted[..]
        && first == child::CHILD
    {
        return do_as_child(work);
    }
    println!(
        "| work | time | against | its time | ratio | target |\n| --- | --- | --- | --- | --- | --- |"
    );
    if wanted.is_empty() {
        GROUPS.iter().for_each(|(_, run)| run());
    }
    for word in wanted {
        let group = GROUPS.iter().chain(&RELEASE_GROUPS).find(|(name, _)| *name == word);
        group.unwrap_or_else(|| panic!("no group is called {word}")).1();
    }
}

/// Does one piece of work, and prints its rows, its seconds or its peak memory.
fn do_as_child(work: &str) {
    match work {
        "mesh-on-one-core" => return grid::mesh_on_one_core(),
        "goldberg-on-one-core" => return board::goldberg_on_one_core(),
        "probe" => return probe::main(),
        "world" => drop(world::make()),
        "flight" => drop(flight::fly(1)),
        "long-flight" => drop(flight::fly(10)),
        "obj-7" => drop(export::write(&world::make(), 7)),
        "obj-9" => drop(export::write(&world::make(), 9)),
        _ => match work.strip_prefix("solid-") {
            Some(cells) => drop(board::show(cells.parse().unwrap())),
            None => panic!("no work is called {work}"),
        },
    }
    if let Some(peak) = memory::peak_mb() {
        println!("{peak}");
    }
}
