//! Which languages can call each other's functions, and how each imports one.

use crate::languages::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Imports {
    Script,
    Python,
    Go,
    Rust,
    /// `import package.Name`, with this terminator.
    Package(&'static str),
    CSharp,
    Php,
    /// A statement that names the file, with `{}` for its path.
    File(&'static str),
    Unknown,
}

/// Formats with the same family name find each other's functions.
const ROWS: &[(&[&str], &str, Imports)] = &[
    (
        &["javascript", "jsx", "typescript", "tsx", "flow", "vue", "svelte", "astro"],
        "javascript",
        Imports::Script,
    ),
    (&["python"], "python", Imports::Python),
    (&["go"], "go", Imports::Go),
    (&["rust"], "rust", Imports::Rust),
    (&["java"], "java", Imports::Package(";")),
    (&["kotlin", "scala", "groovy"], "java", Imports::Package("")),
    (&["csharp"], "csharp", Imports::CSharp),
    (&["php"], "php", Imports::Php),
    (&["c", "cpp"], "c", Imports::Unknown),
    (&["c-header", "cpp-header"], "c", Imports::File("#include \"{}\"")),
    (&["ruby"], "ruby", Imports::File("require_relative \"{}\"")),
    (&["dart"], "dart", Imports::File("import '{}';")),
];

#[derive(Debug, Clone, Copy)]
pub(super) struct Dialect {
    pub family: &'static str,
    pub imports: Imports,
}

impl Dialect {
    pub fn of(language: &Language) -> Self {
        let row = ROWS.iter().find(|(formats, ..)| formats.contains(&language.name));
        let (family, imports) =
            row.map_or((language.name, Imports::Unknown), |&(_, family, imports)| (family, imports));
        Dialect { family, imports }
    }
}
