"""Find what is broken in a KNP file, by line. rhoknp skips such lines, or fails without naming them."""

import re
from collections import Counter

_LINE = re.compile(r"#.*|EOS|[*+] (\d+ )?-?\d+[DPIA]( .*)?|.+ [^ ]+ \d+( [^ ]+ \d+){3}( .*)?")
_TARGET = re.compile(r'<rel [^>]*sid="([^"]+)" id="(\d+)"')
_HEAD = re.compile(r"([*+]) (?:\d+ )?(-?\d+)[DPIA](?: |$)")


def _check_lines(lines: list[str], name: str) -> None:
    for number, line in enumerate(lines, 1):
        if line and not _LINE.fullmatch(line):
            raise ValueError(
                f"{name}, line {number}: expected a comment, a phrase, a morpheme of 11 fields or EOS, "
                f"but found {line[:60]!r}."
            )
    if not lines or lines[-1] != "EOS":
        raise ValueError(f"{name}, line {len(lines)}: the file does not end with EOS; it may be cut short.")


def _check_references(lines: list[str], name: str) -> None:
    sizes: Counter[tuple[str, str]] = Counter()  # by sentence, how many bunsetsu (*) and base phrases (+)
    units, sentence = [], ""
    for number, line in enumerate(lines, 1):
        if line.startswith("# S-ID:"):
            sentence = line.split()[1].removeprefix("S-ID:")
        elif head := _HEAD.match(line):
            sizes[sentence, head[1]] += 1
            units.append((number, line, sentence, head))
    for number, line, sentence, head in units:
        # Not for bunsetsu: two in WAC depend on one past the end, and are read as having no head.
        if head[1] == "+" and int(head[2]) >= sizes[sentence, "+"]:
            raise ValueError(f"{name}, line {number}: the sentence has no head {head[2]} to depend on.")
        for target_sentence, target in _TARGET.findall(line):
            if int(target) >= sizes[target_sentence, "+"]:
                raise ValueError(
                    f"{name}, line {number}: there is no base phrase {target} of {target_sentence}."
                )


def check_knp(lines: list[str], name: str) -> None:
    """Raise a ValueError that names the first fault in the lines of one document."""
    _check_lines(lines, name)
    _check_references(lines, name)
