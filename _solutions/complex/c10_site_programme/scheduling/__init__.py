"""The parts behind the programme facade."""
