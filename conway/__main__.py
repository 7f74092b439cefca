"""`python -m conway`, the same program as `conway`."""

from conway._cli.start import conway

if __name__ == "__main__":
    conway()
