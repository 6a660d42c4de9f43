import sys

from mihaco_site.cli import main

sys.exit(main())
