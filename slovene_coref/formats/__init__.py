"""File formats. Each is one module with a `read` and, where it can be written, a `write`."""
