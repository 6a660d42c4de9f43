"""The parts behind the drafting facade."""
