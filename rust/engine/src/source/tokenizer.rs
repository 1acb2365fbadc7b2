//! Reads a file once, in one pass from bytes to symbols, through buffers that each thread reuses.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::filters::{Fate, Filters};
use super::minimums::MinimumRules;
use super::pools::Pools;
use super::{Document, LineTable, MAX_FILE_BYTES, Pool, Source, Stream, Symbol, symbol};
use crate::Result;
use crate::lex::{Token, notebook};
use crate::select::{Format, SelectedFile, Selector, SetAside, SkipReason, Skipped};
use crate::settings::Settings;

/// As in git, a NUL this near the start makes a file binary.
const BINARY_PROBE_BYTES: usize = 8000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rejection {
    Skipped(Skipped),
    SetAside(SetAside),
}

impl Rejection {
    pub fn name(&self) -> &str {
        match self {
            Self::Skipped(Skipped { name, .. }) | Self::SetAside(SetAside { name, .. }) => name,
        }
    }
}

type Refusal = (SkipReason, String);

#[derive(Debug)]
pub struct Tokenizer {
    selector: Arc<Selector>,
    filters: Filters,
    pools: Pools,
    minimums: MinimumRules,
    ignore_case: bool,
    max_bytes: u64,
    max_lines: Option<u32>,
}

#[derive(Default)]
struct Buffers {
    bytes: Vec<u8>,
    fates: Vec<Fate>,
    document: Document,
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

impl Tokenizer {
    pub fn new(settings: &Settings, selector: Arc<Selector>) -> Result<Self> {
        let pools = Pools::new(settings)?;
        Ok(Self {
            minimums: MinimumRules::new(settings, &selector)?,
            selector,
            filters: Filters::new(settings, &pools)?,
            pools,
            ignore_case: settings.ignore_case,
            max_bytes: settings.selection.max_size.min(MAX_FILE_BYTES),
            max_lines: settings.max_lines,
        })
    }

    /// Reads a file from disk, or takes `held` as its bytes.
    pub fn read(&self, file: SelectedFile, held: Option<Arc<[u8]>>) -> Result<Source, Rejection> {
        self.read_with(file, held, |_, _| ()).map(|(source, ())| source)
    }

    /// Like [`Self::read`], and lets `inspect` see the document while it exists.
    pub fn read_with<T>(
        &self,
        file: SelectedFile,
        held: Option<Arc<[u8]>>,
        inspect: impl FnOnce(&Source, &Document) -> T,
    ) -> Result<(Source, T), Rejection> {
        with_buffers(|buffers| {
            let skipped =
                |(reason, detail)| Rejection::Skipped(Skipped { name: file.name.clone(), reason, detail });
            let (content_hash, bytes) = self.load(&file, held.as_deref(), buffers).map_err(skipped)?;
            let Buffers { fates, document, .. } = buffers;
            let physical_lines = self.check_text(&document.text).map_err(skipped)?;
            if let Some(set_aside) = self.selector.judge_text(&file, &document.text) {
                return Err(Rejection::SetAside(set_aside));
            }
            let (kept_ends, unclosed_marker) = self.lex(&file, document, fates);
            let (streams, symbols) = self.streams(&file, document, &kept_ends);
            let lines = LineTable::new(&document.text, &document.tokens);
            let source = Source {
                held,
                content_hash,
                bytes,
                physical_lines,
                code_lines: self.code_lines(document, &lines),
                counted_tokens: fates.iter().map(|&fate| u32::from(fate != Fate::Dropped)).sum(),
                symbols: symbols.into(),
                lines,
                streams: streams.into(),
                cells: document.cells.as_slice().into(),
                annotations: self.annotations(&file, document, fates).into(),
                unclosed_marker: unclosed_marker.map(|offset| document.line_at(offset as usize)),
                holder: super::Holder::of(&document.text),
                file,
            };
            let inspected = inspect(&source, document);
            Ok((source, inspected))
        })
    }

