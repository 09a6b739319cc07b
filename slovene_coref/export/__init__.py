"""From a `detect_and_link` archive to a folder that the runtime loads."""
