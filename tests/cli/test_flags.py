"""How the command line is read."""

import json

import pytest
import twinspot


def merged(project, *arguments):
    return json.loads(project.run("--debug", *arguments).stdout)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "-k 70 -l 3 -x 900 -m strict",
            {"min_tokens": 70, "min_lines": 3, "max_lines": 900, "mode": "strict"},
        ),
        ("-k70 -l=3 --threshold=2.5%", {"min_tokens": 70, "min_lines": 3, "threshold": 2.5}),
        ("-m strict --skip-comments", {"mode": "weak"}),
        ("-z 0.5KB", {"max_size": 512}),
        ("-i a,**/*.{js,ts} -i b", {"ignore": ["a", "**/*.{js,ts}", "b"]}),
        (r"--ignore-pattern x{1,2},[,;]y,\{,z", {"ignore_pattern": ["x{1,2}", "[,;]y", r"\{", "z"]}),
        ("-r full,json -r consoleFull", {"reporters": ["console-full", "json"]}),
        ("-r gitlab", {"reporters": ["codeclimate"]}),
        ("--formats-exts go:g1,g2;c:c1", {"formats_exts": [["go", ["g1", "g2"]], ["c", ["c1"]]]}),
        (
            "--cross-formats js-ts;c,cpp",
            {"cross_formats": [["javascript", "jsx", "typescript", "tsx"], ["c", "cpp"]]},
        ),
        ("--similarity", {"similarity": 0.8}),
        ("--similarity .85", {"similarity": 0.85}),
        ("--similarity=1 --exit-code", {"similarity": 1, "exit_code": 1}),
        ("--exit-code 7 --fail-on-new-clones -s", {"exit_code": 7, "fail_on_new_clones": 0, "silent": True}),
        ("--ignore-identifiers=blind", {"ignore_identifiers": "blind"}),
        (
            "--exitCode 3 --ignoreCase --skipLocal -g -v",
            {"exit_code": 3, "ignore_case": True, "skip_local": True},
        ),
        ("--follow-symlinks -n --noTips", {"follow_symlinks": False, "tips": False}),
        ("--no-presets --no-preset a,b", {"presets": False, "no_preset": ["a", "b"]}),
        ("--ignore-pattern --verbose", {"ignore_pattern": ["--verbose"]}),
    ],
)
def test_flags_become_options(project, arguments, expected):
    options = merged(project, *arguments.split())
    assert {name: options[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("flag", "name", "value"),
    [
        ("--similarity", "similarity", 0.8),
        ("--ignore-identifiers", "ignore_identifiers", "consistent"),
        ("--exit-code", "exit_code", 1),
    ],
)
def test_a_path_after_an_optional_value_stays_a_path(project, flag, name, value):
    project.write({"blind/a.js": ""})
    options = merged(project, flag, "blind")
    assert (options[name], options["paths"]) == (value, [str(project.root / "blind")])


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("--min-token 5", 2, "--min-tokens"),
        ("--min-tokens fifty", 2, '--min-tokens must be a positive integer, got "fifty"'),
        ("--min-tokens 99999999999", 2, "--min-tokens must be at most"),
        ("-k 5 -k 6", 2, "--min-tokens is given 2 times"),
        ("--threshold nan", 2, "--threshold must be a percentage"),
        ("--similarity 85", 2, "such as 0.85"),
        ("--similarity --no-similarity", 2, "cannot be used together"),
        ("--exit-code 300", 2, "at most 255"),
        ("--min-lines", 2, "requires an argument"),
        ("--list --debug", 2, "cannot be used together"),
        ("--dead-code", 2, "--dead-code is not supported"),
        ("--semantic-model=x", 2, "--semantic-model is not supported"),
        ("--max-size big", 1, "--max-size must be a size"),
        ("--mode strct", 1, 'did you mean "strict"?'),
        ("-r jsn", 1, 'did you mean "json"?'),
        ("--ignore-identifiers blind", 1, "did you mean --ignore-identifiers=blind?"),
        ("--kind copied", 1, "--kind"),
        ("-f js", 1, '--format: unknown format "js"'),
        ("-i [", 1, "--ignore: invalid glob"),
        ("--ignore-pattern (", 1, "--ignore-pattern: "),
        ("--report-name ../x", 1, "without a folder"),
        ("--skip-isolated a", 1, "two or more"),
        ("--formats-exts es6", 1, "javascript:es,es6"),
        ("missing", 1, "path does not exist: missing"),
        ("-c missing.json", 1, "missing.json"),
    ],
)
def test_a_wrong_flag_gets_one_line(project, arguments, code, words):
    result = project.run(*arguments.split(), code=code)
    assert words in result.stderr
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)


def test_retired_flags_warn_and_store_path_is_the_cache(project):
    result = project.run("--debug", "--store", "leveldb", "--store-path", "kept")
    assert "--store is ignored" in result.stderr
    assert json.loads(result.stdout)["cache_dir"] == str(project.root / "kept")


def test_a_kind_that_is_not_searched_for_warns(project):
    assert "--kind gap finds nothing without --max-gap-lines" in project.run("--kind", "gap").stderr
    assert "finds nothing" not in project.run("--kind", "gap", "--max-gap-lines", "1").stderr


def test_version_list_and_help(project):
    assert project.run("-V").stdout == f"twinspot {twinspot.__version__}\n"
    assert "javascript" in project.run("--list").stdout.splitlines()
    text = project.run("--help").stdout
    assert text.index("Detection:") < text.index("-k, --min-tokens N") < text.index("Gates:")
    assert "twinspot init" in project.run("init", "-h").stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("--thresh", "--threshold"),
        ("-r json,sil", "json,silent"),
        ("--mode s", "strict"),
        ("rat", "ratchet"),
        ("--mode=s", "--mode=strict"),
        ("-f go,javasc", "go,javascript"),
        ("--no-preset dj", "django"),
    ],
)
def test_shell_completion(project, words, offered):
    shell = {"_TWINSPOT_COMPLETE": "bash_complete", "COMP_WORDS": f"twinspot {words}"}
    result = project.run(env=shell | {"COMP_CWORD": str(len(words.split()))})
    assert f"plain,{offered}" in result.stdout.splitlines()


@pytest.mark.parametrize("flag", ["--similarity", "--ignore-identifiers", "--history"])
def test_a_path_is_completed_after_an_optional_value(project, flag):
    shell = {"_TWINSPOT_COMPLETE": "bash_complete", "COMP_WORDS": f"twinspot {flag} b", "COMP_CWORD": "2"}
    assert project.run(env=shell).stdout == "file,b\n"


def test_a_folder_named_like_a_subcommand_is_scanned(project, block):
    project.write({"init/a.js": block(), "init/b.js": block()})
    result = project.run("init", "-s")
    assert "Found 1 exact clones" in result.stdout
    assert "twinspot --init" in result.stderr
    assert not (project.root / ".jscpd.json").exists()
    project.run("--init")
    assert (project.root / ".jscpd.json").exists()
