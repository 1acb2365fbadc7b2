//! Takes tree-sitter grammars from their Python package, each when the engine first needs it.

use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use twinspot_engine::detect::syntax::{Grammars, TreeSitterLanguage};

const PROVIDER: &str = "twinspot._grammars";

/// The installed grammars. Loading one takes the GIL, so the engine must run without it.
pub fn installed(py: Python<'_>, has_cache: bool) -> PyResult<Grammars> {
    // Only cache keys need the version, and finding it lists the installed packages.
    let grammars: String =
        if has_cache { py.import(PROVIDER)?.call_method0("version")?.extract()? } else { String::new() };
    let version = format!("{} {grammars}", env!("TWINSPOT_ENGINE_DIGEST"));
    let load = |name: &str| {
        let loaded = Python::try_attach(|py| load(py, name).map_err(|error| error.to_string()));
        loaded.unwrap_or_else(|| Err("Python is shutting down".into()))
    };
    Ok(Grammars::new(version, Box::new(load)))
}

fn load(py: Python<'_>, name: &str) -> PyResult<TreeSitterLanguage> {
    let capsule = py.import(PROVIDER)?.call_method1("load", (name,))?.cast_into::<PyCapsule>()?;
    let pointer = capsule.pointer_checked(Some(c"tree_sitter.Language"))?;
    // SAFETY: a capsule of this name holds a `TSLanguage`, which is static data of an extension module, and
    // Python never unloads those. The engine checks its ABI version before it reads anything else.
    Ok(unsafe { TreeSitterLanguage::from_raw(pointer.as_ptr().cast()) })
}
