"""The resolver inside other libraries. Each module imports without its library."""
