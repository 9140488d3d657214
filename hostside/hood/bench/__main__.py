"""`make bench`."""

from hood.bench import suite

if __name__ == "__main__":
    suite.regenerate()
