//! Extraction of code cells.

use serde_json::{Value, json};
use twinspot_engine::lex::Lexed;
use twinspot_engine::lex::notebook::{Notebook, extract, lex_cells};

use super::check_invariants;

fn code(source: Value) -> Value {
    json!({"cell_type": "code", "outputs": [{"text": ["out\n", "put"]}], "source": source})
}

fn cells(notebook: &Notebook) -> Vec<(u32, &str)> {
    notebook.cells.iter().map(|cell| (cell.number, &notebook.text[cell.bytes.clone()])).collect()
}

/// Lexes the cells and checks what must hold for any notebook.
pub fn lex_checked(notebook: &Notebook) -> Lexed {
    let line_at = |offset: usize| notebook.text[..offset].matches('\n').count() as u32;
    for cell in &notebook.cells {
        assert_eq!(cell.lines, line_at(cell.bytes.start)..line_at(cell.bytes.end));
    }
    let mut lexed = Lexed::default();
    lex_cells(&notebook.text, &notebook.cells, &mut lexed);
    check_invariants(&notebook.text, &lexed);
    lexed
}

#[test]
fn source_lines_keep_their_line_in_the_file() {
    let prose = json!({"cell_type": "markdown", "source": ["text"]});
    let stored =
        json!({"cells": [prose, code(json!(["one\n", "two"])), code(json!([])), code(json!("three\n"))]});
    let file = format!("{stored:#}");
    let notebook = extract(&file).unwrap();
    assert_eq!(cells(&notebook), [(2, "one\ntwo\n"), (4, "three\n")]);
    for word in ["one", "two", "three"] {
        let line_in = |text: &str| text.lines().position(|line| line.contains(word));
        assert_eq!(line_in(&notebook.text), line_in(&file));
    }
}

#[test]
fn cells_of_a_notebook_on_one_line_follow_each_other() {
    let stored = json!({"cells": [code(json!("a\r\nb")), code(json!(["c", "d"]))]});
    assert_eq!(extract(&stored.to_string()).unwrap().text, "a\nb\ncd\n");
}

#[test]
fn format_three_is_read() {
    let stored = json!({"worksheets": [{"cells": [{"cell_type": "code", "input": ["a"]}]}]});
    assert_eq!(cells(&extract(&stored.to_string()).unwrap()), [(1, "a\n")]);
}

#[test]
fn the_kernel_decides_the_language() {
    let cases = [
        (json!({"kernelspec": {"language": "R"}}), "r"),
        (json!({"kernelspec": {"name": "j"}, "language_info": {"name": "julia"}}), "julia"),
        (json!({"kernelspec": {"language": "unheard-of"}}), "clike"),
        (json!(null), "python"),
    ];
    for (metadata, expected) in cases {
        let stored = json!({"cells": [code(json!("a"))], "metadata": metadata});
        assert_eq!(extract(&stored.to_string()).unwrap().cells[0].language.name, expected);
    }
}

#[test]
fn magics_and_damage_stay_in_their_cell() {
    let sources = ["!echo it's\n%time a = '''", "%%bash\necho $#", "%%time\nb = '''c'''"];
    let notebook = extract(&json!({"cells": sources.map(|source| code(json!(source)))}).to_string()).unwrap();
    let lexed = lex_checked(&notebook);
    let regions = lexed
        .regions
        .iter()
        .map(|region| (region.language.name, lexed.tokens[region.tokens.end - 1].text(&notebook.text)));
    assert_eq!(regions.collect::<Vec<_>>(), [("python", "'''"), ("bash", "$#"), ("python", "'''c'''")]);
}

#[test]
fn what_is_no_notebook_is_refused_with_the_cause() {
    assert!(extract("{\"cells\": [\n<<<<<<< HEAD").unwrap_err().contains("line 2"));
    assert!(extract("{}").unwrap_err().contains("no cells"));
    assert!(extract(&json!({"cells": [code(json!(5))]}).to_string()).unwrap_err().contains("cell 1"));
    assert!(extract("").unwrap().cells.is_empty());
}
