"""The views of `lawlogic diff`."""
