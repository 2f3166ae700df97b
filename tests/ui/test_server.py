import socket
from types import SimpleNamespace

import psutil
import pytest
from streamlit.web import cli

from vqviz.cli import main
from vqviz.ui import memory, warm

ADAPTERS = {
    "loopback": (True, "127.0.0.1"),
    "unplugged": (False, "198.51.100.4"),
    "self-assigned": (True, "169.254.3.9"),
    "wireless": (True, "192.0.2.7"),
}


@pytest.fixture
def start(monkeypatch):
    """Runs the command up to where Streamlit would start, and returns Streamlit's flags."""

    def flags_for(*arguments, adapters=ADAPTERS):
        states = {name: SimpleNamespace(isup=up) for name, (up, _) in adapters.items()}
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, (_, address) in adapters.items()
        }
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        flags = []
        monkeypatch.setattr(cli, "main", lambda words, prog_name: flags.extend(words[2:]))
        return None if main(arguments) else flags

    monkeypatch.setattr(warm, "warm_up", lambda: None)
    monkeypatch.setattr(warm, "at_launch", lambda: None)
    monkeypatch.setattr(memory, "server", memory.Memory(0))
    return flags_for


def test_the_room_gets_a_working_address_and_the_teacher_localhost(start, capsys):
    flags = start("--room", "--port", "9000")
    assert capsys.readouterr().out.endswith("at http://192.0.2.7:9000/\n")
    wanted = {"--server.address=0.0.0.0", "--server.allowedHosts=192.0.2.7"}
    assert wanted | {"--browser.serverAddress=localhost"} < set(flags)
    assert not any(text in flag for flag in flags for text in ("*", "169.254", "198.51"))


def test_the_printed_port_is_the_one_served(start, capsys):
    (port,) = [flag.split("=")[1] for flag in start("--room") if "server.port" in flag]
    assert f":{port}/" in capsys.readouterr().out


def test_a_room_needs_a_network(start, capsys):
    assert start("--room", adapters={"self-assigned": ADAPTERS["self-assigned"]}) is None
    assert "no network" in capsys.readouterr().err


def test_a_host_name_does_not_open_the_app_to_the_network(start):
    assert start() == []
    flags = start("--host", "vq.example.edu", "--base-path", "/vq/", "--memory", "4")
    assert {"--server.allowedHosts=vq.example.edu", "--server.baseUrlPath=vq"} < set(flags)
    assert not any("server.address" in flag for flag in flags)
    assert memory.server.budget == 4 * 2**30


@pytest.mark.parametrize(
    "option, value",
    [("--host", "*"), ("--host", "https://a.edu/vq"), ("--base-path", "a b"), ("--memory", "2G")],
)
def test_a_bad_option_is_named(start, capsys, option, value):
    assert start(option, value) is None
    assert repr(value) in capsys.readouterr().err
