"""Models that judge: who they are, how they are asked, and how their replies are read."""
