//! A program that `scripts/compare-frames` builds inside an earlier version of hexorb. For each line of input, which is a
//! latitude, a longitude, an altitude in km and a tilt in degrees, it draws one frame and prints the seconds that took.

use hexorb::bench::Frames;
use hexorb::grid::LatLon;

fn main() {
    let mut frames = Frames::of_people(false, [1280, 800]).unwrap();
    for line in std::io::stdin().lines() {
        let view =
            Vec::from_iter(line.unwrap().split(' ').map(|word| word.parse::<f64>().unwrap()));
        let started = std::time::Instant::now();
        frames.look_at(LatLon::new(view[0], view[1]).unwrap(), view[2], view[3]).unwrap();
        println!("{}", started.elapsed().as_secs_f64());
    }
}
