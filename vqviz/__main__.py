import sys

from vqviz.cli import main

sys.exit(main())
