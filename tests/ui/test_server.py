from vqviz.ui.server import room_flags


def test_the_room_is_served_under_this_machines_names_only():
    flags = room_flags(["192.0.2.7"])
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=192.0.2.7"} < set(flags)
    assert not any("*" in flag for flag in flags)
