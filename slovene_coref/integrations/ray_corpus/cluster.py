"""Starting Ray on this machine, or joining a cluster."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from slovene_coref.errors import InputError

LOCAL = "local"

# Ray's processes read these as they start.
_NO_STATISTICS = {"RAY_USAGE_STATS_ENABLED": "0"}
_THIS_MACHINE_ONLY = {
    # On Linux too, this makes Ray use the loopback address, and not look for a route to 8.8.8.8.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Under `uv run`, Ray would copy the working folder and install its packages afresh.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}


@contextmanager
def connected(address: str = LOCAL, cores: int | None = None) -> Iterator[None]:
    """Be on Ray for the block. A local Ray has `cores` cores, and contacts no other host."""
    environment = _NO_STATISTICS | (_THIS_MACHINE_ONLY if address == LOCAL else {})
    with patch.dict(os.environ, environment):
        import ray

        try:
            if address == LOCAL:
                _start(cores)
            else:
                _join(address)
            yield
        finally:
            ray.shutdown()


def _join(address: str) -> None:
    import ray

    try:
        ray.init(address, logging_level=logging.ERROR)
    except ConnectionError as error:
        raise InputError(f"cannot join the Ray cluster at {address}: {error}") from None


def _start(cores: int | None) -> None:
    import ray
    from ray._private import node, ray_constants

    with (
        # Even with no dashboard and no statistics, Ray starts a server that asks the metadata
        # addresses of three clouds where it is. It has no switch, and nothing here needs it.
        patch.object(node.Node, "start_api_server"),
        patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),  # if Ray was imported earlier
    ):
        ray.init(
            LOCAL,
            num_cpus=cores,
            resources={"TPU": 0},  # on finding one, Ray would ask Google's metadata server
            include_dashboard=False,
            logging_level=logging.ERROR,
        )
