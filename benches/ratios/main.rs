//! Every speed target, as a ratio to a peer or a baseline in the same run.
//!
//! `cargo bench` runs them all; `cargo bench -- grid` runs one group.

mod frame;
mod grid;
mod hexes;
mod race;
mod squares;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let groups: [(&str, fn()); 4] = [
        ("grid", grid::run),
        ("frame", frame::run),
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
