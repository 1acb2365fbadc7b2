//! One row of node kinds per grammar. Every list is separated by spaces.

/// What the comparison needs to know about one tree-sitter grammar.
#[derive(Debug)]
pub struct Syntax {
    /// The grammar's name in `tree-sitter-language-pack`.
    pub grammar: &'static str,
    /// The formats it parses.
    pub(super) formats: &'static str,
    /// Text to put before and after a function so that it parses alone. They are tried in order.
    pub(super) contexts: &'static [(&'static str, &'static str)],
    pub(super) functions: &'static str,
    /// Nodes whose named children are statements.
    pub(super) blocks: &'static str,
    /// Names that are blanked, unless their place shows a member, a type or something called.
    pub(super) variables: &'static str,
    /// Names that always count: members and types.
    pub(super) names: &'static str,
    pub(super) literals: &'static str,
    /// Nodes that make the name before them a called one.
    pub(super) arguments: &'static str,
    /// Nodes whose first named child is called, or labels the rest.
    pub(super) headed: &'static str,
    /// Nodes whose children are types, for grammars that spell types like variables.
    pub(super) types: &'static str,
    /// Nodes that say nothing of what a function does.
    pub(super) ignored: &'static str,
}

const ALONE: (&str, &str) = ("", "\n");
const IN_CLASS: (&str, &str) = ("class C {\n", "\n}\n");

const BASE: Syntax = Syntax {
    grammar: "",
    formats: "",
    contexts: &[ALONE],
    functions: "",
    blocks: "block",
    variables: "identifier",
    names: "",
    literals: "",
    arguments: "argument_list",
    headed: "",
    types: "",
    ignored: "",
};

const JAVASCRIPT: Syntax = Syntax {
    grammar: "javascript",
    formats: "javascript jsx",
    contexts: &[ALONE, IN_CLASS, ("({", "\n})\n"), ("(", "\n)\n")],
    functions: "function_declaration function_expression generator_function generator_function_declaration \
                arrow_function method_definition",
    blocks: "statement_block switch_case switch_default",
    variables: "identifier shorthand_property_identifier shorthand_property_identifier_pattern \
                statement_identifier",
    names: "property_identifier private_property_identifier",
    literals: "number string template_string regex true false jsx_text",
    arguments: "arguments",
    headed: "jsx_opening_element jsx_self_closing_element",
    ignored: "decorator",
    ..BASE
};

const TYPESCRIPT: Syntax = Syntax {
    grammar: "typescript",
    formats: "typescript",
    names: "property_identifier private_property_identifier type_identifier",
    arguments: "arguments type_arguments",
    headed: "",
    ignored: "decorator accessibility_modifier override_modifier",
    ..JAVASCRIPT
};

const C: Syntax = Syntax {
    grammar: "c",
    formats: "c",
    functions: "function_definition",
    blocks: "compound_statement case_statement",
    variables: "identifier statement_identifier",
    names: "field_identifier type_identifier",
    literals: "number_literal char_literal string_literal concatenated_string true false",
    ignored: "storage_class_specifier attribute_specifier attribute_declaration",
    ..BASE
};

