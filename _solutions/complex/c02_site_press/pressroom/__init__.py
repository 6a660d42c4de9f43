"""The parts behind the press facade."""
