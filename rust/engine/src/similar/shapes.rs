//! Parses each distinct function text once, and keeps a project's shapes in one cache entry between runs.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::Result;
use crate::cache::Cache;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::syntax::{FunctionText, Grammars, Label, Shape};

/// Shapes that a run did not need, such as another branch's, are kept until the entry is this large.
const SPARE_BYTES: usize = 16 << 20;

/// `None` stands for text that has no shape.
type Table = FxHashMap<u128, Option<Arc<Shape>>>;

pub struct Shapes<'a> {
    grammars: &'a Grammars,
    entry: Option<(&'a Cache, u128)>,
    stored: Table,
    used: Mutex<Table>,
}

impl<'a> Shapes<'a> {
    pub fn load(settings: &'a Settings, cache: Option<&'a Cache>) -> Self {
        let mut key = super::versioned_key("shapes", settings);
        key.update(settings.selection.project_directory.as_os_str().as_encoded_bytes());
        let entry = cache.map(|cache| (cache, key.digest128()));
        let stored = entry.and_then(|(cache, key)| decode(&cache.get(key)?)).unwrap_or_default();
        Self { grammars: &settings.grammars, entry, stored, used: Mutex::default() }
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
        let mut bytes = Vec::new();
        for (&key, shape) in used.iter() {
            encode(key, shape.as_deref(), &mut bytes);
        }
        for (&key, shape) in &self.stored {
            if bytes.len() < SPARE_BYTES && !used.contains_key(&key) {
                encode(key, shape.as_deref(), &mut bytes);
            }
        }
        cache.put(key, &bytes);
    }

    fn used(&self) -> MutexGuard<'_, Table> {
        self.used.lock().expect("no holder of the lock panics")
    }
}

/// A record is the key, the number of nodes (zero for no shape), the number of labels and the labels,
/// all little-endian.
fn encode(key: u128, shape: Option<&Shape>, bytes: &mut Vec<u8>) {
    let (nodes, labels) = shape.map_or((0, &[][..]), |shape| (shape.nodes, &shape.labels));
    bytes.extend(key.to_le_bytes());
    bytes.extend(nodes.to_le_bytes());
    bytes.extend((labels.len() as u32).to_le_bytes());
    bytes.extend(labels.iter().flat_map(|label| label.0.to_le_bytes()));
}

fn decode(mut bytes: &[u8]) -> Option<Table> {
    let mut table = Table::default();
    while let Some((key, rest)) = bytes.split_first_chunk() {
        let (nodes, rest) = rest.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (labels, rest) = rest.split_at_checked(2 * u32::from_le_bytes(*length) as usize)?;
        let labels = labels.as_chunks().0.iter().map(|&label| Label(u16::from_le_bytes(label))).collect();
        let nodes = u32::from_le_bytes(*nodes);
        table.insert(u128::from_le_bytes(*key), (nodes > 0).then(|| Arc::new(Shape { labels, nodes })));
        bytes = rest;
    }
    Some(table)
}
