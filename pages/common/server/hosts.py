"""Refusing a request made under a stranger's host name, as DNS rebinding makes them."""

import ipaddress
import socket
from contextlib import suppress
from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_REFUSAL = (
    "Homeworth does not answer to this host name. To allow one, start Homeworth with "
    "STREAMLIT_BROWSER_SERVER_ADDRESS set to it."
)


def own_hosts_only(app: ASGIApp, /) -> ASGIApp:
    """Streamlit's own check covers only the WebSocket, and only names that are listed."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_own(HTTPConnection(scope).headers.get("host", "")):
            return await app(scope, receive, send)
        refusal = PlainTextResponse(_REFUSAL, 403) if scope["type"] == "http" else WebSocketClose()
        return await refusal(scope, receive, send)

    return serve


def _is_own(header: str) -> bool:
    try:
        host = (urlsplit(f"//{header}").hostname or "").rstrip(".")
    except ValueError:
        return False
    names = [st.get_option("browser.serverAddress"), *st.get_option("server.allowedHosts")]
    if not _is_loopback(address := st.get_option("server.address") or ""):
        # Open to other computers, which may call it by its address or by the machine's name.
        machine = socket.gethostname()
        names += [address, machine, f"{machine}.local", *([host] if _address(host) else [])]
    return _is_loopback(host) or any(fnmatch(host, name.lower()) for name in names if name)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    return None


def _is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)
