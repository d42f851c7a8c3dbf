"""Labelled paragraphs: their file formats, checks and stand-off form."""

from lawlogic.statutes.labels.files import Labels, load_labels, read_labels
from lawlogic.statutes.labels.label import Label, LabelError
from lawlogic.statutes.labels.notation import to_brackets

__all__ = ["Label", "LabelError", "Labels", "load_labels", "read_labels", "to_brackets"]
