"""Install the one wheel of a folder in a clean environment outside the checkout, and use it.

Usage: python .ci/check_wheel.py FOLDER
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import venv
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

CHECKOUT = Path(__file__).resolve().parent.parent
TIMEOUT_SECONDS = 120

FUNCTION = """\
def {name}(orders, {rate}):
    total = 0
    for order in orders:
        if order.cancelled:
            continue
        price = order.quantity * order.unit_price
        {extra}
        total += price + price * {rate}
    return round(total, 2)
"""


def expect(condition: bool, problem: str) -> None:
    if not condition:
        raise SystemExit(f"wheel check failed: {problem}")


def check_contents(wheel: Path) -> None:
    """Every file of the Python package and of the skills is in the wheel."""
    expect("-abi3-" in wheel.name, f"{wheel.name} is not an abi3 wheel")
    tracked = subprocess.check_output(["git", "ls-files", "python", "skills/*/*"], cwd=CHECKOUT, text=True)
    wanted = {
        name.removeprefix("python/") if name.startswith("python/") else f"twinspot/bundled/{name}"
        for name in tracked.splitlines()
    }
    with zipfile.ZipFile(wheel) as archive:
        present = set(archive.namelist())
    expect(wanted <= present, f"missing files: {sorted(wanted - present)}")
    expect(any(name.endswith("licenses/LICENSE") for name in present), "no licence")


def install(wheel: Path, environment: Path) -> Path:
    venv.create(environment, with_pip=True)
    scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")
    pip = [str(scripts / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-compile", wheel], check=True)
    return scripts / "twinspot"


def check_scan(twinspot: Path, project: Path) -> None:
    (project / "billing.py").write_text(FUNCTION.format(name="bill", rate="tax", extra=""))
    (project / "quotes.py").write_text(FUNCTION.format(name="quote", rate="fee", extra="price -= 1"))
    # The presets are compiled in. Without them this copy would be a second pair.
    (project / "node_modules").mkdir()
    shutil.copy(project / "billing.py", project / "node_modules")
    subprocess.run([twinspot, "--similarity", "--no-cache", "-r", "json,html"], cwd=project, check=True)
    report = json.loads((project / "report" / "jscpd-report.json").read_bytes())
    methods = [pair.get("method") for pair in report["duplicates"]]
    expect(methods == ["ast"], f"expected one pair of similar functions, found {methods}")
    expect(b"billing.py" in (project / "report" / "jscpd-report.html").read_bytes(), "empty HTML report")


def check_git(twinspot: Path, project: Path) -> None:
    """The gate, blame and history, which hand paths to git, and a name that no Windows code page holds."""
    folder = project / "repository" / "src"
    folder.mkdir(parents=True)
    code = FUNCTION.format(name="bill", rate="tax", extra="price -= order.discount * order.quantity")
    (folder / "billing.py").write_text(code)
    git = [
        "git",
        "-c",
        "user.name=Check",
        "-c",
        "user.email=check@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Bill"]):
        subprocess.run([*git, *command], cwd=folder.parent, check=True)
    (folder / "請求.py").write_text(code)
    flags = [
        "--baseline-from-ref=HEAD",
        "--fail-on-new-clones",
        "--blame",
        "--history",
        "--reporters=github,json",
    ]
    done = subprocess.run([twinspot, *flags], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8")
    expect(
        done.returncode == 1 and "::error file=src/請求.py," in done.stdout, f"the gate said {done.stdout!a}"
    )
    report = json.loads((folder / "report" / "jscpd-report.json").read_bytes())
    expect(report["duplicates"][0]["firstFile"]["blame"]["author"] == "Check", "no author")
    expect([point["clones"] for point in report["history"]["points"]] == [0, 1], "wrong history")


@contextmanager
def serving(twinspot: Path, flag: str, project: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """A server's input and output. One that hangs is ended, which ends any read from it."""
    pipe = subprocess.PIPE
    with subprocess.Popen([twinspot, flag], cwd=project, stdin=pipe, stdout=pipe) as server:
        assert server.stdin and server.stdout
        watchdog = threading.Timer(TIMEOUT_SECONDS, server.kill)
        watchdog.start()
        try:
            yield server.stdin, server.stdout
        finally:
            server.stdin.close()
            server.wait()
            watchdog.cancel()


def initialize(**params: Any) -> bytes:
    message = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}, **params}}
    return json.dumps(message).encode()


def check_mcp(twinspot: Path, project: Path) -> None:
    request = initialize(protocolVersion="2025-11-25", clientInfo={"name": "check", "version": "1"})
    with serving(twinspot, "--mcp", project) as (to_server, from_server):
        to_server.write(request + b"\n")
        to_server.flush()
        reply = from_server.readline()
    expect(b'"tools"' in reply, f"the MCP handshake gave {reply!r}")


def check_lsp(twinspot: Path, project: Path) -> None:
    request = initialize(processId=None, rootUri=project.as_uri())
    with serving(twinspot, "--lsp", project) as (to_server, from_server):
        to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(request), request))
        to_server.flush()
        length = 0
        while header := from_server.readline().strip():
            if header.startswith(b"Content-Length:"):
                length = int(header.partition(b":")[2])
        reply = from_server.read(length)
    expect(b'"textDocumentSync"' in reply, f"the LSP handshake gave {reply!r}")


def main(folder: str) -> None:
    wheels = list(Path(folder).resolve().glob("*.whl"))
    expect(len(wheels) == 1, f"expected one wheel in {folder}, found {len(wheels)}")
    check_contents(wheels[0])
    with tempfile.TemporaryDirectory() as temporary:
        twinspot = install(wheels[0], Path(temporary, "environment"))
        project = Path(temporary, "project")
        project.mkdir()
        for check in (check_scan, check_git, check_mcp, check_lsp):
            check(twinspot, project)
    print(f"{wheels[0].name} scans, writes its HTML report, reads git and serves MCP and LSP")


if __name__ == "__main__":
    main(sys.argv[1])
