"""From text to words, tokens and windows of word pieces."""
