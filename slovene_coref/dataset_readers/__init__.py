"""AllenNLP dataset readers: a format, plus the shared step from `Document` to `Instance`."""
