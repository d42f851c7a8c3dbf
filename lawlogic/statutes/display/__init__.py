"""What the terminal, the report and the notebook share in showing a law."""
