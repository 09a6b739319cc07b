"""The torch modules that models are composed of."""