static ROWS: [Syntax; 16] = [
    JAVASCRIPT,
    TYPESCRIPT,
    Syntax { grammar: "tsx", formats: "tsx", headed: JAVASCRIPT.headed, ..TYPESCRIPT },
    Syntax {
        grammar: "python",
        formats: "python",
        functions: "function_definition",
        literals: "integer float string concatenated_string true false",
        // A generator that is a call's only argument has no argument list around it.
        arguments: "argument_list generator_expression",
        headed: "keyword_argument",
        types: "type generic_type",
        ignored: "decorator line_continuation",
        ..BASE
    },
    Syntax {
        grammar: "java",
        formats: "java",
        contexts: &[IN_CLASS],
        functions: "method_declaration constructor_declaration compact_constructor_declaration",
        blocks: "block constructor_body switch_block_statement_group",
        names: "type_identifier",
        literals: "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal \
                   decimal_floating_point_literal hex_floating_point_literal character_literal \
                   string_literal true false",
        ignored: "modifiers",
        ..BASE
    },
    Syntax {
        grammar: "kotlin",
        formats: "kotlin",
        contexts: &[IN_CLASS, ALONE],
        functions: "function_declaration secondary_constructor anonymous_function anonymous_initializer",
        blocks: "statements",
        variables: "simple_identifier",
        names: "type_identifier",
        literals: "integer_literal long_literal hex_literal bin_literal unsigned_literal real_literal \
                   character_literal string_literal boolean_literal",
        arguments: "call_suffix",
        ignored: "modifiers annotation",
        ..BASE
    },
    Syntax {
        grammar: "scala",
        formats: "scala",
        functions: "function_definition",
        blocks: "block indented_block",
        names: "type_identifier",
        literals: "integer_literal floating_point_literal character_literal string \
                   interpolated_string_expression boolean_literal",
        arguments: "arguments type_arguments",
        ignored: "modifiers annotation",
        ..BASE
    },
    Syntax {
        grammar: "csharp",
        formats: "csharp",
        contexts: &[IN_CLASS, ("class C { int P {\n", "\n} }\n")],
        functions: "method_declaration constructor_declaration destructor_declaration operator_declaration \
                    conversion_operator_declaration local_function_statement accessor_declaration",
        blocks: "block switch_section",
        literals: "integer_literal real_literal character_literal string_literal verbatim_string_literal \
                   raw_string_literal interpolated_string_expression boolean_literal",
        types: "generic_name type_argument_list",
        ignored: "modifier attribute_list",
        ..BASE
    },
    Syntax {
        grammar: "go",
        formats: "go",
        contexts: &[ALONE, ("var _ = ", "\n")],
        functions: "function_declaration method_declaration func_literal",
        blocks: "statement_list",
        variables: "identifier label_name package_identifier",
        names: "field_identifier type_identifier",
        literals: "int_literal float_literal imaginary_literal rune_literal interpreted_string_literal \
                   raw_string_literal true false",
        ..BASE
    },
    Syntax {
        grammar: "rust",
        formats: "rust",
        functions: "function_item",
        variables: "identifier shorthand_field_identifier",
        names: "field_identifier type_identifier",
        literals: "integer_literal float_literal char_literal string_literal raw_string_literal \
                   boolean_literal",
        // A macro's arguments are not parsed further than their brackets.
        arguments: "arguments token_tree",
        headed: "macro_invocation tuple_struct_pattern",
        types: "scoped_identifier",
        ignored: "visibility_modifier attribute_item",
        ..BASE
    },
    C,
    Syntax {
        grammar: "cpp",
        // A `.h` file may hold either language, and this grammar reads both.
        formats: "cpp cpp-header c-header",
        contexts: &[ALONE, ("class C {\n", "\n};\n")],
        variables: "identifier statement_identifier namespace_identifier",
        literals: "number_literal char_literal string_literal concatenated_string raw_string_literal \
                   user_defined_literal true false",
        arguments: "argument_list template_argument_list",
        ..C
    },
    Syntax {
        grammar: "php",
        formats: "php",
        contexts: &[("<?php class C {\n", "\n}\n"), ("<?php ", ";\n")],
        functions: "function_definition method_declaration anonymous_function arrow_function",
        blocks: "compound_statement colon_block case_statement default_statement",
        variables: "variable_name",
        names: "name",
        literals: "integer float string encapsed_string heredoc nowdoc boolean text",
        arguments: "",
        ignored: "visibility_modifier static_modifier final_modifier attribute_list",
        ..BASE
    },
    Syntax {
        grammar: "ruby",
        formats: "ruby",
        functions: "method singleton_method",
        blocks: "body_statement block_body then else do begin ensure",
        names: "constant instance_variable class_variable global_variable hash_key_symbol",
        literals: "integer float character string chained_string string_array symbol_array regex \
                   simple_symbol delimited_symbol heredoc_beginning true false",
        ignored: "heredoc_body",
        ..BASE
    },
    Syntax {
        grammar: "swift",
        formats: "swift",
        contexts: &[IN_CLASS],
        functions: "function_declaration init_declaration deinit_declaration subscript_declaration",
        blocks: "statements",
        variables: "simple_identifier",
        names: "type_identifier",
        literals: "integer_literal hex_literal oct_literal bin_literal real_literal line_string_literal \
                   multi_line_string_literal raw_string_literal regex_literal boolean_literal",
        arguments: "call_suffix",
        ignored: "modifiers attribute",
        ..BASE
    },
    Syntax {
        grammar: "clojure",
        formats: "clojure",
        // The grammar knows only data: a definition is a list, and so is each statement in it.
        functions: "list_lit",
        blocks: "list_lit",
        variables: "sym_lit",
        names: "kwd_lit",
        literals: "num_lit char_lit str_lit regex_lit bool_lit",
        arguments: "",
        headed: "list_lit anon_fn_lit",
        ignored: "dis_expr",
        ..BASE
    },
];

/// The row for a format, if its functions can be compared.
pub fn for_format(format: &str) -> Option<&'static Syntax> {
    ROWS.iter().find(|row| row.formats.split(' ').any(|name| name == format))
}
