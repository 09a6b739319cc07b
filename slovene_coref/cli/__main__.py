import sys

from slovene_coref.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
