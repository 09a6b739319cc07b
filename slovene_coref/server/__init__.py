"""The web page and the HTTP API. Only `create_app` needs the serve extra."""
