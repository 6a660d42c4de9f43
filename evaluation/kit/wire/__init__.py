"""What both ends of the wire run.

The sandbox sees only this package and `host`, under another name, so both import relatively.
"""
