"""StudentLens: no arguments, or a project file, opens the window; anything else is a command."""

import sys

from ui.launch import main

if __name__ == "__main__":
    sys.exit(main())
