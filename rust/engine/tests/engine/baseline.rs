//! Fuzzes the baseline reader. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

use proptest::prelude::*;
use twinspot_engine::stored::baseline_v2::{Baseline, render};

use crate::support::seeded;

const SAMPLES: [&str; 2] = [
    include_str!("../../../../tests/gate/baseline-v2.json"),
    r#"{"version": 1, "fingerprints": {"4c586697c325dc9b": 2, "9af15f74465ee579": 1}, "head": "0a"}"#,
];
const PIECES: [&str; 14] = [
    "{",
    "}",
    "[",
    "]",
    "\"",
    ",",
    "-1",
    "1e999",
    "18446744073709551616",
    "null",
    "\\ud800",
    "é",
    "\n=======\n",
    "\r\n",
];

fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        prop::sample::select(&PIECES[..]).prop_map(|piece| piece.as_bytes().to_vec()),
        "[A-Za-z0-9_-]{0,8}".prop_map(String::into_bytes),
        prop::collection::vec(any::<u8>(), 0..6),
    ];
    let splices = prop::collection::vec((any::<prop::sample::Index>(), 0..8usize, piece), 0..4);
    (prop::sample::select(&SAMPLES[..]), splices).prop_map(|(sample, splices)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, removed, inserted) in splices {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_a_baseline_or_a_short_message(bytes in damaged_file()) {
        match Baseline::parse(&bytes) {
            Ok(Baseline::Passages(files)) => {
                let text = render(&files);
                let Ok(Baseline::Passages(again)) = Baseline::parse(text.as_bytes()) else {
                    return Err(TestCaseError::fail(format!("cannot read back {text}")));
                };
                prop_assert_eq!(render(&again), text);
            }
            Ok(Baseline::Jscpd(_)) => {}
            Err(message) => prop_assert!(message.contains("; ") && message.len() < 1000, "{message}"),
        }
    }

    #[test]
    fn a_byte_order_mark_and_utf_16_change_nothing(bytes in damaged_file()) {
        let text = format!("\u{feff}{}", String::from_utf8_lossy(&bytes));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        prop_assert_eq!(Baseline::parse(&utf16), Baseline::parse(text.as_bytes()));
    }
}
