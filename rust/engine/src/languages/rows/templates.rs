//! Template languages: markup with islands of code, lexed by the language they most resemble.

use super::*;

const JINJA: Syntax = Syntax::prose(&[
    block("{#", "#}"),
    block("{% comment %}", "{% endcomment %}"),
    HTML_COMMENT,
    island("{{", "}}", "python"),
    island("{%", "%}", "python"),
    TAG,
]);

const HANDLEBARS: Syntax = Syntax::prose(&[
    block("{{!--", "--}}"),
    block("{{!", "}}"),
    HTML_COMMENT,
    island("{{", "}}", "clike"),
    TAG,
]);

const LIQUID: Syntax = Syntax::prose(&[
    block("{% comment %}", "{% endcomment %}"),
    block("{%- comment -%}", "endcomment -%}"),
    block("{% #", "%}"),
    HTML_COMMENT,
    island("{{", "}}", "python"),
    island("{%", "%}", "python"),
    TAG,
]);

const RAZOR: Syntax = Syntax::prose(&[
    block("@*", "*@"),
    HTML_COMMENT,
    scan("@{", Scanner::Expression("csharp")),
    scan("@code {", Scanner::Expression("csharp")),
    scan("@functions {", Scanner::Expression("csharp")),
    TAG,
]);

const fn template(name: &'static str, extensions: &'static [&'static str], syntax: Syntax) -> Language {
    row(name, extensions, syntax).with_purpose(Purpose::Markup)
}

pub(super) const ROWS: &[Language] = &[
    template(
        "aspnet",
        &["asp", "aspx"],
        Syntax::prose(&[block("<%--", "--%>"), HTML_COMMENT, island("<%", "%>", "clike"), TAG]),
    ),
    template(
        "cfml",
        &["cfm"],
        Syntax::prose(&[
            nested("<!---", "--->"),
            HTML_COMMENT,
            island("<cfscript>", "</cfscript>", "cfscript"),
            TAG,
        ]),
    ),
    template("django", &["j2", "jinja", "jinja2"], JINJA).with_aliases(&["nunjucks"]).with_keywords(
        "and as block elif else endblock endfor endif endmacro extends false for if import in \
             include is macro none not or set true with",
    ),
    template(
        "erb",
        &["erb", "rhtml"],
        Syntax::prose(&[block("<%#", "%>"), HTML_COMMENT, island("<%", "%>", "ruby"), TAG]),
    )
    .with_keywords("and case do else elsif end false if nil not or true unless when yield"),
    template(
        "ftl",
        &["ftl", "ftlh"],
        Syntax::prose(&[
            block("<#--", "-->"),
            HTML_COMMENT,
            scan("${", Scanner::Expression("clike")),
            island("<#", ">", "clike"),
            TAG,
        ]),
    )
    .with_aliases(&["freemarker"])
    .with_keywords("as assign else elseif false function if import include list macro return true"),
    template(
        "haml",
        &["haml"],
        Syntax::prose(&[indented("-#"), indented("/"), DOUBLE.holes(&["#{"]), DETACHED_SINGLE]),
    )
    .with_indentation_counting(true),
    template("handlebars", &["handlebars", "hb", "hbs"], HANDLEBARS)
        .with_aliases(&["mustache"])
        .with_keywords("as each else false if null this true unless with"),
    template("liquid", &["liquid"], LIQUID).with_keywords(
        "and assign capture case contains else elsif endcapture endcase endfor endif endunless \
             false for if in include nil or render true unless when",
    ),
    template(
        "pug",
        &["jade", "pug"],
        Syntax::prose(&[indented("//-"), indented("//"), DOUBLE, DETACHED_SINGLE, BACKTICK]),
    )
    .with_indentation_counting(true),
    template("razor", &["cshtml", "razor"], RAZOR).with_keywords(
        "await class else false for foreach if in new null private public return true using var \
             void while",
    ),
    template(
        "smarty",
        &["smarty", "tpl"],
        Syntax::prose(&[
            block("{*", "*}"),
            block("{{/*", "*/}}"),
            HTML_COMMENT,
            scan("{", Scanner::Expression("clike")),
            TAG,
        ]),
    )
    .with_keywords("as assign block else elseif false foreach foreachelse if include null section true"),
    template(
        "soy",
        &["soy"],
        Syntax::prose(&[
            SLASHES.at(Placement::WordStart),
            SLASH_STAR,
            HTML_COMMENT,
            scan("{", Scanner::Expression("clike")),
            TAG,
        ]),
    )
    .with_keywords(
        "and call case default else elseif false for foreach if in let msg namespace not null or \
             param switch template true",
    ),
    template(
        "tt2",
        &["tt2"],
        Syntax::prose(&[block("[%#", "%]"), HTML_COMMENT, island("[%", "%]", "python"), TAG]),
    )
    .with_keywords(
        "BLOCK CASE ELSE ELSIF END FILTER FOREACH IF IN INCLUDE MACRO PROCESS SET SWITCH UNLESS USE \
             WHILE WRAPPER",
    ),
    template("twig", &["twig"], JINJA).with_keywords(
        "and as block else elseif embed endblock endfor endif endmacro extends false for if import \
             in include is macro not null or set true with",
    ),
    template(
        "velocity",
        &["vtl"],
        Syntax::prose(&[
            line("##"),
            block("#*", "*#"),
            HTML_COMMENT,
            DOUBLE.doubled(),
            DETACHED_SINGLE.doubled(),
            TAG,
        ]),
    ),
    template("xeora", &[], Syntax::prose(&[HTML_COMMENT, TAG])),
];
