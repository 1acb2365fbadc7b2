//! Stages top-level data folders in `OUT_DIR`, from where maturin puts them in `twinspot/bundled/`.
//!
//! maturin cannot otherwise move a folder into the package, and a link would break in a Windows checkout.

use std::path::Path;
use std::{env, fs, io};

const BUNDLED_FOLDERS: &[&str] = &["skills"];

fn main() -> io::Result<()> {
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for folder in BUNDLED_FOLDERS {
        let source = Path::new("../..").join(folder);
        let staged = Path::new(&out_dir).join(folder);
        println!("cargo::rerun-if-changed={}", source.display());
        if staged.exists() {
            fs::remove_dir_all(&staged)?;
        }
        copy_folder(&source, &staged)?;
    }
    Ok(())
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
