//! Makes a model of a document, in one pass from text to symbols.

use super::filters::{Fate, Filters};
use super::pools::Pools;
use super::templates::{TemplateReader, Templates};
use super::{Document, FileModel, Holder, LineTable, Minimums, Pool, Stream, Symbol, symbol};
use crate::Result;
use crate::languages::{Format, Language};
use crate::lex::Token;
use crate::settings::Settings;

/// The options that decide what a file's tokens are.
#[derive(Debug)]
pub struct Reading {
    filters: Filters,
    pools: Pools,
    ignore_case: bool,
    /// Exact matching has no use for them, and is spared their cost.
    keeps_templates: bool,
}

impl Reading {
    pub fn new(settings: &Settings) -> Result<Self> {
        let pools = Pools::new(&settings.cross_formats);
        Ok(Self {
            filters: Filters::new(settings, &pools)?,
            pools,
            ignore_case: settings.ignore_case,
            keeps_templates: settings.detection.ignore_identifiers.is_some(),
        })
    }

    /// Lexes a decoded document of `physical_lines` lines. `minimums` gives those of each format in it.
    pub fn model(
        &self,
        format: &Format,
        document: &mut Document,
        physical_lines: u32,
        minimums: impl Fn(&Format) -> Minimums,
    ) -> FileModel {
        let (kept_ends, unclosed_marker) = self.lex(format.language, document);
        let (streams, symbols) = self.streams(format, document, &kept_ends, minimums);
        let lines = LineTable::new(&document.text, &document.tokens);
        FileModel {
            physical_lines,
            code_lines: self.code_lines(document, &lines),
            counted_tokens: document.fates.iter().map(|&fate| u32::from(fate != Fate::Dropped)).sum(),
            templates: self.templates(document, &streams, &symbols),
            symbols: symbols.into(),
            lines,
            streams: streams.into(),
            cells: document.cells.as_slice().into(),
            annotations: self.annotations(format.language, document).into(),
            unclosed_marker: unclosed_marker.map(|offset| document.line_at(offset as usize)),
            holder: Holder::of(&document.text),
        }
    }

    /// The pool and the symbols that tokens would have in a stream of this format.
    pub fn read_as(&self, format: &Format, text: &str, tokens: &[Token]) -> (Pool, Vec<Symbol>) {
        let (pool, language) = self.pools.of(format);
        let mut symbols = Vec::with_capacity(tokens.len());
        symbol::append(text, tokens, language, self.ignore_case, &mut symbols);
        (pool, symbols)
    }

    /// The language by whose words a stream's symbols were made, which is that of its pool.
    pub fn language_of(&self, stream: &Stream) -> &'static Language {
        self.pools.of(&stream.format).1
    }

    /// Fills the document's tokens. Returns where each region ends among the kept ones, and the offset
    /// of an unclosed marker.
    pub fn lex(&self, language: &'static Language, document: &mut Document) -> (Vec<u32>, Option<u32>) {
        document.lex(language);
        let Document { text, lexed, tokens: kept, fates, .. } = document;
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
        host: &Format,
        document: &Document,
        kept_ends: &[u32],
        minimums: impl Fn(&Format) -> Minimums,
    ) -> (Vec<Stream>, Vec<Symbol>) {
        let mut streams: Vec<Stream> = Vec::with_capacity(1);
        let mut start = 0;
        for (region, &end) in document.lexed.regions.iter().zip(kept_ends) {
            let own = std::ptr::eq(region.language, host.language) && !region.embedded;
            let mut format = if own { host.clone() } else { Format::from(region.language) };
            // A block too short to be a clone stays part of its host, whose clones it would cut up.
            // A cell has no host.
            let is_cell = !document.cells.is_empty();
            let embedded = is_cell || region.embedded && end - start >= minimums(&format).tokens;
            if region.embedded && !embedded {
                format = streams
                    .iter()
                    .rfind(|stream| !stream.embedded)
                    .map_or(host, |stream| &stream.format)
                    .clone();
            }
            match streams.last_mut() {
                _ if start == end => {}
                Some(last) if !embedded && !last.embedded && last.format.name == format.name => {
                    last.tokens.end = end
                }
                _ => {
                    let (pool, minimums) = (self.pools.of(&format).0, minimums(&format));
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

    fn templates(
        &self,
        document: &Document,
        streams: &[Stream],
        symbols: &[Symbol],
    ) -> Option<Box<Templates>> {
        let mut templates = Templates::default();
        for stream in streams.iter().filter(|_| self.keeps_templates) {
            let reader = TemplateReader::new(&document.text, self.language_of(stream), self.ignore_case);
            templates.add(reader, &document.tokens, symbols, stream.tokens.clone());
        }
        templates.finish()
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

    fn annotations(&self, language: &Language, document: &Document) -> Vec<(u32, Symbol)> {
        if !self.filters.ignore_annotations {
            return Vec::new();
        }
        let fated = document.lexed.tokens.iter().zip(&document.fates);
        let tokens: Vec<Token> =
            fated.filter(|(_, fate)| **fate == Fate::Annotation).map(|(token, _)| *token).collect();
        let mut symbols = Vec::new();
        symbol::append(&document.text, &tokens, language, self.ignore_case, &mut symbols);
        let next_kept =
            |token: &Token| document.tokens.partition_point(|kept| kept.start < token.start) as u32;
        tokens.iter().map(next_kept).zip(symbols).collect()
    }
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
