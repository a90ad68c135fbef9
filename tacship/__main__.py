import sys

from tacship.cli import main

sys.exit(main())
