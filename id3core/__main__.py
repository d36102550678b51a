import sys

from id3core.cli import main

sys.exit(main())
