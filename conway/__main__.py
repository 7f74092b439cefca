from conway._cli.main import conway

if __name__ == "__main__":
    conway()