    /// A source's text and tokens again, or `None` if its file has changed or gone since.
    pub fn reopen(&self, source: &Source) -> Option<Document> {
        self.with_document(source, Document::clone)
    }

    /// Like [`Self::reopen`], without a copy.
    pub fn with_document<T>(&self, source: &Source, inspect: impl FnOnce(&Document) -> T) -> Option<T> {
        with_buffers(|buffers| {
            let (content_hash, _) = self.load(&source.file, source.held.as_deref(), buffers).ok()?;
            (content_hash == source.content_hash).then(|| {
                self.lex(&source.file, &mut buffers.document, &mut buffers.fates);
                inspect(&buffers.document)
            })
        })
    }

    /// The pool and the symbols that tokens would have in a stream of this format.
    pub fn read_as(&self, format: &Format, text: &str, tokens: &[Token]) -> (Pool, Vec<Symbol>) {
        let (pool, language) = self.pools.of(format);
        let mut symbols = Vec::with_capacity(tokens.len());
        symbol::append(text, tokens, language, self.ignore_case, &mut symbols);
        (pool, symbols)
    }

    /// Fills the document's text, and returns the hash and the number of the bytes.
    fn load(
        &self,
        file: &SelectedFile,
        held: Option<&[u8]>,
        buffers: &mut Buffers,
    ) -> Result<(u64, u32), Refusal> {
        let bytes = match held {
            Some(bytes) => bytes,
            None => {
                self.read_bytes(&file.path, &mut buffers.bytes)?;
                &buffers.bytes
            }
        };
        self.check_size(bytes.len() as u64)?;
        buffers.document.decode(bytes);
        if notebook::is_notebook(&file.name, file.format.language) {
            buffers.document.open_notebook().map_err(|cause| (SkipReason::Malformed, cause))?;
        }
        Ok((xxh3_64(bytes), bytes.len() as u32))
    }

    fn read_bytes(&self, path: &Path, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
        let unreadable = |error: std::io::Error| (SkipReason::Unreadable, error.to_string());
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        self.check_size(size)?;
        bytes.clear();
        bytes.reserve(size as usize + 1);
        file.take(self.max_bytes + 1).read_to_end(bytes).map(drop).map_err(unreadable)
    }

    fn check_size(&self, size: u64) -> Result<(), Refusal> {
        if size <= self.max_bytes {
            return Ok(());
        }
        let limit = if size > MAX_FILE_BYTES { "the largest size that can be scanned" } else { "--max-size" };
        Err((SkipReason::TooLarge, format!("{size} bytes, over {limit} ({})", self.max_bytes)))
    }

    /// Returns the number of lines.
    fn check_text(&self, text: &str) -> Result<u32, Refusal> {
        let bytes = text.as_bytes();
        if memchr::memchr(0, &bytes[..bytes.len().min(BINARY_PROBE_BYTES)]).is_some() {
            let detail = "holds NUL bytes: binary, or UTF-16 without a byte-order mark";
            return Err((SkipReason::Binary, detail.into()));
        }
        let unterminated = bytes.last().is_some_and(|&byte| byte != b'\n');
        let lines = memchr::memchr_iter(b'\n', bytes).count() as u32 + u32::from(unterminated);
        match self.max_lines {
            Some(limit) if lines > limit => {
                Err((SkipReason::TooManyLines, format!("{lines} lines, over --max-lines ({limit})")))
            }
            _ => Ok(lines),
        }
    }

    /// Fills the document's tokens. Returns where each region ends among the kept ones, and the offset
    /// of an unclosed marker.
    fn lex(
        &self,
        file: &SelectedFile,
        document: &mut Document,
        fates: &mut Vec<Fate>,
    ) -> (Vec<u32>, Option<u32>) {
        document.lex(file.format.language);
        let Document { text, lexed, tokens: kept, .. } = document;
        let unclosed_marker = self.filters.apply(text, lexed, fates);
        kept.clear();
        let kept_ends = lexed.regions.iter().map(|region| {
            keep(&lexed.tokens[region.tokens.clone()], &fates[region.tokens.clone()], kept);
            kept.len() as u32
        });
        (kept_ends.collect(), unclosed_marker)
    }

