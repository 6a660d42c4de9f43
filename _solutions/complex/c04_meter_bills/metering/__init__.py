"""The parts behind the billing facade."""
