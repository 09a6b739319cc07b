"""All that `detect_and_link` does around its network, in numpy, for training and runtime alike."""
