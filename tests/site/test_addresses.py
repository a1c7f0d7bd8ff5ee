import socket
from types import SimpleNamespace

import psutil

from snakeyard.site import addresses


def test_others_are_told_each_connected_network_but_loopback(monkeypatch):
    def has(*hosts):
        families = (socket.AF_INET6 if ":" in host else socket.AF_INET for host in hosts)
        return [SimpleNamespace(family=f, address=h) for f, h in zip(families, hosts, strict=True)]

    def told(host):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = SimpleNamespace(family=family, getsockname=lambda: (host, 8000))
        return addresses.for_others(listener)

    networks = {
        "lo": has("127.0.0.1", "::1"),
        "wifi": has("192.168.1.20", "fd00::20", "fe80::20%wifi"),
        "unplugged": has("10.0.0.5"),
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in networks}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: networks)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    assert told("0.0.0.0") == {"http://192.168.1.20:8000": "wifi"}
    assert told("::") == {"http://[fd00::20]:8000": "wifi"}
    assert told("127.0.0.1") == {}