    fn streams(
        &self,
        file: &SelectedFile,
        document: &Document,
        kept_ends: &[u32],
    ) -> (Vec<Stream>, Vec<Symbol>) {
        let mut streams: Vec<Stream> = Vec::with_capacity(1);
        let mut start = 0;
        for (region, &end) in document.lexed.regions.iter().zip(kept_ends) {
            let own = std::ptr::eq(region.language, file.format.language) && !region.embedded;
            let mut format = if own { file.format.clone() } else { Format::from(region.language) };
            // A block too short to be a clone stays part of its host, whose clones it would cut up.
            // A cell has no host.
            let is_cell = !document.cells.is_empty();
            let embedded =
                is_cell || region.embedded && end - start >= self.minimums.of(file, &format).tokens;
            if region.embedded && !embedded {
                format = streams
                    .iter()
                    .rfind(|stream| !stream.embedded)
                    .map_or(&file.format, |host| &host.format)
                    .clone();
            }
            match streams.last_mut() {
                _ if start == end => {}
                Some(last) if !embedded && !last.embedded && last.format.name == format.name => {
                    last.tokens.end = end
                }
                _ => {
                    let (pool, minimums) = (self.pools.of(&format).0, self.minimums.of(file, &format));
                    streams.push(Stream { tokens: start..end, format, pool, minimums, embedded });
                }
            }
            start = end;
        }
        let mut symbols = Vec::with_capacity(document.tokens.len());
        for Stream { tokens, format, .. } in &streams {
            let tokens = &document.tokens[tokens.start as usize..tokens.end as usize];
            symbol::append(&document.text, tokens, self.pools.of(format).1, self.ignore_case, &mut symbols);
        }
        (streams, symbols)
    }

    /// The lines of an ignored region at the end of a file count too.
    fn code_lines(&self, document: &Document, lines: &LineTable) -> u32 {
        let last = document.lexed.tokens.iter().rfind(|token| self.filters.fate_by_kind(token) == Fate::Kept);
        match last {
            None => 0,
            Some(_) if last == document.tokens.last() => lines.end_line(document.tokens.len() as u32 - 1),
            Some(token) => document.line_at(token.end as usize - 1),
        }
    }

    fn annotations(&self, file: &SelectedFile, document: &Document, fates: &[Fate]) -> Vec<(u32, Symbol)> {
        if !self.filters.hides_annotations() {
            return Vec::new();
        }
        let fated = document.lexed.tokens.iter().zip(fates);
        let tokens: Vec<Token> =
            fated.filter(|(_, fate)| **fate == Fate::Annotation).map(|(token, _)| *token).collect();
        let mut symbols = Vec::new();
        symbol::append(&document.text, &tokens, file.format.language, self.ignore_case, &mut symbols);
        let next_kept =
            |token: &Token| document.tokens.partition_point(|kept| kept.start < token.start) as u32;
        tokens.iter().map(next_kept).zip(symbols).collect()
    }
}

/// Lends this thread's buffers. A nested call gets empty ones.
fn with_buffers<T>(work: impl FnOnce(&mut Buffers) -> T) -> T {
    let mut buffers = BUFFERS.take();
    let result = work(&mut buffers);
    BUFFERS.set(buffers);
    result
}

/// Copies whole runs of kept tokens, which are long in ordinary code.
fn keep(tokens: &[Token], fates: &[Fate], kept: &mut Vec<Token>) {
    let mut at = 0;
    while at < tokens.len() {
        let run = fates[at..].iter().take_while(|&&fate| fate == Fate::Kept).count();
        kept.extend_from_slice(&tokens[at..at + run]);
        at += run + 1;
    }
}
