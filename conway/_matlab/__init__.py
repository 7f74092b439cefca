"""What `conway.matlab` is made of: figures as MATLAB draws them, and its video writer."""

from collections.abc import Callable

WATCHERS: list[Callable[..., None]] = []
"""While a script is recorded, these are told of each figure that `drawnow` or `getframe` draws."""
