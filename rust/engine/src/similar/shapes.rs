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

/// A record is the key and the number of nodes, which is zero for no shape. A shape goes on with the length
/// of its signature and its three lists, each after its length. All numbers are little-endian.
fn encode(key: u128, shape: Option<&Shape>, bytes: &mut Vec<u8>) {
    bytes.extend(key.to_le_bytes());
    bytes.extend(shape.map_or(0, |shape| shape.nodes).to_le_bytes());
    let Some(Shape { labels, locals, literals, signature, nodes: _ }) = shape else { return };
    bytes.extend(signature.to_le_bytes());
    for list in [labels, locals, literals] {
        bytes.extend((list.len() as u32).to_le_bytes());
        bytes.extend(list.iter().flat_map(|label| label.0.to_le_bytes()));
    }
}

fn decode(bytes: &[u8]) -> Option<Table> {
    let (mut table, mut reader) = (Table::default(), Reader(bytes));
    while let Some(key) = reader.chunk().map(u128::from_le_bytes) {
        let shape = match reader.number()? {
            0 => None,
            nodes => Some(Arc::new(Shape {
                nodes,
                signature: reader.number()?,
                labels: reader.list()?,
                locals: reader.list()?,
                literals: reader.list()?,
            })),
        };
        table.insert(key, shape);
    }
    Some(table)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn chunk<const LENGTH: usize>(&mut self) -> Option<[u8; LENGTH]> {
        self.0.split_off(..LENGTH)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u32> {
        self.chunk().map(u32::from_le_bytes)
    }

    fn list(&mut self) -> Option<Box<[Label]>> {
        let length = self.number()? as usize;
        let (labels, _) = self.0.split_off(..2 * length)?.as_chunks();
        Some(labels.iter().map(|&label| Label(u16::from_le_bytes(label))).collect())
    }
}
