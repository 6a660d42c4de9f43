#!/usr/bin/env python
"""The same command as the installed `mihaco`."""

import sys

from mihaco_site.cli import main

if __name__ == "__main__":
    sys.exit(main())
