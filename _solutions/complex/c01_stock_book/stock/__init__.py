"""The parts behind the stockbook facade."""
