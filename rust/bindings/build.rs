//! Stages the top-level `skills/` in `OUT_DIR`, from where maturin puts it in `twinspot/bundled/`.
//!
//! maturin cannot otherwise move a folder into the package, and a link would break in a Windows checkout.

use std::path::Path;
use std::{env, fs, io};

const SKILLS: &str = "../../skills";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={SKILLS}");
    let staged = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("skills");
    if staged.exists() {
        fs::remove_dir_all(&staged)?;
    }
    copy_folder(Path::new(SKILLS), &staged)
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
