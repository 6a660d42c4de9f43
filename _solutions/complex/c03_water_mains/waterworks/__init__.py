"""The parts behind the mains facade."""
