//! Parses each distinct function text once, and keeps a project's shapes in one cache entry between runs.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::Result;
use crate::cache::Cache;
use crate::detect::syntax::{FunctionText, Grammars, Shape};
use crate::progress::Progress;
use crate::settings::Settings;

/// Shapes that a run did not need, such as another branch's, are kept until the entry has this many.
const SPARE_SHAPES: usize = 40_000;

/// `None` stands for text that has no shape.
type ShapesByText = FxHashMap<u128, Option<Arc<Shape>>>;

pub struct Shapes<'a> {
    grammars: &'a Grammars,
    entry: Option<(&'a Cache, u128)>,
    stored: ShapesByText,
    used: Mutex<ShapesByText>,
}

impl<'a> Shapes<'a> {
    pub fn load(settings: &Settings, grammars: &'a Grammars, cache: Option<&'a Cache>) -> Self {
        let mut key = super::versioned_key("shapes", grammars);
        key.update(settings.selection.project_directory.as_os_str().as_encoded_bytes());
        let entry = cache.map(|cache| (cache, key.digest128()));
        let stored = entry.and_then(|(cache, key)| cache.load(key)).unwrap_or_default();
        Self { grammars, entry, stored, used: Mutex::default() }
    }

    pub fn of(&self, text: &FunctionText<'_>, progress: &Progress) -> Result<Option<Arc<Shape>>> {
        let key = text.key();
        if let Some(shape) = self.used().get(&key) {
            return Ok(shape.clone());
        }
        let shape = match self.stored.get(&key) {
            Some(shape) => shape.clone(),
            None => text.parse(self.grammars, progress)?.map(Arc::new),
        };
        self.used().insert(key, shape.clone());
        Ok(shape)
    }

    /// Writes the entry if anything was parsed.
    pub fn save(self) {
        let used = self.used();
        let Some((cache, key)) = self.entry.filter(|_| used.keys().any(|key| !self.stored.contains_key(key)))
        else {
            return;
        };
        let spare = self.stored.iter().filter(|(key, _)| !used.contains_key(key));
        let kept = used.iter().chain(spare).take(used.len().max(SPARE_SHAPES));
        cache.store(key, &kept.collect::<FxHashMap<_, _>>());
    }

    fn used(&self) -> MutexGuard<'_, ShapesByText> {
        self.used.lock().expect("no holder of the lock panics")
    }
}
