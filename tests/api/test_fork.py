"""What was made before a fork works in the child."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

PRELUDE = """
import gc, os, signal, threading, twinspot
report, index, code = twinspot.scan("."), twinspot.Index("."), open("a.js").read()

def count():
    return [
        len(report.clones),
        len(report.families),
        index.check_snippet(code, "javascript").total.clones > 0,
        twinspot.scan(".").total.clones,
    ]

def in_child(work):
    if not (child := os.fork()):
        signal.alarm(60)
        os._exit(0 if work() else 1)
    return os.waitpid(child, 0)[1] == 0
"""


def run(project, block, code):
    project.write({"a.js": block(), "b.js": block()})
    done = subprocess.run([sys.executable, "-c", PRELUDE + code], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


def test_children_and_grandchildren_use_and_drop_what_they_inherit(project, block):
    code = """
def drop():
    global report, index
    del report, index
    return gc.collect() >= 0

works = lambda: count() == [1, 1, True, 1]
assert in_child(lambda: works() and in_child(works)) and in_child(drop) and works()
"""
    run(project, block, code)


def test_a_fork_while_another_thread_uses_the_index(project, block):
    code = """
def query():
    while not done.is_set():
        index.check_snippet(code * 20, "javascript")

done = threading.Event()
(thread := threading.Thread(target=query)).start()
results = [in_child(lambda: count() == [1, 1, True, 1]) for _ in range(10)]
done.set()
assert all(results)
"""
    run(project, block, code)
