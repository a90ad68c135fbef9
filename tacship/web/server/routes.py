"""The routes, which the package's docstring lists."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tacship.core.models import Frozen
from tacship.session.bug_reports import report_bug
from tacship.web.server import bodies
from tacship.web.server.connections import Connections
from tacship.web.server.devices import Stream, kind_of
from tacship.web.server.guard import TOO_FAST
from tacship.web.server.hub import Hub
from tacship.web.server.rates import RateLimit
from tacship.web.server.refusals import Refused

PAGE = Path(__file__).parents[1] / "page"
LONGEST_BODY = 4096
HEARTBEAT_SECONDS = 5
_COOKIE = "device"
_OUR_COOKIE = re.compile(r"[0-9a-f]{64}")
#: Browsers keep a cookie no longer than this.
_COOKIE_SECONDS = 400 * 24 * 60 * 60
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}

Body = TypeVar("Body", bound=Frozen)
Endpoint = Callable[[Request], Awaitable[Response]]


def routes(hub: Hub, connections: Connections) -> Starlette:
    rate = RateLimit(burst=40, a_second=10)
    reported: set[type[Exception]] = {ClientDisconnect}

    def post(path: str, model: type[Body], act: Callable[[str, Body], object]) -> Route:
        async def endpoint(request: Request) -> Response:
            device = _device(request.cookies.get(_COOKIE, ""))
            if not rate.allows(device):
                raise Refused(429, TOO_FAST)
            try:
                body = model.model_validate_json(await _read_body(request))
                return JSONResponse(act(device, body) or {})
            except ValidationError:
                raise Refused(400, "That makes no sense here. Reload the page.") from None

        return Route(path, endpoint, methods=["POST"])

    async def events(request: Request) -> Response:
        cookie = request.cookies.get(_COOKIE, "")
        if not _OUR_COOKIE.fullmatch(cookie):
            cookie = secrets.token_hex(32)
        response = _EventStream(hub, connections, request, _device(cookie))
        # The path keeps it from any other server on this machine, whatever its port.
        path = f"{request.scope['root_path']}/"
        response.set_cookie(
            _COOKIE, cookie, _COOKIE_SECONDS, path=path, httponly=True, samesite="strict"
        )
        return response

    async def tv_events(request: Request) -> Response:
        return _EventStream(hub, connections, request, None)

    async def report(_: Request, error: Exception) -> Response:
        """Its output goes nowhere, so write a bug report: one of each kind, as pages try again."""
        if type(error) not in reported:
            reported.add(type(error))
            report_bug(error, "a player's request")
        return JSONResponse({"error": "That hit a bug in tacship. Tell your GM."}, 500)

    listed = [
        Route("/events", events),
        Route("/tv-events", tv_events),
        post("/join", bodies.Join, hub.join),
        post("/preview", bodies.Preview, hub.preview),
        post("/propose", bodies.Propose, hub.propose),
        post("/withdraw", bodies.Withdraw, hub.withdraw),
        post("/answer", bodies.Answer, hub.answer),
        *_file_routes(),
    ]
    # Starlette redirects /TOKEN to /TOKEN/, and /TOKEN/tv/ to /TOKEN/tv.
    return Starlette(routes=listed, exception_handlers={Refused: _refuse, Exception: report})


def page_files() -> list[Path]:
    return [file for file in sorted(PAGE.rglob("*")) if file.suffix in _MEDIA_TYPES]


def _file_routes() -> list[Route]:
    """A route for each of the page's files, so that no path from a request reaches the disk."""

    def route(file: Path) -> Route:
        async def endpoint(_: Request) -> Response:
            return Response(content, media_type=_MEDIA_TYPES[file.suffix])

        content, name = file.read_bytes(), file.relative_to(PAGE).as_posix()
        return Route("/" if name == "index.html" else f"/{name.removesuffix('.html')}", endpoint)

    return [route(file) for file in page_files()]


def _device(cookie: str) -> str:
    """The GM's process stores only this digest, which is of no use as a cookie."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


async def _refuse(_: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refused)
    # What is left of a long body is not worth reading.
    headers = {"connection": "close"} if refusal.status in (413, 429) else None
    return JSONResponse({"error": refusal.words}, refusal.status, headers)


async def _read_body(request: Request) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise Refused(415, "That is not JSON.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_BODY:
            raise Refused(413, "That is too long.")
    return body


class _EventStream(StreamingResponse):
    """Sends the latest of what a device shows. A slow one skips what it has missed."""

    def __init__(
        self, hub: Hub, connections: Connections, request: Request, device: str | None
    ) -> None:
        self._hub, self._connections = hub, connections
        kind = kind_of(request.headers.get("user-agent", ""))
        self._stream = Stream(request.scope["client"], device, kind)
        super().__init__(self._events(), media_type="text/event-stream")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if displaced := self._hub.devices.make_room(self._stream):
            self._hub.disconnect(displaced)
            self._connections.drop(displaced.client)
        self._hub.connect(self._stream)
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._hub.disconnect(self._stream)

    async def _events(self) -> AsyncIterator[str]:
        loop, stream = asyncio.get_running_loop(), self._stream
        sent, heartbeat_due = "", 0.0
        while True:
            stream.changed.clear()
            shown = self._hub.shown(stream.device)
            # The heartbeat keeps its own time, or it would tell of a change that shows nothing.
            if shown != sent or loop.time() >= heartbeat_due:
                yield f"data: {shown}\n\n" if shown != sent else "event: heartbeat\ndata: {}\n\n"
                self._connections.mark_used(stream.client)
                sent, heartbeat_due = shown, loop.time() + HEARTBEAT_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(heartbeat_due):
                    await stream.changed.wait()
