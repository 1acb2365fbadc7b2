//! Symbolic links, special files and names that are not text.

use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use twinspot_engine::select::{Selector, SkipReason, Verdict};
use twinspot_engine::settings::FileSettings;

use super::{Tree, judge};

fn linked_tree() -> Tree {
    let tree = Tree::new("src/a.js ../outside/o.js ../outside/deep/d.js");
    let links = [
        ("alias.js", "src/a.js"),
        ("mirror", "src"),
        ("src/up", ".."),
        ("dangling.js", "gone.js"),
        ("self.js", "self.js"),
        ("one", "../outside/deep"),
        ("two", "../outside"),
        ("z.js", "../outside/o.js"),
    ];
    for (link, target) in links {
        symlink(target, tree.root.join(link)).unwrap();
    }
    tree
}

fn skipped(tree: &Tree, settings: FileSettings) -> Vec<(String, SkipReason)> {
    tree.select(settings).skipped.into_iter().map(|entry| (entry.name, entry.reason)).collect()
}

#[test]
fn a_link_that_is_not_followed_is_reported_only_if_something_is_lost() {
    let tree = linked_tree();
    assert_eq!(tree.names(tree.settings(".")), "src/a.js");
    let (broken, lost) = (SkipReason::LinkToNothing, SkipReason::NotAFile);
    let expected =
        [("dangling.js", broken), ("one", lost), ("self.js", broken), ("two", lost), ("z.js", lost)];
    assert_eq!(skipped(&tree, tree.settings(".")), expected.map(|(name, reason)| (name.to_owned(), reason)));
}

#[test]
fn followed_links_give_each_file_once_at_any_thread_count() {
    let tree = linked_tree();
    for threads in [1, 4] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let names = pool.install(|| tree.names(FileSettings { follow_symlinks: true, ..tree.settings(".") }));
        assert_eq!(names, "one/d.js src/a.js two/o.js");
    }
}

#[test]
fn no_link_leads_a_judgement_out_of_the_scan() {
    let tree = linked_tree();
    let bounded =
        FileSettings { follow_symlinks: true, link_boundary: Some(tree.root.clone()), ..tree.settings(".") };
    for settings in [tree.settings("."), bounded] {
        assert_eq!(tree.names(settings.clone()), "src/a.js");
        let selector = Selector::new(settings).unwrap();
        for path in ["z.js", "two/o.js", "two/new.js", "one/../o.js", "dangling.js"] {
            assert!(matches!(judge(&selector, &tree.root.join(path)), Verdict::Excluded(_)), "{path}");
        }
        let inside = judge(&selector, &tree.root.join("mirror/a.js"));
        assert!(matches!(inside, Verdict::Selected(file) if file.name == "src/a.js"));
    }
}

#[test]
fn a_named_link_to_a_folder_is_entered() {
    let tree = linked_tree();
    assert_eq!(tree.names(tree.settings("mirror src")), "mirror/a.js");
}

#[test]
fn a_special_file_is_reported_and_never_opened() {
    let tree = Tree::new("a.js");
    UnixListener::bind(tree.root.join("s.js")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .args(["pipe", ".ignore"])
            .current_dir(&tree.root)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(skipped(&tree, tree.settings(".")), [("s.js".to_owned(), SkipReason::NotAFile)]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;

    let tree = Tree::new("");
    for name in [b"\xe8.js", b"\xe9.js"] {
        std::fs::write(tree.root.join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    assert_eq!(tree.names(tree.settings(".")), r"\xe8.js \xe9.js");
}
