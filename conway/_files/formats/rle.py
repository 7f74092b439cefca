"""Run-length encoding, with Golly's `#CXRLE` line."""

import re
from itertools import islice

from conway import _limits
from conway._errors import ConwayError, excerpt, note
from conway._files.formats.arrays import written_box, written_states
from conway._files.formats.rle_header import find_header, read_header
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, remark_lines
from conway._files.text import runs
from conway._files.text.lines import line_at
from conway._files.text.rule_lines import stated_rle_rule
from conway._rules.tables.finding import text_to_send
from conway._world.golly_grids import golly_corner
from conway._world.sets import from_positions
from conway._world.world import World

_COMMENT_LINE = re.compile(r"^[ \t]*+#.*", re.M)
_LETTERS = "bo.p-zA-X"
_WITHOUT_USUAL = str.maketrans("", "", "bo$0123456789 \n")
_WHITE_SPACE = bytes(code for code in range(128) if chr(code).isspace())
_LAST_COUNT = re.compile(rb"(?<=\D)[1-9]\d*$")


def read(text: str, first_line: int) -> Pattern:
    """The first pattern in the text, with its rule, position and generation."""
    header_index = find_header(text)
    declared, rule, generation, positioned, begin = read_header(text, header_index, first_line)
    has_header = header_index is not None
    body, closed, after = _without_comments(text[begin:]).partition("!")
    _limits.check_population(body.count("o"))
    rule = rule or stated_rle_rule(text[begin : begin + len(body)]) or ""

    def error(index: int, problem: str) -> ConwayError:
        line, column = line_at(text, begin + index)
        return line.error(problem, column)

    foreign = None
    if body.translate(_WITHOUT_USUAL):
        one_pair = "bo" if "b" in body or "o" in body else ".A"
        letters = _LETTERS if has_header else one_pair
        if stray := re.search(rf"[^\s0-9${letters}]", body):
            kind = "RLE" if has_header else "RLE without a header"
            raise error(stray.start(), f"{excerpt(stray[0])} is not a cell in {kind}")
        if state := re.search(r"[p-y][A-X]|[B-X]", body):
            foreign = str(error(state.start(), f"{excerpt(state[0])} is neither dead nor alive"))

    tight = body.encode("ascii", errors="ignore").translate(None, _WHITE_SPACE)
    if closed and (count := _LAST_COUNT.search(tight[-20:])):  # Golly ignores the 2 in `3o2!`.
        tight = tight.removesuffix(count[0])
    (down, across), states = runs.decoded(tight)
    if not closed:
        last_cell = (down[-1], across[-1]) if len(down) else (-1, -1)
        if word := _closing_word(body, is_too_wide=0 < declared.cols <= last_cell[1]):
            problem = f"{excerpt(word[0])} is either a word or more cells; end the cells with '!'"
            raise error(word.start(), f"ambiguous: {problem}")
        # Programs always write a header, so cells without one were typed and not cut off.
        if has_header and last_cell < (declared.rows - 1, declared.cols - 1):
            raise ConwayError(
                "the RLE has no closing '!', so it seems to be cut short; get the whole file "
                "again, or add '!' at its end if nothing is missing"
            )
    has_second = _second_pattern(after) is not None
    if has_second:
        note("there is a second pattern after the '!'; only the first is read")
    down += declared.top
    across += declared.left
    if states is None:
        pattern = Pattern(from_positions((down, across)), rule=rule)
    else:
        pattern = Pattern.of_states(runs.replacing(((down, across), states)), rule)
    return pattern._replace(
        declared=declared,
        generation=generation,
        positioned=positioned,
        foreign_state=foreign,
        is_one_of_several=has_second,
    )


def is_typed(text: str) -> bool:
    """Whether what stands in place of a file's name is RLE itself."""
    is_only_runs = re.fullmatch(r"[\s\dbo.A]*+(?:!|\$[\s\dbo.A$]*+!?)\s*", text)
    return bool(is_only_runs) or find_header(text) is not None


def text_after(text: str) -> str:
    """The free text that follows the closing `!`, up to any second pattern."""
    begin = find_header(text) or 0
    end = _without_comments(text[begin:]).find("!")
    after = text[begin + end + 1 :] if end >= 0 else ""
    return after[: _second_pattern(after)]


def write(world: World, remarks: Remarks) -> bytes:
    cells, rule, has_states = written_states(world)
    box = written_box(world._replace(cells=cells))
    top, left = box.top, box.left
    if not world.surface.is_open:
        corner = golly_corner(world.surface.rows, world.surface.cols)
        top, left = top + corner[0], left + corner[1]
    _limits.check_box(world.bounds)
    _limits.check_positions(top, left)
    generation = f" Gen={world.generation}" if world.generation else ""
    head = (
        f"#CXRLE Pos={left},{top}{generation}\n"  # Golly looks for this on the first line only.
        + remark_lines(remarks, name="#N ", author="#O ", comment="#C ")
        + f"x = {box.cols}, y = {box.rows}, rule = {rule}\n"
    )
    (rows, cols), states = cells.listing()
    listing = (rows - box.top, cols - box.left), states
    body = "".join(runs.encoded(listing, has_states=has_states)) + "!"
    lines = "\n".join(re.findall(r".{0,69}[^\dp-y]", body))
    return f"{head}{lines}\n{text_to_send(world.rule)}".encode()


def _second_pattern(after: str) -> int | None:
    """Where another pattern begins in the text after a `!`. Words like `x = 1, y = 2` are none."""
    if "$" in after and is_typed(after) and "=" not in after:
        return 0
    index = find_header(after)
    has_cells = index is not None and re.search(
        r"(?m)(^|\s)[\dbo.A-Xp-y]++[$!](?! \w)", after[index:]
    )
    return index if has_cells else None


def _without_comments(text: str) -> str:
    """The text with its comments blanked rather than cut, so that errors can name their place."""
    return _COMMENT_LINE.sub(lambda comment: " " * len(comment[0]), text) if "#" in text else text


def _closing_word(body: str, *, is_too_wide: bool) -> re.Match[str] | None:
    """A word such as `sorry` after cells with no `!`. Its letters could all be cells."""
    first = len(body) - len(body.lstrip())
    words = re.compile(r"(?<=\s)[A-Za-z]\S*+").finditer(body, max(body.rfind("$"), first + 1))
    for word in islice(words, 100):
        has_new_letter = any(
            body.find(letter, 0, word.start()) < 0 for letter in set(word[0]) - set("bo.0123456789")
        )
        if has_new_letter or (is_too_wide and len(word[0]) > 1 and word[0].isalpha()):
            return word
    return None
