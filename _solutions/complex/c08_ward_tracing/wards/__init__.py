"""The parts behind the tracing facade."""
