//! Numbering and layout.

use super::*;

#[test]
fn even_columns_sit_half_a_hex_lower_and_ids_round_trip() {
    let stagger = Stagger::default();
    let around = |id: &str| {
        let hex = stagger.hex(id.parse().unwrap());
        Side::ALL.map(|side| stagger.id(hex.neighbour(side)).to_string()).join(" ")
    };
    assert_eq!(around("0505"), "0504 0604 0605 0506 0405 0404");
    assert_eq!(around("0605"), "0604 0705 0706 0606 0506 0505");
    assert_eq!(around("-01-01"), "-01-02 00-02 00-01 -0100 -02-01 -02-02");
    let bounds =
        HexBounds { first: HexId { column: -102, row: -3 }, last: HexId { column: 102, row: 101 } };
    for (id, stagger) in
        bounds.ids().flat_map(|id| [(id, Stagger::EvenLower), (id, Stagger::OddLower)])
    {
        let hex = stagger.hex(id);
        let [low, high] = bounds.extent(stagger);
        assert_eq!((stagger.id(hex), id.to_string().parse()), (id, Ok(id)));
        for near_corner in Side::ALL.map(|side| centre(hex).lerp(corner(hex, side), 0.99)) {
            assert_eq!((hex_at(near_corner), near_corner.clamp(low, high)), (hex, near_corner));
        }
    }
}

#[test]
fn lettered_ids_double_their_letter_after_z_and_round_trip() {
    let style = IdStyle::Lettered;
    for (text, column, row) in [("A1", 1, 1), ("B0", 2, 0), ("Z7", 26, 7), ("EE10", 31, 10)] {
        let id = HexId { column, row };
        assert_eq!((style.text(id).as_str(), style.parse(&text.to_lowercase())), (text, Ok(id)));
        assert!(IdStyle::Numbered.parse(text).is_err());
    }
    let bounds =
        HexBounds { first: HexId { column: -2, row: -2 }, last: HexId { column: 110, row: 101 } };
    assert!(bounds.ids().all(|id| style.parse(&style.text(id)) == Ok(id)));
    for text in ["AB1", "C", "C-2", "AAAAA1", "A10000", "É1"] {
        assert!(style.parse(text).is_err(), "{text}");
    }
}
