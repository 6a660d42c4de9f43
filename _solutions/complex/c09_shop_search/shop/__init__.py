"""The parts behind the catalogue facade."""
