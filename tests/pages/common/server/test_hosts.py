"""Which host names the server answers to, under each of the manual's ways to start it."""

import asyncio
import socket

import pytest
from streamlit import config

from pages.common.server.hosts import own_hosts_only

PROXY = {"browser.serverAddress": "prices.example.com"}
OPEN = {"server.address": "0.0.0.0"}


def is_served(host, kind):
    served, sent = [], []

    async def app(scope, receive, send):
        served.append(scope)

    async def send(message):
        sent.append(message)

    scope = {"type": kind, "headers": [(b"host", host.encode())]}
    asyncio.run(own_hosts_only(app)(scope, None, send))
    assert bool(served) != bool(sent)
    return bool(served)


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("settings", "host", "expected"),
    [
        ({}, "localhost:8501", True),
        ({}, "127.0.0.1:8501", True),
        ({}, "[::1]:8501", True),
        ({}, "stranger.example:8501", False),
        ({}, "localhost.stranger.example", False),
        ({}, "192.0.2.7:8501", False),
        ({}, "", False),
        ({}, "[", False),
        (PROXY, "Prices.example.com", True),
        (PROXY, "stranger.example", False),
        (OPEN, "192.0.2.7:8501", True),
        (OPEN, f"{socket.gethostname()}:8501", True),
        (OPEN, "stranger.example:8501", False),
        ({"server.allowedHosts": ["*.office.example"]}, "prices.office.example", True),
    ],
)
def test_only_its_own_names_are_served(settings, host, expected, kind):
    settings = {"server.address": "127.0.0.1"} | settings
    before = {name: config.get_option(name) for name in settings}
    try:
        for name, value in settings.items():
            config.set_option(name, value)
        assert is_served(host, kind) == expected
    finally:
        for name, value in before.items():
            config.set_option(name, value)
