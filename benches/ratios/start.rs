//! Start-up, in a new process each time, so that nothing has been made before.

use hexorb::bench::Frames;

use crate::child;
use crate::frame::SIZE_PX;
use crate::race::{Target, race, report, seconds};
use crate::world::{MAKING, make};

/// Prints the time from before the graphics device is opened until the first finished frame.
pub fn print_seconds(bare: bool) {
    let first_picture = || {
        let mut frames = Frames::of_people(bare, SIZE_PX).unwrap();
        frames.draw().unwrap();
        frames
    };
    println!("{}", seconds(first_picture));
}

pub fn run() {
    let start = |work: &str| child::measure(work).unwrap();
    let [bare, peopled, making] =
        race(7, [&mut || start("bare-start"), &mut || start("start"), &mut || seconds(make)]);

    report("start-up, until the planet is sharp", bare, MAKING, making, Target::None);
    report("the same, with its people and their names", peopled, MAKING, making, Target::None);
}
