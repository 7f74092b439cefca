"""The flags of a film."""

from functools import partial

from conway._cli.options import option, together
from conway._picture.themes import THEMES

_pace, _camera, _look = (partial(option, group) for group in ("Pace", "Camera", "Look"))

film_options = together(
    _pace("-n", "--iterations", type=int, metavar="N", help="Boards to show. [200]"),
    _pace("--fps", default="12", metavar="F", help="As 12, 29.97 or 30000/1001. [12]"),
    _pace("--step", default=1, metavar="K", help="Generations between boards. [1]"),
    _pace("--smooth", default=1, metavar="N", help="Frames per board, fading to the next. [1]"),
    _pace("--hold", default=0.0, metavar="SECONDS", help="Stay on the first and the last frame."),
    _pace("--until-stable", is_flag=True, help="Stop once settled, or after -n or 10,000 boards."),
    _pace("--loop", is_flag=True, help="Exactly one seamless cycle."),
    _camera("--camera", default="fit", metavar="VIEW", help="fit, follow or TOP,LEFT,ROWS,COLS."),
    _camera("--resolution", metavar="SIZE", help="720p, 1080p, 4k or WxH. [within 1280x720]"),
    _camera("--cell", type=int, metavar="PX", help="A cell's side. [the largest that fits]"),
    _look("--theme", default="matlab", metavar="NAME", help=f"{', '.join(THEMES)}. [matlab]"),
    _look("--alive", metavar="COLOUR", help="Any matplotlib colour, for live cells."),
    _look("--dead", metavar="COLOUR", help="The same, for dead cells."),
    _look("--grid/--no-grid", default=None, help="Lines between cells. [the theme's]"),
    _look("--caption", metavar="TEXT", help="May hold {generation}, {population} and {rule}."),
    _look("--counts", is_flag=True, help="Write each cell's number of neighbours on it."),
    _look("--graph", is_flag=True, help="A population curve that grows with the film."),
    option("Other", "-q", "--quiet", is_flag=True, help="Print nothing but errors."),
)
