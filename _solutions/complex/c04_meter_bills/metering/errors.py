"""The one way in which the biller refuses."""


class BillingError(ValueError):
    """A meter, reading or period that cannot be used."""
