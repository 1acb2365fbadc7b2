//! The EDN report: similar functions under `:candidates`, token clones under `:clones`.

use std::io::{self, Write};

use serde_json::Value;

use super::text::write_joined;
use crate::clone::{Kind, Pair};
use crate::report::Report;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (functions, clones): (Vec<&Pair>, _) = report.pairs.iter().partition(|pair| pair.kind == Kind::Ast);
    out.write_all(b"{:candidates [\n")?;
    write_joined(&functions, "", out, |pair, text| write_candidate(report, pair, text))?;
    out.write_all(b"]\n :clones [\n")?;
    write_joined(&clones, "", out, |pair, text| write_clone(report, pair, text))?;
    out.write_all(b"]}\n")
}

fn write_candidate(report: &Report, pair: &Pair, text: &mut Vec<u8>) -> io::Result<()> {
    writeln!(text, " {{:score {:?}", pair.score().unwrap_or(1.0))?;
    write_sides(report, pair, "language", text)?;
    for (side, function) in ["left", "right"].iter().zip(pair.functions.iter().flat_map(|both| &**both)) {
        write!(text, "\n  :{side}-nodes {}", function.nodes)?;
    }
    writeln!(text, "}}")
}

fn write_clone(report: &Report, pair: &Pair, text: &mut Vec<u8>) -> io::Result<()> {
    writeln!(text, " {{:kind :{}", pair.kind.label())?;
    write_sides(report, pair, "format", text)?;
    if let Some((method, score)) = pair.kind.method().zip(pair.score()) {
        write!(text, "\n  :method :{method}\n  :score {score:?}")?;
    }
    writeln!(text, "\n  :tokens {}}}", pair.tokens)
}

fn write_sides(report: &Report, pair: &Pair, format_key: &str, text: &mut Vec<u8>) -> io::Result<()> {
    // EDN strings have Java's escapes, which include all that JSON output uses.
    let quoted = |text: &str| Value::from(text);
    write!(text, "  :{format_key} {}", quoted(&report.stream(pair.original).format.name))?;
    for (key, side) in ["left", "right"].iter().zip(pair.sides()) {
        let source = report.source(side);
        let (name, (start, end)) = (quoted(&source.file.name), source.line_range(side).into_inner());
        write!(text, "\n  :{key} {{:file {name}, :start-line {start}, :end-line {end}}}")?;
    }
    Ok(())
}
