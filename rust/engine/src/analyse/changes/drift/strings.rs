//! What a string says, whatever its quotes. Unlike a phrase, this keeps white space, escapes and an `f` prefix.

use xxhash_rust::xxh3::xxh3_64;

use crate::languages::{Language, Purpose};
use crate::model::code::Code;

const QUOTES: [char; 3] = ['"', '\'', '`'];

pub struct Strings<'a> {
    code: &'a Code<'a>,
    language: &'a Language,
    /// For each open template, whether formatters lay it out.
    templates: Vec<bool>,
    /// Of the strings since the last hash.
    content: Option<String>,
    is_rewritten: bool,
}

impl<'a> Strings<'a> {
    pub fn new(code: &'a Code<'a>, language: &'a Language) -> Self {
        Self { code, language, templates: Vec::new(), content: None, is_rewritten: false }
    }

    /// Call it for every string, in order.
    pub fn add(&mut self, at: usize) {
        let text = self.code.text(at..at + 1);
        let continued = if text.starts_with('}') { self.templates.pop() } else { None };
        let is_laid_out = continued.unwrap_or_else(|| self.is_laid_out(at, text));
        self.templates.extend(text.ends_with("${").then_some(is_laid_out));
        self.is_rewritten |= is_laid_out;
        append(text, self.content.get_or_insert_default());
    }

    /// Of the strings that were added since the last call, unless formatters rewrite such strings.
    pub fn take_hash(&mut self) -> Option<u32> {
        let is_rewritten = std::mem::take(&mut self.is_rewritten);
        self.content.take().filter(|_| !is_rewritten).map(|content| xxh3_64(content.as_bytes()) as u32)
    }

    fn is_laid_out(&self, at: usize, text: &str) -> bool {
        let (code, before) = (self.code, self.code.word_before(at));
        match self.language.purpose {
            // css`…`, `css={…}` and a component's `template:` hold code.
            Purpose::Code if text.starts_with('`') => {
                let is_tag = code.is_name(at.wrapping_sub(1)) && before != "return"
                    || matches!(before, ")" | ">" | "{");
                is_tag && code.touches_previous(at) || text.contains('\n') && matches!(before, ":" | "[")
            }
            // A docstring.
            Purpose::Code => {
                self.language.indentation_counts && code.parent(at).is_none() && code.starts_line(at)
            }
            Purpose::Data | Purpose::Style => text.contains('\n'),
            Purpose::Markup | Purpose::Prose => true,
        }
    }
}

fn append(string: &str, content: &mut String) {
    let body = string.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '$');
    let prefix = if body.starts_with(['"', '\'']) { &string[..string.len() - body.len()] } else { "" };
    let (has_holes, is_raw) = (prefix.contains(['f', 'F', 't', 'T', '$']), prefix.contains(['r', 'R']));
    // Formatters indent the lines of a text block or a heredoc with the code around it.
    let lines: Vec<&str> = string[prefix.len()..].split('\n').collect();
    let (mut open_brackets, mut previous) = (0u32, ' ');
    for (number, &line) in lines.iter().enumerate() {
        let line = if number > 0 { line.trim_start() } else { line };
        let line = if number + 1 < lines.len() { line.trim_end() } else { line };
        let mut letters = line.chars().peekable();
        while let Some(letter) = letters.next() {
            let is_escaped = previous == '\\';
            match letter {
                // The code in a hole is formatted like any other.
                '{' if has_holes || matches!(previous, '$' | '#') || open_brackets > 0 => open_brackets += 1,
                '(' if is_escaped || open_brackets > 0 => open_brackets += 1,
                '}' | ')' => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            previous = if is_escaped { ' ' } else { letter };
            match letter {
                _ if QUOTES.contains(&letter) || letter.is_whitespace() && open_brackets > 0 => {}
                '\\' if !is_escaped && letters.peek().is_none_or(|next| QUOTES.contains(next)) => {}
                '\\' if is_raw => content.push_str(r"\\"),
                '{' if has_holes => content.push('\0'),
                _ => content.push(letter),
            }
        }
        if number + 1 < lines.len() && std::mem::replace(&mut previous, ' ') != '\\' {
            content.push('\n');
        }
    }
}
