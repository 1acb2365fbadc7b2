//! Stages the top-level `skills/` in `OUT_DIR`, from where maturin puts it in `twinspot/bundled/`.
//!
//! maturin cannot otherwise move a folder into the package, and a link would break in a Windows checkout.
//!
//! Also digests the engine's source for cache keys, so that no change to it can meet an older build's entries.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

const SKILLS: &str = "../../skills";
const ENGINE: [&str; 2] = ["../engine/src", "../../Cargo.lock"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for path in ENGINE {
        println!("cargo::rerun-if-changed={path}");
        digest(Path::new(path), &mut hasher)?;
    }
    println!("cargo::rustc-env=TWINSPOT_ENGINE_DIGEST={:016x}", hasher.finish());

    println!("cargo::rerun-if-changed={SKILLS}");
    let staged = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("skills");
    if staged.exists() {
        fs::remove_dir_all(&staged)?;
    }
    copy_folder(Path::new(SKILLS), &staged)
}

fn digest(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| digest(entry, hasher))
}

fn copy_folder(source: &Path, target: &Path) -> io::Result<()> {
    fs::create_dir_all(target)?;
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        let copy = target.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
