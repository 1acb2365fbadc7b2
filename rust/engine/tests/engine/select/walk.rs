//! Ignore files, formats, names and scan paths.

use twinspot_engine::select::{Selector, Verdict};
use twinspot_engine::settings::FileSettings;

use super::{Tree, judge, list};

#[test]
fn gitignore_needs_a_repository_and_ignore_does_not() {
    let tree =
        Tree::new(".hidden/h.js a.js b.js c.js d.js").with(".gitignore", "a.js").with(".ignore", "b.js");
    let settings = FileSettings { format: list("javascript"), ..tree.settings(".") };
    assert_eq!(tree.names(settings.clone()), ".hidden/h.js a.js c.js d.js");
    let tree = tree.with(".git/info/exclude", "c.js").with(".git/hook.js", "");
    assert_eq!(tree.names(settings.clone()), ".hidden/h.js d.js");
    assert_eq!(tree.names(FileSettings { gitignore: false, ..settings }), ".hidden/h.js a.js c.js d.js");
}

#[test]
fn the_nearest_ignore_rule_decides_also_from_a_subfolder() {
    let tree =
        Tree::new(".git/HEAD lib/a_gen.py lib/kept_gen.py lib/top.py lib/own/.git/HEAD lib/own/b_gen.py")
            .with(".gitignore", "\u{feff}*_gen.py\r\n/lib/top.py\r\n[\r\n")
            .with("lib/.gitignore", "!kept_gen.py");
    for path in [".", "lib"] {
        let settings = FileSettings { format: list("python"), ..tree.settings(path) };
        assert_eq!(tree.names(settings), "lib/kept_gen.py lib/own/b_gen.py");
    }
    assert_eq!(tree.names(tree.settings("lib/top.py")), "lib/top.py");
}

#[test]
fn a_linked_worktree_uses_the_excludes_of_its_repository() {
    let tree = Tree::new("a.js b.js")
        .with(".git", "gitdir: ../main/.git/worktrees/project\n")
        .with("../main/.git/worktrees/project/commondir", "../..\n")
        .with("../main/.git/info/exclude", "b.js");
    assert_eq!(tree.names(tree.settings(".")), "a.js");
}

#[test]
fn formats_come_from_custom_names_extensions_the_table_and_shebangs() {
    let tree = Tree::new("UP.JS a.es9 b.js c.tpl.js unknown.zzz").with("tool", "#!/usr/bin/env python3\n");
    let settings = FileSettings {
        formats_exts: vec![("javascript".into(), list(".ES9")), ("mine".into(), list("tpl.js"))],
        formats_names: vec![("python".into(), list("b.js"))],
        ..tree.settings(".")
    };
    let files = tree.select(settings.clone()).files;
    let found: Vec<_> = files.iter().map(|file| format!("{}:{}", file.name, file.format.name)).collect();
    assert_eq!(found, list("UP.JS:javascript a.es9:javascript b.js:python c.tpl.js:mine tool:python"));
    assert_eq!(tree.names(FileSettings { format: list("mine python"), ..settings }), "b.js c.tpl.js tool");
}

#[test]
fn overlapping_paths_give_each_file_once_under_the_first_path() {
    let tree = Tree::new("a.js src/b.js src/c.js");
    let files = tree.select(tree.settings("src/c.js src . src/../src")).files;
    let found: Vec<_> = files.iter().map(|file| (&*file.name, file.root)).collect();
    assert_eq!(found, [("a.js", 2), ("src/b.js", 1), ("src/c.js", 0)]);
}

#[test]
fn names_are_relative_to_the_working_directory_or_absolute() {
    let tree = Tree::new("lib/b.js src/a.js");
    let inside = FileSettings { working_directory: tree.root.join("src"), ..tree.settings("..") };
    assert_eq!(tree.names(inside), "../lib/b.js a.js");
    let absolute = tree.names(FileSettings { absolute: true, ..tree.settings("src") });
    assert_eq!(std::path::Path::new(&absolute), tree.root.join("src/a.js"));
}

#[test]
fn an_output_folder_is_left_out_unless_it_holds_source() {
    let tree = Tree::new("a.js out/old.js out/report.json report.json");
    let names = |own: [&str; 2]| {
        tree.names(FileSettings { own_files: own.map(Into::into).into(), ..tree.settings(".") })
    };
    assert_eq!(names(["out", "out/report.json"]), "a.js out/old.js report.json");
    assert_eq!(names([".", "report.json"]), "a.js out/old.js out/report.json");
}

#[test]
fn a_path_is_judged_whether_or_not_it_exists_but_only_inside_the_scan() {
    let tree = Tree::new("src/a.js src2/b.js");
    let selector = Selector::new(tree.settings("src")).unwrap();
    let is_selected = |path| matches!(judge(&selector, &tree.root.join(path)), Verdict::Selected(_));
    assert!(is_selected("src/new/unsaved.js"));
    assert!(!is_selected("src2/b.js") && !is_selected("src/../src2/b.js") && !is_selected("src/a.js/b.js"));
}

#[test]
fn wrong_settings_say_what_to_write() {
    let tree = Tree::new("");
    let cases = [
        (tree.settings("gone"), "path does not exist: gone"),
        (FileSettings { format: list("js"), ..tree.settings(".") }, "did you mean \"javascript\"?"),
        (FileSettings { format: list("pyhton"), ..tree.settings(".") }, "did you mean \"python\"?"),
        (FileSettings { no_preset: list("vendor"), ..tree.settings(".") }, "did you mean \"vendored\"?"),
    ];
    for (settings, expected) in cases {
        let error = Selector::new(settings).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn ignore_files_and_manifests_affect_other_files() {
    let tree = Tree::new("");
    let selector = Selector::new(FileSettings { presets: true, ..tree.settings(".") }).unwrap();
    let affects = |name: &&str| selector.affects_selection(&tree.root.join(name));
    assert!(
        ["a/.gitignore", ".ignore", ".gitattributes", "a/package.json", "next.config.ts"].iter().all(affects)
    );
    assert!(!affects(&"src/a.js"));
}
