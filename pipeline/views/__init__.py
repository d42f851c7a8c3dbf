"""Laws and judgments for people to read: in a terminal, and as a static site. No Beam."""
