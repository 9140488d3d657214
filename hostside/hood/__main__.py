"""`python -m hood` is the `hood` command."""

from hood.cli import main

main()
