import sys

from inkscore.cli.main import main

sys.exit(main())
