//! The `route` command: its paths and travel times, its limits, and cancelling it.

use hexorb::grid::CellId;

use crate::program::{Folder, assert_refused};

#[test]
fn a_route_between_two_cities_is_unbroken_and_quicker_on_horse() {
    let folder = Folder::new();
    folder.run("export home.hexorb --world @default --hex-size 6mi");
    let listed = folder.json("places --world home.hexorb");
    let cities: Vec<_> = (listed["places"].as_array().unwrap().iter())
        .filter(|place| place["population"].is_number())
        .collect();
    let is_capital = |a: &&&serde_json::Value| a["realm"].is_string() && a["kind"] == "capital";
    let (from, to) = (cities.iter().filter(is_capital))
        .find_map(|a| {
            Some((a, cities.iter().find(|b| b["realm"] == a["realm"] && b["id"] != a["id"])?))
        })
        .unwrap();
    let [from, to] = [from, to].map(|city| city["id"].as_str().unwrap());
    let call = format!("route {from} {to} --world home.hexorb");
    let [walk, ride] = ["foot", "horse"].map(|mode| folder.json(&format!("{call} --by {mode}")));

    let path: Vec<CellId> = serde_json::from_value(walk["path"].clone()).unwrap();
    assert!(path.windows(2).all(|step| step[0].neighbours().contains(&step[1])));
    assert_eq!((&walk["hexes"], path[0].level().get()), (&(path.len() - 1).into(), 10));
    let [days, km] = ["days", "distance_km"].map(|field| walk[field].as_f64().unwrap());
    assert!(
        (km / (path.len() - 1) as f64 / 9.656 - 1.0).abs() < 0.12
            && (15.0..40.0).contains(&(km / days))
    );
    assert!(ride["days"].as_f64().unwrap() < days);
    assert_eq!(walk["camps"].as_array().unwrap().last().unwrap()["last_night"], days as u64);
    let text = folder.run(&call);
    assert!(
        text.contains("days on foot")
            && text.contains(" mi, on level 10")
            && text.contains("night 1 "),
        "{text}"
    );
}

#[test]
fn an_ocean_has_a_route_only_for_ships_and_a_route_that_is_too_long_is_refused() {
    let folder = Folder::new();
    let call = "route 0,0 -3,-8 --via -3,0 --land 0 --people 0";
    assert!(folder.json(call)["days"].is_null());
    let voyage = folder.json(&format!("{call} --by ship"));
    let km = voyage["distance_km"].as_f64().unwrap();
    // 3° south, and then 8° west.
    assert!(
        (1220.0..1430.0).contains(&km)
            && (km / 130.0 - voyage["days"].as_f64().unwrap()).abs() < 0.01
    );
    assert_refused(
        &mut folder.command("route 0,0 0,60 --level 14"),
        2,
        &["limit is 1,000", "would do"],
    );
}

#[test]
fn a_route_that_lies_far_from_the_straight_line_is_found() {
    let folder = Folder::new();
    // Each bound is the travel time of a route that is known to exist.
    for (trip, max_days) in [
        ("46.687,9.598 50.304,12.796 --by wagon", 154.6),
        ("20.695,30.964 17.170,28.606 --by ship", 10.7),
    ] {
        let days = folder.json(&format!("route {trip} --world @seed-5"))["days"].as_f64();
        assert!(days.is_some_and(|days| days < max_days + 0.05), "{trip}: {days:?}");
    }
}

/// From the Caribbean to the Pacific off Panama. The only route is round South America, which is too long
/// for a search on this level.
const ROUND_THE_HORN: &str = "route 10.2,-79.5 7.2,-79.2 --world @earth --by ship --level 14";

#[test]
fn a_search_that_is_stopped_by_its_limit_fails_and_names_a_level_that_would_do() {
    let words = ["limit of 3,000,000 hexes", "may still be a way", "would do"];
    assert_refused(&mut Folder::new().command(ROUND_THE_HORN), 1, &words);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_cancels_a_search() {
    const SIGTERM_BIT: u64 = 1 << 14;
    let folder = Folder::new();
    let child =
        folder.command(ROUND_THE_HORN).stderr(std::process::Stdio::piped()).spawn().unwrap();
    // A signal that came before the handler is installed would kill the program.
    crate::program::wait_for("the signal handler", || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        (u64::from_str_radix(caught.trim(), 16).unwrap() & SIGTERM_BIT != 0).then_some(())
    });
    crate::program::send_signal(&child, "TERM");
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("cancelled"), "{message}");
}
