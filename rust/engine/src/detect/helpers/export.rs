//! Finds the top-level name through which other files reach a helper.

use crate::languages::{DefinitionKind, ImportLine};
use crate::model::outline::{Access, Definition, Outline};
use crate::project::imports::Export;

/// The object of `object.method = ...` is looked for among this many definitions.
const MAX_OWNERS: usize = 600;

/// `module` is the name of the file, which a default export takes.
pub(super) fn export(outline: &Outline, definition: &Definition, module: &str) -> Option<Export> {
    let line = definition.language.import_line;
    if outline.is_local(definition) {
        return None;
    }
    // Python's underscore is advice; everywhere else, privacy is enforced.
    let is_open = |found: &Definition| found.access != Access::Private || line == ImportLine::Python;
    let is_direct = |found: &&Definition| matches!(found.access, Access::CommonJsNamed(_));
    let mut top = outline.lineage(definition).find(is_direct).or(outline.lineage(definition).last())?;
    if let (ImportLine::Script, Some(owner), false) = (line, top.container, is_direct(&top)) {
        top = outline.definitions.iter().take(MAX_OWNERS).find(|found| found.name == owner)?;
    }
    if !is_open(top) || !outline.lineage(definition).all(is_open) {
        return None;
    }
    let own_name = if top.name == "default" { camel_case(module) } else { top.name.to_owned() };
    let (name, is_default, is_common_js) = match top.access {
        // A method of an object that has no name here, such as a component's options.
        Access::Named(_) if top.kind == DefinitionKind::Method && line == ImportLine::Script => {
            return None;
        }
        Access::Named(name) => (name, false, false),
        Access::CommonJsNamed(name) => (name, false, true),
        Access::Private => (own_name.as_str(), false, false),
        Access::Default => (own_name.as_str(), true, false),
        Access::CommonJsDefault => (own_name.as_str(), true, true),
    };
    let is_function = definition.container.is_none() && definition.kind != DefinitionKind::Type;
    Some(Export { line, is_function, name: name.into(), is_default, is_common_js })
}

fn camel_case(module: &str) -> String {
    let mut name = String::new();
    for part in module.split(|character: char| !character.is_alphanumeric()) {
        let mut characters = part.chars();
        let first = characters.next();
        name.extend(first.map(|first| if name.is_empty() { first } else { first.to_ascii_uppercase() }));
        name.extend(characters);
    }
    name
}
