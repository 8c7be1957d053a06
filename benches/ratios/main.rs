//! Every speed target, as a ratio to a peer or a baseline in the same run.
//!
//! `cargo bench` runs them all; `cargo bench -- grid` runs one group.

mod board;
mod campaign;
mod child;
mod earlier;
mod export;
mod flight;
mod frame;
mod grid;
mod hexes;
mod import;
mod memory;
mod people;
mod race;
mod sheet;
mod squares;
mod start;
mod world;

use race::Target;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [first, work] = &wanted[..]
        && first == child::CHILD
    {
        return do_as_child(work);
    }
    let groups: [(&str, fn()); 15] = [
        ("grid", grid::run),
        ("board", board::run),
        ("world", world::run),
        ("start", start::run),
        ("people", people::run),
        ("campaign", campaign::run),
        ("import", import::run),
        ("frame", frame::run),
        ("earlier", earlier::run),
        ("flight", flight::run),
        ("export", export::run),
        ("sheet", sheet::run),
        ("panzer", frame::panzer),
        ("hexes", hexes::run),
        ("squares", squares::run),
    ];
    println!(
        "| work | time | against | its time | ratio | target |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}

/// Does one piece of work, and prints its rows, its seconds or its peak memory.
fn do_as_child(work: &str) {
    match work {
        "mesh-on-one-core" => return grid::mesh_on_one_core(),
        "goldberg-on-one-core" => return board::goldberg_on_one_core(),
        "obj-on-one-core" => return export::level_8("on one core", Target::None),
        "start" => return start::print_seconds(false),
        "bare-start" => return start::print_seconds(true),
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
