"""`python -m noripan`."""

from noripan.cli import main

if __name__ == "__main__":
    main()
