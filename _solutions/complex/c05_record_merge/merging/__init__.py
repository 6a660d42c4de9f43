"""The parts behind the dedupe facade."""
