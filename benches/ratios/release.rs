//! This version against an earlier one, which `scripts/compare-release` builds. Each runs [`probe`](crate::probe) in a
//! process of its own, and they take turns.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::child;
use crate::frame::{VIEWS, moving};
use crate::race::{Target, race, report};

/// Walks on the default world, from its largest inland capital. Each is about 320 hexes long.
const ROUTES: [(u8, &str); 3] = [
    (10, "L10-H-973-729 L10-D-969-0"),
    (12, "L12-H-3891-2916 L12-H-3689-2617"),
    (14, "L14-H-15565-11664 L14-H-15460-11365"),
];

/// A running probe.
struct Probe(Child);

impl Probe {
    /// Starts this version's probe, and the earlier version's.
    fn pair() -> [Self; 2] {
        let earlier = std::env::var_os("HEXORB_PROBE").expect("run scripts/compare-release");
        [child::command("probe"), Command::new(earlier)].map(|mut command| {
            Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
        })
    }

    fn seconds(&mut self, work: &str) -> f64 {
        writeln!(self.0.stdin.as_ref().unwrap(), "{work}").unwrap();
        let answer = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next();
        answer.expect("the probe failed").unwrap().parse().unwrap()
    }
}

impl Drop for Probe {
    /// Waiting closes the probe's input, which ends it.
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

/// Times the work that each call of `next_work` names, in both versions, and prints the row.
fn compare(
    name: &str,
    [ours, theirs]: &mut [Probe; 2],
    rounds: usize,
    next_work: impl FnMut() -> String + Clone,
    target: Target,
) {
    let (mut our_work, mut their_work) = (next_work.clone(), next_work);
    let [ours_s, theirs_s] =
        race(rounds, [&mut || ours.seconds(&our_work()), &mut || theirs.seconds(&their_work())]);
    report(name, ours_s, "the release", theirs_s, target);
}

pub fn waits() {
    for (name, work, rounds, target) in [
        ("a level-16 tile among 4 × 4, on one thread", "tiles 4", 11, Target::TimesFaster(1.5)),
        ("a lone level-16 tile, on one thread", "tiles 1", 11, Target::TimesFaster(1.5)),
        ("an A3 sheet in the atlas look", "atlas", 7, Target::TimesFaster(1.5)),
        ("the default OBJ at level 8", "obj", 11, Target::AtMostTimes(1.0)),
    ] {
        compare(name, &mut Probe::pair(), rounds, || work.to_owned(), target);
    }
    for (name, work, target) in [
        ("start-up, until the planet is sharp", "start bare", Target::TimesFaster(1.3)),
        ("start-up, with the people and their names", "start peopled", Target::None),
    ] {
        // Each round has new processes, so that nothing has been made before.
        let start = |version: usize| Probe::pair()[version].seconds(work);
        let [ours_s, theirs_s] = race(11, [&mut || start(0), &mut || start(1)]);
        report(name, ours_s, "the release", theirs_s, target);
    }
}

pub fn routes() {
    for (level, ends) in ROUTES {
        let (name, work) = (format!("a long route on level {level}"), || format!("route {ends}"));
        compare(&name, &mut Probe::pair(), 3, work, Target::AtMostTimes(2.0));
    }
}

pub fn frames() {
    let mut probes = Probe::pair();
    for (name, view) in VIEWS {
        let mut next_view = moving(view);
        let work = move || format!("frame {}", next_view().map(|v| v.to_string()).join(" "));
        compare(&format!("a frame {name}"), &mut probes, 15, work, Target::AtMostTimes(1.5));
    }
}
