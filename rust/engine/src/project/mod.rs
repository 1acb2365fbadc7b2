//! What depends on paths and manifests: what a file is for, whose it is, and how another file imports from it.

pub mod imports;
pub mod owner;
mod script_imports;
mod standing;

pub use script_imports::ImportExtensions;
pub use standing::Standing;
