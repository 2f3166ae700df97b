"""Installed away from the checkout, in a clean environment. This downloads the dependencies."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Server

UV = sys.executable, "-m", "uv"  # it installs in seconds what takes pip a minute


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a path with spaces")
    run(*UV, "venv", "--python", sys.executable, folder / "env")
    return folder, folder / "env" / ("Scripts" if os.name == "nt" else "bin")


def committed_copy(folder):
    """The files as they are now, committed or not, in a repository of their own."""
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "copy"]):
        run("git", *arguments, cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_starts_the_whole_app(environment, tmp_path, visit, origin):
    folder, scripts = environment
    if origin == "wheel":
        run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
    source = next(tmp_path.glob("*.whl"), None) or f"git+{committed_copy(tmp_path).as_uri()}"
    run(*UV, "pip", "install", "--python", folder / "env", "--reinstall-package", "vqviz", source)

    env = os.environ.copy()
    if origin == "git":  # as in a read-only install: numba finds nowhere to keep compiled code
        env["NUMBA_CACHE_LOCATOR_CLASSES"] = "UserProvidedCacheLocator"
        env.pop("NUMBA_CACHE_DIR", None)
    (folder / "t.csv").write_text("0\n2\n10\n")
    printed = run(scripts / "vqviz", "train", "t.csv", "--size", 2, "--json", cwd=folder, env=env)
    assert json.loads(printed)["codebook"] == [[10], [1]]

    with Server([scripts / "vqviz", "--headless", "--port"], cwd=folder, env=env) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]
        expect(
            visit(f"{server.url}/lessons").get_by_role("heading", name="Two pictures")
        ).to_be_visible()
        expect(visit(f"{server.url}/speech?data=ru&size=4").locator("audio")).to_have_count(2)
