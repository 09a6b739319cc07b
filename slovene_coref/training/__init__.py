"""The metric, optimizer and callbacks that training uses."""
