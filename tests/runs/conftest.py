from tests.support.site import member, other, staff, suite  # noqa: F401
