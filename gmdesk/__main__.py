import sys

from gmdesk.cli import main

sys.exit(main())
