"""The parts behind the ownership facade."""
