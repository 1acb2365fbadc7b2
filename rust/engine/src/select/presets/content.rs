//! Recognises generated and minified text. Every file passes through here, so each test first looks at a few
//! kilobytes at most, and does more only when that look finds something.

use memchr::memmem::Finder;

use super::catalog::PresetSpec;
use super::notice::Notices;

/// Room for a licence before the generator's notice.
const HEADER_BYTES: usize = 3000;
/// No line written by hand is this long, while minifiers that wrap at all do so at 500.
const PROBE_BYTES: usize = 300;

#[derive(Debug)]
pub struct ContentRules {
    preset: &'static PresetSpec,
    notices: Notices,
    signatures: Vec<Finder<'static>>,
}

impl ContentRules {
    pub fn of(preset: &'static PresetSpec) -> Option<Self> {
        let lists = [&preset.notices, &preset.signatures, &preset.last_lines, &preset.minified_formats];
        let signatures = preset.signatures.iter().map(Finder::new).collect();
        lists.iter().any(|list| !list.is_empty()).then(|| Self {
            preset,
            notices: Notices::new(preset),
            signatures,
        })
    }

    /// Why the text belongs to the preset, if it does.
    pub fn judge(&self, format: &str, text: &str) -> Option<String> {
        if self.preset.minified_formats.iter().any(|name| name == format) && is_minified(text.as_bytes()) {
            return Some("it consists of very long, dense lines".to_owned());
        }
        let head = &text[..text.floor_char_boundary(HEADER_BYTES)];
        if let Some(notice) = self.notices.find(head) {
            return Some(format!("its header says {:?}", &notice[..notice.floor_char_boundary(80)]));
        }
        if let Some(signature) = self.signature(format, head) {
            return Some(format!("it opens with a tool's own code, {signature:?}"));
        }
        let tail = text[text.floor_char_boundary(text.len().saturating_sub(PROBE_BYTES))..].trim_end();
        let last_line = tail.rsplit('\n').next()?;
        let start = self.preset.last_lines.iter().find(|start| last_line.starts_with(*start))?;
        Some(format!("its last line starts with {start:?}"))
    }

    /// A signature starts a line, which spares the source of the tool that writes it from a string.
    fn signature(&self, format: &str, head: &str) -> Option<&'static str> {
        self.preset.signature_formats.iter().find(|name| *name == format)?;
        let starts_line = |finder: &Finder| {
            finder.find(head.as_bytes()).is_some_and(|at| {
                let before = head[..at].trim_end_matches([' ', '\t']);
                (before.is_empty() || before.ends_with('\n')) && before.matches('`').count().is_multiple_of(2)
            })
        };
        Some(&self.preset.signatures[self.signatures.iter().position(starts_line)?])
    }
}

/// Long lines alone could be a data URI or a table of numbers, so they must also be thick with syntax.
fn is_minified(text: &[u8]) -> bool {
    let is_dense = |quarter: &usize| {
        let Some(probe) = text[text.len() / 4 * quarter..].get(..PROBE_BYTES) else { return false };
        let count = |bytes: &[u8]| probe.iter().filter(|byte| bytes.contains(byte)).count();
        memchr::memchr2(b'\n', b'\r', probe).is_none()
            && count(b";:{}()=<>") > PROBE_BYTES / 30
            && count(b" ") < PROBE_BYTES / 12
    };
    [0, 1, 2, 3].into_iter().filter(is_dense).count() >= 2
        && text.len() > memchr::memchr_iter(b'\n', text).count() * PROBE_BYTES / 2
}
