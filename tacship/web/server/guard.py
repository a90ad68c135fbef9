"""What every request must pass before it reaches a route, and the headers of every response."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tacship.web.messages import Listen
from tacship.web.server.connections import Connections
from tacship.web.server.rates import RateLimit

REFUSAL = "This is not the table's link. Ask your GM for the code, and scan it again."
TOO_FAST = "That is too fast. Wait a moment."
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
#: No public name server answers for these, so no web site can go by them.
_LOOPBACK_NAMES = ("localhost", "table.test")


class Guard:
    """Checks the token, Host, Origin and rate. The routes see the token as their root path."""

    def __init__(self, app: ASGIApp, listen: Listen, connections: Connections) -> None:
        self._app, self._listen, self._connections = app, listen, connections
        self._rate = RateLimit(burst=600, a_second=100)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if refusal := self._refusal(scope):
            refusal.headers["connection"] = "close"
            await refusal(scope, receive, send_with_headers)
        else:
            self._connections.mark_used(scope["client"])
            inside = {**scope, "root_path": f"/{self._listen.token}"}
            await self._app(inside, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if not (
            self._has_token(scope["path"])
            and headers.get("host", "").lower() in self._hosts(*scope["server"])
            and _is_from_our_page(scope["method"], headers)
        ):
            return PlainTextResponse(REFUSAL, 403)
        if not self._rate.allows(scope["client"][0]):
            return JSONResponse({"error": TOO_FAST}, 429)
        return None

    def _has_token(self, path: str) -> bool:
        given = path[1:].partition("/")[0].encode(errors="replace")
        return path.startswith("/") and secrets.compare_digest(given, self._listen.token.encode())

    def _hosts(self, address: str, port: int) -> list[str]:
        """Any other Host is a web site that has pointed its own name at this machine."""
        names = [address, self._listen.host.lower()]
        if address.startswith("127.") or address == "::1":
            names += _LOOPBACK_NAMES
        names = [f"[{name}]" if ":" in name else name for name in names]
        with_port = [f"{name}:{port}" for name in names]
        return with_port + names if port == 80 else with_port


def _is_from_our_page(method: str, headers: Headers) -> bool:
    """A browser gives the Origin of every POST, and of a GET from another site's script."""
    origin = headers.get("origin")
    if origin is None:
        return method in ("GET", "HEAD")
    return origin == f"http://{headers['host'].lower()}"
