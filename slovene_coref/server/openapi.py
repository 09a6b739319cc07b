"""Describes our bodies to OpenAPI. FastAPI cannot, since they are read off its event loop."""

from collections.abc import Callable
from typing import Any

import msgspec

from slovene_coref.formats.jsonl import JsonObject
from slovene_coref.server import bodies

_REFERENCE = "#/components/schemas/{name}"
_REFUSALS = {
    413: "The request is too large.",
    422: "The request is malformed.",
    503: "The server is busy. `Retry-After` says when to try again.",
}


class Schemas:
    """Gives routes their keyword arguments, and gathers the components that those refer to."""

    def __init__(self) -> None:
        self._components: JsonObject = {}

    def get(self, answer: Any) -> JsonObject:
        return {"responses": {200: {"description": "The answer.", **self._json(answer)}}}

    def post(self, body: Any, example: JsonObject, answer: Any) -> JsonObject:
        refusals = {
            status: {"description": reason, **self._json(bodies.Error)}
            for status, reason in _REFUSALS.items()
        }
        request = {"required": True, **self._json(body, example=example)}
        return {
            "responses": self.get(answer)["responses"] | refusals,
            "openapi_extra": {"requestBody": request},
        }

    def complete(self, describe: Callable[[], JsonObject]) -> JsonObject:
        """FastAPI's description of the routes, with our components."""
        description = describe()
        description.setdefault("components", {}).setdefault("schemas", {}).update(self._components)
        return description

    def _json(self, type: Any, **more: object) -> JsonObject:
        (schema,), components = msgspec.json.schema_components([type], ref_template=_REFERENCE)
        self._components |= components
        return {"content": {"application/json": {"schema": schema, **more}}}
