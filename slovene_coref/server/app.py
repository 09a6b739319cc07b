"""The routes."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from slovene_coref import __version__
from slovene_coref.extras import require_extra
from slovene_coref.runtime.resolver import Resolver
from slovene_coref.server import bodies, documents, slocoref
from slovene_coref.server.limits import Limits, Refusal
from slovene_coref.server.openapi import Schemas
from slovene_coref.server.workers import Job, Workers
from slovene_coref.view import page

if TYPE_CHECKING:
    from fastapi import FastAPI, Request

_STATIC = Path(__file__).with_name("static")
_FILES = {
    "/": _STATIC / "index.html",
    "/docs": _STATIC / "docs.html",  # FastAPI's own loads its code from a CDN
    "/view.js": page.SCRIPT,
    **{f"/{name}": _STATIC / name for name in ("site.css", "index.js", "docs.js")},
}
_FILE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'",
    "Cache-Control": "no-cache",
}
_EXAMPLE = {"text": "Janez Novak je župan Kranja. Včeraj je dejal, da bo odstopil."}


def create_app(
    resolver: Resolver, tagger: slocoref.Tagger | None = None, limits: Limits | None = None
) -> "FastAPI":
    """An ASGI application. `tagger`, which fills SloCOREF's `msd`, is called from many threads."""
    require_extra("serve", "the server")
    from fastapi import FastAPI, Query, Request, Response
    from fastapi.exceptions import RequestValidationError
    from fastapi.responses import FileResponse, JSONResponse

    app = FastAPI(title="slovene-coref", version=__version__, docs_url=None, redoc_url=None)
    limits = limits or Limits()
    workers, schemas = Workers(limits), Schemas()

    async def respond(request: Request, job: Job) -> Response:
        body = await _read_body(request, limits.body_bytes)
        answer = await workers.run(job, body, request.is_disconnected)
        return Response(answer, media_type="application/json")

    @app.post(
        "/resolve",
        **schemas.post(
            bodies.Input | list[bodies.Input], _EXAMPLE, bodies.Output | list[bodies.Output]
        ),
    )
    async def resolve(
        request: Request,
        add: Annotated[
            tuple[documents.Addition, ...], Query(description="More keys for each answer.")
        ] = (),
    ) -> Response:
        """Find the chains of one document, or of each in a list."""
        return await respond(request, partial(documents.answer, resolver, limits, add))

    @app.post(
        "/predict/coref", **schemas.post(bodies.SloCorefInput, _EXAMPLE, bodies.SloCorefOutput)
    )
    async def predict_coref(request: Request) -> Response:
        """Find mentions and links, for the clients of SloCOREF."""
        return await respond(request, partial(slocoref.answer, resolver, tagger))

    @app.get("/health", **schemas.get(bodies.Health))
    async def health() -> Response:
        """Answers at once, however busy the server is."""
        return JSONResponse({"status": "ok", "version": __version__})

    async def file(path: Path, _: Request) -> Response:
        return FileResponse(path, headers=_FILE_HEADERS)

    for route, path in _FILES.items():
        app.add_route(route, partial(file, path), include_in_schema=False)

    @app.exception_handler(Refusal)
    async def refuse(_: Request, refusal: Refusal) -> Response:
        headers = {"Retry-After": "1"} if refusal.status == 503 else None
        return JSONResponse({"detail": refusal.reason}, refusal.status, headers)

    @app.exception_handler(RequestValidationError)
    async def refuse_query(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        return await refuse(request, Refusal(422, f"{fault['loc'][1]!r}: {fault['msg']}"))

    app.openapi = partial(schemas.complete, app.openapi)  # type: ignore[method-assign]
    return app


async def _read_body(request: "Request", limit: int) -> bytes:
    from starlette.requests import ClientDisconnect

    too_large = f"a request's body may have {limit:,} bytes: split the text or the list"
    if int(request.headers.get("Content-Length", 0)) > limit:
        raise Refusal(413, too_large)
    body = bytearray()
    try:
        async for chunk in request.stream():  # a chunked body states no length
            body += chunk
            if len(body) > limit:
                raise Refusal(413, too_large)
    except ClientDisconnect:
        raise Refusal(400, "the body ended early") from None
    return bytes(body)
