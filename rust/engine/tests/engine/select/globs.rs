//! What `ignore` and `pattern` match.

use std::sync::Arc;

use twinspot_engine::select::{OverrideMatcher, Selector};
use twinspot_engine::settings::{FileSettings, Override};

use super::{Tree, list};

const FILES: &str = "a.js chart.js/c.ts lib/src/z.js src/a.js src/gen/g.js";

#[test]
fn ignore_globs_remove_exactly_these_files() {
    let tree = Tree::new(FILES);
    let root = tree.root.to_str().unwrap().replace('\\', "/");
    let in_src = "lib/src/z.js src/a.js src/gen/g.js";
    let cases = [
        ("a.js", "a.js src/a.js"),
        ("./a.js", "a.js"),
        ("src/**", in_src),
        ("**/src/**", in_src),
        ("/src/**", in_src),
        ("src/*", in_src),
        ("src", in_src),
        ("src/", in_src),
        ("rc", ""),
        ("./src/**", "src/a.js src/gen/g.js"),
        ("./src", "src/a.js src/gen/g.js"),
        ("{gen,lib}", "lib/src/z.js src/gen/g.js"),
        ("**/{g,z}.{js,ts}", "lib/src/z.js src/gen/g.js"),
        ("*.js", "a.js lib/src/z.js src/a.js src/gen/g.js"),
        ("*", FILES),
        ("{a,src/{g,x}en/g}.js", "a.js src/a.js src/gen/g.js"),
        ("[{l]ib/s?c", "lib/src/z.js"),
        ("**/build/**", ""),
        ("project", ""),
        ("../project/lib", "lib/src/z.js"),
        (&format!("{root}/src/**"), "src/a.js src/gen/g.js"),
        (&format!("{}/**", root.trim_end_matches("/project")), ""),
    ];
    for (glob, removed) in cases {
        let kept: Vec<_> = list(FILES).into_iter().filter(|name| !list(removed).contains(name)).collect();
        let settings = FileSettings { ignore: vec![glob.to_owned()], ..tree.settings(".") };
        assert_eq!(tree.names(settings), kept.join(" "), "{glob}");
    }
}

#[test]
fn ignore_globs_apply_to_named_paths() {
    let tree = Tree::new(FILES);
    assert_eq!(
        tree.names(FileSettings { ignore: list("src"), ..tree.settings("a.js src/a.js src/gen") }),
        "a.js"
    );
}

#[test]
fn globs_outside_the_project_see_nothing_above_the_scan_path() {
    let tree = Tree::new("../other/a.js ../other/gen/g.js");
    let names = |globs| tree.names(FileSettings { ignore: list(globs), ..tree.settings("../other") });
    assert_eq!(names("**/build/** other"), "../other/a.js ../other/gen/g.js");
    for glob in ["gen", "./gen/**", "other/gen/**", "../other/gen"] {
        assert_eq!(names(glob), "../other/a.js", "{glob}");
    }
}

#[test]
fn pattern_keeps_only_what_it_matches() {
    let tree = Tree::new(FILES);
    let names = |glob: &str| tree.names(FileSettings { pattern: Some(glob.into()), ..tree.settings(".") });
    assert_eq!(names("./src/**/*.js"), "src/a.js src/gen/g.js");
    assert_eq!(names("*.{ts,tsx}"), "chart.js/c.ts");
}

#[test]
fn malformed_and_negated_globs_are_errors() {
    let tree = Tree::new("");
    for glob in ["[", "a{b", "!a.js"] {
        let error =
            Selector::new(FileSettings { ignore: list(glob), ..tree.settings(".") }).unwrap_err().to_string();
        assert!(error.starts_with("ignore: ") && error.contains(glob), "{error}");
    }
}

#[test]
fn an_anchored_pattern_may_start_at_the_project_or_at_the_scan_path() {
    let tree = Tree::new(FILES);
    for pattern in ["./gen/**", "./src/gen/**"] {
        let settings = FileSettings { pattern: Some(pattern.to_owned()), ..tree.settings("src") };
        assert_eq!(tree.names(settings), "src/gen/g.js", "{pattern}");
    }
}

#[test]
fn a_file_finds_every_override_that_holds_it_in_order() {
    let tree = Tree::new("p1/a.js p12/a.js p12/b.py");
    let overrides =
        [("p12 *.py", ""), ("p1", ""), ("", "python"), ("p1*/**/*.js", ""), ("p12", "javascript"), ("/", "")]
            .map(|(paths, formats)| Override {
                paths: list(paths),
                formats: list(formats),
                ..Override::default()
            });
    let selector = Arc::new(Selector::new(tree.settings(".")).unwrap());
    let matcher = OverrideMatcher::new(&selector, &overrides).unwrap();
    let files = tree.select(tree.settings(".")).files;
    let found: Vec<_> = files.iter().map(|file| matcher.holding(file, &file.format)).collect();
    assert_eq!(found, [vec![1, 3, 5], vec![0, 3, 4, 5], vec![0, 2, 5]]);
}
