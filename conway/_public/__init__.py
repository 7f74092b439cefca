"""The names that `import conway` gives. They check arguments and join the parts below."""
