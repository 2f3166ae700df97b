import ast
import re
import subprocess
import sys

import pytest

from tests.conftest import ROOT

# A part imports only from the rows above it.
ROWS = [["lbg"], ["signals"], ["studies"], ["experiment"], ["wording"], ["player"]]
ROWS += [["charts", "exports"], ["lessons", "homework"]]
MAY_IMPORT = {
    part: {name for above in ROWS[: k + 1] for name in above}
    for k, row in enumerate(ROWS)
    for part in row
} | {"signals": set()}
# The sole exception: a notebook asks a Run to show itself. It is imported only when that happens.
EXCEPTION = "lbg/record/run.py", "vqviz.exports.web_page"


def imports(part):
    for path in (ROOT / "vqviz" / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level
                if (path.relative_to(ROOT / "vqviz").as_posix(), node.module) == EXCEPTION:
                    assert node.col_offset, "it must stay inside its function"
                elif node.module == "vqviz":
                    yield from (f"vqviz.{alias.name}" for alias in node.names)
                else:
                    yield node.module
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    names = [name.split(".") for name in imports(part)]
    assert {name[1] for name in names if name[0] == "vqviz"} <= MAY_IMPORT[part] | {part, "limits"}
    outside = {name[0] for name in names} - set(sys.stdlib_module_names) - {"vqviz"}
    assert not outside & {"streamlit"}
    assert part != "lbg" or outside == {"numpy", "numba", "llvmlite"}  # llvmlite is part of numba


def test_the_library_loads_no_streamlit():
    script = "import sys; from vqviz import *; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_nothing_is_ever_unpickled():
    for path in (ROOT / "vqviz").rglob("*.py"):
        assert not re.search(
            r"import pickle|np\.load\(|read_pickle|cache_data", path.read_text("utf-8")
        )
