"""Which options a shot gets: its own, then those of the shot it goes on from, then its film's."""

from collections.abc import Mapping
from typing import Any

from conway._request.option_values import FOLLOW, Change, Follow, is_boxes

Given = Mapping[str, Any]
"""The options that a user gave, after they were checked."""

_COUNTED = {"iterations", "step", "smooth", "loop"}
_IN_SECONDS = {"seconds", "speed", "end"}
_ENDS = {"end", "until_stable"}
_OWN_TO_A_SHOT = {*_COUNTED, *_IN_SECONDS, *_ENDS, "start", "hold", "camera", "zoom", "parts"}
_PASSED_ON = {"seconds", "iterations", "step", "smooth"}
"""Those defaults of a film that also suit a shot which goes on from another."""
_FIXED_BY_A_FILM = {"fps", "resolution"}


def with_defaults(own: Given, defaults: Given) -> dict[str, Any]:
    """A shot's own options, and its film's for the rest. A default that clashes is left out."""
    said = {name for name, value in own.items() if value is not None and value is not False}
    clashing: set[str] = set()
    if said & _COUNTED:
        clashing |= _IN_SECONDS | ({"iterations", "until_stable"} if "loop" in said else set())
    if said & _IN_SECONDS:
        clashing |= _COUNTED
    if said & _ENDS:
        clashing |= _ENDS | {"loop"}
    if said & {"camera", "zoom"}:
        clashing |= {"cell"}
    if "iterations" in said or _moves(own):
        clashing |= {"loop"}
    if said & {"loop", "cell"}:
        clashing |= _moves(defaults) | ({"zoom"} if "cell" in said else set())
    if said & {"cmap", "clim"}:
        clashing |= {"colors", "legend"}
    if said & {"colors", "legend"}:
        clashing |= {"cmap", "clim"}
    kept = {name: value for name, value in defaults.items() if name not in clashing}
    for name in "seconds", "speed", "end", "until_stable":  # Two of the three settle a pace.
        if len((said | kept.keys()) & (_IN_SECONDS | _ENDS)) > 2:
            kept.pop(name, None)
    fixed = {name: defaults[name] for name in _FIXED_BY_A_FILM & defaults.keys()}
    if own.get("colors") and kept.get("colors"):
        fixed["colors"] = {**kept["colors"], **own["colors"]}
    return {**kept, **own, **fixed}


def continued(own: Given, before: Given, defaults: Given) -> dict[str, Any]:
    """The options of a shot that goes on from one with the options `before`. It keeps the look."""
    look = {name: value for name, value in before.items() if name not in _OWN_TO_A_SHOT}
    length = {name: defaults[name] for name in _PASSED_ON & defaults.keys()}
    if "camera" in own and not is_boxes(own["camera"]):  # Only boxes can travel.
        look.pop("travel", None)
    if isinstance(before.get("camera"), Follow):  # It goes on following, and as closely.
        zoom = before.get("zoom")
        look["camera"] = before["camera"]
        if "camera" not in own:
            look["zoom"] = zoom.end if isinstance(zoom, Change) else zoom
    if own.get("parts") == {}:  # The parts end here, and so does all that names them.
        look["labels"] = tuple(label for label in look.get("labels") or () if not label.part)
        look.update({"camera": FOLLOW} if getattr(look.get("camera"), "part", "") else {})
    return with_defaults(own, look | length)


def _moves(given: Given) -> set[str]:
    """The options that move the camera during the shot."""
    return {name for name in ("camera", "zoom") if isinstance(given.get(name), Change)}
