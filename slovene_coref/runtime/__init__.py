"""Resolving text with an exported model, without torch."""

import os

# Unless this is set before it is imported, ONNX Runtime sends usage events to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
