"""Finding nested logical parts with layered IOE CRFs (section 3.1 of the paper)."""
