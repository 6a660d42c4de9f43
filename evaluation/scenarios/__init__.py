"""The scenarios track: playing a scenario, checking and scoring it, and keeping the results."""
