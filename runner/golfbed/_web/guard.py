"""The page runs code, so every request passes here before anything else sees it."""

from secrets import compare_digest, token_urlsafe

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 4 << 20

_TOO_LARGE = f"The request is larger than the limit of {MAX_REQUEST_BYTES >> 20} MB."
_NO_TOKEN = (
    "This address lacks the right token. Open the whole address that `golfbed serve` printed: "
    "it is new at every start. Your text is kept."
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
        self._ticket = ""
        self.token = token_urlsafe(24)

    def new_ticket(self) -> str:
        """It is traded for the token once. Every user of a machine can read a browser's command line."""
        self._ticket = token_urlsafe(24)
        return self._ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_REQUEST_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._own_answer(Request(scope)) or self._app
        await app(scope, receive_within_limit, send_with_policy)

    def _own_answer(self, request: Request) -> Response | None:
        host, query = request.headers.get("host"), request.query_params
        if host not in self._hosts:  # A site can point a name of its own at 127.0.0.1.
            return PlainTextResponse("This server answers only to its own address.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only to its own page.", 403)
        if self._ticket and _is_same(query.get("ticket", ""), self._ticket):
            self._ticket = ""
            return RedirectResponse(f"/?token={self.token}", 303)
        # Scripts and styles are the same for everyone, and an import cannot carry the token.
        if not (request.scope["path"].startswith("/static/") or _is_same(query.get("token", ""), self.token)):
            return PlainTextResponse(_NO_TOKEN, 403)
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return PlainTextResponse(_TOO_LARGE, 413)
        return None


def _is_same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(), secret.encode())
