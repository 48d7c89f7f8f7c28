"""`python -m termloom`."""

from termloom.cli import main

if __name__ == "__main__":
    main()
