"""The schema and the reference follow the option declarations."""

import json
from pathlib import Path

import jsonschema
import pytest
from twinspot.cli.generate import GENERATED, schema_text
from twinspot.config.keys import Settings
from twinspot.errors import Error

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", GENERATED)
def test_generated_files_are_current(path):
    committed = (ROOT / path).read_text(encoding="utf-8")
    assert committed == GENERATED[path](), "run: python -m twinspot.cli.generate"


def test_the_command_prints_a_valid_schema(project):
    schema = json.loads(project.run("--config-schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    assert schema["properties"]["minTokens"]["default"] == 50


@pytest.mark.parametrize(
    ("config", "valid"),
    [
        ({"threshold": 3, "minTokens": 70, "ignore": ["a"], "reporters": ["full"], "gitignore": True}, True),
        ({"maxSize": "100kb", "ignoreIdentifiers": True, "exitCode": 0, "crossFormats": "js-ts"}, True),
        ({"overrides": [{"paths": ["tests"], "threshold": 9}], "noSymlinks": True, "version": 1}, True),
        ({"minTokens": 0}, False),
        ({"similarity": 2}, False),
        ({"maxSize": "big"}, False),
        ({"reporters": ["jsn"]}, False),
        ({"overrides": [{"paths": ["tests"], "threshold": "high"}]}, False),
    ],
)
def test_the_schema_agrees_with_the_checks(config, valid):
    assert jsonschema.Draft7Validator(json.loads(schema_text())).is_valid(config) == valid
    if valid:
        assert Settings(config, "config").warnings == []
    else:
        with pytest.raises(Error):
            Settings(config, "config")
