"""From a `detect_and_link` archive to a folder that the runtime loads."""

import slovene_coref.runtime  # noqa: F401  (it must come before ONNX Runtime)
