//! The live index against fresh scans.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use twinspot_engine::index::Index;
use twinspot_engine::pipeline::Pipeline;
use twinspot_engine::progress::Progress;
use twinspot_engine::report::Report;
use twinspot_engine::settings::{Detection, Renaming, Settings};

use crate::support::{Random, in_folder, pair_lines, settings};

const NAMES: [&str; 8] = [
    "a.js",
    "b.js",
    "lib/c.js",
    "lib/deep/d.js",
    "lib/e.py",
    "web/f.js",
    "node_modules/g/h.js",
    "web/i.min.js",
];

fn project_settings(folder: &Path) -> Settings {
    let mut settings = in_folder(settings(20, 2), folder);
    settings.selection.presets = true;
    settings
}

fn open(folder: &Path) -> Index {
    Index::new(Pipeline::new(project_settings(folder), Default::default()).unwrap(), &Progress::default())
        .unwrap()
}

fn block(number: usize) -> String {
    (0..4)
        .map(|line| format!("v{number}_{line} = load{number}(a{}, {line});\n", " + b".repeat(number)))
        .collect()
}

fn write(folder: &Path, name: &str, text: &str) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), text).unwrap();
}

fn outcome(report: &Report) -> (Vec<String>, String) {
    (pair_lines(report), serde_json::to_string(&(&report.statistics, &report.skipped)).unwrap())
}

#[test]
fn after_any_updates_it_equals_a_fresh_scan() {
    let loose = Detection {
        ignore_identifiers: Some(Renaming::Consistent),
        max_gap_lines: 1,
        ..Detection::default()
    };
    let progress = Progress::default();
    let mut pairs = 0;
    for seed in 0..12 {
        let mut random = Random(seed);
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let mut index = open(root);
        let mut buffers: BTreeMap<&str, String> = BTreeMap::new();
        for step in 0..40 {
            let name = NAMES[random.below(NAMES.len())];
            let text: String = (0..random.below(4)).map(|_| block(random.below(5))).collect();
            let mut touched = vec![root.join(name)];
            match random.below(10) {
                0 => _ = fs::remove_file(root.join(name)),
                1 => {
                    touched = vec![root.join("lib")];
                    _ = fs::remove_dir_all(&touched[0]);
                }
                2 => {
                    touched.push(root.join(NAMES[random.below(2)]));
                    _ = fs::rename(&touched[0], &touched[1]);
                }
                3 => {
                    touched = vec![root.join(".ignore")];
                    write(root, ".ignore", ["", "lib/\n", "b.js\n"][random.below(3)]);
                }
                4 => write(root, name, "\0"),
                5 => {
                    index.overlay(&root.join(name), Some(text.as_bytes().into()));
                    buffers.insert(name, text);
                }
                6 => {
                    index.overlay(&root.join(name), None);
                    buffers.remove(name);
                }
                _ => write(root, name, &text),
            }
            index.update(&touched, &progress).unwrap();

            let saved = tempfile::tempdir().unwrap();
            for name in NAMES.into_iter().chain([".ignore"]) {
                let text = buffers.get(name).cloned().or_else(|| fs::read_to_string(root.join(name)).ok());
                text.inspect(|text| write(saved.path(), name, text));
            }
            let fresh = Pipeline::new(project_settings(saved.path()), Default::default())
                .unwrap()
                .scan(&progress)
                .unwrap();
            let live = index.project_report(&Detection::default(), &progress).unwrap();
            assert_eq!(outcome(&live), outcome(&fresh), "seed {seed}, step {step}");
            pairs += fresh.pairs.len();

            let mut rebuilt = open(saved.path());
            for detection in [&Detection::default(), &loose] {
                let answer = |index: &mut Index| {
                    index.file_report(Path::new(name), detection).unwrap().as_deref().map(outcome)
                };
                assert_eq!(answer(&mut index), answer(&mut rebuilt), "seed {seed}, step {step}");
            }
        }
    }
    assert!(pairs > 100, "only {pairs} pairs were compared");
}

#[test]
fn a_file_and_a_snippet_are_paired_with_every_other_copy() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.js", &block(1));
    write(folder.path(), "b.js", &[block(1), block(2), block(1)].concat());
    write(folder.path(), "c.js", &[block(3), block(1)].concat());
    let mut index = open(folder.path());

    let report = index.file_report(Path::new("a.js"), &Detection::default()).unwrap().unwrap();
    assert_eq!(pair_lines(&report), ["b.js:1-4 ~ a.js:1-4", "b.js:9-12 ~ a.js:1-4", "c.js:5-8 ~ a.js:1-4"]);

    let report = index.file_report(Path::new("b.js"), &Detection::default()).unwrap().unwrap();
    let within: BTreeSet<_> =
        pair_lines(&report).into_iter().filter(|pair| pair.starts_with("b.js")).collect();
    assert_eq!(within, ["b.js:1-4 ~ b.js:9-12", "b.js:9-12 ~ b.js:1-4"].map(String::from).into());

    let report = index.snippet_report(&format!("\n{}", block(3)), "js", &Detection::default()).unwrap();
    assert_eq!(pair_lines(&report), ["c.js:1-4 ~ <snippet>:2-5"]);
    assert!(index.snippet_report(&block(3), "python", &Detection::default()).unwrap().pairs.is_empty());
    assert!(index.snippet_report("", "no-such-format", &Detection::default()).is_err());
}
