"""Writing a film to files."""

from itertools import repeat

from conway._draw.render import frames
from conway._output.writer import Writer
from conway._plan.cues import cues, plan_sheet
from conway._plan.plan import Plan
from conway._progress import progress
from conway._request.option_values import Panels
from conway._source.recording import needs_a_list


def write_plan(plan: Plan, writer: Writer, panels: Panels | None = None) -> None:
    """Send the writer what it needs of the plan. Frames are drawn only if it wants them."""
    for sheet in writer.sheets:
        if plan.frames is None:
            raise needs_a_list("a contact sheet, unless iterations says how many there are,")
        sheet.plan = plan_sheet(plan, panels)
    drawn = frames(plan) if writer.needs_frames else repeat(None)
    listed = cues(plan) if writer.needs_cues else repeat(None)
    with progress("filming", plan.frames) as tick:
        for frame, cue in zip(drawn, listed, strict=False):
            writer.write(frame, cue)
            tick()
