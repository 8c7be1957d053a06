//! Line of sight on a map type of your own.

use std::collections::HashMap;

use hexorb::sight::{Heights, Hex, HexBoard, HexMap, PairRule, line};

/// A round island with some towers on it.
struct Island {
    towers: HashMap<Hex, i16>,
}

impl HexMap for Island {
    fn heights(&self, hex: Hex) -> Option<Heights> {
        (hex.distance(Hex::new(0, 0)) <= 6)
            .then(|| Heights::new(0, self.towers.get(&hex).copied().unwrap_or(0)))
    }
}

fn main() -> Result<(), hexorb::ValueError> {
    let island = Island { towers: [(Hex::new(0, 1), 10), (Hex::new(3, -1), 10)].into() };
    let (board, guard) = (HexBoard::new(&island, 2), Hex::new(0, -2));
    if let Some(sight) = line(&board, guard, Hex::new(0, 4), PairRule::Both) {
        let blocker = sight.blockers.first().map(|blocker| blocker.cell);
        println!("visible: {}, behind {blocker:?}", sight.visible);
    }
    let field = board.field_of_view(guard, 12, PairRule::Both)?;
    println!("the guard sees the gate: {}", field.contains(Hex::new(4, 1)));
    Ok(())
}
