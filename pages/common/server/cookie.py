"""The secret that tells one browser from another. No page address ever carries it."""

import re
import secrets

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_NAME = "homeworth"
# Browsers keep a cookie for 400 days at most. Each visit starts them again.
_ATTRIBUTES = f"Path=/; Max-Age={400 * 24 * 3600}; SameSite=Lax; HttpOnly"


def browser_secret() -> str:
    if "secret" not in st.session_state:
        st.session_state["secret"] = _sound_or_new(st.context.cookies.get(_NAME))
    return str(st.session_state["secret"])


def with_cookie(app: ASGIApp, /) -> ASGIApp:
    """Sends the cookie with each page. One set by a script would last only a week in Safari."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in HTTPConnection(scope).headers.get(
            "accept", ""
        ):
            return await app(scope, receive, send)
        cookie = _cookie(HTTPConnection(scope))

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"set-cookie", cookie.encode())]
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return serve


def _cookie(request: HTTPConnection) -> str:
    secure = "; Secure" if request.url.scheme == "https" else ""
    return f"{_NAME}={_sound_or_new(request.cookies.get(_NAME))}; {_ATTRIBUTES}{secure}"


def _sound_or_new(held: str | None) -> str:
    is_sound = isinstance(held, str) and re.fullmatch("[0-9a-f]{64}", held)
    return str(held) if is_sound else secrets.token_hex(32)
