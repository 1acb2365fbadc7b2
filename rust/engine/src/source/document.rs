//! One file's text and tokens. Workers reuse a document from file to file.

use std::ops::Range;

use crate::languages::Language;
use crate::lex::notebook::{self, Cell};
use crate::lex::{self, Lexed, Token};

#[derive(Debug, Default, Clone)]
pub struct Document {
    /// Decoded, with every line end as `\n`.
    pub text: String,
    /// Every token, comments included.
    pub lexed: Lexed,
    /// The tokens that matching sees, parallel to the source's symbols.
    pub tokens: Vec<Token>,
    /// The code cells, if the file is a notebook. `text` then holds only their source.
    pub cells: Vec<Cell>,
    /// The offset in `text` of each `\n` that was a CRLF.
    crlf_offsets: Vec<u32>,
}

impl Document {
    /// Replaces the text. A byte-order mark picks the encoding; bad bytes become U+FFFD.
    pub(super) fn decode(&mut self, bytes: &[u8]) {
        let (decoded, ..) = encoding_rs::UTF_8.decode(bytes);
        self.text.clear();
        self.cells.clear();
        self.crlf_offsets.clear();
        let mut copied = 0;
        for carriage_return in memchr::memchr_iter(b'\r', decoded.as_bytes()) {
            self.text.push_str(&decoded[copied..carriage_return]);
            copied = carriage_return + 1;
            match decoded[copied..].starts_with('\n') {
                true => self.crlf_offsets.push(self.text.len() as u32),
                false => self.text.push('\n'),
            }
        }
        self.text.push_str(&decoded[copied..]);
    }

    /// Replaces the JSON of a notebook with its code.
    pub(super) fn open_notebook(&mut self) -> Result<(), String> {
        let notebook = notebook::extract(&self.text)?;
        (self.text, self.cells) = (notebook.text, notebook.cells);
        self.crlf_offsets.clear();
        Ok(())
    }

    pub(super) fn lex(&mut self, language: &'static Language) {
        match self.cells.is_empty() {
            true => lex::lex_file(language, &self.text, &mut self.lexed),
            false => notebook::lex_cells(&self.text, &self.cells, &mut self.lexed),
        }
    }

    /// The bytes of `text` that a non-empty range of kept tokens covers.
    pub fn bytes_of(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start as usize..self.tokens[tokens.end - 1].end as usize
    }

    /// The kept tokens that start inside a range of bytes.
    pub fn tokens_in(&self, bytes: Range<usize>) -> Range<u32> {
        let first_from = |offset| self.tokens.partition_point(|token| (token.start as usize) < offset) as u32;
        first_from(bytes.start)..first_from(bytes.end)
    }

    /// An offset in `text` as an offset in the text with its original line ends.
    pub fn original_offset(&self, offset: usize) -> usize {
        offset + self.crlf_offsets.partition_point(|&newline| (newline as usize) < offset)
    }

    /// The 1-based line that holds an offset. It counts from the top, so use it sparingly.
    pub fn line_at(&self, offset: usize) -> u32 {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset]).count() as u32 + 1
    }
}
